"""Masking the logits in another library's decoding loop, and following the tokens that it samples."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from constrain.automaton import Automaton, State
from constrain.runtime.decoding.sampler import unpacked


class MaskCursor(NamedTuple):
    """The automaton's state after an output. Once that has ended or left the mask, only end tokens follow."""

    automaton: Automaton
    state: State
    is_open: bool = True
    thought_end: tuple[int, ...] = ()  # while the model thinks, the tokens after which its answer begins
    latest: tuple[int, ...] = ()

    def after(self, tokens: Iterable[int]) -> "MaskCursor":
        (automaton, state, is_open, awaited, latest), tokens = self, iter(tokens)
        while latest != awaited:
            if (token := next(tokens, None)) is None:
                return self._replace(latest=latest)
            latest = (*latest, token)[-len(awaited) :]
        for token in tokens if is_open else ():
            # Padding, a draft token or a dead beam can bring a token that the mask did not allow.
            if not automaton.vocabulary.spelling(token):
                return MaskCursor(automaton, state, False)
            try:
                state = automaton.advance(state, token)
            except ValueError:
                return MaskCursor(automaton, state, False)
        return MaskCursor(automaton, state, is_open)

    def mask(self) -> np.ndarray:
        mask = self.automaton.mask(self.state)
        if self.is_open and mask.any() and not self.thought_end:
            return mask
        ends = np.zeros_like(mask)
        for token in self.automaton.vocabulary.end_tokens:
            ends[token >> 5] |= 1 << (token & 31)
        return ~ends if self.thought_end else ends


def masked(scores: Tensor, cursors: Sequence[MaskCursor]) -> Tensor:
    """`scores` has a row for each cursor, and may be wider or narrower than the vocabulary."""
    allowed = unpacked([cursor.mask() for cursor in cursors], scores.device)
    allowed = torch.nn.functional.pad(allowed, (0, scores.shape[1] - allowed.shape[1]))
    scores = scores.masked_fill(~allowed, -torch.inf)
    # If another processor has banned every allowed token, the constraint wins.
    return scores.masked_fill_(allowed & scores.isneginf().all(1, keepdim=True), 0)
