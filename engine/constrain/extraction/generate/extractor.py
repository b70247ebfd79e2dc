"""The extractor in which a language model writes the record, and the document is evidence."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from constrain.automaton.explanation import ExplainedStep
from constrain.documents import Document, Problem
from constrain.documents.chunks import Chunk
from constrain.extraction.extractor import Extracted
from constrain.extraction.generate.candidates import Candidates
from constrain.extraction.generate.chunks import TokenBudget, chunks_of, tokens_of_a_row
from constrain.extraction.generate.guide import Guide
from constrain.extraction.generate.normalising import normalised
from constrain.extraction.generate.output import Output
from constrain.extraction.generate.predictions import predictions
from constrain.extraction.mentions.dates import DateOrder
from constrain.extraction.mentions.document import Mentions
from constrain.results.values import parsed
from constrain.runtime.decoding.steering import Steering
from constrain.runtime.model.checkpoint import Checkpoint
from constrain.runtime.plans import Plan
from constrain.schema.explicit_nulls import ExplicitNulls
from constrain.schema.outline import Outline
from constrain.schema.verbatim import SchemaNode, has_verbatim_marks


class Written(NamedTuple):
    output: Output
    thinking: str | None = None
    steps: tuple[ExplainedStep, ...] = ()


class AnswerWriter(Protocol):
    """A model with its prompt and its mask."""

    def room(self) -> TokenBudget: ...

    def write(
        self, document: Document, seed: int, turns: Sequence[str], steering: Steering | None
    ) -> Plan[Written | Problem]: ...


class GeneratingExtractor:
    def __init__(
        self,
        asked: ExplicitNulls,
        writer: AnswerWriter,
        checkpoint: Checkpoint,
        ground: bool,
        date_order: DateOrder | None,
    ) -> None:
        self._asked, self._writer, self._checkpoint = asked, writer, checkpoint
        self._ground, self._date_order = ground, date_order
        schema = asked.original.normal_form
        self._root, self._outline, self._has_marks = (
            SchemaNode.root(schema),
            Outline(schema),
            has_verbatim_marks(schema),
        )
        self._row_size = tokens_of_a_row(self._root, checkpoint)

    def chunks(self, document: Document) -> list[Chunk] | Problem:
        return chunks_of(document, self._checkpoint, self._writer.room(), self._row_size)

    def extract(self, document: Document, seed: int, turns: Sequence[str] = ()) -> Plan[Extracted | Problem]:
        candidates, guide = Candidates(Mentions(document.text, self._date_order)), None
        has_text = bool(document.text.strip())  # a picture alone has none to find values in
        if has_text and (self._ground or self._has_marks):
            spellings = self._checkpoint.vocabulary.token_bytes
            guide = Guide(self._root, candidates, spellings, self._ground, self._has_marks)
        written = yield from self._writer.write(document, seed, turns, guide)
        if isinstance(written, Problem):
            return written
        output = written.output
        own = parsed(output.text), output.by_value()
        versions = [normalised(*own, self._root, candidates.mentions)] if self._ground and has_text else []
        for data, tokens in (*versions, own):  # the schema may forbid what the document means
            data = self._asked.restored(data)
            if not (objection := self._asked.original.objection(text := self._outline.answer(data))):
                found = predictions(data, tokens, candidates, self._root)
                return Extracted(text, found, candidates.mentions, output.cut_at is None, written.thinking)
        return Problem("invalid_output", f"the validator objects: {objection}")
