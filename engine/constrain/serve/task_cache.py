"""The schemas and labels that a request may ask for, and their tasks. Use it in the model's thread.

No request makes it open a file or import a module.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from pathlib import Path, PurePath
from typing import Any

from constrain.deadline import OutOfTimeError, deadline
from constrain.documents.list_fields import has_field
from constrain.documents.name_lists import name_lists
from constrain.errors import ConstraintError
from constrain.grammar.text import Choices
from constrain.jobs.local.learned import LearnedExtraction
from constrain.jobs.model import Model, unloaded
from constrain.jobs.options import ClassifyOptions, ExtractOptions
from constrain.jobs.resume import for_learned
from constrain.jobs.task import Task
from constrain.schema import JsonSchema, Tools
from constrain.schema.files import parse_json
from constrain.schema.load import schema_in_text
from constrain.schema.subschema import json_text
from constrain.schema.verbatim import SchemaNode
from constrain.serve.limits import LONGEST_SCHEMA, MOST_LABELS, SCHEMA_SECONDS

_MOST_KEPT = 32

_Changes = tuple[tuple[str, Any], ...]


class TaskCache:
    """The options' instructions, examples and rules are for the first schema, or else for the labels."""

    def __init__(
        self,
        model: Model,
        schemas: Sequence[JsonSchema],
        labels: Choices | None,
        extracting: ExtractOptions,
        classifying: ClassifyOptions,
    ) -> None:
        self.model, self._labels, self._extracting, self._classifying = model, labels, extracting, classifying
        self._first = schemas[0] if schemas else None
        self._named = {name: schema for schema in reversed(schemas) for name in _names(schema)}
        self.parsed = lru_cache(_MOST_KEPT)(_compiled_schema)
        self.tools = lru_cache(_MOST_KEPT)(_compiled_tools)
        self._extraction = lru_cache(_MOST_KEPT)(self._new_extraction)
        self._classification = lru_cache(_MOST_KEPT)(self._new_classification)
        given = [self._extraction(schema, ()) for schema in schemas]
        given += [self._classification(None, ())] if labels else []
        self.main = given[0] if given else None  # the one whose records are stored
        self._learned: Task | None = None

    def use_learned(self, folder: Path) -> None:
        """From now on, the model that has learned from the server's run does the main task."""
        assert self.main
        engine = self.model.engine
        model = unloaded(str(folder), device=str(engine.device), dtype=str(engine.dtype))
        options = self._extracting if self._first else for_learned(self._classifying)
        task = model.backend.task(self.main.constraint, model.backend.support.settle(options))
        if isinstance(task, LearnedExtraction):
            task.share_writing(self.main)
        task.prepare()
        self._learned = task

    def doing(self, task: Task) -> Task:
        """The task that does this one's work. Any thread may ask."""
        return self._learned if self._learned and (task is self.main or self.is_main(task)) else task

    def extraction(self, schema: Any, changes: Mapping[str, Any]) -> Task:
        if schema is None and not self._first:
            raise ConstraintError("the request has no schema, and the server was started without one")
        text = schema if isinstance(schema, str) else json_text(schema)
        found = self._first if schema is None else self._named.get(text) or self.parsed(text)
        if any(len(names) > MOST_LABELS for names in changes.get("match", {}).values()):
            raise ConstraintError(
                f"a request may have {MOST_LABELS:,} known names; start the server with longer lists"
            )
        changes = {**changes, "match": name_lists(changes["match"])} if "match" in changes else changes
        return self._extraction(found, tuple(sorted(changes.items())))

    def classification(self, choices: Any, changes: Mapping[str, Any]) -> Task:
        if choices is None and not self._labels:
            raise ConstraintError("the request has no choices, and the server was started without them")
        if len(choices or ()) > MOST_LABELS:
            raise ConstraintError(
                f"a request may have {MOST_LABELS:,} choices; start the server with longer lists"
            )
        text = None if choices is None else _within_limit(json_text(choices))
        return self._classification(text, tuple(sorted(changes.items())))

    def is_main(self, task: Task) -> bool:
        """Whether its records answer the same question as the main task's."""
        return self.main is not None and not self.differences(task)

    def differences(self, task: Task) -> list[str]:
        """The names of what sets its question apart from the main task's."""
        assert self.main
        if task.constraint.sha256 != self.main.constraint.sha256:
            return ["choices" if isinstance(task.options, ClassifyOptions) else "schema"]
        asked, stored = task.options.resume_settings(), self.main.options.resume_settings()
        return [name for name in asked | stored if asked.get(name) != stored.get(name)]

    def _new_extraction(self, schema: JsonSchema, changes: _Changes) -> Task:
        options = self._extracting
        if not self._first or schema.sha256 != self._first.sha256:
            root = SchemaNode.root(schema.normal_form)
            lists = [listed for listed in options.lists if has_field(root, listed.key)]
            options = replace(options, match=lists, instructions=None, examples=(), rule=())
        elif self._first.model_class:
            schema = self._first  # so that its validators run
        return self._prepared(schema, replace(options, **dict(changes)))

    def _new_classification(self, text: str | None, changes: _Changes) -> Task:
        options = (
            self._classifying if text is None else replace(self._classifying, instructions=None, examples=())
        )
        return self._prepared(
            self._labels if text is None else Choices(parse_json(text)), replace(options, **dict(changes))
        )

    def _prepared(self, constraint: Any, options: ExtractOptions | ClassifyOptions) -> Task:
        (task := self.model.task(constraint, options)).prepare()
        return task


def _compiled_schema(text: str) -> JsonSchema:
    schema = schema_in_text(_within_limit(text))
    with _in_time(f"the schema takes over {SCHEMA_SECONDS} s to compile; give it to the server at its start"):
        schema.lower()
    return schema


def _compiled_tools(text: str) -> Tools:
    with _in_time(f"the tools take over {SCHEMA_SECONDS} s to compile; send fewer or simpler ones"):
        return Tools(parse_json(_within_limit(text)))


@contextmanager
def _in_time(refusal: str) -> Iterator[None]:
    try:
        with deadline(SCHEMA_SECONDS):
            yield
    except OutOfTimeError:
        raise ConstraintError(refusal) from None


def _within_limit(text: str) -> str:
    if len(text) > LONGEST_SCHEMA:
        raise ConstraintError(
            f"it has {len(text):,} characters, and in a request it may have {LONGEST_SCHEMA:,}"
        )
    return text


def _names(schema: JsonSchema) -> list[str]:
    """As it was given at the start, and for short, its file's or its class's name."""
    short = [schema.model_class.__name__] if schema.model_class else []
    return [
        *filter(None, [schema.name]),
        *short,
        *([PurePath(schema.path).stem, schema.path.name] if schema.path else []),
    ]
