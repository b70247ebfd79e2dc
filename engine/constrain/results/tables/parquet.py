"""Parquet: a file for each table."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Any

import pyarrow as pa
from pyarrow.parquet import ParquetWriter

from constrain.results.atomic import replacing
from constrain.results.record import Record
from constrain.results.tables.layout import OutputTable, TableLayout, cell_text
from constrain.results.tables.profile import Profile

_GROUP_ROWS = 10_000
_INTEGER_DIGITS, _DECIMAL_DIGITS = 18, 38


def write(path: Path, layout: TableLayout, records: Iterable[Record]) -> list[str]:
    waiting: dict[OutputTable, list[list[Any]]] = {table: [] for table in layout.tables}
    with ExitStack() as files:
        writers = {}
        for table in layout.tables:
            schema = pa.schema([(column.name, _type(column.profile)[0]) for column in table.columns])
            writers[table] = files.enter_context(
                ParquetWriter(files.enter_context(replacing(table.file(path))), schema)
            )

        def flush(table: OutputTable) -> None:
            converters = [_type(column.profile)[1] for column in table.columns]
            columns = [
                [None if row[at] is None else convert(row[at]) for row in waiting[table]]
                for at, convert in enumerate(converters)
            ]
            writers[table].write_table(pa.table(columns, schema=writers[table].schema))
            waiting[table].clear()

        for table, cells, *_ in layout.rows(records):
            waiting[table].append(cells)
            if len(waiting[table]) == _GROUP_ROWS:
                flush(table)
        for table in filter(waiting.get, layout.tables):
            flush(table)
    return []


def _type(profile: Profile) -> tuple[Any, Callable[[Any], Any]]:
    if profile.kind == "integer" and profile.whole_digits <= _INTEGER_DIGITS:
        return pa.int64(), int
    if profile.kind in ("integer", "number") and profile.whole_digits + profile.scale <= _DECIMAL_DIGITS:
        return pa.decimal128(_DECIMAL_DIGITS, profile.scale), Decimal
    others = {"boolean": (pa.bool_(), bool), "date": (pa.date32(), date.fromisoformat)}
    return others.get(profile.kind, (pa.string(), cell_text))
