"""Labels as the model would write them: a trie of tokens, unfolded only where a search goes."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache, partial
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

_NODES_KEPT = 4096


class Node(NamedTuple):
    """The labels from `low` up to `high`, in token order. They share their first `depth` tokens."""

    low: int
    high: int
    depth: int


class Fork(NamedTuple):
    ended: range  # the labels that have no more tokens
    tokens: list[int]
    children: list[Node]  # one for each token
    bonuses: list[float]  # the greatest below each child


class LabelTree:
    def __init__(
        self, spellings: Sequence[list[int]], bonuses: ArrayLike = 0.0, labels: Sequence[int] | None = None
    ) -> None:
        """A label's bonus is added to its score. Without `labels`, each is known by its place."""
        order = sorted(range(len(spellings)), key=spellings.__getitem__)
        self.labels = order if labels is None else [labels[place] for place in order]
        self.bonuses = (np.zeros(len(order)) + np.asarray(bonuses))[order]
        self.root = Node(0, len(spellings), 0)
        self.longest = max(map(len, spellings))
        self.fork = lru_cache(_NODES_KEPT)(
            partial(_fork, [spellings[place] for place in order], self.bonuses)
        )


def _fork(spellings: Sequence[Sequence[int]], bonuses: NDArray[np.float64], node: Node) -> Fork:
    low, high, depth = node
    while low < high and len(spellings[low]) == depth:
        low += 1
    fork = Fork(range(node.low, low), [], [], [])
    while low < high:
        token = spellings[low][depth]
        end = bisect_right(spellings, token, low, high, key=itemgetter(depth))
        fork.tokens.append(token)
        fork.children.append(Node(low, end, depth + 1))
        fork.bonuses.append(float(bonuses[low:end].max()))
        low = end
    return fork
