"""Attention for any device: our AVX2 kernel where it can serve the layer, and torch's otherwise."""

from collections.abc import Sequence
from functools import cache, partial

import numpy as np
import torch
from torch import Tensor

from constrain.runtime import cpu
from constrain.runtime.attention.avx2 import Avx2Attention
from constrain.runtime.attention.grouped import GroupedAttention
from constrain.runtime.attention.packed import Scoring
from constrain.runtime.scheduling.scheduler import Segment


class PortableAttention:
    def __init__(self, segments: Sequence[Segment]) -> None:
        fresh = np.concatenate([segment.slots[-len(segment.tokens) :] for segment in segments])
        # Each is made once for each device that has some of the layers.
        self._fresh_slots = cache(lambda device: torch.as_tensor(fresh, device=device))
        self._grouped = cache(partial(GroupedAttention, segments))
        self._avx2 = cache(partial(Avx2Attention, segments))

    def attend(
        self, query: Tensor, key: Tensor, value: Tensor, keys: Tensor, values: Tensor, scoring: Scoring
    ) -> Tensor:
        keys.index_copy_(0, self._fresh_slots(query.device), key)
        values.index_copy_(0, self._fresh_slots(query.device), value)
        is_plain = all(extra is None for extra in scoring[1:])
        if is_plain and Avx2Attention.serves(query, values) and cpu.can_run():
            return self._avx2().attend(query, keys, values, scoring.scale)
        return self._grouped(query.device).attend(query, keys, values, *scoring)
