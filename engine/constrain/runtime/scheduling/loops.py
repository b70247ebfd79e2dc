"""What a decoding loop is, and the packed one."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import Any, Protocol, TypeAlias

from torch import Tensor

from constrain.runtime.decoding.generation import Generation
from constrain.runtime.decoding.label_search import LabelSearch
from constrain.runtime.decoding.sampler import choose, look_up
from constrain.runtime.model.runner import PackedRunner
from constrain.runtime.scheduling.recovery import Recovery
from constrain.runtime.scheduling.scheduler import Scheduler

AnyRequest: TypeAlias = Generation | LabelSearch


class Loop(Protocol):
    name: str
    context: int  # the most tokens of one text, prompt and output together
    capacity: float  # the most tokens of one request, with all its branches

    def has_room(self) -> bool:
        """Whether one more request would be taken up soon."""

    def submit(self, request: AnyRequest, after: AnyRequest | None = None) -> None:
        """If `after` stopped in the last step, what their prompts share may still be cached."""

    def step(self) -> None:
        """Make progress. A request that is done has its `stop` set, and has left the loop."""


def answer(owners: Sequence[AnyRequest], log_probs: Tensor) -> None:
    """Hand each row of `log_probs` to the request that it belongs to."""
    for kind, group in groupby(owners, type):
        run: list[Any] = list(group)
        rows, log_probs = log_probs[: len(run)], log_probs[len(run) :]
        counts = Counter(run)
        if kind is Generation:
            for generation, samples in zip(counts, choose(rows, list(counts)), strict=True):
                generation.verify(samples)
        else:
            questions = [asked for search, count in counts.items() for asked in search.questions(count)]
            for search, found in zip(run, look_up(rows, questions), strict=True):
                search.accept(found)


class PackedLoop:
    """Prefill and decoding share each forward pass, and a finished request's place is taken at once."""

    name = "packed"

    def __init__(self, network: Any, context: int, scheduler: Scheduler[AnyRequest]) -> None:
        self.scheduler, self.runner = scheduler, PackedRunner(network, scheduler.pool.capacity)
        self.capacity: float = scheduler.pool.capacity
        self.context = min(context, scheduler.pool.capacity)
        self._recovery = Recovery(scheduler.batch_size, scheduler.step_tokens)

    def has_room(self) -> bool:
        scheduler = self.scheduler
        queued = sum(len(request.tokens) for request in scheduler.waiting)
        active = len(scheduler.waiting) + len(scheduler.running)
        return active < scheduler.batch_size and queued < scheduler.pool.capacity

    def submit(self, request: AnyRequest, after: AnyRequest | None = None) -> None:
        self.scheduler.submit(request, after)

    def step(self) -> None:
        for request in [*self.scheduler.waiting, *self.scheduler.running]:
            if request.stop:  # cancelled
                self.scheduler.remove(request)
        requests: list[AnyRequest] = []
        try:
            if not (planned := self.scheduler.plan()):  # another job's steps finished the work
                return
            requests = list(dict(planned))
            log_probs = self.runner.step([segment for _, segment in planned])
            answered = [request for request, segment in planned for _ in range(segment.outputs)]
            answer(answered, log_probs)
            for request in requests:
                if request.stop:
                    self.scheduler.retire(request)
                elif isinstance(request, Generation) and request in answered:
                    self.scheduler.rewind(request, request.settled)
            self._recovery.passed(requests)
        except BaseException as error:  # even after Ctrl-C the model stays usable
            self.scheduler.reset()
            if not isinstance(error, Exception):
                raise
            self._recovery.failed(requests, error)
        self.scheduler.batch_size = self._recovery.batch_size
        self.scheduler.step_tokens = self._recovery.step_tokens
