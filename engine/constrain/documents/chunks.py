"""Cutting a document that is too long into chunks, or any document into its pages."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from hashlib import sha256
from itertools import accumulate
from typing import NamedTuple

from constrain.documents.document import Document, Problem
from constrain.documents.page_model import PAGE_BREAK, Layout, Span

MOST_CHARACTERS = 5_000_000

_LINE = re.compile(r"[^\n\f]*[\n\f]|[^\n\f]+")
_OVERLAP = 2  # lines that a chunk repeats from the one before
_LINES_AT_LEAST = 8  # a line is cut up until this many of its size would fit in a chunk
_TABLE_ROWS = 3  # this many lines with digits begin a table, and this many without digits end it


class Chunk(NamedTuple):
    """A stretch of a document. If it begins inside a table, that table's header is shown above it."""

    body: Span
    header: Span = (0, 0)
    pictures: tuple[bytes, ...] = ()

    def text(self, whole: str) -> str:
        return whole[slice(*self.header)] + whole[slice(*self.body)]

    def of(self, whole: Document) -> Document:
        header, body = whole.layout.part(self.header), whole.layout.part(self.body)
        layout = Layout.joined([header, body.moved(self.header[1] - self.header[0])])
        return Document(whole.id, self.text(whole.text), pictures=self.pictures, layout=layout)

    def span_in_document(self, span: Span) -> Span | None:
        """Maps a span of the chunk's text to the document. None if it runs from the header into the body."""
        (start, end), length = span, self.header[1] - self.header[0]
        shift = self.header[0] if end <= length else self.body[0] - length
        return None if start < length < end else (start + shift, end + shift)


def too_long(text: str) -> Problem | None:
    if len(text) <= MOST_CHARACTERS:
        return None
    return Problem("too_long", f"it has {len(text):,} characters, and the limit is {MOST_CHARACTERS:,}")


def split(text: str, room: int, size: Callable[[str], int]) -> list[Chunk]:
    """Overlapping chunks whose `size` is at most `room`. Each ends with a line, and if it can with a page."""
    lines = [line for found in _LINE.finditer(text) for line in _cut(text, found.span(), room, size)]
    headers = _headers([text[slice(*span)] for span, _ in lines])
    chunks, first = [], 0
    while True:
        header, used = ((0, 0), 0) if (at := headers[first]) is None else lines[at]
        last = first
        while last < len(lines) and (last == first or used + lines[last][1] <= room):
            used, last = used + lines[last][1], last + 1
        if last < len(lines):
            later = range(last, (first + last) // 2, -1)
            last = next((end for end in later if text[lines[end - 1][0][1] - 1] == PAGE_BREAK), last)
        chunks.append(Chunk((lines[first][0][0], lines[last - 1][0][1]), header))
        if last == len(lines):
            return chunks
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
    """For each line, the number of its table's header line: one without digits, above lines with digits."""
    filled = [number for number, line in enumerate(lines) if re.search(r"\w", line)]
    figures = [bool(re.search(r"\d", lines[number])) for number in filled]
    after: dict[int, int | None] = {}
    header = None
    for at, number in enumerate(filled):
        if not any(figures[max(0, at + 1 - _TABLE_ROWS) : at + 1]):
            header = None
        heads_rows = figures[at : at + 1 + _TABLE_ROWS] == [False, *[True] * _TABLE_ROWS]
        # Inside a table, a line without digits usually continues an item. It is a new header only if it
        # follows a blank line or is laid out in columns.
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
    """The page number at `offset`, from 1. None if the text has no page breaks."""
    return text.count(PAGE_BREAK, 0, offset) + 1 if PAGE_BREAK in text else None


def pages(document: Document) -> Iterator[Document]:
    """A document for each page. A single page, or a document that cannot be read, is yielded as it is."""
    if document.page is not None or document.check():
        yield document
        return
    texts, start = document.text.split(PAGE_BREAK), 0
    pictures = document.pictures
    count = max(document.text.rstrip().count(PAGE_BREAK) + 1, len(pictures))
    for number, text in enumerate([*texts, *[""] * count][:count], 1):
        page = replace(document, id=f"{document.id}#page={number}", page=number, offset=start)
        layout = document.layout.part((start, start + len(text)))
        page = replace(page, text=text, pictures=pictures[number - 1 : number], digest=None, layout=layout)
        # Spans count from the start of the file, so a page whose offset has changed must be run again.
        yield replace(page, digest=sha256(f"{start} {page.sha256}".encode()).hexdigest())
        start += len(text) + 1
