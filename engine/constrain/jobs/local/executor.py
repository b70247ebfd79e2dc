"""Running requests on the local models."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice

from constrain.runtime.decoding.generation import Generation
from constrain.runtime.decoding.request import BaseRequest
from constrain.runtime.engine import Engine
from constrain.runtime.model.embedder import Vectors
from constrain.runtime.scheduling.loops import AnyRequest, Loop

_Scorer = Callable[[Sequence[str]], Iterable[Vectors]]


class Embedding(BaseRequest):
    """One document's texts. Up to `batch_size` requests with the same scorer are embedded in one call."""

    def __init__(self, scorer: _Scorer, texts: Sequence[str], batch_size: int) -> None:
        self.scorer, self.texts, self.batch_size = scorer, texts, batch_size
        self.scores: list[Vectors] = []  # one for each text, once it has stopped


class LocalExecutor:
    """Every executor of an engine feeds the same decoding loops, so their requests share forward passes."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._loops: dict[bool, Loop] = {}  # a job that only embeds never loads the language model
        self._decoding: dict[AnyRequest, None] = {}  # a set that keeps its order
        self._embedding: list[Embedding] = []

    def has_room(self) -> bool:
        if self._embedding and len(self._embedding) >= self._embedding[0].batch_size:
            return False
        return all(loop.has_room() for loop in self._loops.values())

    def submit(self, request: AnyRequest | Embedding, after: AnyRequest | Embedding | None) -> None:
        if isinstance(request, Embedding):
            self._embedding.append(request)
        else:
            loop = self._loops[request.is_adapted] = self._engine.loop(request.is_adapted)
            loop.submit(request, None if isinstance(after, Embedding) else after)
            self._decoding[request] = None

    def step(self) -> Sequence[AnyRequest | Embedding]:
        if self._embedding:
            return self._embed()
        for loop in self._loops.values():
            loop.step()
        stopped = [request for request in self._decoding if request.stop]
        for request in stopped:
            del self._decoding[request]
        return stopped

    def cost(self, request: AnyRequest | Embedding) -> tuple[int, int, float]:
        if isinstance(request, Embedding):
            return 0, 0, 0.0
        mask_seconds = request.mask_seconds if isinstance(request, Generation) else 0.0
        return request.prompt_length, len(request.tokens) - request.prompt_length, mask_seconds

    def _embed(self) -> list[Embedding]:
        requests, self._embedding = self._embedding, []
        batches: dict[_Scorer, list[Embedding]] = {}
        for request in requests:
            if not request.stop:
                batches.setdefault(request.scorer, []).append(request)
        for scorer, batch in batches.items():
            rows = iter(scorer([text for request in batch for text in request.texts]))
            for request in batch:
                request.scores, request.stop = list(islice(rows, len(request.texts))), "finished"
        return requests
