"""A whole document's answer from any extractor, which may read it in chunks."""

from collections.abc import Callable, Sequence

from constrain.documents import Document, Problem
from constrain.documents.chunks import Chunk
from constrain.extraction.evidence import Answer
from constrain.extraction.merge import joined
from constrain.runtime.plans import Plan, together
from constrain.schema import JsonSchema


def in_chunks(
    answer: Callable[[Document], Plan[Answer | Problem]],
    schema: JsonSchema,
    document: Document,
    chunks: Sequence[Chunk] | Problem,
    at_once: int,
) -> Plan[Answer | Problem]:
    if isinstance(chunks, Problem):
        return chunks
    if len(chunks) == 1:
        return (yield from answer(document))
    answers = []
    for first in range(0, len(chunks), at_once):
        answers += yield from together(
            answer(chunk.of(document)) for chunk in chunks[first : first + at_once]
        )
    return joined(schema, document.text, chunks, answers)
