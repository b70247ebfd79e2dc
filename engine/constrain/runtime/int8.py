"""Matrix products in 8-bit integers, on a CPU.

A few features of a language model's activations are hundreds of times the rest, and would take the whole
range. So blocks of features are first mixed by a Hadamard rotation, which the weights undo.
"""

from collections.abc import Callable
from math import gcd

import numpy as np
import torch
from numba import njit
from numpy.typing import NDArray
from scipy.linalg import hadamard
from torch import Tensor

from constrain.runtime import avx2
from constrain.runtime.avx2 import products
from constrain.runtime.kernels import Product, float32_product

_LARGEST_BLOCK = 64
_ZERO = 128  # the kernels take unsigned activations
_TOP = 127

_Multiply = Callable[[Tensor, Tensor], Tensor]  # from the levels of some tokens, and their scales
_Floats = NDArray[np.float32]


def int8_product(weight: Tensor, bias: Tensor | None) -> Product:
    """Each token and each output feature has a scale of its own."""
    features = weight.shape[1]
    block = gcd(features, _LARGEST_BLOCK)
    # Random signs keep a shift that all features share from piling up in one.
    signs = torch.randint(2, (block,), generator=torch.Generator().manual_seed(0)) * 2 - 1
    rotation = signs * torch.tensor(hadamard(block), dtype=torch.float32) / block**0.5
    rotate = float32_product(rotation, None)

    def rotated(rows: Tensor) -> Tensor:
        return rotate(rows.float().reshape(-1, block)).reshape(-1, features)

    weight = rotated(weight)
    # Without VNNI, the products of two neighbours are summed in 16 bits. So their sum gets the range.
    pairs = weight[:, : features - 1 : 2] + weight[:, 1::2]
    weight_scales = torch.cat([weight, pairs], 1).abs_().amax(1).clamp_(min=1e-30) / _TOP
    integers = weight.div_(weight_scales[:, None]).round_().to(torch.int8)
    multiply = (_by_avx2 if avx2.is_best() and features % 4 == 0 else _by_onednn)(integers, weight_scales)

    def product(rows: Tensor) -> Tensor:
        levels, scales = _quantize(rotated(rows).detach().numpy())
        output = multiply(torch.from_numpy(levels), torch.from_numpy(scales))
        return (output if bias is None else output.add_(bias)).to(rows.dtype)

    return product


def _by_onednn(weight: Tensor, weight_scales: Tensor) -> _Multiply:
    packed, zeros = torch.ops.onednn.qlinear_prepack(weight, None), torch.zeros(len(weight), dtype=torch.long)
    return lambda levels, scales: torch.ops.onednn.qlinear_pointwise(
        levels, 1.0, _ZERO, packed, weight_scales, zeros, None, 1.0, 0, torch.float32, "none", [], ""
    ).mul_(scales)


def _by_avx2(weight: Tensor, weight_scales: Tensor) -> _Multiply:
    packed, shifts = products.panels(weight.view(torch.int32)), weight.sum(1, dtype=torch.int32) * _ZERO

    def multiply(levels: Tensor, scales: Tensor) -> Tensor:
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
def _quantize(rows: _Floats) -> tuple[NDArray[np.uint8], _Floats]:
    levels, scales = np.empty(rows.shape, np.uint8), np.empty((len(rows), 1), np.float32)
    bits = rows.view(np.int32)
    largest = np.empty(1, np.int32)
    for at in range(len(rows)):
        top = np.int32(1)
        for feature in range(rows.shape[1]):  # magnitudes order as their bits do, and that loop vectorises
            top = max(top, np.int32(bits[at, feature] & 0x7FFFFFFF))
        largest[0] = top
        scales[at] = scale = largest.view(np.float32)[0] / np.float32(_TOP) + np.float32(1e-30)
        factor = np.float32(1) / scale
        for feature in range(rows.shape[1]):
            levels[at, feature] = np.int32(rows[at, feature] * factor + np.float32(_ZERO + 0.5))
    return levels, scales
