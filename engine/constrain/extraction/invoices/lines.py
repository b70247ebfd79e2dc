"""Writing an invoice's lines into a list, and keeping what the model read for the other columns."""

from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np
from rapidfuzz import fuzz, process, utils

from constrain.extraction.draft import Draft
from constrain.extraction.invoices.fields import Slot, Table
from constrain.extraction.invoices.values import EXACT, blank, fitted
from constrain.extraction.places import SpanLocator
from constrain.results.record import Field
from constrain.results.values import Path
from constrain.schema.verbatim import SchemaNode

Line = Mapping[str, str | Decimal | None]  # None for what it cannot have, as a discount has no quantity

_LEAST_LIKENESS = 0.7  # a like name gives up to 1, and each equal number a half
_UNREAD = Field(0.0, None)


class _Evidence(NamedTuple):
    field: Field
    reasons: Sequence[str] = ()


def fill_table(draft: Draft, table: Table, lines: Sequence[Line]) -> None:
    read = draft.value(table.keys)
    read = read if isinstance(read, list) else []
    partners = _partners(read, lines, table.columns)
    rows, evidence, exact = [], dict[Path, _Evidence](), dict[Path, object]()
    for number, line in enumerate(lines):
        at: Path = (*table.keys, number)
        old, item = partners.get(number), table.node.child(number)
        row = deepcopy(read[old]) if old is not None else blank(item) if item.keys else None
        for path in _paths(row):
            was = (*table.keys, old or 0, *path)
            own = _Evidence(draft.field(was), draft.reasons(was))
            evidence[*at, *path] = _Evidence(_UNREAD, ["low_confidence"]) if old is None else own
        for column in table.columns:
            term, path = column.terms[0], (*at, *column.keys)
            value = None if (stated := line.get(term)) is None else fitted(term, stated, column.node)
            if value is not None or (term in line and stated is None and column.node.takes(None)):
                row, exact[path] = _with(row, column.keys, value, item), value
            elif isinstance(stated, Decimal):
                evidence[path] = _Evidence(
                    evidence.get(path, _Evidence(_UNREAD)).field, ["differs_from_page"]
                )
            elif term not in line and column.node.takes(None) and _inside(row, column.keys) is None:
                evidence.pop(path, None)
        rows.append(row)
    draft.set(table.keys, rows, EXACT)
    locator = SpanLocator(draft.mentions, exact)
    for path, (field, reasons) in evidence.items():
        if path not in exact:
            draft.rate(path, field.confidence)
            draft.place(path, field.span)
            for reason in reasons:
                draft.flag(path, reason)
    for path in exact:
        draft.rate(path, EXACT)
        draft.place(path, locator.choose(path))


def _partners(read: Sequence[Any], lines: Sequence[Line], columns: Sequence[Slot]) -> dict[int, int]:
    """For each line that the model has read too, the number of its row."""
    if not read:
        return {}
    from scipy.optimize import linear_sum_assignment  # slow to import

    likeness = np.zeros((len(lines), len(read)))
    for column in columns:
        stated = [line.get(column.terms[0]) for line in lines]
        given = [_inside(row, column.keys) for row in read]
        if column.terms[0] == "name":
            names = ([str(value or "") for value in values] for values in (stated, given))
            likeness += process.cdist(*names, scorer=fuzz.WRatio, processor=utils.default_process) / 100
        else:
            codes: dict[object, int] = {}
            ours = [codes.setdefault(value, len(codes)) if value is not None else -1 for value in stated]
            theirs = [codes.get(value, -2) if isinstance(value, str | Decimal) else -2 for value in given]
            likeness += np.equal.outer(ours, theirs) * max(0.5, 1 / len(columns))
    # Rows that are equally alike keep their order.
    apart = (
        np.subtract.outer(np.arange(len(lines)), np.arange(len(read))) ** 2 / (len(lines) + len(read)) ** 2
    )
    pairs = zip(*linear_sum_assignment(likeness - apart / 100, maximize=True), strict=True)
    return {int(line): int(row) for line, row in pairs if likeness[line, row] >= _LEAST_LIKENESS}


def _paths(value: Any, path: Path = ()) -> Iterator[Path]:
    """Of the values and the lists in it."""
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _paths(inner, (*path, key))
    if not isinstance(value, dict):
        yield path


def _inside(row: Any, keys: Sequence[str]) -> Any:
    for key in keys:
        row = row.get(key) if isinstance(row, dict) else None
    return row


def _with(row: Any, keys: Sequence[str], value: object, node: SchemaNode) -> Any:
    if not keys:
        return value
    row = row if isinstance(row, dict) else blank(node)
    return row | {keys[0]: _with(row.get(keys[0]), keys[1:], value, node.child(keys[0]))}
