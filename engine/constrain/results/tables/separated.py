"""CSV and TSV: a file for each table."""

import csv
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from constrain.results.atomic import replacing
from constrain.results.record import Record
from constrain.results.tables.layout import TableLayout, cell_text

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def write(path: Path, layout: TableLayout, records: Iterable[Record]) -> list[str]:
    with ExitStack() as files:
        writers = {table: files.enter_context(row_writer(table.file(path))) for table in layout.tables}
        for table, writer in writers.items():
            writer.writerow(as_cell(column.name) for column in table.columns)
        for table, cells, *_ in layout.rows(records):
            writers[table].writerow(map(as_cell, cells))
    return []


@contextmanager
def row_writer(path: Path) -> Iterator[Any]:
    # Without the byte-order mark, Excel takes UTF-8 for the local code page.
    with (
        replacing(path) as temporary,
        temporary.open("w", encoding="utf-8-sig", errors="replace", newline="") as file,
    ):
        yield csv.writer(file, "excel-tab" if path.suffix.lower() == ".tsv" else "excel")


def as_cell(cell: Any) -> str:
    """A leading tab stops a spreadsheet from running text as a formula. An apostrophe would be visible."""
    if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS):
        return f"\t{cell}"
    return "" if cell is None else cell_text(cell)
