"""The rows of a table, by the names in its header. Tables are streamed, so their size has no limit."""

from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from io import StringIO
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from constrain.documents.decoding import decoded_blocks
from constrain.documents.document import not_text
from constrain.documents.paths import STANDARD_INPUT, open_bytes
from constrain.documents.reading import MEGA, Reading, UnreadableError, read_as
from constrain.documents.tables.grids import SEPARATORS, Gap, GridRow, cell_text, separated_rows
from constrain.documents.tables.rows import JSONL_SUFFIXES, find_column, parse_row
from constrain.documents.tables.workbooks import sheets

_FORMATS = {
    **dict.fromkeys(JSONL_SUFFIXES, "jsonl"),
    ".csv": "csv",
    ".tsv": "tsv",
    **dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods"), "workbook"),
    ".parquet": "parquet",
}
_TITLE_ROWS = 50  # the header must be among this many first rows
_PARQUET_ROWS = 64


class Entry(NamedTuple):
    number: int  # the line or the row, from 1
    row: dict[str, Any] | str  # the cells by column name, or a message that says what is wrong
    sheet: str | None = None  # the sheet's name, for each sheet after the first


def table_format(path: Path, reading: Reading) -> str | None:
    """The format of a table, or None for a file that is one document."""
    kind = reading.input_format or ("lines" if path is STANDARD_INPUT else _FORMATS.get(path.suffix.lower()))
    return None if kind == "text" else kind


def table_entries(path: Path, reading: Reading, needed: Sequence[str]) -> Iterator[Entry]:
    """The rows of a table. Raises UnreadableError, also if the header lacks a `needed` column."""
    kind = table_format(path, reading)
    if kind == "parquet":
        with read_as("a Parquet file", "parquet"):
            yield from _parquet(path, needed)
    elif kind == "workbook":
        with read_as("a workbook", "office"):
            yield from _workbook(path, reading, needed)
    else:
        with read_as("a table"), open_bytes(path) as file:
            lines = _lines(decoded_blocks(file, reading.encoding), reading)
            if kind in ("csv", "tsv"):
                yield from _separated(lines, "\t" if kind == "tsv" else ",", needed)
            else:
                filled = ((number, line.rstrip("\n")) for number, line in enumerate(lines, 1) if line.strip())
                yield from (
                    Entry(at, _parsed(line) if kind == "jsonl" else {"text": line}) for at, line in filled
                )


def _lines(blocks: Iterable[str], reading: Reading) -> Iterator[str]:
    pieces, length = [], 0
    for piece in (piece for block in blocks for piece in StringIO(block)):
        pieces.append(piece)
        reading.check_limit("max_file_mb", (length := length + len(piece)) / MEGA, "MB or more in one line")
        if piece.endswith("\n"):
            yield "".join(pieces)
            pieces, length = [], 0
    yield from filter(None, ["".join(pieces)])


def _parsed(line: str) -> dict[str, Any] | str:
    try:
        return parse_row(line)
    except ValueError as error:
        return str(error)


def _separated(lines: Iterator[str], usual: str, needed: Sequence[str]) -> Iterator[Entry]:
    """The rows of a CSV or TSV, split by the separator that gives the widest usable header."""
    first = list(islice(lines, _TITLE_ROWS))
    tried = {mark: list(separated_rows(first, mark)) for mark in usual + SEPARATORS}
    headers = {mark: header for mark, rows in tried.items() if (header := _header(rows, needed))}
    if not headers:
        if cause := not_text("".join(first)):
            raise UnreadableError("unreadable", cause)
        raise _no_header([row for rows in tried.values() for row in rows], needed)
    separator = max(headers, key=lambda mark: len(headers[mark].cells))
    rows = separated_rows(chain(first, lines), separator)
    yield from _below(headers[separator], rows, needed)


