"""The tokens allowed at each node of a label trie, from one Aho-Corasick pass of the vocabulary.

After Xu and Bouyarmane, "Trie Automata for Constrained Decoding over Large Finite Sets" (2026).
"""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from constrain.automaton.trie import ALL_TOKENS, Trie
from constrain.cache import cached_kernel
from constrain.grammar.label_trie import ROOT, Bytes, Ints, LabelTrie

Offsets = NDArray[np.int64]


class Suffixes(NamedTuple):
    """The Aho-Corasick links of each node of the vocabulary's trie. A link to the root means none."""

    depth: Ints
    fallback: Ints  # its longest proper suffix that begins some token
    next_token: Ints  # its longest proper suffix that is a whole token


class LabelTokens(NamedTuple):
    """The entries of label node n are `entries[first[n] : first[n + 1]]`.

    They are sparse lists, since a mask for every node would not fit in memory. An entry is an allowed token,
    or, if it is negative, `~node` for a node of the vocabulary's trie at which a label ends.
    """

    first: Offsets
    entries: Ints


def suffixes(vocabulary: Trie) -> Suffixes:
    return Suffixes(*_link(*vocabulary[:3]))


def label_tokens(labels: LabelTrie, vocabulary: Trie, links: Suffixes) -> LabelTokens:
    arrays = (labels.byte, labels.first_child, labels.fanout, labels.to_end)
    return LabelTokens(*_match(*arrays, labels.longest, *vocabulary[:4], *links))


@cached_kernel(njit)
def mask_at(first: Offsets, entries: Ints, node: int, words: int) -> NDArray[np.uint32]:
    mask = np.zeros(words, np.uint32)
    for token in entries[first[node] : first[node + 1]]:
        if token >= 0:
            mask[token >> 5] |= np.uint32(1) << np.uint32(token & 31)
    return mask


@cached_kernel(njit, inline="always")
def _advance(byte: Bytes, children: Ints, fallback: Ints, state: int, wanted: int) -> int:
    """The longest suffix that begins a token, once the byte `wanted` has followed `state`."""
    while True:
        low, high = children[state], children[state + 1]
        while low < high:
            middle = (low + high) >> 1
            if byte[middle] == wanted:
                return int(middle)
            low, high = (middle + 1, high) if byte[middle] < wanted else (low, middle)
        if state == ALL_TOKENS:
            return state
        state = fallback[state]


@cached_kernel(njit)
def _link(byte: Bytes, children: Ints, first_token: Ints) -> tuple[Ints, Ints, Ints]:
    depth, fallback, next_token = np.zeros((3, len(byte)), np.int32)
    for parent in range(len(byte)):  # breadth first, so a node's suffixes are done before it
        for node in range(children[parent], children[parent + 1]):
            depth[node] = depth[parent] + 1
            if depth[parent]:
                suffix = fallback[node] = _advance(byte, children, fallback, fallback[parent], byte[node])
                is_token = first_token[suffix] < first_token[suffix + 1]
                next_token[node] = suffix if is_token else next_token[suffix]
    return depth, fallback, next_token


@cached_kernel(njit)
def _match(
    label_byte: Bytes,
    first_child: Ints,
    fanout: Bytes,
    to_end: Ints,
    longest: int,
    byte: Bytes,
    children: Ints,
    first_token: Ints,
    tokens: Ints,
    depth: Ints,
    fallback: Ints,
    next_token: Ints,
) -> tuple[Offsets, Ints]:
    """Find each token that ends at a label node, and list it under the ancestor at which it starts."""
    states, path = np.zeros(len(label_byte), np.int32), np.empty(longest + 1, np.int32)
    first, entries = np.zeros(len(label_byte) + 2, np.int64), np.empty(0, np.int32)
    for fills in (False, True):  # count, then fill
        todo = [(ROOT, 0)]
        while todo:
            node, level = todo.pop()
            path[level] = node
            for child in range(first_child[node], first_child[node] + fanout[node]):
                if not fills:
                    states[child] = _advance(byte, children, fallback, states[node], label_byte[child])
                todo.append((child, level + 1))
            suffix, ends_label = states[node], not to_end[node]
            while suffix != ALL_TOKENS:
                slot = path[level - depth[suffix]] + (1 if fills else 2)
                for index in range(first_token[suffix], first_token[suffix + 1]):
                    if fills:
                        entries[first[slot]] = tokens[index]
                    first[slot] += 1
                if ends_label and children[suffix] < children[suffix + 1]:
                    if fills:
                        entries[first[slot]] = ~suffix
                    first[slot] += 1
                suffix = fallback[suffix] if ends_label else next_token[suffix]
        if not fills:
            first = np.cumsum(first)
            entries = np.empty(first[-1], np.int32)
    return first[:-1], entries
