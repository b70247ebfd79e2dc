"""Rows of float32 or bfloat16 at an address, as float32. `size` is the bytes of one, and tells them apart."""

import numpy as np
from numba import njit

from constrain.runtime.cpu.threads import floats_at, halves_at


@njit(inline="always")
def widen(source: int, size: int, target: int, count: int) -> None:
    if size == 4:
        for at in range(count):
            floats_at(target)[at] = floats_at(source)[at]
    else:
        for at in range(count):  # a bfloat16 is the upper half of a float32
            floats_at(target)[at] = np.uint32(halves_at(source)[at] << 16).view(np.float32)


@njit(inline="always")
def narrow(source: int, target: int, size: int, count: int) -> None:
    if size == 4:
        for at in range(count):
            floats_at(target)[at] = floats_at(source)[at]
    else:
        for at in range(count):  # to the nearest, and from a tie to the even one
            bits = np.float32(floats_at(source)[at]).view(np.uint32)
            halves_at(target)[at] = np.uint32(bits + 0x7FFF + (bits >> 16 & 1)) >> 16
