"""Scheduling and the books of the cache, with no model."""

import random
from dataclasses import dataclass

import pytest

from constrain.runtime.decoding.generation import Generation
from constrain.runtime.decoding.request import BaseRequest
from constrain.runtime.scheduling.kv_pool import NO_SLOTS, KVPool
from constrain.runtime.scheduling.scheduler import Scheduler


@dataclass(eq=False)
class Request(BaseRequest):
    tokens: list
    final_length: int

    def __post_init__(self):
        self.prompt_length = len(self.tokens)
        self._draft = []

    first_output, segments = Generation.first_output, Generation.segments


def drive(scheduler, requests):
    """Plays the model. Each slot notes the text it stands for, and every read is checked."""
    contents, computed = {}, 0
    scheduler.waiting.extend(requests)
    while scheduler.waiting or scheduler.running:
        planned = scheduler.plan()
        assert 0 < sum(len(segment.tokens) for _, segment in planned) <= scheduler.step_tokens
        assert len(scheduler.running) <= scheduler.batch_size
        for request, segment in planned:
            computed += len(segment.tokens)
            for position in range(len(segment.slots) - len(segment.tokens), len(segment.slots)):
                contents[segment.slots[position]] = request.tokens[: position + 1]
        for request, segment in planned:
            assert all(contents[slot] == request.tokens[: i + 1] for i, slot in enumerate(segment.slots))
            if segment.outputs:
                request.tokens += [len(request.tokens) % 7] * 2
                if len(request.tokens) >= request.final_length:
                    scheduler.remove(request)
    assert all(len(request.tokens) >= request.final_length for request in requests)
    return computed


def test_the_shared_prefix_is_computed_once():
    requests = [Request([*range(100), 1000 + i, 5, 6], 104) for i in range(20)]
    assert drive(Scheduler(KVPool(5000), batch_size=8, step_tokens=64), requests) == 100 + 20 * 3


@pytest.mark.parametrize("seed", range(20))
def test_every_request_finishes_with_the_right_cache_however_tight_the_pool(seed):
    rng = random.Random(seed)
    prompts = [[1] * rng.choice([0, 20]) + rng.choices([2, 3], k=rng.randint(1, 30)) for _ in range(12)]
    requests = [Request(prompt, len(prompt) + rng.randint(1, 200)) for prompt in prompts]
    pool = KVPool(rng.choice([250, 300, 400]))
    scheduler = Scheduler(pool, rng.randint(1, 6), rng.choice([3, 16, 200]))
    drive(scheduler, requests)
    scheduler.reset()
    assert pool.free == pool.capacity


def test_a_slot_is_free_once_its_last_holder_lets_go():
    pool = KVPool(6)
    parent = pool.extend(NO_SLOTS, 4)
    child = pool.extend(pool.truncate(pool.fork(parent), 2), 2)
    assert child[:2].tolist() == parent[:2].tolist()
    assert len({*parent, *child}) == 6
    with pytest.raises(ValueError, match="0 free"):
        pool.extend(child, 1)
    pool.truncate(parent, 0)
    assert pool.free == 2
