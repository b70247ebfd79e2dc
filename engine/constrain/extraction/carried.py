"""A table that goes on over pages prints its sum so far at the break. Such a row is no item.

Where the text alone shows one, it is hidden from the extractor, since a small model mixes it up with the
rows that follow. Any other is taken out of the answer, where the items before it add up to it.
"""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from constrain.documents import Document
from constrain.documents.page_model import PAGE_BREAK, Layout, Span
from constrain.documents.stacks import wording
from constrain.documents.stacks.cues import Line
from constrain.extraction.draft import Draft
from constrain.extraction.evidence import Answer
from constrain.results.values import Path, leaves


class _Place(NamedTuple):
    page: int
    line: Line

    @property
    def is_bare(self) -> bool:
        """Whether it has one figure at most, where an item would also have a quantity or a price."""
        return len(self.line.amounts) + len(self.line.codes) <= 1


class _Pages:
    def __init__(self, text: str) -> None:
        self._text = text
        self._starts = [0, *(found.end() for found in re.finditer(r"[\n\f]", text)), len(text) + 1]
        self._breaks = [found.start() for found in re.finditer(PAGE_BREAK, text)]

    def place(self, offset: int) -> _Place:
        at = bisect_right(self._starts, offset)
        text = self._text[self._starts[at - 1] : self._starts[at] - 1]
        return _Place(bisect_right(self._breaks, offset), Line.of(wording.folded(text).strip()))


def without_carried_lines(document: Document) -> Document:
    """With spaces in their place, so that every span stays as it is."""
    if PAGE_BREAK not in document.text.strip() or not (spans := [*_carried_lines(document.text)]):
        return document
    letters, words = [*document.text], document.layout.words
    for start, end in spans:
        letters[start:end] = " " * (end - start)
        words = words[(words["end"] <= start) | (words["start"] >= end)]
    return replace(document, text="".join(letters), layout=Layout(words))


def _carried_lines(text: str) -> Iterator[Span]:
    """A page's last amount and the next one's first, if they are the same and the table goes on."""
    pages: list[list[tuple[Span, Line]]] = [[]]
    for found in re.finditer(r"[^\n\f]+|\f", text):
        if found[0] == PAGE_BREAK:
            pages += [[]] if pages[-1] else []
        elif (line := Line.of(wording.folded(found[0]).strip())).amounts:
            pages[-1].append((found.span(), line))
    for before, after in pairwise(filter(None, pages)):
        (foot_span, foot), (head_span, head) = before[-1], after[0]
        if foot.amounts != head.amounts:
            continue
        is_named = any(
            re.search(wording.CARRIED, line.text) and _says_only_that(line) for line in (foot, head)
        )
        # In any language, it is the sum of the rows above, and has fewer figures than the rows around it.
        sums = [*accumulate(line.amounts[-1] for _, line in reversed(before[:-1]))]
        is_sum = (
            foot.amounts[-1] in sums[1:]
            and len(foot.amounts) == 1
            and not re.search(wording.TOTAL, head.text)
        )
        if is_named or (
            is_sum and len(after) > 1 and min(len(rows[1].amounts) for rows in (before[-2], after[1])) > 1
        ):
            yield from (foot_span, head_span)


def without_carried_rows(answer: Answer, document: Document) -> Answer:
    text = document.text
    if "[" not in answer.text or not (PAGE_BREAK in text.strip() or _names_a_carry(wording.folded(text))):
        return answer
    draft, pages = Draft(answer, document), _Pages(text)
    for path, items in [*_lists(draft.data, ())]:
        places = [_place(draft, (*path, at), pages) for at in range(len(items))]
        draft.remove(path, {*_carried(items, places)})
    return draft.answer()


def _names_a_carry(text: str) -> bool:
    return bool(re.search(wording.CARRIED, text) or re.search(wording.MAYBE_CARRIED, text))


def _lists(data: Any, path: Path) -> Iterator[tuple[Path, list[Any]]]:
    """The inner ones first, since taking an item out moves those after it."""
    if isinstance(data, dict | list):
        for key, inner in data.items() if isinstance(data, dict) else enumerate(data):
            yield from _lists(inner, (*path, key))
    if isinstance(data, list):
        yield path, data


def _place(draft: Draft, item: Path, pages: _Pages) -> _Place | None:
    """That of its longest text, since a number may be printed many times."""
    found = [
        (isinstance(value, str), span[1] - span[0], span[0])
        for path, value in leaves(draft.value(item))
        if (span := draft.field((*item, *path)).span)
    ]
    return pages.place(max(found)[2]) if found else None


def _carried(items: list[Any], places: list[_Place | None]) -> Iterator[int]:
    columns = defaultdict[Path, _Column](_Column)
    has_fuller_rows = 2 * sum(not place.is_bare for place in places if place) > len(places)
    for at, (item, place) in enumerate(zip(items, places, strict=True)):
        numbers = {path: value for path, value in leaves(item) if isinstance(value, Decimal) and value}
        beside = [places[other] for other in (at - 1, at + 1) if 0 <= other < len(places)]
        if place and any(isinstance(value, Decimal) for _, value in leaves(item)):
            is_at_break = any(other and other.page != place.page for other in beside)
            # A quantity that the model has made up is not printed on the line.
            printed = {path: value for path, value in numbers.items() if _is_on(place.line, value)}
            added = max((columns[path].rows_in(value) for path, value in printed.items()), default=0)
            if re.search(wording.CARRIED, place.line.text):
                is_carried = added > 0 or (_says_only_that(place.line) and (is_at_break or len(beside) < 2))
            else:
                is_set_apart = has_fuller_rows or _names_a_carry(place.line.text)
                # Text that has lost its page breaks still has the two rows, one after the other.
                is_paired = any(other and other.line.amounts == place.line.amounts for other in beside)
                is_carried = added > 1 and place.is_bare and is_set_apart and (is_at_break or is_paired)
            if is_carried:
                yield at
                continue
        for path, value in numbers.items():
            columns[path].add(value, place.page if place else None)


class _Column:
    """The sums of one key's values so far: of all, and of those on the latest page."""

    def __init__(self) -> None:
        self._all, self._latest = (Decimal(), 0), (Decimal(), 0)
        self._page: int | None = None

    def add(self, value: Decimal, page: int | None) -> None:
        if page not in (None, self._page):
            self._page, self._latest = page, (Decimal(), 0)
        self._all, self._latest = ((total + value, rows + 1) for total, rows in (self._all, self._latest))

    def rows_in(self, value: Decimal) -> int:
        """How many rows add up to it. 0 if it is no such sum."""
        return next((rows for total, rows in (self._all, self._latest) if total == value), 0)


def _is_on(line: Line, value: Decimal) -> bool:
    digits = re.sub(r"\D", "", f"{value.normalize():f}")
    return abs(value) * 100 in line.amounts or digits in line.codes or not (line.amounts or line.codes)


def _says_only_that(line: Line) -> bool:
    """As "Balance brought forward" does, and "Carry-over fee" does not."""
    rest = re.sub(wording.CARRIED, " ", line.rest)
    return all(re.fullmatch(wording.BESIDE_CARRIED, word) for word in re.findall(r"[^\W\d]{3,}", rest))
