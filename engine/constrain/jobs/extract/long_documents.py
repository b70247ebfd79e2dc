"""A document that is too long for the context is read in chunks, and their answers are joined."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate

from constrain.documents import Document, Problem
from constrain.documents.chunks import Chunk, page_at, pages, split
from constrain.jobs.answers import Answer, in_document
from constrain.jobs.extract.merge import merge
from constrain.jobs.local.task import Setup
from constrain.jobs.options import ExtractOptions
from constrain.jobs.prompts.outline import Outline
from constrain.results import Review
from constrain.runtime.engine import Engine
from constrain.schema import JsonSchema
from constrain.schema.verbatim import Site

_SMALLEST_CHUNK = 32  # tokens
_LARGEST_CHUNK = 4096  # tokens; the answer to a larger one might not fit in the default token limit
MOST_CHARACTERS = 5_000_000


def chunks_of(
    engine: Engine, setup: Setup, document: Document, options: ExtractOptions
) -> list[Chunk] | Problem:
    """A document that leaves room for its answer is a single chunk."""
    text = document.text
    if len(text) > MOST_CHARACTERS:
        return Problem("too_long", f"it has {len(text):,} characters, and the limit is {MOST_CHARACTERS:,}")

    def size(piece: str) -> int:
        soft_wraps = piece.count("\n") if setup.is_grounded else 0
        return len(engine.checkpoint.encode(piece)) + soft_wraps

    context = engine.loop().context
    room = context - setup.chat.prefix_size
    room -= min(options.think, room // 2)
    answer = min(options.max_tokens or 2 * _LARGEST_CHUNK, room // 4)
    whole = Chunk((0, len(text)), pictures=document.pictures)
    if document.pictures:
        sizes = accumulate(len(engine.checkpoint.vision.tokens(picture)) for picture in document.pictures)
        left = room - answer - size(text)
        return [whole] if all(used < left for used in sizes) else _pages(document)
    # No token is shorter than a byte, so most texts need not be tokenised to know that they fit.
    if len(text.encode()) + text.count("\n") + answer < room or size(text) + answer < room:
        return [whole]
    # A table takes about twice its tokens as JSON, so by default a chunk gets a third of the room.
    chunk_size = min(max(room // 3, room - (options.max_tokens or room) - room // 8), _LARGEST_CHUNK)
    if chunk_size < _SMALLEST_CHUNK:
        return Problem(
            "too_long", f"the instructions leave too little of {context:,} tokens to read it in parts"
        )
    return split(text, chunk_size, size)


def _pages(document: Document) -> list[Chunk]:
    """A chunk for each page, with the page's text and its picture."""
    spans = ((min(page.offset, len(document.text)), page) for page in pages(document))
    return [
        Chunk((at, at + len(page.text)), pictures=page.pictures) for at, page in spans if not page.check()
    ]


def joined(
    schema: JsonSchema, text: str, chunks: Sequence[Chunk], results: Sequence[Answer | Problem]
) -> Answer | Problem:
    """One answer for the whole text. If the merged one breaks the schema, the fullest chunk's is used."""
    answers = []
    for chunk, result in zip(chunks, results, strict=True):
        if isinstance(result, Problem):
            return result
        answers.append(result._replace(fields=in_document(result.fields, chunk, partial(page_at, text))))
    data, fields, review = merge(answers, Site.root(schema.normal_form))
    merged = Outline(schema.normal_form).answer(data)
    if schema.objection(merged):  # too many items, or chunks that took different branches of the schema
        fullest = max(answers, key=lambda answer: sum(bool(field.span) for field in answer.fields.values()))
        return fullest._replace(review=[*fullest.review, Review("", "unmerged")], is_complete=False)
    is_complete = all(answer.is_complete for answer in answers)
    if not is_complete and not any(entry.reason in ("cut", "filled") for entry in review):
        review.append(Review("", "cut"))
    thoughts = [answer.thinking for answer in answers if answer.thinking is not None]
    return Answer(merged, fields, review, is_complete, "\n\n".join(thoughts) if thoughts else None)
