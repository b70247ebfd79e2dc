"""The library's entry point: a model, and the jobs that it runs."""

import os
import re
import sys
import traceback
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import replace
from io import IOBase
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, cast

from constrain.documents import Document, Inputs, ReadOptions, read_documents
from constrain.documents.files import document_of_bytes
from constrain.documents.read_ahead import ReadAhead
from constrain.errors import InputError, ModelError
from constrain.jobs.classify.labels import LabelSet, LabelSource
from constrain.jobs.driver import Driver
from constrain.jobs.job import Job
from constrain.jobs.keywords import keywords_of
from constrain.jobs.options import ClassifyOptions, ExtractOptions, GenerateOptions, JobOptions
from constrain.jobs.sources import ConstraintSource, as_constraint, learned_constraint
from constrain.jobs.splitting import Splitter
from constrain.jobs.task import Task
from constrain.schema import JsonSchema, SchemaSource, load_schema

if TYPE_CHECKING:  # only a local model needs torch
    from constrain.jobs.local.backend import LocalBackend
    from constrain.jobs.remote.backend import RemoteBackend
    from constrain.runtime.engine import Engine

_OneDocument = str | bytes | Document | PathLike[str]
_Documents = _OneDocument | Iterable[_OneDocument]

_LONGEST_PATH = 1000


class Model:
    """Made by `load` or `connect`. Use it from one thread at a time."""

    def __init__(self, backend: "LocalBackend | RemoteBackend") -> None:
        self.backend = backend

    @property
    def engine(self) -> "Engine":
        """Only a local model has one."""
        engine: Engine = self.backend.engine  # type: ignore[union-attr]
        return engine

    @keywords_of(ExtractOptions)
    def extract(self, schema: SchemaSource | None, documents: _Documents, options: ExtractOptions) -> Job:
        """One record per document, lazily and in order. With a Pydantic class, `data` is an instance.

        A file that clearly holds several documents gives a record for each, unless `split` is "none".
        With a `schema_column`, each row brings its own schema, and `schema` is for those that bring none.
        A learned model knows its schema, so there `schema` may be None.
        Values are grounded unless `ground` is False or the model is behind an endpoint.
        """
        task = self.task(schema, options)
        listed = _listed(documents, self.backend.sees)
        return Job(self.driver(), task, listed, Splitter(options, task.scope))

    @keywords_of(ClassifyOptions)
    def classify(self, labels: LabelSource | None, documents: _Documents, options: ClassifyOptions) -> Job:
        """One record per document, lazily and in order, whose `data` is a label, or with `multi` a list.

        `labels` is a list, a mapping from each to its description, or the Path of a label file.
        With a learned model it may be None.
        It warns if some labels or examples have to be left out of the prompt.
        """
        return Job(self.driver(), self.task(labels, options), _listed(documents, sees=False))

    @keywords_of(GenerateOptions, without=("explain", "think"))
    def generate(self, constraint: ConstraintSource, prompt: str, options: GenerateOptions) -> str:
        """The text of one answer. It warns if the answer had to be closed for the model."""
        if not isinstance(prompt, str):
            raise InputError(f"a prompt is a str, not {type(prompt).__name__}; generate_records takes many")
        constraint = as_constraint(constraint)
        (record,) = Job(self.driver(), self.task(constraint, options), [Document("the prompt", prompt)])
        if record.error:
            raise (InputError if not record.tokens.prompt else ModelError)(record.error.message)
        if record.status == "shortened":
            warnings.warn("the model did not finish, and its answer was closed for it", stacklevel=3)
        return str(record.text if isinstance(constraint, JsonSchema) else record.data)

    @keywords_of(GenerateOptions)
    def generate_records(
        self, constraint: ConstraintSource, prompts: _Documents, options: GenerateOptions
    ) -> Job:
        """One record per prompt, lazily and in order. With `explain`, each has its `steps`."""
        return Job(self.driver(), self.task(constraint, options), _listed(prompts, self.backend.sees))

    def task(self, constraint: Any, options: JobOptions) -> Task:
        """A task for `Driver.submit`. The class of `options` names the job.

        `constraint` is what that job's method takes first: a schema, labels, or any constraint.
        """
        options = self.backend.support.settle(options)
        if constraint is None and self.backend.is_local and self.engine.learned:
            constraint = learned_constraint(self.engine.learned, options)
        if isinstance(options, GenerateOptions):
            constraint = as_constraint(constraint)
        elif isinstance(options, ClassifyOptions):
            if not isinstance(constraint, LabelSet):
                constraint = LabelSet(constraint, options)
            elif replace(self.backend.support.settle(constraint.options), ranker=options.ranker) != options:
                raise InputError("a LabelSet has its own options; pass those with it")
        elif constraint is not None:
            constraint = load_schema(constraint)
        elif options.schema_column is None:
            raise InputError("give a schema, or the column that holds each row's own")
        task = self.backend.task(constraint, options)
        for notice in task.notices:
            warnings.warn(notice, stacklevel=4)  # the user's call, past the method and its wrapper
        return task

    def driver(self) -> Driver:
        """A new driver, for a program that gets its documents one by one and needs no order among them."""
        return Driver(self.backend.executor())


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
    if not cast("LocalBackend", loaded.backend).is_light:
        loaded.engine.load()
    return loaded


