"""How something outside the runtime, such as grounding, steers a generation."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Protocol


class Choice(NamedTuple):
    token: int
    log_prob: float  # before the mask


class Steering(Protocol):
    """Follows one generation. It chooses only among the mask's tokens, so it cannot cost validity."""

    def choose(
        self, sampled: Choice, rivals: Sequence[Choice], ranked: Callable[[], Iterable[Choice]]
    ) -> Choice:
        """The next token, which is usually the `sampled` one.

        `rivals` are the likeliest few, unless the model is certain. `ranked` gives all, and is slow.
        """

    def advance(self, data: bytes) -> None:
        """Take the bytes of the next token."""
