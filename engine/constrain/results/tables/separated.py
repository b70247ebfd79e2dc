"""CSV and TSV: a file for each table."""

import csv
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from constrain.results.atomic import replacing
from constrain.results.record import Record
from constrain.results.tables.layout import TableLayout, cell_text

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def write(path: Path, layout: TableLayout, records: Iterable[Record]) -> list[str]:
    dialect = "excel-tab" if path.suffix.lower() == ".tsv" else "excel"
    with ExitStack() as files:
        writers = {}
        for table in layout.tables:
            temporary = files.enter_context(replacing(table.file(path)))
            # Without the byte-order mark, Excel takes UTF-8 for the local code page.
            writers[table] = csv.writer(
                files.enter_context(temporary.open("w", encoding="utf-8-sig", newline="")), dialect
            )
            writers[table].writerow(_text(column.name) for column in table.columns)
        for table, cells, *_ in layout.rows(records):
            writers[table].writerow(map(_text, cells))
    return []


def _text(cell: Any) -> str:
    """A leading tab stops a spreadsheet from running text as a formula. An apostrophe would be visible."""
    if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS):
        return f"\t{cell}"
    return "" if cell is None else cell_text(cell)
