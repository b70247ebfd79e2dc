"""Compiling Numba's kernels while the weights are fetched and read. Later runs find them in its cache."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import torch

from constrain.automaton import Vocabulary, compile
from constrain.grammar.text import Regex
from constrain.runtime import cpu
from constrain.runtime.attention import avx2
from constrain.runtime.cpu import rows
from constrain.runtime.cpu.threads import compiled


@contextmanager
def warming(vocabulary: Vocabulary, device: torch.device) -> Iterator[None]:
    """Otherwise the first document would wait for them, and the report would count that as masking."""
    with ThreadPoolExecutor(1) as pool:
        done = pool.submit(_warm, vocabulary, device)
        yield
        done.result()


def _warm(vocabulary: Vocabulary, device: torch.device) -> None:
    for kernel in (*avx2.KERNELS, *rows.KERNELS) if device.type == "cpu" and cpu.can_run() else ():
        compiled(kernel)
    automaton = compile(Regex("[0-9]*"), vocabulary)
    automaton.mask(automaton.start)
