"""What all requests have in common."""

from collections.abc import Sequence
from typing import Literal

from constrain.documents import Problem

# The model finished; it reached a limit; it looped; no token spells what has to come next;
# the model failed on it; nobody wants it any more.
Stop = Literal["finished", "limit", "loop", "no_token", "failed", "cancelled"]

NOT_NUMBERS = Problem("model_failed", "the model's scores are not numbers; try --dtype float32")


class BaseRequest:
    pictures: Sequence[bytes] = ()  # that the prompt has tokens for
    is_adapted = False  # it runs on the model with the bundled adapter
    stop: Stop | None = None
    failure: Problem | None = None
    computed = 0  # tokens that have been through the model for it, since its owner last counted them

    def draft(self, most: int) -> int:
        """Guess up to `most` tokens beyond its own, for the next step to check. Returns how many."""
        return 0

    def cancel(self) -> None:
        """Only sets a flag for the loop's next step, since the garbage collector may call it in mid-step."""
        self.stop = self.stop or "cancelled"

    def fail(self, problem: Problem) -> None:
        self.stop, self.failure = "failed", problem
