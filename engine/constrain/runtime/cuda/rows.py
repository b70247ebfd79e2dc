"""RMS norm, the gate of an MLP and rotary embeddings, each in one Triton kernel."""

import torch
import triton
import triton.language as tl
from torch import Tensor

from constrain.runtime.cuda import LAUNCH

_BLOCK = 2048  # numbers that one program takes


def normalised(rows: Tensor, weight: Tensor, epsilon: float) -> Tensor:
    output = rows.new_empty(rows.shape)
    rows = _dense(rows.reshape(-1, *rows.shape[-2:]))  # two strides, since heads are cut from a wider row
    outer, inner, width = rows.shape
    padded = triton.next_power_of_2(width)
    together = max(_BLOCK // padded, 1)
    with torch.cuda.device_of(rows):
        _normalise[(triton.cdiv(outer * inner, together),)](
            rows,
            weight,
            output,
            outer * inner,
            inner,
            *rows.stride()[:2],
            epsilon,
            width,
            padded,
            together,
            **LAUNCH,
        )
    return output


def gated(values: Tensor, gates: Tensor) -> Tensor:
    output, width = values.new_empty(values.shape), values.shape[-1]
    values, gates = (_dense(tensor.reshape(-1, width)) for tensor in (values, gates))
    with torch.cuda.device_of(values):
        _gate[len(values), triton.cdiv(width, _BLOCK)](
            values, gates, output, values.stride(0), gates.stride(0), width, _BLOCK, **LAUNCH
        )
    return output


def rotated(heads: Tensor, cos: Tensor, sin: Tensor) -> Tensor:
    """`heads` is [batch, head, token, feature], and the others are [batch or 1, token, feature]."""
    batch, count, tokens, features = heads.shape
    rows = _dense(heads.transpose(1, 2).reshape(-1, count, features))
    cos, sin = (tensor.expand(batch, tokens, features).contiguous() for tensor in (cos, sin))
    output = heads.new_empty(batch, tokens, count, features)
    sizes = count, features // 2, triton.next_power_of_2(count), triton.next_power_of_2(features // 2)
    with torch.cuda.device_of(heads):
        _rotate[(len(rows),)](rows, cos, sin, output, *rows.stride()[:2], *sizes, **LAUNCH)
    return output.transpose(1, 2)


def _dense(rows: Tensor) -> Tensor:
    return rows if rows.stride(-1) == 1 else rows.contiguous()


@triton.jit(do_not_specialize=["count", "inner"])
def _normalise(
    rows: tl.tensor,
    weight: tl.tensor,
    output: tl.tensor,
    count: tl.tensor,
    inner: tl.tensor,
    outer_stride: tl.tensor,
    inner_stride: tl.tensor,
    epsilon: tl.tensor,
    width: tl.constexpr,
    padded: tl.constexpr,
    together: tl.constexpr,
) -> None:
    row = (tl.program_id(0).to(tl.int64) * together + tl.arange(0, together))[:, None]
    column = tl.arange(0, padded)[None, :]
    is_real = (row < count) & (column < width)
    start = row // inner * outer_stride + row % inner * inner_stride
    values = tl.load(rows + start + column, is_real, 0).to(tl.float32)
    values *= tl.rsqrt(tl.sum(values * values, 1) / width + epsilon)[:, None]
    tl.store(output + row * width + column, values * tl.load(weight + column, column < width), is_real)


@triton.jit
def _gate(
    values: tl.tensor,
    gates: tl.tensor,
    output: tl.tensor,
    value_stride: tl.tensor,
    gate_stride: tl.tensor,
    width: tl.constexpr,
    block: tl.constexpr,
) -> None:
    row, column = tl.program_id(0).to(tl.int64), tl.program_id(1) * block + tl.arange(0, block)
    value = tl.load(values + row * value_stride + column, column < width).to(tl.float32)
    gate = tl.load(gates + row * gate_stride + column, column < width).to(tl.float32)
    tl.store(output + row * width + column, value * gate * tl.sigmoid(gate), column < width)


@triton.jit
def _rotate(
    rows: tl.tensor,
    cos: tl.tensor,
    sin: tl.tensor,
    output: tl.tensor,
    row_stride: tl.tensor,
    head_stride: tl.tensor,
    heads: tl.constexpr,
    half: tl.constexpr,
    padded_heads: tl.constexpr,
    padded_half: tl.constexpr,
) -> None:
    row = tl.program_id(0).to(tl.int64)
    head, column = tl.arange(0, padded_heads)[:, None], tl.arange(0, padded_half)[None, :]
    is_real = (head < heads) & (column < half)
    source = rows + row * row_stride + head * head_stride + column
    low, high = tl.load(source, is_real).to(tl.float32), tl.load(source + half, is_real).to(tl.float32)
    angle, target = row * 2 * half + column, output + (row * heads + head) * 2 * half + column
    low_cos, high_cos = tl.load(cos + angle, column < half), tl.load(cos + angle + half, column < half)
    low_sin, high_sin = tl.load(sin + angle, column < half), tl.load(sin + angle + half, column < half)
    tl.store(target, low * low_cos - high * low_sin, is_real)
    tl.store(target + half, high * high_cos + low * high_sin, is_real)
