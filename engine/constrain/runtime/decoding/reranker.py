"""How something outside the runtime, such as grounding, steers a generation."""

from collections.abc import Mapping
from typing import Protocol

from constrain.automaton.scanner import Mask


class Reranker(Protocol):
    """Follows one generation. A shallow copy must be able to advance without changing the original."""

    def narrow(self, mask: Mask) -> Mask:
        """The tokens of `mask` that may come next. It keeps at least one, and never adds any."""

    def rerank(self, scores: Mapping[int, float]) -> dict[int, float]:
        """New scores, in nats, for the model's best allowed tokens. The highest is taken."""

    def advance(self, data: bytes) -> None:
        """Take the bytes of the next token."""
