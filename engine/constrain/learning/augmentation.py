"""More examples from few: a document gets the values of others, so that it cannot be learned by heart."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from functools import reduce
from operator import getitem
from random import Random
from typing import NamedTuple

import numpy as np

from constrain.documents.page_model import Layout, Span
from constrain.extraction.mentions.document import Mentions
from constrain.learning.known import Known
from constrain.results.values import Path, column_of, leaves
from constrain.schema.verbatim import SchemaNode

_SHARE_SWAPPED = 0.5  # of a document's values
_DISTINCT = 5  # characters. A shorter value may stand in a second place by chance


class _Copy(NamedTuple):
    """A string of an answer, and where its document has it."""

    path: Path
    spans: list[Span]
    value: str
    printed: str


class Augmenter:
    def __init__(self, root: SchemaNode, examples: Sequence[Known]) -> None:
        self._root, self._copies = root, {example.text: _copies_in(root, example) for example in examples}
        self._by_column: dict[object, list[_Copy]] = defaultdict(list)
        for copy in (copy for copies in self._copies.values() for copy in copies):
            self._by_column[column_of(copy.path)].append(copy)

    def augment(self, example: Known, random: Random) -> Known:
        data, edits, copies = deepcopy(example.data), [], self._copies.get(example.text)
        for own in _copies_in(self._root, example) if copies is None else copies:
            if random.random() < _SHARE_SWAPPED:
                other = random.choice(self._by_column[column_of(own.path)] or [own])
                edits += [(span, other.printed) for span in own.spans]
                reduce(getitem, own.path[:-1], data)[own.path[-1]] = other.value
        return replace(edited(example, sorted(edits)), data=data)


def edited(example: Known, edits: Sequence[tuple[Span, str]]) -> Known:
    """With other text in each of these spans, which are in order. The words keep their boxes."""
    pieces, old, new = [], [0], [0]
    for (start, end), text in (*edits, ((len(example.text), len(example.text)), "")):
        pieces += [example.text[old[-1] : start], text]
        new += [new[-1] + start - old[-1], new[-1] + start - old[-1] + len(text)]
        old += [start, end]
    words = example.layout.words.copy()
    for edge in ("start", "end"):
        words[edge] = np.interp(words[edge], old, new).round()
    return replace(example, text="".join(pieces), layout=Layout(words))


def _copies_in(root: SchemaNode, example: Known) -> list[_Copy]:
    """Without those that overlap."""
    mentions, copies = Mentions(example.text), []
    for path, value in leaves(example.data):
        is_text = isinstance(value, str) and root.at(path).copies(value) and not root.at(path).is_date
        spans = mentions.spans(value) if path and is_text and example.knows(path) else []
        if len(spans) == 1 or (spans and len(value) >= _DISTINCT):
            copies.append(_Copy(path, spans, value, example.text[slice(*spans[0])]))
    covered = Counter(at for copy in copies for span in copy.spans for at in range(*span))
    return [copy for copy in copies if all(covered[at] == 1 for span in copy.spans for at in range(*span))]
