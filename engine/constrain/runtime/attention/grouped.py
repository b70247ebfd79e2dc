"""Attention for any model and device: requests of about the same size are padded, and share a call."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention

from constrain.runtime.scheduling.kv_pool import Slots
from constrain.runtime.scheduling.scheduler import Segment, shared_length

# A long segment is taken in blocks, so that little is spent on positions that the mask hides.
_QUERY_BLOCK = 96
# Keys gathered for one call. A CPU wants them to stay in its cache; a GPU wants few calls.
_GATHERED_KEYS = {"cpu": 1024}
_GATHERED_KEYS_ELSEWHERE = 65_536

_attend_with_total = torch.ops.aten._scaled_dot_product_flash_attention_for_cpu


class _Block(NamedTuple):
    first_row: int  # in the flat run
    queries: int
    slots: Slots  # up to and including the last query


class _AttentionGroup:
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


class GroupedAttention:
    def __init__(self, segments: Sequence[Segment], device: torch.device) -> None:
        self.shared_slots = torch.as_tensor(segments[0].slots[: shared_length(segments)], device=device)
        self._segments = segments
        self._groups: dict[int, list[_AttentionGroup]] = {}

    def groups(self, skipped: int) -> list[_AttentionGroup]:
        """The attention calls that cover every position but the first `skipped`."""
        if skipped not in self._groups:
            device = self.shared_slots.device
            spare_row = sum(len(segment.tokens) for segment in self._segments)
            blocks = _blocks([segment._replace(slots=segment.slots[skipped:]) for segment in self._segments])
            grouped = _grouped(blocks, _GATHERED_KEYS.get(device.type, _GATHERED_KEYS_ELSEWHERE))
            self._groups[skipped] = [_AttentionGroup(group, spare_row, device) for group in grouped]
        return self._groups[skipped]

    def attend(
        self,
        query: Tensor,
        keys: Tensor,
        values: Tensor,
        scale: float,
        sliding_window: int | None,
        softcap: float | None,
        s_aux: Tensor | None,
    ) -> Tensor:
        """`query` and the result are [token, head, feature]; the others are the pool's."""
        tokens, heads, features = query.shape
        key_heads = keys.shape[1]
        repeats = heads // key_heads
        output = query.new_empty(tokens + 1, heads, values.shape[-1])  # the spare row takes the padding
        totals = query.new_empty(tokens + 1, heads, 1, dtype=torch.float32)
        is_plain = softcap is None and s_aux is None
        # The shared prefix is read once for the whole step, and weighed against the rest by the totals of
        # the two softmaxes. Only the CPU kernel is asked for those.
        can_split = is_plain and sliding_window is None and query.is_cpu and features == values.shape[-1]
        shared = len(self.shared_slots) if can_split else 0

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

        for group in self.groups(shared):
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
            mixed, total = _attend_with_total(folded(query, 1), *gathered(self.shared_slots, 1), scale=scale)
            output.lerp_(unfolded(mixed), (unfolded(total) - totals[:tokens]).sigmoid().to(output.dtype))
        return output


def _blocks(segments: Sequence[Segment]) -> Iterator[_Block]:
    row = 0
    for segment in segments:
        for start in range(len(segment.slots) - len(segment.tokens), len(segment.slots), _QUERY_BLOCK):
            slots = segment.slots[: start + _QUERY_BLOCK]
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
