"""Collecting questions about how an answer could go on, and putting them to the model together."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from constrain.jobs.task import Plan
from constrain.runtime.decoding.probe import Probe, Text
from constrain.runtime.decoding.request import BaseRequest
from constrain.runtime.scheduling.prefixes import common_length

UNKNOWN = -30.0  # the log-probability of what the context has no room to ask about


class Asker:
    def __init__(self, prompt: list[int], context: int, capacity: float) -> None:
        """`context` bounds one text, and `capacity` all the branches of a request."""
        self.start, self.room = Text(), context - len(prompt)
        self.latest: BaseRequest | None = None  # its prompt is cached if the next request follows at once
        self._prompt, self._capacity = prompt, capacity
        self._wanted: dict[Text, set[int]] = {}
        self.focus(self.start)

    def focus(self, trunk: Text) -> None:
        """The coming questions go on from `trunk`. The branches so far give up their place in the cache."""
        self._trunk = trunk if trunk.length < self.room else self.start
        self._probe = Probe(self._prompt, self._trunk)

    def want(self, text: Text, tokens: Iterable[int] = ()) -> None:
        missing = set(tokens).difference(text.log_probs)
        if (missing or text.favourite is None) and text.length < self.room:
            self._wanted.setdefault(text, set()).update(missing)

    def want_path(self, text: Text, tokens: Sequence[int]) -> None:
        for token in tokens:
            self.want(text, [token])
            text = text.then([token])

    def answers(self) -> Plan[None]:
        wanted, self._wanted = self._wanted, {}
        for text, tokens in wanted.items():
            if self._probe.size_with(text) > self._capacity:
                yield from self._run()
                self.focus(self.start)
            self._probe.ask(text, sorted(tokens))
        yield from self._run()

    def _run(self) -> Plan[None]:
        if not self._probe.stop:
            self._probe.follows, self.latest = self.latest, self._probe
            yield [self._probe]


def path_log_prob(text: Text, tokens: Sequence[int]) -> float:
    total = 0.0 if tokens else UNKNOWN
    for token in tokens:
        total += text.log_probs.get(token, UNKNOWN)
        text = text.then([token])
    return total


def any_log_prob(text: Text, tokens: Iterable[int]) -> float:
    """That the next token is one of these."""
    return float(np.logaddexp.reduce([UNKNOWN, *(text.log_probs.get(token, UNKNOWN) for token in tokens)]))


def telling_paths(paths: Sequence[Sequence[int]]) -> list[Sequence[int]]:
    """Each path up to the token that tells it from all the others."""
    distinct = sorted({*map(tuple, paths)})
    lengths = dict.fromkeys(distinct, 1)
    for left, right in pairwise(distinct):
        shared = common_length(left, right)
        lengths[left], lengths[right] = max(lengths[left], shared + 1), max(lengths[right], shared + 1)
    return [path[: lengths[tuple(path)]] for path in paths]
