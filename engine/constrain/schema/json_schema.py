"""The JSON Schema constraint."""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

from constrain.errors import ConstraintError
from constrain.grammar.rules import ALL_BYTES, Symbol
from constrain.schema.lowering.layout import LAYOUTS
from constrain.schema.lowering.lower import Lowering
from constrain.schema.normal_form.normalise import Normaliser
from constrain.schema.pydantic_schema import fixed_day, has_validators, schema_of_class
from constrain.schema.subschema import SchemaDocument, exact, json_text
from constrain.schema.validator import SchemaValidator

RULES = "x-rules"


class JsonSchema:
    """A JSON Schema, or a Pydantic class, as a constraint.

    The layout says how the JSON may be written. "fixed" is for generating: keys come in the order declared,
    and everything but free text has one spelling. "any" accepts JSON however it is written. `name` goes in
    front of error messages. `path` is the schema's file, which a `$ref` needs to reach other files.
    """

    def __init__(
        self,
        schema: Any,
        layout: Literal["fixed", "any"] = "fixed",
        *,
        name: str | None = None,
        path: str | PathLike[str] | None = None,
    ) -> None:
        if layout not in LAYOUTS:
            raise ConstraintError(f'the layout is "fixed" or "any", not {layout!r}')
        self.layout, self.name = layout, name
        self.path = None if path is None else Path(path)
        self._files: Mapping[str, Any] = {}  # by URI, those that need not be read
        is_class = isinstance(schema, type) and issubclass(schema, BaseModel)
        self.model_class: type[BaseModel] | None = schema if is_class else None
        with self.named_errors():
            self.schema = schema_of_class(schema) if is_class else schema

    def stored(self) -> dict[str, Any]:
        """JSON from which `from_stored` makes the schema again, without the files that it refers to."""
        if self.path is None:
            return {"root": exact(self.schema)} | ({"class": self.name or ""} if self.model_class else {})
        root, *_ = (files := self.normal_form.document.files)
        others = {uri: contents for uri, contents in files.items() if uri != root}
        return {"root": files[root]} | ({"path": str(self.path.resolve()), "files": others} if others else {})

    @staticmethod
    def from_stored(stored: Mapping[str, Any]) -> "JsonSchema":
        schema = JsonSchema(stored["root"], path=stored.get("path"))
        schema._files = stored.get("files", {})
        return schema

    def __getstate__(self) -> dict[str, Any]:
        """Leaves out the compiled parts. They compare by identity, so they work in only one process."""
        return {name: value for name, value in vars(self).items() if name not in ("normal_form", "validator")}

    def lower(self, alphabet: frozenset[int] = ALL_BYTES) -> tuple[Symbol, ...]:
        normaliser = self.normal_form
        with self.named_errors():
            return Lowering(normaliser, LAYOUTS[self.layout](alphabet, normaliser.document.draft)).symbols()

    @cached_property
    def normal_form(self) -> Normaliser:
        with self.named_errors():
            normaliser = self.read()
            normaliser.raise_refusal()
            return normaliser

    def read(self) -> Normaliser:
        """Read the keywords. Unlike `normal_form`, this collects refusals and does not raise them."""
        return Normaliser(SchemaDocument(exact(self.schema), self.path, self._files), self.layout == "fixed")

    @cached_property
    def validator(self) -> SchemaValidator:
        return SchemaValidator(self.normal_form.document)

    def objection(self, text: str | bytes) -> str | None:
        """Why this JSON text is not valid, by the independent validator, or None if it is."""
        return self.validator.objection(text)

    @cached_property
    def sha256(self) -> str:
        """A hash of the schema. It depends on key order, since that sets the order of the output."""
        return hashlib.sha256("".join(map(json_text, self.files_without_rules())).encode()).hexdigest()

    def files_without_rules(self) -> list[Any]:
        """Rules change no answer's shape, so a run or a learned model outlasts a change in them."""
        holders = {id(own.contents) for own in self.normal_form.children}

        def bare(value: Any) -> Any:
            if isinstance(value, dict):
                return {
                    key: bare(inner)
                    for key, inner in value.items()
                    if key != RULES or id(value) not in holders
                }
            return [*map(bare, value)] if isinstance(value, list) else value

        return [*map(bare, self.normal_form.document.files.values())]

    @property
    def lasting_sha256(self) -> str:
        """A hash that is the same on any day.

        `sha256` may not be, because a PastDate or a FutureDate puts today's date in a class's schema.
        """
        if self.model_class is None:
            return self.sha256
        with fixed_day():
            return JsonSchema(self.model_class).sha256

    @property
    def validated_by(self) -> str | None:
        """The name of its Pydantic class, if that has code of its own to check a record."""
        own = self.model_class
        return own.__name__ if own and has_validators(own.__pydantic_core_schema__) else None

    @contextmanager
    def named_errors(self) -> Iterator[None]:
        """Put the schema's name in front of any ConstraintError that is raised inside."""
        prefix = f"{self.name}: " if self.name else ""
        try:
            yield
        except RecursionError:
            raise ConstraintError(f"{prefix}the schema is nested too deeply") from None
        except ConstraintError as error:
            raise ConstraintError(f"{prefix}{error}") from None


class Json(JsonSchema):
    """Any JSON object, as in the "JSON mode" of hosted models."""

    def __init__(self, layout: Literal["fixed", "any"] = "fixed") -> None:
        super().__init__({"type": "object"}, layout)
