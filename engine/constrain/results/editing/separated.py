"""Changing CSV and TSV files in place."""

import csv
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from io import StringIO
from itertools import islice
from pathlib import Path

from constrain.documents.decoding import decoded
from constrain.documents.document import is_text
from constrain.documents.tables.grids import SEPARATORS
from constrain.results.editing.found import Grid
from constrain.results.editing.updating import Update
from constrain.results.tables.separated import as_cell, row_writer


class SeparatedEditor:
    def __init__(self, path: Path, files: Mapping[str, Path]) -> None:
        self._path, self._changed = path, dict[Path, Grid]()
        self.grids = {name: _read(file) for name, file in files.items() if file.exists()}

    def apply(self, update: Update) -> None:
        """All our cells are written again, since a spreadsheet may have respelled them."""
        grid = self.grids[update.name] if update.name else [[]]
        width = max(*map(len, grid), max(update.places) + 1)
        grid = [[*row, *[""] * (width - len(row))] for row in grid]
        header = [column.name for column in update.table.columns]
        for at, cells in [(update.header, header), *((row.at, row.row.cells) for row in update.rows)]:
            if at is None:
                grid.append([""] * width)
            for place, cell in zip(update.places, cells, strict=True):
                grid[-1 if at is None else at][place] = as_cell(cell)
        rows, columns = {*update.dropped_rows}, {*update.dropped_columns}
        kept = (row for at, row in enumerate(grid) if at not in rows)
        self._changed[update.table.file(self._path)] = [
            [cell for at, cell in enumerate(row) if at not in columns] for row in kept
        ]

    def save(self, before_replacing: Callable[[list[str]], None]) -> None:
        with ExitStack() as files:
            for path, grid in self._changed.items():
                files.enter_context(row_writer(path)).writerows(grid)
            cells = (cell for grid in self._changed.values() for row in grid for cell in row)
            is_spoilt = any(not is_text(cell) for cell in cells)
            before_replacing(["some of its own cells are not UTF-8; save it as CSV UTF-8"] * is_spoilt)


def _read(path: Path) -> Grid:
    """The separator is the one that splits the header."""
    text = decoded(path.read_bytes(), "utf-8")

    def rows(separator: str) -> Iterator[list[str]]:
        return csv.reader(StringIO(text), delimiter=separator)

    def is_in_header(separator: str) -> bool:
        return any(len(row) > 1 and "id" in map(str.lower, row) for row in islice(rows(separator), 30))

    return [*rows(next(filter(is_in_header, SEPARATORS), ","))]
