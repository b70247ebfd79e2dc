"""Extraction on a local model: one record per document, by one schema or by the schema in each row."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from constrain.documents import Document, Problem
from constrain.documents.chunks import Chunk
from constrain.extraction.evidence import Answer, example_values, with_evidence
from constrain.extraction.extractor import Extractor
from constrain.extraction.generate.extractor import GeneratingExtractor
from constrain.extraction.reading import in_chunks
from constrain.extraction.row_schemas import RowSchemas
from constrain.jobs.answers import Attempt, checked, on_its_page, with_doubts, with_repair
from constrain.jobs.finishing import Finisher
from constrain.jobs.local.relevance import Relevance, kind_of
from constrain.jobs.local.task import LocalTask, LocalWriter
from constrain.jobs.options import ExtractOptions, unless_given
from constrain.jobs.prompts.chat import Chat
from constrain.jobs.prompts.instructions import instructions_for, with_soft_wraps, worked_examples
from constrain.results import Record
from constrain.runtime.engine import Engine
from constrain.runtime.plans import Plan
from constrain.schema import JsonSchema
from constrain.schema.explicit_nulls import ExplicitNulls
from constrain.schema.verbatim import SchemaNode


class SchemaSetup(NamedTuple):
    schema: JsonSchema
    root: SchemaNode
    writer: LocalWriter
    extractor: Extractor
    example_values: Collection[object]  # an answer that repeats one may have been copied from the prompt
    finisher: Finisher


class Extraction(LocalTask):
    options: ExtractOptions

    def __init__(self, engine: Engine, schema: JsonSchema | None, options: ExtractOptions) -> None:
        """With `options.schema_column`, `schema` serves the rows that bring none."""
        super().__init__(engine, schema, options)
        self.is_adapted = bool(options.adapter) and engine.checkpoint.fits_bundled
        self._learned = engine.learned
        self._min_confidence = options.min_confidence
        if self._learned and schema and self._learned.knows(schema):
            self._min_confidence = unless_given(options.min_confidence, self._learned.min_confidence)
        elif self._learned and schema:
            self.notices.append(f"{self.model} has learned another schema, so its threshold is not used")
        self.default = None if schema is None else self._set_up(schema)
        self._setups = RowSchemas(options.schema_column, self.default, self._set_up)
        self.relevance = Relevance(engine)
        if options.allow_none and schema and not kind_of(schema):
            self.notices.append(
                'to tell documents of another kind, give the schema a "title" that names its own'
            )

    def description(self) -> dict[str, Any]:
        return super().description() | {"adapter": self.is_adapted}

    def plan(self, document: Document, blank: Record) -> Plan[Record | Problem]:
        setup = self.check_pictures(document) or self._setups.of(document)
        if isinstance(setup, Problem):
            return setup
        chunks = setup.extractor.chunks(document)
        if isinstance(chunks, Problem):
            return chunks
        if self.options.allow_none and not (yield from self.relevance.fits(setup.schema, document)):
            return replace(blank, status="no_match")

        def read_again(part: Document) -> Plan[Answer | Problem]:
            return self._answer(setup, part, setup.extractor.chunks(part), blank.source.index)

        def attempt(turns: list[str]) -> Plan[Attempt | None]:
            answer = yield from self._answer(setup, document, chunks, blank.source.index, turns[1:])
            if isinstance(answer, Problem) and len(turns) > 1:
                return None  # the context has no room for another try
            answer = yield from setup.finisher.finished(answer, document, read_again)
            record = checked(setup.schema, answer, blank)
            return Attempt(record, record.text or "", record.error)

        retries = self.options.repair if len(chunks) == 1 else 0
        record = yield from with_repair(attempt, document.text, {"validator_failed": retries})
        return with_doubts(on_its_page(record, document), self._min_confidence)

    def answer(self, document: Document, seed: int = 0) -> Plan[Answer | Problem]:
        """For the task's own schema, before any rule or validator has seen it."""
        setup = self.default
        assert setup
        return self._answer(setup, document, setup.extractor.chunks(document), seed)

    def _set_up(self, schema: JsonSchema) -> SchemaSetup:
        options, checkpoint, asked = self.options, self.engine.checkpoint, ExplicitNulls(schema)
        examples = worked_examples(asked, options.examples)
        learned = self._learned if self._learned and self._learned.knows(schema) else None
        instructions = instructions_for(asked, options.instructions, not learned or learned.lists_fields)
        chat = Chat(checkpoint, instructions, [(with_soft_wraps(text), answer) for text, answer in examples])
        writer = LocalWriter(self, asked, chat, wraps=True)
        extractor = GeneratingExtractor(asked, writer, checkpoint, bool(options.ground), options.date_order)
        values = example_values(answer for _, answer in examples)
        root = SchemaNode.root(schema.normal_form)
        return SchemaSetup(schema, root, writer, extractor, values, Finisher(schema, options, learned))

    def _answer(
        self,
        setup: SchemaSetup,
        document: Document,
        chunks: Sequence[Chunk] | Problem,
        seed: int,
        turns: Sequence[str] = (),
    ) -> Plan[Answer | Problem]:
        def of_chunk(chunk: Document) -> Plan[Answer | Problem]:
            found = yield from setup.extractor.extract(chunk, seed, turns)
            if isinstance(found, Problem):
                return found
            # A picture alone has no text that could lack a value.
            return with_evidence(found, setup.root if chunk.text.strip() else None, setup.example_values)

        self.loop().keep(setup.writer.chat.prefix)
        return in_chunks(of_chunk, setup.schema, document, chunks, self.engine.batch_size)
