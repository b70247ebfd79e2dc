"""From a document to its ranking, and from that to its record."""

import json
from dataclasses import replace
from time import perf_counter
from typing import Any

from constrain.documents import Document, Problem
from constrain.jobs.classify.asking import Asking
from constrain.jobs.classify.choosing import Shares, all_that_apply, passages
from constrain.jobs.classify.labels import DEFAULT_EMBEDDING_MODELS, LabelSet
from constrain.jobs.classify.ranking import Ranking, RankingLoop
from constrain.jobs.classify.similarity import Similarity
from constrain.jobs.job import blank_record, with_error
from constrain.jobs.stream import Work
from constrain.results import Alternative, Field, Record, Review, Tokens
from constrain.runtime.decoding.label_search import LabelSearch
from constrain.runtime.engine import Engine


class Classification:
    """Whatever can be refused is refused on creation, which needs no weights. It serves many jobs."""

    def __init__(self, engine: Engine, labels: LabelSet) -> None:
        self._engine, self.labels = engine, labels
        self.options = options = labels.options
        start = perf_counter()
        names = () if options.ranker == "none" else options.embedding_models or DEFAULT_EMBEDDING_MODELS
        self._embedders = [engine.embedder(name) for name in names]
        self._asking = None if options.ranker == "embedding" else Asking(engine, labels)
        self._compile_seconds = perf_counter() - start
        self._similarity: Similarity | None = None
        self.notices = self._asking.notices if self._asking else []
        self._model = engine.checkpoint.name if self._asking else " + ".join(names)

    def loop(self) -> RankingLoop:
        if self._embedders and not self._similarity:
            self._similarity = Similarity(self._embedders, self.labels)
        return RankingLoop(self._engine, self._similarity, self._asking, self.labels)

    def description(self) -> dict[str, Any]:
        alone = {"model": self._model, "revision": None, "dtype": "float32", "loop": None}
        models = self._engine.description() if self._asking else self._engine.placement() | alone
        return models | {
            "compile_ms": round(1e3 * self._compile_seconds, 1),
            "schema_sha256": self.labels.choices.sha256,
            "labels": len(self.labels),
            "ranker": self.options.ranker,
            "embedding_models": [{"model": one.name, "revision": one.revision} for one in self._embedders],
        }

    def start(self, position: int, document: Document) -> Ranking | Problem:
        if document.pictures and not document.text.strip():
            return Problem("no_text", "classify reads text; read the file without pictures, for OCR")
        parts = passages(document.text) if self.options.multi else []
        return document.check() or Ranking([document.text, *parts])

    def record(self, work: Work[Ranking]) -> Record:
        position, document, ranking = work
        record = blank_record(position, document, self._model)
        if isinstance(ranking, Problem):
            return with_error(record, document, ranking)
        rankings: list[Shares] = []
        for result in ranking.results:
            if isinstance(result, Problem):
                return with_error(record, document, result)
            if isinstance(result, LabelSearch) and result.failure:
                return with_error(record, document, result.failure)
            rankings.append(result.shares() if isinstance(result, LabelSearch) else result)
        searches = ranking.searches
        prompt = sum(search.prompt_length for search in searches)
        record = replace(
            record,
            tokens=Tokens(prompt, sum(len(search.tokens) for search in searches) - prompt),
            latency_ms=round(1e3 * (ranking.stopped - ranking.started)),
            review=[Review("", "search_cut")] if any(search.stop == "limit" for search in searches) else [],
        )
        return self._with_answer(record, rankings)

    def _with_answer(self, record: Record, rankings: list[Shares]) -> Record:
        names, options = self.labels.names, self.options
        chosen = all_that_apply(rankings, self.labels.other) if options.multi else dict(rankings[0][:1])
        data = [names[label] for label in chosen]
        shares = {
            f"/{place}" if options.multi else "": round(confidence, 4)
            for place, confidence in enumerate(chosen.values())
        }
        doubts = [
            Review(at, "low_confidence") for at, share in shares.items() if share < options.min_confidence
        ]
        return replace(
            record,
            status="ok",
            data=data if options.multi else data[0],
            text=json.dumps(data if options.multi else data[0]),
            fields={at: Field(share, None) for at, share in shares.items()},
            review=record.review + doubts,
            confidence=min(shares.values()),
            alternatives=[
                Alternative(names[label], round(share, 4)) for label, share in rankings[0][: options.top]
            ],
        )
