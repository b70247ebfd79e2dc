"""Label files: lines with a description after a tab, a table with a header, or JSON."""

import csv
import io
from collections.abc import Iterator, Mapping
from decimal import Decimal
from os import PathLike
from pathlib import Path
from typing import Any

from constrain.documents import rows
from constrain.documents.document import ENCODING_HINT, is_text
from constrain.errors import InputError
from constrain.schema.files import parse_json, read_json_or_yaml

# Names of columns and keys, the likeliest first.
_LABEL = ("label", "code", "category", "class", "intent", "topic", "queue", "tag", "choice", "name")
_DESCRIPTION = ("description", "definition", "desc", "meaning", "title", "name")
_SINGULAR = {f"{name}s": name for name in _LABEL + _DESCRIPTION} | {
    "categories": "category",
    "classes": "class",
}
_SEPARATORS = ",;\t|"

_Pairs = Iterator[tuple[str, str]]


def read_labels(file: str | PathLike[str], encoding: str = "utf-8") -> dict[str, str]:
    """Each label with its description, which may be empty. Raises InputError."""
    labels: dict[str, str] = {}
    try:
        for label, description in _pairs(Path(file), encoding):
            label, description = label.strip(), description.strip()
            if label:
                labels[label] = labels.get(label) or description
            elif description:
                raise ValueError(f"the description {description!r} has no label")
    except (OSError, ValueError, LookupError, csv.Error) as error:
        raise InputError(f"{file}: {getattr(error, 'strerror', None) or error}") from None
    if not labels:
        raise InputError(f"{file}: the file has no labels")
    return labels


def _pairs(path: Path, encoding: str) -> _Pairs:
    suffix = path.suffix.lower()
    if suffix in (".xlsx", ".xls", ".ods", ".parquet", ".xz", ".gz", ".zip"):
        raise ValueError(f"{suffix} files cannot be read; save the labels as CSV or plain text")
    text = path.read_text(encoding, "surrogateescape").removeprefix("\ufeff")
    if not is_text(text):
        raise ValueError(f"it is not text; {ENCODING_HINT}")
    lines = [line for line in text.split("\n") if line.strip()]
    if not lines:
        return
    if suffix in (".json", ".yaml", ".yml"):
        yield from _from_json(parse_json(text) if suffix == ".json" else read_json_or_yaml(path))
    elif suffix in rows.SUFFIXES:
        yield from _from_json([parse_json(line) for line in lines])
    elif suffix == ".csv" or (suffix == ".tsv" and _table(text, "\t")):
        yield from _from_table(text, _SEPARATORS if suffix == ".csv" else "\t")
    else:
        has_header = lines[0].casefold().split() == ["label", "description"] and "\t" in lines[0]
        yield from (line.strip().partition("\t")[::2] for line in lines[has_header:])


def _from_json(data: Any) -> _Pairs:
    if isinstance(data, Mapping):
        lists = [value for value in data.values() if isinstance(value, list)]
        data = lists[0] if len(lists) == 1 else [{"label": k, "description": v} for k, v in data.items()]
    if not isinstance(data, list):
        raise ValueError("it must hold a list of labels, or an object from labels to descriptions")
    for entry in data:
        if not isinstance(entry, Mapping):
            yield _text(entry), ""
        elif columns := _columns(list(map(str, entry))):
            yield _pair([*entry.values()], columns)
        else:
            raise ValueError(f'an object has no "label"; it has: {", ".join(map(str, entry)) or "nothing"}')


def _from_table(text: str, separators: str) -> _Pairs:
    tables = [table for separator in separators if (table := _table(text, separator))]
    if not tables:
        first = text.strip().partition("\n")[0][:80]
        raise ValueError(f'no header has a column named "label"; the first row is {first!r}')
    # The separator is the one that splits the header most, and the other rows no further.
    header, *body = max(tables, key=lambda table: (len(table[0]), -max(map(len, table))))
    columns = _columns(header)
    for row in body:
        if any(cell.strip() for cell in row[len(header) :]):
            raise ValueError(f"the row of {row[0]!r} has more cells than the header; is a quote missing?")
        yield _pair(row + [""] * len(header), columns)


def _table(text: str, separator: str) -> list[list[str]]:
    """The rows from the header on, or none if there is no header."""
    table = list(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True))
    filled = [number for number, row in enumerate(table) if any(map(str.strip, row))]
    # A title may be a word such as "Labels", so the fullest of the first rows wins.
    headers = [number for number in filled[:5] if _columns(table[number])]
    best = max(headers, key=lambda n: (len(_columns(table[n])), -n), default=len(table))
    return table[best:]


def _columns(header: list[str]) -> list[int]:
    """Where the label is, and the description if there is one. Nothing if there is no label."""
    names = [_SINGULAR.get(name, name) for name in (cell.strip().casefold() for cell in header)]
    labels = [names.index(name) for name in _LABEL if name in names][:1]
    described = [names.index(name) for name in _DESCRIPTION if name in names]
    return labels and labels + [at for at in described if at not in labels][:1]


def _pair(cells: list[Any], columns: list[int]) -> tuple[str, str]:
    label, *description = (cells[at] for at in columns)
    return _text(label), "".join(_text(text) for text in description if text is not None)


def _text(value: Any) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | Decimal):
        raise ValueError(f"{value!r:.80} is not text: put it in quotes")
    return str(value)
