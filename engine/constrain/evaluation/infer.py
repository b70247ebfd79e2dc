"""Drafting a schema from sample records, or from a table that people fill in by hand."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from itertools import groupby, islice
from os import PathLike
from pathlib import Path
from typing import Any

from constrain.documents import ReadOptions
from constrain.documents.paths import Selection
from constrain.documents.reading import UnreadableError
from constrain.documents.tables.entries import TableEntry, table_entries, table_format
from constrain.documents.tables.grids import cell_text
from constrain.errors import ConstraintError, InputError
from constrain.extraction.mentions.dates import dates_in
from constrain.results.store import is_run, read_records
from constrain.schema.files import read_json_or_yaml

_MOST_SAMPLES = 10_000  # of one file
_MOST_CHOICES, _TIMES_EACH = 12, 4  # so few texts, which each come so often on average, are taken for a list
_NOTHING = ("", "-", "n/a", "null", "none")
_YES_OR_NO = ("yes", "no", "true", "false", "y", "n")
_AMOUNT = re.compile(r"[-+(]?(?:[A-Z]{3} |[^\w\s.,])? ?-?(\d[\d.,' ]*)(?:[A-Z]{3}|[^\w\s])?\)?")
_MOSTLY = 0.8  # of a column's cells; the others are then remarks, such as "TBD"


def _named(*words: str) -> re.Pattern[str]:
    return re.compile(rf"(?:^|[\W_])(?:{'|'.join(words)})(?:$|[\W_])", re.IGNORECASE)


# A few samples cannot show that a field never has cents or new values, so its name has to say so too.
_OF_A_COUNT = _named("qty|quantity|count|num|days|nights|pages|year|age|adults|children|guests|units")
_OF_A_CHOICE = _named("status|state|type|kind|category|priority|severity|class|stage|method|level|channel")
_PHONES = ("phone", "phones", "telephone", "tel", "mobile", "fax")
_OF_A_CODE = _named(r"(?:id|no|nr|code|zip|postcode|ref|reference|number|account|iban)\W*$|.*#", *_PHONES)


class _Cell(str):
    """Text from a table, which may stand for a value of any type."""


def infer_schema(*files: str | PathLike[str], encoding: str = "utf-8") -> dict[str, Any]:
    """Raises InputError."""
    selection = Selection()
    for name in map(str, files):
        selection.add(f"{name}/*.json" if Path(name).is_dir() else name)
    samples: list[Any] = []
    for path in selection.paths():
        try:
            samples += islice(_samples(path, ReadOptions(encoding=encoding)), _MOST_SAMPLES)
        except (UnreadableError, ConstraintError) as error:
            raise InputError(f"{path}: {error}") from None
    if not samples:
        raise InputError(
            f"{files[0]}: it has no records or rows; fill in one row below the header, to show the types"
        )
    return _schema_of("", samples)


def _samples(path: Path, reading: ReadOptions) -> Iterator[Any]:
    if is_run(path):
        yield from (record.data for record in read_records(path) if record.is_valid)
    elif kind := table_format(path, reading):
        for number, row, _ in _of_largest_sheet(table_entries(path, reading, ())):
            if isinstance(row, str):
                raise InputError(f"{path}:{number}: {row}")
            cells = {
                name: _Cell(cell.strip()) if isinstance(cell, str) else cell
                for name, cell in row.items()
                if name and f"{name}.1" not in row  # columns that share a name are numbered
            }
            is_known_answer = kind == "jsonl" and "data" in row and row.keys() <= {"id", "text", "data"}
            yield row["data"] if is_known_answer else row if kind == "jsonl" else cells
    else:
        found = read_json_or_yaml(path)
        yield from found if isinstance(found, list) else [found]


def _of_largest_sheet(entries: Iterable[TableEntry]) -> list[TableEntry]:
    """The others are taken for instructions and summaries."""
    sheets = [list(rows) for _, rows in groupby(islice(entries, _MOST_SAMPLES), lambda entry: entry.sheet)]
    return max(
        sheets, key=lambda rows: sum(len(row) for _, row, _ in rows if isinstance(row, dict)), default=[]
    )


def _schema_of(name: str, values: Sequence[Any]) -> dict[str, Any]:
    given = [value for value in values if _kind(name, value) != "null"]
    plain = [value for value in given if not isinstance(value, _Cell) or _kind(name, value) != "string"]
    given = plain if len(plain) >= _MOSTLY * len(given) else given
    kinds = {_kind(name, value) for value in given}
    schema: dict[str, Any] = {"type": "string"}
    if kinds == {"object"}:
        keys = dict.fromkeys(key for value in given for key in value)
        members = {key: _schema_of(key, [value.get(key) for value in given]) for key in keys}
        schema = {"type": "object", "properties": members, "required": [*keys], "additionalProperties": False}
    elif kinds == {"array"}:
        items = [item for value in given for item in value]
        return {
            "type": "array",
            "items": _schema_of(name, items) if items else schema,
        }  # it may be empty anyway
    elif kinds & {"object", "array"}:
        return {}
    elif kinds == {"date"}:
        schema["format"] = "date"
    elif kinds in ({"boolean"}, {"integer"}, {"number"}, {"integer", "number"}):
        schema["type"] = "number" if "integer" in kinds and not _OF_A_COUNT.search(name) else max(kinds)
    elif _OF_A_CHOICE.search(name) and 1 < len(choices := Counter(map(cell_text, given))) <= min(
        _MOST_CHOICES, len(given) / _TIMES_EACH
    ):
        schema["enum"] = [*choices, None] if len(given) < len(values) else [*choices]
    return schema | ({"type": [schema["type"], "null"]} if len(given) < len(values) else {})


def _kind(name: str, value: Any) -> str:
    if isinstance(value, str):
        return (
            _kind_of_cell(name, value)
            if isinstance(value, _Cell)
            else "date"
            if _is_iso_date(value)
            else "string"
        )
    if type(value) is int and _OF_A_CODE.search(name):
        return "string"
    kinds = {
        bool: "boolean",
        int: "integer",
        float: "number",
        Decimal: "number",
        dict: "object",
        list: "array",
        date: "date",
    }
    return next(
        (kind for each, kind in kinds.items() if isinstance(value, each)),
        "string" if cell_text(value) else "null",
    )


def _kind_of_cell(name: str, text: str) -> str:
    if text.lower() in (*_NOTHING, *_YES_OR_NO):
        return "null" if text.lower() in _NOTHING else "boolean"
    if any(mention.span == (0, len(text)) for mention in dates_in(text)) and not text.isdigit():
        return "date"
    amount = _AMOUNT.fullmatch(text)
    if (
        not amount
        or re.match(r"0\d|\d{16}", amount[1])
        or re.match(r"\+[\d ]{7}", text)
        or _OF_A_CODE.search(name)
    ):
        return "string"
    return "integer" if re.fullmatch(r"-?\d+", text) else "number"


def _is_iso_date(text: str) -> bool:
    return bool(re.fullmatch(r"\d{4}-\d\d-\d\d", text) and any(dates_in(text)))
