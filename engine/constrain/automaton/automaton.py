"""The token-level automaton: masks, moves, forced text and endings."""

from functools import lru_cache, partial
from operator import index

import numpy as np
from numpy.typing import NDArray

from constrain.automaton.masks import MaskFinder, token_ids
from constrain.automaton.parser import Parser, State, ending
from constrain.automaton.scanner import Mask
from constrain.automaton.vocabulary import Vocabulary
from constrain.grammar.rules import Constraint, Symbol

_MOST_FORCED = 512


class Automaton:
    """Compiled once and shared: all that moves is the `State` that each caller holds."""

    def __init__(self, symbols: tuple[Symbol, ...], vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        parser = Parser(symbols)
        self.start = parser.start
        # No cache refers back to `self`, so an automaton's masks are freed as soon as it is dropped.
        self._mask = lru_cache(maxsize=4096)(MaskFinder(parser, vocabulary).find)
        self._advance = lru_cache(maxsize=8192)(partial(_take_token, parser, vocabulary))
        self._forced = lru_cache(maxsize=1024)(parser.forced)

    def mask(self, state: State) -> Mask:
        """The allowed tokens, read-only: token `t` is bit `t & 31` of word `t >> 5`."""
        return self._mask(state)

    def allowed(self, state: State) -> NDArray[np.intp]:
        """The allowed token ids, in order."""
        return token_ids(self.mask(state))

    def advance(self, state: State, token: int) -> State:
        """The state after `token`. Raises ValueError if the mask does not allow it."""
        return self._advance(state, index(token))

    def is_final(self, state: State) -> bool:
        """Whether the output may end here. Only then does the mask allow end tokens."""
        return state.expansion.accepts

    def ending(self, state: State) -> bytes:
        """A short run of bytes that makes the output complete and valid."""
        return ending(state)

    def forced(self, state: State) -> bytes:
        """Bytes that come next whatever the model chooses."""
        return self._forced(state, _MOST_FORCED)

    def must_end(self, state: State) -> bool:
        """Whether nothing but an end token may follow."""
        return not state.inside and not state.expansion.threads


def _take_token(parser: Parser, vocabulary: Vocabulary, state: State, token: int) -> State:
    if token in vocabulary.end_tokens and state.expansion.accepts:
        return parser.finished
    data = vocabulary.token_bytes[token] if 0 <= token < len(vocabulary) else b""
    after = parser.feed(state, data) if data else None
    if after is None:
        raise ValueError(f"token {token} ({data!r}) is not allowed here")
    return after


def compile(constraint: Constraint, vocabulary: Vocabulary) -> Automaton:
    """Raises ConstraintError for a constraint that cannot be guaranteed, or that nothing satisfies."""
    return Automaton(constraint.lower(vocabulary.alphabet), vocabulary)
