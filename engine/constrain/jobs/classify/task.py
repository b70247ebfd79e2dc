"""Classification on local models: from a document to ranked labels, and from those to its record."""

import json
from dataclasses import replace
from time import perf_counter
from typing import Any

from constrain.documents import Document, Problem
from constrain.jobs.classify.choosing import all_that_apply, passages
from constrain.jobs.classify.head import Head, LearnedSimilarity
from constrain.jobs.classify.labels import LabelSet
from constrain.jobs.classify.prompter import LabelPrompter
from constrain.jobs.classify.ranking import Ranker
from constrain.jobs.classify.similarity import Similarity
from constrain.jobs.options import ClassifyOptions, as_names, unless_given
from constrain.jobs.task import Task
from constrain.results import Alternative, Field, Record, Review
from constrain.results.learned import HEAD, digest_of
from constrain.runtime.engine import Engine
from constrain.runtime.model.checkpoint import loading
from constrain.runtime.plans import Plan

# One was trained on paraphrases and one for search. They make different mistakes, and together beat either.
DEFAULT_EMBEDDING_MODELS = (
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "ibm-granite/granite-embedding-278m-multilingual",
)


class Classification(Task):
    constraint: LabelSet
    options: ClassifyOptions

    def __init__(self, engine: Engine, labels: LabelSet, options: ClassifyOptions) -> None:
        self._engine, start = engine, perf_counter()
        given = as_names(options.embedding_model or DEFAULT_EMBEDDING_MODELS)
        names = () if options.ranker == "none" else given
        learned = self._learned = (
            engine.learned if engine.learned and engine.learned.job == "classify" else None
        )
        self._embedders = engine.learned_embedders if learned else [engine.embedder(name) for name in names]
        self._min_confidence = unless_given(
            options.min_confidence, learned.min_confidence if learned else None
        )
        self._prompter = None if options.ranker == "embedding" else LabelPrompter(engine, labels, options)
        self._compile_ms = round(1e3 * (perf_counter() - start), 1)
        self._ranker: Ranker | None = None
        super().__init__(engine.name if self._prompter or learned else " + ".join(names), labels, options)
        self.notices += self._prompter.notices if self._prompter else []

    def prepare(self) -> None:
        if self._ranker is None:
            labels, top = self.constraint, max(self.options.top, 1)
            self._ranker = Ranker(
                self._similarity(), self._prompter, len(labels), top, self._engine.batch_size
            )
        if self._prompter:
            self._engine.loop()

    def _similarity(self) -> Similarity | LearnedSimilarity | None:
        if not self._learned:
            return Similarity(self._embedders, self.constraint) if self._embedders else None
        with loading(self.model):
            head = Head.read(self._learned.folder / HEAD)
        return LearnedSimilarity(head, self._embedders, self._learned.labels, self.constraint)

    def description(self) -> dict[str, Any]:
        revision = self._learned and digest_of(self._learned.folder)
        dtype = next((str(own.dtype).removeprefix("torch.") for own in self._embedders), None)
        alone = {"model": self.model, "revision": revision, "dtype": dtype, "loop": None}
        models = self._engine.description() if self._prompter else self._engine.placement() | alone
        embedders = [{"model": embedder.name, "revision": embedder.revision} for embedder in self._embedders]
        entries = models | {"compile_ms": self._compile_ms} | super().description()
        return entries | {"embedding_models": embedders}

    def plan(self, document: Document, blank: Record) -> Plan[Record | Problem]:
        names, options, text = self.constraint.names, self.options, document.text
        if not text.strip():
            return Problem("no_text", "classify reads text; read the file without pictures, for OCR")
        assert self._ranker
        ranked = yield from self._ranker.rank([text, *(passages(text) if options.multi else ())])
        if isinstance(ranked, Problem):
            return ranked
        rankings, was_cut = ranked
        chosen = all_that_apply(rankings, self.constraint.other) if options.multi else dict(rankings[0][:1])
        data = [names[label] for label in chosen]
        shares = {
            f"/{index}" if options.multi else "": round(confidence, 4)
            for index, confidence in enumerate(chosen.values())
        }
        doubts = [
            Review(at, "low_confidence") for at, share in shares.items() if share < self._min_confidence
        ]
        return replace(
            blank,
            status="ok",
            data=data if options.multi else data[0],
            text=json.dumps(data if options.multi else data[0]),
            fields={at: Field(share, None) for at, share in shares.items()},
            review=[Review("", "search_cut"), *doubts] if was_cut else doubts,
            confidence=min(shares.values()),
            alternatives=[
                Alternative(names[label], round(share, 4)) for label, share in rankings[0][: options.top]
            ],
        )
