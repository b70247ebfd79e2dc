"""SQLite: one database with all the tables."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from decimal import Decimal
from pathlib import Path
from typing import Any

from constrain.errors import InputError
from constrain.results.record import Record
from constrain.results.tables.layout import OutputTable, TableLayout, cell_text
from constrain.results.tables.profile import Profile

_MOST_DIGITS = {"integer": 18, "number": 15}  # what INTEGER and REAL store exactly
_SECONDS_TO_WAIT = 30  # for another program to end its transaction
_TYPES = {"integer": "INTEGER", "number": "REAL", "boolean": "BOOLEAN"}


def write(path: Path, layout: TableLayout, records: Iterable[Record]) -> list[str]:
    """In one transaction, since another program may have the database open."""
    if path.is_file() and not _is_database(path):
        path.unlink()
    with transaction(path, "IMMEDIATE") as database:
        types = {table: [column_type(column.profile) for column in table.columns] for table in layout.tables}
        for table in layout.tables:
            empty_table(database, table, types[table])
        for table, cells, *_ in layout.rows(records):
            marks = ", ".join("?" * len(cells))
            database.execute(
                f"INSERT INTO {quoted(table.name)} VALUES ({marks})", [*map(as_value, cells, types[table])]
            )
        database.execute("COMMIT")
    return []


@contextmanager
def transaction(path: Path, kind: str) -> Iterator[sqlite3.Connection]:
    """What is not committed is undone. A database that is locked or full raises OSError."""
    try:
        with closing(sqlite3.connect(path, _SECONDS_TO_WAIT, isolation_level=None)) as database:
            database.execute(f"BEGIN {kind}")
            yield database
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", None) in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
            raise InputError(f"{path}: {error}") from error
        raise OSError(f"{path}: {error}") from error


def empty_table(database: sqlite3.Connection, table: OutputTable, types: list[str]) -> None:
    """We know a table of ours by its index. If its columns still fit, indexes that a user has added stay."""
    name, index = quoted(table.name), f"{table.name} by id"
    columns = ", ".join(
        f"{quoted(column.name)} {kind}" for column, kind in zip(table.columns, types, strict=True)
    )
    making = f"CREATE TABLE {name} ({columns})"
    found = dict(
        database.execute(
            "SELECT name, sql FROM sqlite_master WHERE tbl_name = ? COLLATE NOCASE", [table.name]
        )
    )
    if found and index not in found:
        raise sqlite3.Error(
            f"it has a table {name} that constrain did not make; rename it, or name another file"
        )
    if making in found.values():
        database.execute(f"DELETE FROM {name}")
    else:
        for statement in (
            f"DROP TABLE IF EXISTS {name}",
            making,
            f"CREATE INDEX {quoted(index)} ON {name} (id)",
        ):
            database.execute(statement)


def _is_database(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(16) in (b"", b"SQLite format 3\0")


def column_type(profile: Profile) -> str:
    fits = profile.whole_digits + profile.scale <= _MOST_DIGITS.get(profile.kind, 0)
    return _TYPES.get(profile.kind, "TEXT") if fits else "TEXT"


def as_value(cell: Any, kind: str) -> Any:
    if cell is not None and kind == "TEXT":
        return cell_text(cell)
    return float(cell) if isinstance(cell, Decimal) else cell


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""').replace("\0", "") + '"'
