"""The library's front door: a model, and the jobs that it runs."""

import os
import warnings
from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any, Literal

from constrain.documents import Document, Example, Inputs, read_documents, read_examples
from constrain.documents.dates import DateOrder
from constrain.errors import InputError, ModelError
from constrain.jobs.classify.labels import (
    ClassifyOptions,
    LabelSet,
    LabelSource,
    Ranker,
)
from constrain.jobs.classify.task import Classification
from constrain.jobs.extract import Extraction
from constrain.jobs.generate import Answering, ConstraintSource, answer_text, as_constraint
from constrain.jobs.job import Job, Task
from constrain.jobs.options import Options
from constrain.jobs.relevance import kind_of
from constrain.jobs.stream import by_page
from constrain.runtime.engine import Engine
from constrain.schema import SchemaSource, load_schema

_Name = str | PathLike[str]
_Documents = str | Document | PathLike[str] | Iterable[str | Document]
_Examples = str | PathLike[str] | Iterable[Example | Mapping[str, Any]]


class Model:
    """Made by `load`. Use it from one thread at a time."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self._classification: Classification | None = None  # the latest, since one takes seconds to set up

    def extract(
        self,
        schema: SchemaSource | None,
        documents: _Documents,
        *,
        schema_column: str | None = None,
        ground: bool = True,
        date_order: DateOrder | None = None,
        think: int = 0,
        repair: int = 0,
        allow_none: bool = False,
        split: Literal["page"] | None = None,
        instructions: str | None = None,
        examples: _Examples = (),
        max_tokens: int | None = None,
        temperature: float = 0.0,
        seed: int = 0,
    ) -> Job:
        """One record per document, lazily and in order. With a Pydantic class, `data` is an instance.

        With a `schema_column`, each row brings its own schema, and `schema` is for those that bring none.
        """
        options = Options(
            instructions=instructions,
            examples=_as_examples(examples),
            max_tokens=max_tokens,
            temperature=temperature,
            seed=seed,
            think=think,
            ground=ground,
            date_order=date_order,
            repair=repair,
            allow_none=allow_none,
        )
        if schema is None and schema_column is None:
            raise InputError("give a schema, or the column that holds each row's own")
        if options.examples and schema_column is not None:
            raise InputError("worked examples fit one schema, so they cannot go with a schema column")
        if split not in (None, "page"):
            raise InputError(f'documents can be split by "page", not by {split!r}')
        default = None if schema is None else load_schema(schema)
        if repair and not (default and default.model_class):
            warnings.warn(
                "there is nothing to repair: only a Pydantic class has validators of its own", stacklevel=2
            )
        if allow_none and default and not kind_of(default):
            warnings.warn(
                'to tell documents of another kind, give the schema a "title" that names its own',
                stacklevel=2,
            )
        task = Extraction(self.engine, default, options, schema_column)
        return self._job(task, by_page(self._listed(documents)) if split else documents)

    def classify(
        self,
        labels: LabelSource,
        documents: _Documents,
        *,
        ranker: Ranker = "both",
        embedding_model: _Name | Iterable[_Name] = (),
        top: int = 0,
        multi: bool = False,
        min_confidence: float = 0.0,
        other: str | None = None,
        instructions: str | None = None,
        examples: _Examples = (),
    ) -> Job:
        """One record per document, lazily and in order, whose `data` is a label, or with `multi` a list.

        `labels` is a list, a mapping from each to its description, or the Path of a label file.
        It warns if some labels or examples have to be left out of the prompt.
        """
        names = [embedding_model] if isinstance(embedding_model, str | PathLike) else embedding_model
        known = _as_examples(examples)
        options = ClassifyOptions(
            ranker=ranker,
            embedding_models=[*map(str, names)],
            top=top,
            multi=multi,
            min_confidence=min_confidence,
            other=other,
            instructions=instructions,
            examples=known,
        )
        return self.classify_among(LabelSet(labels, options), documents)

    def classify_among(self, labels: LabelSet, documents: _Documents) -> Job:
        """`classify`, for labels and options that are already checked."""
        if self._classification is None or self._classification.labels != labels:
            self._classification = Classification(self.engine, labels)
        for notice in self._classification.notices:
            warnings.warn(notice, stacklevel=3)
        return Job(self.engine, self._classification, _listed(documents, sees=False))

    def generate(
        self,
        constraint: ConstraintSource,
        prompt: str,
        *,
        instructions: str | None = None,
        max_tokens: int | None = None,
        temperature: float = 0.0,
        seed: int = 0,
    ) -> str:
        """The text of one answer. It warns if the answer had to be closed for the model."""
        if not isinstance(prompt, str):
            raise InputError(f"a prompt is a str, not {type(prompt).__name__}; generate_records takes many")
        constraint = as_constraint(constraint)
        (record,) = self.generate_records(
            constraint,
            Document("the prompt", prompt),
            instructions=instructions,
            max_tokens=max_tokens,
            temperature=temperature,
            seed=seed,
        )
        if record.error:
            raise (InputError if not record.tokens.prompt else ModelError)(record.error.message)
        if record.status == "shortened":
            warnings.warn("the model did not finish, and its answer was closed for it", stacklevel=2)
        return answer_text(constraint, record)

    def generate_records(
        self,
        constraint: ConstraintSource,
        prompts: _Documents,
        *,
        instructions: str | None = None,
        max_tokens: int | None = None,
        temperature: float = 0.0,
        seed: int = 0,
        explain: bool = False,
        think: int = 0,
    ) -> Job:
        """One record per prompt, lazily and in order. With `explain`, each has its `steps`."""
        options = Options(
            instructions=instructions,
            max_tokens=max_tokens,
            temperature=temperature,
            seed=seed,
            explain=explain,
            think=think,
        )
        return self._job(Answering(self.engine, as_constraint(constraint), options), prompts)

    def _job(self, task: Task[Any], documents: _Documents) -> Job:
        return Job(self.engine, task, self._listed(documents))

    def _listed(self, documents: _Documents) -> Iterable[str | Document]:
        return _listed(documents, self.engine.checkpoint.sees)


def load(
    model: str | PathLike[str] | None = None,
    *,
    device: str = "auto",
    dtype: str = "auto",
    batch_size: int | None = None,
    quantize: Literal["int8", "4bit"] | None = None,
) -> Model:
    """A model by its hub name or folder; by default, one that suits the device. Raises ModelError."""
    engine = Engine(None if model is None else os.fspath(model), device, dtype, batch_size, quantize)
    engine.loop()
    return Model(engine)


def _listed(documents: _Documents, sees: bool) -> Iterable[str | Document]:
    documents = read_documents(documents) if isinstance(documents, PathLike) else documents
    if isinstance(documents, Inputs):
        return documents.for_model(sees)
    return [documents] if isinstance(documents, str | Document) else documents


def _as_examples(given: _Examples) -> list[Example]:
    if isinstance(given, str | PathLike):
        return read_examples(given)
    try:
        return [one if isinstance(one, Example) else Example(one["text"], one["data"]) for one in given]
    except (KeyError, TypeError):
        raise InputError('each example is an Example, or a mapping with "text" and "data"') from None
