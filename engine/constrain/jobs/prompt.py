"""What the model is told for an extraction. All of it comes before the document, and is shared."""

from collections.abc import Sequence

from pydantic import BaseModel

from constrain.documents import Example
from constrain.errors import InputError
from constrain.jobs.outline import Outline
from constrain.schema import JsonSchema
from constrain.schema.subschema import exact


def instructions_for(schema: JsonSchema, extra: str | None) -> str:
    outline = Outline(schema.normal_form)
    if outline.is_object:
        task = "Extract these fields from the document. Reply with one JSON object and nothing else."
    else:
        task = f"Extract this from the document: {outline.kind}. Reply with JSON and nothing else."
    return "\n".join(filter(None, [task, outline.description, *outline.fields(), extra]))


def worked_examples(schema: JsonSchema, examples: Sequence[Example]) -> list[tuple[str, str]]:
    """Each example's text and answer. Raises InputError for an answer that breaks the schema."""
    outline, turns = Outline(schema.normal_form), []
    for number, example in enumerate(examples, 1):
        data = example.data
        if isinstance(data, BaseModel):
            data = data.model_dump(mode="json", by_alias=True)
        answer = outline.answer(exact(data))
        if objection := schema.judge.objection(answer):
            raise InputError(f"the example {example.name or number} does not fit the schema: {objection}")
        turns.append((example.text, answer))
    return turns
