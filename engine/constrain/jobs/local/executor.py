"""Running requests on the local models."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from constrain.runtime.batched import Batched
from constrain.runtime.decoding.generation import Generation
from constrain.runtime.engine import Engine
from constrain.runtime.scheduling.loops import AnyRequest, Loop

_Request = AnyRequest | Batched[Any, Any]


class LocalExecutor:
    """Every executor of an engine feeds the same decoding loops, so their requests share forward passes."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._loops: dict[
            bool, Loop
        ] = {}  # a job that has only batched requests never loads the language model
        self._decoding: dict[AnyRequest, None] = {}  # a set that keeps its order
        self._batched: list[Batched[Any, Any]] = []

    def has_room(self) -> bool:
        if self._batched and len(self._batched) >= self._batched[0].batch_size:
            return False
        return all(loop.has_room() for loop in self._loops.values())

    def submit(self, request: _Request, after: _Request | None) -> None:
        if isinstance(request, Batched):
            self._batched.append(request)
        else:
            loop = self._loops[request.is_adapted] = self._engine.loop(request.is_adapted)
            loop.submit(request, None if isinstance(after, Batched) else after)
            self._decoding[request] = None

    def step(self) -> Sequence[_Request]:
        if self._batched:
            return self._serve_batch()
        for loop in self._loops.values():
            loop.step()
        stopped = [request for request in self._decoding if request.stop]
        for request in stopped:
            del self._decoding[request]
        return stopped

    def cost(self, request: _Request) -> tuple[int, int, float]:
        if isinstance(request, Batched):
            return 0, 0, 0.0
        mask_seconds = request.mask_seconds if isinstance(request, Generation) else 0.0
        return request.prompt_length, len(request.tokens) - request.prompt_length, mask_seconds

    def _serve_batch(self) -> list[Batched[Any, Any]]:
        requests, self._batched = self._batched, []
        batches: dict[Any, list[Batched[Any, Any]]] = {}
        for request in requests:
            if not request.stop:
                batches.setdefault(request.function, []).append(request)
        for function, batch in batches.items():
            rows = iter(function([one for request in batch for one in request.inputs]))
            for request in batch:
                request.outputs, request.stop = list(islice(rows, len(request.inputs))), "finished"
        return requests
