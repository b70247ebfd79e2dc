"""JSONL: one document per line."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any

from constrain.documents.document import ENCODING_HINT, Document, Problem

SUFFIXES = (".jsonl", ".ndjson")


def numbered_lines(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    return ((row, line.rstrip("\n")) for row, line in enumerate(lines, 1) if line.strip())


def parse_row(line: str) -> dict[str, Any]:
    """Raises ValueError with the cause."""
    if "\0" in line:
        raise ValueError(f"the line is not text; {ENCODING_HINT}")
    try:
        # Files joined with `cat` carry a byte-order mark in the middle.
        row = json.loads(line.removeprefix("\ufeff"), parse_float=Decimal, strict=False)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"the line is not JSON: {getattr(error, 'msg', error)}") from None
    if not isinstance(row, dict):
        raise ValueError("the line is not a JSON object")
    return row


def column(row: Mapping[str, Any], name: str) -> Any:
    """The value under `name`, or under a key that differs only in case and spaces. Raises ValueError."""
    similar = (key for key in row if key.strip().casefold() == name.casefold())
    key = name if name in row else next(similar, None)
    if key is None:
        raise ValueError(f"no column {name!r}; the row has: {', '.join(row) or 'none'}")
    return row[key]


def row_document(
    line: str, path: str, number: int, text_columns: Sequence[str], id_column: str | None
) -> Document:
    identifier = f"{path}:{number}"
    try:
        row = parse_row(line)
        if id_column or any(key.strip().casefold() == "id" for key in row):
            identifier = _cell(row, id_column or "id") or identifier
        text = "\n\n".join(filter(None, (_cell(row, name) for name in text_columns)))
    except ValueError as error:
        return Document(identifier, "", path, number, Problem("bad_row", str(error)))
    return Document(identifier, text, path, number, columns=row)


def _cell(row: dict[str, Any], name: str) -> str:
    value = column(row, name)
    if isinstance(value, dict | list):
        raise ValueError(f"the column {name!r} holds a list or an object, not text")
    return "" if value is None else json.dumps(value) if isinstance(value, bool) else str(value)
