"""Fits the scorer's weights on saved readings. It runs no model. See docs/scorer.md."""

import argparse
import json
import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from saved import ROOT, Saved, known, load

from constrain.grounding.scoring.looks import values_and_looks
from constrain.grounding.scoring.scorer import fitted_scorer
from constrain.learning.labelling import spelled
from constrain.learning.weights import Labelled, fit_scorer

WEIGHTS = ROOT / "engine/constrain/grounding/scoring/weights.json"
SHARE_WITH_EXAMPLES, SHARE_SHUFFLED = 0.15, 0.2


def weighed(readings: Sequence[Saved]) -> list[Labelled]:
    """A set with many documents counts for more than a small one, but less than in proportion."""
    counts = Counter(saved.name for saved in readings)
    mean = np.mean([counts[saved.name] ** -0.5 for saved in readings])
    return [
        Labelled(one.groups, known(one.name).answers[one.text], counts[one.name] ** -0.5 / mean)
        for one in readings
    ]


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
    parser.add_argument("--only-scopes", action="store_true", help="keep the general weights as they are")
    parser.add_argument("-o", "--output", type=Path, default=WEIGHTS)
    args = parser.parse_args()
    readings = [
        one
        for file in args.readings
        for one in load(file)
        if not args.without or args.without not in one.name
    ]
    vary(readings)
    scorer = fit_scorer(weighed(readings), fitted_scorer() if args.only_scopes else None, args.only_scopes)
    args.output.write_text(json.dumps(scorer._asdict(), indent=1) + "\n")
    print(f"Fitted on {len(readings)} readings of {len({one.name for one in readings})} sets.")


if __name__ == "__main__":
    main()
