"""From a model's answer to a record, on any back end: the user's own validators, and repair."""

import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from pydantic import ValidationError

from constrain.documents import Document, Problem
from constrain.documents.chunks import Chunk
from constrain.documents.page_model import PAGE_BREAK, Layout
from constrain.extraction.evidence import Answer
from constrain.extraction.merge import in_document
from constrain.results import Field, Record, Review
from constrain.results.record import validator_message
from constrain.results.values import pointer
from constrain.runtime.plans import Plan
from constrain.schema import JsonSchema

_MOST_NAMED = 3


def checked(constraint: object, answer: Answer | Problem, blank: Record) -> Record:
    """The answer's record. It is rejected if the constraint is a Pydantic class that does not accept it."""
    if isinstance(answer, Problem):
        return replace(blank, error=answer)
    text, fields, review, is_complete, thinking, steps, *_ = answer
    record = replace(blank, text=text, fields=fields, review=review, thinking=thinking, steps=steps)
    model_class = constraint.model_class if isinstance(constraint, JsonSchema) else None
    try:
        data = model_class.model_validate_json(text) if model_class else json.loads(text)
    except Exception as error:  # the user's validators may raise anything
        return replace(record, status="rejected", error=_refusal(error, review))
    return replace(record, status="ok" if is_complete else "shortened", data=data)


def _refusal(error: Exception, review: list[Review]) -> Problem:
    """The validators are not to blame for a value that the model did not finish."""
    places = [error["loc"] for error in error.errors()] if isinstance(error, ValidationError) else [()]
    faulty = [f"{pointer(place)}/" for place in places]
    damaged = [entry.pointer for entry in review if entry.reason in ("cut", "filled")]
    causes = [
        [at for at in damaged if f"{at}/".startswith(fault) or fault.startswith(f"{at}/")] for fault in faulty
    ]
    if not all(causes):
        return Problem("validator_failed", validator_message(error))
    named = ", ".join(f"#{at}" for at in [*dict.fromkeys(chain(*causes))][:_MOST_NAMED])
    cause = (
        f"the model reached the token limit or was looping, and your class cannot take the unfinished {named}"
    )
    return Problem("cut_off", f"{cause}; try a higher --max-tokens")


def with_doubts(record: Record, min_confidence: float) -> Record:
    """Flags each value whose confidence is too low, unless it is flagged for another reason."""
    flagged = {entry.pointer for entry in record.review}
    doubts = (
        Review(at, "low_confidence")
        for at, field in record.fields.items()
        if field.confidence is not None and field.confidence < min_confidence and at not in flagged
    )
    return replace(record, review=[*record.review, *doubts])


class Attempt(NamedTuple):
    record: Record
    reply: str  # what the model wrote
    fault: Problem | None  # what is wrong with it


def with_repair(
    attempt: Callable[[list[str]], Plan[Attempt | None]],
    question: str,
    retries: Mapping[str, int],
    wanted: str = "JSON",
) -> Plan[Record]:
    """Shows the model what is wrong with its reply and asks again, as often as `retries` allows that code.

    `attempt` takes the conversation so far. If a retry returns None, the record before it stands.
    """
    turns, left = [question], dict(retries)
    latest = yield from attempt(turns)
    assert latest
    while latest.fault and left.get(latest.fault.code):
        left[latest.fault.code] -= 1
        objection = f"That is wrong: {latest.fault.message}\nReply with the corrected {wanted}."
        turns = [*turns, latest.reply.strip() or "{}", objection]  # some services refuse an empty turn
        if not (retry := (yield from attempt(turns))):
            break
        latest = retry
    return latest.record


def on_its_page(record: Record, document: Document) -> Record:
    """Gives each value its boxes.

    If `document` is only part of a file, the spans are moved to count from the file's start.
    """
    if document.layout:
        record = replace(
            record, fields={at: _placed(field, document.layout) for at, field in record.fields.items()}
        )
    if not (first_page := document.part.first_page if document.part else document.page):
        return record

    def page_at(offset: int) -> int:
        return first_page + document.text.count(PAGE_BREAK, 0, offset - document.offset)

    stretch = Chunk((document.offset, document.offset + len(document.text)))
    return replace(record, fields=in_document(record.fields, stretch, page_at))


def _placed(field: Field, layout: Layout) -> Field:
    return replace(field, boxes=layout.boxes(field.span) if field.span else ())
