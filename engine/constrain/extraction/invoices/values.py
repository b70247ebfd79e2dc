"""A term's value in the form that a field of the schema takes."""

import re
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from typing import Any

from constrain.documents.invoices.data import DATES
from constrain.documents.invoices.writing import printed
from constrain.extraction.invoices.words import tags_by_word
from constrain.extraction.mentions.respelling import date_forms
from constrain.extraction.rules.codes import international
from constrain.grammar.expression import Words
from constrain.schema.normal_form.shapes import Array, Boolean, Number, Object, String
from constrain.schema.verbatim import SchemaNode

EXACT = 1.0  # the confidence in a value that was not read, but taken from data


def squeezed(value: object) -> str:
    """Its letters and digits, for comparing."""
    return re.sub(r"[\W_]", "", str(value)).casefold()


def fitted(term: str, value: str | Decimal, node: SchemaNode) -> str | Decimal | None:
    """None if the field cannot hold it."""
    is_whole_number = isinstance(value, str) and re.fullmatch("[1-9][0-9]{0,29}", value)
    strings = [shape for shape in node.shapes if isinstance(shape, String)]
    if isinstance(value, Decimal) or (is_whole_number and not strings):
        number = Decimal(value)
        if node.takes(number):
            return Decimal(int(number)) if node.is_integer else number
    if "phone" in node.formats and term.endswith("phone"):
        value = international(str(value)) or value
    if term == "kind":
        return _kind(str(value), strings)
    spellings = (text for shape in strings for text in _spellings(term, value, shape))
    return next(filter(node.takes, spellings), None)


def _kind(kind: str, strings: list[String]) -> str | None:
    """The one among the field's choices that says "invoice" or "credit note", in any language."""
    choices = (word for shape in strings if isinstance(shape.form, Words) for word in shape.form.words)
    wanted = "issue" if kind == "Invoice" else "credit_note"
    fitting = [word for word in choices if [wanted in tags for tags in tags_by_word(word)] == [True]]
    return fitting[0] if len(fitting) == 1 else None


def _spellings(term: str, value: str | Decimal, shape: String) -> Iterator[str]:
    yield (text := printed(value))
    if isinstance(value, Decimal):
        yield from [f"{value:.2f}"] if value == Decimal(f"{value:.2f}") else []
    elif term in DATES:
        yield from (f"{date.fromisoformat(text):{form}}" for form in date_forms(shape).days)
        yield f"{text}T00:00:00Z"
    elif term == "iban":
        yield " ".join(text[at : at + 4] for at in range(0, len(text), 4))
    elif isinstance(shape.form, Words):
        yield from (word for word in shape.form.words if squeezed(word) == squeezed(text))


def blank(node: SchemaNode, depth: int = 8) -> Any:
    """An object with only its required keys, and nothing in them as far as the schema allows."""
    shape = next(shape for shape in node.shapes if isinstance(shape, Object))
    return {key: _least(node.child(key), depth - 1) for key in shape.required}


def _least(node: SchemaNode, depth: int) -> Any:
    match None if node.takes(None) or not depth else next(iter(node.shapes), None):
        case Object():
            return blank(node, depth)
        case Array():
            return []
        case Boolean(value=value):
            return value
        case Number(low=low):
            return low.value if low else Decimal(0)
        case String(form=form):
            return min(form.words) if isinstance(form, Words) else ""
    return None
