"""The known answer for each chunk of a long document."""

from collections.abc import Sequence
from typing import Any

from constrain.documents import Example
from constrain.documents.chunks import Chunk
from constrain.documents.document import Span
from constrain.grounding.mentions import Mentions
from constrain.grounding.places import Places
from constrain.learning.labelling import is_printed
from constrain.results.values import Path, values_in
from constrain.schema.subschema import json_text


def excerpts(example: Example, chunks: Sequence[Chunk]) -> list[Example]:
    """A chunk keeps the values that it prints, and the items that begin in it.

    A value that is never printed, such as a boolean, goes with its item, or else with the first chunk.
    """
    if len(chunks) == 1:
        return [example]
    record = json_text(example.data).encode()
    values = {one.path: one.read(record) for one in values_in(record) if one.is_leaf}
    places = Places(Mentions(example.text), values)
    spans = {path: span for path in values if (span := places.choose(path))}
    starts: dict[Path, int] = {}
    for path, (start, _) in spans.items():
        for depth in range(len(path) + 1):
            starts.setdefault(path[:depth], start)
    return [
        Example(
            text := chunk.text(example.text),
            _within(example.data, (), starts, chunk.body, Mentions(text)),
            example.name,
        )
        for chunk in chunks
    ]


def _within(value: Any, path: Path, starts: dict[Path, int], body: Span, own: Mentions) -> Any:
    if isinstance(value, dict):
        return {key: _within(inner, (*path, key), starts, body, own) for key, inner in value.items()}
    if isinstance(value, list):
        return [item for at, item in enumerate(value) if body[0] <= starts.get((*path, at), 0) < body[1]]
    is_here = is_printed(value, own) if path in starts else not body[0]
    return value if is_here else None
