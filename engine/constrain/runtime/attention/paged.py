"""Attention on CUDA: Triton kernels that read the KV pool in place, by the jobs of `cuda.layout`."""

from functools import cache
from math import e, log2

import torch
import triton
import triton.language as tl
from torch import Tensor

from constrain.runtime.attention.packed import Scoring
from constrain.runtime.cuda import LAUNCH
from constrain.runtime.cuda.layout import Bucket, lanes_for

_LOG2_E = tl.constexpr(log2(e))
_HIDDEN = tl.constexpr(-1e30)  # finite, so that a part with no visible key gets no weight and no NaN
_KEY_TILE_BYTES = 16_384
_STAGES = 2


class PagedAttention:
    def __init__(self, bucket: Bucket, array: Tensor, repeats: int) -> None:
        """`array` was packed for this bucket, and for `repeats` query heads to a key head."""
        self._bucket, self._repeats = bucket, repeats
        self._fields = cache(lambda device: bucket.fields(array.to(device)))

    def attend(
        self, query: Tensor, key: Tensor, value: Tensor, keys: Tensor, values: Tensor, scoring: Scoring
    ) -> Tensor:
        query, key, value = (
            tensor if tensor.stride(2) == 1 else tensor.contiguous() for tensor in (query, key, value)
        )
        (tokens, heads, key_width), (_, key_heads, value_width) = query.shape, value.shape
        if heads != key_heads * self._repeats:
            raise ValueError("the layers differ in how many heads share a key head")
        fields, lanes = self._fields(query.device), lanes_for(self._repeats)
        output = query.new_empty(tokens, heads, value_width)
        totals = query.new_empty(self._bucket.most_parts, tokens, heads, dtype=torch.float32)
        partials = totals.new_empty(*totals.shape, value_width)
        padded = [max(triton.next_power_of_2(width), 16) for width in (key_width, value_width)]
        tile = min(max(_KEY_TILE_BYTES // (max(padded) * query.element_size()), 16), 64)
        # The grid is fixed for a bucket. Spare programs end at once, and if too few, they take turns.
        programs = min(tokens + 32, 160) + tokens * self._repeats // lanes
        with torch.cuda.device_of(query):
            for fresh, pool, width in ((key, keys, padded[0]), (value, values, padded[1])):
                sizes = *fresh.shape[1:], triton.next_power_of_2(key_heads), width
                _write[(tokens,)](fresh, pool, fields.slots, *fresh.stride()[:2], *sizes, **LAUNCH)
            _attend[key_heads, programs](
                *(query, keys, values, scoring.sinks, output, partials, totals),
                *(fields.jobs, fields.positions, fields.parts, tokens, *query.stride()[:2]),
                *(scoring.scale, scoring.window, scoring.softcap, key_heads, self._repeats),
                *(key_width, value_width, *padded, lanes, tile),
                num_warps=8 if lanes * padded[1] > 8192 else 4,
                num_stages=_STAGES,
                **LAUNCH,
            )
            sizes = heads, value_width, triton.next_power_of_2(heads), padded[1]
            _merge[(tokens,)](partials, totals, fields.parts, output, tokens, *sizes, num_warps=8, **LAUNCH)
        return output


@triton.jit
def _write(
    fresh: tl.tensor,
    pool: tl.tensor,
    slots: tl.tensor,
    row_stride: tl.tensor,
    head_stride: tl.tensor,
    heads: tl.constexpr,
    width: tl.constexpr,
    padded_heads: tl.constexpr,
    padded_width: tl.constexpr,
) -> None:
    row, head, column = tl.program_id(0), tl.arange(0, padded_heads)[:, None], tl.arange(0, padded_width)
    slot = tl.load(slots + row).to(tl.int64)
    if slot >= 0:
        is_real = (head < heads) & (column[None, :] < width)
        found = tl.load(fresh + row * row_stride + head * head_stride + column[None, :], is_real)
        tl.store(pool + (slot * heads + head) * width + column[None, :], found, is_real)


@triton.jit(do_not_specialize=["tokens"])
def _attend(
    query: tl.tensor,
    keys: tl.tensor,
    values: tl.tensor,
    sinks: tl.tensor,
    output: tl.tensor,
    partials: tl.tensor,
    totals: tl.tensor,
    jobs: tl.tensor,
    positions: tl.tensor,
    parts: tl.tensor,
    tokens: tl.tensor,
    row_stride: tl.tensor,
    head_stride: tl.tensor,
    scale: tl.tensor,
    window: tl.constexpr,
    softcap: tl.constexpr,
    key_heads: tl.constexpr,
    repeats: tl.constexpr,
    key_width: tl.constexpr,
    value_width: tl.constexpr,
    padded_key: tl.constexpr,
    padded_value: tl.constexpr,
    lanes: tl.constexpr,
    tile: tl.constexpr,
) -> None:
    """An online softmax in base 2. The heads that share a key head are lanes of one job."""
    key_head, lane = tl.program_id(0), tl.arange(0, lanes)
    head = key_head * repeats + lane % repeats
    key_column, value_column = tl.arange(0, padded_key)[None, :], tl.arange(0, padded_value)[None, :]
    for index in range(tl.program_id(1), tl.load(jobs), tl.num_programs(1)):
        job = jobs + 1 + 6 * index
        rows, slots, start, end = (
            tl.load(job + 1),
            jobs + tl.load(job + 2),
            tl.load(job + 3),
            tl.load(job + 4),
        )
        part, row = tl.load(job + 5), tl.load(job) + tl.minimum(lane // repeats, rows - 1)
        position = tl.load(positions + row)
        source = query + (row * row_stride + head * head_stride)[:, None] + key_column
        asking = tl.load(source, key_column < key_width, 0)
        best, total = tl.full([lanes], _HIDDEN, tl.float32), tl.zeros([lanes], tl.float32)
        mixed = tl.zeros([lanes, padded_value], tl.float32)
        if sinks is not None:  # a learned score that takes its share of the weight and adds nothing
            best = tl.where(part == 0, tl.load(sinks + head).to(tl.float32) * _LOG2_E, best)
            total = tl.where(part == 0, 1.0, total)
        if window is not None:
            start = tl.maximum(start, tl.min(position) - window + 1)
        last = tl.minimum(position, end - 1)
        for first in range(start, end, tile):
            at = first + tl.arange(0, tile)
            # Past the end the last slot is read again, since other memory may hold NaN.
            slot = (tl.load(slots + tl.minimum(at, end - 1)).to(tl.int64) * key_heads + key_head)[:, None]
            key = tl.load(keys + slot * key_width + key_column, key_column < key_width, 0)
            value = tl.load(values + slot * value_width + value_column, value_column < value_width, 0)
            scores = tl.dot(asking, tl.trans(key), input_precision="ieee")
            if softcap is None:
                scores *= scale * _LOG2_E
            else:
                scores = (2 * tl.sigmoid(scores * (2 * scale / softcap)) - 1) * (softcap * _LOG2_E)  # tanh
            is_seen = at[None, :] <= last[:, None]
            if window is not None:
                is_seen &= at[None, :] > position[:, None] - window
            scores = tl.where(is_seen, scores, -float("inf"))
            before, best = best, tl.maximum(best, tl.max(scores, 1))
            weights, decay = tl.exp2(scores - best[:, None]), tl.exp2(before - best)
            total = total * decay + tl.sum(weights, 1)
            mixed = tl.dot(weights.to(value.dtype), value, mixed * decay[:, None], input_precision="ieee")
        total = tl.maximum(total, 1e-30)
        mixed /= total[:, None]
        is_real, is_whole = lane // repeats < rows, tl.load(parts + row) == 1
        target, in_width = row * (key_heads * repeats) + head, value_column < value_width
        tl.store(
            output + target[:, None] * value_width + value_column,
            mixed,
            (is_real & is_whole)[:, None] & in_width,
        )
        target += part * tokens * (key_heads * repeats)
        tl.store(totals + target, best + tl.log2(total), is_real & ~is_whole)
        tl.store(
            partials + target[:, None] * value_width + value_column,
            mixed,
            (is_real & ~is_whole)[:, None] & in_width,
        )


@triton.jit(do_not_specialize=["tokens"])
def _merge(
    partials: tl.tensor,
    totals: tl.tensor,
    parts: tl.tensor,
    output: tl.tensor,
    tokens: tl.tensor,
    heads: tl.constexpr,
    width: tl.constexpr,
    padded_heads: tl.constexpr,
    padded_width: tl.constexpr,
) -> None:
    """Weighs a row's parts by their softmax totals. A row of padding has none, and becomes zeros."""
    row, head, column = tl.program_id(0), tl.arange(0, padded_heads)[:, None], tl.arange(0, padded_width)
    count, is_real = tl.load(parts + row), (head < heads) & (column[None, :] < width)
    if count != 1:
        best, total = tl.full([padded_heads, 1], _HIDDEN, tl.float32), tl.zeros([padded_heads, 1], tl.float32)
        mixed = tl.zeros([padded_heads, padded_width], tl.float32)
        for part in range(count):
            source = (part * tokens + row) * heads + head
            own = tl.load(totals + source, head < heads, 0)
            before, best = best, tl.maximum(best, own)
            weight, decay = tl.exp2(own - best), tl.exp2(before - best)
            mixed = mixed * decay + weight * tl.load(partials + source * width + column[None, :], is_real, 0)
            total = total * decay + weight
        target = output + (row * heads + head) * width + column[None, :]
        tl.store(target, mixed / tl.maximum(total, 1e-30), is_real)
