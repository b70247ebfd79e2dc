"""The KV pool's bookkeeping: one slot for each token, with a count of the requests that share it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Slots = NDArray[np.int64]  # a sequence's slots, in order of position

NO_SLOTS: Slots = np.empty(0, np.int64)


class Usage(NamedTuple):
    used: int = 0  # by requests alone
    cached: int = 0  # by the prefix cache
    free: int = 0


class KVPool:
    """A slot is written once, so sharing needs no copy. Every call returns a new array."""

    def __init__(self, capacity: int) -> None:
        self.capacity = self.free = capacity
        self._users = np.zeros(capacity, np.int32)
        # A stack: freed slots are taken first, so memory that is never needed is never touched.
        self._stack = np.arange(capacity)[::-1].copy()

    def extend(self, slots: Slots, count: int) -> Slots:
        """`slots` and `count` fresh ones. The result replaces `slots`."""
        if count > self.free:
            raise ValueError(f"{count} cache slots asked for, {self.free} free")
        self.free -= count
        fresh = self._stack[self.free : self.free + count][::-1]
        self._users[fresh] = 1
        return np.concatenate([slots, fresh])

    def fork(self, slots: Slots) -> Slots:
        """A second hold on the same slots. Each hold is extended and truncated by itself."""
        self._users[slots] += 1
        return slots.copy()

    def truncate(self, slots: Slots, length: int) -> Slots:
        """The first `length` of `slots`, giving up the rest. The result replaces `slots`."""
        dropped = slots[length:]
        self._users[dropped] -= 1
        unused = dropped[self._users[dropped] == 0]
        self._stack[self.free : self.free + len(unused)] = unused[::-1]
        self.free += len(unused)
        return slots[:length].copy()
