"""The library's front door: a model, and the jobs that it runs."""

import os
import warnings
from collections.abc import Iterable, Mapping
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal

from constrain.documents import Document, Example, Inputs, read_documents, read_examples
from constrain.errors import InputError, ModelError
from constrain.grounding.dates import DateOrder
from constrain.jobs.classify.labels import (
    ClassifyOptions,
    LabelSet,
    LabelSource,
    Ranker,
)
from constrain.jobs.job import Job, Task
from constrain.jobs.options import Options
from constrain.jobs.sources import ConstraintSource, as_constraint
from constrain.jobs.stream import by_page
from constrain.schema import JsonSchema, SchemaSource, load_schema

if TYPE_CHECKING:  # torch is for local models, and the SDKs are for endpoints
    from constrain.jobs.local import Local
    from constrain.jobs.remote.server import Server
    from constrain.runtime.engine import Engine

_Name = str | PathLike[str]
_Documents = str | Document | PathLike[str] | Iterable[str | Document]
_Examples = str | PathLike[str] | Iterable[Example | Mapping[str, Any]]


class Model:
    """Made by `load` or `connect`. Use it from one thread at a time."""

    def __init__(self, backend: "Local | Server") -> None:
        self.backend = backend

    @property
    def engine(self) -> "Engine":
        """Only a local model has one."""
        engine: Engine = self.backend.engine  # type: ignore[union-attr]
        return engine

    def extract(
        self,
        schema: SchemaSource | None,
        documents: _Documents,
        *,
        schema_column: str | None = None,
        ground: bool | None = None,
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
        Values are grounded unless `ground` is False or the model is behind an endpoint.
        """
        options = Options(
            instructions=instructions,
            examples=_as_examples(examples),
            max_tokens=max_tokens,
            temperature=temperature,
            seed=seed,
            think=think,
            ground=self.backend.is_local if ground is None else ground,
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
        task = self.backend.extraction(default, options, schema_column)
        return self._job(task, by_page(self._listed(documents)) if split else documents)

    def classify(
        self,
        labels: LabelSource,
        documents: _Documents,
        *,
        ranker: Ranker | None = None,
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
            ranker=ranker or ("both" if self.backend.is_local else "none"),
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
        return Job(self.backend.classification(labels), _listed(documents, sees=False))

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
        return str(record.text if isinstance(constraint, JsonSchema) else record.data)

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
        return self._job(self.backend.answering(as_constraint(constraint), options), prompts)

    def _job(self, task: Task[Any], documents: _Documents) -> Job:
        return Job(task, self._listed(documents))

    def _listed(self, documents: _Documents) -> Iterable[str | Document]:
        return _listed(documents, self.backend.sees)


def load(
    model: str | PathLike[str] | None = None,
    *,
    device: str = "auto",
    dtype: str = "auto",
    batch_size: int | None = None,
    quantize: Literal["int8", "4bit"] | None = None,
) -> Model:
    """A model by its hub name or folder; by default, one that suits the device. Raises ModelError."""
    name = None if model is None else os.fspath(model)
    loaded = unloaded(name, device=device, dtype=dtype, batch_size=batch_size, quantize=quantize)
    loaded.engine.loop()
    return loaded


def unloaded(model: str | None, **options: Any) -> Model:
    """As `load`, but the weights wait until a job needs them."""
    from constrain.jobs.local import Local
    from constrain.runtime.engine import Engine

    return Model(Local(Engine(model, **options)))


def connect(
    url: str,
    model: str | None = None,
    *,
    api: Literal["openai", "anthropic"] | None = None,
    concurrency: int = 8,
    timeout: float = 300,
) -> Model:
    """A model behind a server; by default, the only one that it lists. Raises InputError or ModelError.

    The key comes from OPENAI_API_KEY or ANTHROPIC_API_KEY. `timeout` is in seconds, for each request.
    """
    from constrain.endpoints import open_endpoint
    from constrain.jobs.remote.server import Server

    return Model(Server(open_endpoint(url, model, api, timeout), concurrency))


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
