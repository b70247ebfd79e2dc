"""A large finite set of byte strings as a trie in flat arrays, and its nodes as lexemes."""

from collections.abc import Iterable

import numpy as np
from numba import njit
from numpy.typing import NDArray

from constrain.cache import cached_kernel
from constrain.grammar.expression import EMPTY, EPSILON, Expr, Symbols, set_of

ROOT = 0
_END = 0xFF  # after each label; UTF-8 has no such byte

Ints = NDArray[np.int32]
Bytes = NDArray[np.uint8]


class LabelTrie:
    """Node n has `fanout[n]` children, starting at `first_child[n]`. Children come after their parent."""

    def __init__(self, labels: Iterable[bytes]) -> None:
        """Takes at least one label, in UTF-8. They may repeat, and come in any order."""
        text = np.frombuffer(bytes([_END]).join(labels) + bytes([_END]), np.uint8)
        ends = np.flatnonzero(text == _END)
        starts = np.concatenate([[0], ends[:-1] + 1])
        self.longest = int((ends - starts).max())
        # `byte` labels the edge into each node. `to_end` is the distance to the nearest end of a label.
        self.byte, self.first_child, self.fanout, self.to_end = _build(text, starts, self.longest)
        # Python reads these several times faster than arrays.
        self._bytes, self._first = self.byte.tobytes(), self.first_child.data
        self._fanout, self._to_end = self.fanout.data, self.to_end.data

    def follow(self, node: int, data: Iterable[int]) -> int | None:
        for byte in data:
            first = self._first[node]
            node = self._bytes.find(byte, first, first + self._fanout[node])
            if node < 0:
                return None
        return node

    def next_bytes(self, node: int) -> bytes:
        first = self._first[node]
        return self._bytes[first : first + self._fanout[node]]

    def ends_label(self, node: int) -> bool:
        return not self._to_end[node]

    def ending(self, node: int) -> bytes:
        """The shortest bytes that complete a label from this node."""
        path = []
        while self._to_end[node]:
            first = self._first[node]
            node = min(range(first, first + self._fanout[node]), key=self._to_end.__getitem__)
            path.append(self._bytes[node])
        return bytes(path)


class LabelNode(Expr):
    """The rest of any label that passes through this node."""

    __slots__ = ("node", "trie")

    def __init__(self, trie: LabelTrie, node: int) -> None:
        self.trie, self.node = trie, node
        self._measure(trie.ends_label(node), int(trie.to_end[node]), trie.longest, trie.longest)

    def derive(self, symbol: int) -> Expr:
        child = self.trie.follow(self.node, [symbol]) if symbol < _END else None
        if child is None:
            return EMPTY
        return LabelNode.make(self.trie, child) if self.trie.fanout[child] else EPSILON

    def sets(self) -> Iterable[Symbols]:
        return [set_of(chr(byte)) for byte in self.trie.next_bytes(self.node)]

    def example(self) -> str:
        return self.trie.ending(self.node).decode("latin-1")


def label_set(labels: Iterable[bytes]) -> Expr:
    return LabelNode.make(LabelTrie(labels), ROOT)


@cached_kernel(njit)
def _build(text: Bytes, starts: NDArray[np.int64], longest: int) -> tuple[Bytes, Ints, Bytes, Ints]:
    """A radix sort of the labels, depth first so that it stays in the cache. Each bucket is a node."""
    most = len(text) + 1  # an upper bound; pages that are never written use no memory
    byte, fanout = np.empty(most, np.uint8), np.empty(most, np.uint8)
    first_child, to_end = np.empty(most, np.int32), np.empty(most, np.int32)
    spare, keys, bounds = np.empty_like(starts), np.empty(len(starts), np.uint8), np.empty(257, np.int64)
    byte[ROOT], size = 0, 1
    todo = [(ROOT, 0, 0, len(starts))]
    while todo:
        node, depth, low, high = todo.pop()
        least, greatest = 255, 0
        for at in range(low, high):
            key = keys[at] = text[starts[at] + depth]
            least, greatest = min(least, key), max(greatest, key)
        bounds[least] = high
        if least < greatest:
            bounds[least : greatest + 2].fill(0)
            for at in range(low, high):
                bounds[keys[at] + 1] += 1
            bounds[least] = low
            for bucket in range(least, greatest):
                bounds[bucket + 1] += bounds[bucket]
            for at in range(low, high):  # leaves each bucket's end in `bounds`
                spare[bounds[keys[at]]] = starts[at]
                bounds[keys[at]] += 1
            for at in range(low, high):  # a slice would take Numba seconds longer to compile
                starts[at] = spare[at]
        first_child[node], to_end[node] = size, 0 if greatest == _END else longest
        for bucket in range(least, min(greatest + 1, _END)):
            if low < bounds[bucket]:
                todo.append((size, depth + 1, low, bounds[bucket]))
                byte[size], size, low = bucket, size + 1, bounds[bucket]
        fanout[node] = size - first_child[node]
    for node in range(size - 1, -1, -1):
        for child in range(first_child[node], first_child[node] + fanout[node]):
            to_end[node] = min(to_end[node], to_end[child] + 1)
    return byte[:size].copy(), first_child[:size].copy(), fanout[:size].copy(), to_end[:size].copy()
