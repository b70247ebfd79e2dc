"""Jump-forward: where the automaton allows only one text, its tokens are added without sampling."""

from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from constrain.automaton import Automaton, State

_MERGE_REACH = 3  # how many of the last tokens might join with what follows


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
        spelled = text.encode()
        if not text or not data.startswith(spelled):  # it begins inside a character
            return []
        # SentencePiece puts a space before a text. After a line break, that space can be left behind.
        for lead in ("", "\n"):
            tokens = self._encode(lead + text)
            while tokens and self._lengths[tokens].sum() > len(spelled):
                del tokens[0]
            pieces = [self._bytes[token] for token in tokens]
            if all(pieces) and b"".join(pieces) == spelled:
                return tokens
        return []
