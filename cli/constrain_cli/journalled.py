"""An output file that a run can be resumed from, and whether a run gets one."""

import shlex
import sys
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from constrain.documents import Document
from constrain.errors import InputError
from constrain.results import Record, Tally
from constrain.results.atomic import replacing
from constrain.results.journal import Journal
from constrain.results.settings import Settings, journal_beside, settings_of
from constrain.results.stored import read_records
from constrain.results.tables import files_for, is_table, write_tables
from constrain_cli.destination import Destination, PlainAnswer
from constrain_cli.display import say
from constrain_cli.guards import NOT_WRITTEN, check_outputs, check_report, locked
from constrain_cli.options import Writing

_REDONE = ("error", "shortened", "rejected", "no_match")


def destination_for(
    writing: Writing, keep: Iterable[Path], outline: Any, one_answer: object
) -> "Destination":
    """`keep` are the files that the run reads. `one_answer` is the constraint of a single prompt."""
    output = None if writing.output == Path("-") else writing.output
    check_report(writing.report, writing.overwrite)
    is_file = output is not None and (output.is_file() or not output.exists())  # not a pipe or a device
    if output and is_file and one_answer is None:
        return Journalled(writing, output, keep, outline)
    if writing.resume or writing.redo:
        raise InputError("only a run that writes its records to a file can be resumed; name it with -o")
    check_outputs([output, writing.report], keep)
    if output and is_file and output.exists() and not writing.overwrite:
        raise InputError(f"{output} exists; add --overwrite to replace it")
    return Destination(writing, output) if one_answer is None else PlainAnswer(writing, output, one_answer)


class Journalled(Destination):
    """A file. JSONL is its own journal; anything else is written from one beside it when the run ends."""

    def __init__(self, writing: Writing, output: Path, keep: Iterable[Path], outline: Any) -> None:
        super().__init__(writing, output)
        self._file, self._outline = output, outline
        self._redo = [status.strip().lower() for status in (writing.redo or "").split(",") if status.strip()]
        self._resumes = writing.resume or bool(self._redo)
        if strange := [status for status in self._redo if status not in _REDONE]:
            raise InputError(f"--redo takes {', '.join(_REDONE)}, not {strange[0]!r}")
        if self._resumes and writing.overwrite:
            raise InputError("give only one of --resume and --overwrite")
        if output.suffix.lower() in NOT_WRITTEN or (writing.bare and is_table(output)):
            kinds = (
                "--bare writes JSONL"
                if writing.bare
                else "write .jsonl, .csv, .tsv, .xlsx, .parquet or .sqlite"
            )
            raise InputError(f"{output}: {kinds}, not {output.suffix}")
        self._path = journal_beside(output) if is_table(output) or writing.bare else output
        files = dict.fromkeys([*(files_for(output, outline) if is_table(output) else [output]), self._path])
        check_outputs([*files, settings_of(output), writing.report], keep)
        self._journal: Journal | None = None
        there = [path for path in files if path.exists() and path.stat().st_size]
        if there and not (writing.overwrite or writing.dry_run or self._resumes):
            raise InputError(
                f"{there[0]} exists; add --resume to carry on with it, or --overwrite to replace it"
            )
        self._replaces = writing.overwrite or (self._resumes and self._path.exists())
        self._has_records = self._resumes and self._path in there
        if there and self._resumes and not (self._path.exists() and settings_of(output).exists()):
            missing = settings_of(output) if self._path.exists() else self._path
            raise InputError(
                f"{there[0]} cannot be resumed without {missing.name}; --overwrite starts afresh"
            )
        self._lock = ExitStack()
        if not writing.dry_run:
            self._lock.enter_context(locked(output))

    def check(self, settings: Settings) -> None:
        if self._has_records and (changes := Settings.read(settings_of(self._file)).differences(settings)):
            raise InputError(
                f"{self._file} cannot be resumed: {'; '.join(changes)}. Name another file, or --overwrite"
            )

    def open(self, settings: Settings, dry: bool = False) -> None:
        self._journal = Journal(self._path, self._resumes, self._redo)
        if not dry:
            # In this order, so that old records never lie beside new settings.
            self._journal.open()
            settings.write(settings_of(self._file))
        if self._journal.damaged:
            say(
                f"{self._path}: {self._journal.damaged:,} lines are damaged; their documents run again.",
                "yellow",
            )

    @property
    def kept(self) -> int:  # type: ignore[override]
        return self._journal.kept if self._journal else 0

    def has(self, document: Document) -> bool:
        assert self._journal
        return self._journal.has(document)

    def give_up(self, document: Document) -> None:
        assert self._journal
        self._journal.give_up(document)

    def remaining(self, documents: Iterable[Document], are_all: bool) -> Iterable[Document]:
        assert self._journal
        return self._journal.remaining(documents, are_all)

    def write(self, record: Record) -> None:
        assert self._journal
        self._journal.append(record)

    def keep(self, records: Iterable[Record]) -> None:
        for record in records:
            self.write(record)

    def finish(self) -> dict[str, Any]:
        assert self._journal
        self._journal.finish()
        if self._journal.orphans:
            say(f"Records kept for documents that were not among the inputs: {self._journal.orphans:,}")
        if self._journal.dropped:
            say(f"Earlier records that gave way to new ones: {self._journal.dropped:,}")
        if self.bare:
            with replacing(self._file) as draft, draft.open("wb") as self._stream:
                for record in read_records(self._path):
                    super().write(record)
        elif is_table(self._file):
            for notice in write_tables(
                self._file, lambda: read_records(self._path), self._outline, self._replaces
            ):
                say(notice, "yellow")
        if not self._has_records:
            return {}
        whole = Tally()
        for record in read_records(self._path):
            whole.add(record)
        return whole.outcomes() | {"resumed": self.kept + self._journal.orphans}

    def say_stopped(self, records: int) -> None:
        arguments = [word for word in sys.argv[1:] if word not in ("--overwrite", "--resume")]
        at = arguments.index("--") if "--" in arguments else len(arguments)
        command = shlex.join(["constrain", *arguments[:at], "--resume", *arguments[at:]])
        say(f"Stopped; what is finished is in {self._path}. To carry on:\n{command}")

    def close(self) -> None:
        if self._journal:
            self._journal.close()
        self._lock.close()
