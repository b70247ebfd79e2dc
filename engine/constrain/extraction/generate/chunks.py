"""A document is read in chunks if it is too long for the context, or has a long table."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from constrain.documents import Document, Problem
from constrain.documents.chunks import Chunk, pages, split, too_long
from constrain.extraction.mentions.rows import row_shape
from constrain.runtime.model.checkpoint import Checkpoint
from constrain.schema.normal_form.shapes import Array
from constrain.schema.verbatim import SchemaNode

DEFAULT_MAX_TOKENS = 8192

_SMALLEST_CHUNK = 32  # tokens
_LARGEST_CHUNK = 4000  # tokens; the answer to a larger one might not fit in the default token limit
_MAY_BE_ROW = re.compile(r"^[^\n\d]*\d", re.MULTILINE)
# In a longer table a small model loses its place, so it reads that in stretches.
_MOST_ROWS, _ROWS_OF_A_STRETCH = 20, 12


class TokenBudget(NamedTuple):
    """In tokens."""

    free: int  # for a document and its answer
    max_tokens: int | None  # of an answer, if the user has set that


def chunks_of(
    document: Document, checkpoint: Checkpoint, room: TokenBudget, row_size: int
) -> list[Chunk] | Problem:
    """A document that leaves room for its answer is a single chunk."""
    text, (free, max_tokens) = document.text, room
    if problem := too_long(text):
        return problem

    def size(piece: str) -> int:
        return len(checkpoint.encode(piece)) + piece.count("\n")  # the prompt may add a space to each line

    def rows(piece: str) -> int:
        return len(_MAY_BE_ROW.findall(piece)) if row_size else 0

    answer = min(max_tokens or DEFAULT_MAX_TOKENS, free // 4)
    whole = Chunk((0, len(text)), pictures=document.pictures)
    if document.pictures:
        sizes = accumulate(len(checkpoint.vision.tokens(picture)) for picture in document.pictures)
        left = free - answer - size(text)
        return [whole] if all(used < left for used in sizes) else _pages(document)

    def fits(tokens: int) -> bool:
        table = tokens + row_size * count if count else 0
        return tokens + max(answer, min(table, max_tokens or table)) < free

    count, shapes = rows(text), Counter(map(row_shape, text.splitlines() if row_size else ()))
    long_tables = {shape for shape, lines in shapes.items() if shape and lines > _MOST_ROWS}
    # No token is shorter than a byte, so most texts need not be tokenised to know that they fit.
    if not long_tables and (fits(len(text.encode()) + text.count("\n")) or fits(size(text))):
        return [whole]
    # A table takes about twice its tokens as JSON, so by default a chunk gets a third of the room.
    chunk_size = min(max(free // 3, free - (max_tokens or free) - free // 8), _LARGEST_CHUNK)
    if chunk_size < _SMALLEST_CHUNK:
        return Problem("too_long", f"the instructions leave only {max(free, 0):,} tokens to read it in parts")

    def weight(line: str) -> int:
        # Short rows with many keys take far more, so half of what their keys take counts as their size.
        least = chunk_size // _ROWS_OF_A_STRETCH if row_shape(line) in long_tables else 0
        return max(size(line) + row_size * rows(line) // 2, least)

    return split(text, chunk_size, weight)


def tokens_of_a_row(root: SchemaNode, checkpoint: Checkpoint) -> int:
    """The tokens that an item of the schema's largest table takes beside its values. 0 if it has no table."""
    rows = (json.dumps(dict.fromkeys(keys), ensure_ascii=False) for keys in _columns(root, set()) if keys)
    return max((len(checkpoint.encode(row)) for row in rows), default=0)


def _columns(node: SchemaNode, seen: set[SchemaNode]) -> Iterator[list[str]]:
    if node not in seen:
        seen.add(node)
        if any(isinstance(shape, Array) for shape in node.shapes):
            yield node.child(0).keys
        for key in node.keys:
            yield from _columns(node.child(key), seen)


def _pages(document: Document) -> list[Chunk]:
    """A chunk for each page, with the page's text and its picture."""
    spans = ((min(page.offset, len(document.text)), page) for page in pages(document))
    return [
        Chunk((at, at + len(page.text)), pictures=page.pictures) for at, page in spans if not page.check()
    ]
