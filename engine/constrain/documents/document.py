"""A document, where it came from, and what is wrong with it if it cannot be used."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

ENCODING_HINT = "text must be UTF-8 unless --encoding says otherwise"

_NOT_TEXT = re.compile("[\0\ud800-\udfff]")  # NUL, or a byte that could not be decoded


@dataclass(frozen=True)
class Problem:
    code: str  # stable; listed in docs/records.md
    message: str


@dataclass(frozen=True)
class Source:
    index: int  # in the run, from 0
    path: str | None
    row: int | None  # the line, from 1
    sha256: str | None  # of the text as UTF-8
    page: int | None = None


@dataclass(frozen=True)
class Document:
    id: str
    text: str
    path: str | None = None
    row: int | None = None
    problem: Problem | None = None  # found while reading
    columns: Mapping[str, Any] | None = None  # the whole row, for a document from a table
    page: int | None = None  # if it is one page of a document
    offset: int = 0  # where that page begins

    def source(self, index: int) -> Source:
        digest = hashlib.sha256(self.text.encode(errors="surrogatepass")).hexdigest()
        return Source(index, self.path, self.row, None if self.problem else digest, self.page)

    def check(self) -> Problem | None:
        """Why no model should see this document, if there is a reason."""
        if self.problem:
            return self.problem
        if found := _NOT_TEXT.search(self.text):
            return Problem("unreadable", f"character {found.start()} is not text; {ENCODING_HINT}")
        if not self.text.strip():
            return Problem("empty", "the document has no text")
        return None

    @property
    def place(self) -> str:
        """For messages: the file and line, or the id where there is no file."""
        return f"{self.path}:{self.row}" if self.path and self.row else self.path or self.id


def is_text(text: str) -> bool:
    return not _NOT_TEXT.search(text)
