"""Fitting the scorer's weights on readings whose answers are known. It runs no model."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse

from constrain.grounding.scoring.naming import Column
from constrain.grounding.scoring.scorer import Scorer
from constrain.grounding.scoring.slots import Slot
from constrain.grounding.scoring.starts import start_table
from constrain.grounding.scoring.table import SCOPE_MARK, Table
from constrain.learning.labelling import right_options, right_starts, wanted_values
from constrain.results.values import Path

_RIDGE = 0.6  # against weights that only a few documents call for
_RIDGE_OF_SCOPES, _RIDGE_NEAR_PRIOR = 1.0, 16.0
_ROUNDS = 3  # the rivals' claims are features too, and they change with the weights

_Weights = Mapping[str, float]


class Labelled(NamedTuple):
    """The groups of slots that were decided for one document, and its known answer."""

    groups: Sequence[Sequence[Slot]]
    answer: Any
    weight: float = 1.0
    knows: Callable[[Path], bool] = lambda path: True


class _Choice(NamedTuple):
    table: Table
    right: NDArray[np.bool_]  # for each row of the table
    weight: float


def fit_scorer(
    readings: Sequence[Labelled], prior: Scorer | None = None, only_scopes: bool = False
) -> Scorer:
    """With a `prior`, the weights leave it only as far as these readings call for.

    With `only_scopes`, its general weights stay as they are, and the scopes' corrections are fitted anew.
    """
    start_prior, value_prior = (
        {name: weight for name, weight in some.items() if not (only_scopes and SCOPE_MARK in name)}
        for some in prior or ({}, {})
    )
    wanted = {
        slot: values
        for one in readings
        for slot, values in wanted_values(one.groups, one.answer).items()
        if one.knows(slot.path)
    }
    groups = [(group, one.weight) for one in readings for group in one.groups]
    starts = [
        _Choice(start_table(slot, group), right_starts(slot, wanted[slot]), weight)
        for group, weight in groups
        for slot in group
        if slot in wanted
    ]
    scorer = Scorer(
        _fitted(starts, start_prior, start_prior, only_scopes), value_prior or {"start.chance": 1.0}
    )
    chances = [scorer.starts(group) for group, _ in groups]
    right = {slot: right_options(slot, values) for slot, values in wanted.items()}
    for _ in range(_ROUNDS):
        choices = [
            _Choice(table, right[slot], weight)
            for (group, weight), own in zip(groups, chances, strict=True)
            for slot, table in zip(group, scorer.settle(group, own)[1], strict=True)
            if slot in right
        ]
        scorer = scorer._replace(
            value_weights=_fitted(choices, value_prior, scorer.value_weights, only_scopes)
        )
    return scorer


def _fitted(
    choices: Sequence[_Choice], prior: _Weights, first_guess: _Weights, only_scopes: bool
) -> dict[str, float]:
    """The weights under which the right rows are likeliest."""
    choices = [one for one in choices if (one.right & _allowed(one.table)).any()]
    if not choices:
        return dict(prior)
    names = {name: number for number, name in enumerate(prior)}
    features = _matrix([one.table for one in choices], names)
    allowed = np.concatenate([_allowed(one.table) for one in choices])
    masks = np.where([allowed, allowed & np.concatenate([one.right for one in choices])], 0.0, -np.inf)
    sizes, weights = np.array([len(one.right) for one in choices]), np.array([one.weight for one in choices])
    firsts = np.cumsum(sizes) - sizes
    centre, guess = (np.array([some.get(name, 0.0) for name in names]) for some in (prior, first_guess))
    is_scoped = np.array([SCOPE_MARK in name for name in names], float)
    moves = sparse.diags_array(is_scoped, format="csr") if only_scopes else _moves(list(names), centre)
    scale = np.sqrt((features @ moves).power(2).T @ np.repeat(weights / sizes, sizes) + 10)  # for speed
    ridge = _RIDGE_OF_SCOPES if only_scopes else _RIDGE_NEAR_PRIOR if prior else _RIDGE

    def softmax(scores: Column) -> tuple[float, Column]:
        top = np.maximum.reduceat(scores, firsts)
        raised = np.exp(scores - np.repeat(top, sizes))
        totals = np.add.reduceat(raised, firsts)
        return weights @ (top + np.log(totals)), raised * np.repeat(weights / totals, sizes)

    def loss(scaled: Column) -> tuple[float, Column]:
        scores = features @ (centre + moves @ (found := scaled / scale))
        (whole, chances), (part, shares) = (softmax(scores + mask) for mask in masks)
        slopes = moves.T @ (features.T @ (chances - shares)) + ridge * found
        return whole - part + ridge / 2 * found @ found, slopes / scale

    start = np.pad(guess - centre, (0, len(scale) - len(names))) * scale
    best = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"ftol": 1e-6}).x
    found = dict(zip(names, (centre + moves @ (best / scale)).tolist(), strict=True))
    return {name: round(found[name], 3) for name in sorted(names) if abs(found[name]) > 0.005}


def _moves(names: list[str], centre: Column) -> Any:
    """The ways in which the weights can change, as [weight, way]: each alone, and each group as a whole.

    A few documents cannot tune every weight, but they do show how far to trust the model, or the labels.
    """
    groups = np.array([name.partition(".")[0] for name in names])
    together = (groups[:, None] == np.unique(groups)) * centre[:, None]
    return sparse.hstack([sparse.eye(len(names)), sparse.csr_array(together)], "csr")


def _allowed(table: Table) -> NDArray[np.bool_]:
    return np.array([*[True] * table.size, *(row is not None for row in table.more)])


def _matrix(tables: Sequence[Table], names: dict[str, int]) -> Any:
    """The rows of all the tables, as [row, feature]. Features that `names` lacks are added to it."""
    rows, columns, values, count = [], [], [], 0
    for table in tables:
        entries = [(name, np.flatnonzero(one), one[one != 0]) for name, one in table.features.items()]
        for at, row in enumerate(table.more, table.size):
            entries += [(name, np.array([at]), np.array([one])) for name, one in (row or {}).items()]
        entries = [(name, places, some) for one, places, some in entries for name in table.weight_names(one)]
        for name, places, some in entries:
            rows.append(places + count)
            columns.append(np.full(len(places), names.setdefault(name, len(names))))
            values.append(some)
        count += table.size + len(table.more)
    entry_places = np.concatenate(rows), np.concatenate(columns)
    return sparse.csr_array((np.concatenate(values).astype(float), entry_places), (count, len(names)))
