"""Excel's format since 2007, read as a stream."""

from collections.abc import Callable, Container, Iterator
from functools import cache, partial
from typing import Any, BinaryIO
from xml.etree.ElementTree import iterparse

from openpyxl import load_workbook

from constrain.documents.reading import ReadOptions
from constrain.documents.tables.grids import Gap, GridRow
from constrain.documents.tables.workbooks.cells import Sheet, shown


def sheets(file: BinaryIO, reading: ReadOptions) -> Iterator[Sheet]:
    reading.check_office_file(file)
    for sheet in load_workbook(file, read_only=True, data_only=True).worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # some programs state too few rows
            yield Sheet(sheet.title, _rows(sheet, cache(partial(_without_result, sheet))))


def _rows(sheet: Any, gaps: Callable[[], Container[str | None]]) -> Iterator[GridRow]:
    def value_of(cell: Any) -> Any:
        # A cell that the file leaves out has no coordinate.
        is_gap = cell.value is None and hasattr(cell, "coordinate") and cell.coordinate in gaps()
        return Gap.NO_RESULT if is_gap else shown(cell.value, cell.number_format or "")

    for number, row in enumerate(sheet.iter_rows(), 1):
        yield GridRow(number, [*map(value_of, row)])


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
