"""The slow twin of the fast masks, and walks that compare the two."""

from functools import cache

import constrain
from constrain.automaton.parser import Parser
from support import random_walk


class SlowTwin:
    """Tries every token byte by byte: no trie, kernel, slices, clamping or remembered masks."""

    def __init__(self, constraint, vocabulary):
        self.parser, self.vocabulary = Parser(constraint.lower(vocabulary.alphabet)), vocabulary
        self.step = cache(lambda state, byte: self.parser.feed(state, bytes([byte])))

    def fed(self, state, data):
        for byte in data:
            if not (state := self.step(state, byte)):
                break
        return state

    def allowed(self, text):
        state = self.fed(self.parser.start, text)
        tokens = [t for t, data in enumerate(self.vocabulary.token_bytes) if data and self.fed(state, data)]
        return sorted([*tokens, *(self.vocabulary.end_tokens if state.expansion.accepts else ())])


def check_walk(constraint, vocabulary, rng, steps, twin_share=1.0):
    automaton, twin = constrain.compile(constraint, vocabulary), SlowTwin(constraint, vocabulary)
    for state, text in random_walk(automaton, rng, steps):
        if rng.random() < twin_share:
            assert automaton.allowed(state).tolist() == twin.allowed(text), (vars(constraint), text)
        whole = (text + automaton.ending(state)).decode()
        assert constraint.objection(whole) is None, (vars(constraint), whole)
