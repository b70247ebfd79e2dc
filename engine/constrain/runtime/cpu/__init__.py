"""Kernels of our own for x86 processors with AVX2, where the libraries leave much unused."""

from functools import cache

import torch

from constrain.runtime.cpu.threads import thread_pool


@cache
def can_run() -> bool:
    return bool(torch.cpu.get_capabilities().get("avx2") and thread_pool())


@cache
def is_best() -> bool:
    """Whether our matrix products beat oneDNN's. They do not on a processor with AVX-512."""
    return can_run() and not torch.cpu.get_capabilities().get("avx512_f")
