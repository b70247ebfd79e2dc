"""The mask of a parser state, put together from the scans of its lexemes."""

from array import array
from functools import lru_cache, partial

import numpy as np

from constrain.automaton import kernels
from constrain.automaton.parser import UNKNOWN, Parser, State, passed
from constrain.automaton.scanner import NOTHING, TOKEN_START, LexemeScan, Mask, Scanner
from constrain.automaton.vocabulary import Vocabulary
from constrain.grammar.expression import EMPTY


class MaskFinder:
    def __init__(self, parser: Parser, vocabulary: Vocabulary) -> None:
        self._parser, self._vocabulary = parser, vocabulary
        self._union = lru_cache(maxsize=1024)(partial(_union, vocabulary.scanner))

    def find(self, state: State) -> Mask:
        """Scan each current lexeme, and from its exits each lexeme that may follow. Join the tokens found."""
        parser, scan = self._parser, self._vocabulary.scanner.scan
        scans: set[LexemeScan] = set()
        singles = set(self._vocabulary.end_tokens if state.expansion.accepts else ())
        todo = [(state.threads, TOKEN_START)]
        seen = set()
        while todo:
            threads, nodes = todo.pop()
            for lexeme, captured, items in threads:
                found = scan(lexeme, nodes)
                scans.add(found)
                if not found.exits or (way := (items, captured is None, found.exits)) in seen:
                    continue
                seen.add(way)
                following = parser.expand(items if captured is None else passed(items, UNKNOWN))
                todo.append((following.threads, found.exits))
                if following.unsure is not EMPTY:  # these depend on captured text; they are few, so try each
                    token_bytes = self._vocabulary.token_bytes
                    doubtful = scan(following.unsure, found.exits).all_tokens().tolist()
                    singles.update(t for t in doubtful if parser.feed(state, token_bytes[t]))
        scans.discard(NOTHING)
        return self._union(frozenset(scans), frozenset(singles))


def _union(scanner: Scanner, scans: frozenset[LexemeScan], singles: frozenset[int]) -> Mask:
    dense = [scan.dense for scan in scans if scan.dense is not None]
    mask = dense.pop().copy() if dense else scanner.empty_mask()
    for more in dense:
        mask |= more
    # Joining bytes is several times quicker than joining small arrays. If they were read-only, Numba would
    # compile `set_bits` a second time.
    listed = bytearray().join([array("i", singles), *[scan.tokens.tobytes() for scan in scans]])
    kernels.set_bits(mask, np.frombuffer(listed, np.int32))
    mask.flags.writeable = False
    return mask
