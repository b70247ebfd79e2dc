"""Rows of cells, and reading those of a CSV or TSV as a stream."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, time
from decimal import Decimal
from enum import Enum
from typing import Any, NamedTuple

SEPARATORS = ",;\t|"

csv.field_size_limit(2**31 - 1)  # a cell may be a whole document


class Gap(Enum):
    """A cell that gives no value but is not empty. The value says what it holds."""

    NO_RESULT = "a formula with no saved result; open the file in a spreadsheet and save it"
    STRUCK = "only text that is struck out"


class GridRow(NamedTuple):
    number: int  # the line or the spreadsheet row in which it begins, from 1
    cells: Sequence[Any]
    fault: str | None = None


def separated_rows(lines: Iterable[str], separator: str) -> Iterator[GridRow]:
    """The rows of a CSV or TSV. An unclosed quote spoils only its own line, and the next are read again."""
    source, again, taken = iter(lines), deque[str](), list[str]()

    def feed() -> Iterator[str]:
        while (line := again.popleft() if again else next(source, None)) is not None:
            taken.append(line)
            yield line

    number, width, is_quoted = 1, 0, separator != "\t"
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
        # Many programs write TSV with no quoting at all, and then two stray quotes may enclose whole rows.
        is_quoted = is_quoted or (
            not row.fault and any('"' in cell and _quoted(cell) in "".join(taken) for cell in row.cells)
        )
        share = 0 if is_quoted else _share_of_rows(taken, width)
        if row.fault or share == 1:
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
            row = GridRow(number, taken[0].rstrip("\n").split("\t")) if separator == "\t" else row
        elif share > 0.5:
            row = GridRow(
                number,
                (),
                f"its quotes enclose {len(taken)} lines, which may be one cell or rows of their own",
            )
        number, width = number + len(taken), max(width, len(row.cells))
        yield row


def _quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"'


def _share_of_rows(lines: Sequence[str], width: int) -> float:
    """Of the lines after the first, how many look like a TSV's rows. Their last cells may be missing."""
    are_rows = [0 < line.count("\t") < width and line[0] != "\t" for line in lines if line.strip()]
    return sum(are_rows[1:]) / len(are_rows[1:]) if len(are_rows) > 1 and are_rows[0] else 0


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
