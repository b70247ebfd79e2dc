"""A table as it is found in the file, and which of its rows is which."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from constrain.results.editing.cells import Notation, text_of, truth_of
from constrain.results.editing.written import (
    CHECKED,
    REVIEW,
    History,
    WrittenColumn,
    WrittenRecord,
    WrittenRow,
    WrittenTable,
)
from constrain.results.tables.layout import encodable

Grid = list[list[Any]]
Links = tuple[str, ...]

_TICKS = WrittenColumn("checked", "boolean", ["extras", "checked"])
_UNTYPED = 100
_HEADER_WITHIN = 30  # rows, since a title may stand above it


@dataclass(eq=False)
class FoundTable:
    written: WrittenTable
    name: str  # of its grid
    grid: Grid
    header: int  # the index of that row
    places: dict[str, int]  # of our columns, by key
    columns: dict[str, WrittenColumn]  # by key
    notation: Notation
    rows: dict[str, list[int]] = field(default_factory=dict)  # by the record's id
    strangers: list[int] = field(default_factory=list)  # rows that belong to no record

    @classmethod
    def locate(cls, table: WrittenTable, name: str, grid: Grid, notation: Notation) -> "FoundTable | None":
        """None if no row is its header."""
        columns = [*table.columns, *([] if table.parent else [_TICKS])]  # a person may add that one
        for header, row in enumerate(grid[:_HEADER_WITHIN]):
            places = _places(columns, [*map(text_of, row)])
            if places.keys() >= {*table.links} and len(places) > 1:
                by_key = {column.key: column for column in reversed(columns)}
                return cls(table, name, grid, header, places, by_key, notation)
        return None

    def group_by_id(self, identifiers: Iterable[str]) -> None:
        known = {text_of(encodable(identifier)): identifier for identifier in identifiers}
        numbers = {_as_number(name): identifier for name, identifier in known.items()}
        self.rows = defaultdict(list)
        for at in self.body:
            name = text_of(self.cell(at, self.written.links[0]))
            if (identifier := known.get(name, numbers.get(_as_number(name)))) is not None:
                self.rows[identifier].append(at)

    @property
    def body(self) -> range:
        return range(self.header + 1, len(self.grid))

    def cell(self, at: int, key: str) -> Any:
        row, place = self.grid[at], self.places[key]
        return row[place] if place < len(row) else None

    def links(self, at: int) -> Links:
        """Without the id."""
        return tuple(text_of(self.cell(at, key)) for key in self.written.links[1:])

    def changed(self, at: int, cells: Mapping[str, str]) -> list[str]:
        """The keys of the columns in which the row differs from these cells."""
        return [key for key in self.places if not self._is_same(self.cell(at, key), cells.get(key, ""), key)]

    def own_cells(self, at: int) -> list[Any]:
        """What stands in columns that are not ours."""
        ours = {*self.places.values()}
        return [
            cell for place, cell in enumerate(self.grid[at]) if place not in ours and cell not in (None, "")
        ]

    def label(self, at: int, key: str | None = None) -> str:
        return f"{self.name}, row {at + 1}" + (f", {self.columns[key].name}" if key else "")

    def paired(self, records: Iterable[WrittenRecord]) -> dict[int, WrittenRow]:
        """For each row of the file that was written for one of these records, what was written."""
        written = defaultdict[str, dict[Links, list[WrittenRow]]](lambda: defaultdict(list))
        for record in records:
            for row in (row for row in record.rows if row.table == self.written.name):
                written[record.id][tuple(row.cells.get(key, "") for key in self.written.links[1:])].append(
                    row
                )
        pairs = dict[int, WrittenRow]()
        for identifier, olds in written.items():
            found = defaultdict[Links, list[int]](list)
            for at in self.rows.get(identifier, ()):
                found[self.links(at)].append(at)
            for links, rows in found.items():
                pairs |= self._closest(rows, olds[links])
        return pairs

    def _closest(self, rows: list[int], olds: list[WrittenRow]) -> dict[int, WrittenRow]:
        """There are several if an id is used twice, or a row was copied."""
        if len(rows) == len(olds) == 1:
            return {rows[0]: olds[0]}
        keys, unchanged = (
            [key for key in self.places if key != CHECKED],
            defaultdict[object, list[WrittenRow]](list),
        )
        for old in reversed(olds):
            unchanged[tuple(_as_number(old.cells.get(key, "")) for key in keys)].append(old)
        twins = (
            (at, unchanged[tuple(_as_number(text_of(self.cell(at, key))) for key in keys)]) for at in rows
        )
        pairs = {at: same.pop() for at, same in twins if same}
        left = {id(old): old for same in unchanged.values() for old in reversed(same)}
        options = [(at, old) for at in rows if at not in pairs for old in left.values()]
        for at, old in sorted(options, key=lambda pair: self.distance(*pair)):
            if at not in pairs and id(old) in left:
                pairs[at] = left.pop(id(old))
        return pairs

    def distance(self, at: int, row: WrittenRow) -> int:
        """A difference where people do not type says much more about which row it stems from."""
        keys = [*self.changed(at, row.cells), *(row.cells.keys() - self.places.keys())]
        return sum(1 if key.startswith("/data") or key in (CHECKED, REVIEW) else _UNTYPED for key in keys)

    def _is_same(self, cell: Any, written: str, key: str) -> bool:
        if key == CHECKED and not written:
            return not text_of(cell) or truth_of(cell) is False
        return key == self.written.links[0] or self.notation.is_same(cell, written, self.columns[key].kind)


def _places(columns: list[WrittenColumn], names: list[str]) -> dict[str, int]:
    """An exact name comes before one in another letter case. Of two that are alike, neither counts."""
    places = dict[str, int]()
    for spelled in (str, str.casefold):
        for column in (column for column in columns if column.key not in places):
            found = [at for at, name in enumerate(names) if spelled(name) == spelled(text_of(column.name))]
            if len(found) == 1 and found[0] not in places.values():
                places[column.key] = found[0]
    return places


def _as_number(text: str) -> Decimal | str:
    """A spreadsheet drops the zeros of 00123 and 2024.10."""
    return Decimal(text) if re.fullmatch(r"-?\d+(?:\.\d+)?", text) else text


def found_tables(history: History, grids: Mapping[str, Grid], notation: Notation) -> dict[str, FoundTable]:
    """By the table's name. Its sheet may have been renamed."""
    tables = dict[str, WrittenTable]()
    for table in (table for version in history.versions for table in version.tables):
        keys = {column.key for column in table.columns}
        earlier = tables.get(table.name, table).columns
        dropped = [column for column in earlier if column.key not in keys and column.keys[0] != "links"]
        tables[table.name] = table._replace(columns=[*table.columns, *dropped])
    identifiers = {one.id for version in history.versions for one in version.changes.values() if one}
    found = {}
    for table in tables.values():
        renamed = (name for name in grids if name not in tables)
        for name in [table.name] if table.name in grids else renamed:
            located = FoundTable.locate(table, name, grids[name], notation)
            if located and (name == table.name or len(located.places) > 0.7 * len(table.columns)):
                located.group_by_id(identifiers)
                found[table.name], grids = located, {other: grids[other] for other in grids if other != name}
                break
    return found


