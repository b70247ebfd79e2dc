"""Attention over the cache pool, for a flat run of tokens from many requests."""

from collections.abc import Sequence
from functools import cache, partial
from typing import Any

import numpy as np
import torch
from torch import Tensor
from transformers import AttentionInterface

from constrain.runtime import cpu
from constrain.runtime.attention import avx2 as in_pool
from constrain.runtime.attention import grouped, varlen
from constrain.runtime.scheduling.scheduler import Segment

IMPLEMENTATION = "constrain_packed"


class KVCache:
    """For each layer, keys and values as [slot, head, feature]. Allocated once, at the first step."""

    def __init__(self, capacity: int) -> None:
        self.capacity = capacity
        self.layers: list[tuple[Tensor, Tensor]] = []
        self.saw_window = False  # whether any layer has named a sliding window

    def write(self, layer: int, slots: Tensor, keys: Tensor, values: Tensor) -> tuple[Tensor, Tensor]:
        if layer == len(self.layers):
            self.layers.append((self._allocate(keys), self._allocate(values)))
        for store, new in zip(self.layers[layer], (keys, values), strict=True):
            store.index_copy_(0, slots, new)
        return self.layers[layer]

    def bytes_per_slot(self) -> int:
        return sum(store[0].nbytes for layer in self.layers for store in layer)

    def _allocate(self, like: Tensor) -> Tensor:
        return like.new_empty(self.capacity, *like.shape[1:])


class PackedBatch:
    """What attention needs for one forward pass. It reaches the layers as a keyword argument."""

    def __init__(self, segments: Sequence[Segment], pool: KVCache) -> None:
        self.cache = pool
        self.layers_done = 0
        fresh = np.concatenate([segment.slots[-len(segment.tokens) :] for segment in segments])
        # Each is made once for each device that has some of the layers.
        self.fresh_slots = cache(lambda device: torch.as_tensor(fresh, device=device))
        self.grouped = cache(partial(grouped.Plan, segments))
        self.varlen = cache(partial(varlen.Plan, segments))
        self.in_pool = cache(partial(in_pool.Plan, segments))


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
    slots = packed_batch.fresh_slots(query.device)
    keys, values = packed_batch.cache.write(packed_batch.layers_done, slots, key, value)
    packed_batch.layers_done += 1
    packed_batch.cache.saw_window |= sliding_window is not None
    scale = query.shape[-1] ** -0.5 if scaling is None else scaling
    is_plain = sliding_window is None and softcap is None and s_aux is None
    if is_plain and in_pool.Plan.serves(query, values) and cpu.can_run():
        output = packed_batch.in_pool().attend(query, keys, values, scale)
    elif is_plain and varlen.Plan.serves(query, values):
        output = packed_batch.varlen(query.device).attend(query, keys, values, scale)
    else:
        plan = packed_batch.grouped(query.device)
        output = plan.attend(query, keys, values, scale, sliding_window, softcap, s_aux)
    return output[None], None


AttentionInterface.register(IMPLEMENTATION, packed_attention)
