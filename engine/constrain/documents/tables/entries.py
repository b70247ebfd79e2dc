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
from constrain.documents.reading import MEGA, ReadOptions, UnreadableError, read_as
from constrain.documents.tables.grids import SEPARATORS, Gap, GridRow, cell_text, separated_rows
from constrain.documents.tables.headers import (
    TITLE_ROWS,
    distinct,
    header_in,
    names_in,
    no_header,
    separator_and_header,
)
from constrain.documents.tables.rows import JSONL_SUFFIXES, find_column, parse_row
from constrain.documents.tables.workbooks import sheets

_FORMATS = {
    **dict.fromkeys(JSONL_SUFFIXES, "jsonl"),
    ".csv": "csv",
    ".tsv": "tsv",
    **dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods"), "workbook"),
    ".parquet": "parquet",
}
_PARQUET_ROWS = 64


class TableEntry(NamedTuple):
    number: int  # the line or the row, from 1
    row: dict[str, Any] | str  # the cells by column name, or a message that says what is wrong
    sheet: str | None = None  # the sheet's name, for each sheet after the first


def table_format(path: Path, reading: ReadOptions) -> str | None:
    """The format of a table, or None for a file that is one document."""
    kind = reading.input_format or ("lines" if path is STANDARD_INPUT else _FORMATS.get(path.suffix.lower()))
    return None if kind == "text" else kind


def table_entries(path: Path, reading: ReadOptions, needed: Sequence[str]) -> Iterator[TableEntry]:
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
                yield from _separated(
                    lines, reading.separator or ("\t" if kind == "tsv" else ",") + SEPARATORS, needed
                )
            else:
                filled = ((number, line.rstrip("\n")) for number, line in enumerate(lines, 1) if line.strip())
                yield from (
                    TableEntry(at, _parsed(line) if kind == "jsonl" else {"text": line})
                    for at, line in filled
                )


def _lines(blocks: Iterable[str], reading: ReadOptions) -> Iterator[str]:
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


def _separated(lines: Iterator[str], separators: str, needed: Sequence[str]) -> Iterator[TableEntry]:
    lines = (line.removeprefix("\ufeff") for line in lines)  # files joined with `cat` have one in the middle
    first = list(islice(lines, TITLE_ROWS))
    try:
        separator, header = separator_and_header(first, separators, needed)
    except UnreadableError:
        if cause := not_text("".join(first)):
            raise UnreadableError("unreadable", cause) from None
        raise
    yield from _below(header, separated_rows(chain(first, lines), separator), needed)


def _workbook(path: Path, reading: ReadOptions, needed: Sequence[str]) -> Iterator[TableEntry]:
    """The rows of every sheet that has the `needed` columns.

    Other sheets are skipped as notes or summaries. One that seems to misspell a column gives an error.
    """
    seen: list[GridRow] = []
    doubtful: list[TableEntry] = []
    found = 0
    with open_bytes(path) as file:
        for name, rows in sheets(file, reading):
            seen += (first := list(islice(rows, TITLE_ROWS)))
            if header := header_in(first, needed):
                for entry in _below(header, chain(first, rows), needed, is_ruled=True):
                    yield entry._replace(sheet=name if found else None)
                found += 1
            elif any(
                get_close_matches(n.lower(), [*map(str.lower, names_in(row))], 1, 0.8)
                for n in needed
                for row in first[:5]
                if n.lower() not in map(str.lower, names_in(row))
            ):
                doubtful.append(TableEntry(1, f"in the sheet {name!r}, {no_header(first, needed)}", name))
    if not found:
        raise no_header(seen, needed)
    yield from doubtful


def _parquet(path: Path, needed: Sequence[str]) -> Iterator[TableEntry]:
    from pyarrow.parquet import ParquetFile

    with open_bytes(path) as file:
        table = ParquetFile(file, pre_buffer=False, buffer_size=MEGA)
        if not header_in(names := [GridRow(0, table.schema_arrow.names)], needed):
            raise no_header(names, needed)
        rows = (row for batch in table.iter_batches(_PARQUET_ROWS) for row in batch.to_pylist())
        yield from (TableEntry(number, row) for number, row in enumerate(rows, 1))


def _below(
    header: GridRow, rows: Iterable[GridRow], needed: Sequence[str], is_ruled: bool = False
) -> Iterator[TableEntry]:
    """The rows below the header.

    In a CSV, a row with too many cells is an error, since an unquoted separator has cut a text short. That
    cannot happen in a spreadsheet, which `is_ruled`.
    """
    given = names_in(header)
    names, heading = distinct(given, needed), sorted(name.casefold() for name in given if name)
    wanted = {*filter(None, (find_column(names, name) for name in needed))}
    for number, cells, fault in rows:
        texts = [cell_text(cell).strip() for cell in cells]
        has_gap = any(
            isinstance(cell, Gap) and name in wanted for name, cell in zip(names, cells, strict=False)
        )
        if number <= header.number or not (fault or has_gap or any(texts)):
            continue
        filled = [text for text in texts if text]
        # Joined tables repeat their header, perhaps in another order.
        if texts == given or (
            len(filled) == len(heading) > 1 and sorted(map(str.casefold, filled)) == heading
        ):
            names = distinct([find_column(given, text) or text for text in texts], needed)
            continue
        if any(texts[len(names) :]) and not is_ruled:
            fault = "the row has more cells than the header; a cell with a separator in it needs quotes"
        row = dict(zip(names, chain(cells, [None] * len(names)), strict=False))
        row |= {name: row[f"{name}.1"] for name in given if name not in row}  # an `id` may be there twice
        yield TableEntry(number, fault or row)
