"""Scans: which tokens one lexeme allows. That depends on no parser state, so all schemas share them."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from threading import Lock
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from constrain.automaton import kernels
from constrain.automaton.kernels import ACCEPTING, EXITS, EXPANDED, FOUND, PENDING, PENDING_STATES
from constrain.automaton.label_tokens import LabelTokens, Suffixes, label_tokens, suffixes
from constrain.automaton.trie import ALL_TOKENS, UNPLAIN_TOKENS, Trie, most_visits
from constrain.grammar.expression import EMPTY, Expr
from constrain.grammar.label_trie import LabelNode, LabelTrie
from constrain.grammar.search import edges
from constrain.grammar.spelling import StringBody

Mask = NDArray[np.uint32]
Nodes = bytes  # sorted trie nodes as 32-bit integers: hashable, and equal by content

TOKEN_START: Nodes = np.int32(ALL_TOKENS).tobytes()

_TABLE_STATES = 8192


@dataclass(frozen=True, eq=False, slots=True)
class Scan:
    """The result of running one lexeme from some nodes of the trie."""

    tokens: NDArray[np.int32]
    dense: Mask | None  # more tokens as a mask, used where a list would be larger
    exits: Nodes  # where the lexeme may end in the middle of a token


NOTHING = Scan(np.empty(0, np.int32), None, b"")


class Scanner:
    def __init__(self, trie: Trie, longest_token: int) -> None:
        self._trie, self._horizon = trie, longest_token
        self._words = (len(trie.plain_length) + 31) // 32
        self._work = np.empty((4, most_visits(trie)), np.int32)
        self._lock = Lock()
        self._label_tokens: WeakKeyDictionary[LabelTrie, LabelTokens] = WeakKeyDictionary()
        self._forget_states()
        self.scan = lru_cache(maxsize=4096)(self._scan_clamped)
        self._scan = lru_cache(maxsize=4096)(self._scan_exactly)
        self._plain_tokens = lru_cache(maxsize=None)(self._plain_tokens_up_to)

    def empty_mask(self) -> Mask:
        return np.zeros(self._words, np.uint32)

    def label_tokens(self, labels: LabelTrie) -> LabelTokens:
        if labels not in self._label_tokens:
            self._label_tokens[labels] = label_tokens(labels, self._trie, self._suffixes)
        return self._label_tokens[labels]

    @cached_property
    def _suffixes(self) -> Suffixes:
        return suffixes(self._trie)

    def _scan_clamped(self, lexeme: Expr, nodes: Nodes) -> Scan:
        return self._scan(lexeme.clamp(self._horizon), nodes)

    def _scan_exactly(self, lexeme: Expr, nodes: Nodes) -> Scan:
        if nodes == TOKEN_START and isinstance(lexeme, LabelNode):
            first, entries = self.label_tokens(lexeme.trie)
            found = entries[first[lexeme.node] : first[lexeme.node + 1]]
            return Scan(found[found >= 0], None, kernels.distinct(~found[found < 0]).tobytes())
        starts, dense = np.frombuffer(nodes, np.int32), None
        if nodes == TOKEN_START and isinstance(lexeme, StringBody):
            room = lexeme.plain_room(self._horizon)
            if room is not None:
                starts, dense = np.array([UNPLAIN_TOKENS], np.int32), self._plain_tokens(room)
        with self._lock:
            tokens, exits = self._walk(lexeme, starts)
        if len(tokens) > self._words:
            dense = self.empty_mask() if dense is None else dense.copy()
            kernels.set_bits(dense, tokens)
            tokens = tokens[:0].copy()
        return Scan(tokens, dense, exits) if len(tokens) or dense is not None or exits else NOTHING

    def _plain_tokens_up_to(self, length: int) -> Mask:
        mask = self.empty_mask()
        kernels.set_bits(mask, np.flatnonzero(self._trie.plain_length <= length).astype(np.int32))
        return mask

    def _walk(self, lexeme: Expr, starts: NDArray[np.int32]) -> tuple[NDArray[np.int32], Nodes]:
        if len(self._states) > _TABLE_STATES:
            self._forget_states()
        trie, work = self._trie, self._work
        counts = np.array([0, 0, len(starts)], np.int32)
        work[PENDING, : len(starts)] = starts
        work[PENDING_STATES, : len(starts)] = self._number(lexeme)
        while counts[PENDING]:
            for state in set(work[PENDING_STATES, : counts[PENDING]].tolist()):
                if not self._flags[state] & EXPANDED:
                    self._expand(state)
            kernels.walk(*trie[:4], self._table, self._flags, work, counts)
        return work[FOUND, : counts[FOUND]].copy(), kernels.distinct(work[EXITS, : counts[EXITS]]).tobytes()

    def _forget_states(self) -> None:
        self._states: list[Expr] = [EMPTY]
        self._numbers = {EMPTY: kernels.DEAD}
        self._table = np.zeros((_TABLE_STATES, 256), np.int32)
        self._flags = np.zeros(_TABLE_STATES, np.uint8)

    def _number(self, expr: Expr) -> int:
        number = self._numbers.get(expr)
        if number is None:
            number = self._numbers[expr] = len(self._states)
            self._states.append(expr)
            if number == len(self._flags):
                self._table = np.pad(self._table, ((0, number), (0, 0)))
                self._flags = np.pad(self._flags, (0, number))
            self._flags[number] = ACCEPTING if expr.nullable else 0
        return number

    def _expand(self, state: int) -> None:
        for symbols, target in edges(self._states[state]):
            number = self._number(target)  # may replace the table, so it comes first
            for low, high in symbols.ranges:
                self._table[state, low if low == high else slice(low, high + 1)] = number
        self._flags[state] |= EXPANDED
