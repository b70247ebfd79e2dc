"""Label files: plain text, a table with a header, or JSON."""

import csv
import io
import logging
import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from constrain.documents.decoding import decoded
from constrain.documents.document import ENCODING_HINT, is_text
from constrain.documents.label_lines import COMMENT, RULE, listed_labels, unfenced
from constrain.documents.reading import ReadOptions, UnreadableError, read_as
from constrain.documents.tables import rows
from constrain.documents.tables.grids import SEPARATORS, Gap, cell_text
from constrain.documents.tables.workbooks import sheets
from constrain.errors import InputError
from constrain.schema.files import parse_json, parse_yaml_as_text

# Names of columns and keys, the likeliest first.
_LABEL = ("label", "code", "name", "category", "class", "intent", "topic", "queue", "tag", "choice")
_DESCRIPTION = ("description", "definition", "desc", "meaning", "title", "name")
_SINGULAR = {f"{name}s": name for name in _LABEL + _DESCRIPTION} | {
    "categories": "category",
    "classes": "class",
}
_UNSEEN = str.maketrans("\xa0\u2007\u202f", "   ", "\u200b\u2060\ufeff\xad")
_TITLE_ROWS = 20  # the header must be among this many first rows

_Pairs = Iterator[tuple[str, str]]

_log = logging.getLogger(__name__)


def read_labels(file: str | PathLike[str], encoding: str = "utf-8") -> dict[str, str]:
    """Each label with its description, which may be empty. Raises InputError."""
    labels: dict[str, str] = {}
    try:
        for label, description in _pairs(Path(file), encoding):
            label, description = plain_label(label), description.strip()
            if description and labels.get(label) not in (None, "", description):
                _log.warning(f"{file}: {label!r} has several descriptions, so {description!r} is left out")
            if label:
                labels[label] = labels.get(label) or description
            elif description:
                raise ValueError(f"the description {description!r} has no label")
    except (OSError, ValueError, LookupError, csv.Error, UnreadableError) as error:
        raise InputError(f"{file}: {getattr(error, 'strerror', None) or error}") from None
    if not labels:
        raise InputError(f"{file}: the file has no labels")
    return labels


def plain_label(text: str) -> str:
    """Without what nobody sees, and what a web page or a word processor puts in for a space."""
    return text.translate(_UNSEEN).strip()


def _pairs(path: Path, encoding: str) -> _Pairs:
    suffix = path.suffix.lower()
    if suffix in (".xlsx", ".xls", ".ods"):
        yield from _from_workbook(path)
        return
    if suffix in (".parquet", ".xz", ".gz", ".zip"):
        raise ValueError(f"{suffix} files cannot be read; save the labels as XLSX, CSV or plain text")
    text = decoded(path.read_bytes(), encoding)
    if not is_text(text):
        raise ValueError(f"it is not text; {ENCODING_HINT}")
    if suffix not in (".yaml", ".yml", ".csv", ".tsv") or text.lstrip().startswith("```"):
        text, language = unfenced(text)  # in those formats, a description may have fences of its own
        suffix = f".{language}" if language in ("yaml", "yml", "jsonl") else suffix
    lines = [line for line in text.split("\n") if line.strip()]
    if not lines:
        return
    if suffix in (".yaml", ".yml") or re.match(r"\s*\[\s*'", text):  # or a list in Python
        yield from _from_json(parse_yaml_as_text(text))
    elif suffix in rows.JSONL_SUFFIXES:
        yield from _from_json([parse_json(line) for line in lines])
    elif suffix == ".json" or re.match(r'\s*[\[{]\s*["{]', text):
        yield from _from_json(parse_json(text))
    elif table := _table(text, suffix):
        yield from _from_table(table)
    elif suffix == ".csv":
        raise ValueError(f'the header has no column named "label"; the first row is {lines[0][:80]!r}')
    else:
        yield from listed_labels(text, lambda notice: _log.warning(f"{path}: {notice}"))


