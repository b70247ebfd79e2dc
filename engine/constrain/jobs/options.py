"""The options of extraction and generation. They are checked here, with no model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from constrain.documents import Example
from constrain.documents.document import is_text
from constrain.errors import InputError
from constrain.grounding.dates import DateOrder


@dataclass(frozen=True, kw_only=True)
class Options:
    instructions: str | None = None
    examples: Sequence[Example] = ()
    max_tokens: int | None = None
    temperature: float = 0.0
    seed: int = 0
    explain: bool = False
    think: int = 0
    ground: bool = False
    date_order: DateOrder | None = None
    repair: int = 0
    allow_none: bool = False

    def __post_init__(self) -> None:
        if self.max_tokens is not None and self.max_tokens < 1:
            raise InputError(f"max_tokens must be at least 1, not {self.max_tokens}")
        for name in ("temperature", "think", "repair"):
            if not getattr(self, name) >= 0:
                raise InputError(f"{name} must be 0 or more, not {getattr(self, name)}")
        if self.date_order not in (None, *get_args(DateOrder)):
            orders = ", ".join(get_args(DateOrder))
            raise InputError(f"the date order is one of {orders}, not {self.date_order!r}")
        check_instructions(self.instructions)


def check_instructions(instructions: str | None) -> None:
    if instructions and not is_text(instructions):
        raise InputError("the instructions hold bytes that are not text")
