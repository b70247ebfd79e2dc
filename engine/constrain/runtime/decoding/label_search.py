"""Best-first search for the likeliest whole labels, as one request whose tokens form a tree. No tensors."""

from bisect import insort
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import islice, pairwise
from math import inf, isnan
from typing import NamedTuple

import numpy as np

from constrain.runtime.decoding.label_tree import LabelTree, Node
from constrain.runtime.decoding.request import NOT_NUMBERS, BaseRequest
from constrain.runtime.scheduling.kv_pool import Slots
from constrain.runtime.scheduling.scheduler import Segment

# A pass takes the branches within _NEAR nats of the best, and follows each for up to _RUN tokens.
_NEAR = 0.5
_RUN = 4
_FLOOR = -1e30  # a label stays a label even if the model gives it no chance at all


@dataclass(frozen=True)
class Goal:
    top: int = 1
    margin: float = 0.0  # labels whose score is this close to the best are wanted too
    weight: float = 1.0  # of the log-probability, beside the bonus
    patience: float = 512  # tokens; after them, the search takes the nearest labels and stops
    room: float = inf  # tokens that the cache can hold beyond the prompt
    coverage: float = 1.0  # the share of the probability that a shortlist stands for


class _Branch(NamedTuple):
    cost: float  # minus the best score that a label below can have
    node: Node
    log_prob: float
    token: int
    parent: int  # in the request's tokens


class LabelSearch(BaseRequest):
    """A label's score is its bonus plus the log-probability, before any mask, of its tokens and an end."""

    def __init__(self, prompt: list[int], tree: LabelTree, ends: Sequence[int], goal: Goal) -> None:
        self.tokens, self.prompt_length = list(prompt), len(prompt)
        self.first_output = len(prompt) - 1
        self._found: list[tuple[float, int]] = []  # minus the score, and the label; best first
        self._tree, self._ends, self._goal = tree, list(ends), goal
        self._patience = min(goal.patience, goal.room - tree.longest)
        self._parents: dict[int, int] = {}  # of the tokens that do not follow the one before them
        self._frontier: list[_Branch] = []
        # For each token from `first_output` on. A log-probability is None until its parent's row comes.
        self._open: deque[tuple[Node, float | None]] = deque([(tree.root, 0.0)])

    def segments(self, slots: Slots, start: int) -> list[Segment]:
        cuts = [start, *(at for at in range(start + 1, len(slots)) if at in self._parents), len(slots)]
        return [
            Segment(self.tokens[a:b], slots[self._path(b - 1)], max(0, b - max(a, self.first_output)))
            for a, b in pairwise(cuts)
        ]

    def questions(self, count: int) -> list[list[int]]:
        """For each of the next `count` outputs, the tokens whose log-probabilities are needed."""
        forks = (self._tree.fork(node) for node, _ in islice(self._open, count))
        return [fork.tokens + self._ends if fork.ended else fork.tokens for fork in forks]

    def accept(self, log_probs: Sequence[float]) -> None:
        """The answer to the next question."""
        if any(map(isnan, log_probs)):
            self.fail(NOT_NUMBERS)
        if self.stop:
            return
        node, so_far = self._open.popleft()
        assert so_far is not None
        fork, at = self._tree.fork(node), self.first_output
        self.first_output += 1
        floored, count = np.maximum(log_probs, _FLOOR), len(fork.tokens)
        totals = (so_far + self._goal.weight * floored[:count]).tolist()
        for place in fork.ended:
            end = np.logaddexp.reduce(floored[count:]) if self._ends else 0.0
            score = so_far + self._goal.weight * end + self._tree.bonuses[place]
            insort(self._found, (-float(score), self._tree.labels[place]))
        if self._open and self._open[0][1] is None:
            self._open[0] = fork.children[0], totals[0]
        else:
            for token, child, bonus, total in zip(
                fork.tokens, fork.children, fork.bonuses, totals, strict=True
            ):
                heappush(self._frontier, _Branch(-total - bonus, child, total, token, at))
        if not self._open:
            self._go_on()

    def scores(self) -> list[tuple[int, float]]:
        """The labels found, best first."""
        return [(label, -cost) for cost, label in self._found]

    def shares(self) -> list[tuple[int, float]]:
        """The same labels, each with its share of all that the search has not ruled out."""
        costs = np.array([cost for cost, _ in self._found] + [branch.cost for branch in self._frontier])
        weights = np.exp(costs.min() - costs)
        shares = self._goal.coverage * weights / weights.sum()
        return list(zip((label for _, label in self._found), shares.tolist(), strict=False))

    def _go_on(self) -> None:
        frontier, goal = self._frontier, self._goal
        has_enough = len(self._found) >= goal.top
        worst = max(self._found[goal.top - 1][0], self._found[0][0] + goal.margin) if has_enough else inf
        if not frontier or frontier[0].cost >= worst:
            self.stop = "finished"
        elif self._spent() < self._patience:
            worst = min(worst, frontier[0].cost + _NEAR)
            while frontier and frontier[0].cost <= worst and self._spent() < self._patience:
                self._follow(heappop(frontier))
        elif has_enough or self._spent() >= goal.room:
            self.stop = "limit"
        else:
            deepest = min(frontier, key=lambda branch: (-branch.node.depth, branch.cost))
            frontier.remove(deepest)
            frontier.sort()
            self._follow(deepest)

    def _follow(self, branch: _Branch) -> None:
        self._parents[len(self.tokens)] = branch.parent
        self.tokens.append(branch.token)
        self._open.append((branch.node, branch.log_prob))
        for _ in range(_RUN - 1):
            fork = self._tree.fork(self._open[-1][0])
            if len(fork.tokens) != 1 or self._spent() >= self._patience:
                break
            self.tokens.append(fork.tokens[0])
            self._open.append((fork.children[0], None))

    def _spent(self) -> int:
        return len(self.tokens) - self.prompt_length

    def _path(self, at: int) -> Slots:
        """Where in `tokens` the text is that ends with this one."""
        path = []
        while at >= self.prompt_length:
            path.append(at)
            at = self._parents.get(at, at - 1)
        return np.concatenate([np.arange(at + 1), np.array(path[::-1], np.int64)])
