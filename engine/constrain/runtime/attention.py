"""Attention over the cache pool, for a flat run of tokens from many requests."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention
from transformers import AttentionInterface

from constrain.runtime.scheduler import Chunk
from constrain.runtime.slots import Slots

IMPLEMENTATION = "constrain_packed"

# A long chunk is taken in blocks, so that little is spent on positions that the mask hides.
_QUERY_BLOCK = 192
# Keys gathered for one call. A CPU wants them to stay in its cache; a GPU wants few calls.
_GATHERED_KEYS = {"cpu": 1024}
_GATHERED_KEYS_ELSEWHERE = 65_536

_attend_with_total = torch.ops.aten._scaled_dot_product_flash_attention_for_cpu


class KeyValueCache:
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


class _Block(NamedTuple):
    first_row: int  # in the flat run
    queries: int
    slots: Slots  # up to and including the last query


class _Group:
    """Blocks that share one attention call, padded to the same size."""

    def __init__(self, blocks: Sequence[_Block], spare_row: int, device: torch.device) -> None:
        width, length = max(b.queries for b in blocks), max(len(b.slots) for b in blocks)
        counts = np.array([[block.queries] for block in blocks])
        # Padding repeats the last query and the last slot, so it reads only memory that was written.
        steps = np.minimum(np.arange(width), counts - 1)
        rows = steps + [[block.first_row] for block in blocks]
        positions = steps + [[len(block.slots) - block.queries] for block in blocks]
        slots = [block.slots.take(np.arange(length), mode="clip") for block in blocks]
        targets = np.where(np.arange(width) < counts, rows, spare_row)
        self.shape = len(blocks), width, length
        self.rows, self.targets, self.slots, self._positions = (
            torch.as_tensor(np.ravel(array), device=device) for array in (rows, targets, slots, positions)
        )
        self._masks: dict[tuple[int | None, int], Tensor] = {}

    def mask(self, window: int | None, repeats: int, dtype: torch.dtype) -> Tensor:
        """What to add to the scores, as [block, 1, query x repeats, key]."""
        if (window, repeats) not in self._masks:
            count, _, length = self.shape
            positions = self._positions.repeat_interleave(repeats).view(count, 1, -1, 1)
            distance = positions - torch.arange(length, device=positions.device)
            hidden = (distance < 0) | (distance >= (window or length))
            self._masks[window, repeats] = torch.zeros_like(hidden, dtype=dtype).masked_fill_(
                hidden, -torch.inf
            )
        return self._masks[window, repeats]


class PackedBatch:
    """What attention needs for one forward pass. It reaches the layers as a keyword argument."""

    def __init__(self, chunks: Sequence[Chunk], cache: KeyValueCache, device: torch.device) -> None:
        self.cache = cache
        self.layers_done = 0
        fresh = np.concatenate([chunk.slots[-len(chunk.tokens) :] for chunk in chunks])
        self.fresh_slots = torch.as_tensor(fresh, device=device)
        self.shared_slots = torch.as_tensor(_shared_slots(chunks), device=device)
        self._chunks = chunks
        self._groups: dict[int, list[_Group]] = {}

    def groups(self, skipped: int) -> list[_Group]:
        """The attention calls that cover every position but the first `skipped`."""
        if skipped not in self._groups:
            device = self.fresh_slots.device
            blocks = _blocks([chunk._replace(slots=chunk.slots[skipped:]) for chunk in self._chunks])
            grouped = _grouped(blocks, _GATHERED_KEYS.get(device.type, _GATHERED_KEYS_ELSEWHERE))
            self._groups[skipped] = [_Group(group, len(self.fresh_slots), device) for group in grouped]
        return self._groups[skipped]


def _shared_slots(chunks: Sequence[Chunk]) -> Slots:
    """The first slots, where all chunks have the same ones behind them."""
    length = min(len(chunk.slots) - len(chunk.tokens) for chunk in chunks) if len(chunks) > 1 else 0
    starts = np.stack([chunk.slots[:length] for chunk in chunks])
    return chunks[0].slots[: np.logical_and.accumulate((starts == starts[0]).all(0)).sum()]


def _blocks(chunks: Sequence[Chunk]) -> Iterator[_Block]:
    row = 0
    for chunk in chunks:
        for start in range(len(chunk.slots) - len(chunk.tokens), len(chunk.slots), _QUERY_BLOCK):
            slots = chunk.slots[: start + _QUERY_BLOCK]
            yield _Block(row, len(slots) - start, slots)
            row += len(slots) - start


def _grouped(blocks: Iterator[_Block], most_keys: int) -> list[list[_Block]]:
    """Blocks of about the same size together, so that little is padding."""
    groups: list[list[_Block]] = []
    for block in sorted(blocks, key=lambda b: (b.queries.bit_length(), len(b.slots)), reverse=True):
        group = groups[-1] if groups else []
        if (
            group
            and block.queries.bit_length() == group[0].queries.bit_length()
            and len(group[0].slots) * (len(group) + 1) <= most_keys
            and len(group[0].slots) * group[0].queries * len(group) <= most_keys * 16
        ):
            group.append(block)
        else:
            groups.append([block])
    return groups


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
    keys, values = packed_batch.cache.write(packed_batch.layers_done, packed_batch.fresh_slots, key, value)
    packed_batch.layers_done += 1
    packed_batch.cache.saw_window |= sliding_window is not None
    tokens, heads, features = query.shape
    key_heads = key.shape[1]
    repeats = heads // key_heads
    scale = features**-0.5 if scaling is None else scaling
    output = query.new_empty(tokens + 1, heads, value.shape[-1])  # the spare row takes the padding
    totals = query.new_empty(tokens + 1, heads, 1, dtype=torch.float32)
    is_plain = softcap is None and s_aux is None
    # The shared prefix is read once for the whole step, and weighed against the rest by the totals of
    # the two softmaxes. Only the CPU kernel is asked for those.
    can_split = is_plain and sliding_window is None and query.is_cpu and features == value.shape[-1]
    shared = len(packed_batch.shared_slots) if can_split else 0

    def folded(rows: Tensor, count: int) -> Tensor:
        """Heads that share a key head become more queries of that head, so its keys are read once."""
        return rows.reshape(count, -1, key_heads, repeats, features).transpose(1, 2).flatten(2, 3)

    def unfolded(result: Tensor) -> Tensor:
        count, _, queries = result.shape[:3]
        result = result.reshape(count, key_heads, queries // repeats, repeats, -1).transpose(1, 2)
        return result.reshape(count * queries // repeats, heads, -1)

    def gathered(slots: Tensor, count: int) -> list[Tensor]:
        stores = (store.index_select(0, slots) for store in (keys, values))
        return [store.view(count, -1, *store.shape[1:]).transpose(1, 2) for store in stores]

    for group in packed_batch.groups(shared):
        count, width, _length = group.shape
        q, (k, v) = folded(query.index_select(0, group.rows), count), gathered(group.slots, count)
        mask = group.mask(sliding_window, repeats, q.dtype)
        if shared:
            mixed, total = _attend_with_total(q, k, v, attn_mask=mask, scale=scale)
            totals.index_copy_(0, group.targets, unfolded(total))
        elif is_plain:
            mixed = scaled_dot_product_attention(q, k, v, mask, scale=scale)
        else:
            sinks = None if s_aux is None else s_aux.view(key_heads, repeats).repeat(1, width)
            mixed = _attend_by_hand(q @ k.mT * scale, v, mask, softcap, sinks)
        output.index_copy_(0, group.targets, unfolded(mixed))
    output = output[:tokens]
    if shared:
        mixed, total = _attend_with_total(
            folded(query, 1), *gathered(packed_batch.shared_slots, 1), scale=scale
        )
        output.lerp_(unfolded(mixed), (unfolded(total) - totals[:tokens]).sigmoid().to(output.dtype))
    return output[None], None


def _attend_by_hand(
    scores: Tensor, values: Tensor, mask: Tensor, softcap: float | None, sinks: Tensor | None
) -> Tensor:
    if softcap is not None:
        scores = torch.tanh(scores / softcap) * softcap
    scores = (scores + mask).float()
    total = scores.logsumexp(-1)
    if sinks is not None:  # a learned score that takes its share of the weight and adds nothing
        total = torch.logaddexp(total, sinks.float())
    return (scores - total[..., None]).exp().to(values.dtype) @ values


AttentionInterface.register(IMPLEMENTATION, packed_attention)
