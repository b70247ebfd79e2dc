"""Reading records back from a JSONL file."""

from collections.abc import Iterator
from os import PathLike
from pathlib import Path

from constrain.errors import InputError
from constrain.results.record import Record
from constrain.results.settings import settings_of


def read_records(file: str | PathLike[str]) -> Iterator[Record]:
    """Those that a run wrote, one at a time. Raises InputError.

    A resumed run that was stopped may have written a document twice, and the later record counts.
    """
    if not settings_of(Path(file)).exists():
        yield from _every_record(file)
        return
    latest = {_identity(record): number for number, record in enumerate(_every_record(file))}
    yield from (
        record for at, record in enumerate(_every_record(file)) if latest.get(_identity(record)) == at
    )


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
