"""Streaming the documents of a run, in order. An unreadable one is yielded too, with its problem."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any

from constrain.documents.document import Document, Problem
from constrain.documents.files import file_documents, members_of
from constrain.documents.ocr.engines import check_engine
from constrain.documents.paths import STANDARD_INPUT, Selection, Skipped, name_of, open_bytes
from constrain.documents.readers import suffix_by_content
from constrain.documents.readers.bundle import is_bundle
from constrain.documents.reading import ReadOptions, UnreadableError
from constrain.documents.tables.entries import TableEntry, table_entries, table_format
from constrain.documents.tables.rows import ALL_COLUMNS, find_column, needed_columns, row_document
from constrain.errors import InputError


@dataclass(frozen=True)
class Inputs:
    """The documents of some files. Iterating reads them, one at a time."""

    paths: Sequence[Path]
    reading: ReadOptions
    skipped: Sequence[Skipped] = ()
    needed: Sequence[str] = ()  # columns that a table must have, besides those that `reading` names
    keeps_files: bool = (
        False  # each document holds on to its PDFs and pictures, so that its pages can be shown
    )

    @property
    def reads_standard_input(self) -> bool:
        return any(path is STANDARD_INPUT for path in self.paths)

    def for_model(self, sees: bool) -> "Inputs":
        """These inputs with pictures on if the model `sees`, unless the user has turned them on or off."""
        settled = self.reading.pictures is not None
        return self if settled else replace(self, reading=replace(self.reading, pictures=sees))

    def __iter__(self) -> Iterator[Document]:
        return self.read()

    def read(self, is_done: Callable[[Document], bool] = lambda _: False) -> Iterator[Document]:
        """The documents. A file that `is_done` is hashed but not parsed, so its document has no text."""
        for path in self.paths:
            if table_format(path, self.reading) and not self._is_piped_file(path):
                documents = self._rows(path, name_of(path))
            else:
                documents = file_documents(path, name_of(path), self.reading, is_done)
            yield from (
                replace(document, files=()) if document.files and not self.keeps_files else document
                for document in documents
            )

    def count(self, most: int | None = None) -> int | None:
        """How many documents there are, up to `most`. None if counting would use them up, as with a pipe."""
        tables = self._tables()
        if self.reads_standard_input or not all(path.is_file() for path in tables):
            return None
        bundles = [
            path for path in self.paths if is_bundle(path.name) and not table_format(path, self.reading)
        ]
        total = len(self.paths) - len(tables) - len(bundles)
        total += sum(1 for path in bundles for _ in islice(members_of(path, path.name, self.reading), most))
        for path in tables:
            try:
                for _ in islice(self._entries(path), most):
                    total += 1
            except UnreadableError:
                total += 1
        return total if most is None else min(total, most)

    def check(self) -> None:
        """Raise InputError for a fault that would fail every document, before any model is loaded."""
        reading, names, problems = self.reading, [], []
        is_chosen = (reading.ocr_lang, reading.ocr_engine) != (ReadOptions.ocr_lang, ReadOptions.ocr_engine)
        if reading.ocr == "always" or (reading.ocr == "auto" and is_chosen):
            try:
                check_engine(reading)
            except UnreadableError as error:
                raise InputError(str(error)) from None
        tables = self._tables()
        for path in filter(Path.is_file, (path for path in tables if path is not STANDARD_INPUT)):
            try:
                rows = [entry.row for entry in islice(self._entries(path), 100)]
                names += [name for row in rows if isinstance(row, dict) for name in row]
            except UnreadableError as error:
                if error.problem.code in ("missing_column", "missing_tool"):
                    problems.append(f"{name_of(path)}: {error}")
        if problems and len(problems) == len(self.paths):
            raise InputError(problems[0])
        for name in reading.keep_columns:
            if name != ALL_COLUMNS and not find_column(names, name) and (names or not tables):
                raise InputError(
                    f"no column {name!r} to keep; there are: {', '.join(dict.fromkeys(names)) or 'none'}"
                )

    def _is_piped_file(self, path: Path) -> bool:
        """Whether this is standard input, and a whole file such as a PDF comes through it."""
        if path is not STANDARD_INPUT or self.reading.input_format:
            return False
        with suppress(OSError):  # reading its rows will say why
            return bool(suffix_by_content(open_bytes(path).peek()))
        return False

    def _tables(self) -> list[Path]:
        return [path for path in self.paths if table_format(path, self.reading)]

    def _entries(self, path: Path) -> Iterator[TableEntry]:
        return table_entries(path, self.reading, [*needed_columns(self.reading), *self.needed])

    def _rows(self, path: Path, name: str) -> Iterator[Document]:
        is_lines = table_format(path, self.reading) == "lines"
        try:
            for number, row, sheet in self._entries(path):
                blank = Document(":".join(filter(None, (name, sheet, str(number)))), "", name, number)
                if isinstance(row, str):
                    yield replace(blank, problem=Problem("bad_row", row))
                else:
                    yield (
                        replace(blank, text=row["text"])
                        if is_lines
                        else row_document(row, blank, self.reading)
                    )
        except UnreadableError as error:
            yield Document(name, "", name, problem=error.problem)


def read_documents(
    *inputs: str | PathLike[str], include: Iterable[str] = (), exclude: Iterable[str] = (), **options: Any
) -> Inputs:
    """Documents from files, folders, globs, `sample:NAME`, or `-` for standard input.

    `include` and `exclude` are patterns such as `*.pdf`, and `options` are those of `ReadOptions`.
    Raises InputError at once for an input that does not exist. A file named twice is read once.
    """
    reading, selection = ReadOptions(**options), Selection(include, exclude)
    for name in map(str, inputs):
        selection.add(name)
    return Inputs(selection.paths(), reading, selection.skipped)
