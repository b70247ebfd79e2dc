"""Tying a value to a row of a list of known names, by its spelling or by an id on the page."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any

from rapidfuzz.distance import Levenshtein
from rapidfuzz.fuzz import partial_ratio

from constrain.documents import Document
from constrain.documents.list_fields import Column, column_for
from constrain.documents.name_lists import NameList
from constrain.errors import InputError
from constrain.extraction.draft import Draft
from constrain.extraction.evidence import Answer
from constrain.extraction.rules import checksums
from constrain.extraction.rules.checksums import compact
from constrain.extraction.rules.format_keys import subject_of
from constrain.extraction.rules.name_index import Candidate, NameIndex, best_of
from constrain.extraction.rules.names import parsed_name, words_in
from constrain.extraction.rules.page import item_of
from constrain.extraction.rules.roles import key_tags
from constrain.results.values import Path, leaves
from constrain.schema import JsonSchema
from constrain.schema.verbatim import SchemaNode

_ID_HEADING = re.compile(
    r"(?i)(?:vat|ust|btw|tva|iva|uid|cif|tin|trn|ein|abn|gstin|cnpj|rfc|sire[nt]|steuernummer)"
)
_GROUP = re.compile(r"[A-Za-z\d]+")
_SHORTEST_ID, _LONGEST_ID, _MOST_GROUPS = 8, 34, 10
_SAMPLE = 50  # rows, by which a column is told to hold ids
_ALIKE = 80  # of 100, for two names of which one holds most of the other
_SURE, _UNSURE = 0.97, 0.5
_NOT_FOUND = ("not_in_document", "copied_from_example", "conflict", "low_confidence")


class ListIndex:
    def __init__(self, listed: NameList) -> None:
        self.listed, self.names = listed, NameIndex(row[0] for row in listed.rows)
        self._ids = defaultdict[str, list[int]](list)
        for at in filter(self._holds_ids, range(1, 1 + len(listed.columns))):
            for number, row in enumerate(listed.rows):
                for key in {key for part in re.split("[,;|]", row[at]) for key in _id_keys(part)}:
                    self._ids[key].append(number)

    def rows_in(self, text: str) -> set[int]:
        """Those whose tax id or IBAN the text prints."""
        if not self._ids:
            return set()
        keys = {*_joined_groups(text), *(printed.number for printed in checksums.ibans_in(text))}
        keys |= {printed.number for printed in checksums.vat_numbers_in(text)}
        return {row for key in keys for row in self._ids.get(key, ())}

    def _holds_ids(self, at: int) -> bool:
        heading = self.listed.columns[at - 1]
        if subject_of(heading) in ("iban", "vat") or _ID_HEADING.fullmatch("".join(words_in(heading))):
            return True
        cells = [row[at] for row in self.listed.rows[:_SAMPLE] if row[at]]
        return 2 * sum(bool(checksums.as_iban(cell) or checksums.as_vat(cell)) for cell in cells) > len(cells)


index_of = lru_cache(8)(ListIndex)  # a server makes many tasks with the same lists


class Matcher:
    """A step. Raises InputError if the schema has no text field for a list."""

    def __init__(self, schema: JsonSchema, lists: Sequence[NameList]) -> None:
        self._root = SchemaNode.root(schema.normal_form)
        columns = [column_for(self._root, listed.key) for listed in lists]
        if len({*columns}) < len(columns):
            raise InputError("--match names one field twice")
        self._indexes = dict(zip(columns, map(index_of, lists), strict=True))

    def __call__(self, answer: Answer, document: Document) -> Answer:
        if not self._indexes:
            return answer
        draft = Draft(answer, document)
        for column, index in self._indexes.items():
            search = _Search(draft, document.text, index)
            for path in [*_paths(draft.data, column)]:
                if not {"cut", "filled"}.intersection(draft.reasons(path)):
                    search.match(path, self._root.at(path), uses_ids=None not in column)
        return draft.answer()


class _Search:
    """Of one list, for one answer."""

    def __init__(self, draft: Draft, text: str, index: ListIndex) -> None:
        self._draft, self._text, self._index, self._rows = draft, text, index, index.listed.rows
        self._candidates = lru_cache(None)(index.names.candidates)

    def match(self, path: Path, node: SchemaNode, uses_ids: bool) -> None:
        if not isinstance(value := self._draft.value(path) or "", str):
            return
        candidates = self._candidates(value)
        with_id = self._rows_with_id if uses_ids else set()
        best = self._closest(value, best_of(candidates))
        # An id settles a doubt about the name. It does not overrule a name that is in the list as it stands.
        fitting = best if best and best[0].cost == 0 else candidates
        confirmed = [one.row for one in best_of([one for one in fitting if one.row in with_id])]
        is_clear = self._is_one_name([one.row for one in best]) and best[0].is_sure
        if self._is_one_name(confirmed):
            self._take(path, node, confirmed, _SURE)
        elif not is_clear and self._is_one_name(free := self._free(with_id, path)):
            self._take_by_id(path, node, value, free)
        elif self._is_one_name(rows := [one.row for one in best]):
            self._take_by_name(path, node, best[0], rows, value)
        elif value.strip():
            names = dict.fromkeys(self._rows[row][0] for row in rows)
            message = f"It could be {' or '.join([*names][:3])}." if names else None
            self._draft.flag(path, "not_in_list", message)

    def _closest(self, value: str, best: list[Candidate]) -> list[Candidate]:
        """Of a name that the list spells in several ways, as with and without accents, the nearest."""
        names = [self._rows[one.row][0] for one in best]
        if len({*names}) < 2 or len({(own.key, own.forms) for own in map(parsed_name, names)}) > 1:
            return best
        distances = [Levenshtein.distance(value, name, processor=str.casefold) for name in names]
        least = min(distances)
        nearest = (one for one, distance in zip(best, distances, strict=True) if distance == least)
        return [one._replace(is_sure=not least) for one in nearest]

    def _take_by_name(
        self, path: Path, node: SchemaNode, best: Candidate, rows: list[int], value: str
    ) -> None:
        # A list may hold both parties, so a name in it can still be the wrong party's.
        is_plausible = best.is_sure and (self._draft.field(path).confidence or 0) >= _UNSURE
        is_printed = self._draft.field(path).span is not None
        self._take(path, node, rows, _SURE if is_plausible and is_printed else None)
        if not best.is_sure:
            self._doubt(path, f"The document has {value!r}, which may be another name.")
        elif len({tuple(self._rows[row][1:]) for row in rows}) > 1:
            self._doubt(path, "The list has this name in several rows, which differ.")

    def _take_by_id(self, path: Path, node: SchemaNode, value: str, rows: list[int]) -> None:
        """If the page prints a quite different name, the id may be the buyer's or a payment service's."""
        name, span = parsed_name(self._rows[rows[0]][0]).key, self._draft.field(path).span
        is_alike = partial_ratio(name, parsed_name(value).key) >= _ALIKE
        is_printed = name in "".join(words_in(self._text))
        self._take(path, node, rows, _SURE)
        if (is_printed or span) and not is_alike:
            self._draft.place(path, next(iter(self._draft.mentions.spans(self._rows[rows[0]][0])), span))
            read = repr(value) if value else "no name"
            self._doubt(path, f"The model read {read}, but the page has this company's tax id or IBAN.")

    def _take(self, path: Path, node: SchemaNode, rows: Sequence[int], least: float | None) -> None:
        """The printed spelling stays if the schema does not allow the list's."""
        draft, name = self._draft, self._rows[rows[0]][0]
        if name != draft.value(path) and node.takes(name):
            draft.respell(path, name)
        draft.tie(path, self._index.listed.details(rows))
        self._check_account(path, rows)
        if least:
            draft.unflag(path, *_NOT_FOUND)
            if (confidence := draft.field(path).confidence) is not None:
                draft.rate(path, max(confidence, least))

    def _check_account(self, path: Path, rows: Sequence[int]) -> None:
        """A forged invoice has a known supplier's name, and another account."""
        if not _is_of_seller(path):
            return
        cells = (cell for row in rows for cell in self._rows[row][1:])
        if listed := {found.number for cell in cells for found in checksums.ibans_in(cell) if found.is_valid}:
            for at, value in leaves(self._draft.data):
                number = isinstance(value, str) and _is_of_seller(at) and checksums.as_iban(value)
                if number and number not in listed:
                    message = f"For {self._rows[rows[0]][0]}, the list has {' and '.join(sorted(listed))}."
                    self._draft.flag(at, "not_in_list", message)

    def _doubt(self, path: Path, message: str) -> None:
        if (confidence := self._draft.field(path).confidence) is not None:
            self._draft.rate(path, min(confidence, _UNSURE))
        self._draft.flag(path, "low_confidence", message)

    def _free(self, rows: Collection[int], path: Path) -> list[int]:
        """Without the rows of other parties: those whose name another value has, or whose id it stands by."""
        if not rows:
            return []
        others = [
            (at, value)
            for at, value in leaves(self._draft.data)
            if isinstance(value, str) and at != path and all(isinstance(key, str) for key in at)
        ]
        taken = set[int]()
        for at, value in others:
            if len(at) > 1 and len(path) > 1 and at[-2] != path[-2] and self._has_name(at[:-1], path[-1]):
                taken |= self._index.rows_in(value)
            if at[:-1] != path[:-1] or len(at) == 1:
                key = parsed_name(value).key
                taken |= {row for row in rows if parsed_name(self._rows[row][0]).key == key}
        return sorted({*rows} - taken)

    def _has_name(self, party: Path, key: str | int) -> bool:
        return isinstance(found := self._draft.value(party), dict) and key in found

    def _is_one_name(self, rows: Collection[int]) -> bool:
        return len({self._rows[row][0].casefold() for row in rows}) == 1

    @cached_property
    def _rows_with_id(self) -> set[int]:
        return self._index.rows_in(self._text)


