"""Opening a stored run. Every command that reads one does it here."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

from constrain.errors import InputError
from constrain.results.record import Record, Review, raw_members, validator_message
from constrain.results.store.corrections import (
    Correction,
    Corrections,
    Subject,
    append_corrections,
    instant,
    now,
    read_corrections,
)
from constrain.results.store.guards import renaming_hint
from constrain.results.store.matches import StoredLists
from constrain.results.store.merging import ConflictError, merged, still_to_merge
from constrain.results.store.refitting import refitted
from constrain.results.store.resume_index import replaces
from constrain.results.store.settings import (
    Settings,
    corrections_of,
    journal_beside,
    output_of,
    settings_of,
    sketches_of,
)
from constrain.results.store.sketches import Sketches
from constrain.results.tables import is_table
from constrain.results.tables.profile import outline_of
from constrain.schema import JsonSchema, SchemaSource, load_schema

_FAULTS_NAMED = 20
_LONGEST_HELD = 20_000_000  # bytes of a journal
_REVISED = Review("", "revised")

_log = logging.getLogger(__name__)


class StoredRun:
    """Named by its output or its journal. A JSONL file with no settings beside it will do too.

    `schema` replaces the one that the run has stored, which lacks a Pydantic class's own validators.
    """

    def __init__(self, path: str | PathLike[str], schema: SchemaSource | None = None) -> None:
        path, self.given_schema = Path(path), None if schema is None else load_schema(schema)
        self.journal = journal_beside(path) if journal_beside(path).exists() else path
        self.output = output_of(self.journal)
        self.unfit = 0  # corrections that the last pass left out, since they break the schema
        self.tell: Callable[[str], None] = _log.warning  # gets the notices about edits to the table
        self._has_looked = False  # at the table, for edits
        self._corrections: Corrections | None = None  # as that pass read them
        self._is_warned = False

    @cached_property
    def settings(self) -> Settings:
        """Empty if their file was deleted."""
        path = settings_of(self.journal)
        return Settings.read(path) if path.exists() else Settings({})

    @cached_property
    def schema(self) -> JsonSchema | None:
        stored = self.settings.schema
        return self.given_schema or (JsonSchema.from_stored(stored) if stored else None)

    @property
    def outline(self) -> Any:
        outline = outline_of(self.given_schema) if self.given_schema else self.settings.outline
        return self._lists.with_columns(outline)

    @cached_property
    def _lists(self) -> StoredLists:
        return StoredLists(self.settings.lists, self.schema if self.settings.lists else None)

    @property
    def notices(self) -> list[str]:
        """For whoever is about to correct it."""
        name = (self.settings.schema or {}).get("class")
        if name is None or self.given_schema:
            return []
        return [f"Corrections are not checked by the class's own validators, unless you give --schema {name}"]

    def reopened(self) -> "StoredRun":
        """With the settings as they are now."""
        (run := StoredRun(self.journal, self.given_schema)).tell = self.tell
        return run

    def records(self, corrected: bool = True) -> Iterator[Record]:
        """Without those that a person has removed."""
        return applied(self.with_corrections(corrected))

    def with_corrections(self, wanted: bool = True) -> Iterator[tuple[Record, Correction | None]]:
        """The model's records, each with its correction. The first call takes in edits to the run's table."""
        if wanted and is_table(self.output) and not self._has_looked:
            self._has_looked = True
            from constrain.results.store.own_table import take_in_edits  # which builds on this class

            for notice in take_in_edits(self):
                self.tell(notice)
        return self.as_stored(wanted)

    def as_stored(self, corrected: bool = True) -> Iterator[tuple[Record, Correction | None]]:
        """The same, without a look at the table."""
        may_repeat, path = settings_of(self.journal).exists(), corrections_of(self.journal)
        if not may_repeat and self.journal.is_file():
            self._check_name()
        if not may_repeat and not (corrected and path.exists()):
            yield from ((record, None) for record in _every_record(self.journal))
            return
        # A long journal is parsed twice, so that it need not fit in memory.
        is_short = self.journal.is_file() and self.journal.stat().st_size < _LONGEST_HELD
        held = [*_every_record(self.journal, may_repeat)] if is_short else None
        kept, self.unfit = self._counting(held or _every_record(self.journal, may_repeat), may_repeat), 0
        self._corrections = corrections = Corrections(path, {*kept.values()}) if corrected else None
        # Another process may be appending, so this pass ends where the first one did.
        for at, record in zip(
            range(max(kept, default=-1) + 1), held or _every_record(self.journal), strict=False
        ):
            if at in kept:
                fix = self._fitting(corrections.of(record), record) if corrections else None
                is_revised = not (fix and fix.text) and record.is_valid and self.offered(record)
                yield replace(record, review=[*record.review, _REVISED]) if is_revised else record, fix

    def _check_name(self) -> None:
        """Records can be read without the rest of their run, but a table cannot."""
        hint = renaming_hint(self.journal)
        if is_table(self.journal):
            remedy = (
                hint or "name the run's own output, under the name and in the folder that the run gave it"
            )
            raise InputError(f"{self.journal}: {journal_beside(self.journal).name} is missing; {remedy}")
        if hint and not self._is_warned:
            self._is_warned = True
            _log.warning(f"{self.journal} is read without a stored schema or earlier corrections; {hint}")

    def offered(self, record: Record) -> Correction | None:
        """What a person had made of this record before its document was revised."""
        for earlier in self._corrections.before_revision(record) if self._corrections else ():
            is_revision = self._sketches.is_revision(earlier.sha256, record.source.sha256)
            if is_revision or (is_revision is None and earlier.id == record.id):
                return earlier
        return None

    def _counting(self, records: Iterable[Record], may_repeat: bool) -> dict[int, Subject]:
        """By place in the journal. A stopped run may have two records for a document, and one counts."""
        latest, self._sketches = dict[object, tuple[int, Subject, str]](), Sketches(sketches_of(self.journal))
        for at, record in enumerate(records):
            place = (record.id, record.source.path, record.source.row) if may_repeat else at
            earlier, subject = latest.get(place), subject_of(record)
            if earlier and not replaces(record.status, earlier[2], subject == earlier[1]):
                continue
            is_changed = earlier and earlier[2] != "error" and subject != earlier[1]
            if earlier and is_changed and self._sketches.is_revision(earlier[1][1], subject[1]) is False:
                latest[earlier[1]] = earlier  # another document has taken its name
            latest[place] = at, subject, record.status
        return {at: subject for at, subject, _ in latest.values()}

    def _fitting(self, fix: Correction | None, record: Record) -> Correction | None:
        if not (fix and fix.text and self.schema):
            return fix
        earlier = (
            old for until, old in self.settings.earlier_outlines if instant(fix.time) <= instant(until)
        )
        if outline := next(earlier, None):
            fix = refitted(fix, record, outline, self.settings.outline, self.schema)
        is_unfit = bool(fix.objection(record, self.schema))
        self.unfit += is_unfit
        return None if is_unfit else self._lists.rematched(fix, record)

    def fitted(self, correction: Correction, record: Record, current: Correction | None = None) -> Correction:
        """The correction as it will be stored, merged with the run's `current` one for this record.

        Raises ValueError if it is not valid, or ConflictError.
        """
        correction = merged(correction, record, current)
        if correction.text is None:
            return replace(correction, id=record.id, sha256=record.source.sha256)
        if self.schema is None:
            raise ValueError("the run has no stored schema to check it against; give --schema")
        if cause := correction.objection(record, self.schema) or fault_in(
            correction.applied_to(record), self.schema
        ):
            raise ValueError(cause)
        return replace(correction, id=record.id, sha256=record.source.sha256)

    def save(self, corrections: Sequence[Correction]) -> None:
        """They must have been `fitted`."""
        append_corrections(corrections_of(self.journal), corrections)

    def merge(self, file: Path) -> list[str]:
        """Saves all the corrections in a file, or none if any is bad. Returns warnings.

        Where the run has got another value for the same field meanwhile, that one stays.
        """
        by_id, by_content = defaultdict[str, list[Record]](list), defaultdict[object, list[Record]](list)
        current, fitted, faults, conflicts = dict[Subject, Correction | None](), [], [], []
        for record, current[subject_of(record)] in self.with_corrections():
            by_id[record.id].append(record)
            by_content[record.source.sha256 or record.id].append(record)
        stored = read_corrections(path) if (path := corrections_of(self.journal)).exists() else ()
        merged_before = {(old.subject, old.drafted) for _, old in stored}
        for number, correction in still_to_merge(read_corrections(file, is_appended=False), merged_before):
            place, named = f"{file}:{number}: {correction.id}", by_id[correction.id]
            found = [record for record in named if correction.sha256 in (None, record.source.sha256)]
            found = found or by_content[correction.sha256]  # the file has been renamed since
            try:
                if len({*map(subject_of, found)}) != 1:
                    cause = "its document has changed since" if named else "the run has no such record"
                    raise ValueError("several records have that id" if found else cause)
                earlier = current[subject_of(found[0])]
                if earlier and not correction.base and instant(earlier.time) > instant(correction.time):
                    conflicts.append(f"{place}: the run has a later correction")
                    continue
                try:
                    new = self.fitted(correction, found[0], earlier)
                except ConflictError as error:
                    conflicts.append(f"{place}: {error}")
                    new = self.fitted(error.theirs, found[0])
                if not earlier or replace(new, time=earlier.time) != earlier:
                    new = replace(new, time=now(), drafted=correction.time) if correction.base else new
                    current[new.subject] = new
                    fitted.append(new)
            except ValueError as error:
                faults.append(f"{place}: {error}")
        if faults:
            raise InputError(f"no correction was merged, since these cannot be used:{listed(faults)}")
        self.save(fitted)
        left_out = [f"Left out, since the run has other corrections of them:{listed(conflicts)}"]
        return self.notices + left_out * bool(conflicts)


def applied(pairs: Iterable[tuple[Record, Correction | None]]) -> Iterator[Record]:
    return (fix.applied_to(record) if fix else record for record, fix in pairs if not (fix and fix.removed))


def read_records(file: str | PathLike[str], corrected: bool = True) -> Iterator[Record]:
    """The records of a run, one at a time, with people's corrections unless those are turned off.

    Raises InputError.
    """
    return StoredRun(file).records(corrected)


def is_run(file: str | PathLike[str]) -> bool:
    """Whether this is the output of a run. Unlike known answers, its records have a source and no text."""
    with suppress(OSError, ValueError), StoredRun(file).journal.open("rb") as lines:
        members = raw_members(lines.readline().decode("utf-8-sig"))
        return "source" in members and "status" in members and "text" not in members
    return False


def fault_in(record: Record, schema: JsonSchema) -> str | None:
    """Why a record that counts as valid is not, by the schema or by its class's validators."""
    if not record.is_valid or not schema.model_class:
        return schema.objection(record.data_json()) if record.is_valid else None
    try:
        schema.model_class.model_validate_json(record.data_json())
    except Exception as error:  # the user's validators may raise anything
        return validator_message(error)
    return schema.objection(record.data_json())


def subject_of(record: Record) -> Subject:
    return record.id, record.source.sha256


def listed(faults: Sequence[str]) -> str:
    more = [f"and {len(faults) - _FAULTS_NAMED:,} more"] if len(faults) > _FAULTS_NAMED else []
    return "".join(f"\n  {line}" for line in [*faults[:_FAULTS_NAMED], *more])


def _every_record(file: Path, is_journal: bool = False) -> Iterable[Record]:
    """A run that was killed, or is being written, may have half a line at the end of its journal."""
    try:
        with file.open(encoding="utf-8-sig", errors="surrogateescape") as lines:
            for number, line in enumerate(lines, 1):
                try:
                    if line.strip():
                        yield Record.from_json(line)
                except ValueError as error:
                    if line.endswith("\n") or not is_journal:
                        raise InputError(f"{file}:{number}: {error}") from None
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}") from None
