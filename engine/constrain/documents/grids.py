"""CSV, TSV and XLSX as rows of cells, streamed."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, time
from decimal import Decimal
from typing import Any, BinaryIO, NamedTuple

from constrain.documents.reading import Reading

SEPARATORS = ",;\t|"

csv.field_size_limit(2**31 - 1)  # a cell may be a whole document


class Row(NamedTuple):
    number: int  # the line or the row that it begins in, from 1
    cells: Sequence[Any]
    fault: str | None = None


class Sheet(NamedTuple):
    name: str
    rows: Iterator[Row]


def separated_rows(lines: Iterable[str], separator: str) -> Iterator[Row]:
    # Strictly, since a quote that is never closed would swallow the rows below it in silence.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        first = reader.line_num + 1
        try:
            yield Row(first, next(reader))
        except StopIteration:
            return
        except csv.Error as error:
            reach = f", up to line {reader.line_num}" if reader.line_num > first else ""
            yield Row(first, (), f"the quotes do not pair up{reach} ({error})")


def sheets(file: BinaryIO, reading: Reading) -> Iterator[Sheet]:
    """Those that are not hidden. A formula gives its last result."""
    from openpyxl import load_workbook

    reading.check_office_file(file)
    for sheet in load_workbook(file, read_only=True, data_only=True).worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # some programs state too few rows
            rows = (Row(number, [*map(_shown, row)]) for number, row in enumerate(sheet.iter_rows(), 1))
            yield Sheet(sheet.title, rows)


def _shown(cell: Any) -> Any:
    """A spreadsheet keeps 00123 as the number 123, and its zeros in the format."""
    if type(cell.value) is int and re.fullmatch("0{2,}", cell.number_format or ""):
        return str(cell.value).zfill(len(cell.number_format))
    return float(f"{cell.value:.15g}") if isinstance(cell.value, float) else cell.value


def cell_text(value: Any) -> str:
    match value:
        case None:
            return ""
        case bool():
            return str(value).lower()
        case float():  # whole numbers are stored as these wherever a column has a gap
            return "" if value != value else f"{Decimal(repr(value)).normalize():f}"
        case datetime() if value.time() == time():
            return value.date().isoformat()
        case bytes():
            return value.decode(errors="surrogateescape")
    return str(value)
