"""Mending a written record where the model pointed at the right thing, but did not convert it."""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from constrain.extraction.generate.output import TokenEvidence
from constrain.extraction.generate.rows import NO_ROWS
from constrain.extraction.mentions.document import Mentions
from constrain.results.values import Path
from constrain.schema.verbatim import SchemaNode

_CENTURIES = ("19", "20")  # a year in figures that begins otherwise is likely a Hijri or a Buddhist one


def normalised(
    data: Any, tokens: Mapping[Path, TokenEvidence], root: SchemaNode, document: Mentions
) -> tuple[Any, dict[Path, TokenEvidence]]:
    """With numbers and dates as the document means them, and without repeated rows. The paths follow."""
    moved = {}

    def visit(value: Any, old: Path, new: Path, node: SchemaNode) -> Any:
        if isinstance(value, dict):
            value = {
                key: visit(inner, (*old, key), (*new, key), node.child(key)) for key, inner in value.items()
            }
        elif isinstance(value, list):
            items, value, rows = value, [], NO_ROWS
            for at, item in enumerate(items):
                rows = rows.then(item, node.child(at), document)
                if not rows.repeats:
                    value.append(visit(item, (*old, at), (*new, len(value)), node.child(at)))
        elif node.copies(value) and not tokens[old].damage:
            value = _number(value, document) if isinstance(value, Decimal) else _date(value, node, document)
        moved[new] = tokens[old]
        return value

    return visit(data, (), (), root), moved


def _number(value: Decimal, document: Mentions) -> Decimal:
    """The model may copy "60.000" from a document whose points group the thousands."""
    if document.spans(value):
        return value
    meant = (
        number for number, span in document.number_readings if document.text[slice(*span)] == f"{value:f}"
    )
    return next(meant, value)


def _date(value: str, node: SchemaNode, document: Mentions) -> str:
    """The model may take a date's figures in another order than the document does, or keep its calendar."""
    if not node.is_date or (document.spans(value) and value.startswith(_CENTURIES)):
        return value
    same = (
        found
        for found in document.date_readings
        if _figures(document.text[slice(*found.span)]) == _figures(value)
    )
    return next((day for found in same if (day := found.day.isoformat()).startswith(_CENTURIES)), value)


def _figures(date: str) -> list[int]:
    return sorted(int(figure) % 100 for figure in re.findall(r"\d+", date))
