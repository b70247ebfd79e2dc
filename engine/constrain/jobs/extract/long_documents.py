"""If a document or its answer is too long, it is read in chunks, and their answers are joined."""

import json
import re
from collections.abc import Callable
from itertools import accumulate

from constrain.documents import Document, Problem
from constrain.documents.chunks import Chunk, pages, split
from constrain.grounding.scoring.parts import Kind, parts_of
from constrain.jobs.local.task import DEFAULT_MAX_TOKENS, Setup
from constrain.jobs.options import ExtractOptions
from constrain.runtime.model.checkpoint import Checkpoint
from constrain.schema.verbatim import Site

_SMALLEST_CHUNK = 32  # tokens
_LARGEST_CHUNK = 4000  # tokens; the answer to a larger one might not fit in the default token limit
_MAY_BE_ROW = re.compile(r"^[^\n\d]*\d", re.MULTILINE)
MOST_CHARACTERS = 5_000_000


def chunks_of(
    checkpoint: Checkpoint,
    context: int,
    setup: Setup,
    row_size: int,
    document: Document,
    options: ExtractOptions,
) -> list[Chunk] | Problem:
    """A document that leaves room for its answer is a single chunk."""
    text = document.text
    if len(text) > MOST_CHARACTERS:
        return Problem("too_long", f"it has {len(text):,} characters, and the limit is {MOST_CHARACTERS:,}")

    def size(piece: str) -> int:
        soft_wraps = piece.count("\n") if setup.is_grounded else 0
        return len(checkpoint.encode(piece)) + soft_wraps

    room = context - setup.chat.prefix_size
    room -= min(options.think, room // 2)
    answer = min(options.max_tokens or DEFAULT_MAX_TOKENS, room // 4)
    whole = Chunk((0, len(text)), pictures=document.pictures)
    if document.pictures:
        sizes = accumulate(len(checkpoint.vision.tokens(picture)) for picture in document.pictures)
        left = room - answer - size(text)
        return [whole] if all(used < left for used in sizes) else _pages(document)
    # No token is shorter than a byte, so most texts need not be tokenised to know that they fit.
    length = len(text.encode()) + text.count("\n")
    longest_answer = max(options.max_tokens or 0, DEFAULT_MAX_TOKENS)

    def fits(tokens: int) -> bool:
        table = tokens + row_size * rows if (rows := _rows_in(text) * bool(row_size)) else 0
        return tokens + max(answer, min(table, options.max_tokens or table)) < room and table < longest_answer

    if fits(length) or fits(size(text)):
        return [whole]
    # A table takes about twice its tokens as JSON, so by default a chunk gets a third of the room.
    chunk_size = min(max(room // 3, room - (options.max_tokens or room) - room // 8), _LARGEST_CHUNK)
    if chunk_size < _SMALLEST_CHUNK:
        return Problem(
            "too_long", f"the instructions leave too little of {context:,} tokens to read it in parts"
        )
    # Short rows with many keys take far more, so half of what their keys take counts as their size.
    return split(text, chunk_size, lambda piece: size(piece) + row_size * _rows_in(piece) // 2)


def tokens_of_a_row(root: Site, count_tokens: Callable[[str], int]) -> int:
    """The tokens that an item of the schema's largest table takes beside its values. 0 if it has no table."""
    items = (part.members[0] for part in parts_of(root).outside_lists() if part.kind is Kind.LIST)
    keys = ([part.key for part in item.outside_lists()] for item in items if item.kind is Kind.OBJECT)
    return max(
        (count_tokens(json.dumps(dict.fromkeys(some), ensure_ascii=False)) for some in keys), default=0
    )


def _rows_in(text: str) -> int:
    return len(_MAY_BE_ROW.findall(text))


def _pages(document: Document) -> list[Chunk]:
    """A chunk for each page, with the page's text and its picture."""
    spans = ((min(page.offset, len(document.text)), page) for page in pages(document))
    return [
        Chunk((at, at + len(page.text)), pictures=page.pictures) for at, page in spans if not page.check()
    ]
