"""Where the records and the report go."""

import json
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any, BinaryIO

from constrain.errors import InputError
from constrain.results import Record
from constrain.schema import JsonSchema
from constrain_cli.display import say

_OTHER_FORMATS = (".csv", ".tsv", ".xlsx", ".parquet", ".sqlite", ".html")


class Destination:
    """Checked on creation. No file is touched until `open`, so a run that cannot start loses nothing."""

    holds = "records are JSONL"

    def __init__(self, output: Path | None, report: Path | None, bare: bool, keep: Iterable[Path]) -> None:
        self._output = None if output == Path("-") else output
        self._report, self.bare = report, bare
        self._stream: BinaryIO
        taken = {path.resolve() for path in keep}
        for path, kind in ((self._output, self.holds), (report, "the report is JSON")):
            if path is None:
                continue
            if path.is_dir() or path == Path("-"):
                raise InputError(f"{path}: name a file to write")
            if path.resolve() in taken:
                raise InputError(f"{path}: this run already reads or writes that file")
            if kind and path.suffix.lower() in _OTHER_FORMATS:
                raise InputError(f"{path}: {kind}, not {path.suffix}")
            if not path.parent.is_dir():
                raise InputError(f"{path}: no such folder")
            if not os.access(path if path.exists() else path.parent, os.W_OK):
                raise InputError(f"{path}: no permission to write it")
            taken.add(path.resolve())

    @property
    def is_terminal(self) -> bool:
        return self._stream.isatty()

    def open(self) -> None:
        self._stream = self._output.open("wb") if self._output else sys.stdout.buffer

    def write(self, record: Record) -> None:
        if self.bare and record.status != "ok":
            say(
                f"Left out {record.id}: {record.status}"
                + (f" ({record.error.message})" if record.error else "")
            )
            return
        self._stream.write(f"{record.data_json() if self.bare else record.to_json()}\n".encode())
        self._stream.flush()

    def close(self, report: dict[str, Any]) -> None:
        if self._report:
            self._report.write_text(json.dumps(report, indent=2) + "\n", encoding="utf-8")
        if self._output:
            self._stream.close()


class PlainAnswer(Destination):
    """The text of a single answer."""

    holds = ""  # whatever the constraint says

    def __init__(
        self, output: Path | None, report: Path | None, constraint: object, keep: Iterable[Path]
    ) -> None:
        super().__init__(output, report, False, keep)
        self._is_json = isinstance(constraint, JsonSchema)

    def write(self, record: Record) -> None:
        if record.error:
            say(f"Error: {record.error.message}", "red")
            return
        text = record.data_json() if self._is_json else record.data
        # A file holds the answer exactly, so that it fits the constraint as it is.
        line_end = "\n" if self._is_json or not (self._output or text.endswith("\n")) else ""
        self._stream.write((text + line_end).encode())
        self._stream.flush()
        if record.status == "shortened":
            say(
                "The model reached the token limit or was looping, and its answer was closed for it.",
                "yellow",
            )
