"""The jobs of a model that runs in this process."""

import warnings

from constrain.jobs.classify.labels import LabelSet
from constrain.jobs.classify.task import Classification
from constrain.jobs.extract import Extraction
from constrain.jobs.generate import Answering
from constrain.jobs.options import Options
from constrain.jobs.relevance import kind_of
from constrain.jobs.sources import AnyConstraint
from constrain.runtime.engine import Engine
from constrain.schema import JsonSchema


class Local:
    is_local = True

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self._classification: Classification | None = None  # the latest, since one takes seconds to set up

    @property
    def sees(self) -> bool:
        return self.engine.checkpoint.sees

    def extraction(self, schema: JsonSchema | None, options: Options, column: str | None) -> Extraction:
        if options.allow_none and schema and not kind_of(schema):
            notice = 'to tell documents of another kind, give the schema a "title" that names its own'
            warnings.warn(notice, stacklevel=3)
        return Extraction(self.engine, schema, options, column)

    def answering(self, constraint: AnyConstraint, options: Options) -> Answering:
        return Answering(self.engine, constraint, options)

    def classification(self, labels: LabelSet) -> Classification:
        if self._classification is None or self._classification.labels != labels:
            self._classification = Classification(self.engine, labels)
        for notice in self._classification.notices:
            warnings.warn(notice, stacklevel=4)
        return self._classification
