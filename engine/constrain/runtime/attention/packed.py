"""The attention function that replaces a model's own, for a flat run of tokens from many requests."""

from typing import Any, NamedTuple, Protocol

import torch
from torch import Tensor
from transformers import AttentionInterface

IMPLEMENTATION = "constrain_packed"


class Scoring(NamedTuple):
    """How a layer turns queries and keys into weights."""

    scale: float
    window: int | None = None
    softcap: float | None = None
    sinks: Tensor | None = None  # a learned score for each head


class Attention(Protocol):
    """A back end, made for one step."""

    def attend(
        self, query: Tensor, key: Tensor, value: Tensor, keys: Tensor, values: Tensor, scoring: Scoring
    ) -> Tensor:
        """Writes the step's `key` and `value` into the pool's `keys` and `values`, then attends to those.

        The pool's tensors are [slot, head, feature]. The others, and the result, are [token, head, feature].
        """


class KVCache:
    """The tensors of the KV pool: keys and values for each layer. They are allocated in the first step."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.layers: list[tuple[Tensor, Tensor]] = []
        self.saw_window = False  # whether any layer has named a sliding window
        self.repeats = 1  # query heads for each key head

    def layer(self, index: int, key: Tensor, value: Tensor) -> tuple[Tensor, Tensor]:
        if index == len(self.layers):
            self.layers.append((self._allocate(key), self._allocate(value)))
        return self.layers[index]

    def bytes_per_slot(self) -> int:
        return sum(store[0].nbytes for layer in self.layers for store in layer)

    def _allocate(self, like: Tensor) -> Tensor:
        return like.new_empty(self.capacity, *like.shape[1:])


class PackedBatch:
    """What attention needs for one forward pass. It reaches the layers as a keyword argument."""

    def __init__(self, attention: Attention, cache: KVCache) -> None:
        self.attention, self.cache = attention, cache
        self.layers_done = 0


def packed_attention(
    module: torch.nn.Module,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attention_mask: None,
    *,
    packed_batch: PackedBatch,
    scaling: float | None = None,
    sliding_window: int | None = None,
    softcap: float | None = None,
    s_aux: Tensor | None = None,
    **_: Any,
) -> tuple[Tensor, None]:
    """Takes [1, head, token, feature]; returns [1, token, head, feature]. Writes to the cache."""
    query, key, value = (tensor[0].transpose(0, 1) for tensor in (query, key, value))
    cache = packed_batch.cache
    keys, values = cache.layer(packed_batch.layers_done, key, value)
    packed_batch.layers_done += 1
    cache.saw_window |= sliding_window is not None
    cache.repeats = query.shape[1] // key.shape[1]
    scoring = Scoring(query.shape[-1] ** -0.5 if scaling is None else scaling, sliding_window, softcap, s_aux)
    return packed_batch.attention.attend(query, key, value, keys, values, scoring)[None], None


AttentionInterface.register(IMPLEMENTATION, packed_attention)
