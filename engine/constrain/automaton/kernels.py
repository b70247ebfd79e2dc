"""The inner loops that compute a mask which is not cached yet, compiled by Numba."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from constrain.cache import cached_kernel

Ints = NDArray[np.int32]

DEAD = 0  # the state of a lexeme that can no longer match
EXPANDED, ACCEPTING = 1, 2  # flags of a state
FOUND, EXITS, PENDING = range(3)  # rows of the work area, and their lengths in `counts`
PENDING_STATES = 3
_BACKSLASH = ord("\\")


@cached_kernel(njit)
def walk(
    byte: NDArray[np.uint8],
    children: Ints,
    first_token: Ints,
    tokens: Ints,
    table: Ints,
    flags: NDArray[np.uint8],
    work: Ints,
    counts: Ints,
) -> None:
    """Run a lexeme's states down the trie, starting from the pending (node, state) pairs.

    Adds to `work` the tokens that the lexeme allows, and the *exits*: nodes at which the lexeme may end in
    the middle of a token. A pair whose state has no row in `table` yet stays pending for the next call.
    """
    nodes, states = work[PENDING], work[PENDING_STATES]
    end, read, kept = counts[PENDING], 0, 0
    while read < end:
        node, state = nodes[read], states[read]
        read += 1
        if not flags[state] & EXPANDED:
            nodes[kept], states[kept] = node, state
            kept += 1
            continue
        for child in range(children[node], children[node + 1]):
            target = table[state, byte[child]]
            if target == DEAD:
                continue
            for index in range(first_token[child], first_token[child + 1]):
                work[FOUND, counts[FOUND]] = tokens[index]
                counts[FOUND] += 1
            if children[child] < children[child + 1]:
                nodes[end], states[end] = child, target
                end += 1
                if flags[target] & ACCEPTING:
                    work[EXITS, counts[EXITS]] = child
                    counts[EXITS] += 1
    counts[PENDING] = kept


@cached_kernel(njit)
def follow(
    byte: NDArray[np.uint8], children: Ints, first_token: Ints, tokens: Ints, starts: Ints, text: bytes
) -> tuple[Ints, Ints, Ints]:
    """Go down the trie along one text. Gives the tokens on the way, the exits at its end, and the *forks*.

    A fork is a node and a position in the text from which a token goes on with a backslash.
    """
    found, exits, forks = [np.int32(0)][:0], [np.int32(0)][:0], [np.int32(0)][:0]
    for start in starts:
        node = start
        for at in range(len(text)):
            onward = -1
            for child in range(children[node], children[node + 1]):
                if byte[child] == text[at]:
                    onward = child
                elif byte[child] == _BACKSLASH:
                    forks.extend((np.int32(node), np.int32(at)))
            if onward < 0:
                break
            node = onward
            found.extend(tokens[first_token[node] : first_token[node + 1]])
            if at == len(text) - 1 and children[node] < children[node + 1]:
                exits.append(np.int32(node))
    return np.array(found, np.int32), np.array(exits, np.int32), np.array(forks, np.int32).reshape(-1, 2)


@cached_kernel(njit)
def set_bits(words: NDArray[np.uint32], tokens: Ints) -> None:
    for token in tokens:
        words[token >> 5] |= np.uint32(1) << np.uint32(token & 31)


@cached_kernel(njit)
def distinct(numbers: Ints) -> Ints:
    """`np.unique`, which is several times faster compiled when there are only a few numbers."""
    return np.unique(numbers)
