"""The library's front door: a model, and the jobs that it runs."""

import os
from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any

from constrain.documents import Document, Example, read_documents, read_examples
from constrain.errors import InputError
from constrain.jobs.extract import Extraction, ExtractOptions
from constrain.jobs.job import Job
from constrain.runtime.engine import Engine
from constrain.schema import SchemaSource, load_schema

_Examples = str | PathLike[str] | Iterable[Example | Mapping[str, Any]]


class Model:
    """Made by `load`. Use it from one thread at a time."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine

    def extract(
        self,
        schema: SchemaSource,
        documents: str | Document | PathLike[str] | Iterable[str | Document],
        *,
        instructions: str | None = None,
        examples: _Examples = (),
        max_tokens: int | None = None,
        temperature: float = 0.0,
        seed: int = 0,
    ) -> Job:
        """One record per document, lazily and in order. With a Pydantic class, `data` is an instance."""
        options = ExtractOptions(instructions, _as_examples(examples), max_tokens, temperature, seed)
        if isinstance(documents, PathLike):
            documents = read_documents(documents)
        documents = [documents] if isinstance(documents, str | Document) else documents
        return Job(self.engine, Extraction(self.engine, load_schema(schema), options), documents)


def load(
    model: str | PathLike[str] | None = None,
    *,
    device: str = "auto",
    dtype: str = "auto",
    batch_size: int | None = None,
) -> Model:
    """A model by its hub name or folder; by default, one that suits the device. Raises ModelError."""
    engine = Engine(None if model is None else os.fspath(model), device, dtype, batch_size)
    engine.loop()
    return Model(engine)


def _as_examples(given: _Examples) -> list[Example]:
    if isinstance(given, str | PathLike):
        return read_examples(given)
    try:
        return [one if isinstance(one, Example) else Example(one["text"], one["data"]) for one in given]
    except (KeyError, TypeError):
        raise InputError('each example is an Example, or a mapping with "text" and "data"') from None
