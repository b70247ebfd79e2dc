"""The vocabulary as byte tries in flat arrays."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from constrain.grammar.spelling import PLAIN

# The roots of two tries that share the arrays. The second holds only the tokens that are not PLAIN text. It
# is much smaller, and is the only one to walk inside a free string.
ALL_TOKENS, UNPLAIN_TOKENS = 0, 1
NOT_PLAIN = np.iinfo(np.int32).max

_PLAIN_TEXT = re.compile("[" + "".join(rf"\U{lo:08x}-\U{hi:08x}" for lo, hi in PLAIN) + "]+")


class Trie(NamedTuple):
    """Nodes are in breadth-first order, so a node's children lie side by side."""

    byte: NDArray[np.uint8]  # on the edge into each node
    children: NDArray[np.int32]  # node n's children run from children[n] to before children[n + 1]
    first_token: NDArray[np.int32]  # node n spells tokens[first_token[n] : first_token[n + 1]]
    tokens: NDArray[np.int32]
    plain_length: NDArray[np.int32]  # for each token, its length in characters if it is PLAIN, else NOT_PLAIN


def build_trie(token_bytes: Sequence[bytes]) -> Trie:
    lengths = np.array([len(data) for data in token_bytes])
    starts = np.cumsum(lengths) - lengths
    flat = np.frombuffer(b"".join(token_bytes), np.uint8)
    plain_length = np.array([_plain_length(data) for data in token_bytes], np.int32)

    usable = np.flatnonzero(lengths)
    unplain = usable[plain_length[usable] == NOT_PLAIN]
    tokens = np.concatenate([usable, unplain])
    node = np.repeat(np.array([ALL_TOKENS, UNPLAIN_TOKENS], np.int64), [len(usable), len(unplain)])
    levels = [np.array([-256, -256])]  # each node as parent * 256 + byte; the roots have no parent
    size = 2
    growing = np.arange(len(tokens))
    for depth in range(lengths.max()):
        growing = growing[lengths[tokens[growing]] > depth]
        edges = node[growing] * 256 + flat[starts[tokens[growing]] + depth]
        level, place = np.unique(edges, return_inverse=True)
        node[growing] = size + place
        size += len(level)
        levels.append(level)

    parent, byte = np.divmod(np.concatenate(levels), 256)
    by_node, every_node = np.argsort(node, kind="stable"), np.arange(size + 1)
    return Trie(
        byte.astype(np.uint8),
        np.searchsorted(parent, every_node).astype(np.int32),
        np.searchsorted(node[by_node], every_node).astype(np.int32),
        tokens[by_node].astype(np.int32),
        plain_length,
    )


def most_visits(trie: Trie) -> int:
    """An upper bound on the nodes and tokens that one walk visits: each once from each of its ancestors."""
    total, first, depth = 0, 0, 1
    while first < len(trie.byte):
        end = int(trie.children[first])  # the next level begins with the children of this one
        total += depth * int(end - first + trie.first_token[end] - trie.first_token[first])
        first, depth = end, depth + 1
    return total


def _plain_length(data: bytes) -> int:
    text = data.decode(errors="surrogateescape")
    return len(text) if _PLAIN_TEXT.fullmatch(text) else NOT_PLAIN
