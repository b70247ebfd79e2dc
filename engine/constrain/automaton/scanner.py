"""Scans: which tokens one lexeme allows. That depends on no parser state, so all schemas share them."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from struct import pack
from threading import Lock
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from constrain.automaton import kernels
from constrain.automaton.kernels import ACCEPTING, EXITS, EXPANDED, FOUND, PENDING, PENDING_STATES
from constrain.automaton.label_tokens import LabelTokens, Suffixes, label_tokens, suffixes
from constrain.automaton.trie import ALL_TOKENS, UNPLAIN_TOKENS, Trie, most_visits
from constrain.grammar.expression import EMPTY, Complement, Expr, Words, complement, words
from constrain.grammar.label_trie import LabelNode, LabelTrie
from constrain.grammar.search import edges
from constrain.grammar.spelling import Escapes, StringBody, escape_of, string_body

Mask = NDArray[np.uint32]
Nodes = bytes  # trie nodes as 32-bit integers: hashable, and equal by content

TOKEN_START: Nodes = np.int32(ALL_TOKENS).tobytes()

_TABLE_STATES = 8192


@dataclass(frozen=True, eq=False, slots=True)
class LexemeScan:
    """The result of running one lexeme from some nodes of the trie."""

    tokens: NDArray[np.int32]
    dense: Mask | None  # more tokens as a mask, used where a list would be larger
    exits: Nodes  # where the lexeme may end in the middle of a token

    def all_tokens(self) -> NDArray[np.int32]:
        return (
            self.tokens
            if self.dense is None
            else np.append(self.tokens, token_ids(self.dense)).astype(np.int32)
        )


def allows(mask: Mask, token: int) -> bool:
    return token >> 5 < len(mask) and bool(int(mask[token >> 5]) >> (token & 31) & 1)


def token_ids(mask: Mask) -> NDArray[np.intp]:
    return np.flatnonzero(np.unpackbits(mask.view(np.uint8), bitorder="little").view(bool))


NOTHING = LexemeScan(np.empty(0, np.int32), None, b"")


class Scanner:
    def __init__(self, trie: Trie, token_bytes: Sequence[bytes], longest_token: int) -> None:
        self._trie, self._token_bytes, self._horizon = trie, token_bytes, longest_token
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

    @cached_property
    def _closable(self) -> frozenset[str]:
        """Every text that some token holds right before a quote, with its escapes decoded."""
        quoting = (data for data in self._token_bytes if b'"' in data)
        heads = {data[:end] for data in quoting for end, byte in enumerate(data) if byte == ord('"')}
        texts = set()
        for piece in {head[start:] for head in heads for start in range(len(head) + 1)}:
            with suppress(ValueError):
                texts.add(json.loads(f'"{piece.decode()}"'))
        return frozenset(texts)

    def _scan_clamped(self, lexeme: Expr, nodes: Nodes) -> LexemeScan:
        """Drop what no single token can notice, so that more lexemes share a scan."""
        match lexeme:
            case StringBody(text=Complement(inner=Words(words=barred))):
                lexeme = string_body(complement(words(self._closable.intersection(barred))), lexeme.escapes)
            case StringBody() if word := lexeme.only_word():
                return self._scan_word(word, lexeme.escapes, nodes)
        return self._scan(lexeme.clamp(self._horizon), nodes)

    def _scan_word(self, word: bytes, escapes: Escapes, nodes: Nodes) -> LexemeScan:
        """Most states of a schema are the rest of a key. Following its bytes spares building them all."""
        tokens, exits, forks = kernels.follow(*self._trie[:4], np.frombuffer(nodes, np.int32), word + b'"')
        found, ends = [tokens], exits.tobytes()
        for node, at in forks.tolist():
            if at < len(word):
                escaped = self.scan(escape_of(chr(word[at]), escapes), pack("i", node))
                found.append(escaped.all_tokens())
                if escaped.exits:
                    rest = self._scan_word(word[at + 1 :], escapes, escaped.exits)
                    found.append(rest.tokens)
                    ends += rest.exits
        tokens = np.concatenate(found)
        return LexemeScan(tokens, None, ends) if len(tokens) or ends else NOTHING

    def _scan_exactly(self, lexeme: Expr, nodes: Nodes) -> LexemeScan:
        if nodes == TOKEN_START and isinstance(lexeme, LabelNode):
            first, entries = self.label_tokens(lexeme.trie)
            found = entries[first[lexeme.node] : first[lexeme.node + 1]]
            return LexemeScan(found[found >= 0], None, kernels.distinct(~found[found < 0]).tobytes())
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
        return LexemeScan(tokens, dense, exits) if len(tokens) or dense is not None or exits else NOTHING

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
