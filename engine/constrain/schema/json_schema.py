"""The JSON Schema constraint."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any, Literal

from pydantic import BaseModel

from constrain.errors import ConstraintError
from constrain.grammar.rules import Symbol
from constrain.schema.judge import Judge
from constrain.schema.layout import LAYOUTS
from constrain.schema.lower import Lowering
from constrain.schema.normalise import Normaliser
from constrain.schema.pydantic_schema import schema_of_class
from constrain.schema.subschema import SchemaDocument, exact

_ALL_BYTES = frozenset(range(256))


class JsonSchema:
    """A JSON Schema, or a Pydantic class, as a constraint.

    The "fixed" layout is the one to generate with: declared key order, one spelling for all but free
    text. The "any" layout takes JSON however it is written. `name` goes in front of error messages.
    """

    def __init__(
        self, schema: Any, layout: Literal["fixed", "any"] = "fixed", *, name: str | None = None
    ) -> None:
        if layout not in LAYOUTS:
            raise ConstraintError(f'the layout is "fixed" or "any", not {layout!r}')
        self.layout, self.name = layout, name
        is_class = isinstance(schema, type) and issubclass(schema, BaseModel)
        self.model_class: type[BaseModel] | None = schema if is_class else None
        with self._named_errors():
            self.schema = schema_of_class(schema) if is_class else schema

    def lower(self, alphabet: frozenset[int] = _ALL_BYTES) -> tuple[Symbol, ...]:
        normaliser = self.normal_form
        with self._named_errors():
            return Lowering(normaliser, LAYOUTS[self.layout](alphabet, normaliser.document.draft)).symbols()

    @cached_property
    def normal_form(self) -> Normaliser:
        with self._named_errors():
            return Normaliser(SchemaDocument(exact(self.schema)), self.layout == "fixed")

    @cached_property
    def judge(self) -> Judge:
        return Judge(self.schema)

    @cached_property
    def sha256(self) -> str:
        """Key order counts, since it sets the order of the output."""
        return hashlib.sha256(json.dumps(exact(self.schema), default=repr).encode()).hexdigest()

    @contextmanager
    def _named_errors(self) -> Iterator[None]:
        prefix = f"{self.name}: " if self.name else ""
        try:
            yield
        except RecursionError:
            raise ConstraintError(f"{prefix}the schema is nested too deeply") from None
        except ConstraintError as error:
            raise ConstraintError(f"{prefix}{error}") from None
