"""Compiling Numba's kernels while the weights are fetched and read. Later runs find them in its cache."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from constrain.automaton import Vocabulary, compile
from constrain.automaton.scanner import TOKEN_START
from constrain.grammar.expression import words
from constrain.grammar.spelling import Escapes, string_body
from constrain.grammar.text import Regex
from constrain.runtime.cpu.threads import Kernel, compiled


@contextmanager
def warming(vocabulary: Vocabulary, kernels: Iterable[Kernel]) -> Iterator[None]:
    """Otherwise the first document would wait for them, and the report would count that as masking."""
    with ThreadPoolExecutor(1) as pool:
        done = pool.submit(_warm, vocabulary, kernels)
        yield
        done.result()


def _warm(vocabulary: Vocabulary, kernels: Iterable[Kernel]) -> None:
    for kernel in kernels:
        compiled(kernel)
    automaton = compile(Regex("[0-9]*"), vocabulary)
    automaton.mask(automaton.start)
    vocabulary.scanner.scan(string_body(words(["key"]), Escapes.USUAL), TOKEN_START)  # keys have their own
