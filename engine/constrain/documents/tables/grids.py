"""CSV, TSV and XLSX as rows of cells, streamed."""

import csv
import re
from collections import deque
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from datetime import datetime, time
from decimal import Decimal
from enum import Enum
from functools import cache, partial
from typing import Any, BinaryIO, NamedTuple
from xml.etree.ElementTree import iterparse

from constrain.documents.reading import Reading

SEPARATORS = ",;\t|"

csv.field_size_limit(2**31 - 1)  # a cell may be a whole document


class Gap(Enum):
    """A cell that looks empty but is not. The value says what it holds."""

    NO_RESULT = "a formula with no saved result; open the file in a spreadsheet and save it"


class GridRow(NamedTuple):
    number: int  # the line or the spreadsheet row in which it begins, from 1
    cells: Sequence[Any]
    fault: str | None = None


class Sheet(NamedTuple):
    name: str
    rows: Iterator[GridRow]


def separated_rows(lines: Iterable[str], separator: str) -> Iterator[GridRow]:
    """The rows of a CSV or TSV. An unclosed quote spoils only its own line, and the next are read again."""
    source, again, taken = iter(lines), deque[str](), list[str]()

    def feed() -> Iterator[str]:
        while (line := again.popleft() if again else next(source, None)) is not None:
            taken.append(line)
            yield line

    number = 1
    while True:
        taken.clear()
        try:
            row = GridRow(
                number, next(csv.reader(feed(), delimiter=separator, skipinitialspace=True, strict=True))
            )
        except StopIteration:
            return
        except csv.Error as error:
            row = GridRow(number, (), f"the quotes do not pair up ({error})")
        # Many programs write TSV with no quoting at all.
        are_rows = len(taken) > 1 and {line.count("\t") for line in taken} == {taken[0].count("\t") or None}
        if row.fault or (separator == "\t" and are_rows):
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
            row = GridRow(number, taken[0].rstrip("\n").split("\t")) if separator == "\t" else row
        number += len(taken)
        yield row


def sheets(file: BinaryIO, reading: Reading) -> Iterator[Sheet]:
    """The visible sheets of a workbook. A formula gives the result that was saved with it."""
    from openpyxl import load_workbook

    reading.check_office_file(file)
    for sheet in load_workbook(file, read_only=True, data_only=True).worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # some programs state too few rows
            yield Sheet(sheet.title, _rows(sheet, cache(partial(_without_result, sheet))))


def _rows(sheet: Any, gaps: Callable[[], Container[str | None]]) -> Iterator[GridRow]:
    def is_gap(cell: Any) -> bool:  # a cell that the file leaves out has no coordinate
        return cell.value is None and hasattr(cell, "coordinate") and cell.coordinate in gaps()

    for number, row in enumerate(sheet.iter_rows(), 1):
        yield GridRow(number, [Gap.NO_RESULT if is_gap(cell) else _shown(cell) for cell in row])


def _without_result(sheet: Any) -> set[str | None]:
    """The formulas that were never calculated. openpyxl shows them as it does empty cells."""
    found = set()
    with sheet._get_source() as source:
        for _, element in iterparse(source):
            if element.tag.endswith("}row"):
                for cell in element.iterfind("{*}c/{*}f/.."):
                    result = cell.findtext("{*}v")
                    if result is None or not (result or cell.get("t") == "str"):
                        found.add(cell.get("r"))
                element.clear()
    return found


def _shown(cell: Any) -> Any:
    """A cell's value as the spreadsheet shows it: 00123 is stored as 123, and 20% as 0.2."""
    code = cell.number_format or ""
    if type(cell.value) is int and (padded := re.fullmatch(r'((?:"[^"]*"|\\.)*)(0{2,})', code)):
        return re.sub(r'["\\]', "", padded[1]) + str(cell.value).zfill(len(padded[2]))
    if type(cell.value) in (int, float) and code.endswith("%"):
        return f"{cell.value * 100:.13g}%"
    return float(f"{cell.value:.15g}") if isinstance(cell.value, float) else cell.value


def cell_text(value: Any) -> str:
    match value:
        case None | Gap():
            return ""
        case bool():
            return str(value).lower()
        case float():  # a column of integers becomes floats if it has an empty cell
            return "" if value != value else f"{Decimal(repr(value)).normalize():f}"
        case datetime() if value.time() == time():
            return value.date().isoformat()
        case bytes():
            return value.decode(errors="surrogateescape")
    return str(value)
