"""Going on after a step has failed. No tensors."""

from collections.abc import Sequence
from typing import Protocol

from constrain.documents import Problem
from constrain.errors import first_line

_LEAST_STEP_TOKENS = 16
_STEPS_TO_GROW = 200
_MOST_FAILURES_IN_A_ROW = 10  # after that many, the device is at fault


class Failing(Protocol):
    @property
    def stop(self) -> str | None: ...

    def fail(self, problem: Problem) -> None: ...


class Recovery:
    """Steps are halved until they work, or until the request that is to blame is alone."""

    def __init__(self, batch_size: int, step_tokens: int = _LEAST_STEP_TOKENS) -> None:
        self.batch_size, self.step_tokens = self._full = batch_size, step_tokens
        self._good_steps = self._failures = 0

    def passed(self, requests: Sequence[Failing]) -> None:
        if any(request.stop for request in requests):
            self._failures = 0
        self._good_steps += 1
        if self._good_steps % _STEPS_TO_GROW == 0:  # the shortage of memory may have passed
            self.batch_size = min(2 * self.batch_size, self._full[0])
            self.step_tokens = min(2 * self.step_tokens, self._full[1])

    def failed(self, requests: Sequence[Failing], error: Exception) -> None:
        """Raises `error` if there is no point in going on."""
        self._good_steps = 0
        problem = problem_of(error)
        can_shorten = problem.code == "out_of_memory" and self.step_tokens > _LEAST_STEP_TOKENS
        if can_shorten:
            self.step_tokens //= 2
        if len(requests) > 1:
            self.batch_size = len(requests) // 2
        elif not requests or self._failures >= _MOST_FAILURES_IN_A_ROW:
            self._failures = 0
            raise error
        elif not can_shorten:
            requests[0].fail(problem)
            self._failures += 1
            self.batch_size, self.step_tokens = self._full


def problem_of(error: Exception) -> Problem:
    cause = first_line(error)
    # Only CUDA has an exception class for running out of memory.
    signs = ("out of memory", "allocate memory", "not enough memory", "bad_alloc")
    if isinstance(error, MemoryError) or any(sign in cause.lower() for sign in signs):
        return Problem("out_of_memory", "it does not fit in memory, even alone")
    return Problem("model_failed", f"{type(error).__name__}: {cause}")
