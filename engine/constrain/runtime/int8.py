"""Matrix products in 8-bit integers, on a CPU.

A few features of a language model's activations are hundreds of times the rest, and would take the whole
range. So blocks of features are first mixed by a Hadamard rotation, which the weights undo.
"""

from collections.abc import Callable

import numpy as np
import torch
from numba import njit
from numpy.typing import NDArray
from scipy.linalg import hadamard
from torch import Tensor
from torch.nn.functional import pad

from constrain.runtime import avx2
from constrain.runtime.avx2 import products
from constrain.runtime.avx2.floats import widen
from constrain.runtime.avx2.tiles import ROTATED, rotate
from constrain.runtime.kernels import Product

_ZERO = 128  # the kernels take unsigned activations
_TOP = 127
# Random signs keep a shift that all features share from piling up in one.
_FACTORS = (torch.randint(2, (ROTATED,), generator=torch.Generator().manual_seed(0)) * 2 - 1) / ROTATED**0.5

_Multiply = Callable[[Tensor, Tensor, torch.dtype], Tensor]  # from the levels of some tokens and their scales
_Floats = NDArray[np.float32]


def int8_product(weight: Tensor, bias: Tensor | None) -> Product:
    """Each token and each output feature has a scale of its own."""
    outputs, factors = len(weight), _FACTORS.float().numpy()
    rotation = torch.from_numpy(factors[:, None] * hadamard(ROTATED, np.float32))
    weight = pad(weight.float(), (0, -weight.shape[1] % ROTATED))
    weight = (weight.reshape(-1, ROTATED) @ rotation).view(outputs, -1)
    # Without VNNI, the products of two neighbours are summed in 16 bits. So their sum gets the range.
    pairs = weight[:, ::2] + weight[:, 1::2]
    weight_scales = torch.cat([weight, pairs], 1).abs_().amax(1).clamp_(min=1e-30) / _TOP
    integers = weight.div_(weight_scales[:, None]).round_().to(torch.int8)
    multiply = (_by_avx2 if avx2.is_best() else _by_onednn)(integers, weight_scales)

    def product(rows: Tensor) -> Tensor:
        known = (rows if rows.dtype == torch.bfloat16 else rows.float()).contiguous()
        levels, scales = _quantize(known.data_ptr(), known.element_size(), len(rows), rows.shape[1], factors)
        output = multiply(torch.from_numpy(levels), torch.from_numpy(scales), known.dtype)
        return (output if bias is None else output.add_(bias)).to(rows.dtype)

    return product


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
        output = sums.view(torch.float32)
        _rescale(*(one.numpy() for one in (sums, shifts, weight_scales, scales)))
        return output

    return multiply


@njit(cache=True, nogil=True)
def _rescale(sums: NDArray[np.int32], shifts: NDArray[np.int32], by_column: _Floats, by_row: _Floats) -> None:
    """In place: the memory of `sums` then holds floats."""
    for at in range(len(sums)):
        row, scale = sums[at], by_row[at, 0]
        for feature in range(len(row)):
            row[feature] = np.float32(
                np.float32(np.int32(row[feature] - shifts[feature])) * by_column[feature] * scale
            ).view(np.int32)


@njit(cache=True, nogil=True)
def _quantize(
    rows: int, size: int, count: int, features: int, factors: _Floats
) -> tuple[NDArray[np.uint8], _Floats]:
    """The rows at an address, rotated: their levels and their scales."""
    row = np.empty(features + -features % ROTATED, np.float32)
    levels, scales = np.empty((count, len(row)), np.uint8), np.empty((count, 1), np.float32)
    bits, address = row.view(np.int32), int(np.int64(row.ctypes.data))
    for at in range(count):
        row[features:] = 0
        widen(rows + size * features * at, size, address, features)
        for first in range(0, len(row), ROTATED):
            rotate(address + 4 * first, np.int64(factors.ctypes.data))
        top = np.int32(1)
        for feature in range(len(row)):  # magnitudes order as their bits do, and that loop vectorises
            top = max(top, np.int32(bits[feature] & 0x7FFFFFFF))
        scales[at] = scale = np.int32(top).view(np.float32) / np.float32(_TOP) + np.float32(1e-30)
        factor = np.float32(1) / scale
        for feature in range(len(row)):
            levels[at, feature] = np.int32(row[feature] * factor + np.float32(_ZERO + 0.5))
    return levels, scales
