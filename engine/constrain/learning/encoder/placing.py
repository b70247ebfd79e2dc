"""Where the values of a known answer stand among its document's words."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np
from rapidfuzz import fuzz
from scipy.optimize import linear_sum_assignment

from constrain.extraction.encoder.columns import Key
from constrain.extraction.encoder.passage import Passage
from constrain.extraction.encoder.words import Place
from constrain.learning.alignment import printed
from constrain.learning.known import Known
from constrain.results.values import Path, column_of, leaves
from constrain.schema.verbatim import SchemaNode

_LEAST_FOR_SLIPS, _ALIKE = 12, 88  # characters, and per cent. So long a value is found despite slips
_FAR = 8  # lines. A value this far from a place says nothing about that place
_SPARE_LINES = 3  # beyond the nearest place of an item's value, in which its own may still be
_SHARES_A_WORD = 1e3


class Item(NamedTuple):
    path: Path
    anchor: int
    places: dict[Path, list[Place]]  # of its values, near the anchor


class Placed:
    def __init__(self, known: Known, root: SchemaNode) -> None:
        self.known, self.passage = known, Passage(known.text, known.layout)
        self.values = {
            path: Decimal(value) if type(value) is int else value for path, value in leaves(known.data)
        }
        self.kinds = {path: kind_of(root.at(path), value) for path, value in self.values.items()}
        found: dict[tuple[str, Any], list[Place]] = {}
        for path, value in self.values.items():
            if (sought := (self.kinds[path], value)) not in found:
                found[sought] = self._find(*sought)
        self.places = {path: found[self.kinds[path], value] for path, value in self.values.items()}

    def _find(self, kind: str, value: Any) -> list[Place]:
        passage = self.passage
        if kind == "choice":
            return []
        if kind != "text":
            readings = passage.readings(kind).items()
            return [
                Place(word, word) for word, own in readings if any(value == reading.value for reading in own)
            ]
        spans = passage.mentions.spans(value) or passage.mentions.spans(printed(value, passage.mentions))
        if not spans and len(value) >= _LEAST_FOR_SLIPS:
            flat = re.sub(r"\s", " ", passage.mentions.text)
            if near := fuzz.partial_ratio_alignment(value, flat, score_cutoff=_ALIKE):
                return [self._trimmed(value, passage.words.place((near.dest_start, near.dest_end)))]
        return [*dict.fromkeys(map(passage.words.place, spans))]

    def _trimmed(self, value: str, rough: Place) -> Place:
        words = self.passage.words
        near = (
            Place(rough.first + before, rough.last + after)
            for before in range(-2, 3)
            for after in range(-3, 4)
        )
        return max(
            (place for place in near if 0 <= place.first <= place.last < len(words)),
            key=lambda place: fuzz.ratio(value, self.passage.copied(words.span(place))),
        )

    def members(self, table: Key) -> dict[Path, list[Path]]:
        """The values of each item of the table, without those of the lists inside it."""
        found = defaultdict(list)
        for path in self.values:
            if column_of(path[: len(table)]) == table and None not in column_of(path[len(table) :]):
                found[path[: len(table)]].append(path)
        return found

    def items(self, table: Key, anchor: Key) -> list[Item]:
        """Each item gets a place of its own, near its other values. Those without one are left out."""
        members, options = self.members(table), {}
        for item, paths in members.items():
            leading = [path for path in paths if column_of(path) == anchor] or paths
            options[item] = next(filter(None, (self.places[path] for path in leading)), [])
        words = sorted({place.first for places in options.values() for place in places})
        costs = np.full((len(members), len(words)), np.inf)
        for row, (item, paths) in enumerate(members.items()):
            own = np.array([place.first for place in options[item]], np.int64)
            columns = np.searchsorted(words, own)
            disorder = (row / len(members) - columns / max(len(words), 1)) ** 2
            costs[row, columns] = 0.1 * disorder + sum(
                self._distances(own, self.places[path]) for path in paths
            )
        rows, columns = linear_sum_assignment(costs.clip(max=_SHARES_A_WORD))
        items = [*members]
        return [
            Item(items[row], words[column], dict(self._near(words[column], members[items[row]])))
            for row, column in zip(rows, columns, strict=True)
            if np.isfinite(costs[row, column])
        ]

    def _distances(self, words: Any, places: Sequence[Place]) -> Any:
        """From each word to the nearest of the places, in lines. Words settle ties."""
        if not places:
            return np.zeros(len(words))
        firsts, lines = np.array([place.first for place in places]), self.passage.words.lines
        apart = abs(lines[words][:, None] - lines[firsts]) + abs(words[:, None] - firsts) / 100
        return apart.min(1).clip(max=_FAR)

    def _near(self, anchor: int, paths: Sequence[Path]) -> Iterator[tuple[Path, list[Place]]]:
        lines = self.passage.words.lines
        for path in paths:
            apart: Mapping[Place, int] = {
                place: abs(lines[place.first] - lines[anchor]) for place in self.places[path]
            }
            nearest = min(apart.values(), default=0)
            yield path, [place for place in apart if apart[place] <= nearest + _SPARE_LINES * bool(nearest)]


def kind_of(node: SchemaNode, value: Any) -> str:
    if isinstance(value, bool) or value in node.choices:
        return "choice"
    return "number" if not isinstance(value, str) else "date" if node.is_date else "text"
