"""The interface of a decoding loop, and the packed loop that serves most models."""

from collections import Counter, deque
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any, NamedTuple, Protocol, TypeAlias

from torch import Tensor

from constrain.runtime.decoding.generation import Generation
from constrain.runtime.decoding.label_search import LabelSearch
from constrain.runtime.decoding.sampler import choose, look_up
from constrain.runtime.model.runner import PackedRunner
from constrain.runtime.scheduling.kv_pool import Usage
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

    def keep(self, prefix: tuple[int, ...]) -> None:
        """More prompts will begin with these tokens, perhaps after some that do not."""

    def usage(self) -> Usage:
        """Of the slots of its KV pool, if it has one."""


def answer(owners: Sequence[AnyRequest], log_probs: Tensor) -> Callable[[], None]:
    """Starts on what each row of `log_probs` means for its request. Calling the result hands that over."""
    deliveries: list[tuple[list[Callable[..., None]], Callable[[], Sequence[Any]]]] = []
    for kind, group in groupby(owners, type):
        run: list[Any] = list(group)
        rows, log_probs = log_probs[: len(run)], log_probs[len(run) :]
        counts = Counter(run)
        if issubclass(kind, Generation):
            deliveries.append(([generation.verify for generation in counts], choose(rows, list(counts))))
        else:
            questions = [asked for search, count in counts.items() for asked in search.questions(count)]
            deliveries.append(([search.accept for search in run], look_up(rows, questions)))

    def deliver() -> None:
        for takers, results in deliveries:
            for take, result in zip(takers, results(), strict=True):
                take(result)

    return deliver


class _Step(NamedTuple):
    """A forward pass that the device may still be working on."""

    requests: list[AnyRequest]
    answered: set[AnyRequest]  # those that get log-probabilities from it
    deliver: Callable[[], None]


class PackedLoop:
    """Prefill and decoding share each forward pass, and a finished request's place is taken at once.

    On a GPU, two halves of the requests take turns, so that Python deals with one while the other runs.
    """

    name = "packed"

    def __init__(self, runner: PackedRunner, context: int, scheduler: Scheduler[AnyRequest]) -> None:
        self.scheduler, self.runner = scheduler, runner
        self.capacity: float = scheduler.pool.capacity
        self.context = min(context, scheduler.pool.capacity)
        self._recovery = Recovery(scheduler.batch_size, scheduler.step_tokens)
        self._started: deque[_Step] = deque()

    def has_room(self) -> bool:
        scheduler = self.scheduler
        active = len(scheduler.waiting) + len(scheduler.running)
        queued = sum(len(request.tokens) for request in scheduler.waiting)
        # A GPU should start as soon as it has a full step. More documents are prepared while it works.
        is_fed = (
            self.runner.runs_ahead
            and queued - len(scheduler.waiting) * scheduler.prefix_hit >= scheduler.step_tokens
        )
        return active < scheduler.batch_size and queued < scheduler.pool.capacity and not is_fed

    def submit(self, request: AnyRequest, after: AnyRequest | None = None) -> None:
        self.scheduler.submit(request, after)

    def keep(self, prefix: tuple[int, ...]) -> None:
        self.scheduler.prefixes.want(prefix)

    def usage(self) -> Usage:
        return self.scheduler.usage()

    def step(self) -> None:
        scheduler, started = self.scheduler, self._started
        for request in [*scheduler.waiting, *scheduler.running]:
            if request.stop:  # cancelled
                scheduler.remove(request)
        requests: list[AnyRequest] = []  # to blame if something fails
        try:
            overlaps = self.runner.runs_ahead and scheduler.can_overlap()
            if overlaps:
                planned = scheduler.plan(busy=started[0].answered if started else set())
            else:  # a step that is still in progress has to end first
                planned = [] if started else scheduler.plan()
            if planned:
                requests = list(dict(planned))
                log_probs = self.runner.step([segment for _, segment in planned])
                for request, segment in planned:
                    request.computed += len(segment.tokens)
                owners = [request for request, segment in planned for _ in range(segment.outputs)]
                started.append(_Step(requests, set(owners), answer(owners, log_probs)))
            left_running = 1 if overlaps and planned else 0
            if len(started) > left_running:
                requests = started[0].requests
                self._finish(started.popleft())
        except BaseException as error:  # even after Ctrl-C the model stays usable
            started.clear()
            scheduler.reset()
            if not isinstance(error, Exception):
                raise
            self._recovery.failed(requests, error)
        scheduler.batch_size, scheduler.step_tokens = self._recovery.batch_size, self._recovery.step_tokens

    def _finish(self, step: _Step) -> None:
        step.deliver()
        for request in step.requests:
            if request.stop:
                self.scheduler.retire(request)
            elif isinstance(request, Generation) and request in step.answered:
                self.scheduler.rewind(request, request.settled)
        self._recovery.passed(step.requests)
