"""How right a run's values are, judged by a random sample of records that people have checked."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from constrain.results import Record
from constrain.results.reasons import flags_over
from constrain.results.values import leaves, parsed, pointer

FEWEST_DRAWN = 5
_MOST_DRAWN = 100  # the latest, since the model changes
_MOST_COUNTED = 1000  # records whose flags are counted
_RESAMPLES, _BOUNDS = 2000, (0.025, 0.975)


class Share(NamedTuple):
    likely: float
    low: float
    high: float


class Estimate(NamedTuple):
    records: int  # in the sample
    unflagged: Share | None  # of the unflagged values of unchecked records. None if the sample had none
    overall: Share  # of all values in the output, the checked ones included


def judged(checked: Record) -> Iterator[tuple[bool, bool]]:
    """For each value as it stood before a person checked it: whether it was flagged, and whether right.

    One that is rightly empty does not count.
    """
    from constrain.evaluation.score import rated_values  # SciPy would slow the start of a review

    stood = checked.original or checked
    for rated in rated_values(parsed(checked.data_json()), parsed(stood.data_json()), None, is_whole=True):
        if (rated.expected, rated.got) != (None, None):
            yield bool(flags_over(stood, pointer(rated.path))), rated.is_right


def estimate(sample: Sequence[Record], unchecked: Sequence[Record], checked: int) -> Estimate | None:
    """`checked` is the number of all checked records. None if the sample is too small.

    Flagged and unflagged values are measured apart, and weighed by how many of each are left. The bounds
    come from a Bayesian bootstrap over whole records, since the errors of a record come together.
    """
    counts = np.zeros((len(sample := sample[-_MOST_DRAWN:]), 2, 2))  # by record, flagged and right
    for at, record in enumerate(sample):
        for is_flagged, is_right in judged(record):
            counts[at, int(is_flagged), int(is_right)] += 1
    if len(sample) < FEWEST_DRAWN or not counts.any():
        return None
    # Jeffreys' prior: half a record that is all wrong, and half a one that is all right.
    usual = np.maximum(counts.sum(2).mean(0), 1e-6)
    prior = np.stack([np.outer(usual, side) for side in np.eye(2)])
    weights = np.random.default_rng(0).gamma(
        [*[1] * len(sample), 0.5, 0.5], size=(_RESAMPLES, len(sample) + 2)
    )
    totals = np.concatenate(
        [[counts.sum(0) + 1e-9], np.tensordot(weights, np.concatenate([counts, prior]), 1)]
    )
    right = totals[..., 1] / totals.sum(2)  # the sample itself, and then each resample
    flagged, left = _share_flagged(unchecked), len(unchecked) / (len(unchecked) + checked)
    overall = 1 - left + left * (right @ [1 - flagged, flagged])
    return Estimate(len(sample), _share(right[:, 0]) if counts[:, 0].any() else None, _share(overall))


def _share_flagged(records: Sequence[Record]) -> float:
    flags = []
    for record in records[:: len(records) // _MOST_COUNTED + 1]:
        filled = {pointer(path) for path, _ in leaves(parsed(record.data_json()))}
        flags += [bool(flags_over(record, at)) for at in filled]
    return float(np.mean(flags)) if flags else 0.0


def _share(values: np.ndarray) -> Share:
    likely, (low, high) = values[0], np.quantile(values[1:], _BOUNDS)
    return Share(*(round(float(value), 4) for value in (likely, min(low, likely), max(high, likely))))