def _from_workbook(path: Path) -> _Pairs:
    with read_as("a workbook", "office"), path.open("rb") as file:
        cells = [row.cells for row in next(sheets(file, ReadOptions())).rows]
    table = [[*map(cell_text, row)] for row in cells]
    start = _header_row(table[:_TITLE_ROWS], ".csv") if table else 0
    if start is None:
        raise ValueError('the header of its first sheet has no column named "label"')
    columns = _columns(table[start]) if table else []
    for number, row in enumerate(cells[start:], start + 1):
        if any(Gap.NO_RESULT in row[at : at + 1] for at in columns):
            raise ValueError(f"row {number} holds {Gap.NO_RESULT.value}")
    kept = [table[at] for at in range(start, len(table)) if Gap.STRUCK not in cells[at][columns[0] :][:1]]
    yield from _from_table(kept) if table else ()


def _from_json(data: Any) -> _Pairs:
    if isinstance(data, Mapping):
        lists = [v for key, v in data.items() if isinstance(v, list) and (len(data) == 1 or _columns([key]))]
        data = lists[0] if len(lists) == 1 else [{"label": k, "description": v} for k, v in data.items()]
    if not isinstance(data, list):
        raise ValueError("it must hold a list of labels, or an object from labels to descriptions")
    for entry in data:
        if not isinstance(entry, Mapping):
            yield _text(entry), ""
        elif columns := _columns(list(entry)):
            yield _pair([*entry.values()], columns)
        else:
            raise ValueError(f'an object has no "label"; it has: {", ".join(entry) or "nothing"}')


def _from_table(table: list[list[str]]) -> _Pairs:
    header, *body = table
    columns = _columns(header)
    for row in body:
        if any(cell.strip() for cell in row[len(header) :]):
            raise ValueError(f"the row of {row[0]!r} has more cells than the header; is a quote missing?")
        yield _pair(row + [""] * len(header), columns)


def _table(text: str, suffix: str) -> list[list[str]]:
    """The rows from the header on, or an empty list if there is no header."""
    tables = []
    for separator in SEPARATORS:
        read = partial(csv.reader, delimiter=separator, skipinitialspace=True)
        lines = text.split("\n", _TITLE_ROWS)[:_TITLE_ROWS]
        first = list(read("" if COMMENT.match(line) else line for line in lines))
        if (start := _header_row(first, suffix)) is not None:
            tables.append((list(read(io.StringIO(text)))[start:], read))
    if not tables:
        return []
    # Take the separator that splits the header most. In a tie, take the one that splits the rows least.
    table, read = max(tables, key=lambda found: (len(found[0][0]), -max(map(len, found[0]))))
    if any("\n" in cell for row in table for cell in row):
        list(read(io.StringIO(text), strict=True))  # raises for an unclosed quote, which would swallow rows
    return [table[0], *(row for row in table[1:] if not _is_aside(row, len(table[0])))]


def _is_aside(row: list[str], width: int) -> bool:
    """A comment, or the rule in a Markdown table. In a full row, "# of items" is a label."""
    is_comment = 0 < len(row) < max(width, 2) and COMMENT.match(row[0])
    return bool(is_comment or (sum(map(bool, row)) > 1 and RULE.match("|".join(row))))


def _header_row(first: list[list[str]], suffix: str) -> int | None:
    """The index of the header row, or None.

    One cell that says "name" or "code" is not always a header, since a label may be called that.
    """
    widths = [sum(bool(cell.strip()) for cell in row) for row in first]
    top = next((number for number, width in enumerate(widths) if width), 0)
    wide = next((number for number, width in enumerate(widths) if width > 1), top)  # skips a title
    for number in (wide, top):
        columns = _columns(first[number])
        names_label = any(cell.strip().casefold() in ("label", "labels") for cell in first[number])
        if len(columns) == 2 or (suffix == ".tsv" and names_label) or (suffix == ".csv" and columns):
            return number
    return None


def _columns(header: list[str]) -> list[int]:
    """The index of the label column, then that of the description if any. Empty if there is no label."""
    names = [_SINGULAR.get(name, name) for name in (cell.strip().casefold() for cell in header)]
    labels = [names.index(name) for name in _LABEL if name in names][:1]
    described = [names.index(name) for name in _DESCRIPTION if name in names]
    return labels and labels + [at for at in described if at not in labels][:1]


def _pair(cells: list[Any], columns: list[int]) -> tuple[str, str]:
    label, *description = (cells[at] for at in columns)
    return _text(label), "".join(_text(text) for text in description if text is not None)


def _text(value: Any) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | Decimal):
        raise ValueError(f"{value!r:.80} cannot be a label or a description: it is not text")
    return str(value)
