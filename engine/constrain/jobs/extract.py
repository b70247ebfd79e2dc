"""The extraction job: one record per document, by one schema or by the schema in each row."""

from collections import defaultdict
from dataclasses import replace
from decimal import Decimal
from typing import Any

from constrain.documents import Document, Problem
from constrain.grounding.cells import Look, look_of, with_soft_wraps
from constrain.grounding.guide import FieldPath
from constrain.grounding.mentions import Mentions
from constrain.jobs.chat import Chat
from constrain.jobs.constrained import ConstrainedTask, Setup
from constrain.jobs.errands import Plan, together
from constrain.jobs.job import checked, on_its_page
from constrain.jobs.long_documents import joined, parts_of
from constrain.jobs.options import Options
from constrain.jobs.prompt import instructions_for, worked_examples
from constrain.jobs.relevance import Relevance
from constrain.jobs.row_schemas import RowSchemas
from constrain.results import Record
from constrain.results.values import values_in
from constrain.runtime.engine import Engine
from constrain.schema import JsonSchema
from constrain.schema.verbatim import Site, has_verbatim_marks


class Extraction(ConstrainedTask):
    def __init__(
        self, engine: Engine, schema: JsonSchema | None, options: Options, schema_column: str | None = None
    ) -> None:
        """With a `schema_column`, `schema` is for the rows that bring none."""
        super().__init__(engine, schema, options)
        self._column, self._relevance = schema_column, Relevance(engine)
        self._setups = RowSchemas(schema_column, self.default, self.set_up)

    def _is_grounded(self, constraint: JsonSchema) -> bool:
        return self.options.ground or has_verbatim_marks(constraint.normal_form)

    def chat_for(self, constraint: JsonSchema) -> Chat:
        turns = worked_examples(constraint, self.options.examples)
        if self._is_grounded(constraint):
            turns = [(with_soft_wraps(text), answer) for text, answer in turns]
        return Chat(self.engine.checkpoint, instructions_for(constraint, self.options.instructions), turns)

    def set_up(self, constraint: Any) -> Setup:
        values: set[object] = set()
        looks: dict[FieldPath, list[Look]] = defaultdict(list)
        for text, answer in worked_examples(constraint, self.options.examples):
            mentions, data = Mentions(text), answer.encode()
            for value in values_in(data):
                if value.is_leaf and isinstance(scalar := value.read(data), str | Decimal):
                    values.add(scalar)
                    if span := next(mentions.spans(scalar), None):
                        path = tuple(key if isinstance(key, str) else None for key in value.path)
                        looks[path].append(look_of(text, span[0]))
        is_grounded = self._is_grounded(constraint)
        setup = super().set_up(constraint)
        root = Site.root(constraint.normal_form)
        return setup._replace(root=root, is_grounded=is_grounded, example_values=values, example_looks=looks)

    def description(self) -> dict[str, Any]:
        return super().description() | ({"schema_column": self._column} if self._column else {})

    def plan(self, setup: Setup, document: Document, blank: Record) -> Plan[Record]:
        assert isinstance(setup.constraint, JsonSchema)
        text, position = document.text, blank.source.index
        parts = parts_of(self.engine, setup, document, self.options)
        if isinstance(parts, Problem):
            return replace(blank, error=parts)
        if self.options.allow_none and not (
            yield from self._relevance.fits(setup.constraint, text, document.pictures)
        ):
            return replace(blank, status="no_match")
        if len(parts) == 1:
            record = yield from super().plan(setup, document, blank)
        else:
            drafts = []
            for first in range(0, len(parts), self.engine.batch_size):
                batch = parts[first : first + self.engine.batch_size]
                drafts += yield from together(
                    self.answer(setup, [part.text(text)], position, part.pictures) for part in batch
                )
            record = checked(setup.constraint, joined(setup, text, parts, drafts), blank)
        return on_its_page(record, document)

    def setup_for(self, document: Document) -> Setup:
        return self._setups.of(document)
