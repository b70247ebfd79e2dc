"""Opening a stored run: as records or as tables."""

from collections.abc import Iterator
from contextlib import suppress
from os import PathLike
from pathlib import Path

from constrain.documents import Document
from constrain.errors import InputError
from constrain.results.record import Record, raw_members
from constrain.results.rereading import read_again
from constrain.results.store.guards import check_outputs, locked
from constrain.results.store.settings import Settings, journal_beside, settings_of
from constrain.results.tables import files_for, is_table, write_tables
from constrain.results.tables.profile import outline_of
from constrain.schema import SchemaSource, load_schema


def read_records(file: str | PathLike[str]) -> Iterator[Record]:
    """The records in a JSONL file, one at a time. Raises InputError.

    A resumed run that was stopped may have written a document twice, and the later record counts.
    """
    if not settings_of(Path(file)).exists():
        yield from _every_record(file)
        return
    latest = {_identity(record): number for number, record in enumerate(_every_record(file))}
    yield from (
        record for at, record in enumerate(_every_record(file)) if latest.get(_identity(record)) == at
    )


def is_run(file: str | PathLike[str]) -> bool:
    """Whether this is the output of a run. Unlike known answers, its records have a source and no text."""
    with suppress(OSError, ValueError), locate(Path(file))[0].open("rb") as lines:
        members = raw_members(lines.readline().decode("utf-8-sig"))
        return "source" in members and "status" in members and "text" not in members
    return False


def records_with_documents(run: str | PathLike[str]) -> list[tuple[Record, Document | None]]:
    """Each record of a run, with the document that it was made from, or None if that is gone or changed."""
    journal, settings = locate(Path(run))
    records = list(read_records(journal))
    parts = {digest: part for digest, _, part in read_again(records, settings.reading)}
    return [(record, parts.get(record.source.sha256 or "")) for record in records]


def convert_records(
    run: Path, output: Path, schema: SchemaSource | None = None, overwrite: bool = False
) -> list[str]:
    """Write a run's records as tables, with its own schema unless one is given. Returns warnings."""
    if not is_table(output):
        raise InputError(f"{output}: name a .csv, .tsv, .xlsx, .parquet or .sqlite file")
    journal, settings = locate(run)
    if not sum(1 for _ in read_records(journal)):
        raise InputError(f"{journal}: there are no records in it")
    outline = outline_of(load_schema(schema)) if schema else settings.outline
    check_outputs(files_for(output, outline), [journal])
    with locked(output):
        return write_tables(output, lambda: read_records(journal), outline, overwrite)


def locate(run: Path) -> tuple[Path, Settings]:
    """The journal of a run's output, and its settings, which are empty if their file was deleted."""
    journal = journal_beside(run) if journal_beside(run).exists() else run
    return journal, Settings.read(settings_of(journal)) if settings_of(journal).exists() else Settings({})


def _identity(record: Record) -> tuple[object, ...]:
    return record.id, record.source.path, record.source.row


def _every_record(file: str | PathLike[str]) -> Iterator[Record]:
    try:
        with Path(file).open(encoding="utf-8-sig", errors="surrogateescape") as lines:
            for number, line in enumerate(lines, 1):
                try:
                    if line.strip():
                        yield Record.from_json(line)
                except ValueError as error:
                    hint = "" if line.endswith("\n") else "; if the run was stopped, --resume mends it"
                    raise InputError(f"{file}:{number}: {error}{hint}") from None
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}") from None
