"""One row of a table as a document."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from typing import Any

from constrain.documents.document import ENCODING_HINT, Document, Problem
from constrain.documents.files import file_bytes
from constrain.documents.readers import read_file
from constrain.documents.reading import Content, ReadOptions, UnreadableError
from constrain.documents.tables.grids import Gap, cell_text

JSONL_SUFFIXES = (".jsonl", ".ndjson")
ALL_COLUMNS = "*"

_DEEPEST = 50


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


def find_column(names: Iterable[str], name: str) -> str | None:
    """The column called `name`, or else one that differs only in case and surrounding spaces."""
    similar = [key for key in names if key.strip().casefold() == name.strip().casefold()]
    return name if name in similar else next(iter(similar), None)


def column(row: Mapping[str, Any], name: str) -> Any:
    """The cell in that column. Raises ValueError if it is missing or is a Gap."""
    if (key := find_column(row, name)) is None:
        raise ValueError(f"no column {name!r}; the row has: {', '.join(row) or 'none'}")
    if isinstance(gap := row[key], Gap):
        raise ValueError(f"the column {name!r} holds {gap.value}")
    return row[key]


def needed_columns(reading: ReadOptions) -> list[str]:
    default = [] if reading.image_column else ["text"]
    texts = default if reading.text_columns is None else reading.text_columns
    return [*texts, *filter(None, (reading.image_column, reading.id_column))]


def row_document(row: Mapping[str, Any], blank: Document, reading: ReadOptions) -> Document:
    """The document of one row. `blank` gives its path, its line, and the id to use if it has none."""
    own_id = find_column(row, reading.id_column or "id")
    every = [name for name in row if name and name != own_id]
    names = (name for given in reading.keep_columns for name in (every if given == ALL_COLUMNS else [given]))
    kept = {name: row.get(find_column(row, name) or name) for name in names}
    document = replace(blank, columns=row)
    try:
        document = replace(document, kept={name: _keepable(cell) for name, cell in kept.items()})
        if reading.id_column or find_column(row, "id"):
            document = replace(document, id=_text(row, reading.id_column or "id") or blank.id)
        texts = reading.text_columns
        if texts is None:
            texts = ["text"] if not reading.image_column or find_column(row, "text") else []
        document = replace(document, text="\n\n".join(filter(None, (_text(row, name) for name in texts))))
        if reading.schema_column and (key := find_column(row, reading.schema_column)):
            document = replace(document, digest=_digest(document, _schema_bytes(str(row[key]).strip())))
        image = column(row, reading.image_column) if reading.image_column else None
        return _with_image(document, image, reading) if image else document
    except (ValueError, RecursionError) as error:
        return replace(document, text="", problem=Problem("bad_row", str(error)))


def _keepable(cell: Any) -> Any:
    """What is nested very deeply becomes its JSON text, since most programs could not read it back."""
    level = [cell]
    for _ in range(_DEEPEST):
        inner = (
            value.values() if isinstance(value, dict) else value
            for value in level
            if isinstance(value, dict | list)
        )
        if not (level := [value for values in inner for value in values]):
            return None if isinstance(cell, Gap) else cell
    return json.dumps(cell, ensure_ascii=False, default=float)


def _with_image(document: Document, cell: Any, reading: ReadOptions) -> Document:
    """Add the image in a cell: a path from the table's folder, bytes, or a Hugging Face dict of both."""
    if isinstance(cell, dict):
        cell = cell.get("bytes") or cell.get("path")
    name = "image.png" if isinstance(cell, bytes) else cell_text(cell).strip()
    try:
        data = (
            cell if isinstance(cell, bytes) else file_bytes(Path(document.path or "").parent / name, reading)
        )
        content = read_file(name, data, reading)
    except UnreadableError as error:
        return replace(document, problem=Problem(error.problem.code, f"{name}: {error}"))
    own = Content(document.text + ("\n\n" if document.text and content.text else ""))
    return replace(document, **Content.joined([own, content])._asdict(), digest=_digest(document, data))


def _schema_bytes(cell: str) -> bytes:
    if cell.lower().endswith((".json", ".yaml", ".yml")):
        with suppress(OSError):
            return Path(cell).read_bytes()
    return cell.encode(errors="surrogatepass")


def _digest(document: Document, more: bytes) -> str:
    return hashlib.sha256(str(document.sha256).encode() + more).hexdigest()


def _text(row: Mapping[str, Any], name: str) -> str:
    value = column(row, name)
    if isinstance(value, dict | list):
        raise ValueError(f"the column {name!r} holds a list or an object, not text")
    return cell_text(value)
