"""XLSX: a sheet for each table."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal
from functools import cache
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from constrain.results.atomic import replacing
from constrain.results.reasons import flags_over, in_words
from constrain.results.record import Record
from constrain.results.tables.layout import Column, OutputRow, OutputTable, TableLayout, cell_text

# Excel's limits.
_MOST_ROWS, _LONGEST_CELL, _LONGEST_NAME, _DIGITS, _FIRST_DAY = 1_048_576, 32_767, 31, 15, "1900-03-01"
_MOST_NOTES, LONGEST_NOTE = 20_000, 1000  # with more, a spreadsheet is slow to open
_NOT_IN_XML = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
COLOURS = {"doubtful": "FFEB9C", "failed": "FFC7CE"}
_FILLS: dict[str | None, dict[str, str]] = {
    None: {},
    **{name: {"bg_color": f"#{colour}"} for name, colour in COLOURS.items()},
}


def write(path: Path, layout: TableLayout, records: Iterable[Record]) -> list[str]:
    cut: list[str] = []
    # After a failure, XlsxWriter leaves the cells behind in its temporary files.
    with replacing(path) as temporary, TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        book = Workbook(temporary, {"constant_memory": True, "use_zip64": True, "tmpdir": scratch})
        style = cache(
            lambda code, colour: book.add_format({"num_format": code or "General", **_FILLS[colour]})
        )
        notes = count()
        sheets = {table: _add_sheet(book, table) for table in layout.tables}
        filled = dict.fromkeys(layout.tables, 1)
        for row in layout.rows(records):
            table, cells = row.table, row.cells
            if filled[table] == _MOST_ROWS:
                sheets[table], filled[table] = _add_sheet(book, table), 1
            for at, (cell, column) in enumerate(zip(cells, table.columns, strict=True)):
                (method, value, code), (colour, why) = typed(cell, column), doubt(row, column)
                if isinstance(value, str) and (short := within_a_cell(value)) != value:
                    value = short
                    cut.append(f"{column.name} of {row.record.id}")
                if cell is not None or colour:
                    getattr(sheets[table], method)(filled[table], at, value, style(code, colour))
                if why and next(notes) < _MOST_NOTES:
                    sheets[table].write_comment(filled[table], at, why[:LONGEST_NOTE], {"x_scale": 2})
            filled[table] += 1
        try:
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None
    return (
        [f"{path}: {len(cut):,} cells are cut at Excel's {_LONGEST_CELL:,} characters, such as {cut[0]}"]
        if cut
        else []
    )


def doubt(row: OutputRow, column: Column) -> tuple[str | None, str]:
    """The colour of a cell, and the note that says why."""
    record, part, colour, why = row.record, column.keys[0], None, ""
    if part == "status" and record.error:
        colour, why = "failed", record.error.message
    elif part == "review" and (flags := flags_over(record, "")):
        colour, why = "doubtful", " ".join([in_words(flags), *record.source.unread])
    elif part == "data":
        if record.review:
            at = row.pointer(column)
            inside = (flag for flag in record.review if flag.pointer.startswith(f"{at}/"))
            why = in_words([*flags_over(record, at), *inside])
        colour = "failed" if record.status == "rejected" else "doubtful" if why else None
    return colour, why and _NOT_IN_XML.sub("\ufffd", why)


def within_a_cell(text: str) -> str:
    """Excel counts an emoji as two characters."""
    return (
        text
        if 2 * len(text) <= _LONGEST_CELL
        else text.encode("utf-16-le")[: 2 * _LONGEST_CELL].decode("utf-16-le", "ignore")
    )


def sheet_name(table: OutputTable, names: Sequence[str]) -> str:
    name, taken = table.name[:_LONGEST_NAME], ["history", *map(str.lower, names)]  # Excel reserves "History"
    return f"{name[: _LONGEST_NAME - 5]} {len(names) + 1}" if name.lower() in taken else name


def _add_sheet(book: Any, table: OutputTable) -> Any:
    sheet = book.add_worksheet(sheet_name(table, [sheet.name for sheet in book.worksheets()]))
    bold = book.add_format({"bold": True})
    for at, column in enumerate(table.columns):
        sheet.set_column(
            at, at, max(len(column.name) + 2, 24 if column.profile.kind in ("text", "json") else 12)
        )
        sheet.write_string(0, at, column.name, bold)
    sheet.freeze_panes(1, 1)
    return sheet


def typed(cell: Any, column: Column) -> tuple[str, Any, str | None]:
    """The worksheet method for a cell, with its value and number format. Text is never a formula."""
    if cell is None:
        return "write_blank", None, None
    if isinstance(cell, bool):
        return "write_boolean", cell, None
    if isinstance(cell, int | Decimal) and len(cell_text(cell).replace(".", "").lstrip("-")) <= _DIGITS:
        decimals = len(cell_text(cell).partition(".")[2])
        return "write_number", cell, f"0.{'0' * decimals}" if decimals else "0"
    if column.profile.kind == "date" and cell >= _FIRST_DAY:
        return "write_datetime", date.fromisoformat(cell), "yyyy-mm-dd"
    return "write_string", cell_text(cell), "@" if len(cell_text(cell)) < 256 else None
