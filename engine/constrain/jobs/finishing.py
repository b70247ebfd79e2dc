"""What happens to a whole document's answer after any extractor, and before it becomes a record."""

from collections.abc import Callable
from dataclasses import replace

from constrain.documents import Document, Problem
from constrain.extraction.carried import without_carried_rows
from constrain.extraction.evidence import Answer
from constrain.extraction.mentions.document import Mentions
from constrain.jobs.options import ExtractOptions
from constrain.results.values import parsed
from constrain.schema import JsonSchema
from constrain.schema.outline import Outline

Step = Callable[[Answer, Document], Answer]


class Finisher:
    """Made once for each schema. Raises InputError if an option does not fit the schema."""

    def __init__(self, schema: JsonSchema, options: ExtractOptions) -> None:
        self._schema, self._outline = schema, Outline(schema.normal_form)
        self._date_order = options.date_order
        # A step comes after those whose values it should judge.
        self._steps: list[Step] = [
            _as_legible,
            without_carried_rows,
        ]

    def finish(self, answer: Answer | Problem, document: Document) -> Answer | Problem:
        """The guarantee comes first: a step whose values break the schema is left out."""
        if isinstance(answer, Problem):
            return answer
        if not answer.mentions:
            answer = answer._replace(mentions=Mentions(document.text, self._date_order))
        for step in self._steps:
            changed = step(answer, document)
            if changed.text != answer.text:
                changed = changed._replace(text=self._outline.answer(parsed(changed.text)))
                if self._schema.objection(changed.text):
                    continue
            answer = changed
        return answer


def _as_legible(answer: Answer, document: Document) -> Answer:
    """Lowers each value's confidence as far as OCR was unsure of its words."""
    if not document.layout:
        return answer
    lowered = {
        at: replace(field, confidence=round(field.confidence * document.layout.legibility(field.span), 4))
        for at, field in answer.fields.items()
        if field.span and field.confidence
    }
    return answer._replace(fields=answer.fields | lowered)
