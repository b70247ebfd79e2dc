"""What a document offers for one field, spelled as it would be in JSON."""

import json
import re
from array import array
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cache, cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple

from constrain.documents.page_model import Span
from constrain.extraction.mentions.document import BROKEN_WORD, Mentions, ends_word, word_ends, word_starts
from constrain.extraction.mentions.respelling import date_forms, joined_numbers_in
from constrain.grammar.expression import ANY_TEXT, EMPTY, Expr, Words, matches
from constrain.grammar.numbers import FLOAT_DIGITS, Bound
from constrain.schema.normal_form.shapes import Number, String
from constrain.schema.verbatim import SchemaNode

_LONGEST_WITH_FORM = 500  # characters of a candidate that has to match a pattern or a format
_LONGEST_BEFORE_BREAK = 120  # characters of a value that come before its broken word
_REFERENCE = re.compile(r"0\d+|\d{10,}")


class ValueCandidate(NamedTuple):
    """`data[start:end]` is a possible value for each of `ends`, which are sorted."""

    data: bytes
    start: int
    ends: Sequence[int]
    place: int = 0  # where a run of words begins in the document


class CandidateTrie:
    """The candidates that begin with some bytes. A node is unfolded when it is first followed."""

    def __init__(self, candidates: Sequence[ValueCandidate], depth: int = 0) -> None:
        self.candidates, self._depth = candidates, depth

    def after(self, text: bytes) -> "CandidateTrie | None":
        """None if no candidate goes on with this text."""
        node: CandidateTrie | None = self if self.candidates else None
        for byte in text:
            node = node and node._children.get(byte)
        return node

    @property
    def may_end(self) -> bool:
        stops = ((candidate.ends, candidate.start + self._depth) for candidate in self.candidates)
        return any(ends[bisect_left(ends, stop)] == stop for ends, stop in stops)

    @cached_property
    def _children(self) -> dict[int, "CandidateTrie"]:
        by_byte = defaultdict(list)
        for candidate in self.candidates:
            if candidate.start + self._depth < candidate.ends[-1]:
                by_byte[candidate.data[candidate.start + self._depth]].append(candidate)
        return {byte: CandidateTrie(some, self._depth + 1) for byte, some in by_byte.items()}


class Candidates:
    def __init__(self, mentions: Mentions) -> None:
        self.mentions = mentions
        self._tries: dict[tuple[SchemaNode, bool], CandidateTrie] = {}

    def of(self, node: SchemaNode, is_string: bool) -> CandidateTrie:
        if (node, is_string) not in self._tries:
            self._tries[node, is_string] = CandidateTrie(
                (self._strings if is_string else self._numbers)(node)
            )
        return self._tries[node, is_string]

    @cached_property
    def running_text(self) -> bytes:
        """The document as a JSON string spells it. Searching that is far quicker than making a trie."""
        return escaped.__wrapped__(" ".join(self.mentions.text.split()) + " ")

    def _numbers(self, node: SchemaNode) -> list[ValueCandidate]:
        shapes = [shape for shape in node.shapes if isinstance(shape, Number)]
        # A year or a reference may be asked for as an integer, but is no amount.
        takes_any = node.is_integer
        spell = cache(lambda text: spelled_number(text, shapes))
        return [
            spelled
            for value, span in self.mentions.number_readings
            if (takes_any or self._is_amount(span)) and (spelled := spell(f"{value:f}"))
        ]

    def _strings(self, node: SchemaNode) -> list[ValueCandidate]:
        shapes = [shape for shape in node.shapes if isinstance(shape, String)]
        offered: list[ValueCandidate] = []
        for shape in shapes:
            if isinstance(shape.form, Words) and not node.mark:  # "unknown", beside free text
                offered += map(whole, shape.form.words)
            elif node.is_date and shape.form is not ANY_TEXT:
                offered += (whole(day) for day in self.mentions.dates if matches(shape.text, day))
            elif shape.form is not ANY_TEXT:
                offered += self._in_date_forms(shape) if any(date_forms(shape)) else self._fitting(shape)
            else:
                offered += (run for version in self._versions for run in version.runs(shape))
        return offered

    @cached_property
    def _in_dates(self) -> set[int]:
        """The places of the characters that are surely part of a date."""
        return {
            at for mention in self.mentions.date_readings if mention.is_sure for at in range(*mention.span)
        }

    def _fitting(self, shape: String) -> Iterator[ValueCandidate]:
        """What fits a pattern as it is printed, or without its separators."""
        text = self.mentions.text
        yield from (run for version in self._versions for run in version.runs(shape))
        for joined, span in joined_numbers_in(text):
            if matches(shape.text, joined) and not matches(shape.text, text[slice(*span)]):
                yield whole(joined)

    def _in_date_forms(self, shape: String) -> Iterator[ValueCandidate]:
        """Also what else fits, such as a year. The "2019" of "March 2019" is too little, though."""
        spelled = self.mentions.spelled_dates(date_forms(shape))
        dates = dict.fromkeys(spelling for spelling in spelled if matches(shape.text, spelling[0]))
        yield from (whole(text) for text, _ in dates)
        taken = {at for _, span in dates for at in range(*span)}
        yield from (run for run in self._versions[0].runs(shape) if run.place not in taken)

    @cached_property
    def _versions(self) -> list["_Words"]:
        """The text as it is. Then with its broken words joined, once without the hyphens and once with."""
        text = self.mentions.text
        breaks = [found.span() for found in BROKEN_WORD.finditer(text)]
        gaps = (breaks, [(start + 1, end) for start, end in breaks]) if breaks else ()
        return [_Words(text), *(_Words(text, left_out) for left_out in gaps)]

    def _is_amount(self, span: Span) -> bool:
        return span[0] not in self._in_dates and not _REFERENCE.fullmatch(self.mentions.text, *span)


