"""Changing a workbook in place, so that its other sheets, columns, formulas and formats stay."""

import re
import warnings
from collections.abc import Callable, Iterable
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, MergedCell
from openpyxl.cell.rich_text import CellRichText
from openpyxl.comments import Comment
from openpyxl.styles import Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.utils.escape import unescape

from constrain.documents.tables.grids import Gap
from constrain.results.atomic import replacing
from constrain.results.editing.updating import Update
from constrain.results.reasons import REASONS
from constrain.results.tables.layout import Column, OutputRow
from constrain.results.tables.workbook import COLOURS, LONGEST_NOTE, doubt, sheet_name, typed, within_a_cell

# Parts that openpyxl cannot write back. A drawing is kept if it is a chart or a picture.
_FRAGILE = (
    *("drawings/drawing", "charts/chart", "media/", "slicers/", "timelines/", "threadedComments/"),
    *("embeddings/", "ctrlProps/", "queryTables/", "model/"),
)


class WorkbookEditor:
    def __init__(self, path: Path) -> None:
        self._path, self._bytes = path, path.read_bytes()
        with warnings.catch_warnings(record=True, action="always") as caught:
            self._book = load_workbook(BytesIO(self._bytes), rich_text=True)
        self._losses = [str(warning.message) for warning in caught or () if "removed" in str(warning.message)]
        self.grids = {
            sheet.title: [[*map(_value, row)] for row in sheet.iter_rows()] for sheet in self._book.worksheets
        }
        self._formulas = {
            (name, at, place)
            for name, grid in self.grids.items()
            for at, row in enumerate(grid)
            for place, cell in enumerate(row)
            if cell is Gap.NO_RESULT
        }
        if self._formulas:
            self._fill_in_results()

    def apply(self, update: Update) -> None:
        book, columns = self._book, [*zip(update.table.columns, update.places, strict=True)]
        sheet = (
            book[update.name] if update.name else book.create_sheet(sheet_name(update.table, book.sheetnames))
        )
        grid = self.grids.get(sheet.title, [[]])
        width, filled = len(grid[update.header]), [at for at, row in enumerate(grid) if {*row} - {None}]
        for column, place in columns:
            if place >= width:
                _set(header := sheet.cell(update.header + 1, place + 1), column.name)
                header.font = Font(bold=True)
        end = last = max(filled, default=0) + 1
        for row, at, is_changed in update.rows:
            end += at is None
            for (column, place), cell in zip(columns, row.cells, strict=True):
                is_formula = (sheet.title, at, place) in self._formulas  # it would lose its result
                if at is None or is_changed or is_formula or place >= width or _is_odd(grid[at][place], cell):
                    _write(sheet.cell(end if at is None else at + 1, place + 1), cell, row, column)
        for place in update.dropped_columns:  # deleting it would break the formulas to its right
            _clear(sheet.iter_rows(update.header + 1, last, place + 1, place + 1))
        for at in update.dropped_rows:
            _clear(sheet.iter_rows(at + 1, at + 1))
        if update.dropped_rows and not self._has_formulas():  # those name rows by their numbers
            _close_up(sheet, sorted(at + 1 for at in update.dropped_rows))
            end -= len(update.dropped_rows)
        for area in (*sheet.tables.values(), sheet.auto_filter):  # so that a filter covers the new rows
            if (
                area.ref
                and area.ref.endswith(str(last))
                and re.match(rf"[A-Z]+{update.header + 1}:", area.ref)
            ):
                area.ref = re.sub(r"\d+$", str(max(end, update.header + 2)), area.ref)
                if inner := getattr(area, "autoFilter", None):
                    inner.ref = area.ref

    def save(self, before_replacing: Callable[[list[str]], None]) -> None:
        with replacing(self._path) as temporary:
            self._book.save(temporary)
            with ZipFile(BytesIO(self._bytes)) as old, ZipFile(temporary) as new:
                lost = [part for part in _FRAGILE if _count(old, part) > _count(new, part)]
            before_replacing([*self._losses, *(f"some of its {part.partition('/')[0]}" for part in lost)])

    def _has_formulas(self) -> bool:
        return any(
            self._book[name].cell(at + 1, place + 1).data_type == "f" for name, at, place in self._formulas
        )

    def _fill_in_results(self) -> None:
        """Of formulas. A workbook gives either those or their results."""
        with warnings.catch_warnings(action="ignore"):
            results = load_workbook(BytesIO(self._bytes), read_only=True, data_only=True)
        for name, grid in self.grids.items():
            for row, values in zip(grid, results[name].iter_rows(values_only=True), strict=False):
                for at, value in enumerate(values[: len(row)]):
                    row[at] = value if row[at] is Gap.NO_RESULT and value is not None else row[at]


def _value(cell: Any) -> Any:
    if cell.data_type == "f":
        return Gap.NO_RESULT
    return unescape(str(cell.value)) if isinstance(cell.value, str | CellRichText) else cell.value


def _is_odd(found: Any, cell: Any) -> bool:
    """Whether a cell that means the right value has it in the wrong type, or holds what was not taken in."""
    return (found is None) != (cell in (None, "")) or (isinstance(found, str) and found != cell)


def _write(target: Any, cell: Any, row: OutputRow, column: Column) -> None:
    """A colour, a note or a format that a person has given the cell stays."""
    (_, value, code), (colour, why) = typed(cell, column), doubt(row, column)
    _set(target, value)
    if code and re.fullmatch(r"General|@|0(\.0+)?", target.number_format):
        target.number_format = code
    is_ours = str(target.fill.fgColor.rgb)[2:] in COLOURS.values()
    if is_ours or (colour and not target.fill.fill_type):
        target.fill = PatternFill("solid", COLOURS[colour]) if colour else PatternFill()
    is_our_note = target.comment and target.comment.text.startswith(tuple(REASONS.values()))
    if not target.comment or is_our_note or (is_ours and column.keys == ("status",)):
        target.comment = Comment(why[:LONGEST_NOTE], "", width=260) if why else None


def _set(target: Any, value: Any) -> None:
    target.value = _escaped(within_a_cell(value)) if isinstance(value, str) else value
    if isinstance(value, str):
        target.data_type = "s"  # text is never a formula


def _escaped(text: str) -> str:
    return str(ILLEGAL_CHARACTERS_RE.sub(lambda found: f"_x{ord(found[0]):04X}_", text))


def _clear(rows: Iterable[Iterable[Any]]) -> None:
    for cell in (cell for row in rows for cell in row if not isinstance(cell, MergedCell)):
        cell.value, cell.comment, cell.style = None, None, "Normal"


def _close_up(sheet: Any, dropped: list[int]) -> None:
    last, right = sheet.max_row, get_column_letter(sheet.max_column)
    for count, (row, following) in enumerate(zip(dropped, [*dropped[1:], last + 1], strict=False), 1):
        if following > row + 1:
            sheet.move_range(f"A{row + 1}:{right}{following - 1}", rows=-count)
    if dropped:
        sheet.delete_rows(last - len(dropped) + 1, len(dropped))


def _count(archive: ZipFile, part: str) -> int:
    return sum(name.startswith(f"xl/{part}") and "_rels" not in name for name in archive.namelist())
