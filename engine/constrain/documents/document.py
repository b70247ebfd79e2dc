"""A document, where it came from, and the problem that keeps it from being used, if any."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from constrain.documents.invoices.data import InvoiceData
from constrain.documents.page_model import Layout, PagedFile

ENCODING_HINT = "text must be UTF-8 unless --encoding says otherwise"

_NOT_TEXT = re.compile("[\0\ud800-\udfff]")  # NUL, or a byte that could not be decoded


@dataclass(frozen=True)
class Problem:
    code: str  # stable; listed in docs/records.md
    message: str


@dataclass(frozen=True)
class Part:
    """The pages that one document has in a file of several."""

    first_page: int  # from 1
    last_page: int
    file_pages: int
    file_sha256: str


@dataclass(frozen=True)
class Source:
    index: int  # the document's position in the run, from 0
    path: str | None
    row: int | None  # the line, from 1
    sha256: str | None  # of a file's bytes, or of a row's text as UTF-8
    page: int | None = None
    unread: tuple[str, ...] = ()
    part: Part | None = None


@dataclass(frozen=True)
class Document:
    id: str
    text: str
    path: str | None = None
    row: int | None = None
    problem: Problem | None = None  # found while reading
    columns: Mapping[str, Any] | None = None  # the whole row, for a document from a table
    page: int | None = None  # set if this is one page of a longer document
    offset: int = 0  # where that page, or the `part`, begins in the longer document's text
    pictures: tuple[bytes, ...] = ()  # image files, for a vision-language model
    unread: tuple[str, ...] = ()  # each page or attachment that had to be left out, with the cause
    digest: str | None = None  # the hash of its source, if the source is more than its text
    kept: Mapping[str, Any] | None = None  # the columns to copy into its record
    position: int | None = None  # its position in the whole run, if other shards take some documents
    layout: Layout = field(default=Layout(), compare=False, repr=False)  # of a PDF or a picture
    files: tuple[PagedFile, ...] = field(default=(), compare=False, repr=False)  # see `Inputs.keeps_files`
    invoices: tuple[InvoiceData, ...] = field(default=(), compare=False, repr=False)  # of the whole file
    is_paper: bool = field(default=False, compare=False, repr=False)  # see `Content`
    part: Part | None = None
    holds_several: bool | None = None  # whether it seems to hold several documents; None until that is judged

    def source(self, index: int) -> Source:
        return Source(index, self.path, self.row, self.sha256, self.page, self.unread, self.part)

    @property
    def sha256(self) -> str | None:
        if self.digest or self.problem:
            return self.digest
        return hashlib.sha256(
            b"".join([self.text.encode(errors="surrogatepass"), *self.pictures])
        ).hexdigest()

    @property
    def size(self) -> int:
        """Roughly how many bytes of memory it takes."""
        return len(self.text) + sum(map(len, self.pictures)) + self.layout.words.nbytes

    def check(self) -> Problem | None:
        """The problem that keeps this document from being run, or None."""
        if self.problem:
            return self.problem
        if cause := not_text(self.text):
            return Problem("unreadable", cause)
        if not self.text.strip() and not self.pictures:
            return Problem(
                "empty", f"page {self.page} has no text" if self.page else "the document has no text"
            )
        return None

    @property
    def place(self) -> str:
        """For messages: the file and line, or the id if there is no file or it is only part of one."""
        if self.part or self.id.startswith(f"{self.path}/"):
            return self.id
        return f"{self.path}:{self.row}" if self.path and self.row else self.path or self.id


def not_text(text: str) -> str | None:
    """Why this is not usable text, or None if it is."""
    found = _NOT_TEXT.search(text)
    return f"character {found.start()} is not text; {ENCODING_HINT}" if found else None


def is_text(text: str) -> bool:
    return not _NOT_TEXT.search(text)
