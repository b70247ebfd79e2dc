"""A stream of records or one answer, and the report. No file is changed until `open`."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, BinaryIO

from constrain.documents import Document
from constrain.results import Record
from constrain.results.settings import Settings
from constrain.schema import JsonSchema
from constrain_cli.display import say, write_line
from constrain_cli.guards import write_report
from constrain_cli.options import Writing


class Destination:
    """A stream of records, which cannot be resumed."""

    kept = 0  # documents whose records were there already

    def __init__(self, writing: Writing, output: Path | None) -> None:
        self._writing, self._output, self.bare = writing, output, writing.bare
        self._stream: BinaryIO | None = None

    @property
    def is_terminal(self) -> bool:
        return bool(self._stream and self._stream.isatty())

    def check(self, settings: Settings) -> None:
        pass

    def open(self, settings: Settings, dry: bool = False) -> None:
        if not dry:
            self._stream = self._output.open("wb", buffering=0) if self._output else sys.stdout.buffer

    def has(self, document: Document) -> bool:
        return False

    def give_up(self, document: Document) -> None:
        """Any earlier record of it does not belong here."""

    def remaining(self, documents: Iterable[Document], are_all: bool) -> Iterable[Document]:
        return documents

    def write(self, record: Record) -> None:
        assert self._stream
        if not self.bare:
            write_line(self._stream, record.to_json())
        elif record.status == "ok":
            write_line(self._stream, record.data_json())
        else:
            say(
                f"Left out {record.id}: {record.status}"
                + (f" ({record.error.message})" if record.error else "")
            )

    def keep(self, records: Iterable[Record]) -> None:
        """Those that were finished out of turn when the run stopped. A stream could not be put in order."""

    def finish(self) -> dict[str, Any]:
        """What the report has to say differently, for the output as a whole."""
        return {}

    def write_report(self, report: dict[str, Any], as_page: Callable[[dict[str, Any]], str]) -> None:
        write_report(self._writing.report, report, as_page)

    def say_stopped(self, records: int) -> None:
        say(f"Stopped after {records:,} records.")

    def close(self) -> None:
        if self._output and self._stream:
            self._stream.close()


class PlainAnswer(Destination):
    """The text of a single answer."""

    def __init__(self, writing: Writing, output: Path | None, constraint: object) -> None:
        super().__init__(writing, output)
        self._is_json = isinstance(constraint, JsonSchema)

    def write(self, record: Record) -> None:
        assert self._stream
        if record.error:
            say(f"Error: {record.error.message}", "red")
            return
        text = record.data_json() if self._is_json else record.data
        # A file holds the answer exactly, so that it fits the constraint as it is.
        write_line(
            self._stream, text, "\n" if self._is_json or not (self._output or text.endswith("\n")) else ""
        )
        if record.status == "shortened":
            say(
                "The model reached the token limit or was looping, and its answer was closed for it.",
                "yellow",
            )
