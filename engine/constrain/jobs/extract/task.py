"""Extraction on a local model: one record per document, by one schema or by the schema in each row."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from constrain.documents import Document, Problem
from constrain.documents.chunks import Chunk
from constrain.grounding.cells import Look, look_of, with_soft_wraps
from constrain.grounding.cursor import FieldPath
from constrain.grounding.evidence import Evidence, Output, evidence
from constrain.grounding.guide import Guide
from constrain.grounding.mentions import Mentions
from constrain.jobs.answers import Attempt, checked, on_its_page, with_repair
from constrain.jobs.extract.long_documents import chunks_of, joined
from constrain.jobs.extract.relevance import Relevance, kind_of
from constrain.jobs.extract.row_schemas import RowSchemas
from constrain.jobs.local.task import LocalTask, Setup
from constrain.jobs.options import ExtractOptions
from constrain.jobs.prompts.chat import Chat
from constrain.jobs.prompts.instructions import instructions_for, worked_examples
from constrain.jobs.task import Plan, together
from constrain.results import Record
from constrain.results.values import values_in
from constrain.runtime.engine import Engine
from constrain.schema import JsonSchema
from constrain.schema.verbatim import Site, has_verbatim_marks


@dataclass(frozen=True)
class SchemaSetup(Setup):
    constraint: JsonSchema
    root: Site
    example_values: Collection[object]  # an answer that repeats one may have been copied from the prompt
    example_looks: Mapping[FieldPath, Sequence[Look]]  # where each field stands in the examples


class Extraction(LocalTask):
    options: ExtractOptions

    def __init__(self, engine: Engine, schema: JsonSchema | None, options: ExtractOptions) -> None:
        """With `options.schema_column`, `schema` serves the rows that bring none."""
        super().__init__(engine, schema, options)
        self.default = None if schema is None else self._set_up(schema)
        self._setups = RowSchemas(options.schema_column, self.default, self._set_up)
        self._relevance = Relevance(engine)
        if options.allow_none and schema and not kind_of(schema):
            self.notices.append(
                'to tell documents of another kind, give the schema a "title" that names its own'
            )

    def plan(self, document: Document, blank: Record) -> Plan[Record | Problem]:
        setup = self.check_pictures(document) or self._setups.of(document)
        if isinstance(setup, Problem):
            return setup
        chunks = chunks_of(self.engine, setup, document, self.options)
        if isinstance(chunks, Problem):
            return chunks
        if self.options.allow_none and not (yield from self._relevance.fits(setup.constraint, document)):
            return replace(blank, status="no_match")
        if len(chunks) == 1:
            record = yield from self._read_whole(setup, document, blank)
        else:
            record = yield from self._read_in_chunks(setup, document, chunks, blank)
        return on_its_page(record, document)

    def guide(self, setup: SchemaSetup, text: str) -> tuple[Guide | None, Callable[[Output], Evidence]]:
        mentions, guide = Mentions(text, self.options.date_order), None
        root = setup.root if text.strip() else None  # a picture alone has no text to find values in
        if root and setup.is_grounded:
            guide = Guide(root, mentions, self.vocabulary, bool(self.options.ground), setup.example_looks)
        return guide, lambda output: evidence(output, mentions, root, setup.example_values)

    def _set_up(self, schema: JsonSchema) -> SchemaSetup:
        examples, jump_forward = worked_examples(schema, self.options.examples), self.compile(schema)
        is_grounded = self.options.ground or has_verbatim_marks(schema.normal_form)
        shown = [(with_soft_wraps(text) if is_grounded else text, answer) for text, answer in examples]
        chat = Chat(self.engine.checkpoint, instructions_for(schema, self.options.instructions), shown)
        root = Site.root(schema.normal_form)
        return SchemaSetup(schema, jump_forward, chat, is_grounded, root, *_values_and_looks(examples))

    def _read_whole(self, setup: SchemaSetup, document: Document, blank: Record) -> Plan[Record]:
        def attempt(turns: list[str]) -> Plan[Attempt | None]:
            answer = yield from self.answer(setup, turns, blank.source.index, document.pictures)
            if isinstance(answer, Problem) and len(turns) > 1:
                return None  # the context has no room for another try
            record = checked(setup.constraint, answer, blank)
            return Attempt(record, record.text or "", record.error)

        return with_repair(attempt, document.text, {"validator_failed": self.options.repair})

    def _read_in_chunks(
        self, setup: SchemaSetup, document: Document, chunks: Sequence[Chunk], blank: Record
    ) -> Plan[Record]:
        text, batch_size, answers = document.text, self.engine.batch_size, []
        for first in range(0, len(chunks), batch_size):
            answers += yield from together(
                self.answer(setup, [chunk.text(text)], blank.source.index, chunk.pictures)
                for chunk in chunks[first : first + batch_size]
            )
        return checked(setup.constraint, joined(setup.constraint, text, chunks, answers), blank)


def _values_and_looks(examples: Sequence[tuple[str, str]]) -> tuple[set[object], dict[FieldPath, list[Look]]]:
    values: set[object] = set()
    looks: dict[FieldPath, list[Look]] = defaultdict(list)
    for text, answer in examples:
        mentions, data = Mentions(text), answer.encode()
        for value in values_in(data):
            if value.is_leaf and isinstance(scalar := value.read(data), str | Decimal):
                values.add(scalar)
                if span := next(mentions.spans(scalar), None):
                    path = tuple(key if isinstance(key, str) else None for key in value.path)
                    looks[path].append(look_of(text, span[0]))
    return values, looks
