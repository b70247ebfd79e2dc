"""From what an extractor found to a record's `fields` and `review`."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from constrain.automaton.explanation import ExplainedStep
from constrain.documents.chunks import page_at
from constrain.documents.page_model import Span
from constrain.extraction.extractor import Extracted
from constrain.extraction.mentions.dates import ISO_DATE
from constrain.extraction.mentions.document import Mentions
from constrain.results.record import Field, Review
from constrain.results.values import leaves, parsed, pointer
from constrain.schema.verbatim import SchemaNode

_MOST_WORDS = 5  # of a name or a reference


class Answer(NamedTuple):
    """JSON that fits the constraint. The user's own validators have not seen it yet."""

    text: str
    fields: dict[str, Field]
    review: list[Review]
    is_complete: bool
    thinking: str | None = None
    steps: tuple[ExplainedStep, ...] = ()
    alternatives: Mapping[str, Sequence[tuple[str, float]]] = {}  # by pointer, as in a Prediction
    mentions: Mentions | None = None  # of the text that the spans count in, if they are at hand


def with_evidence(
    found: Extracted, root: SchemaNode | None = None, examples: Collection[object] = ()
) -> Answer:
    """With the schema's `root`, values that should be in the document are flagged if they are not.

    `examples` are the values of the worked examples.
    """
    document, values = found.mentions, dict(leaves(parsed(found.text)))
    fields, review = {}, []
    for path, (chance, span, _, reason, _) in found.predictions.items():
        page = page_at(document.text, span[0]) if span else None
        fields[pointer(path)] = Field(None if chance is None else round(chance, 4), span, page)
        if root and not reason:
            reason = _doubt(root.at(path), values.get(path), span, document, examples)
        if reason:
            review.append(Review(pointer(path), reason))
    if not found.is_complete and not any(entry.reason in ("cut", "filled") for entry in review):
        review.append(Review("", "cut"))  # only optional keys can have been lost
    others = {pointer(path): own.alternatives for path, own in found.predictions.items() if own.alternatives}
    return Answer(found.text, fields, review, found.is_complete, found.thinking, (), others, document)


def example_values(answers: Iterable[str]) -> set[object]:
    return {value for answer in answers for _, value in leaves(parsed(answer)) if not isinstance(value, bool)}


def _doubt(
    node: SchemaNode, value: object, span: Span | None, document: Mentions, examples: Collection[object]
) -> str | None:
    if value is None and node.is_date and document.has_partial_date:
        return "partial_date"
    if not isinstance(value, str | Decimal):
        return None
    if span and isinstance(value, Decimal):
        return "ambiguous_number" if node.copies(value) and _is_partly_read(span, document) else None
    if span:
        return "ambiguous_date" if _is_ambiguous(str(value), document) else None
    if not node.copies(value) or not (node.mark or _looks_copied(node, value)):
        return None
    return "copied_from_example" if value in examples else "not_in_document"


def _is_partly_read(span: Span, document: Mentions) -> bool:
    """Whether the number has a sign or a scale word beside it that the value lacks, as 85 in "$85k"."""
    longer = (other for _, other in document.number_readings if other[0] <= span[0] and span[1] <= other[1])
    return any(
        re.search(r"[^\d\s.,]", document.text[start : span[0]] + document.text[span[1] : end])
        for start, end in longer
    )


def _passes_over_a_calendar(value: str, document: Mentions) -> bool:
    """A model cannot convert a Hijri or an era's date, and tends to take another date in its place."""
    for day, spans in document.dates.items():
        printed = (re.findall(r"\d+", document.text[slice(*span)]) for span in spans)
        has_year = any(
            int(figure) % 100 == int(day[2:4]) or len(figure) == 8 for own in printed for figure in own
        )
        if day != value and not has_year:
            return True
    return False


def _is_ambiguous(value: str, document: Mentions) -> bool:
    """A date is, if it has two readings, or if the model may have misread another with the same figures."""
    if not ISO_DATE.fullmatch(value) or value not in document.dates:
        return False
    swapped = ISO_DATE.sub(r"\1-\3-\2", value)
    others = document.dates.get(swapped, {}) if swapped != value else {}
    is_in_figures = any(not re.search(r"[^\W\d]", document.text[slice(*span)]) for span in others)
    return is_in_figures or all(document.dates[value].values()) or _passes_over_a_calendar(value, document)


def _looks_copied(node: SchemaNode, value: str | Decimal) -> bool:
    """An amount, a date, a reference or a name. A count, a mood or a summary needs no span."""
    if isinstance(value, Decimal):
        return not node.is_integer
    words = value.split()
    is_name = len(words) > 1 and all(word[0].isupper() for word in words)
    has_figures = bool(re.search(r"\d{3}|@", value))
    return len(words) <= _MOST_WORDS and (is_name or has_figures)
