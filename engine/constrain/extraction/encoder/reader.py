"""The part of the network that every form shares. It gives each word of a document a state."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from constrain.extraction.encoder.words import FEATURE_SIZES, Indices, Words, readable
from constrain.runtime.model.text_encoder import TextEncoder

_MIXED, _NEIGHBOURS = 128, 2  # the width in which words are mixed, and how many on each side
_FEATURE_SCALE = 0.1  # on the way in, where states are small
_HIDDEN, _DROPPED = 0.1, 0.1  # the shares of tokens and of features that training goes without


class Tokenised(NamedTuple):
    words: Words
    ids: Indices
    tokens: Indices  # each word's first and last


class States(NamedTuple):
    words: Tensor  # of all the documents, in one run
    overall: Tensor  # of each document


class Reader(nn.Module):
    def __init__(self, encoder: TextEncoder) -> None:
        super().__init__()
        self.encoder, width = encoder, encoder.width
        # A word's features join its tokens on their way in, and its state on the way out.
        self.features = nn.EmbeddingBag(sum(FEATURE_SIZES), 2 * width, mode="sum")
        self.narrow, self.widen = nn.Linear(2 * width, _MIXED), nn.Linear(_MIXED, width)
        self.mix = nn.Linear((2 * _NEIGHBOURS + 1) * _MIXED, _MIXED)
        nn.init.zeros_(self.features.weight)
        nn.init.zeros_(self.widen.weight)

    def tokenised(self, words: Words, shown: str | None = None) -> Tokenised:
        """`shown` stands in for the text, character by character."""
        ids, ends = self.encoder.tokens(readable(shown or words.text) + " .")  # so that there is a token
        tokens = np.stack([ends.searchsorted(words.starts, "right"), ends.searchsorted(words.ends)], 1)
        tokens = tokens.clip(max=len(ids) - 1)
        return Tokenised(words, ids[: tokens.max() + 1], tokens)

    def forward(self, batch: Sequence[Tokenised]) -> States:
        embeddings, lengths = (
            self.encoder.embeddings([own.ids for own in batch]),
            [len(own.ids) for own in batch],
        )

        def tensor(array: Indices) -> Tensor:
            return torch.from_numpy(array).to(embeddings.device)

        tokens = _joined([own.tokens for own in batch], lengths)
        owners = tokens[:, 1].searchsorted(np.arange(len(embeddings))).clip(max=len(tokens) - 1)
        features = np.concatenate([own.words.features for own in batch]) + np.cumsum([0, *FEATURE_SIZES[:-1]])
        before, after = self.features(tensor(features)).chunk(2, 1)
        if self.training:  # a word that is hidden has to be told by its shape and its neighbours
            embeddings = embeddings * (torch.rand_like(embeddings[:, :1]) > _HIDDEN)
        states, overall = self.encoder(
            embeddings + _FEATURE_SCALE * before.index_select(0, tensor(owners)), lengths
        )
        first, last = (states.index_select(0, tensor(own)) for own in tokens.T.copy())
        words = _normalised(first + last) + after
        lines = tensor(
            _joined([own.words.lines for own in batch], [own.words.lines[-1] + 1 for own in batch])
        )
        by_line = words.new_zeros(int(lines[-1]) + 1, words.shape[1]).index_add(0, lines, words)
        mixed = self.narrow(
            torch.cat([words, (by_line / lines.bincount()[:, None]).index_select(0, lines)], 1)
        )
        documents = np.pad(
            np.repeat(range(len(batch)), [len(own.words) for own in batch]), _NEIGHBOURS, constant_values=-1
        )
        around = np.lib.stride_tricks.sliding_window_view(documents, 2 * _NEIGHBOURS + 1)
        mixed = functional.pad(mixed, (0, 0, _NEIGHBOURS, _NEIGHBOURS)).unfold(0, 2 * _NEIGHBOURS + 1, 1)
        mixed = self.mix((mixed * tensor(around == around[:, [_NEIGHBOURS]])[:, None]).flatten(1))
        words = _normalised(words + self.widen(functional.gelu(mixed)))
        return States(functional.dropout(words, _DROPPED, self.training), _normalised(overall))


def _normalised(states: Tensor) -> Tensor:
    return functional.layer_norm(states, states.shape[-1:])


def _joined(parts: Sequence[Indices], counts: Sequence[int]) -> Indices:
    """Positions that count from the start of the first part."""
    return np.concatenate(
        [part + shift for part, shift in zip(parts, np.cumsum([0, *counts[:-1]]), strict=True)]
    )
