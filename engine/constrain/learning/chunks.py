"""The known answer for each chunk of a long document."""

from collections.abc import Sequence
from typing import Any

from constrain.documents.chunks import Chunk
from constrain.documents.page_model import Span
from constrain.extraction.encoder.columns import field_of
from constrain.extraction.mentions.document import Mentions
from constrain.extraction.places import SpanLocator
from constrain.learning.alignment import printed
from constrain.learning.known import Known
from constrain.results.values import Path, values_in
from constrain.schema.subschema import json_text


def labelled_chunks(example: Known, chunks: Sequence[Chunk]) -> list[Known]:
    """A chunk keeps the values that it prints, and the items that begin in it.

    A value that is never printed, such as a boolean, goes with its item. Outside one, it is unknown.
    """
    if len(chunks) == 1:
        return [example]
    record = json_text(example.data).encode()
    values = {value.path: value.read(record) for value in values_in(record) if value.is_leaf}
    places = SpanLocator(Mentions(example.text), values)
    spans = {path: span for path in values if (span := places.choose(path))}
    starts: dict[Path, int] = {}
    for path, (start, _) in spans.items():
        for depth in range(len(path) + 1):
            starts.setdefault(path[:depth], start)
    unplaced = (_outermost_item(path) for path, value in values.items() if value is not None)
    unknown = frozenset(
        path[:-1] if path and isinstance(path[-1], int) else path for path in unplaced if path not in starts
    )
    unknown |= {field_of(path) for path in example.unknown}  # a chunk numbers its items anew
    return [
        Known(
            text := chunk.text(example.text),
            _within(example.data, (), starts, chunk.body, Mentions(text)),
            example.name,
            unknown,
        )
        for chunk in chunks
    ]


def _outermost_item(path: Path) -> Path:
    """The path itself if it is in no list."""
    return next((path[: depth + 1] for depth, key in enumerate(path) if isinstance(key, int)), path)


def _within(value: Any, path: Path, starts: dict[Path, int], body: Span, own: Mentions) -> Any:
    if isinstance(value, dict):
        return {key: _within(inner, (*path, key), starts, body, own) for key, inner in value.items()}
    if isinstance(value, list):
        return [item for at, item in enumerate(value) if body[0] <= starts.get((*path, at), 0) < body[1]]
    return value if path not in starts or printed(value, own) is not None else None
