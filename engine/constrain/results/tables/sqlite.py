"""SQLite: one database with all the tables."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from decimal import Decimal
from pathlib import Path
from typing import Any

from constrain.results.atomic import replacing
from constrain.results.record import Record
from constrain.results.tables.layout import TableLayout, cell_text
from constrain.results.tables.profile import Profile

_MOST_DIGITS = {"integer": 18, "number": 15}  # what INTEGER and REAL store exactly
_TYPES = {"integer": "INTEGER", "number": "REAL", "boolean": "BOOLEAN"}


def write(path: Path, layout: TableLayout, records: Iterable[Record]) -> list[str]:
    with replacing(path) as temporary, closing(sqlite3.connect(temporary)) as database:
        try:
            if path.exists():  # keep the tables and views that the user added
                with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(path)) as old:
                    old.backup(database)
            database.execute("PRAGMA journal_mode = OFF")  # a failed copy is thrown away
            types = {table: [_type(column.profile) for column in table.columns] for table in layout.tables}
            for table in layout.tables:
                name = _quoted(table.name)
                columns = (
                    f"{_quoted(c.name)} {kind}" for c, kind in zip(table.columns, types[table], strict=True)
                )
                database.execute(f"DROP TABLE IF EXISTS {name}")
                database.execute(f"CREATE TABLE {name} ({', '.join(columns)})")
                database.execute(f"CREATE INDEX {_quoted(f'{table.name} by id')} ON {name} (id)")
            for table, cells, *_ in layout.rows(records):
                marks = ", ".join("?" * len(cells))
                database.execute(
                    f"INSERT INTO {_quoted(table.name)} VALUES ({marks})", [*map(_value, cells, types[table])]
                )
            database.commit()
        except sqlite3.Error as error:
            raise OSError(str(error)) from error
    return []


def _type(profile: Profile) -> str:
    fits = profile.whole_digits + profile.scale <= _MOST_DIGITS.get(profile.kind, 0)
    return _TYPES.get(profile.kind, "TEXT") if fits else "TEXT"


def _value(cell: Any, kind: str) -> Any:
    if cell is not None and kind == "TEXT":
        return cell_text(cell)
    return float(cell) if isinstance(cell, Decimal) else cell


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""').replace("\0", "") + '"'
