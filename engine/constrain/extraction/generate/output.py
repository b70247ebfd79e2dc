"""What a model wrote, and how probable it found each part of that."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from math import exp, prod
from typing import NamedTuple

from constrain.results.values import Path, Value, values_in

_NUMERALS = b"-0123456789"
_LEAST_RIVAL = 0.02


class TokenEvidence(NamedTuple):
    probability: float | None  # of a value, or of the decision to end a list
    opening: float = 1.0  # of the decision to begin it, if it is an item
    damage: str | None = None
    forks: Sequence[tuple[bytes, float]] = ()  # other ways in which the model might have begun it
    doubt: str | None = None  # the review reason, if the model's own value was replaced


class Output(NamedTuple):
    """Token `i` spells `text[offsets[i] : offsets[i + 1]]`. From `cut_at` on, the text was made up."""

    text: bytes
    offsets: Sequence[int] = ()  # empty if the model gave no probabilities
    log_probs: Sequence[float] = ()
    rivals: Mapping[int, Sequence[tuple[bytes, float]]] = {}  # the likeliest tokens in some of the places
    cut_at: int | None = None

    def by_value(self) -> dict[Path, TokenEvidence]:
        """For every value of the JSON, lists and objects too."""
        found: dict[Path, TokenEvidence] = {}
        ends: dict[Path, list[int]] = {}  # of each list's items
        for value in values_in(self.text):
            path, start, end, is_leaf = value
            item_ends = ends.pop(path, [])
            if path and isinstance(path[-1], int):
                ends.setdefault(path[:-1], []).append(end)
            # The space before a value may be part of its token, and a number ends only with the next byte.
            first, last = max(start - 1, 0), end + (self.text[start] in _NUMERALS)
            if not self.offsets:
                found[path] = TokenEvidence(None)
            elif is_leaf:
                probability, damage = self.probability(first, last), self._damage(value)
                found[path] = TokenEvidence(probability, 1.0, damage, [*self._forks(start, last)])
            else:
                decisions = [
                    self.probability(first, start + 2),
                    *(self.probability(at, at + 1) for at in item_ends),
                ]
                for index, opening in enumerate(decisions[:-1]):
                    found[*path, index] = found[*path, index]._replace(opening=opening)
                found[path] = TokenEvidence(decisions[-1], 1.0, self._damage(value))
        return found

    def probability(self, start: int, end: int) -> float:
        """That of these bytes, given those before them."""
        return min(
            prod(self._up_to(at, end) / self._up_to(at, start) for at in self._tokens(start, end)), 1.0
        )

    def _tokens(self, start: int, end: int) -> range:
        return range(
            max(bisect_right(self.offsets, start) - 1, 0),
            min(bisect_left(self.offsets, end), len(self.log_probs)),
        )

    def _up_to(self, at: int, end: int) -> float:
        """The probability that the token in this place spells the text, as far as `end`."""
        start, own = self.offsets[at], max(exp(self.log_probs[at]), 1e-30)
        if end <= start:
            return 1.0
        # One token may close a value and a list at once. Its rivals show which of the two was in doubt.
        least, wanted = min(end, self.offsets[at + 1]) - start, self.text[start:end]
        agreeing = (
            exp(log_prob)
            for data, log_prob in self.rivals.get(at, ())
            if len(data) >= least and wanted.startswith(data[: len(wanted)])
        )
        return max(own, sum(agreeing))

    def _forks(self, start: int, end: int) -> Iterator[tuple[bytes, float]]:
        for at in self._tokens(start - 1, end):
            for data, log_prob in self.rivals.get(at, ()):
                other = (self.text[: self.offsets[at]] + data)[start:]
                if exp(log_prob) >= _LEAST_RIVAL and not self.text.startswith(other, start):
                    yield other, exp(log_prob) * self.probability(start - 1, self.offsets[at])

    def _damage(self, value: Value) -> str | None:
        if self.cut_at is None:
            return None
        first = self.text[value.start : value.start + 1]
        if value.start + (first == b'"') >= self.cut_at and value.end > self.cut_at:
            return "filled" if value.is_leaf else None
        # A number that stops at the cut might have gone on. An open list may have lost items.
        still_open = value.end > self.cut_at or (value.end == self.cut_at and first in _NUMERALS)
        return "cut" if still_open and (value.is_leaf or first == b"[") else None