def _workbook(path: Path, reading: Reading, needed: Sequence[str]) -> Iterator[Entry]:
    """The rows of every sheet that has the `needed` columns.

    Other sheets are skipped as notes or summaries. One that seems to misspell a column gives an error.
    """
    seen: list[GridRow] = []
    doubtful: list[Entry] = []
    found = 0
    with open_bytes(path) as file:
        for name, rows in sheets(file, reading):
            seen += (first := list(islice(rows, _TITLE_ROWS)))
            if header := _header(first, needed):
                for entry in _below(header, chain(first, rows), needed, is_ruled=True):
                    yield entry._replace(sheet=name if found else None)
                found += 1
            elif any(
                get_close_matches(n.lower(), [*map(str.lower, _names(row))], 1, 0.8)
                for n in needed
                for row in first[:5]
                if n.lower() not in map(str.lower, _names(row))
            ):
                doubtful.append(Entry(1, f"in the sheet {name!r}, {_no_header(first, needed)}", name))
    if not found:
        raise _no_header(seen, needed)
    yield from doubtful


def _parquet(path: Path, needed: Sequence[str]) -> Iterator[Entry]:
    from pyarrow.parquet import ParquetFile

    with open_bytes(path) as file:
        table = ParquetFile(file, pre_buffer=False, buffer_size=MEGA)
        if not _header(names := [GridRow(0, table.schema_arrow.names)], needed):
            raise _no_header(names, needed)
        rows = (row for batch in table.iter_batches(_PARQUET_ROWS) for row in batch.to_pylist())
        yield from (Entry(number, row) for number, row in enumerate(rows, 1))


def _names(row: GridRow) -> list[str]:
    return [cell_text(cell).strip() for cell in row.cells]


def _header(rows: Sequence[GridRow], needed: Sequence[str]) -> GridRow | None:
    fitting = [row for row in rows if any(_names(row)) and all(find_column(_names(row), n) for n in needed)]
    # Prefer a row with several cells, since a title may be the same word as a column's name.
    return next((row for row in fitting if sum(map(bool, _names(row))) > 1), fitting[0] if fitting else None)


def _no_header(rows: Sequence[GridRow], needed: Sequence[str]) -> UnreadableError:
    def likeness(row: GridRow) -> tuple[int, int, int]:
        names = _names(row)
        words = sum(bool(name) and len(name) < 40 for name in names)
        return sum(bool(find_column(names, name)) for name in needed), min(words, 2), -row.number

    if not (filled := [row for row in rows if any(_names(row))]):
        return UnreadableError("empty", "the table is empty")
    names = _names(max(filled, key=likeness))
    missing = next(name for name in needed if not find_column(names, name))
    listed = ", ".join(name[:40] for name in names[:50] if name)
    hint = "; name one with --text-column, or read the file whole with --input-format text"
    return UnreadableError(
        "missing_column",
        f"no column {missing!r}; the columns are: {listed}{hint if missing == 'text' else ''}",
    )


def _below(
    header: GridRow, rows: Iterable[GridRow], needed: Sequence[str], is_ruled: bool = False
) -> Iterator[Entry]:
    """The rows below the header.

    In a CSV, a row with too many cells is an error, since an unquoted separator has cut a text short. That
    cannot happen in a spreadsheet, which `is_ruled`.
    """
    names = _names(header)
    places = [at for at, name in enumerate(names) if find_column(needed, name)]
    for number, cells, fault in rows:
        texts = [cell_text(cell).strip() for cell in cells]
        has_gap = any(isinstance(cell, Gap) for at in places for cell in cells[at : at + 1])
        if number <= header.number or texts == names or not (fault or has_gap or any(texts)):
            continue
        if any(texts[len(names) :]) and not is_ruled:
            fault = "the row has more cells than the header; a cell with a separator in it needs quotes"
        row: dict[str, Any] = {}
        for name, cell in zip(names, chain(cells, [None] * len(names)), strict=False):
            row.setdefault(name, cell)
        yield Entry(number, fault or row)
