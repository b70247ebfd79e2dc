"""Records as pandas tables."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from os import PathLike
from typing import Any
from warnings import warn

from constrain.errors import InputError
from constrain.results.record import Record
from constrain.results.tables.layout import TableLayout

_TYPES = {"integer": "Int64", "number": "Float64", "boolean": "boolean"}
_MOST_DIGITS = 15  # that those types hold exactly


def to_pandas(
    records: Iterable[Record],
    table: str = "records",
    *,
    confidences: bool = False,
    repeat_fields: bool = False,
) -> Any:
    """A DataFrame with the columns of the spreadsheet. `table` may name a list, such as "items"."""
    try:
        import pandas
    except ImportError:
        raise InputError("to_pandas needs: pip install 'constrain-extract[pandas]'") from None
    if isinstance(records, str | PathLike):
        raise InputError(f"to_pandas takes records, such as read_records({str(records)!r})")
    is_iterator, records = isinstance(records, Iterator), list(records)
    if is_iterator and not records:
        warn("there are no records; a job gives each only once, so keep them with list(job)", stacklevel=2)
    layout = TableLayout(None, records, confidences, repeat_fields)
    chosen = next((candidate for candidate in layout.tables if candidate.name == table), None)
    if chosen is None:
        raise InputError(f"no table {table!r}; there are: {', '.join(table.name for table in layout.tables)}")
    rows, columns = [row.cells for row in layout.rows(records) if row.table is chosen], {}
    for at, (name, profile, _) in enumerate(chosen.columns):
        kind = _TYPES.get(profile.kind) if profile.whole_digits + profile.scale <= _MOST_DIGITS else None
        cells = [float(row[at]) if kind and isinstance(row[at], Decimal) else row[at] for row in rows]
        columns[name] = pandas.Series(cells, dtype=kind)
    return pandas.DataFrame(columns)
