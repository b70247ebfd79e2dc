"""Which tokens of which requests go into the next forward pass. It deals only in integers."""

from bisect import bisect_left
from collections import deque
from collections.abc import Collection, Sequence
from itertools import islice
from typing import Generic, NamedTuple, Protocol, TypeVar

from constrain.runtime.scheduling.kv_pool import KVPool, Slots, Usage
from constrain.runtime.scheduling.prefixes import PrefixCache, common_length

_HEADROOM = 64  # slots left for each request to grow into, so that admitting one rarely evicts another
_STEP_OUTPUTS = 256  # each is as wide as the vocabulary
_LEAST_TO_OVERLAP = 32  # requests; with fewer, reading the weights twice costs more than overlapping saves


class Segment(NamedTuple):
    """A run of one request's tokens in a packed step."""

    tokens: list[int]
    slots: Slots  # of the whole request, up to and including these tokens
    outputs: int  # how many of the last positions need log-probabilities


class Schedulable(Protocol):
    tokens: list[int]  # the prompt and the output so far; never more than the pool holds
    prompt_length: int

    @property
    def first_output(self) -> int:
        """The index of the first token that needs log-probabilities. All later ones may need them too."""

    def draft(self, most: int) -> int: ...

    def segments(self, slots: Slots, start: int) -> list[Segment]:
        """Its tokens and its draft from `start` on, as far as `slots` reach: a segment for each branch."""


R = TypeVar("R", bound=Schedulable)


class Scheduler(Generic[R]):
    def __init__(self, pool: KVPool, batch_size: int, step_tokens: int) -> None:
        self.pool, self.batch_size, self.step_tokens = pool, batch_size, step_tokens
        self.waiting: deque[R] = deque()
        self.running: dict[R, Slots] = {}  # oldest first
        self.prefixes = PrefixCache(pool)
        self.prefix_hit = 0  # how many tokens the latest request found there
        self._retired: dict[R, Slots] = {}  # until the next step, for requests that follow on from them

    def submit(self, request: R, after: R | None = None) -> None:
        """If `after` has just retired, the request takes its place and reuses their common prefix."""
        shared = 0
        if after is not None and after in self._retired and len(self.running) < self.batch_size:
            shared = common_length(
                after.tokens[: after.prompt_length], request.tokens[: request.prompt_length - 1]
            )
        # With little in common, it does better to wait in line and use the prefix cache.
        if after is not None and 2 * shared >= after.prompt_length:
            self.running[request] = self.pool.fork(self._retired[after][:shared])
        else:
            self.waiting.append(request)

    def rewind(self, request: R, length: int) -> None:
        """Frees the request's slots past `length`, which hold draft tokens that were wrong."""
        self.running[request] = self.pool.truncate(self.running[request], length)

    def retire(self, request: R) -> None:
        if request in self.running:
            self._retired[request] = self.running.pop(request)

    @property
    def step_outputs(self) -> int:
        return max(self.batch_size, _STEP_OUTPUTS)

    def can_overlap(self) -> bool:
        """Whether two halves of the requests can take turns: there are many, and none has to be evicted."""
        return len(self.running) >= _LEAST_TO_OVERLAP and self.pool.free >= self.step_tokens

    def plan(self, busy: Collection[R] | None = None) -> list[tuple[R, Segment]]:
        """The next step. Its slots count as filled from now on: run it, or call `reset`.

        If it `can_overlap`, pass the requests that are still `busy` with the step before. The new step then
        takes none of those, and at most half of all.
        """
        self._release_retired()
        planned: list[tuple[R, Segment]] = []
        budget, outputs = self.step_tokens, self.step_outputs
        queue = deque(self.running)
        if busy is not None:
            idle = (request for request in self.running if request not in busy)
            queue = deque(islice(idle, len(self.running) // 2 + 1))
        while budget and outputs and (queue or self._admit(queue)):
            request = queue.popleft()
            start = len(self.running[request])
            end = min(len(request.tokens), start + budget, request.first_output + outputs)
            if not self._make_room(end - start, request, queue):
                break
            if end == len(request.tokens):  # a draft takes only what is spare
                end += request.draft(min(min(budget, self.pool.free) - (end - start), outputs - 1))
            slots = self.running[request] = self.pool.extend(self.running[request], end - start)
            if start < (kept := min(end, request.prompt_length)):
                self.prefixes.note(request.tokens[:kept], slots[:kept])
            segments = request.segments(slots, start)
            planned += [(request, segment) for segment in segments]
            budget -= end - start
            outputs -= sum(segment.outputs for segment in segments)
        return planned

    def remove(self, request: R) -> None:
        if request in self.running:
            self.pool.truncate(self.running.pop(request), 0)
        elif request in self.waiting:
            self.waiting.remove(request)
        self._release_retired()

    def usage(self) -> Usage:
        if not self.running and not self.waiting:
            self._release_retired()
        cached = len(self.prefixes)
        return Usage(self.pool.capacity - self.pool.free - cached, cached, self.pool.free)

    def _release_retired(self) -> None:
        while self._retired:
            self.pool.truncate(self._retired.popitem()[1], 0)
        if not self.running and self.pool.free + (held := len(self.prefixes)) != self.pool.capacity:
            raise RuntimeError(
                f"cache slots leaked: {self.pool.free} free, {held} held, {self.pool.capacity} in all"
            )

    def reset(self) -> None:
        """Forget all that is cached. The requests go on, and are computed again."""
        self.prefixes.clear()
        for request in reversed(list(self.running)):
            self._evict(request)
        self._release_retired()

    def _admit(self, queue: deque[R]) -> bool:
        if not self.waiting or len(self.running) >= self.batch_size:
            return False
        request = self.waiting[0]
        shared = self.prefixes.longest(request.tokens[: request.prompt_length - 1])
        needed = len(request.tokens) - len(shared) + _HEADROOM * (len(self.running) + 1)
        if self.running and needed > self.pool.free:
            return False
        self.running[self.waiting.popleft()] = self.pool.fork(shared)
        self.prefix_hit = len(shared)
        queue.append(request)
        return True

    def _make_room(self, count: int, request: R, younger: deque[R]) -> bool:
        """Evict the youngest until `count` slots are free. False if that was `request` itself."""
        if count > self.pool.free:
            self.prefixes.clear()
        while count > self.pool.free:
            victim = younger.pop() if younger else request
            self._evict(victim)
            if victim is request:
                return False
        return True

    def _evict(self, request: R) -> None:
        self.pool.truncate(self.running.pop(request), 0)
        self.waiting.appendleft(request)


def shared_length(segments: Sequence[Segment]) -> int:
    """How many of the slots that are already filled all these segments have in common."""
    if len(segments) < 2:
        return 0
    most, first = min(len(segment.slots) - len(segment.tokens) for segment in segments), segments[0].slots
    # Only prefixes are ever shared, so segments that part at one position never meet again.
    return bisect_left(
        range(most), True, key=lambda at: any(segment.slots[at] != first[at] for segment in segments)
    )
