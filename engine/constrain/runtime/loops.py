"""The two decoding loops, behind one interface."""

from collections import Counter, deque
from collections.abc import Sequence
from itertools import groupby
from math import inf
from typing import Any, Protocol, TypeAlias

import numpy as np
import torch
from torch import Tensor
from transformers import GenerationConfig

from constrain.runtime.devices import cache_bytes, step_tokens
from constrain.runtime.generation import Generation
from constrain.runtime.label_search import LabelSearch
from constrain.runtime.runner import PackedRunner, packed_slot_bytes
from constrain.runtime.sampler import choose, look_up
from constrain.runtime.scheduler import Scheduler
from constrain.runtime.slots import SlotPool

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


def loop_for(network: Any, context: int, batch_size: int) -> Loop:
    slot_bytes = packed_slot_bytes(network)
    if slot_bytes is None:
        return PaddedLoop(network, context, batch_size)
    capacity = min(cache_bytes(network.device) // slot_bytes, context * (batch_size + 1))
    return PackedLoop(
        network, context, Scheduler(SlotPool(capacity), batch_size, step_tokens(network.device))
    )


def _answer(owners: Sequence[AnyRequest], log_probs: Tensor) -> None:
    """Hand each row of `log_probs` to the request that it belongs to."""
    for kind, group in groupby(owners, type):
        run: list[Any] = list(group)
        rows, log_probs = log_probs[: len(run)], log_probs[len(run) :]
        answers = (
            choose(rows, run)
            if kind is Generation
            else look_up(
                rows, [asked for one, count in Counter(run).items() for asked in one.questions(count)]
            )
        )
        for request, answer in zip(run, answers, strict=True):
            request.accept(answer)


class PackedLoop:
    """Prefill and decoding share each forward pass, and a finished request's place is taken at once."""

    name = "packed"

    def __init__(self, network: Any, context: int, scheduler: Scheduler[AnyRequest]) -> None:
        self.scheduler, self.runner = scheduler, PackedRunner(network, scheduler.pool.capacity)
        self.capacity: float = scheduler.pool.capacity
        self.context = min(context, scheduler.pool.capacity)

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
        try:
            if not (planned := self.scheduler.plan()):  # another job's steps finished the work
                return
            log_probs = self.runner.step([chunk for _, chunk in planned])
            _answer([request for request, chunk in planned for _ in range(chunk.outputs)], log_probs)
            for request, _ in planned:
                if request.stop:
                    self.scheduler.retire(request)
        except BaseException:  # even after Ctrl-C the model stays usable
            self.scheduler.reset()
            raise


class PaddedLoop:
    """A batch at a time through `generate`, which knows the cache of every architecture."""

    name, capacity = "padded", inf

    def __init__(self, network: Any, context: int, batch_size: int) -> None:
        network.generation_config = GenerationConfig()  # type: ignore[no-untyped-call] # no penalties
        self.network, self.context, self.batch_size = network, context, batch_size
        self._waiting: deque[AnyRequest] = deque()

    def has_room(self) -> bool:
        return len(self._waiting) < self.batch_size

    def submit(self, request: AnyRequest, after: AnyRequest | None = None) -> None:
        self._waiting.append(request)

    def step(self) -> None:
        batch = [request for request in self._waiting if not request.stop][: self.batch_size]
        try:
            if batch and isinstance(batch[0], LabelSearch):
                self._search(batch[0])
            elif batch:
                self._generate([request for request in batch if isinstance(request, Generation)])
        finally:  # a short prompt beside a long one can run out of positions; it goes round again
            self._waiting = deque(request for request in self._waiting if not request.stop)

    @torch.inference_mode()
    def _search(self, search: LabelSearch) -> None:
        """Such a cache cannot branch, so each branch is a plain pass from the start."""
        for chunk in search.chunks(np.arange(len(search.tokens)), search.first_output):
            tokens = torch.tensor([[search.tokens[at] for at in chunk.slots]], device=self.network.device)
            only = {"logits_to_keep": chunk.outputs} if self.network._supports_logits_to_keep() else {}
            logits = self.network(input_ids=tokens, use_cache=False, **only).logits[0, -chunk.outputs :]
            _answer([search] * chunk.outputs, logits.float().log_softmax(-1))

    def _generate(self, batch: list[Generation]) -> None:
        device = self.network.device
        fed = [len(generation.tokens) for generation in batch]
        width = max(fed)
        padded = [[0] * (width - len(g.tokens)) + g.tokens for g in batch]
        real = [[0] * (width - count) + [1] * count for count in fed]

        def next_tokens(_: Tensor, scores: Tensor) -> Tensor:
            rows = [row for row, g in enumerate(batch) if not g.stop and fed[row] == len(g.tokens)]
            _answer([batch[row] for row in rows], scores[rows].log_softmax(-1))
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
