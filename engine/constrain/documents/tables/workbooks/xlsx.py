"""Excel's format since 2007, read as a stream."""

from collections.abc import Callable, Container, Iterator
from functools import cache, partial
from itertools import repeat
from typing import Any, BinaryIO
from xml.etree.ElementTree import iterparse

from openpyxl import load_workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.worksheet._reader import WorkSheetParser

from constrain.documents.reading import ReadOptions
from constrain.documents.tables.grids import Gap, GridRow
from constrain.documents.tables.workbooks.cells import Sheet, shown, standing


def sheets(file: BinaryIO, reading: ReadOptions) -> Iterator[Sheet]:
    reading.check_office_file(file)
    for sheet in load_workbook(file, read_only=True, data_only=True, rich_text=True).worksheets:
        if sheet.sheet_state == "visible":
            yield Sheet(sheet.title, _rows(sheet, cache(partial(_without_result, sheet))))


def _rows(sheet: Any, gaps: Callable[[], Container[str | None]]) -> Iterator[GridRow]:
    struck_fonts = {at for at, font in enumerate(sheet.parent._fonts) if font.strike}

    def value_of(cell: Any) -> Any:
        value = cell.value
        if value is None:  # a cell that the file leaves out has no coordinate
            return Gap.NO_RESULT if hasattr(cell, "coordinate") and cell.coordinate in gaps() else None
        is_struck = bool(struck_fonts) and cell.style_array.fontId in struck_fonts
        if is_struck or isinstance(value, CellRichText):
            value = standing(
                (run.text, bool(run.font.strike)) if isinstance(run, TextBlock) else (run, is_struck)
                for run in (value if isinstance(value, CellRichText) else [value])
            )
        return shown(value, cell.number_format or "")

    for number, row in enumerate(_cells(sheet), 1):
        yield GridRow(number, [*map(value_of, row)])


def _cells(sheet: Any) -> Iterator[Any]:
    """Row by row. openpyxl's own stream drops the fonts inside a cell, and trusts the sheet's stated size."""
    book, last = sheet.parent, 0
    formats = book.epoch, book._date_formats, book._timedelta_formats
    with sheet._get_source() as source:
        for number, row in WorkSheetParser(source, sheet._shared_strings, True, *formats, True).parse():
            yield from repeat((), number - last - 1)
            yield sheet._get_row(row)
            last = number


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
