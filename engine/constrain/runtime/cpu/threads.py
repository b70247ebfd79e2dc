"""Running a Numba function on torch's own threads. A second pool's idle threads would spin against them."""

import ctypes
import os
import sys
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numba
import torch
from llvmlite import ir
from numba.extending import intrinsic

from constrain.cache import cached_kernel

carray: Any = numba.carray  # type: ignore[attr-defined]

Kernel = Callable[[Any], None]


@cache
def thread_pool() -> Any:
    try:
        return ctypes.CDLL("libgomp.so.1", os.RTLD_NOLOAD).GOMP_parallel if sys.platform == "linux" else None
    except OSError:
        return None


def on_all_threads(work: Kernel, *arguments: int) -> None:
    """Each thread gets a pointer to the same integers: a counter for `take`, and then `arguments`.

    Where torch's threads are out of reach, this one does it all.
    """
    order = (ctypes.c_int64 * (1 + len(arguments)))(0, *arguments)
    if pool := thread_pool():
        pool(compiled(work).ctypes, order, torch.get_num_threads(), 0)
    else:
        compiled(work).ctypes(order)


@cache
def compiled(work: Kernel) -> Any:
    signature = numba.void(numba.types.CPointer(numba.int64))
    return cached_kernel(partial(numba.cfunc, signature), error_model="numpy")(work)


def _take(_: Any, order: Any, index: Any) -> Any:
    """The next number of the counter `order[index]`, which no other thread gets."""

    def write(_: Any, code: Any, __: Any, given: Any) -> Any:
        return code.atomic_rmw("add", code.gep(given[0], [given[1]]), ir.IntType(64)(1), "monotonic")

    return numba.int64(order, numba.int64), write


take: Any = intrinsic(_take)  # whose hints would count the typing context as an argument


def _pointer_to(kind: Any) -> Any:
    pointer = numba.types.CPointer(kind)

    def cast(_: Any, address: Any) -> Any:
        return pointer(numba.int64), lambda context, code, _, given: code.inttoptr(
            given[0], context.get_value_type(pointer)
        )

    return intrinsic(cast)


floats_at, integers_at = map(_pointer_to, (numba.float32, numba.int64))
words_at, halves_at, bytes_at = map(_pointer_to, (numba.int32, numba.uint16, numba.uint8))
