"""RMS norm, the gate of an MLP and rotary embeddings, with one pass over memory each."""

from typing import Any

import numpy as np
import torch
from numba import njit
from torch import Tensor

from constrain.runtime.cpu.floats import narrow, widen
from constrain.runtime.cpu.threads import carray, floats_at, on_all_threads, take
from constrain.runtime.cpu.tiles import PANEL, gate

_BLOCK = 16  # rows that a thread takes at a time


def normalised(rows: Tensor, weight: Tensor, epsilon: float) -> Tensor:
    return _by_rows(rows, weight.expand_as(rows), int(np.float32(epsilon).view(np.int32)))


def gated(values: Tensor, gates: Tensor) -> Tensor:
    return _by_rows(values, gates, -1)


def rotated(heads: Tensor, cos: Tensor, sin: Tensor) -> Tensor:
    """`heads` is [batch, head, token, feature], and the others are [batch or 1, token, feature]."""
    batch, count, tokens, width = heads.shape
    if heads.dtype not in (torch.float32, torch.bfloat16):
        raise ValueError(f"{heads.dtype} cannot be rotated here")
    rows = heads.transpose(1, 2).reshape(-1, count, width)
    rows = rows if rows.stride(2) == 1 else rows.contiguous()
    cos, sin = (tensor.to(heads.dtype).expand(batch, tokens, width).contiguous() for tensor in (cos, sin))
    output = heads.new_empty(batch, tokens, count, width)
    scratch = torch.empty(torch.get_num_threads(), 4, width, dtype=torch.float32)
    addresses = (tensor.data_ptr() for tensor in (rows, cos, sin, output, scratch))
    on_all_threads(_rotate, 0, *addresses, *rows.shape, rows.element_size(), *rows.stride()[:2])
    return output.transpose(1, 2)


def _rotate(order: Any) -> None:
    rows, cos, sin, output, scratch, count, heads, width, size, row_stride, head_stride = carray(order, 13)[
        2:
    ]
    first = scratch + 16 * width * take(order, 1)
    given, cosines, sines, turned = first, first + 4 * width, first + 8 * width, first + 12 * width
    half = width // 2
    while True:
        top = take(order, 0) * _BLOCK
        if top >= count:
            return
        for row in range(top, min(top + _BLOCK, count)):
            widen(cos + size * row * width, size, cosines, width)
            widen(sin + size * row * width, size, sines, width)
            for head in range(heads):
                widen(rows + size * (row * row_stride + head * head_stride), size, given, width)
                x, y, c, s = floats_at(given), floats_at(turned), floats_at(cosines), floats_at(sines)
                for at in range(half):
                    y[at] = x[at] * c[at] - x[half + at] * s[at]
                for at in range(half):
                    y[half + at] = x[half + at] * c[half + at] + x[at] * s[half + at]
                narrow(turned, output + size * (row * heads + head) * width, size, width)


def _by_rows(first: Tensor, second: Tensor, epsilon_bits: int) -> Tensor:
    """A norm with this epsilon, or if it is negative a gate."""
    if first.dtype not in (torch.float32, torch.bfloat16) or first.shape != second.shape:
        raise ValueError(f"{first.dtype} {tuple(first.shape)} does not go with {tuple(second.shape)}")
    output, width = first.new_empty(first.shape), first.shape[-1]
    first, second = (tensor.to(first.dtype).reshape(-1, width) for tensor in (first, second))
    first, second = (tensor if tensor.stride(1) == 1 else tensor.contiguous() for tensor in (first, second))
    scratch = torch.zeros(torch.get_num_threads(), 2, width + PANEL, dtype=torch.float32)
    addresses = (tensor.data_ptr() for tensor in (first, second, output, scratch))
    layout = len(first), width, first.element_size(), first.stride(0), second.stride(0)
    on_all_threads(_work, 0, *addresses, *layout, epsilon_bits)
    return output


def _work(order: Any) -> None:
    first, second, output, scratch, count, width, size, first_stride, second_stride, bits = carray(order, 12)[
        2:
    ]
    values = scratch + 8 * (width + PANEL) * take(order, 1)
    others = values + 4 * (width + PANEL)
    while True:
        top = take(order, 0) * _BLOCK
        if top >= count:
            return
        for row in range(top, min(top + _BLOCK, count)):
            widen(first + size * row * first_stride, size, values, width)
            widen(second + size * row * second_stride, size, others, width)
            if bits < 0:
                for at in range(0, 4 * width, 4 * PANEL):
                    gate(others + at, values + at)
            else:
                _normalise(values, others, width, np.int32(bits).view(np.float32))
            narrow(values, output + size * row * width, size, width)


@njit(fastmath={"reassoc", "contract"}, error_model="numpy")
def _normalise(values: int, weights: int, width: int, epsilon: np.float32) -> None:
    row, total = floats_at(values), np.float32(0)
    for at in range(width):
        total += row[at] * row[at]
    factor = np.float32(1 / np.sqrt(total / width + epsilon))
    for at in range(width):
        row[at] *= factor * floats_at(weights)[at]


KERNELS = (_work, _rotate)
