"""Kernels for processors whose widest instructions are AVX2, where the libraries leave much unused."""

from functools import cache

import torch

from constrain.runtime.avx2.threads import thread_pool


@cache
def is_best() -> bool:
    features = torch.cpu.get_capabilities()
    return bool(features.get("avx2") and not features.get("avx512_f") and thread_pool())
