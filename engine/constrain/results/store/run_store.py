"""The output of one run, which survives a stop at any moment and can be resumed."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, Self

from constrain.documents import Document, ReadOptions
from constrain.errors import InputError
from constrain.grammar.gbnf import Grammar
from constrain.grammar.text import Choices, Regex
from constrain.results.editing.written import WrittenLog
from constrain.results.record import Record
from constrain.results.report import Tally
from constrain.results.store import matches
from constrain.results.store.corrections import Subject, now, read_corrections
from constrain.results.store.divisions import Divisions
from constrain.results.store.exports import write_output
from constrain.results.store.guards import UNSUPPORTED_SUFFIXES, check_outputs, locked, renaming_hint
from constrain.results.store.journal import Counts, Journal
from constrain.results.store.own_table import is_editable, take_in_edits
from constrain.results.store.settings import (
    Settings,
    answer_schema,
    corrections_of,
    fingerprint,
    journal_beside,
    settings_of,
    written_of,
)
from constrain.results.store.stored import StoredRun, applied, listed
from constrain.results.tables import files_for, is_table
from constrain.results.tables.profile import outline_of
from constrain.schema import JsonSchema, SchemaSource, load_schema

_REDOABLE = ("error", "shortened", "rejected", "no_match")


class RunStore:
    """Appends records to a JSONL journal. A table or bare data is written from the journal at the end.

        with RunStore("out.xlsx", schema, resume=True) as store:
            task = model.task(schema, options)
            store.open(resume_settings(task))
            for record in Job(model.driver(), task, remaining(documents, options, store)):
                store.append(record)
            store.finish()

    `resume_settings` and `remaining` are in `jobs.resume`.
    The constructor checks the output and locks it; nothing is written before `open`, or at all in a dry
    run. `protect` lists files that must not be written, such as the inputs. Refusals are InputErrors.
    """

    def __init__(
        self,
        output: str | PathLike[str],
        constraint: SchemaSource | Regex | Grammar | Choices | None = None,
        *,
        resume: bool = False,
        redo: Collection[str] = (),
        overwrite: bool = False,
        bare: bool = False,
        confidences: bool = False,
        repeat_fields: bool = False,
        label_column: str | None = None,
        dry_run: bool = False,
        protect: Iterable[str | PathLike[str]] = (),
    ) -> None:
        redo = [redo] if isinstance(redo, str) else redo
        self.output = output = Path(output)
        self.journal_path = journal = journal_beside(output) if is_table(output) or bare else output
        if not (constraint is None or isinstance(constraint, Regex | Grammar | Choices)):
            constraint = load_schema(constraint)
        self.constraint, self._redo, self._bare, self._dry_run = constraint, redo, bare, dry_run
        self._confidences, self._repeat_fields = confidences, repeat_fields
        self._outline = outline_of(constraint) if isinstance(constraint, JsonSchema) else None
        self._outline = {"name": label_column} if label_column else self._outline
        resume = resume or bool(redo)
        if unknown := [status for status in redo if status not in _REDOABLE]:
            raise InputError(f"--redo takes {', '.join(_REDOABLE)}, not {unknown[0]!r}")
        if resume and overwrite:
            raise InputError("give only one of --resume and --overwrite")
        if output.suffix.lower() in UNSUPPORTED_SUFFIXES or (bare and is_table(output)):
            kinds = "--bare writes JSONL" if bare else "write .jsonl, .csv, .tsv, .xlsx, .parquet or .sqlite"
            raise InputError(f"{output}: {kinds}, not {output.suffix}")

        files = dict.fromkeys(
            [*(files_for(output, self._outline) if is_table(output) else [output]), journal]
        )
        check_outputs([*files, settings_of(output)], map(Path, protect))
        existing = [path for path in files if path.exists() and path.stat().st_size]
        missing = [path for path in (journal, settings_of(output)) if not path.exists()]
        if existing and not (resume or overwrite or dry_run):
            raise InputError(
                f"{existing[0]} exists; add --resume to carry on with it, or --overwrite to replace it"
            )
        if existing and resume and missing:
            remedy = renaming_hint(output) or "--overwrite starts afresh"
            raise InputError(f"{existing[0]} cannot be resumed without {missing[0].name}; {remedy}")
        self.is_resumed = resume and journal in existing
        self._may_replace_tables = overwrite or (resume and journal.exists())
        self.divisions = Divisions()  # filled in when the journal is read
        self._held, self._notices = ExitStack(), list[str]()
        self._corrected: dict[str | None, str] = {}  # by hash, the corrected records that `overwrite` drops
        if not dry_run:
            self._held.enter_context(locked(output))

    @cached_property
    def _journal(self) -> Journal:
        """Built on first use, so that a long journal is read only after the quick checks have passed."""
        earlier = Settings.read(settings_of(self.output)) if self.is_resumed else Settings({})
        resolve = _resolver(earlier, self.output)
        return Journal(
            self.journal_path, resolve, self.is_resumed, self._redo, self.divisions, self.constraint
        )

    @property
    def counts(self) -> Counts:
        return self._journal.counts

    @property
    def earlier_settings(self) -> Mapping[str, Any]:
        """What a resumed run was begun with. Empty for a new run."""
        return Settings.read(settings_of(self.output)).run if self.is_resumed else {}

    def check(self, options: Mapping[str, Any]) -> None:
        """Refuse to resume a run that had other `options`, the ones that decide its records."""
        earlier = Settings.read(settings_of(self.output)) if self.is_resumed else None
        if earlier and (changes := earlier.differences(self._fingerprint(options), self.constraint)):
            raise InputError(
                f"{self.output} cannot be resumed: {'; '.join(changes)}. Name another file, or --overwrite, "
                "which keeps the corrections"
            )
        _ = self._journal  # now, so that two threads cannot each build one

    def open(self, options: Mapping[str, Any], reading: ReadOptions | None = None) -> None:
        """Check and store the settings. With `reading`, a review page can read the documents again."""
        self.check(options)
        if not self._dry_run:
            earlier = self._hand_over()
            self._held.callback(self._journal.close)
            self._journal.open()  # first, so that old records never lie beside new settings
            schema = answer_schema(options, self.constraint)
            described = self._outline, schema and schema.stored(), self._confidences
            settings = Settings(self._fingerprint(options), reading.stored() if reading else {}, *described)
            lists = {listed.key: matches.described(listed) for listed in options.get("match", ())}
            labels = {name: text for name, text in zip(*options.get("labels", ()), strict=False) if text}
            settings = replace(settings, labels=labels, lists=lists, repeat_fields=self._repeat_fields)
            self._notices += matches.changes(earlier.lists, lists) if earlier and self.is_resumed else []
            settings.succeeding(earlier, self.output, now()).write(settings_of(self.output))

    def _hand_over(self) -> Settings | None:
        """Takes in the table's edits while their records are there. Returns the earlier settings."""
        earlier, written = None, written_of(self.output)
        with suppress(InputError):  # what is damaged can still be overwritten
            if settings_of(self.output).exists():
                earlier = Settings.read(settings_of(self.output))
                self._notices = take_in_edits(run := StoredRun(self.journal_path), is_about_to_change=True)
                if not self.is_resumed and corrections_of(self.output).exists():
                    self._corrected = {
                        record.source.sha256: record.id for record, fix in run.as_stored() if fix and fix.text
                    }
        if is_editable(self.output) and not (earlier and written.exists()):
            WrittenLog(written).clear()
        return earlier

    def _fingerprint(self, options: Mapping[str, Any]) -> dict[str, Any]:
        return fingerprint({**options, "bare": self._bare}, self.constraint)

    def has(self, document: Document) -> bool:
        """Whether the document already has a record that will be kept. Its text need not be read yet."""
        return self._journal.has(document)

    def knows_name(self, document: Document) -> bool:
        """Whether an earlier record has the document's id, whatever its content."""
        return self._journal.knows_name(document)

    def remaining(
        self,
        documents: Iterable[Document],
        complete: bool = True,
        is_ours: Callable[[Document], bool] = lambda _: True,
    ) -> Iterator[Document]:
        """The documents that still need a record. Every document must pass through here before it runs.

        Set `complete` to False if `documents` may stop partway through a file, as under `--limit`.
        A document that `is_ours` leaves to another shard still keeps the record that it has here.
        """
        return self._journal.remaining(documents, complete, is_ours)

    def append(self, record: Record) -> None:
        self._journal.append(record)

    def add(self, record: Record) -> Record:
        """For a run that has no list of inputs and is never finished, such as a server's."""
        return self._journal.add(record)

    def replace(self, records: Mapping[Subject, Record]) -> None:
        """For such a run too."""
        self._journal.replace(records)

    def finish(self, tries_again: Callable[[OSError], bool] = lambda _: False) -> list[str]:
        """Put the records in input order and write the output. Returns warnings for the user.

        `tries_again` is asked each time that the output cannot be written.
        """
        path = corrections_of(self.output)
        with suppress(InputError):  # a damaged line is about to go
            self._notices += take_in_edits(StoredRun(self.journal_path), is_about_to_change=True)
        self._journal.finish()
        notices = [*dict.fromkeys(self._notices + self._write_output(tries_again))]
        for record, _ in StoredRun(self.journal_path).as_stored(corrected=False) if self._corrected else ():
            self._corrected.pop(record.source.sha256, None)
        if self._corrected:
            cause = f"These are not among the inputs, so their corrected values are only in {path}"
            notices.append(f"{cause}:{listed([*self._corrected.values()])}")
        corrections = read_corrections(path) if self._journal.outdated and path.exists() else ()
        if lapsed := dict.fromkeys(
            correction.id for _, correction in corrections if correction.sha256 in self._journal.outdated
        ):
            notices.append(
                f"These have changed, so `review` offers their corrections again:{listed([*lapsed])}"
            )
        return notices

    def _write_output(self, tries_again: Callable[[OSError], bool]) -> list[str]:
        while True:
            try:
                return write_output(StoredRun(self.journal_path), self._may_replace_tables)
            except OSError as error:
                if not tries_again(error):
                    raise

    def records(self) -> Iterator[Record]:
        return applied(StoredRun(self.journal_path).as_stored())

    def outcomes(self) -> dict[str, Any]:
        """The report's counts for the whole finished output, earlier records included."""
        tally = Tally()
        for record in self.records():
            tally.add(record)
        failures = len(self.counts.failures)
        return tally.outcomes() | {
            "resumed": self.counts.kept + self.counts.orphans + self.counts.displaced + failures,
            "not_renewed": failures,
        }

    def close(self) -> None:
        """Sync the journal and release the lock. A run that is closed unfinished can be resumed."""
        self._held.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


@contextmanager
def reopened(run: StoredRun) -> Iterator[Journal]:
    """The journal of a run that nobody is writing, with its settings as they are. Raises BusyError."""
    with locked(run.output):
        journal = Journal(run.journal, _resolver(run.settings, run.output), True, (), Divisions(), run.schema)
        with closing(journal):
            journal.open()
            yield journal


def _resolver(settings: Settings, output: Path) -> Callable[[str], str]:
    return lambda path: str(next(iter(settings.places(path, output)), None) or os.path.realpath(path))
