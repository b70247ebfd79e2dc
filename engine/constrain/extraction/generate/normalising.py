"""Mending a written record where the model pointed at the right thing, but did not convert it."""

import re
from collections.abc import Collection, Mapping
from decimal import Decimal
from typing import Any

from constrain.extraction.generate.output import TokenEvidence
from constrain.extraction.generate.rows import NO_ROWS
from constrain.extraction.mentions.document import Mentions
from constrain.results.values import Path, leaves
from constrain.schema.verbatim import SchemaNode

_CENTURIES = ("19", "20")  # a year in figures that begins otherwise is likely a Hijri or a Buddhist one
_PLAIN_DECIMAL = re.compile(r"\d+\.\d+")


def normalised(
    data: Any, tokens: Mapping[Path, TokenEvidence], root: SchemaNode, document: Mentions
) -> tuple[Any, dict[Path, TokenEvidence]]:
    """With numbers and dates as the document means them, and without repeated rows. The paths follow."""
    moved, written = {}, {value for _, value in leaves(data)}

    def visit(value: Any, old: Path, new: Path, node: SchemaNode) -> Any:
        evidence = tokens[old]
        if isinstance(value, dict):
            value = {
                key: visit(inner, (*old, key), (*new, key), node.child(key)) for key, inner in value.items()
            }
        elif isinstance(value, list):
            items, value, rows = value, [], NO_ROWS
            for at, item in enumerate(items):
                rows = rows.then(item, node.child(at), document)
                if rows.repeats:
                    evidence = evidence._replace(probability=0.0)  # so that a person looks at the list
                else:
                    value.append(visit(item, (*old, at), (*new, len(value)), node.child(at)))
        elif isinstance(value, Decimal) and node.copies(value) and not evidence.damage:
            own, value = value, _number(value, document)
            evidence = evidence._replace(doubt=None if value == own else "ambiguous_number")
        elif node.is_date and node.copies(value) and not evidence.damage:
            own, value = value, _date(value, document, written)
            is_overruled = value != own and own.startswith(_CENTURIES) and not document.date_order
            evidence = evidence._replace(doubt="ambiguous_date" if is_overruled else None)
        moved[new] = evidence
        return value

    return visit(data, (), (), root), moved


def _number(value: Decimal, document: Mentions) -> Decimal:
    """The model may copy "60.000" from a document whose points group the thousands."""
    for number, span in () if document.spans(value) else document.number_readings:
        if _PLAIN_DECIMAL.fullmatch(document.text, *span) and Decimal(document.text[slice(*span)]) == value:
            return number
    return value


def _date(value: str, document: Mentions, written: Collection[object]) -> str:
    """The model may take a date's figures in another order than the document does, or keep its calendar."""
    is_plausible = value.startswith(_CENTURIES)
    for mention in () if is_plausible and document.spans(value) else document.date_readings:
        day = mention.day.isoformat()
        if is_plausible and day[2:] == value[2:]:  # which century "62" is in, the model knows better
            return value
        is_free = day.startswith(_CENTURIES) and day not in written
        if is_free and _figures(document.text[slice(*mention.span)]) == _figures(value):
            return day
    return value


def _figures(date: str) -> list[int]:
    return sorted(int(figure) % 100 for figure in re.findall(r"\d+", date))
