"""The prefix cache: beginnings of prompts that stay in the KV pool, for later prompts to share."""

from collections import OrderedDict
from collections.abc import Sequence

import numpy as np

from constrain.runtime.scheduling.kv_pool import NO_SLOTS, KVPool, Slots

_MOST_WANTED = 16


class PrefixCache:
    """It holds the latest prompt, and as much of each wanted prefix as any prompt has had."""

    def __init__(self, pool: KVPool) -> None:
        self._pool = pool
        self._latest: tuple[Sequence[int], Slots] = (), NO_SLOTS
        self._wanted: OrderedDict[tuple[int, ...], Slots] = OrderedDict()

    def want(self, prefix: tuple[int, ...]) -> None:
        self._wanted.setdefault(prefix, NO_SLOTS)
        self._wanted.move_to_end(prefix)
        if len(self._wanted) > _MOST_WANTED:
            self._pool.truncate(self._wanted.popitem(last=False)[1], 0)

    def longest(self, tokens: Sequence[int]) -> Slots:
        """The slots of the longest beginning of `tokens` that it holds. Fork them to use them."""
        held = (self._latest, *self._wanted.items())
        return max((slots[: common_length(own, tokens)] for own, slots in held), key=len)

    def note(self, tokens: Sequence[int], slots: Slots) -> None:
        """These tokens of a prompt are computed, or will be by the next step."""
        released, self._latest = [self._latest[1]], (tokens, self._pool.fork(slots))
        for prefix, held in self._wanted.items():
            if (shared := common_length(prefix, tokens)) > len(held):
                self._wanted[prefix] = self._pool.fork(slots[:shared])
                released.append(held)
        for held in released:
            self._pool.truncate(held, 0)

    def clear(self) -> None:
        self.note((), NO_SLOTS)
        for prefix, held in self._wanted.items():
            self._wanted[prefix] = self._pool.truncate(held, 0)

    def __len__(self) -> int:
        return len(np.unique(np.concatenate([self._latest[1], *self._wanted.values()])))


def common_length(left: Sequence[int], right: Sequence[int]) -> int:
    pairs = enumerate(zip(left, right, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(left), len(right)))
