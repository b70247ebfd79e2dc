"""The two decoding loops, behind one interface."""

from collections import deque
from typing import Any, Protocol

import torch
from torch import Tensor
from transformers import GenerationConfig

from constrain.runtime.devices import cache_bytes, step_tokens
from constrain.runtime.generation import Generation
from constrain.runtime.runner import PackedRunner, packed_slot_bytes
from constrain.runtime.sampler import choose
from constrain.runtime.scheduler import Scheduler
from constrain.runtime.slots import SlotPool


class Loop(Protocol):
    name: str
    context: int  # the most tokens of one request, prompt and output together

    def has_room(self) -> bool:
        """Whether one more request would be taken up soon."""

    def submit(self, generation: Generation) -> None: ...

    def step(self) -> None:
        """Make progress. A generation that is done has its `stop` set, and has left the loop."""


def loop_for(network: Any, context: int, batch_size: int) -> Loop:
    slot_bytes = packed_slot_bytes(network)
    if slot_bytes is None:
        return PaddedLoop(network, context, batch_size)
    capacity = min(cache_bytes(network.device) // slot_bytes, context * (batch_size + 1))
    return PackedLoop(
        network, context, Scheduler(SlotPool(capacity), batch_size, step_tokens(network.device))
    )


class PackedLoop:
    """Prefill and decoding share each forward pass, and a finished request's place is taken at once."""

    name = "packed"

    def __init__(self, network: Any, context: int, scheduler: Scheduler[Generation]) -> None:
        self.scheduler, self.runner = scheduler, PackedRunner(network, scheduler.pool.capacity)
        self.context = min(context, scheduler.pool.capacity)

    def has_room(self) -> bool:
        scheduler = self.scheduler
        queued = sum(len(generation.tokens) for generation in scheduler.waiting)
        active = len(scheduler.waiting) + len(scheduler.running)
        return active < scheduler.batch_size and queued < scheduler.pool.capacity

    def submit(self, generation: Generation) -> None:
        self.scheduler.waiting.append(generation)

    def step(self) -> None:
        for generation in [*self.scheduler.waiting, *self.scheduler.running]:
            if generation.stop:  # cancelled
                self.scheduler.remove(generation)
        try:
            planned = self.scheduler.plan()
            log_probs = self.runner.step([chunk for _, chunk in planned])
            ready = [generation for generation, chunk in planned if chunk.outputs]
            for generation, choice in zip(ready, choose(log_probs, ready) if ready else (), strict=True):
                generation.accept(choice)
                if generation.stop:
                    self.scheduler.remove(generation)
        except BaseException:  # even after Ctrl-C the model stays usable
            self.scheduler.reset()
            raise


class PaddedLoop:
    """A batch at a time through `generate`, which knows the cache of every architecture."""

    name = "padded"

    def __init__(self, network: Any, context: int, batch_size: int) -> None:
        network.generation_config = GenerationConfig()  # type: ignore[no-untyped-call] # no penalties
        self.network, self.context, self.batch_size = network, context, batch_size
        self._waiting: deque[Generation] = deque()

    def has_room(self) -> bool:
        return len(self._waiting) < self.batch_size

    def submit(self, generation: Generation) -> None:
        self._waiting.append(generation)

    def step(self) -> None:
        batch = [generation for generation in self._waiting if not generation.stop][: self.batch_size]
        try:
            self._generate(batch)
        finally:  # a short prompt beside a long one can run out of positions; it goes round again
            self._waiting = deque(generation for generation in self._waiting if not generation.stop)

    def _generate(self, batch: list[Generation]) -> None:
        device = self.network.device
        fed = [len(generation.tokens) for generation in batch]
        width = max(fed)
        padded = [[0] * (width - len(g.tokens)) + g.tokens for g in batch]
        real = [[0] * (width - count) + [1] * count for count in fed]

        def next_tokens(_: Tensor, scores: Tensor) -> Tensor:
            rows = [row for row, g in enumerate(batch) if not g.stop and fed[row] == len(g.tokens)]
            if rows:
                ready = [batch[row] for row in rows]
                for generation, choice in zip(
                    ready, choose(scores[rows].log_softmax(-1), ready), strict=True
                ):
                    generation.accept(choice)
            only = torch.full_like(scores, -torch.inf)
            for row, generation in enumerate(batch):
                only[row, 0 if generation.stop else generation.tokens[fed[row]]] = 0
                fed[row] += 1
            return only

        self.network.generate(
            input_ids=torch.tensor(padded, device=device),
            attention_mask=torch.tensor(real, device=device),
            max_new_tokens=self.context - width,
            do_sample=False,
            eos_token_id=[],
            pad_token_id=0,
            logits_processor=[next_tokens],
            stopping_criteria=[lambda *_, **__: torch.tensor([bool(g.stop) for g in batch], device=device)],
        )
