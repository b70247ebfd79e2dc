"""The CPU kernels of inference, with gradients, and causal attention that skips what it may not see."""

from collections.abc import Iterator, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.autograd import Function
from transformers import AttentionInterface

from constrain.runtime.cpu import rows

ATTENTION = "constrain_training"

_BLOCK = 64  # queries at a time, so that their scores stay in the processor's cache


def normalised(values: Tensor, weight: Tensor, epsilon: float) -> Any:
    return _Norm.apply(values, weight, epsilon)  # type: ignore[no-untyped-call]


def gated(values: Tensor, gates: Tensor) -> Tensor:
    return values * torch.nn.functional.silu(gates)


def rotated(heads: Tensor, cos: Tensor, sin: Tensor) -> Any:
    return _Rotation.apply(heads, cos, sin)  # type: ignore[no-untyped-call]


class _Norm(Function):
    @staticmethod
    def forward(context: Any, values: Tensor, weight: Tensor, epsilon: float) -> Tensor:
        context.epsilon = epsilon
        context.save_for_backward(values, weight)
        return rows.normalised(values, weight, epsilon)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> Any:
        values, weight = context.saved_tensors
        width, weighted = values.shape[-1], gradients[0] * weight
        norms = torch.linalg.vector_norm(values, dim=-1, keepdim=True)
        squares = norms * norms / width + context.epsilon
        along = (weighted * values).sum(-1, keepdim=True) / (width * squares)
        return weighted.addcmul_(values, -along).mul_(squares.rsqrt()), None, None


class _Rotation(Function):
    @staticmethod
    def forward(context: Any, heads: Tensor, cos: Tensor, sin: Tensor) -> Tensor:
        context.save_for_backward(cos, sin)
        return rows.rotated(heads, cos, sin)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> Any:
        cos, sin = context.saved_tensors
        return rows.rotated(gradients[0], cos, -sin), None, None


def _attention(
    module: Any,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attention_mask: None,
    *,
    lengths: Sequence[int],
    scaling: float | None = None,
    **_: Any,
) -> tuple[Tensor, None]:
    """The tokens are a prefix and then its continuations, with these `lengths`. Each sees the prefix."""
    (heads, count, width), groups = query.shape[1:], key.shape[1]
    # The heads that share a key become rows of one product: [key head, token and head, feature].
    scaled = query[0] * (width**-0.5 if scaling is None else scaling)
    queries = scaled.view(groups, -1, count, width).transpose(1, 2).reshape(groups, -1, width)
    repeats, outputs = heads // groups, []
    keys, values = key[0].split(list(lengths), 1), value[0].split(list(lengths), 1)  # type: ignore[no-untyped-call]
    for at, own in enumerate(queries.split([length * repeats for length in lengths], 1)):  # type: ignore[no-untyped-call]
        seen = (
            torch.cat([tensor[0], tensor[at]], 1) if at else tensor[0].contiguous()
            for tensor in (keys, values)
        )
        if lengths[at]:  # the prefix may be empty
            outputs.append(_Causal.apply(own, *seen, repeats))  # type: ignore[no-untyped-call]
    return torch.cat(outputs, 1).view(groups, count, -1).transpose(0, 1).reshape(1, count, heads, width), None


class _Causal(Function):
    """The queries belong to the last of the keys."""

    @staticmethod
    def forward(context: Any, queries: Tensor, keys: Tensor, values: Tensor, repeats: int) -> Tensor:
        future = queries.new_full((_BLOCK, _BLOCK), -torch.inf).triu(1).repeat_interleave(repeats, 0)
        weights, outputs = [], []
        for block, end in _blocks(queries, keys, repeats):
            scores = queries[:, block] @ keys[:, :end].mT
            count = scores.shape[1]
            scores[:, :, end - count // repeats :] += future[:count, : count // repeats]
            weights.append(scores.softmax(-1))
            outputs.append(weights[-1] @ values[:, :end])
        context.repeats = repeats
        context.save_for_backward(queries, keys, values, *weights)
        return torch.cat(outputs, 1)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> Any:
        queries, keys, values, *weights = context.saved_tensors
        of_queries, of_keys, of_values = [], torch.zeros_like(keys), torch.zeros_like(values)
        for (block, end), own in zip(_blocks(queries, keys, context.repeats), weights, strict=True):
            gradient = gradients[0][:, block].contiguous()
            of_scores = torch._softmax_backward_data(gradient @ values[:, :end].mT, own, -1, own.dtype)
            of_values[:, :end] += own.mT @ gradient
            of_keys[:, :end] += of_scores.mT @ queries[:, block]
            of_queries.append(of_scores @ keys[:, :end])
        return torch.cat(of_queries, 1), of_keys, of_values, None


def _blocks(queries: Tensor, keys: Tensor, repeats: int) -> Iterator[tuple[slice, int]]:
    """The rows of each block of queries, and how many keys it sees.

    Blocks end at multiples of their size, since oneDNN compiles a kernel for each new shape.
    """
    total = keys.shape[1]
    first = total - queries.shape[1] // repeats
    for start in range(first - first % _BLOCK, total, _BLOCK):
        end = min(start + _BLOCK, total)
        yield slice((max(start, first) - first) * repeats, (end - first) * repeats), end


AttentionInterface.register(ATTENTION, _attention)
