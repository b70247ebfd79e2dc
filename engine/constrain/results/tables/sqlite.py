"""SQLite: one database with all the tables."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from decimal import Decimal
from pathlib import Path
from typing import Any

from constrain.results.atomic import replacing
from constrain.results.record import Record
from constrain.results.tables.layout import Layout, cell_text
from constrain.results.tables.shape import Shape

_MOST_DIGITS = {"integer": 18, "number": 15}  # that INTEGER and REAL give back as they were
_TYPES = {"integer": "INTEGER", "number": "REAL", "boolean": "BOOLEAN"}


def write(path: Path, layout: Layout, records: Iterable[Record]) -> list[str]:
    with replacing(path) as draft, closing(sqlite3.connect(draft)) as database:
        try:
            if path.exists():  # its owner may have added tables and views
                with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(path)) as old:
                    old.backup(database)
            database.execute("PRAGMA journal_mode = OFF")  # the draft is thrown away if anything fails
            types = {table: [_type(column.shape) for column in table.columns] for table in layout.tables}
            for table in layout.tables:
                name = _quoted(table.name)
                columns = (
                    f"{_quoted(c.name)} {kind}" for c, kind in zip(table.columns, types[table], strict=True)
                )
                database.execute(f"DROP TABLE IF EXISTS {name}")
                database.execute(f"CREATE TABLE {name} ({', '.join(columns)})")
                database.execute(f"CREATE INDEX {_quoted(f'{table.name} by id')} ON {name} (id)")
            for table, cells in layout.rows(records):
                marks = ", ".join("?" * len(cells))
                database.execute(
                    f"INSERT INTO {_quoted(table.name)} VALUES ({marks})", [*map(_value, cells, types[table])]
                )
            database.commit()
        except sqlite3.Error as error:
            raise OSError(str(error)) from error
    return []


def _type(shape: Shape) -> str:
    fits = shape.whole_digits + shape.scale <= _MOST_DIGITS.get(shape.kind, 0)
    return _TYPES.get(shape.kind, "TEXT") if fits else "TEXT"


def _value(cell: Any, kind: str) -> Any:
    if cell is not None and kind == "TEXT":
        return cell_text(cell)
    return float(cell) if isinstance(cell, Decimal) else cell


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""').replace("\0", "") + '"'
