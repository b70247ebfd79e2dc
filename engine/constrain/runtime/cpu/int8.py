"""Matrix products in 8-bit integers, on a CPU.

A few features of a language model's activations are hundreds of times the rest, and would take the whole
range. So blocks of features are first mixed by a Hadamard rotation, which the weights undo.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import pad

from constrain.runtime import cpu
from constrain.runtime.cpu import products
from constrain.runtime.cpu.floats import widen
from constrain.runtime.cpu.threads import Kernel, bytes_at, carray, floats_at, on_all_threads, take, words_at
from constrain.runtime.cpu.tiles import ROTATED, rotate
from constrain.runtime.model.projections import Product

_ZERO = 128  # the kernels take unsigned activations
_TOP = 127
_BLOCK = 16  # rows that a thread takes at a time
_CACHED_WEIGHTS = 250_000  # that are rounded at a time, so that they stay in the processor's cache
# Random signs keep a shift that all features share from piling up in one.
_FACTORS = (torch.randint(2, (ROTATED,), generator=torch.Generator().manual_seed(0)) * 2 - 1) / ROTATED**0.5

_Multiply = Callable[[Tensor, Tensor, torch.dtype], Tensor]  # from the levels of some tokens and their scales


def int8_product(weight: Tensor, bias: Tensor | None) -> Product:
    """Each token and each output feature has a scale of its own."""
    from scipy.linalg import hadamard  # it takes a moment to import

    factors = _FACTORS.float()
    rotation = factors[:, None] * torch.from_numpy(hadamard(ROTATED, np.float32))
    blocks = (
        _rounded(rows, rotation) for rows in torch.split(weight, -(-_CACHED_WEIGHTS // weight.shape[1]))
    )
    integers, weight_scales = map(torch.cat, zip(*blocks, strict=True))
    multiply = (_by_avx2 if cpu.is_best() else _by_onednn)(integers, weight_scales)

    def product(rows: Tensor) -> Tensor:
        known = (rows if rows.dtype == torch.bfloat16 else rows.float()).contiguous()
        output = multiply(*_quantized(known, factors), known.dtype)
        return (output if bias is None else output.add_(bias)).to(rows.dtype)

    return product


def _rounded(weight: Tensor, rotation: Tensor) -> tuple[Tensor, Tensor]:
    """The integers and the scales of the rotated weights."""
    padded = pad(weight.float(), (0, -weight.shape[1] % ROTATED))
    rotated = (padded.reshape(-1, ROTATED) @ rotation).view(len(weight), -1)
    # Without VNNI, the products of two neighbours are summed in 16 bits. So their sum gets the range.
    pairs = rotated[:, ::2] + rotated[:, 1::2]
    scales = torch.maximum(rotated.abs().amax(1), pairs.abs_().amax(1)).clamp_(min=1e-30) / _TOP
    return rotated.div_(scales[:, None]).round_().to(torch.int8), scales


def _by_onednn(weight: Tensor, weight_scales: Tensor) -> _Multiply:
    packed, zeros = torch.ops.onednn.qlinear_prepack(weight, None), torch.zeros(len(weight), dtype=torch.long)
    has_bfloat16 = torch.ops.mkldnn._is_mkldnn_bf16_supported()

    def multiply(levels: Tensor, scales: Tensor, wanted: torch.dtype) -> Tensor:
        dtype = wanted if has_bfloat16 else torch.float32
        sums: Tensor = torch.ops.onednn.qlinear_pointwise(
            levels, 1.0, _ZERO, packed, weight_scales, zeros, None, 1.0, 0, dtype, "none", [], ""
        )
        return sums.mul_(scales.to(dtype))

    return multiply


def _by_avx2(weight: Tensor, weight_scales: Tensor) -> _Multiply:
    packed, shifts = products.panels(weight.view(torch.int32)), weight.sum(1, dtype=torch.int32) * _ZERO

    def multiply(levels: Tensor, scales: Tensor, _: torch.dtype) -> Tensor:
        sums = products.multiply(levels.view(torch.int32), packed, len(shifts)).contiguous()
        on_all_threads(
            _rescale, *(tensor.data_ptr() for tensor in (sums, shifts, weight_scales, scales)), *sums.shape
        )
        return sums.view(torch.float32)

    return multiply


def _rescale(order: Any) -> None:
    """In place: the memory of the sums then holds floats."""
    _, sums, shifts, by_column, by_row, count, width = carray(order, 7)
    while True:
        top = take(order, 0) * _BLOCK
        if top >= count:
            return
        for at in range(top, min(top + _BLOCK, count)):
            row, scale = sums + 4 * width * at, floats_at(by_row)[at]
            for feature in range(width):
                total = np.float32(np.int32(words_at(row)[feature] - words_at(shifts)[feature]))
                floats_at(row)[feature] = total * floats_at(by_column)[feature] * scale


def _quantized(rows: Tensor, factors: Tensor) -> tuple[Tensor, Tensor]:
    """The levels and the scales of the rotated rows."""
    count, features = rows.shape
    width = features + -features % ROTATED
    levels, scales = torch.empty(count, width, dtype=torch.uint8), factors.new_empty(count, 1)
    scratch = factors.new_empty(torch.get_num_threads(), width)
    addresses = (tensor.data_ptr() for tensor in (rows, factors, levels, scales, scratch))
    on_all_threads(_quantize, 0, *addresses, count, features, width, rows.element_size())
    return levels, scales


def _quantize(order: Any) -> None:
    rows, factors, levels, scales, scratch, count, features, width, size = carray(order, 11)[2:]
    row = scratch + 4 * width * take(order, 1)
    while True:
        top = take(order, 0) * _BLOCK
        if top >= count:
            return
        for at in range(top, min(top + _BLOCK, count)):
            widen(rows + size * features * at, size, row, features)
            for feature in range(features, width):
                floats_at(row)[feature] = 0
            for first in range(0, width, ROTATED):
                rotate(row + 4 * first, factors)
            largest = np.int32(1)
            for feature in range(width):  # magnitudes order as their bits do, and that loop vectorises
                largest = max(largest, np.int32(words_at(row)[feature] & 0x7FFFFFFF))
            scale = np.int32(largest).view(np.float32) / np.float32(_TOP) + np.float32(1e-30)
            floats_at(scales)[at] = scale
            factor, target = np.float32(1) / scale, levels + width * at
            for feature in range(width):
                bytes_at(target)[feature] = np.int32(
                    floats_at(row)[feature] * factor + np.float32(_ZERO + 0.5)
                )


def kernels() -> tuple[Kernel, ...]:
    return (_quantize, _rescale) if cpu.is_best() else (_quantize,)
