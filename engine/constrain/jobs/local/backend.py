"""The tasks and the executor of a model that runs in this process."""

from dataclasses import replace
from functools import cached_property
from typing import Any, Literal

from constrain.extraction.encoder.network import Pointer
from constrain.extraction.encoder.stored import StoredEncoder
from constrain.jobs.classify.task import Classification
from constrain.jobs.local.executor import LocalExecutor
from constrain.jobs.local.extraction import Extraction
from constrain.jobs.local.learned import LearnedExtraction
from constrain.jobs.local.task import Answering
from constrain.jobs.options import (
    EVERY_OPTION,
    ClassifyOptions,
    ExtractOptions,
    GenerateOptions,
    JobOptions,
    Support,
)
from constrain.jobs.task import Task
from constrain.runtime.engine import Engine
from constrain.runtime.model.defaults import SMALL_MODEL

_MANY_LABELS = 30


class LocalBackend:
    is_local = True
    support = Support("a local model", EVERY_OPTION, defaults={"ground": True})

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        learned = engine.learned
        # Whether the language model is loaded only when a job asks for it, if ever.
        self.is_light = bool(learned and (learned.job == "classify" or learned.has_encoder))
        if learned and learned.job == "classify":
            options = EVERY_OPTION - {"ranker", "embedding_model", "instructions", "examples"}
            self.support = Support("a model that has learned labels", options, {"ranker": "embedding"})
        self._latest: tuple[object, Classification] | None = None  # kept, as it takes seconds to prepare

    @property
    def sees(self) -> bool:
        return not self.is_light and self.engine.checkpoint.sees

    def description(self) -> dict[str, Any]:
        return self.engine.description()

    def executor(self) -> LocalExecutor:
        return LocalExecutor(self.engine)

    def task(self, constraint: Any, options: JobOptions) -> Task:
        if isinstance(options, ExtractOptions):
            learned, has_one = self.engine.learned, options.schema_column is None
            if learned and learned.has_encoder and has_one and learned.knows(constraint):
                return LearnedExtraction(
                    self.engine, constraint, options, self._stored, lambda: self._network
                )
            return Extraction(self.engine, constraint, options)
        if isinstance(options, GenerateOptions):
            return Answering(self.engine, constraint, options)
        options = replace(options, ranker=options.ranker or self._usual_ranker(len(constraint), options))
        key = constraint.names, constraint.descriptions, constraint.examples, options
        if not self._latest or self._latest[0] != key:
            self._latest = key, Classification(self.engine, constraint, options)
        return self._latest[1]

    @cached_property
    def _stored(self) -> StoredEncoder:
        assert self.engine.learned
        return StoredEncoder.read(self.engine.learned.folder)

    @cached_property
    def _network(self) -> Pointer:
        assert self.engine.learned
        return self._stored.network(self.engine.learned.folder, self.engine.device, self.engine.dtype)

    def _usual_ranker(self, labels: int, options: ClassifyOptions) -> Literal["embedding", "both"]:
        """Among many labels, the small model adds nothing to the embeddings but time."""
        is_needless = labels >= _MANY_LABELS and self.engine.name == SMALL_MODEL and not options.instructions
        return "embedding" if is_needless else "both"