def _paths(data: Any, column: Column, path: Path = ()) -> Iterator[Path]:
    if not column:
        yield path
    elif column[0] is None and isinstance(data, list):
        for at, item in enumerate(data):
            yield from _paths(item, column[1:], (*path, at))
    elif column[0] is not None and isinstance(data, dict):
        yield from _paths(data.get(column[0]), column[1:], (*path, column[0]))


def _is_of_seller(path: Path) -> bool:
    return not item_of(path) and "buyer" not in key_tags(" ".join(map(str, path)))


def _id_keys(cell: str) -> Iterator[str]:
    """A page may print a VAT number without its country's code. "0000000000" stands for no id."""
    if len(key := compact(cell)) >= _SHORTEST_ID and len({*filter(str.isdigit, key)}) > 1:
        yield key
        if key[2:].isdigit() and _SHORTEST_ID < len(key) - 2 <= 12:
            yield key[2:]


def _joined_groups(text: str) -> Iterator[str]:
    """Each run of characters that could be an id, whatever stands between its groups."""
    for line in text.split("\n"):
        groups = [*map(compact, _GROUP.findall(line))] if any(map(str.isdigit, line)) else []
        for first in range(len(groups)):
            run = ""
            for group in groups[first : first + _MOST_GROUPS]:
                if len(run := run + group) > _LONGEST_ID:
                    break
                if len(run) >= _SHORTEST_ID:
                    yield run
