"""Jump-forward: where the automaton allows only one text, its tokens are added without sampling."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np
import regex

from constrain.automaton import Automaton, State

_MERGE_REACH = 3  # how many of the last tokens might join with what follows
_NORMALISABLE = regex.compile(r"([\P{NFKC_QC=Y}\P{ccc=0}])")  # Unicode normalisation may change or move these


class Forced(NamedTuple):
    tokens: tuple[int, ...]
    completes: bool  # nothing can follow them


class JumpForward:
    def __init__(self, automaton: Automaton, encode: Callable[[str], list[int]]) -> None:
        self.automaton, self._encode = automaton, encode
        self._bytes = automaton.vocabulary.token_bytes
        self._lengths = np.array([len(data) for data in self._bytes])
        self.forced = lru_cache(maxsize=1024)(self._find)

    def _find(self, state: State) -> Forced:
        automaton = self.automaton
        data = automaton.forced(state)
        tokens, states = self.tokenise(data), [state]
        for token in tokens:
            states.append(automaton.advance(states[-1], token))
        keep = len(tokens)
        # Hold back from where a longer token could run past the forced text: ` "` may be ` "$`.
        for index in reversed(range(max(len(tokens) - _MERGE_REACH, 0), len(tokens))):
            if self._lengths[automaton.allowed(states[index])].max() > self._lengths[tokens[index:]].sum():
                keep = index
        return Forced(tuple(tokens[:keep]), automaton.must_end(states[keep]))

    def ends(self, tokens: list[int]) -> list[int]:
        """Where each token ends in the text that they spell, in bytes."""
        return list(accumulate(len(self._bytes[token]) for token in tokens))

    def tokenise(self, data: bytes) -> list[int]:
        """The tokens that spell `data` in mid-text. Empty if the tokenizer cannot spell it exactly."""
        text = data.decode(errors="ignore")
        if not text or not data.startswith(text.encode()):  # it begins inside a character
            return []
        if tokens := self._exactly(text):
            return tokens
        # A tokenizer that normalises, as Qwen's does, would join an accent to its letter. So they go apart.
        parts = [(part, at % 2) for at, part in enumerate(_NORMALISABLE.split(text)) if part]
        pieces = [self._exactly(part) or (self._by_byte(part) if is_odd else []) for part, is_odd in parts]
        return [*chain(*pieces)] if all(pieces) else []

    def _by_byte(self, text: str) -> list[int]:
        data, tokens = text.encode(), self._byte_tokens
        return [tokens[byte] for byte in data] if tokens.keys() >= {*data} else []

    @cached_property
    def _byte_tokens(self) -> dict[int, int]:
        return {self._bytes[token][0]: token for token in np.flatnonzero(self._lengths == 1).tolist()}

    def _exactly(self, text: str) -> list[int]:
        spelled = text.encode()
        # SentencePiece puts a space before a text. After a line break, that space can be left behind.
        for lead in ("", "\n"):
            tokens = self._encode(lead + text)
            while tokens and self._lengths[tokens].sum() > len(spelled):
                del tokens[0]
            pieces = [self._bytes[token] for token in tokens]
            if all(pieces) and b"".join(pieces) == spelled:
                return tokens
        return []
