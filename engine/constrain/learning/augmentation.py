"""More examples from few: a document gets the values of others, so that it cannot be learned by heart."""

from collections import defaultdict
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from functools import reduce
from operator import getitem
from random import Random
from typing import NamedTuple, TypeVar

from constrain.documents import Example
from constrain.documents.page_model import Span
from constrain.extraction.mentions.document import Mentions
from constrain.results.values import Path, column_of, leaves
from constrain.schema.verbatim import SchemaNode

_SHARE_SWAPPED = 0.5  # of a document's values

_E = TypeVar("_E", bound=Example)


class _Copy(NamedTuple):
    """A string of an answer that its document has exactly once."""

    path: Path
    span: Span
    value: str
    printed: str


class Augmenter:
    def __init__(self, root: SchemaNode, examples: Sequence[Example]) -> None:
        self._copies = {example.text: _copies_in(root, example) for example in examples}
        self._by_column: dict[object, list[_Copy]] = defaultdict(list)
        for copy in (copy for copies in self._copies.values() for copy in copies):
            self._by_column[column_of(copy.path)].append(copy)

    def augment(self, example: _E, random: Random) -> _E:
        text, data = example.text, deepcopy(example.data)
        for own in reversed(self._copies[example.text]):
            if random.random() < _SHARE_SWAPPED:
                other = random.choice(self._by_column[column_of(own.path)])
                text = text[: own.span[0]] + other.printed + text[own.span[1] :]
                reduce(getitem, own.path[:-1], data)[own.path[-1]] = other.value
        return replace(example, text=text, data=data)


def _copies_in(root: SchemaNode, example: Example) -> list[_Copy]:
    """In the document's order, and without those that overlap."""
    mentions, copies = Mentions(example.text), []
    for path, value in leaves(example.data):
        is_text = isinstance(value, str) and root.at(path).copies(value) and not root.at(path).is_date
        if path and is_text and len(spans := mentions.spans(value)) == 1:
            copies.append(_Copy(path, spans[0], value, example.text[slice(*spans[0])]))
    return [
        copy
        for copy in sorted(copies, key=lambda copy: copy.span)
        if sum(other.span[0] < copy.span[1] and copy.span[0] < other.span[1] for other in copies) == 1
    ]
