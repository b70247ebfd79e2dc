"""Causal attention in float32, straight from the KV pool, with 16 queries across the lanes."""

from collections.abc import Iterator, Sequence
from math import e, log2
from typing import Any

import numpy as np
import torch
from torch import Tensor

from constrain.runtime.cpu.floats import narrow, widen
from constrain.runtime.cpu.threads import carray, floats_at, integers_at, on_all_threads, take
from constrain.runtime.cpu.tiles import FLOAT_ROWS, PANEL, UNROLL, exponentiate, float_tile
from constrain.runtime.scheduling.scheduler import Segment

_BLOCK = 128  # tokens that share one copy of their keys and values
_MOST_UNSHARED = 0.25  # of the shared slots. A query is scored against its siblings' slots in vain


def _families(segments: Sequence[Segment]) -> Iterator[tuple[int, list[Segment]]]:
    """Neighbours that share nearly all their slots, as a search's branches do, and how many those are."""
    shared, family = 0, list[Segment]()
    for segment in segments:
        cached = segment.slots[: len(segment.slots) - len(segment.tokens)]
        if family:
            size = min(shared, len(cached))
            common = int(np.append(family[0].slots[:size] != cached[:size], True).argmax())
            if sum(len(member.slots) - common for member in (*family, segment)) <= common * _MOST_UNSHARED:
                shared = common
                family.append(segment)
                continue
            yield shared, family
        shared, family = len(cached), [segment]
    yield shared, family


class Avx2Attention:
    """The jobs of one step, longest first. The queries of a family fill the lanes together."""

    def __init__(self, segments: Sequence[Segment]) -> None:
        blocks, slots, first_slot = [], [], 0
        sights: list[
            tuple[int, int]
        ] = []  # for each token, the range of slots that it sees beside the shared
        for shared, family in _families(segments):
            row, length = len(sights), shared
            slots.append(family[0].slots[:shared])
            for segment in family:
                slots.append(segment.slots[shared:])
                start, length = length, length + len(slots[-1])
                sights += [(start, end + 1) for end in range(length - len(segment.tokens), length)]
            for top in range(row, len(sights), _BLOCK):
                tokens = min(_BLOCK, len(sights) - top)
                blocks.append((top, tokens, first_slot, sights[top + tokens - 1][1], shared))
            first_slot += length
        self._blocks = np.array(sorted(blocks, key=lambda block: -block[1] * block[3]), np.int64)
        self._slots, self._sights = np.concatenate(slots, dtype=np.int64), np.array(sights, np.int64)
        self._longest = int(self._blocks[:, 3].max()) + UNROLL

    @staticmethod
    def serves(query: Tensor, values: Tensor) -> bool:
        is_even = query.shape[2] == values.shape[2] and query.shape[2] % UNROLL == 0
        is_known = query.dtype == values.dtype and query.dtype in (torch.float32, torch.bfloat16)
        return query.is_cpu and is_known and is_even

    def attend(self, query: Tensor, keys: Tensor, values: Tensor, scale: float) -> Tensor:
        """`query` and the result are [token, head, feature]; the others are the pool's."""
        query = query if query.stride(2) == 1 else query.contiguous()
        output, (_, heads, features) = query.new_empty(query.shape), query.shape
        room = (2 * features + PANEL) * self._longest + (2 * features + 1) * PANEL + features
        scratch = torch.empty(torch.get_num_threads(), room, dtype=torch.float32)
        tensors = (tensor.data_ptr() for tensor in (query, keys, values, output, scratch))
        tables = self._blocks.ctypes.data, self._slots.ctypes.data, self._sights.ctypes.data
        sizes = len(self._blocks), heads, keys.shape[1], features, self._longest, room
        layout = query.element_size(), query.stride(0), query.stride(1)
        on_all_threads(
            _work, 0, *tensors, *tables, *sizes, *layout, int(np.float32(scale * log2(e)).view(np.int32))
        )
        return output


def _work(order: Any) -> None:
    query, keys, values, output, scratch, blocks, slots, sights = carray(order, 20)[2:10]
    count, heads, key_heads, features, longest, room = carray(order, 20)[10:16]
    size, token_stride, head_stride, scale_bits = carray(order, 20)[16:]
    scale = np.int32(scale_bits).view(np.float32)
    own_keys = scratch + 4 * room * take(order, 1)
    own_values = own_keys + 4 * features * longest
    scores = own_values + 4 * features * longest
    asking = scores + 4 * PANEL * longest
    mixed = asking + 4 * PANEL * features
    totals = mixed + 4 * PANEL * features
    line = totals + 4 * PANEL
    repeats = heads // key_heads
    while True:
        job = take(order, 0)
        if job >= count * key_heads:
            return
        key_head = job % key_heads
        row, tokens, first_slot, length, shared = carray(integers_at(blocks), (count, 5))[job // key_heads]
        sight = carray(integers_at(sights), (row + tokens, 2))[row:]
        for at in range(length + UNROLL):  # the last is repeated, to fill up a depth
            slot = integers_at(slots)[first_slot + min(at, length - 1)]
            start = size * features * (slot * key_heads + key_head)
            widen(keys + start, size, own_keys + 4 * features * at, features)
            widen(values + start, size, own_values + 4 * features * at, features)
        # The heads that share a key head are so many more queries.
        for first in range(0, tokens * repeats, PANEL):
            lanes = min(PANEL, tokens * repeats - first)
            seen = sight[(first + lanes - 1) // repeats, 1]
            depth = seen + -seen % UNROLL
            for lane in range(PANEL):
                token, repeat = divmod(first + min(lane, lanes - 1), repeats)
                start = (row + token) * token_stride + (key_head * repeats + repeat) * head_stride
                widen(query + size * start, size, line, features)
                for feature in range(features):
                    floats_at(asking)[feature * PANEL + lane] = floats_at(line)[feature] * scale
            for top in range(0, depth, FLOAT_ROWS):
                source_rows, target = own_keys + 4 * features * top, scores + 4 * PANEL * top
                float_tile(source_rows, asking, target, depth - top - 1, features, features, 1, PANEL)
            for lane in range(lanes):
                start, end = sight[(first + lane) // repeats]
                for sibling in range(shared, start):
                    floats_at(scores)[sibling * PANEL + lane] = -np.inf
                for later in range(end, depth):
                    floats_at(scores)[later * PANEL + lane] = -np.inf
            exponentiate(scores, depth, totals)
            for top in range(0, features, FLOAT_ROWS):
                target = mixed + 4 * PANEL * top
                float_tile(
                    own_values + 4 * top, scores, target, features - top - 1, depth, 1, features, PANEL
                )
            for lane in range(lanes):
                token, repeat = divmod(first + lane, repeats)
                share = np.float32(1) / floats_at(totals)[lane]
                for feature in range(features):
                    floats_at(line)[feature] = floats_at(mixed)[feature * PANEL + lane] * share
                start = features * ((row + token) * heads + key_head * repeats + repeat)
                narrow(line, output + size * start, size, features)


KERNELS = (_work,)
