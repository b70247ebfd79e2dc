"""What a mask did at each step of an output, for people to read."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

SHOWN = 5  # how many of the likeliest tokens to show, before the mask and after it


class TokenCandidate(NamedTuple):
    token: int
    before: float  # its probability
    after: float  # 0 if the mask forbids it
    allowed: bool


@dataclass(frozen=True)
class ExplainedStep:
    """A piece of the output, and how it came about.

    "chosen" text came from the model. "forced" text was the only text allowed, and was added by jump-forward.
    "closing" text was added to complete an unfinished output.
    """

    kind: Literal["chosen", "forced", "closing"]
    text: bytes
    token: int | None = None  # the one that was chosen
    candidates: tuple[TokenCandidate, ...] = ()


def candidates(
    logits: ArrayLike, allowed: ArrayLike, shown: int = SHOWN, chosen: int | None = None
) -> tuple[TokenCandidate, ...]:
    """The likeliest tokens of all and the likeliest of the `allowed` ids, in the model's order."""
    scores = np.nan_to_num(np.asarray(logits, np.float64), nan=-1e30, neginf=-1e30, posinf=1e30)
    is_allowed = np.isin(np.arange(len(scores)), allowed)
    before = _softmax(scores)
    after = _softmax(np.where(is_allowed, scores, -np.inf)) if is_allowed.any() else np.zeros_like(scores)
    order = np.argsort(-scores, kind="stable")
    tokens = dict.fromkeys([*order[:shown].tolist(), *order[is_allowed[order]][:shown].tolist()])
    if chosen is not None:  # with sampling, the chosen token may not be among those
        tokens[chosen] = None
    return tuple(TokenCandidate(t, float(before[t]), float(after[t]), bool(is_allowed[t])) for t in tokens)


def _softmax(scores: NDArray[np.float64]) -> NDArray[np.float64]:
    weights: NDArray[np.float64] = np.exp(scores - scores.max())
    return weights / float(weights.sum())
