"""Attention for a whole step in one call of FlashAttention's variable-length kernel, on CUDA."""

import inspect
from collections.abc import Sequence
from functools import cache

import numpy as np
import torch
from torch import Tensor
from torch.nn.attention import varlen
from torch.nn.functional import scaled_dot_product_attention

from constrain.runtime.scheduling.scheduler import Segment


class Plan:
    def __init__(self, segments: Sequence[Segment], device: torch.device) -> None:
        lengths = np.array([(0, 0), *((len(segment.tokens), len(segment.slots)) for segment in segments)])
        self._bounds = torch.as_tensor(lengths.cumsum(0).T.copy(), dtype=torch.int32, device=device)
        self._longest = lengths.max(0).tolist()
        self._slots = torch.as_tensor(np.concatenate([segment.slots for segment in segments]), device=device)

    @staticmethod
    def serves(query: Tensor, values: Tensor) -> bool:
        return not query.is_cpu and is_sound(query.device, query.dtype, query.shape[1:], values.shape[1:])

    def attend(self, query: Tensor, keys: Tensor, values: Tensor, scale: float) -> Tensor:
        """`query` and the result are [token, head, feature]; the others are the pool's."""
        (queries, contexts), (most_queries, longest) = self._bounds, self._longest
        keys, values = keys.index_select(0, self._slots), values.index_select(0, self._slots)
        given = (query.contiguous(), keys, values, queries, contexts, most_queries, longest)
        output = varlen.varlen_attn(*given, scale=scale, window_size=(-1, 0), **_grouped_heads())  # type: ignore[arg-type]
        assert isinstance(output, Tensor)
        return output


@cache
def _grouped_heads() -> dict[str, bool]:
    return {"enable_gqa": True} if "enable_gqa" in inspect.signature(varlen.varlen_attn).parameters else {}


@cache
def is_sound(device: torch.device, dtype: torch.dtype, query: torch.Size, value: torch.Size) -> bool:
    """What the kernel takes, and where it aligns its causal mask, vary by GPU and release. So it is tried."""
    generator = torch.Generator().manual_seed(0)
    shapes = ((4, *query), (9, value[0], query[1]), (9, *value))
    queries, keys, values = (torch.randn(shape, generator=generator).to(device, dtype) for shape in shapes)
    plan = Plan([Segment([0] * 3, np.arange(5), 0), Segment([0], np.arange(5, 9), 0)], device)
    at, first, last = torch.arange(9), torch.tensor([[0], [0], [0], [5]]), torch.tensor([[2], [3], [4], [8]])
    q, k, v = (one.cpu().float().transpose(0, 1) for one in (queries, keys, values))
    expected = scaled_dot_product_attention(q, k, v, (first <= at) & (at <= last), scale=0.1, enable_gqa=True)
    try:
        found = plan.attend(queries, keys, values, 0.1)
        return torch.allclose(found.cpu().float().transpose(0, 1), expected, atol=0.05)
    except (RuntimeError, TypeError, ValueError):
        return False
