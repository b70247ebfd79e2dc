"""For each value of a record: the model's confidence, its place in the document, and what was made up."""

import json
import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from decimal import Decimal
from math import exp

from constrain.results.record import Field, Review
from constrain.results.values import Value, values_in

_NUMBER = re.compile(r"\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?")
_LONGEST_SOUGHT = 2000  # characters of a string


def evidence(
    text: bytes, offsets: Sequence[int], log_probs: Sequence[float], cut_at: int | None, document: str
) -> tuple[dict[str, Field], list[Review]]:
    """Token `i` spells `text[offsets[i] : offsets[i + 1]]`. From `cut_at` on, the text was made up."""
    fields: dict[str, Field] = {}
    review: list[Review] = []
    numbers = {
        Decimal(found[0].replace(",", "")): found.span() for found in reversed([*_NUMBER.finditer(document)])
    }
    for value in values_in(text):
        if reason := _damage(value, text, cut_at):
            review.append(Review(value.pointer, reason))
            fields[value.pointer] = Field(0.0, None)
        elif value.is_leaf:
            first, last = bisect_right(offsets, value.start) - 1, bisect_left(offsets, value.end)
            confidence = round(exp(sum(log_probs[first:last])), 4)
            scalar = json.loads(text[value.start : value.end], parse_float=Decimal, parse_int=Decimal)
            span = numbers.get(abs(scalar)) if isinstance(scalar, Decimal) else _find_text(scalar, document)
            fields[value.pointer] = Field(confidence, span)
    if cut_at is not None and not review:  # only optional keys can have been lost
        review.append(Review("", "cut"))
    return fields, review


def text_evidence(
    text: bytes, offsets: Sequence[int], log_probs: Sequence[float], cut_at: int | None, document: str
) -> tuple[dict[str, Field], list[Review]]:
    """The same for plain text, which is one value."""
    if cut_at is not None:
        return {"": Field(0.0, None)}, [Review("", "cut" if cut_at else "filled")]
    return {"": Field(round(exp(sum(log_probs)), 4), _find_text(text.decode(), document))}, []


def _damage(value: Value, text: bytes, cut_at: int | None) -> str | None:
    if cut_at is None:
        return None
    first = text[value.start : value.start + 1]
    if value.start + (first == b'"') >= cut_at and value.end > cut_at:
        return "filled" if value.is_leaf else None
    # A number that stops at the cut might have gone on. An open list may have lost items.
    still_open = value.end > cut_at or (value.end == cut_at and first in b"-0123456789")
    return "cut" if still_open and (value.is_leaf or first == b"[") else None


def _find_text(value: object, document: str) -> tuple[int, int] | None:
    """The first place with these words, whatever their case and the space between them."""
    if not isinstance(value, str) or not value.strip() or len(value) > _LONGEST_SOUGHT:
        return None
    words = r"\s+".join(map(re.escape, value.split()))
    found = re.search(rf"(?<!\w){words}(?!\w)", document, re.IGNORECASE)
    return found.span() if found else None
