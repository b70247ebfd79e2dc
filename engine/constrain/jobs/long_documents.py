"""A document that is too long for the context: its parts, and one answer out of theirs."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate

from constrain.documents import Document, Problem
from constrain.documents.chunks import Part, page_at, pages, split
from constrain.jobs.constrained import Setup
from constrain.jobs.options import Options
from constrain.jobs.outline import Outline
from constrain.results import Review
from constrain.results.merge import Answer, merge, placed
from constrain.runtime.engine import Engine
from constrain.schema import JsonSchema

_SMALLEST_PART = 32  # tokens
_LARGEST_PART = 4096  # whose answer has still to fit in the default token limit
MOST_CHARACTERS = 5_000_000


def parts_of(engine: Engine, setup: Setup, document: Document, options: Options) -> list[Part] | Problem:
    """One part, if the document leaves room for an answer."""
    text = document.text
    if len(text) > MOST_CHARACTERS:
        return Problem("too_long", f"it has {len(text):,} characters, and the limit is {MOST_CHARACTERS:,}")

    def size(piece: str) -> int:
        return len(engine.checkpoint.encode(piece)) + setup.is_grounded * piece.count("\n")  # soft wraps

    context = engine.loop().context
    room = context - setup.chat.opening_size
    room -= min(options.think, room // 2)
    answer = min(options.max_tokens or 2 * _LARGEST_PART, room // 4)
    if document.pictures:
        sizes = accumulate(len(engine.checkpoint.vision.tokens(picture)) for picture in document.pictures)
        left = room - answer - size(text)
        return (
            [Part((0, len(text)), pictures=document.pictures)]
            if all(n < left for n in sizes)
            else _pages(document)
        )
    # No token is shorter than a byte, so most texts need no counting.
    if len(text.encode()) + text.count("\n") + answer < room or size(text) + answer < room:
        return [Part((0, len(text)))]
    # As JSON, a table takes about twice its tokens.
    part_size = min(max(room // 3, room - (options.max_tokens or room) - room // 8), _LARGEST_PART)
    if part_size < _SMALLEST_PART:
        return Problem(
            "too_long", f"the instructions leave too little of {context:,} tokens to read it in parts"
        )
    return split(text, part_size, size)


def _pages(document: Document) -> list[Part]:
    """A part for each picture and for each page of text, which in a PDF go together."""
    spans = ((min(page.offset, len(document.text)), page) for page in pages(document))
    return [Part((at, at + len(page.text)), pictures=page.pictures) for at, page in spans if not page.check()]


def joined(
    setup: Setup, text: str, parts: Sequence[Part], answers: Sequence[Answer | Problem]
) -> Answer | Problem:
    assert setup.root
    assert isinstance(setup.constraint, JsonSchema)
    drafts = []
    for part, answer in zip(parts, answers, strict=True):
        if isinstance(answer, Problem):
            return answer
        drafts.append(answer._replace(fields=placed(answer.fields, part, partial(page_at, text))))
    data, fields, review = merge(drafts, setup.root)
    merged = Outline(setup.constraint.normal_form).answer(data)
    if setup.constraint.objection(merged):  # too many items, or parts that took different branches
        fullest = max(drafts, key=lambda draft: sum(bool(field.span) for field in draft.fields.values()))
        return fullest._replace(review=[*fullest.review, Review("", "unmerged")], is_complete=False)
    is_complete = all(draft.is_complete for draft in drafts)
    if not is_complete and not any(entry.reason in ("cut", "filled") for entry in review):
        review.append(Review("", "cut"))
    thinking = (
        "\n\n".join(draft.thinking or "" for draft in drafts) if drafts[0].thinking is not None else None
    )
    return Answer(merged, fields, review, is_complete, thinking)
