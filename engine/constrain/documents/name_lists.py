"""Lists of known names, such as a company's suppliers, each with the other columns of its row."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from io import StringIO
from os import PathLike
from pathlib import Path
from typing import Any

from constrain.documents.decoding import decoded
from constrain.documents.document import is_text, not_text
from constrain.documents.labels import plain_label
from constrain.documents.reading import ReadOptions, UnreadableError, read_as
from constrain.documents.tables.entries import table_entries, table_format
from constrain.documents.tables.grids import SEPARATORS, Gap, GridRow, cell_text, separated_rows
from constrain.documents.tables.headers import TITLE_ROWS, distinct
from constrain.documents.tables.workbooks import sheets
from constrain.errors import InputError

NAME_HEADING = re.compile(
    r"(?:\w+[ _-]?)?(?:name|naam)s?(?: ?1)?|nom(?:bre|e)?|nazwa|raison sociale|raz[oó]n social|(?:ال)?اسم.*"
    r"|suppliers?|vendors?|customers?|company|firma|lieferant|fournisseur|proveedor|المورد"
    r"|seller|merchant|ragione sociale|fornitore|fornecedor|leverancier",
    re.IGNORECASE,
)
_CODE_KEY = re.compile(r"(?:^|_|(?<=[a-z])(?=[A-Z]))(?i:number|no|nr|id|code|sku|ref\w*)$")
_FIGURES = re.compile(r"\d{2}|^\d$|@")  # a heading has none, though it may be "Address 2"


@dataclass(frozen=True)
class NameList:
    """The names for one field. Two lists are equal if they have the same content."""

    key: str  # the field, as the user wrote it
    sha256: str
    columns: Sequence[str] = field(compare=False)  # those after the name
    rows: Sequence[Sequence[str]] = field(compare=False, repr=False)  # each begins with its name
    path: str | None = field(compare=False, default=None)
    encoding: str = field(compare=False, default="utf-8")

    def details(self, rows: Iterable[int]) -> dict[str, str | None]:
        """The other columns. If a name has several rows, a cell on which they differ is None."""
        _, *cells = zip(*(self.rows[at] for at in rows), strict=True)
        filled = ({*filter(None, own)} for own in cells)
        return {
            name: own.pop() if len(own) == 1 else None for name, own in zip(self.columns, filled, strict=True)
        }


def name_lists(given: Any, encoding: str = "utf-8") -> tuple[NameList, ...]:
    """From a mapping of fields to lists, or from texts such as "vendor=suppliers.csv". Raises InputError."""
    if isinstance(given, Mapping):
        return tuple(name_list(str(key), source, encoding) for key, source in given.items())
    lists = []
    for entry in given if isinstance(given, Iterable) and not isinstance(given, str) else [given]:
        key, _, file = map(str.strip, entry.partition("=")) if isinstance(entry, str) else ("", "", "")
        if not (isinstance(entry, NameList) or (key and file)):
            raise InputError(
                f"--match takes a field and its list, as in vendor=suppliers.csv, not {entry!r:.80}"
            )
        lists.append(entry if isinstance(entry, NameList) else name_list(key, file, encoding))
    return tuple(lists)


def name_list(key: str, source: str | PathLike[str] | Iterable[Any], encoding: str = "utf-8") -> NameList:
    """From a file, or from names or rows. Raises InputError."""
    path = Path(source).expanduser() if isinstance(source, str | PathLike) else None
    try:
        header, body = _read(path, key, encoding) if path else _of_entries(source)
        columns, rows = _named_first(header, body, key)
    except (OSError, ValueError, LookupError, UnreadableError) as error:
        place = source if path else f"the list for {key}"
        raise InputError(f"{place}: {getattr(error, 'strerror', None) or error}") from None
    sha256 = hashlib.sha256(json.dumps([columns, rows]).encode()).hexdigest()
    return NameList(key, sha256, columns, rows, str(path.resolve()) if path else None, encoding)


_Table = tuple[list[str], list[list[str]]]  # the header, which is empty if there is none, and the rows


def _read(path: Path, key: str, encoding: str) -> _Table:
    kind = table_format(path, reading := ReadOptions())
    if kind == "workbook":
        with read_as("a workbook", "office"), path.open("rb") as file:
            grids = ([*filter(_width, sheet.rows)] for sheet in sheets(file, reading))
            return _of_grid(next(filter(None, grids), []), key, is_ruled=True)
    if kind in ("parquet", "jsonl"):
        entries = [*table_entries(path, reading, ())]
        if fault := next((entry for entry in entries if isinstance(entry.row, str)), None):
            raise ValueError(f"line {fault.number}: {fault.row}")
        return _of_entries([entry.row for entry in entries])
    # The encoding is that of the documents, which the list need not share.
    text = decoded(data := path.read_bytes(), "utf-8")
    if cause := not_text(text := text if is_text(text) else decoded(data, encoding)):
        raise ValueError(cause)
    if path.suffix.lower() == ".json":
        return _of_entries(json.loads(text))
    lines = [*StringIO(text)]
    if separator := _separator(lines[:TITLE_ROWS], SEPARATORS if kind else "\t", key):
        rows = separated_rows(lines, separator)
    else:
        rows = (GridRow(number, [_unquoted(line.strip())]) for number, line in enumerate(lines, 1))
    return _of_grid([row for row in rows if row.fault or _width(row)], key, is_ruled=False)


def _separator(lines: Sequence[str], separators: str, key: str) -> str | None:
    """None if the lines are whole names, which may have commas of their own, as in "Acme, Inc."."""
    ranked = []
    for mark in separators:
        rows = [row for row in separated_rows(lines, mark) if _width(row)]
        width, count = next(iter(Counter(len(row.cells) for row in rows).most_common()), (0, 0))
        has_header = _headed_at(rows, key) is not None
        is_prose = mark == "," and all(re.search(",(?! )", line) is None for line in lines)
        is_prose &= not any(_FIGURES.search(cell) for row in rows for cell in row.cells[1:])
        if has_header or (width > 1 and count > 0.7 * len(rows) and not is_prose):
            ranked.append((has_header, count * (width > 1), mark != ",", mark))
    return max(ranked)[-1] if ranked else None


def _headed_at(rows: Sequence[GridRow], key: str) -> int | None:
    """The first row of several cells, or the first of the widest, if it has a heading for the names."""
    wide = [at for at, row in enumerate(rows[:TITLE_ROWS]) if _width(row) > 1]
    tried = [wide[0], max(wide, key=lambda at: _width(rows[at]))] if wide else []
    return next((at for at in tried if any(_heads_names(cell, key) for cell in _texts(rows[at]))), None)


def _of_grid(rows: Sequence[GridRow], key: str, is_ruled: bool) -> _Table:
    """A first row is taken for a name unless it looks like a header, so that no name is lost."""
    at = _headed_at(rows, key)
    wide = [at for at, row in enumerate(rows[:TITLE_ROWS]) if _width(row) > 1]
    figures = [any(map(_FIGURES.search, _texts(rows[at]))) for at in wide]
    if at is None and wide and not figures[0] and 2 * sum(figures) >= len(figures):
        at = wide[0]
    elif not wide and rows and any(_heads_names(cell, key) for cell in _texts(rows[0])):
        at = 0
    header, body = ([], rows) if at is None else (_texts(rows[at]), rows[at + 1 :])
    table = []
    for row in body:
        cells, fault = _texts(row), row.fault
        if header and not is_ruled and any(cells[len(header) :]):
            fault = "it has more cells than the header; a cell with a separator in it needs quotes"
        if Gap.NO_RESULT in row.cells:
            fault = f"it holds {Gap.NO_RESULT.value}"
        if fault:
            raise ValueError(f"row {row.number}: {fault}")
        table += [cells] if cells != header else []  # joined files repeat it
    return header, table


def _of_entries(entries: Any) -> _Table:
    entries = [*entries] if isinstance(entries, Iterable) and not isinstance(entries, Mapping) else [None]
    if all(isinstance(entry, str) for entry in entries):
        return [], [[_tidy(entry)] for entry in entries]
    if not all(isinstance(entry, Mapping) for entry in entries):
        raise ValueError("it must be a list of names, or of rows that each begin with a name")
    header = [*dict.fromkeys(name for entry in entries for name in entry)]
    return [*map(str, header)], [[_tidy(entry.get(name)) for name in header] for entry in entries]


def _named_first(header: list[str], body: list[list[str]], key: str) -> _Table:
    """Without empty columns that have no heading, and without rows that have no name."""
    width = max(map(len, [header, *body]))
    header, *body = ([*row, *[""] * (width - len(row))] for row in (header, *body))
    used = [at for at in range(width) if header[at] or any(row[at] for row in body)]
    first = _name_column(header, body, used, key) if used else 0
    others = [at for at in used if at != first]
    if not (rows := [[row[first], *(row[at] for at in others)] for row in body if used and row[first]]):
        raise ValueError("it has no names")
    return distinct([header[at] or f"column{at + 1}" for at in others], ()), rows


def _name_column(header: list[str], body: list[list[str]], used: list[int], key: str) -> int:
    """The first, unless another has the field's name, or the first holds codes and another the names."""

    def holds(at: int, fits: Callable[[str], bool]) -> bool:
        return 2 * sum(fits(row[at]) for row in body[:TITLE_ROWS]) > len(body[:TITLE_ROWS])

    first, last_key = used[0], key.rpartition(".")[2]
    is_numbered = holds(first, _is_number)
    has_codes = is_numbered or (holds(first, _is_code) and not _heads_names(header[first], key))
    if not has_codes or _CODE_KEY.search(last_key):
        return next((at for at in used if header[at].casefold() == key.casefold()), first)
    columns = [at for at in used[1:] if _heads_names(header[at], key)]
    if is_numbered and NAME_HEADING.fullmatch(last_key):  # the field is for a name, whatever heads it
        columns += [at for at in used[1:] if holds(at, lambda cell: bool(cell) and not _is_number(cell))]
    return next(iter(columns), first)


def _is_number(cell: str) -> bool:
    return 3 * sum(map(str.isdigit, cell)) > len(cell)


def _is_code(cell: str) -> bool:
    return cell.isupper() and " " not in cell


def _heads_names(cell: str, key: str) -> bool:
    return bool(NAME_HEADING.fullmatch(cell)) or cell.casefold() in (
        key.casefold(),
        *key.casefold().split("."),
    )


def _unquoted(line: str) -> str:
    return line[1:-1].replace('""', '"') if re.fullmatch(r'"(?:[^"]|"")*"', line) else line


def _texts(row: GridRow) -> list[str]:
    return [*map(_tidy, row.cells)]


def _tidy(cell: Any) -> str:
    return " ".join(plain_label(cell_text(cell)).split())


def _width(row: GridRow) -> int:
    return sum(bool(cell_text(cell).strip()) for cell in row.cells)
