"""Excel's format until 2007."""

from collections.abc import Iterator
from datetime import timedelta
from io import StringIO
from itertools import pairwise
from typing import Any, BinaryIO

import xlrd

from constrain.documents.reading import MEGA, ReadOptions, UnreadableError
from constrain.documents.tables.grids import GridRow
from constrain.documents.tables.workbooks.cells import Sheet, shown, standing

# A new workbook with a password is wrapped in the old format, as a stream of this name.
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")


def sheets(file: BinaryIO, reading: ReadOptions) -> Iterator[Sheet]:
    data = file.read(int(reading.max_file_mb * MEGA) + 1)
    reading.check_limit("max_file_mb", len(data) / MEGA, "MB or more")
    try:
        book = xlrd.open_workbook(
            file_contents=data, logfile=StringIO(), formatting_info=True, on_demand=True, ragged_rows=True
        )
    except xlrd.XLRDError as error:
        if "encrypted" in str(error) or _ENCRYPTED in data:
            raise UnreadableError("encrypted", "it has a password; save a copy without one") from None
        raise
    for sheet in book:
        if not sheet.visibility:
            yield Sheet(sheet.name, _rows(sheet, book))
        book.unload_sheet(sheet.number)


def _rows(sheet: Any, book: Any) -> Iterator[GridRow]:
    def value_of(cell: Any, place: tuple[int, int]) -> Any:
        fonts = [(0, book.xf_list[cell.xf_index].font_index), *sheet.rich_text_runlist_map.get(place, ())]
        struck = [font < len(book.font_list) and bool(book.font_list[font].struck_out) for _, font in fonts]
        if not any(struck):
            return _value(cell, book)
        if len(fonts) == 1:
            return standing([(_value(cell, book), True)])
        text = cell.value.encode("utf-16-le")  # in whose units the runs are counted
        ends = pairwise([*(2 * start for start, _ in fonts), len(text)])
        runs = (text[start:end].decode("utf-16-le", "replace") for start, end in ends)
        return shown(standing(zip(runs, struck, strict=True)), "")

    for y, row in enumerate(sheet.get_rows()):
        yield GridRow(y + 1, [value_of(cell, (y, x)) for x, cell in enumerate(row)])


def _value(cell: Any, book: Any) -> Any:
    code = book.format_map[book.xf_list[cell.xf_index].format_key].format_str or ""
    match cell.ctype:
        case xlrd.XL_CELL_DATE | xlrd.XL_CELL_NUMBER if "[h" in code.lower():
            return shown(timedelta(cell.value), code)
        case xlrd.XL_CELL_DATE:
            moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
            return moment.time() if 0 <= cell.value < 1 else moment
        case xlrd.XL_CELL_BOOLEAN:
            return bool(cell.value)
        case xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code.get(cell.value, "#N/A")
    return shown(cell.value, code)
