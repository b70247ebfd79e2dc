"""An OpenDocument spreadsheet, as LibreOffice saves it."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any, BinaryIO

from constrain.documents.open_document import opened, repeats
from constrain.documents.reading import MEGA, ReadOptions
from constrain.documents.tables.grids import Gap, GridRow, cell_text
from constrain.documents.tables.workbooks.cells import Sheet, shown

_HIDDEN = "//style:style[style:table-properties/@table:display = 'false']/@style:name"
_CELL_BYTES = 8  # in memory, besides its text


def sheets(file: BinaryIO, reading: ReadOptions) -> Iterator[Sheet]:
    document, size = opened(file, reading), 0
    hidden = {*map(str, document.content.xpath(_HIDDEN))}

    def rows_of(table: Any) -> Iterator[GridRow]:
        nonlocal size
        number = 1
        for row in table.get_elements(".//table:table-row"):
            runs, times = (
                [(_value(cell), repeats(cell, "columns")) for cell in row.children],
                repeats(row, "rows"),
            )
            while runs and runs[-1][0] is None:
                runs.pop()
            # A few bytes may stand for a billion cells.
            size += times * sum(count * (_CELL_BYTES + len(cell_text(value))) for value, count in runs)
            reading.check_limit("max_unpacked_mb", size / MEGA, "MB or more when unpacked")
            cells = [value for value, count in runs for _ in range(count)]
            yield from (GridRow(number + step, cells) for step in range(times if cells else 1))
            number += times

    for table in document.body.get_elements("table:table"):
        if table.style not in hidden:
            yield Sheet(table.name, rows_of(table))


def _value(cell: Any) -> Any:
    kind, lines = cell.get_attribute_string("office:value-type"), cell.get_elements("text:p")
    text = "\n".join(line.inner_text for line in lines)
    if kind is None and not lines and cell.get_attribute_string("table:formula"):
        return Gap.NO_RESULT
    if text.upper() in ("TRUE", "FALSE") and kind in ("float", "boolean"):
        return bool(cell.value)
    padded = re.fullmatch(r"[^\d.,]*(0\d+)", text)
    if kind in (None, "time") or (text and kind == "string") or (padded and int(padded[1]) == cell.value):
        return text or None
    value = cell.value
    return shown(float(value) if isinstance(value, Decimal) else value, "%" if kind == "percentage" else "")
