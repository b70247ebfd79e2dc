"""The tasks and the executor of a model that runs in this process."""

from typing import Any

from constrain.jobs.classify.labels import LabelSet
from constrain.jobs.classify.task import Classification
from constrain.jobs.extract.task import Extraction
from constrain.jobs.generate import Answering
from constrain.jobs.local.executor import LocalExecutor
from constrain.jobs.options import EVERY_OPTION, ClassifyOptions, ExtractOptions, GenerateOptions, Support
from constrain.jobs.sources import AnyConstraint
from constrain.runtime.engine import Engine
from constrain.schema import JsonSchema


class LocalBackend:
    is_local = True
    support = Support("a local model", EVERY_OPTION, defaults={"ground": True, "ranker": "both"})

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self._classification: Classification | None = None  # kept, since one takes seconds to prepare

    @property
    def sees(self) -> bool:
        return self.engine.checkpoint.sees

    def description(self) -> dict[str, Any]:
        return self.engine.description()

    def executor(self) -> LocalExecutor:
        return LocalExecutor(self.engine)

    def extraction(self, schema: JsonSchema | None, options: ExtractOptions) -> Extraction:
        return Extraction(self.engine, schema, options)

    def answering(self, constraint: AnyConstraint, options: GenerateOptions) -> Answering:
        return Answering(self.engine, constraint, options)

    def classification(self, labels: LabelSet, options: ClassifyOptions) -> Classification:
        latest = self._classification
        if latest is None or (latest.labels, latest.options) != (labels, options):
            latest = self._classification = Classification(self.engine, labels, options)
        return latest
