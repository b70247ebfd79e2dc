"""The automaton of any grammar. Its states are parser states, and it caches their masks and moves."""

from functools import lru_cache, partial
from operator import index

from constrain.automaton.automaton import MOST_FORCED, Automaton, not_allowed
from constrain.automaton.masks import MaskFinder
from constrain.automaton.parser import Parser, State, ending
from constrain.automaton.scanner import Mask
from constrain.automaton.vocabulary import Vocabulary
from constrain.grammar.rules import Symbol


class GrammarAutomaton(Automaton):
    def __init__(self, symbols: tuple[Symbol, ...], vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        parser = Parser(symbols)
        self.start = parser.start
        # No cache refers back to `self`, so an automaton's masks are freed as soon as it is dropped.
        self._mask = lru_cache(maxsize=4096)(MaskFinder(parser, vocabulary).find)
        self._advance = lru_cache(maxsize=8192)(partial(_take_token, parser, vocabulary))
        self._forced = lru_cache(maxsize=1024)(parser.forced)

    def mask(self, state: State) -> Mask:
        return self._mask(state)

    def advance(self, state: State, token: int) -> State:
        return self._advance(state, index(token))

    def is_final(self, state: State) -> bool:
        return state.expansion.accepts

    def ending(self, state: State) -> bytes:
        return ending(state)

    def forced(self, state: State) -> bytes:
        return self._forced(state, MOST_FORCED)

    def must_end(self, state: State) -> bool:
        return not state.inside and not state.expansion.threads


def _take_token(parser: Parser, vocabulary: Vocabulary, state: State, token: int) -> State:
    if token in vocabulary.end_tokens and state.expansion.accepts:
        return parser.finished
    data = vocabulary.spelling(token)
    after = parser.feed(state, data) if data else None
    if after is None:
        raise not_allowed(token, data)
    return after
