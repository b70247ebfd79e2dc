"""Documents that need the model more than once: to think, to try again, or for each of their parts."""

from collections.abc import Generator, Iterable, Sequence
from time import perf_counter
from typing import Generic, TypeAlias, TypeVar

from constrain.documents import Problem
from constrain.results import Tokens
from constrain.runtime.decoding.generation import Generation
from constrain.runtime.scheduling.loops import AnyRequest, Loop
from constrain.runtime.scheduling.recovery import problem_of

T = TypeVar("T")

# It yields requests, goes on once they have all stopped, and returns its result.
Plan: TypeAlias = Generator[Sequence[AnyRequest], None, T]


def together(plans: Iterable[Plan[T]]) -> Plan[list[T]]:
    """Side by side, so that their requests share steps."""
    going, results = dict(enumerate(plans)), {}
    while going:
        requests: list[AnyRequest] = []
        for number, plan in list(going.items()):
            try:
                requests += next(plan)
            except StopIteration as end:
                results[number] = end.value
                del going[number]
        yield requests
    return [results[number] for number in sorted(results)]


class Errand(Generic[T]):
    """A plan in progress, and what it has cost."""

    result: T | Problem

    def __init__(self, plan: Plan[T]) -> None:
        self._plan = plan
        self.requests: Sequence[AnyRequest] = ()
        self.stop: str | None = None
        self.tokens, self.mask_seconds = Tokens(), 0.0
        self.started = self.stopped = perf_counter()

    def cancel(self) -> None:
        self.stop = self.stop or "cancelled"
        for request in self.requests:
            request.cancel()

    def go_on(self, loop: Loop) -> None:
        while not self.stop and all(request.stop for request in self.requests):
            done, self.requests = self.requests, ()
            for request in done:
                output = len(request.tokens) - request.prompt_length
                self.tokens = Tokens(self.tokens.prompt + request.prompt_length, self.tokens.output + output)
                self.mask_seconds += request.mask_seconds if isinstance(request, Generation) else 0.0
            try:
                if failure := next((request.failure for request in done if request.failure), None):
                    self._end(failure)
                else:
                    self.requests = next(self._plan)
            except StopIteration as end:
                self._end(end.value)
            except Exception as error:  # one document must not end the run
                self._end(problem_of(error))
            for request in self.requests:
                if not request.stop:
                    loop.submit(request, after=done[0] if done else None)

    def _end(self, result: T | Problem) -> None:
        self.result, self.stop, self.stopped = result, "finished", perf_counter()


class ErrandLoop(Generic[T]):
    def __init__(self, loop: Loop) -> None:
        self._loop = loop
        self._errands: list[Errand[T]] = []

    def has_room(self) -> bool:
        return self._loop.has_room()

    def submit(self, errand: Errand[T]) -> None:
        errand.go_on(self._loop)
        if not errand.stop:
            self._errands.append(errand)

    def step(self) -> None:
        self._loop.step()
        for errand in self._errands:
            errand.go_on(self._loop)
        self._errands = [errand for errand in self._errands if not errand.stop]
