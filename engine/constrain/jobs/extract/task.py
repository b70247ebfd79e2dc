"""Extraction on a local model: one record per document, by one schema or by the schema in each row."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

from constrain.documents import Document, Problem
from constrain.documents.chunks import Chunk
from constrain.grounding.candidates import Candidates
from constrain.grounding.evidence import Evidence, Output, evidence
from constrain.grounding.guide import Guide
from constrain.grounding.mentions import Mentions
from constrain.grounding.scoring.looks import values_and_looks
from constrain.grounding.scoring.scorer import Scorer, fitted_scorer
from constrain.jobs.answers import Attempt, checked, on_its_page, with_doubts, with_repair
from constrain.jobs.extract.long_documents import chunks_of, tokens_of_a_row
from constrain.jobs.extract.merge import joined
from constrain.jobs.extract.relevance import Relevance, kind_of
from constrain.jobs.extract.row_schemas import RowSchemas
from constrain.jobs.local.task import LocalTask, Setup
from constrain.jobs.options import ExtractOptions, unless_given
from constrain.jobs.prompts.chat import Chat
from constrain.jobs.prompts.instructions import instructions_for, with_soft_wraps, worked_examples
from constrain.jobs.reading.reader import Inquiry, Reader
from constrain.jobs.reading.reading import Reading
from constrain.jobs.task import Plan, together
from constrain.results import Record
from constrain.runtime.decoding.generation import Decoding, Generation
from constrain.runtime.engine import Engine
from constrain.schema import JsonSchema
from constrain.schema.verbatim import Site, has_verbatim_marks


@dataclass(frozen=True)
class SchemaSetup(Setup):
    constraint: JsonSchema
    root: Site
    example_values: Collection[object]  # an answer that repeats one may have been copied from the prompt
    row_size: int
    reader: Reader | None  # None without `ground`


class Extraction(LocalTask):
    options: ExtractOptions

    def __init__(self, engine: Engine, schema: JsonSchema | None, options: ExtractOptions) -> None:
        """With `options.schema_column`, `schema` serves the rows that bring none."""
        super().__init__(engine, schema, options)
        self._learned = engine.learned
        self._min_confidence = options.min_confidence
        if self._learned and schema and self._learned.knows(schema):
            self._min_confidence = unless_given(options.min_confidence, self._learned.min_confidence)
        elif self._learned and schema:
            self.notices.append(
                f"{self.model} has learned another schema, so its prompt, scorer and threshold are not used"
            )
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
        chunks = self.chunks(setup, document, self.engine.loop().context)
        if isinstance(chunks, Problem):
            return chunks
        if self.options.allow_none and not (yield from self._relevance.fits(setup.constraint, document)):
            return replace(blank, status="no_match")
        self.engine.loop().keep(setup.chat.prefix)
        if setup.reader:
            setup.reader.prepare()
        if len(chunks) == 1:
            record = yield from self._read_whole(setup, document, blank)
        else:
            record = yield from self._read_in_chunks(setup, document, chunks, blank)
        return with_doubts(on_its_page(record, document), self._min_confidence)

    def chunks(self, setup: SchemaSetup, document: Document, context: int) -> list[Chunk] | Problem:
        return chunks_of(self.engine.checkpoint, context, setup, setup.row_size, document, self.options)

    def write(
        self, setup: SchemaSetup, prompt: list[int], decoding: Decoding, document: Document
    ) -> Plan[tuple[Generation, Callable[[Output], Evidence]]]:
        """The scorer decides the values that it can. The model then writes the rest, if anything is left."""
        text, pictures = document.text, document.pictures
        found = Candidates(Mentions(text, self.options.date_order, document.layout))
        root = setup.root if text.strip() else None  # a picture alone has no text to find values in
        inquiry, reading, guide = None, None, None
        if root and setup.reader and not pictures:  # with pictures, each question would read them anew
            inquiry = Inquiry(setup.reader, prompt)
            reading = Reading(setup.reader, found, inquiry, decoding)
        if root and setup.is_grounded:
            script = (yield from reading.script()) if reading else ()
            guide = Guide(root, found, self.vocabulary, bool(self.options.ground), script)
        generation = Generation(prompt, setup.jump_forward, decoding, text, guide, pictures)
        generation.follows = inquiry and inquiry.asker.latest
        yield [generation]
        decided = reading.decided if reading else {}
        return generation, lambda output: evidence(
            output, found.mentions, root, setup.example_values, decided
        )

    def _set_up(self, schema: JsonSchema) -> SchemaSetup:
        examples, jump_forward = worked_examples(schema, self.options.examples), self.compile(schema)
        is_grounded = self.options.ground or has_verbatim_marks(schema.normal_form)
        shown = [(with_soft_wraps(text) if is_grounded else text, answer) for text, answer in examples]
        learned = self._learned if self._learned and self._learned.knows(schema) else None
        lists_fields = not learned or learned.lists_fields
        scorer = Scorer(**learned.scorer) if learned and learned.scorer else fitted_scorer()
        chat = Chat(
            self.engine.checkpoint, instructions_for(schema, self.options.instructions, lists_fields), shown
        )
        root, (values, looks) = Site.root(schema.normal_form), values_and_looks(examples)
        reader = None
        if self.options.ground:
            reader = Reader(self.engine, root, chat, jump_forward, scorer, looks)
            reader.belongings.is_useful &= lists_fields  # the reverse question is about that list
        row_size = tokens_of_a_row(root, lambda text: len(self.engine.checkpoint.encode(text)))
        return SchemaSetup(schema, jump_forward, chat, is_grounded, root, values, row_size, reader)

    def _read_whole(self, setup: SchemaSetup, document: Document, blank: Record) -> Plan[Record]:
        def attempt(turns: list[str]) -> Plan[Attempt | None]:
            answer = yield from self.answer(setup, document, blank.source.index, turns[1:])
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
                self.answer(setup, chunk.of(document), blank.source.index)
                for chunk in chunks[first : first + batch_size]
            )
        return checked(setup.constraint, joined(setup.constraint, text, chunks, answers), blank)
