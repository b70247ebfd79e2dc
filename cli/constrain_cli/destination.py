"""Where a command's records go, and what the user is told about it. No file changes before `open`."""

import shlex
import sys
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, BinaryIO

from constrain.documents import ReadOptions
from constrain.documents.ocr.scan import KeptScans
from constrain.errors import InputError
from constrain.results import Record
from constrain.results.store import RunStore
from constrain.results.store.guards import check_outputs, check_report, write_report
from constrain.results.store.stored import listed
from constrain.results.tables import is_table
from constrain.schema import JsonSchema
from constrain_cli.display import say, write_line
from constrain_cli.options import OutputFlags

_RETRY_SECONDS = 2


def destination_for(
    writing: OutputFlags, read: list[Path], constraint: Any, one_answer: bool, label_column: str | None = None
) -> "Destination":
    """`read` lists the files that the run reads. With `one_answer`, the output is text, not records."""
    output = None if writing.output == Path("-") else writing.output
    check_report(writing.report, writing.overwrite)
    if writing.confidences and not (output and is_table(output)):
        say("--confidences has no effect: it is for tables, and records have them already.", "yellow")
    if writing.repeat_fields and not (output and is_table(output)):
        say("--repeat-fields has no effect: it is for tables, and a record holds its own items.", "yellow")
    is_file = output is not None and (output.is_file() or not output.exists())  # not a pipe or a device
    if output and is_file and not one_answer:
        check_outputs([writing.report], read)
        store = RunStore(
            output,
            constraint,
            resume=writing.resume,
            redo=[status.strip().lower() for status in (writing.redo or "").split(",") if status.strip()],
            overwrite=writing.overwrite,
            bare=writing.bare,
            confidences=writing.confidences,
            repeat_fields=writing.repeat_fields,
            label_column=label_column,
            dry_run=writing.dry_run,
            protect=filter(None, [*read, writing.report]),
        )
        return Stored(writing, store)
    if writing.resume or writing.redo:
        raise InputError("only a run that writes its records to a file can be resumed; name it with -o")
    check_outputs([output, writing.report], read)
    check_outputs([output], (), writing.overwrite)
    return PlainAnswer(writing, output, constraint) if one_answer else Destination(writing, output)


class Destination:
    """Standard output, a pipe or a device. Such a run cannot be resumed."""

    store: RunStore | None = None
    scans: KeptScans | None = None

    def __init__(self, writing: OutputFlags, output: Path | None) -> None:
        self._writing, self._output, self.bare = writing, output, writing.bare
        self._stream: BinaryIO | None = None

    @property
    def is_terminal(self) -> bool:
        return bool(self._stream and self._stream.isatty())

    def open(self, settings: Mapping[str, Any], reading: ReadOptions | None) -> None:
        if not self._writing.dry_run:
            self._stream = self._output.open("wb", buffering=0) if self._output else sys.stdout.buffer

    def write(self, record: Record) -> None:
        assert self._stream
        if self.bare and record.status != "ok":
            _say_left_out(record)
        else:
            write_line(self._stream, record.data_json() if self.bare else record.to_json())

    def finish(self, is_patient: bool) -> dict[str, Any]:
        """If it `is_patient`, it waits until the output can be written."""
        return self.outcomes()

    def outcomes(self) -> dict[str, Any]:
        """The report's counts for the whole output, if it holds more than this run's records."""
        return {}

    def write_report(self, report: dict[str, Any], as_page: Callable[[dict[str, Any]], str]) -> None:
        write_report(self._writing.report, report, as_page)

    def write_stopped_report(self, report: dict[str, Any], as_page: Callable[[dict[str, Any]], str]) -> None:
        if self._writing.report:  # counting a long journal would hold up Ctrl-C
            self.write_report(report | self.outcomes(), as_page)

    def say_stopped(self, records: int) -> None:
        say(f"Stopped after {records:,} records.")

    def close(self) -> None:
        if self._output and self._stream:
            self._stream.close()


class PlainAnswer(Destination):
    """The text of a single answer."""

    def __init__(self, writing: OutputFlags, output: Path | None, constraint: object) -> None:
        super().__init__(writing, output)
        self._is_json = isinstance(constraint, JsonSchema)

    def write(self, record: Record) -> None:
        assert self._stream
        if record.error:
            say(f"Error: {record.error.message}", "red")
            return
        text = record.data_json() if self._is_json else record.data
        # A file gets no added line end, which could break a pattern or a grammar.
        write_line(
            self._stream, text, "\n" if self._is_json or not (self._output or text.endswith("\n")) else ""
        )
        if record.status == "shortened":
            say(
                "The model reached the token limit or was looping, and its answer was closed for it.",
                "yellow",
            )


class Stored(Destination):
    """A file, written by the run store."""

    store: RunStore
    scans: KeptScans

    def __init__(self, writing: OutputFlags, store: RunStore) -> None:
        super().__init__(writing, store.output)
        self.store, self.scans = store, KeptScans(store.output)

    def open(self, settings: Mapping[str, Any], reading: ReadOptions | None) -> None:
        self.store.open(settings, reading)
        if not self._writing.dry_run:
            self.scans.open(overwrites=not self.store.is_resumed)
        if damaged := self.store.counts.damaged:
            say(
                f"{self.store.journal_path}: {damaged:,} lines are damaged; their documents run again.",
                "yellow",
            )

    def write(self, record: Record) -> None:
        self.store.append(record)

    def finish(self, is_patient: bool) -> dict[str, Any]:
        said = set[str]()

        def wait(error: OSError) -> bool:
            if str(error) not in said:
                said.add(str(error))
                say(
                    f"{self.store.output} cannot be written: {error}. Close it if it is open. Trying again.",
                    "yellow",
                )
            time.sleep(_RETRY_SECONDS)
            return True

        warnings = self.store.finish(wait) if is_patient else self.store.finish()
        self.scans.finish()
        if (orphans := self.store.counts.orphans) and not self._writing.quiet:
            say(f"Records kept for documents that were not among the inputs: {orphans:,}")
        if displaced := self.store.counts.displaced:
            say(f"Records whose name another document has taken, kept with @ in their id: {displaced:,}")
        if dropped := self.store.counts.dropped:
            say(f"Earlier records that gave way to new ones: {dropped:,}")
        if failures := self.store.counts.failures:
            say(
                f"Documents that failed this time, and keep their earlier records:{listed(failures)}",
                "yellow",
            )
        for warning in warnings:
            say(warning, "yellow")
        for record in self.store.records() if self.bare else ():
            if record.status != "ok":
                _say_left_out(record)
        return self.outcomes()

    def outcomes(self) -> dict[str, Any]:
        return self.store.outcomes() if self.store.is_resumed else {}

    def say_stopped(self, records: int) -> None:
        arguments = [word for word in sys.argv[1:] if word not in ("--overwrite", "--resume")]
        at = arguments.index("--") if "--" in arguments else len(arguments)
        command = shlex.join(["constrain", *arguments[:at], "--resume", *arguments[at:]])
        say(f"Stopped; what is finished is in {self.store.journal_path}. To carry on:\n{command}")

    def close(self) -> None:
        self.store.close()


def _say_left_out(record: Record) -> None:
    say(f"Left out {record.id}: {record.status}" + (f" ({record.error.message})" if record.error else ""))
