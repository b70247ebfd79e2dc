"""What grounding needs to know of a vocabulary. All documents share it."""

import re
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import ArrayLike

from constrain.automaton import Vocabulary, kernels
from constrain.automaton.scanner import Mask, token_ids

_MOST_MASKS = 512
_ENDS_STRING, _ENDS_NUMBER = re.compile(rb'([^"\\]*)"[,}\]\n]*'), re.compile(rb"[,}\]\n]+")


class TokenNode(NamedTuple):
    tokens: list[int]  # that end here
    children: dict[int, "TokenNode"]  # by their byte


class SplitMask(NamedTuple):
    whole: Mask
    plain: Mask  # the tokens that stay inside the current string
    others: TokenNode  # which have to be followed byte by byte


class TokenIndex:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.spellings = vocabulary.token_bytes
        self._quoting = [token for token, data in enumerate(self.spellings) if b'"' in data]
        self._by_spelling: dict[bytes, list[int]] = defaultdict(list)
        self._longest: dict[bytes, int] = {}  # of the tokens that begin with these two bytes
        for token, data in enumerate(self.spellings):
            self._by_spelling[data].append(token)
            self._longest[data[:2]] = max(self._longest.get(data[:2], 1), len(data))
        self._by_last_text: dict[bytes, list[int]] = defaultdict(list)
        self.after_number: list[int] = []
        for token, data in enumerate(self.spellings):
            if found := _ENDS_STRING.fullmatch(data):
                self._by_last_text[found[1]].append(token)
            elif _ENDS_NUMBER.fullmatch(data):
                self.after_number.append(token)
        self._splits: dict[tuple[int, bool], SplitMask] = {}
        self.beginning = lru_cache(maxsize=16_384)(self._beginning)

    def _beginning(self, text: bytes) -> list[int]:
        """The tokens that `text` can begin with."""
        lengths = range(1, min(self._longest.get(text[:2], 1), len(text)) + 1)
        return [token for length in lengths for token in self._by_spelling.get(text[:length], ())]

    def ending_with(self, text: bytes) -> list[int]:
        """The tokens that spell `text` as the last of a string, and close the string."""
        return self._by_last_text.get(text, [])

    def spelling(self, text: bytes) -> list[int]:
        return self._by_spelling.get(text, [])

    def split(self, mask: Mask, in_string: bool) -> SplitMask:
        # An automaton hands out the same arrays again and again. An entry holds its array, so its id is safe.
        if (key := (id(mask), in_string)) not in self._splits:
            if len(self._splits) >= _MOST_MASKS:
                del self._splits[next(iter(self._splits))]
            # Only a quote leads out of a string.
            others = mask & mask_of(self._quoting, mask) if in_string else mask
            self._splits[key] = SplitMask(mask, mask & ~others, self._trie(token_ids(others).tolist()))
        return self._splits[key]

    def _trie(self, tokens: list[int]) -> TokenNode:
        root = TokenNode([], {})
        for token in tokens:
            node = root
            for byte in self.spellings[token]:
                node = node.children.get(byte) or node.children.setdefault(byte, TokenNode([], {}))
            node.tokens.append(token)
        return root


_INDEXES: WeakKeyDictionary[Vocabulary, TokenIndex] = WeakKeyDictionary()


def token_index(vocabulary: Vocabulary) -> TokenIndex:
    if vocabulary not in _INDEXES:
        _INDEXES[vocabulary] = TokenIndex(vocabulary)
    return _INDEXES[vocabulary]


def mask_of(tokens: ArrayLike, like: Mask) -> Mask:
    mask = np.zeros(len(like), like.dtype)
    kernels.set_bits(mask, np.asarray(tokens, np.int32))
    return mask
