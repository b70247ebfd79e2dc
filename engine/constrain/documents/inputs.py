"""Streaming the documents of a run, in order. One that cannot be read comes with its problem."""

import codecs
import os
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Literal, TextIO

from constrain.documents import rows
from constrain.documents.document import Document, Problem
from constrain.documents.paths import expand
from constrain.errors import InputError

InputFormat = Literal["lines", "jsonl", "text"]

_STANDARD_INPUT = Path("/dev/stdin")  # compared by identity, and never opened
# Some of these would pass for text, and the model would be given markup or a whole table.
_UNSUPPORTED = {
    *(".pdf", ".doc", ".docx", ".odt", ".rtf", ".eml", ".msg", ".zip", ".gz"),
    *(".csv", ".tsv", ".xls", ".xlsx", ".ods", ".parquet"),
    *(".png", ".jpg", ".jpeg", ".gif", ".bmp", ".tif", ".tiff", ".webp", ".heic"),
}


@dataclass(frozen=True)
class Inputs:
    """The documents of some files. Iterating reads them, one at a time."""

    paths: Sequence[Path]
    text_columns: Sequence[str]
    id_column: str | None
    encoding: str
    input_format: InputFormat | None

    @property
    def reads_standard_input(self) -> bool:
        return any(path is _STANDARD_INPUT for path in self.paths)

    def __iter__(self) -> Iterator[Document]:
        for path in self.paths:
            name = "stdin" if path is _STANDARD_INPUT else Path(os.path.normpath(path)).as_posix()
            try:
                yield from self._read(path, name)
            except (OSError, UnicodeError) as error:
                cause = getattr(error, "strerror", None) or str(error)
                yield Document(name, "", name, problem=Problem("unreadable", cause))

    def count(self, most: int | None = None) -> int | None:
        """How many documents there are, up to `most`, or None if they can be read only once."""
        tables = [path for path in self.paths if self._format(path) != "text"]
        if self.reads_standard_input or not all(path.is_file() for path in tables):
            return None
        total = len(self.paths) - len(tables)
        try:
            for path in tables:
                with self._open(path) as lines:
                    total += sum(1 for _ in islice(rows.numbered_lines(lines), most))
        except (OSError, UnicodeError):  # reading reports it
            return None
        return total if most is None else min(total, most)

    def _format(self, path: Path) -> InputFormat:
        if self.input_format or path is _STANDARD_INPUT:
            return self.input_format or "lines"
        return "jsonl" if path.suffix.lower() in rows.SUFFIXES else "text"

    def _open(self, path: Path) -> TextIO:
        # Bytes that do not decode are kept, so that they spoil one document and not the whole file.
        if path is _STANDARD_INPUT:
            return open(sys.stdin.fileno(), encoding=self.encoding, errors="surrogateescape", closefd=False)
        return path.open(encoding=self.encoding, errors="surrogateescape")

    def _read(self, path: Path, name: str) -> Iterator[Document]:
        if path.suffix.lower() in _UNSUPPORTED and not self.input_format:
            cause = f"{path.suffix} files cannot be read; give plain text or JSONL"
            yield Document(name, "", name, problem=Problem("unsupported_format", cause))
            return
        kind = self._format(path)
        with self._open(path) as stream:
            if kind == "text":
                yield Document(name, stream.read(), name)
                return
            for number, line in rows.numbered_lines(stream):
                if kind == "lines":
                    yield Document(f"{name}:{number}", line, name, number)
                else:
                    yield rows.row_document(line, name, number, self.text_columns, self.id_column)


def read_documents(
    *inputs: str | PathLike[str],
    text_columns: Sequence[str] = ("text",),
    id_column: str | None = None,
    encoding: str = "utf-8",
    input_format: InputFormat | None = None,
) -> Inputs:
    """Documents from files, folders, globs, `sample:NAME`, or `-` for standard input.

    Raises InputError at once for an input that does not exist. A file named twice is read once.
    """
    try:
        "".encode(encoding)
    except LookupError:
        raise InputError(f"{encoding!r} is not a known text encoding") from None
    if codecs.lookup(encoding).name == "utf-8":
        encoding = "utf-8-sig"
    text_columns = [text_columns] if isinstance(text_columns, str) else text_columns
    found: dict[Path, Path] = {}
    for name in map(str, inputs):
        for path in [_STANDARD_INPUT] if name == "-" else expand(name):
            found.setdefault(path.parent.resolve() / path.name, path)
    return Inputs(list(found.values()), text_columns, id_column, encoding, input_format)