class _Words:
    """A text with each run of white space as one space."""

    def __init__(self, text: str, left_out: Sequence[Span] = ()) -> None:
        """If anything is `left_out`, only the runs that begin shortly before such a place are offered."""
        skipped = {at for span in left_out for at in range(*span)}
        places = (at for word in re.finditer(r"\S+\s?", text) for at in range(*word.span()))
        self._places = [at for at in places if at not in skipped]
        self._text = "".join(" " if text[at].isspace() else text[at] for at in self._places)
        pieces = list(map(escaped, self._text))
        self._data, self._offsets = b"".join(pieces), [0, *accumulate(map(len, pieces))]
        self._starts, self._ends = word_starts(self._text), word_ends(self._text)
        self._byte_ends = memoryview(array("q", (self._offsets[end] for end in self._ends)))
        if left_out:
            near = {at for start, _ in left_out for at in range(start - _LONGEST_BEFORE_BREAK, start)}
            self._starts = [start for start in self._starts if self._places[start] in near]

    def runs(self, shape: String) -> Iterator[ValueCandidate]:
        """For each word, the runs of words from there that fit the shape."""
        derive = cache(_derive)
        for start in self._starts:
            if shape.form is ANY_TEXT:
                least = bisect_left(self._ends, start + max(shape.least, 1))
                most = bisect_right(self._ends, start + shape.most)
                stops: Sequence[int] = self._byte_ends[least:most]
            else:
                stops, rest = [], shape.text
                for end, character in enumerate(self._text[start : start + _LONGEST_WITH_FORM], start + 1):
                    if (rest := derive(rest, character)) is EMPTY:
                        break
                    if rest.nullable and ends_word(self._text, end):
                        stops = [*stops, self._offsets[end]]
            if len(stops):
                yield ValueCandidate(self._data, self._offsets[start], stops, self._places[start])


def spelled_number(text: str, shapes: Sequence[Number]) -> ValueCandidate | None:
    """A plain decimal, which may drop the zeros at its end. None if no shape allows it."""
    least, bound = text.rstrip("0").rstrip(".") if "." in text else text, Bound(Decimal(text))
    fitting = [shape for shape in shapes if shape.meet(Number(bound, bound))]
    if not fitting or len(least.strip("-0.").replace(".", "")) > FLOAT_DIGITS:
        return None
    longest = least if all(shape.is_integer for shape in fitting) else text
    ends = [end for end in range(len(least), len(longest) + 1) if text[end - 1] != "."]
    return ValueCandidate(text.encode(), 0, ends)


def whole(text: str) -> ValueCandidate:
    data = escaped(text)
    return ValueCandidate(data, 0, [len(data)])


@lru_cache(maxsize=4096)  # mostly single characters
def escaped(text: str) -> bytes:
    return json.dumps(text, ensure_ascii=False)[1:-1].encode(errors="backslashreplace")


def _derive(text: Expr, character: str) -> Expr:
    return text.derive(ord(character))
