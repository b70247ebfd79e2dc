"""Following and masking outputs that another loop samples."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from constrain.automaton import Automaton, State
from constrain.runtime.decoding.sampler import unpacked


class Place(NamedTuple):
    """Where an output stands. Once it has ended or strayed, only an end token may follow."""

    automaton: Automaton
    state: State
    is_open: bool = True

    def after(self, tokens: Iterable[int]) -> "Place":
        automaton, state, is_open = self
        for token in tokens if is_open else ():
            # Padding, a draft or a beam that has died may bring any token.
            if not automaton.vocabulary.spelling(token):
                return Place(automaton, state, False)
            try:
                state = automaton.advance(state, token)
            except ValueError:
                return Place(automaton, state, False)
        return Place(automaton, state, is_open)

    def mask(self) -> np.ndarray:
        mask = self.automaton.mask(self.state)
        if self.is_open and mask.any():
            return mask
        ends = np.zeros_like(mask)
        for token in self.automaton.vocabulary.end_tokens:
            ends[token >> 5] |= 1 << (token & 31)
        return ends


def masked(scores: Tensor, places: Sequence[Place]) -> Tensor:
    """A row for each place. The scores may be wider or narrower than the vocabulary."""
    allowed = unpacked([place.mask() for place in places], scores.device)
    allowed = torch.nn.functional.pad(allowed, (0, scores.shape[1] - allowed.shape[1]))
    scores = scores.masked_fill(~allowed, -torch.inf)
    # Where another processor has banned all that is allowed, the constraint wins.
    return scores.masked_fill_(allowed & scores.isneginf().all(1, keepdim=True), 0)
