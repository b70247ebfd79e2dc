"""Which rows and columns of an edited table change. Whatever else it holds stays where it is."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from typing import NamedTuple, Protocol

from constrain.results.answer_tree import aligned
from constrain.results.editing.cells import text_of
from constrain.results.editing.found import FoundTable, Grid
from constrain.results.editing.written import STATUS, WrittenRecord, WrittenRow, written_row
from constrain.results.record import STATUSES
from constrain.results.tables.layout import OutputRow, OutputTable, TableLayout, free_name

IsRevision = Callable[[str | None, str | None], bool | None]  # by two hashes; None if there is no telling


class PlacedRow(NamedTuple):
    row: OutputRow
    at: int | None  # its index in the grid. None for a new row
    is_changed: bool


@dataclass
class Update:
    table: OutputTable
    name: str | None = None  # of its grid. None if the file lacks it
    header: int = 0
    places: list[int] = field(default_factory=list)  # of each column. New ones lie past the grid's width
    rows: list[PlacedRow] = field(default_factory=list)
    dropped_columns: list[int] = field(default_factory=list)
    dropped_rows: list[int] = field(default_factory=list)
    adds_columns: bool = True

    @property
    def reshapes(self) -> bool:
        return self.adds_columns or bool(self.dropped_columns) or any(row.at is None for row in self.rows)


class Editor(Protocol):
    """A table's file, opened to be changed in place."""

    grids: dict[str, Grid]

    def apply(self, update: Update) -> None: ...

    def save(self, before_replacing: Callable[[list[str]], None]) -> None:
        """`before_replacing` is told what the saved file will lack."""


def planned(
    layout: TableLayout,
    records: Sequence[list[OutputRow]],
    tables: Mapping[str, FoundTable],
    written: Sequence[WrittenRecord],
    is_revision: IsRevision,
) -> tuple[list[Update], list[str]]:
    """The updates, and what a person has typed that they will remove. It gives columns the file's names."""
    updates = {table.name: _with_columns(table, tables.get(table.name)) for table in layout.tables}
    placed = {id(row): at for table in tables.values() for at, row in table.paired(written).items()}
    for rows, old in zip(records, _predecessors(records, written, is_revision), strict=True):
        for name, update in updates.items():
            news = [row for row in rows if row.table is update.table]
            olds = [row for row in (old.rows if old else ()) if row.table == name and id(row) in placed]
            cells = [written_row(row).cells for row in news]
            for row, own, before in zip(news, cells, _twins(cells, olds), strict=True):
                update.rows.append(
                    PlacedRow(row, before and placed[id(before)], not before or before.cells != own)
                )
    losses = [
        loss for name, update in updates.items() if name in tables for loss in _drop(update, tables[name])
    ]
    return [*updates.values()], losses


def _with_columns(table: OutputTable, found: FoundTable | None) -> Update:
    if not found:
        return Update(table, places=[*range(len(table.columns))])
    update, names = Update(table, found.name, found.header), [*map(text_of, found.grid[found.header])]
    names += [""] * (max(map(len, found.grid)) - len(names))
    keys = {column.key for column in table.columns}
    update.adds_columns = not keys <= found.places.keys()
    update.dropped_columns = [at for key, at in found.places.items() if key not in keys]
    for number, column in enumerate(table.columns):
        if (at := found.places.get(column.key)) is None:
            at = len(names)
            names.append(free_name([column.name], names))
        update.places.append(at)
        table.columns[number] = column._replace(name=names[at])
    return update


def _predecessors(
    records: Sequence[list[OutputRow]], written: Sequence[WrittenRecord], is_revision: IsRevision
) -> list[WrittenRecord | None]:
    """Whose rows each record takes over: its own, those under its old name, or those of its old text."""
    found: list[WrittenRecord | None] = [None] * len(records)
    subjects, free = [(rows[0].record.id, rows[0].record.source.sha256) for rows in records], [*written]
    for known_by in (itemgetter(0, 1), itemgetter(1), itemgetter(0)):
        waiting = defaultdict[object, list[WrittenRecord]](list)
        for old in reversed(free):
            waiting[known_by((old.id, old.sha256))].append(old)
        for at, subject in enumerate(subjects):
            if (
                not found[at]
                and (key := known_by(subject))
                and waiting[key]
                and is_revision(waiting[key][-1].sha256, subject[1]) is not False
            ):
                found[at] = waiting[key].pop()
        free = [old for olds in waiting.values() for old in reversed(olds)]
    return found


def _twins(news: list[dict[str, str]], olds: list[WrittenRow]) -> list[WrittenRow | None]:
    """Items are known by their values, since their numbers shift when one is removed."""
    if len(news) == len(olds) == 1 or news == [old.cells for old in olds]:
        return [*olds]
    sides = [old.cells for old in olds], news
    values = (
        [{key: text for key, text in row.items() if key.startswith("/data")} for row in side]
        for side in sides
    )
    origins = {to: at for at, to in aligned(*values).items()}
    return [olds[origins[to]] if to in origins else None for to in range(len(news))]


def _drop(update: Update, found: FoundTable) -> Iterator[str]:
    """Drops the rows of ours that no record needs. A row of a person's own, such as a sum, stays."""
    used, ours = {row.at for row in update.rows}, {at for rows in found.rows.values() for at in rows}
    for at in found.body:
        if at not in used and (at in ours or looks_written(found, at)):
            update.dropped_rows.append(at)
            if own := found.own_cells(at):
                yield f"{found.label(at)}: {text_of(own[0])!r:.60} stood beside a row that is gone"


def looks_written(table: FoundTable, at: int) -> bool:
    if table.written.parent:
        return bool(text_of(table.cell(at, table.written.links[0]))) and table.links(at)[-1].isdecimal()
    return STATUS in table.places and text_of(table.cell(at, STATUS)) in STATUSES
