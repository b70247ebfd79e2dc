"""What happens to a whole document's answer after any extractor, and before it becomes a record."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from constrain.documents import Document, Problem
from constrain.extraction.carried import without_carried_rows
from constrain.extraction.empty_cells import with_empty_cells
from constrain.extraction.evidence import Answer
from constrain.extraction.invoices.filling import InvoiceFiller
from constrain.extraction.mentions.document import Mentions
from constrain.extraction.rules.book import RuleBook
from constrain.extraction.rules.formats import FormatChecker
from constrain.extraction.rules.matching import Matcher
from constrain.extraction.rules.rereading import Reader, with_missed_rows
from constrain.extraction.rules.step import ruled
from constrain.jobs.options import ExtractOptions
from constrain.results.learned import Learned
from constrain.results.values import parsed
from constrain.runtime.plans import Plan
from constrain.schema import JsonSchema
from constrain.schema.outline import Outline
from constrain.schema.verbatim import SchemaNode

Step = Callable[[Answer, Document], Answer]


class Finisher:
    """Made once for each schema. Raises InputError if an option does not fit the schema."""

    def __init__(self, schema: JsonSchema, options: ExtractOptions, learned: Learned | None = None) -> None:
        """`learned` is the model, if it has learned this schema."""
        self._schema, self._outline = schema, Outline(schema.normal_form)
        self._date_order = options.date_order
        self._book = RuleBook(schema, options.rule, options.rules, learned.rules if learned else ())
        self._rules: Step = partial(ruled, self._book)
        # A step comes after those whose values it should judge.
        self._steps: list[Step] = [
            _as_legible,
            without_carried_rows,
            FormatChecker(schema, options.rules, keeps_spelling=bool(learned or options.examples)),
            partial(with_empty_cells, SchemaNode.root(schema.normal_form)),
            InvoiceFiller(schema, options.rules),
            self._rules,
            Matcher(schema, options.lists),
        ]

    def finished(self, answer: Answer | Problem, document: Document, read: Reader) -> Plan[Answer | Problem]:
        """As `finish`, but a table that falls short of its total is read again, in stretches, by `read`."""
        result = self.finish(answer, document)
        if isinstance(result, Problem) or isinstance(answer, Problem) or document.pictures:
            return result
        if not any(entry.reason in ("rule_failed", "rows_missing") for entry in result.review):
            return result
        at = self._steps.index(self._rules)
        answer = self._run(self._steps[:at], answer._replace(mentions=result.mentions), document)
        fuller = yield from with_missed_rows(self._book, answer, document, read)
        return self._run([lambda *_: fuller, *self._steps[at:]], answer, document) if fuller else result

    def finish(self, answer: Answer | Problem, document: Document) -> Answer | Problem:
        if isinstance(answer, Problem):
            return answer
        if not answer.mentions:
            answer = answer._replace(mentions=Mentions(document.text, self._date_order))
        return self._run(self._steps, answer, document)

    def _run(self, steps: Sequence[Step], answer: Answer, document: Document) -> Answer:
        """The guarantee comes first: a step whose values break the schema is left out."""
        for step in steps:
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
