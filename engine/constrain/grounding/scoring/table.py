"""The features of one choice."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from constrain.grounding.scoring.naming import Column
from constrain.grounding.scoring.offers import Features


class Table(NamedTuple):
    """A row for each of `size` values, and then one for each of `more`. A row that is None is ruled out."""

    size: int
    features: Features
    more: Sequence[Mapping[str, float] | None]

    def log_chances(self, weights: Mapping[str, float]) -> Column:
        values = sum(
            (weights.get(name, 0.0) * one for name, one in self.features.items()), np.zeros(self.size)
        )
        more = (
            -np.inf if row is None else sum(weights.get(name, 0.0) * one for name, one in row.items())
            for row in self.more
        )
        scores: Column = np.array([*values, *more])
        return scores - total if np.isfinite(total := np.logaddexp.reduce(scores)) else scores
