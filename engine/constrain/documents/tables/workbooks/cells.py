"""What the formats of workbooks share: a sheet, and a cell's value as the spreadsheet shows it."""

import re
from collections.abc import Iterable, Iterator
from datetime import timedelta
from typing import Any, NamedTuple

from constrain.documents.tables.grids import Gap, GridRow

_ESCAPED = re.compile("_x(00[01][0-9A-Fa-f])_")  # how Excel writes a control character, such as a line end


class Sheet(NamedTuple):
    name: str
    rows: Iterator[GridRow]


def standing(runs: Iterable[tuple[Any, bool]]) -> Any:
    """A cell without what is struck out. It is one value or several runs of text, each struck out or not."""
    values = [(value, is_struck) for value, is_struck in runs if value not in (None, "")]
    kept = [value for value, is_struck in values if not is_struck]
    if len(kept) < len(values):
        return "".join(kept).strip() or Gap.STRUCK
    return "".join(kept) if len(kept) > 1 else next(iter(kept), None)


def shown(value: Any, number_format: str) -> Any:
    """00123 is stored as 123, and 20% as 0.2."""
    if isinstance(value, str):
        text = _ESCAPED.sub(lambda found: chr(int(found[1], 16)), value)
        return re.sub(r"\r\r?\n?", "\n", text) or None
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
        sign = "-" if value.days < 0 else ""
        return f"{sign}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    if isinstance(value, float):
        value = int(value) if value.is_integer() and abs(value) < 1e15 else float(f"{value:.15g}")
    if type(value) is int and (padded := re.fullmatch(r'((?:"[^"]*"|\\.)*)(0{2,})', number_format)):
        return re.sub(r'["\\]', "", padded[1]) + str(value).zfill(len(padded[2]))
    return f"{value * 100:.13g}%" if type(value) in (int, float) and number_format.endswith("%") else value
