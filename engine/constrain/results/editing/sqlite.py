"""Changing a database in place, so that its other columns, indexes and triggers stay."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress

from constrain.results.editing.found import Grid
from constrain.results.editing.updating import Update
from constrain.results.tables.sqlite import as_value, column_type, empty_table, quoted


class DatabaseEditor:
    def __init__(self, database: sqlite3.Connection, names: list[str]) -> None:
        self._database, self.grids, self._rowids = database, dict[str, Grid](), dict[str, list[int]]()
        for name in filter(self._types, names):
            found = database.execute(f"SELECT _rowid_, * FROM {quoted(name)}")
            header, rows = [column[0] for column in found.description[1:]], found.fetchall()
            self.grids[name] = [header, *([*row[1:]] for row in rows)]
            self._rowids[name] = [0, *(row[0] for row in rows)]  # by the index in the grid

    def apply(self, update: Update) -> None:
        run, table, name = self._database.execute, update.table, quoted(update.table.name)
        types = [column_type(column.profile) for column in table.columns]
        if not update.name:
            empty_table(self._database, table, types)
        declared, is_widened = self._types(table.name), False
        for at in update.dropped_columns:
            with suppress(sqlite3.OperationalError):  # it stays if an index or a view needs it
                run(f"ALTER TABLE {name} DROP COLUMN {quoted(self.grids[table.name][0][at])}")
        for column, kind in zip(table.columns, types, strict=True):
            if column.name not in declared:
                run(f"ALTER TABLE {name} ADD COLUMN {quoted(column.name)} {kind}")
            elif kind == "TEXT" and declared[column.name] != kind:
                self._make_text(name, column.name)
            else:
                continue
            is_widened = True
        rowids, names = self._rowids.get(table.name, []), [quoted(column.name) for column in table.columns]
        for at in update.dropped_rows:
            run(f"DELETE FROM {name} WHERE _rowid_ = ?", [rowids[at]])
        for row, place, is_changed in update.rows:
            values = [*map(as_value, row.cells, types)]
            if place is None:
                run(f"INSERT INTO {name} ({', '.join(names)}) VALUES ({', '.join('?' * len(names))})", values)
            elif is_changed or is_widened or self._differs(update, place, values):
                settings = ", ".join(f"{column} = ?" for column in names)
                run(f"UPDATE {name} SET {settings} WHERE _rowid_ = ?", [*values, rowids[place]])

    def save(self, before_replacing: Callable[[list[str]], None]) -> None:
        self._database.execute("COMMIT")

    def _make_text(self, table: str, column: str) -> None:
        """A column of numbers would round a long one. SQLite can only replace it, and not while in use."""
        run = self._database.execute
        sought = "SELECT type, name, sql FROM sqlite_master WHERE type <> 'table' AND sql NOT NULL"
        others = run(f"{sought} ORDER BY rowid").fetchall()
        for kind, name, _ in reversed(others):
            run(f"DROP {kind} {quoted(name)}")
        run(f"ALTER TABLE {table} DROP COLUMN {quoted(column)}")
        run(f"ALTER TABLE {table} ADD COLUMN {quoted(column)} TEXT")
        for *_, making in others:
            run(making)

    def _differs(self, update: Update, at: int, values: list[object]) -> bool:
        found = self.grids[update.table.name][at]
        return [found[place] for place in update.places] != values

    def _types(self, table: str) -> dict[str, str]:
        return dict(self._database.execute("SELECT name, type FROM pragma_table_info(?)", [table]))
