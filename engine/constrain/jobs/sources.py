"""What counts as a constraint."""

from typing import Any, TypeAlias

from constrain.errors import ConstraintError
from constrain.grammar.gbnf import Grammar
from constrain.grammar.text import Choices, Regex
from constrain.schema import JsonSchema, SchemaSource, load_schema

AnyConstraint: TypeAlias = JsonSchema | Regex | Grammar | Choices
ConstraintSource: TypeAlias = AnyConstraint | SchemaSource


def as_constraint(source: Any) -> AnyConstraint:
    if isinstance(source, Regex | Grammar | Choices):
        return source
    if isinstance(source, list | tuple | set):
        raise ConstraintError("a list is not a constraint: pass Choices(labels) or Tools(definitions)")
    return load_schema(source)
