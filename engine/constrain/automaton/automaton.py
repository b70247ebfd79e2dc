"""The interface of an automaton over tokens: masks, moves, bytes to jump forward over, and endings."""

from abc import ABC, abstractmethod
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from constrain.automaton.scanner import Mask, token_ids
from constrain.automaton.vocabulary import Vocabulary

State: TypeAlias = Any  # immutable and hashable; it works only with the automaton that made it

MOST_FORCED = 512


class Automaton(ABC):
    """Compiled once and shared. It does not change as the output grows: each caller holds its own `State`."""

    vocabulary: Vocabulary
    start: State

    @abstractmethod
    def mask(self, state: State) -> Mask:
        """The allowed tokens, read-only: token `t` is bit `t & 31` of word `t >> 5`."""

    def allowed(self, state: State) -> NDArray[np.intp]:
        """The allowed token ids, in order."""
        return token_ids(self.mask(state))

    @abstractmethod
    def advance(self, state: State, token: int) -> State:
        """The state after `token`. Raises ValueError if the mask does not allow it."""

    @abstractmethod
    def is_final(self, state: State) -> bool:
        """Whether the output may end here. Only then does the mask allow end tokens."""

    @abstractmethod
    def ending(self, state: State) -> bytes:
        """A short run of bytes that makes the output complete and valid."""

    @abstractmethod
    def forced(self, state: State) -> bytes:
        """The bytes that must come next. Jump-forward appends them without asking the model."""

    @abstractmethod
    def must_end(self, state: State) -> bool:
        """Whether nothing but an end token may follow."""


def not_allowed(token: int, data: bytes) -> ValueError:
    return ValueError(f"token {token} ({data!r}) is not allowed here")
