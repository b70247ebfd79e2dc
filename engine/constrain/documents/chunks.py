"""Cutting a document that is too long into parts, or any document into its pages."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from hashlib import sha256
from itertools import accumulate
from typing import NamedTuple

from constrain.documents.document import Document, Span

PAGE_BREAK = "\f"

_LINE = re.compile(r"[^\n\f]*[\n\f]|[^\n\f]+")
_OVERLAP = 2  # lines
_LINES_AT_LEAST = 8  # in a part; a longer line counts as several
_TABLE_ROWS = 3  # so many lines in a row with figures begin a table, and so many without end it


class Part(NamedTuple):
    body: Span
    header: Span = (0, 0)  # of the table that the body begins in
    pictures: tuple[bytes, ...] = ()

    def text(self, whole: str) -> str:
        return whole[slice(*self.header)] + whole[slice(*self.body)]

    def place(self, span: Span) -> Span | None:
        """Where a span of the part's text is in the whole. None if it joins the header to the body."""
        (start, end), length = span, self.header[1] - self.header[0]
        shift = self.header[0] if end <= length else self.body[0] - length
        return None if start < length < end else (start + shift, end + shift)


def split(text: str, room: int, size: Callable[[str], int]) -> list[Part]:
    """Overlapping parts of at most `room` each, which end at the end of a line, or better of a page."""
    lines = [line for found in _LINE.finditer(text) for line in _cut(text, found.span(), room, size)]
    headers = _headers([text[slice(*span)] for span, _ in lines])
    parts, first = [], 0
    while True:
        header, used = ((0, 0), 0) if (at := headers[first]) is None else lines[at]
        last = first
        while last < len(lines) and (last == first or used + lines[last][1] <= room):
            used, last = used + lines[last][1], last + 1
        if last < len(lines):
            later = range(last, (first + last) // 2, -1)
            last = next((end for end in later if text[lines[end - 1][0][1] - 1] == PAGE_BREAK), last)
        parts.append(Part((lines[first][0][0], lines[last - 1][0][1]), header))
        if last == len(lines):
            return parts
        first = max(last - _OVERLAP, first + 1)


def _cut(text: str, span: Span, room: int, size: Callable[[str], int]) -> Iterator[tuple[Span, int]]:
    start, end = span
    if (length := size(text[start:end])) * _LINES_AT_LEAST <= room or end - start == 1:
        yield span, length
        return
    middle = (start + end) // 2
    middle = text.rfind(" ", (start + middle) // 2, middle) + 1 or middle
    yield from _cut(text, (start, middle), room, size)
    yield from _cut(text, (middle, end), room, size)


def _headers(lines: list[str]) -> list[int | None]:
    """For each line, the earlier one that heads its table: words alone, above rows with figures."""
    filled = [number for number, line in enumerate(lines) if re.search(r"\w", line)]
    figures = [bool(re.search(r"\d", lines[number])) for number in filled]
    after: dict[int, int | None] = {}
    header = None
    for at, number in enumerate(filled):
        if not any(figures[max(0, at + 1 - _TABLE_ROWS) : at + 1]):
            header = None
        heads_rows = figures[at : at + 1 + _TABLE_ROWS] == [False, *[True] * _TABLE_ROWS]
        # Inside a table, such a line is an item's second line, unless it is set apart or laid out in columns.
        stands_out = (
            header is None
            or filled[at - 1] < number - 1
            or re.search(r"\S(\t| {2,}| ?\| ?)\S", lines[number])
        )
        if heads_rows and stands_out and len(re.findall(r"\w+", lines[number])) > 1:
            header = number
        after[number] = header
    return list(accumulate(range(len(lines)), lambda last, number: after.get(number, last), initial=None))


def page_at(text: str, offset: int) -> int | None:
    """From 1, or None if the text has no pages."""
    return text.count(PAGE_BREAK, 0, offset) + 1 if PAGE_BREAK in text else None


def pages(document: Document) -> Iterator[Document]:
    """A document for each page. One that cannot be read stays whole."""
    if document.check():
        yield document
        return
    texts, start = document.text.split(PAGE_BREAK), 0
    pictures = document.pictures
    count = max(document.text.rstrip().count(PAGE_BREAK) + 1, len(pictures))
    for number, text in enumerate([*texts, *[""] * count][:count], 1):
        page = replace(document, id=f"{document.id}#page={number}", page=number, offset=start)
        page = replace(page, text=text, pictures=pictures[number - 1 : number], digest=None)
        # Its spans count from the first page, so a page that has moved has changed.
        yield replace(page, digest=sha256(f"{start} {page.sha256}".encode()).hexdigest())
        start += len(text) + 1
