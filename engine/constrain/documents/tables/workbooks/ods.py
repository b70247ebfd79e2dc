"""An OpenDocument spreadsheet, as LibreOffice saves it."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from decimal import Decimal
from itertools import accumulate
from typing import Any, BinaryIO

from constrain.documents.open_document import LINE_THROUGH, opened, repeats
from constrain.documents.reading import MEGA, ReadOptions
from constrain.documents.tables.grids import Gap, GridRow, cell_text
from constrain.documents.tables.workbooks.cells import Sheet, shown, standing

_HIDDEN = "//style:style[style:table-properties/@table:display = 'false']/@style:name"
_DEFAULT_STYLE = "table:default-cell-style-name"
_CELL_BYTES = 8  # in memory, besides its text


def sheets(file: BinaryIO, reading: ReadOptions) -> Iterator[Sheet]:
    document, size = opened(file, reading), 0
    hidden = {*map(str, document.content.xpath(_HIDDEN))}
    strikes = _strikes(document)

    def rows_of(table: Any) -> Iterator[GridRow]:
        nonlocal size
        number, columns = 1, table.get_elements(".//table:table-column")
        ends = [*accumulate(repeats(column, "columns") for column in columns)]
        defaults = [*(column.get_attribute_string(_DEFAULT_STYLE) for column in columns), None]

        def runs_in(row: Any) -> Iterator[tuple[Any, int]]:
            at = 0
            for cell in row.children:
                value, count = _value(cell), repeats(cell, "columns")
                if value is not None and any(strikes.values()):
                    style = cell.get_attribute_string("table:style-name") or row.get_attribute_string(
                        _DEFAULT_STYLE
                    )
                    is_struck = strikes.get(style or defaults[bisect_right(ends, at)] or "", False)
                    value = _standing(cell, value, is_struck, strikes)
                yield value, count
                at += count

        for row in table.get_elements(".//table:table-row"):
            runs, times = [*runs_in(row)], repeats(row, "rows")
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


def _strikes(document: Any) -> dict[str, bool]:
    """Whether each style strikes its text out, if it or one that it builds on says either."""
    parts = [*([document.styles] if "styles.xml" in document.container.parts else []), document.content]
    styles = {
        style.get_attribute_string("style:name"): style
        for part in parts
        for style in part.get_elements("//style:style")
    }
    strikes = {}
    for name, style in styles.items():
        for _ in styles:  # at most so many steps, since they may form a ring
            if lines := style.xpath(f"style:text-properties/{LINE_THROUGH}"):
                strikes[name] = "none" not in map(str, lines)
            if lines or (style := styles.get(style.get_attribute_string("style:parent-style-name"))) is None:
                break
    return strikes


def _standing(cell: Any, value: Any, is_struck: bool, strikes: Mapping[str, bool]) -> Any:
    def runs_in(element: Any, is_struck: bool) -> Iterator[tuple[str, bool]]:
        is_struck = strikes.get(element.get_attribute_string("text:style-name"), is_struck)
        if element.tag not in ("text:p", "text:span", "text:a"):
            yield str(element), is_struck
            return
        yield element.text, is_struck
        for child in element.children:
            yield from runs_in(child, is_struck)
            yield child.tail, is_struck

    lines = [[run for run in runs_in(line, is_struck) if run[0]] for line in cell.get_elements("text:p")]
    if len(kinds := {kind for line in lines for _, kind in line} or {is_struck}) == 1:
        return standing([(value, kinds.pop())])
    return standing(run for line in lines for run in (*line, ("\n", False)))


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
