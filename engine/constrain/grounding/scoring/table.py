"""The features of one choice."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from constrain.grounding.scoring.naming import Column
from constrain.grounding.scoring.offers import Features

SCOPE_MARK = ": "

_BASE_RATES = {"absent", "other", "start", "contact"}
_CORRECTED = {  # for each scope, the groups of features that it weighs in its own way
    "contact": _BASE_RATES,
    "section": {*_BASE_RATES, "section"},
    "block": {*_BASE_RATES, "section", "block", "row", "cell", "model", "end", "rival"},
}


class Table(NamedTuple):
    """A row for each of `size` values, and then one for each of `more`. A row that is None is ruled out."""

    size: int
    features: Features
    more: Sequence[Mapping[str, float] | None]
    scope: str = ""

    def weight_names(self, feature: str) -> tuple[str, ...]:
        """A feature's weight is the sum of these."""
        is_corrected = self.scope and feature.partition(".")[0] in _CORRECTED[self.scope]
        return (feature, f"{self.scope}{SCOPE_MARK}{feature}") if is_corrected else (feature,)

    def log_chances(self, weights: Mapping[str, float]) -> Column:
        if self.scope:
            names = {*self.features, *(name for row in self.more for name in row or ())}
            weights = {name: sum(weights.get(one, 0.0) for one in self.weight_names(name)) for name in names}
        values = sum(
            (weights.get(name, 0.0) * one for name, one in self.features.items()), np.zeros(self.size)
        )
        more = (
            -np.inf if row is None else sum(weights.get(name, 0.0) * one for name, one in row.items())
            for row in self.more
        )
        scores: Column = np.array([*values, *more])
        return scores - total if np.isfinite(total := np.logaddexp.reduce(scores)) else scores
