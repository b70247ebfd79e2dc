"""Fits the scorer's weights on saved readings. It runs no model. See docs/scorer.md."""

import argparse
import json
import random
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from labelling import right_options, right_starts, spelled, wanted_values
from saved import ROOT, Saved, known, load
from scipy import optimize, sparse

from constrain.grounding.scoring.looks import values_and_looks
from constrain.grounding.scoring.scorer import Scorer
from constrain.grounding.scoring.starts import start_table
from constrain.grounding.scoring.table import Table

WEIGHTS = ROOT / "engine/constrain/grounding/scoring/weights.json"
RIDGE = 0.6  # against weights that only a few documents call for
ROUNDS = 3  # the rivals' claims are features too, and they change with the weights
SHARE_WITH_EXAMPLES, SHARE_SHUFFLED = 0.15, 0.2


class Choice(NamedTuple):
    table: Table
    right: np.ndarray  # for each row of the table
    weight: float


def fitted(choices: Sequence[Choice], first_guess: Mapping[str, float]) -> dict[str, float]:
    """The weights under which the right rows are likeliest."""
    names: dict[str, int] = {}
    rows, columns, values, allowed, right, sizes, weights, count = [], [], [], [], [], [], [], 0
    for table, is_right, weight in choices:
        is_allowed = np.array([*[True] * table.size, *(row is not None for row in table.more)])
        if not (is_right & is_allowed).any():
            continue
        entries = [
            (name, np.flatnonzero(column), column[column != 0]) for name, column in table.features.items()
        ]
        entries += [
            (name, [table.size + at], [one])
            for at, row in enumerate(table.more)
            for name, one in (row or {}).items()
        ]
        for name, places, some in entries:
            rows.append(np.add(places, count))
            columns.append(np.full(len(places), names.setdefault(name, len(names))))
            values.append(some)
        allowed.append(is_allowed)
        right.append(is_right & is_allowed)
        sizes.append(len(is_allowed))
        weights.append(weight)
        count += len(is_allowed)
    places = np.concatenate(rows), np.concatenate(columns)
    features = sparse.csr_array((np.concatenate(values).astype(float), places), (count, len(names)))
    firsts, weights = np.cumsum([0, *sizes[:-1]]), np.array(weights)
    masks = [np.where(np.concatenate(one), 0.0, -np.inf) for one in (allowed, right)]
    scale = np.sqrt(
        features.power(2).T @ np.repeat(weights / sizes, sizes) + 10
    )  # which speeds up the search

    def softmax(scores):
        top = np.maximum.reduceat(scores, firsts)
        raised = np.exp(scores - np.repeat(top, sizes))
        totals = np.add.reduceat(raised, firsts)
        return weights @ (top + np.log(totals)), raised * np.repeat(weights / totals, sizes)

    def loss(scaled):
        scores = features @ (found := scaled / scale)
        (whole, chances), (part, shares) = (softmax(scores + mask) for mask in masks)
        return whole - part + RIDGE / 2 * found @ found, (
            features.T @ (chances - shares) + RIDGE * found
        ) / scale

    start = np.array([first_guess.get(name, 0.0) for name in names]) * scale
    best = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"ftol": 1e-6}).x / scale
    return {
        name: round(float(best[names[name]]), 3) for name in sorted(names) if abs(best[names[name]]) > 0.005
    }


def fit(readings: Sequence[Saved]) -> Scorer:
    """A set with many documents counts for more than a small one, but less than in proportion."""
    counts = Counter(saved.name for saved in readings)
    mean = np.mean([counts[saved.name] ** -0.5 for saved in readings])
    groups = []
    for saved in readings:
        wanted = wanted_values(saved)
        groups += [(group, wanted, counts[saved.name] ** -0.5 / mean) for group in saved.groups]
    starts = [
        Choice(start_table(slot, group), right_starts(slot, wanted[slot]), weight)
        for group, wanted, weight in groups
        for slot in group
        if slot in wanted
    ]
    scorer = Scorer(fitted(starts, {}), {"start.chance": 1.0})
    chances = [scorer.starts(group) for group, _, _ in groups]
    right = {slot: right_options(slot, values) for _, wanted, _ in groups for slot, values in wanted.items()}
    for _ in range(ROUNDS):
        choices = [
            Choice(table, right[slot], weight)
            for (group, _, weight), own in zip(groups, chances, strict=True)
            for slot, table in zip(group, scorer.settle(group, own)[1], strict=True)
            if slot in right
        ]
        scorer = scorer._replace(value_weights=fitted(choices, scorer.value_weights))
    return scorer


def vary(readings: Sequence[Saved]) -> None:
    """Makes up for what the sets lack: worked examples, and schemas in another order than their documents."""
    rng = random.Random(0)
    for saved in (one for one in readings if one.groups):
        sheet, answers = saved.groups[0][0].sheet, known(saved.name).answers
        if len(answers) > 3 and rng.random() < SHARE_WITH_EXAMPLES:
            others = rng.sample([text for text in answers if text != saved.text], 2)
            sheet.looks = values_and_looks([(text, spelled(answers[text]).decode()) for text in others])[1]
        if rng.random() < SHARE_SHUFFLED:
            sheet.turns = dict(
                zip(sheet.turns, rng.sample(range(len(sheet.turns)), len(sheet.turns)), strict=True)
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("readings", nargs="+", type=Path, help="files that collect.py wrote")
    parser.add_argument("--without", help="leave out the sets whose name contains this")
    parser.add_argument("-o", "--output", type=Path, default=WEIGHTS)
    args = parser.parse_args()
    readings = [
        one
        for file in args.readings
        for one in load(file)
        if not args.without or args.without not in one.name
    ]
    vary(readings)
    args.output.write_text(json.dumps(fit(readings)._asdict(), indent=1) + "\n")
    print(f"Fitted on {len(readings)} readings of {len({one.name for one in readings})} sets.")


if __name__ == "__main__":
    main()
