"""For each value of a record: the chance that it is right, its place in the document, and what to check."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Mapping, Sequence
from decimal import Decimal
from math import exp
from typing import NamedTuple

from constrain.documents.chunks import page_at
from constrain.documents.page_model import Span
from constrain.grounding.mentions import Mentions
from constrain.grounding.places import Places
from constrain.results.record import Field, Review
from constrain.results.values import Path, Value, pointer, values_in
from constrain.schema.normal_form.shapes import Number, String
from constrain.schema.verbatim import Site

Evidence = tuple[dict[str, Field], list[Review]]


class Output(NamedTuple):
    """Token `i` spells `text[offsets[i] : offsets[i + 1]]`. From `cut_at` on, the text was made up."""

    text: bytes
    offsets: Sequence[int]
    log_probs: Sequence[float]
    cut_at: int | None

    def confidence(self, start: int, end: int) -> float:
        """That of the least likely token, so that a long value is not doubted for its length."""
        first, last = bisect_right(self.offsets, start) - 1, bisect_left(self.offsets, end)
        return exp(min(self.log_probs[first:last], default=0.0))


class Decision(NamedTuple):
    """What the scorer chose for one value, and the chance that this is right."""

    value: bytes | None  # as JSON, and empty for a key that is left out. None for a list that has items
    chance: float  # for a list, that it lacks no item
    span: Span | None


def evidence(
    output: Output,
    document: Mentions,
    root: Site | None = None,
    examples: Collection[object] = (),
    decided: Mapping[Path, Decision] | None = None,
) -> Evidence:
    """With the schema's `root`, values that should be in the document are marked if they are not."""
    fields: dict[str, Field] = {}
    review: list[Review] = []
    values, decided = list(values_in(output.text)), decided or {}
    places = Places(document, {value.path: value.read(output.text) for value in values if value.is_leaf})
    for value in values:
        decision = decided.get(value.path)
        if reason := _damage(value, output.text, output.cut_at):
            fields[value.pointer] = Field(0.0, None)
        elif value.is_leaf:
            scalar = value.read(output.text)
            if not decision or decision.value != output.text[value.start : value.end]:
                decision = Decision(None, output.confidence(value.start, value.end), None)
            span = decision.span or places.choose(value.path)
            fields[value.pointer] = _field(decision.chance, span, document)
            reason = _doubt(root.at(value.path), scalar, span, document, examples) if root else None
        elif decision:
            fields[value.pointer] = _field(decision.chance if decision.value is None else 0.0, None, document)
        if reason:
            review.append(Review(value.pointer, reason))
    written = {value.path for value in values}
    for path, decision in decided.items():
        if decision.value == b"" and path not in written and path[:-1] in written:
            fields[pointer(path)] = _field(decision.chance, None, document)
    if output.cut_at is not None and not any(entry.reason in ("cut", "filled") for entry in review):
        review.append(Review("", "cut"))  # only optional keys can have been lost
    return fields, review


def text_evidence(output: Output, document: Mentions) -> Evidence:
    """The same for plain text, which is one value."""
    if output.cut_at is not None:
        return {"": Field(0.0, None)}, [Review("", "cut" if output.cut_at else "filled")]
    span = next(document.spans(output.text.decode()), None)
    return {"": _field(output.confidence(0, len(output.text)), span, document)}, []


def _field(confidence: float, span: Span | None, document: Mentions) -> Field:
    return Field(round(confidence, 4), span, page_at(document.text, span[0]) if span else None)


def _doubt(
    site: Site, scalar: object, span: Span | None, document: Mentions, examples: Collection[object]
) -> str | None:
    if scalar is None and site.is_date and document.has_partial_date:
        return "partial_date"
    if not isinstance(scalar, str | Decimal):
        return None
    if span:
        is_open = isinstance(scalar, str) and all(document.dates.get(scalar, {0: False}).values())
        return "ambiguous_date" if is_open else None
    if (String if isinstance(scalar, str) else Number) not in site.copied or site.lists(scalar):
        return None
    return "copied_from_example" if scalar in examples else "not_in_document"


def _damage(value: Value, text: bytes, cut_at: int | None) -> str | None:
    if cut_at is None:
        return None
    first = text[value.start : value.start + 1]
    if value.start + (first == b'"') >= cut_at and value.end > cut_at:
        return "filled" if value.is_leaf else None
    # A number that stops at the cut might have gone on. An open list may have lost items.
    still_open = value.end > cut_at or (value.end == cut_at and first in b"-0123456789")
    return "cut" if still_open and (value.is_leaf or first == b"[") else None