def unloaded(model: str | None, **options: Any) -> Model:
    """Like `load`, but the weights are loaded only when a job needs them."""
    from constrain.jobs.local.backend import LocalBackend
    from constrain.runtime.engine import Engine

    return Model(LocalBackend(Engine(model, **options)))


def connect(
    url: str,
    model: str | None = None,
    *,
    api: Literal["openai", "anthropic"] | None = None,
    concurrency: int = 8,
    timeout: float = 300,
    api_key: str | None = None,
) -> Model:
    """A model behind a server; by default, the only one that it lists. Raises InputError or ModelError.

    Without `api_key`, OpenAI gets OPENAI_API_KEY, Anthropic gets ANTHROPIC_API_KEY, and any other server
    gets CONSTRAIN_API_KEY. `timeout` is in seconds, for each request.
    """
    from constrain.endpoints import open_endpoint
    from constrain.jobs.remote.backend import RemoteBackend

    return Model(RemoteBackend(open_endpoint(url, model, api, timeout, api_key), concurrency))


def _listed(documents: _Documents, sees: bool) -> Iterable[str | Document]:
    documents = read_documents(documents) if isinstance(documents, PathLike) else documents
    if isinstance(documents, Inputs):
        return documents.for_model(sees)
    if isinstance(documents, ReadAhead):  # a job asks it whether a document is ready
        return documents
    if hasattr(documents, "columns") and not isinstance(documents, Document):  # it would give their names
        raise InputError("a table is no list of documents; pass its column of texts, such as frame['text']")
    if isinstance(documents, IOBase):  # it would give its lines
        raise InputError("an open file is no list of documents; pass its Path, or what it reads")
    documents = [documents] if isinstance(documents, str | bytes | Document) else documents
    return _with_files_read(documents, sees)


def _with_files_read(given: Iterable[_OneDocument], sees: bool) -> Iterator[str | Document]:
    for position, item in enumerate(given):
        if isinstance(item, PathLike):
            yield from (
                read_documents(item).for_model(sees)
                if Path(item).is_dir()
                else Inputs([Path(item)], ReadOptions(pictures=sees))
            )
        elif isinstance(item, bytes):
            yield document_of_bytes(str(position), item, ReadOptions(pictures=sees))
        else:
            if isinstance(item, str) and _names_files(item):
                advice = f"to read that, pass Path({item!r}) or read_documents({item!r})"
                warnings.warn(
                    f"the text {item!r} names a file or a folder; {advice}", stacklevel=_users_level()
                )
            yield item


def _users_level() -> int:
    """For a warning from a generator, which lies deeper in some jobs than in others."""
    modules = (frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_stack(sys._getframe(1)))
    return next((level for level, name in enumerate(modules, 1) if not name.startswith("constrain.")), 1)


def _names_files(text: str) -> bool:
    is_pattern = re.fullmatch(r"[\w./\\-]*\*\.\w+", text)
    return len(text) < _LONGEST_PATH and bool(is_pattern or os.path.exists(text))  # noqa: PTH110
