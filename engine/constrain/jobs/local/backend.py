"""The tasks and the executor of a model that runs in this process."""

from dataclasses import replace
from typing import Any, Literal

from constrain.jobs.classify.task import Classification
from constrain.jobs.local.executor import LocalExecutor
from constrain.jobs.local.extraction import Extraction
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
        self.only_embeds = bool(engine.learned and engine.learned.job == "classify")
        if self.only_embeds:
            options = EVERY_OPTION - {"ranker", "embedding_model", "instructions", "examples"}
            self.support = Support("a model that has learned labels", options, {"ranker": "embedding"})
        self._latest: tuple[object, Classification] | None = None  # kept, as it takes seconds to prepare

    @property
    def sees(self) -> bool:
        return not self.only_embeds and self.engine.checkpoint.sees

    def description(self) -> dict[str, Any]:
        return self.engine.description()

    def executor(self) -> LocalExecutor:
        return LocalExecutor(self.engine)

    def task(self, constraint: Any, options: JobOptions) -> Task:
        if isinstance(options, ExtractOptions):
            return Extraction(self.engine, constraint, options)
        if isinstance(options, GenerateOptions):
            return Answering(self.engine, constraint, options)
        options = replace(options, ranker=options.ranker or self._usual_ranker(len(constraint), options))
        key = constraint.names, constraint.descriptions, constraint.examples, options
        if not self._latest or self._latest[0] != key:
            self._latest = key, Classification(self.engine, constraint, options)
        return self._latest[1]

    def _usual_ranker(self, labels: int, options: ClassifyOptions) -> Literal["embedding", "both"]:
        """Among many labels, the small model adds nothing to the embeddings but time."""
        is_needless = labels >= _MANY_LABELS and self.engine.name == SMALL_MODEL and not options.instructions
        return "embedding" if is_needless else "both"
