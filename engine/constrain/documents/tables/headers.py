"""Finding a table's header, and for a CSV its separator. A title may stand above the header."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from constrain.documents.reading import UnreadableError
from constrain.documents.tables.grids import GridRow, cell_text, separated_rows
from constrain.documents.tables.rows import find_column

TITLE_ROWS = 50  # the header must be among this many first rows


class _HeaderGuess(NamedTuple):
    separator: str
    header: GridRow
    fitting: int  # how many of the rows below the header have its number of cells
    rows: int

    @property
    def rank(self) -> tuple[bool, int, int]:
        return 2 * self.fitting >= self.rows, -self.header.number, len(self.header.cells)


def names_in(row: GridRow) -> list[str]:
    return [cell_text(cell).strip() for cell in row.cells]


def header_in(rows: Sequence[GridRow], needed: Sequence[str]) -> GridRow | None:
    """The first row with the `needed` names. A title may be such a name too, but wider rows follow it."""
    fitting = [row for row in rows if _width(row) and _has_columns(row, needed)]
    if not needed:  # any row would do, so the first of the widest is taken
        return max(fitting, key=_width, default=None)
    for row in (row for row in fitting if _width(row) > 1):
        below = [_width(below) > 1 for below in rows if below.number > row.number and _width(below)]
        if row is fitting[0] or 2 * sum(below) > len(below):
            return row
    return next(iter(fitting), None)


def separator_and_header(lines: Sequence[str], separators: str, needed: Sequence[str]) -> tuple[str, GridRow]:
    """The first separator is the usual one. Raises UnreadableError, also if two readings are as good."""
    tried, readings = {mark: list(separated_rows(lines, mark)) for mark in separators}, []
    for mark, rows in tried.items():
        header = header_in(rows, needed)
        if header and (len(header.cells) > 1 or mark == separators[0]):
            below = [len(row.cells) for row in rows if row.number > header.number and _width(row)]
            readings.append(_HeaderGuess(mark, header, below.count(len(header.cells)), len(below)))
    if not readings:
        raise no_header([row for rows in tried.values() for row in rows], needed)
    best = max(
        readings, key=lambda reading: reading.rank if needed else (reading.rank[0], _width(reading.header))
    )
    for other in readings if len(best.header.cells) == 1 else ():
        if other.header.number > best.header.number and other.fitting == other.rows > 1:
            raise UnreadableError(
                "missing_column",
                f"it has either one column, or a title above a header in line {other.header.number} with "
                f"{other.separator!r} between its columns; say which with --separator",
            )
    return best.separator, best.header


def distinct(names: Sequence[str], needed: Sequence[str]) -> list[str]:
    """Columns of one name become `name.1`, `name.2` and so on. Raises UnreadableError if it is `needed`."""
    counts, seen, result = Counter(names), Counter[str](), []
    for name in names:
        seen[name] += 1
        result.append(f"{name}.{seen[name]}" if name and counts[name] > 1 else name)
    for name in needed:
        if counts[found := find_column(names, name) or ""] > 1 and found:
            cause = f"{counts[found]} columns are named {found!r}; name one as {found}.1 or {found}.2"
            raise UnreadableError("missing_column", cause)
    return result


def no_header(rows: Sequence[GridRow], needed: Sequence[str]) -> UnreadableError:
    def likeness(row: GridRow) -> tuple[int, int, int]:
        names = names_in(row)
        words = sum(bool(name) and len(name) < 40 for name in names)
        return sum(bool(find_column(names, name)) for name in needed), min(words, 2), -row.number

    if not (filled := [row for row in rows if _width(row)]):
        return UnreadableError("empty", "the table is empty")
    names = names_in(max(filled, key=likeness))
    missing = next((name for name in needed if not find_column(names, name)), "text")
    listed = ", ".join(name[:40] for name in names[:50] if name)
    hint = "; name one with --text-column, or read the file whole with --input-format text"
    return UnreadableError(
        "missing_column",
        f"no column {missing!r}; the columns are: {listed}{hint if missing == 'text' else ''}",
    )


def _has_columns(row: GridRow, needed: Sequence[str]) -> bool:
    names = names_in(row)
    return all(find_column([*names, *distinct(names, ())], name) for name in needed)


def _width(row: GridRow) -> int:
    return sum(map(bool, names_in(row)))
