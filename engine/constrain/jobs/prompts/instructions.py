"""The instructions and worked examples. They come before the document, so the prefix cache holds them."""

import re
from decimal import Decimal
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from constrain.errors import InputError
from constrain.grammar.text import Choices
from constrain.jobs.options import ExampleSource, as_examples
from constrain.schema import JsonSchema
from constrain.schema.explicit_nulls import ExplicitNulls
from constrain.schema.outline import Outline
from constrain.schema.subschema import exact
from constrain.schema.tools import Tools

_MOST_CHOICES = 200  # a longer list is left out of the prompt, and only the mask enforces it
# Two lines of words with no label, and no amount in the first.
_MAY_WRAP = re.compile(
    r"^(?![^\n]*\d[.,]\d\d)([^\n:]*[^\s,:])\n(?=(?=[^\n]*[^\W\d]{3})[^\n:]*$)", re.MULTILINE
)


def instructions_for(schema: JsonSchema, extra: str | None, lists_fields: bool = True) -> str:
    """A model that has learned the schema needs no list of its fields."""
    if not lists_fields:
        return "\n".join(filter(None, ["Extract JSON.", extra]))
    outline = Outline(schema.normal_form)
    if outline.is_object:
        task = "Extract these fields from the document. Reply with one JSON object and nothing else."
    else:
        task = f"Extract this from the document: {outline.kind}. Reply with JSON and nothing else."
    fields = outline.fields()
    abstain = (
        "Write null for what the document does not say." if any("or null)" in f for f in fields) else None
    )
    return "\n".join(filter(None, [outline.description, task, *fields, abstain, extra]))


def with_soft_wraps(text: str) -> str:
    """For the prompt. A small model ends a value at every line end, unless it has a space to copy there."""
    return _MAY_WRAP.sub(r"\1 \n", text)


def answer_instructions(constraint: object, extra: str | None) -> str:
    """The instructions of `generate`. A pattern or a grammar is not shown, since it tells a model little."""
    lines: list[str] = []
    if isinstance(constraint, Tools):
        lines = ['Call one of these tools. Reply with {"name": ..., "arguments": {...}} and nothing else.']
        lines += listed_tools(constraint)
    elif isinstance(constraint, JsonSchema):
        outline = Outline(constraint.normal_form)
        what = "one JSON object with these fields," if outline.is_object else f"JSON ({outline.kind})"
        lines = [outline.description, f"Reply with {what} and nothing else.", *outline.fields()]
    elif isinstance(constraint, Choices) and len(constraint.labels) <= _MOST_CHOICES:
        listed = (f"- {_described(label, constraint.descriptions.get(label))}" for label in constraint.labels)
        lines = ["Reply with one of these and nothing else:", *listed]
    return "\n".join(filter(None, [*lines, extra]))


def listed_tools(tools: Tools) -> list[str]:
    return [
        line
        for name, schema in tools.parameters.items()
        for line in (_described(name, tools.descriptions[name]), *Outline(schema.normal_form).fields())
    ]


def _described(name: str, description: str | None) -> str:
    return f"{name}: {' '.join(description.split())}" if description else name


def worked_examples(schema: JsonSchema, examples: ExampleSource) -> list[tuple[str, str]]:
    """Each example's text and answer. Raises InputError for an answer that breaks the schema."""
    outline, pairs = Outline(schema.normal_form), []
    original = schema.original if isinstance(schema, ExplicitNulls) else schema
    for number, example in enumerate(as_examples(examples), 1):
        data = exact(as_json(example.data))
        if objection := original.objection(outline.answer(data)):
            raise InputError(f"the example {example.name or number} does not fit the schema: {objection}")
        pairs.append(
            (example.text, outline.answer(schema.filled(data) if isinstance(schema, ExplicitNulls) else data))
        )
    return pairs


def as_json(data: Any) -> Any:
    """`data` as Pydantic would serialise it, except that a Decimal stays a number."""
    if isinstance(data, BaseModel):
        data = data.model_dump(by_alias=True)
    if isinstance(data, dict):
        return {key: as_json(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [as_json(item) for item in data]
    return data if isinstance(data, Decimal) else to_jsonable_python(data, fallback=repr)
