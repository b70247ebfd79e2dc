"""Opening a stored run. Every command that reads one does it here."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from os import PathLike
from pathlib import Path

from constrain.errors import InputError
from constrain.results.record import Record, raw_members, validator_message
from constrain.results.store.corrections import (
    Correction,
    Subject,
    append_corrections,
    latest_for,
    read_corrections,
)
from constrain.results.store.resume_index import replaces
from constrain.results.store.settings import Settings, corrections_of, journal_beside, output_of, settings_of
from constrain.schema import JsonSchema, SchemaSource, load_schema

_FAULTS_NAMED = 20


class StoredRun:
    """Named by its output or its journal. A JSONL file with no settings beside it will do too.

    `schema` replaces the one that the run has stored, which lacks a Pydantic class's own validators.
    """

    def __init__(self, path: str | PathLike[str], schema: SchemaSource | None = None) -> None:
        path, self.given_schema = Path(path), None if schema is None else load_schema(schema)
        self.journal = journal_beside(path) if journal_beside(path).exists() else path
        self.output = output_of(self.journal)
        self.unfit = 0  # corrections that the last pass left out, since they break the schema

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
    def notices(self) -> list[str]:
        """For whoever is about to correct it."""
        name = (self.settings.schema or {}).get("class")
        if name is None or self.given_schema:
            return []
        return [f"Corrections are not checked by the class's own validators, unless you give --schema {name}"]

    def records(self, corrected: bool = True) -> Iterator[Record]:
        return (fix.applied_to(record) if fix else record for record, fix in self.with_corrections(corrected))

    def with_corrections(self, wanted: bool = True) -> Iterator[tuple[Record, Correction | None]]:
        """The model's records. A run that was stopped may have two for a document, of which one counts."""
        may_repeat, path = settings_of(self.journal).exists(), corrections_of(self.journal)
        if not may_repeat and not (wanted and path.exists()):
            yield from ((record, None) for record in _every_record(self.journal))
            return
        latest, movable = dict[object, tuple[int, Subject, str]](), set[Subject]()
        for at, written in enumerate(_every_record(self.journal, may_repeat)):
            movable |= {subject_of(written)} if written.id.startswith(written.source.path or "\0") else set()
            earlier = latest.get(
                place := (written.id, written.source.path, written.source.row) if may_repeat else at
            )
            if not earlier or replaces(written.status, earlier[2], subject_of(written) == earlier[1]):
                latest[place] = at, subject_of(written), written.status
        kept, self.unfit = {at: subject for at, subject, _ in latest.values()}, 0
        corrections = latest_for({*kept.values()}, movable, path) if wanted else {}
        # Another process may be appending, so this pass ends where the first one did.
        for at, record in zip(range(max(kept, default=-1) + 1), _every_record(self.journal), strict=False):
            if at in kept:
                fix = corrections.get(kept[at])
                is_unfit = bool(fix and self.schema and fix.objection(record, self.schema))
                self.unfit += is_unfit
                yield record, None if is_unfit else fix

    def fitted(self, correction: Correction, record: Record) -> Correction:
        """The correction as it will be stored for this record. Raises ValueError if it is not valid."""
        if self.schema is None:
            raise ValueError("the run has no stored schema to check it against; give --schema")
        if cause := correction.objection(record, self.schema):
            raise ValueError(cause)
        if correction.text and (cause := fault_in(correction.applied_to(record), self.schema)):
            raise ValueError(cause)
        return replace(correction, id=record.id, sha256=record.source.sha256)

    def save(self, corrections: Sequence[Correction]) -> None:
        """They must have been `fitted`."""
        append_corrections(corrections_of(self.journal), corrections)

    def merge(self, file: Path) -> list[str]:
        """Saves all the corrections in a file, or none if any is bad. Returns warnings."""
        by_id, fitted, faults, outdated = defaultdict(list), [], [], 0
        for record, earlier in self.with_corrections():
            by_id[record.id].append((record, earlier))
        for number, correction in read_corrections(file, is_appended=False):
            found = [
                pair for pair in by_id[correction.id] if correction.sha256 in (None, pair[0].source.sha256)
            ]
            try:
                if len({subject_of(record) for record, _ in found}) != 1:
                    cause = (
                        "its document has changed since"
                        if by_id[correction.id]
                        else "the run has no such record"
                    )
                    raise ValueError("several records have that id" if found else cause)
                record, earlier = found[0]
                if earlier and datetime.fromisoformat(earlier.time) > datetime.fromisoformat(correction.time):
                    outdated += 1
                elif (new := self.fitted(correction, record)) != earlier:
                    fitted.append(new)
            except ValueError as error:
                faults.append(f"{file}:{number}: {correction.id}: {error}")
        if faults:
            raise InputError(f"no correction was merged, since these cannot be used:{listed(faults)}")
        self.save(fitted)
        notices = [*self.notices]
        if outdated:
            notices.append(f"{file}: corrections left out, since the run has later ones: {outdated:,}")
        return notices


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
