"""The token-level automaton: masks, moves, forced text and endings."""

from functools import lru_cache
from operator import index

import numpy as np
from numpy.typing import NDArray

from constrain.automaton import kernels
from constrain.automaton.parser import UNKNOWN, Parser, State, ending, passed
from constrain.automaton.scanner import TOKEN_START, Mask, Scan
from constrain.automaton.vocabulary import Vocabulary
from constrain.grammar.expression import EMPTY
from constrain.grammar.rules import Constraint, Symbol

_MOST_FORCED = 512


class Automaton:
    """Compiled once and shared: all that moves is the `State` that each caller holds."""

    def __init__(self, symbols: tuple[Symbol, ...], vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._parser = Parser(symbols)
        self.start = self._parser.start
        self._mask = lru_cache(maxsize=4096)(self._find_mask)
        self._union = lru_cache(maxsize=1024)(self._build_mask)
        self._advance = lru_cache(maxsize=8192)(self._take_token)
        self._forced = lru_cache(maxsize=1024)(self._parser.forced)

    def mask(self, state: State) -> Mask:
        """The allowed tokens, read-only: token `t` is bit `t & 31` of word `t >> 5`."""
        return self._mask(state)

    def allowed(self, state: State) -> NDArray[np.intp]:
        """The allowed token ids, in order."""
        return _token_ids(self.mask(state))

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

    def _take_token(self, state: State, token: int) -> State:
        vocabulary = self.vocabulary
        if token in vocabulary.end_tokens and self.is_final(state):
            return self._parser.finished
        data = vocabulary.token_bytes[token] if 0 <= token < len(vocabulary) else b""
        after = self._parser.feed(state, data) if data else None
        if after is None:
            raise ValueError(f"token {token} ({data!r}) is not allowed here")
        return after

    def _find_mask(self, state: State) -> Mask:
        """Follow each lexeme through the trie, and from its exits each lexeme that comes next."""
        scan, token_bytes = self.vocabulary.scanner.scan, self.vocabulary.token_bytes
        scans: set[Scan] = set()
        singles = set(self.vocabulary.end_tokens if self.is_final(state) else ())
        todo = [(thread, TOKEN_START) for thread in state.threads]
        seen = set()
        while todo:
            (lexeme, captured, items), nodes = todo.pop()
            found = scan(lexeme, nodes)
            scans.add(found)
            if not found.exits or (items, captured is None, found.exits) in seen:
                continue
            seen.add((items, captured is None, found.exits))
            following = self._parser.expand(passed(items, None if captured is None else UNKNOWN))
            todo += ((thread, found.exits) for thread in following.threads)
            if following.unsure is not EMPTY:  # few tokens get that far, so each is simply tried
                rest = scan(following.unsure, found.exits)
                singles.update(t for t in self._tokens(rest) if self._parser.feed(state, token_bytes[t]))
        useful = frozenset(found for found in scans if len(found.tokens) or found.dense is not None)
        return self._union(useful, frozenset(singles))

    @staticmethod
    def _tokens(scan: Scan) -> list[int]:
        dense = [] if scan.dense is None else _token_ids(scan.dense).tolist()
        return [*scan.tokens.tolist(), *dense]

    def _build_mask(self, scans: frozenset[Scan], singles: frozenset[int]) -> Mask:
        mask = self.vocabulary.scanner.empty_mask()
        lists = [np.array(list(singles), np.int32), *(scan.tokens for scan in scans)]
        kernels.set_bits(mask, np.concatenate(lists))
        for scan in scans:
            if scan.dense is not None:
                mask |= scan.dense
        mask.flags.writeable = False
        return mask


def _token_ids(mask: Mask) -> NDArray[np.intp]:
    return np.flatnonzero(np.unpackbits(mask.view(np.uint8), bitorder="little"))


def compile(constraint: Constraint, vocabulary: Vocabulary) -> Automaton:
    """Raises ConstraintError for a constraint that cannot be guaranteed, or that nothing satisfies."""
    return Automaton(constraint.lower(vocabulary.alphabet), vocabulary)
