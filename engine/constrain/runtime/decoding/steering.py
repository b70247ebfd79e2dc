"""How something outside the runtime, such as grounding, steers a generation."""

from typing import Protocol

from constrain.automaton.scanner import Mask


class Steering(Protocol):
    """Follows one generation. A shallow copy must be able to advance without changing the original."""

    def narrow(self, mask: Mask) -> Mask:
        """The tokens of `mask` that may come next. It keeps at least one, and never adds any."""

    def advance(self, data: bytes) -> None:
        """Take the bytes of the next token."""

    def dictation(self) -> tuple[bytes, bool]:
        """Text that is to come next without asking the model, and whether the answer ends with it."""

    def stop_dictating(self) -> None:
        """The automaton has turned the dictation down, so the model writes the rest."""
