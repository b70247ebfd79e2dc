"""What a run's table held each time it was written, so that edits to it can be told."""

import json
import os
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from constrain.results.atomic import replacing
from constrain.results.tables.layout import Column, OutputRow, OutputTable, TableLayout, cell_text
from constrain.results.values import Path as ValuePath
from constrain.results.values import pointer

STATUS, REVIEW, CHECKED = "/status", "/review", "/extras/checked"

_KEY = slice(2, 18)  # of a record's line


class WrittenColumn(NamedTuple):
    name: str
    kind: str
    keys: list[str]  # as in `Column`

    @property
    def key(self) -> str:
        return pointer(tuple(self.keys))


class WrittenTable(NamedTuple):
    name: str
    parent: str | None
    path: list[str]  # of its list in the parent's row
    columns: list[WrittenColumn]

    @property
    def links(self) -> list[str]:
        """The columns that say which row it is, the id first."""
        return [column.key for column in self.columns if column.keys[0] in ("id", "links")]


class WrittenRow(NamedTuple):
    table: str
    path: ValuePath
    cells: dict[str, str]  # by the column's key. Empty ones are left out


class WrittenRecord(NamedTuple):
    id: str
    sha256: str | None
    text: str  # its data
    checked: bool
    rows: list[WrittenRow]

    @classmethod
    def of(cls, rows: list[OutputRow]) -> "WrittenRecord":
        record = rows[0].record
        return cls(
            record.id, record.source.sha256, record.text or "null", record.checked, [*map(written_row, rows)]
        )

    @classmethod
    def from_line(cls, line: str) -> "WrittenRecord | None":
        if (stored := json.loads(line)[1]) is None:
            return None
        rows = [WrittenRow(table, tuple(path), cells) for table, path, cells in stored[-1]]
        return cls(*stored)._replace(rows=rows)


def written_row(row: OutputRow) -> WrittenRow:
    cells = {
        key: cell_text(cell)
        for column, cell in zip(row.table.columns, row.cells, strict=True)
        if cell not in (None, "") and ((key := column.key) != CHECKED or cell)
    }
    return WrittenRow(row.table.name, row.path, cells)


def written_tables(layout: TableLayout) -> list[WrittenTable]:
    parents = {child: table.name for table in layout.tables for child in table.children}

    def written(table: OutputTable, columns: list[Column]) -> WrittenTable:
        own = [WrittenColumn(column.name, column.profile.kind, [*column.keys]) for column in columns]
        return WrittenTable(table.name, parents.get(table), [*(table.keys or ())[1:]], own)

    return [written(table, table.columns) for table in layout.tables]


def by_record(rows: Iterable[OutputRow]) -> Iterator[tuple[str, list[OutputRow]]]:
    """Each record's rows, under a key that lasts."""
    seen = Counter[str]()
    for _, group in groupby(rows, lambda row: id(row.record)):
        record = (own := [*group])[0].record
        seen[subject := ascii((record.id, record.source.sha256))] += 1
        yield sha256(f"{subject}{seen[subject]}".encode()).hexdigest()[:16], own


@dataclass
class Version:
    tables: list[WrittenTable]
    changes: dict[
        str, WrittenRecord | None
    ]  # since the version before, by key. None for a record that is gone


@dataclass
class History:
    """The versions that the file may stem from, since a person can save one that they opened earlier."""

    versions: list[Version] = field(default_factory=list)
    written: int = -1  # the last one that is known to have reached the file
    superseded: set[int] = field(default_factory=set)  # a person has saved a later state of these

    def records(self, version: int) -> dict[str, WrittenRecord]:
        found = {key: record for one in self.versions[: version + 1] for key, record in one.changes.items()}
        return {key: record for key, record in found.items() if record}


class WrittenLog:
    """A history's file. Each version has its records, then its tables, then the hash of what was written."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.stamp: str | None = None  # of the file that was written or looked at last
        self.is_theirs = False  # a person has saved the file, so it may hold more than records
        self.is_current = False  # the last version is the one with the stamp
        self.tables: list[WrittenTable] = []
        self._size = 0
        for end, line in self._marks():
            self._size = end
            self.stamp, self.is_current = line.get("stamp", self.stamp), "stamp" in line
            self.is_theirs = self.is_theirs or line.get("is_theirs", False)
            self.tables = _tables(line) or self.tables

    def history(self) -> History:
        history, changes, saved = History(), dict[str, WrittenRecord | None](), set[int]()
        for line in self._lines():
            if line.startswith("["):
                changes[line[_KEY]] = WrittenRecord.from_line(line)
            elif tables := _tables(mark := json.loads(line)):
                if "edited_from" in mark:
                    history.superseded |= {*saved, mark["edited_from"]}
                    saved = {len(history.versions)}
                history.versions.append(Version(tables, changes))
                changes = {}
            else:
                history.written = len(history.versions) - 1
        return history

    def add(
        self,
        tables: list[WrittenTable],
        records: Iterable[tuple[str, WrittenRecord]],
        edited_from: int | None = None,
    ) -> None:
        """Appends a version that is about to be written, or one that a person has saved."""
        origin = {} if edited_from is None else {"edited_from": edited_from, "is_theirs": True}
        known = {line[_KEY]: hash(line) for line in self._lines() if line.startswith("[")}
        with self.path.open("a", encoding="ascii", newline="") as file:
            file.truncate(self._size)
            count = 0
            for key, record in records:
                if known.pop(key, None) != hash(line := _line(key, record)):
                    count += file.write(line)
            for key, earlier in known.items():
                count += file.write(line) if earlier != hash(line := _line(key, None)) else 0
            if count or tables != self.tables or origin:
                file.write(json.dumps({"tables": tables, **origin}) + "\n")
                file.flush()
                os.fsync(file.fileno())
                self.is_current, self.tables, self.is_theirs = False, tables, self.is_theirs or bool(origin)
        self._size = self.path.stat().st_size

    def mark(self, stamp: str | None) -> None:
        """The last version has reached the file."""
        with self.path.open("a", encoding="ascii", newline="") as file:
            self._size += file.write(json.dumps({"stamp": stamp}) + "\n")
        self.stamp, self.is_current = stamp, True

    def clear(self) -> None:
        """An empty log says that whatever is in the output's place is not this run's table."""
        self.path.write_text("")
        self.stamp, self.is_theirs, self.is_current, self.tables, self._size = None, False, False, [], 0

    def restart(self, tables: list[WrittenTable], records: Mapping[str, WrittenRecord]) -> None:
        """With only this version, for a file of which nobody can have an earlier one open."""
        with replacing(self.path) as temporary, temporary.open("w", encoding="ascii", newline="") as file:
            file.writelines(_line(key, record) for key, record in records.items())
            file.write(json.dumps({"tables": tables}) + "\n")

    def _marks(self) -> Iterator[tuple[int, dict[str, Any]]]:
        """The lines that are no records, each with where it ends. What follows the last one was cut off."""
        if self.path.exists():
            with self.path.open("rb") as file:
                for line in file:
                    if line.startswith(b"{") and line.endswith(b"\n"):
                        yield file.tell(), json.loads(line)

    def _lines(self) -> Iterator[str]:
        if self._size:
            with self.path.open("rb") as file:
                while file.tell() < self._size:
                    yield file.readline().decode()


def _line(key: str, record: WrittenRecord | None) -> str:
    return json.dumps([key, record]) + "\n"


def _tables(line: dict[str, Any]) -> list[WrittenTable]:
    return [
        WrittenTable(name, parent, path, [WrittenColumn(*column) for column in columns])
        for name, parent, path, columns in line.get("tables", ())
    ]
