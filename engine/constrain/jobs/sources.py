"""What counts as a constraint."""

from typing import Any, TypeAlias

from constrain.errors import ConstraintError, InputError
from constrain.grammar.gbnf import Grammar
from constrain.grammar.text import Choices, Regex
from constrain.jobs.options import ClassifyOptions, JobOptions
from constrain.results.learned import Learned
from constrain.schema import JsonSchema, SchemaSource, load_schema

AnyConstraint: TypeAlias = JsonSchema | Regex | Grammar | Choices
ConstraintSource: TypeAlias = AnyConstraint | SchemaSource


def learned_constraint(learned: Learned, options: JobOptions) -> Any:
    """The schema or the labels that a learned model takes if it is given none."""
    learned.require("classify" if isinstance(options, ClassifyOptions) else "extract")
    if learned.job == "classify":
        return Choices(learned.labels)
    if learned.schema is None:
        raise InputError(f"{learned.folder}: it has no schema.json, so give the schema")
    if learned.validated_by:
        raise InputError(
            f"{learned.folder}: its schema.json lacks the validators of the class {learned.validated_by}, "
            "so give that class as the schema, or the file to do without them"
        )
    return learned.schema


def as_constraint(source: Any) -> AnyConstraint:
    if isinstance(source, Regex | Grammar | Choices):
        return source
    if isinstance(source, list | tuple | set):
        raise ConstraintError("a list is not a constraint: pass Choices(labels) or Tools(definitions)")
    return load_schema(source)
