"""The automaton of a plain set of labels. A state is a node of their trie, so it needs no caches."""

import numpy as np

from constrain.automaton import kernels
from constrain.automaton.automaton import MOST_FORCED, Automaton, not_allowed
from constrain.automaton.label_tokens import mask_at
from constrain.automaton.scanner import Mask
from constrain.automaton.vocabulary import Vocabulary
from constrain.grammar.label_trie import ROOT, LabelTrie


class LabelAutomaton(Automaton):
    def __init__(self, labels: LabelTrie, vocabulary: Vocabulary) -> None:
        self.vocabulary, self.start = vocabulary, ROOT
        self._labels = labels
        self._first, self._entries = vocabulary.scanner.label_tokens(labels)
        self._words = len(vocabulary.scanner.empty_mask())
        self._end_tokens = np.array(list(vocabulary.end_tokens), np.int32)
        self._finished = len(labels.byte) - 1  # the last node has no children

    def mask(self, state: int) -> Mask:
        mask = mask_at(self._first, self._entries, state, self._words)
        if self._labels.ends_label(state):
            kernels.set_bits(mask, self._end_tokens)
        mask.setflags(write=False)
        return mask

    def advance(self, state: int, token: int) -> int:
        data = self.vocabulary.spelling(token)
        after = self._labels.follow(state, data) if data else None
        if after is not None:
            return after
        if token in self.vocabulary.end_tokens and self.is_final(state):
            return self._finished
        raise not_allowed(token, data)

    def is_final(self, state: int) -> bool:
        return self._labels.ends_label(state)

    def ending(self, state: int) -> bytes:
        return self._labels.ending(state)

    def forced(self, state: int) -> bytes:
        labels, data = self._labels, b""
        while len(data) < MOST_FORCED and labels.fanout[state] == 1 and not labels.ends_label(state):
            data += labels.next_bytes(state)
            state = int(labels.first_child[state])
        return data

    def must_end(self, state: int) -> bool:
        return not self._labels.next_bytes(state)
