"""Scheduling and the books of the cache, with no model."""

import random
from dataclasses import dataclass

import pytest

from constrain.runtime.generation import Generation
from constrain.runtime.request import BaseRequest
from constrain.runtime.scheduler import Scheduler
from constrain.runtime.slots import NO_SLOTS, SlotPool


@dataclass(eq=False)
class Request(BaseRequest):
    tokens: list
    final_length: int

    def __post_init__(self):
        self.prompt_length = len(self.tokens)
        self._draft = []

    first_output, chunks = Generation.first_output, Generation.chunks


def drive(scheduler, requests):
    """Plays the model. Each slot notes the text it stands for, and every read is checked."""
    contents, computed = {}, 0
    scheduler.waiting.extend(requests)
    while scheduler.waiting or scheduler.running:
        planned = scheduler.plan()
        assert 0 < sum(len(chunk.tokens) for _, chunk in planned) <= scheduler.step_tokens
        assert len(scheduler.running) <= scheduler.batch_size
        for request, chunk in planned:
            computed += len(chunk.tokens)
            for position in range(len(chunk.slots) - len(chunk.tokens), len(chunk.slots)):
                contents[chunk.slots[position]] = request.tokens[: position + 1]
        for request, chunk in planned:
            assert all(contents[slot] == request.tokens[: i + 1] for i, slot in enumerate(chunk.slots))
            if chunk.outputs:
                request.tokens += [len(request.tokens) % 7] * 2
                if len(request.tokens) >= request.final_length:
                    scheduler.remove(request)
    assert all(len(request.tokens) >= request.final_length for request in requests)
    return computed


def test_the_shared_prefix_is_computed_once():
    requests = [Request([*range(100), 1000 + i, 5, 6], 104) for i in range(20)]
    assert drive(Scheduler(SlotPool(5000), batch_size=8, step_tokens=64), requests) == 100 + 20 * 3


@pytest.mark.parametrize("seed", range(20))
def test_every_request_finishes_with_the_right_cache_however_tight_the_pool(seed):
    rng = random.Random(seed)
    prompts = [[1] * rng.choice([0, 20]) + rng.choices([2, 3], k=rng.randint(1, 30)) for _ in range(12)]
    requests = [Request(prompt, len(prompt) + rng.randint(1, 200)) for prompt in prompts]
    pool = SlotPool(rng.choice([250, 300, 400]))
    scheduler = Scheduler(pool, rng.randint(1, 6), rng.choice([3, 16, 200]))
    drive(scheduler, requests)
    scheduler.reset()
    assert pool.free == pool.capacity


def test_a_slot_is_free_once_its_last_holder_lets_go():
    pool = SlotPool(6)
    parent = pool.extend(NO_SLOTS, 4)
    child = pool.extend(pool.truncate(pool.fork(parent), 2), 2)
    assert child[:2].tolist() == parent[:2].tolist()
    assert len({*parent, *child}) == 6
    with pytest.raises(ValueError, match="0 free"):
        pool.extend(child, 1)
    pool.truncate(parent, 0)
    assert pool.free == 2
