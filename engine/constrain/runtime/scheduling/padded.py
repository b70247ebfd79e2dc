"""Decoding through transformers' own `generate`, for what packed steps cannot serve."""

from collections import deque
from collections.abc import Callable
from math import inf
from typing import Any

import numpy as np
import torch
from torch import Tensor
from transformers import GenerationConfig

from constrain.runtime.decoding.generation import Generation
from constrain.runtime.decoding.label_search import LabelSearch
from constrain.runtime.model.branches import Branches
from constrain.runtime.model.vision import Vision
from constrain.runtime.scheduling.kv_pool import Usage
from constrain.runtime.scheduling.loops import AnyRequest, Loop, answer
from constrain.runtime.scheduling.recovery import Recovery

_PICTURES_WAITING = 2


class PaddedLoop:
    """A batch at a time. `generate` knows the cache of every architecture."""

    name, capacity = "padded", inf

    def __init__(self, network: Any, context: int, batch_size: int) -> None:
        network.generation_config = GenerationConfig()  # no penalties
        self.network, self.context = network, context
        self._recovery = Recovery(batch_size)
        self._waiting: deque[AnyRequest] = deque()
        self._branches = Branches(network)

    def has_room(self) -> bool:
        return len(self._waiting) < self._recovery.batch_size

    def submit(self, request: AnyRequest, after: AnyRequest | None = None) -> None:
        # The cache holds one prompt, so a tree that goes on from it must not wait behind others.
        goes_on = after is not None and not isinstance(request, Generation)
        self._waiting.insert(0 if goes_on else len(self._waiting), request)

    def keep(self, prefix: tuple[int, ...]) -> None:
        """It has no cache that outlives a batch."""

    def usage(self) -> Usage:
        return Usage()

    def step(self) -> None:
        batch = [request for request in self._waiting if not request.stop][: self._recovery.batch_size]
        try:
            if batch and not isinstance(batch[0], Generation):
                del batch[1:]
                self._search(batch[0])
            elif batch:
                self._generate([request for request in batch if isinstance(request, Generation)])
            self._recovery.passed(batch)
        except Exception as error:
            self._recovery.failed(batch, error)
        finally:  # a short prompt beside a long one can run out of positions; it goes round again
            self._waiting = deque(request for request in self._waiting if not request.stop)

    def _inputs(self, request: AnyRequest, tokens: list[int]) -> dict[str, Any]:
        """The network's arguments beside the tokens."""
        return {}

    def _search(self, search: LabelSearch) -> None:
        for segment in search.segments(np.arange(len(search.tokens)), search.first_output):
            if segment.outputs:
                tokens = [search.tokens[at] for at in segment.slots]
                inputs = self._inputs(search, tokens)
                log_probs = self._branches.log_probs(tokens, segment.outputs, search.prompt_length, inputs)
                search.computed += len(segment.tokens)
                answer([search] * segment.outputs, log_probs)()

    def _generate(self, batch: list[Generation]) -> None:
        device = self.network.device
        fed = [len(generation.tokens) for generation in batch]
        width = max(fed)
        padded = [[0] * (width - len(g.tokens)) + g.tokens for g in batch]
        real = [[0] * (width - count) + [1] * count for count in fed]

        def next_tokens(_: Tensor, scores: Tensor) -> Tensor:
            rows = [row for row, g in enumerate(batch) if not g.stop and fed[row] == len(g.tokens)]
            answer([batch[row] for row in rows], scores[rows].log_softmax(-1))()
            only = torch.full_like(scores, -torch.inf)
            for row, generation in enumerate(batch):
                only[row, 0 if generation.stop else generation.tokens[fed[row]]] = 0
                fed[row] += 1
                generation.computed = fed[row]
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
            **self._inputs(batch[0], batch[0].tokens),
        )


class PictureLoop(PaddedLoop):
    """Requests with pictures, one at a time: each model has its own way to place and attend to them.

    Others go to the loop that the network has for text.
    """

    def __init__(self, network: Any, attention: str, for_text: Loop, vision: Callable[[], Vision]) -> None:
        """`attention` is the network's own implementation, which `for_text` may have replaced."""
        super().__init__(network, for_text.context, 1)
        self.name, self.capacity = for_text.name, for_text.capacity
        self._attention, self._for_text, self._vision = attention, for_text, vision

    def has_room(self) -> bool:
        return len(self._waiting) < _PICTURES_WAITING and self._for_text.has_room()

    def submit(self, request: AnyRequest, after: AnyRequest | None = None) -> None:
        if request.pictures:
            super().submit(request)
        else:
            self._for_text.submit(request, after)

    def keep(self, prefix: tuple[int, ...]) -> None:
        self._for_text.keep(prefix)

    def usage(self) -> Usage:
        return self._for_text.usage()

    def step(self) -> None:
        self._for_text.step()
        if self._waiting:
            replaced = self.network.config._attn_implementation
            self.network.set_attn_implementation(self._attention)
            try:
                super().step()
            finally:
                self.network.set_attn_implementation(replaced)

    def _inputs(self, request: AnyRequest, tokens: list[int]) -> dict[str, Any]:
        return self._vision().inputs(request.pictures, tokens, self.network)
