"""From documents to ranked labels: a batch through the embedding model, then the language model."""

from dataclasses import replace
from itertools import repeat
from math import log
from time import perf_counter

import numpy as np
from numpy.typing import NDArray

from constrain.documents import Problem
from constrain.jobs.classify.asking import Asking
from constrain.jobs.classify.choosing import CLOSE_SECOND, Shares
from constrain.jobs.classify.labels import LabelSet
from constrain.jobs.classify.similarity import Similarity
from constrain.runtime.decoding.label_search import Goal, LabelSearch
from constrain.runtime.engine import Engine

_SHORTLIST = 10
_SORTED_BATCHES = 4  # embedded in one call, which groups texts by length and so pads less
_TOKENS_PER_LABEL = 32  # more patience for each label that is asked for


def _model_weight(labels: int) -> float:
    """Beside the similarity. A few labels often call for judgement, and many for telling topics apart."""
    return min(max(6 / labels, 0.2), 1.5)


class Ranking:
    """One document on its way. The first of its passages is the whole of it."""

    mask_seconds = 0.0

    def __init__(self, passages: list[str]) -> None:
        self.passages = passages
        self.results: list[Shares | LabelSearch | Problem] = []  # one for each passage that was of interest
        self.started = self.stopped = perf_counter()
        self.stop: str | None = None

    @property
    def searches(self) -> list[LabelSearch]:
        return [result for result in self.results if isinstance(result, LabelSearch)]

    def cancel(self) -> None:
        self.stop = self.stop or "cancelled"
        for search in self.searches:
            search.cancel()


class RankingLoop:
    def __init__(
        self, engine: Engine, similarity: Similarity | None, asking: Asking | None, labels: LabelSet
    ) -> None:
        self._similarity, self._asking = similarity, asking
        self._batch_size = engine.batch_size * (1 if asking else _SORTED_BATCHES)
        self._loop = engine.loop() if asking else None
        top = max(labels.options.top, 1)
        self._shortlist = max(top, _SHORTLIST)
        # The margin also keeps the confidence from resting on branches that were never looked at.
        patience = Goal.patience + _TOKENS_PER_LABEL * top
        self._goal = Goal(
            top, -log(CLOSE_SECOND), _model_weight(len(labels)) if similarity else 1.0, patience
        )
        self._waiting: list[Ranking] = []
        self._running: list[Ranking] = []

    def has_room(self) -> bool:
        return len(self._waiting) < self._batch_size and (self._loop is None or self._loop.has_room())

    def submit(self, ranking: Ranking) -> None:
        self._waiting.append(ranking)

    def step(self) -> None:
        if self._waiting:
            self._begin(self._waiting)
            self._running, self._waiting = self._running + self._waiting, []
        elif self._loop:
            self._loop.step()
        for ranking in self._running:
            if all(search.stop for search in ranking.searches):
                ranking.stop, ranking.stopped = "finished", perf_counter()
        self._running = [ranking for ranking in self._running if not ranking.stop]

    def _begin(self, batch: list[Ranking]) -> None:
        texts = [text for ranking in batch for text in ranking.passages]
        rows = self._similarity.scores(texts) if self._similarity else repeat(None)
        for ranking in batch:
            for text, scores in zip(ranking.passages, rows, strict=False):
                if not ranking.results or scores is None or scores.max() > 0:
                    ranking.results.append(self._rank(text, scores))
            for search in ranking.searches:
                assert self._loop
                self._loop.submit(search)

    def _rank(self, text: str, scores: NDArray[np.float32] | None) -> Shares | LabelSearch | Problem:
        if scores is None:
            assert self._asking
            return self._asking.search(text, self._goal)
        count = min(self._shortlist, len(scores))
        best = np.argpartition(-scores, count - 1)[:count]
        shortlist = best[np.lexsort((best, -scores[best]))].tolist()
        weights = np.exp(scores - scores.max())
        shares = (weights[shortlist] / weights.sum()).tolist()
        if self._asking is None:
            return list(zip(shortlist, shares, strict=True))
        goal = replace(self._goal, coverage=min(sum(shares), 1.0))
        return self._asking.search_among(shortlist, scores[shortlist], text, goal)