def closest_version(history: History, tables: Mapping[str, FoundTable]) -> int:
    """The one that the file differs least from, and the latest of those."""
    by_id, ids = defaultdict[str, dict[str, WrittenRecord]](dict), dict[str, str]()
    distances, totals = dict[str, int](), [0]

    def distance(identifier: str) -> int:
        records, total = [*by_id[identifier].values()], 0
        for name, table in tables.items():
            pairs = table.paired(records)
            count = sum(row.table == name for record in records for row in record.rows)
            added = len(table.rows.get(identifier, ())) - len(pairs)
            total += count - len(pairs) + added * (len(table.places) if table.written.parent else _UNTYPED)
            total += sum(table.distance(at, row) for at, row in pairs.items())
        return total

    for number, version in enumerate(history.versions):
        ids |= {key: record.id for key, record in version.changes.items() if record}
        touched = {ids[key] for key in version.changes} if number else set()
        distances |= {identifier: distance(identifier) for identifier in touched - distances.keys()}
        for key, record in version.changes.items():
            if record:
                by_id[record.id][key] = record
            else:
                by_id[ids[key]].pop(key, None)
        after = {identifier: distance(identifier) for identifier in touched}
        totals.append(totals[-1] + sum(after[identifier] - distances[identifier] for identifier in touched))
        distances |= after
    candidates = [at for at in range(len(history.versions)) if at not in history.superseded]
    return min(reversed(candidates), key=totals[1:].__getitem__)
