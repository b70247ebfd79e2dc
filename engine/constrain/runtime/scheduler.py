"""Which tokens of which requests go into the next forward pass. It deals only in integers."""

from collections import deque
from typing import Generic, NamedTuple, Protocol, TypeVar

from constrain.runtime.slots import NO_SLOTS, SlotPool, Slots

_HEADROOM = 64  # slots left for each request to grow into, so that admitting one rarely evicts another


class Chunk(NamedTuple):
    """A run of one request's tokens in a packed step."""

    tokens: list[int]
    slots: Slots  # of the whole request, up to and including these tokens
    outputs: int  # how many of the last positions need log-probabilities


class Request(Protocol):
    tokens: list[int]  # the prompt and the output so far; never more than the pool holds
    prompt_length: int


R = TypeVar("R", bound=Request)


class Scheduler(Generic[R]):
    def __init__(self, pool: SlotPool, batch_size: int, step_tokens: int) -> None:
        self.pool, self.batch_size, self.step_tokens = pool, batch_size, step_tokens
        self.waiting: deque[R] = deque()
        self.running: dict[R, Slots] = {}  # oldest first
        # The latest prompt stays cached. The next one forks whatever it has in common with it.
        self._latest_tokens: list[int] = []
        self._latest_slots = NO_SLOTS

    def plan(self) -> list[tuple[R, Chunk]]:
        """The next step. Its slots count as filled from now on: run it, or call `reset`."""
        planned: list[tuple[R, Chunk]] = []
        budget = self.step_tokens
        queue = deque(self.running)
        while budget and (queue or self._admit(queue)):
            request = queue.popleft()
            start = len(self.running[request])
            tokens = request.tokens[start : start + budget]
            if not self._make_room(len(tokens), request, queue):
                break
            slots = self.running[request] = self.pool.extend(self.running[request], len(tokens))
            if start < request.prompt_length:
                self._keep_latest(request.tokens[: len(slots)], slots)
            planned.append((request, Chunk(tokens, slots, int(len(slots) == len(request.tokens)))))
            budget -= len(tokens)
        return planned

    def remove(self, request: R) -> None:
        if request in self.running:
            self.pool.truncate(self.running.pop(request), 0)
        elif request in self.waiting:
            self.waiting.remove(request)
        if not self.running and self.pool.free + len(self._latest_slots) != self.pool.capacity:
            held = len(self._latest_slots)
            raise RuntimeError(
                f"cache slots leaked: {self.pool.free} free, {held} held, {self.pool.capacity} in all"
            )

    def reset(self) -> None:
        """Forget all that is cached. The requests go on, and are computed again."""
        self._keep_latest([], NO_SLOTS)
        for request in reversed(list(self.running)):
            self._evict(request)

    def _admit(self, queue: deque[R]) -> bool:
        if not self.waiting or len(self.running) >= self.batch_size:
            return False
        request = self.waiting[0]
        shared = _common_length(self._latest_tokens, request.tokens[:-1])
        needed = len(request.tokens) - shared + _HEADROOM * (len(self.running) + 1)
        if self.running and needed > self.pool.free:
            return False
        self.running[self.waiting.popleft()] = self.pool.fork(self._latest_slots[:shared])
        queue.append(request)
        return True

    def _make_room(self, count: int, request: R, younger: deque[R]) -> bool:
        """Evict the youngest until `count` slots are free. False if that was `request` itself."""
        if count > self.pool.free:
            self._keep_latest([], NO_SLOTS)
        while count > self.pool.free:
            victim = younger.pop() if younger else request
            self._evict(victim)
            if victim is request:
                return False
        return True

    def _evict(self, request: R) -> None:
        self.pool.truncate(self.running.pop(request), 0)
        self.waiting.appendleft(request)

    def _keep_latest(self, tokens: list[int], slots: Slots) -> None:
        previous = self._latest_slots
        self._latest_tokens, self._latest_slots = tokens, self.pool.fork(slots)
        self.pool.truncate(previous, 0)


def _common_length(left: list[int], right: list[int]) -> int:
    pairs = enumerate(zip(left, right, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(left), len(right)))
