"""From a document to a conversation with a server, and from that to a record."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from constrain.documents import Document, Problem
from constrain.documents.chunks import split
from constrain.endpoints.endpoint import EndpointReply, Question
from constrain.endpoints.executor import Call
from constrain.extraction.evidence import Answer, with_evidence
from constrain.extraction.extractor import Extracted
from constrain.extraction.generate.candidates import Candidates
from constrain.extraction.generate.predictions import plain_predictions, predictions
from constrain.extraction.mentions.document import Mentions
from constrain.extraction.merge import joined
from constrain.jobs.answers import Attempt, checked, on_its_page, with_doubts, with_repair
from constrain.jobs.options import DecodingOptions, ExtractOptions, Options
from constrain.jobs.remote.forms import Form
from constrain.jobs.task import Task
from constrain.results import Record
from constrain.results.values import parsed
from constrain.runtime.plans import Plan
from constrain.schema.verbatim import SchemaNode

_RETRIES = 2  # after a reply that does not fit the schema
_SMALLEST_SPLIT = 1000  # characters; with fewer, the fault lies with the instructions
_FormFor = Callable[[Document], Form | Problem]


class RemoteTask(Task):
    """Extraction, classification or generation. They differ mainly in the form that they send."""

    def __init__(self, constraint: Any, options: Options, form_for: _FormFor, server: dict[str, Any]) -> None:
        super().__init__(server["model"], constraint, options)
        self._form_for, self._server = form_for, server
        self._decoding = options if isinstance(options, DecodingOptions) else DecodingOptions()

    def description(self) -> dict[str, Any]:
        return self._server | super().description()

    def plan(self, document: Document, blank: Record) -> Plan[Record | Problem]:
        if document.pictures:
            return Problem("no_text", "it is given as pictures, and an endpoint is sent only text")
        form = self._form_for(document)
        if isinstance(form, Problem):
            return form
        record = yield from self._read(form, form.constraint, document, blank)
        if isinstance(self.options, ExtractOptions):
            return with_doubts(on_its_page(record, document), self.options.min_confidence)
        return on_its_page(record, document)

    def _read(self, form: Form, constraint: Any, document: Document, blank: Record) -> Plan[Record]:
        """`constraint` has the user's validators. It is None for a chunk, whose answer is not whole."""
        replies: list[EndpointReply] = []

        def attempt(turns: list[str]) -> Plan[Attempt]:
            replies.append(reply := (yield from self._ask(form, turns, blank.source.index)))
            record = yield from self._record(form, constraint, reply, document, blank)
            return Attempt(record, reply.text, None if reply.is_prompt_cut else record.error)

        is_extraction = isinstance(self.options, ExtractOptions)
        retries = {"invalid_reply": _RETRIES, "validator_failed": getattr(self.options, "repair", 0)}
        record = yield from with_repair(attempt, document.text, retries)
        is_too_long = replies[-1].is_prompt_cut or (record.error and record.error.code == "too_long")
        if is_too_long and is_extraction and len(document.text) > _SMALLEST_SPLIT:
            return (yield from self._read_in_chunks(form, constraint, document, blank))
        if replies[-1].is_prompt_cut:
            cause = (
                f"the server read only {replies[-1].prompt_tokens:,} tokens of the prompt; raise its context"
            )
            return replace(record, source=replace(record.source, unread=(*record.source.unread, cause)))
        return record

    def _read_in_chunks(self, form: Form, constraint: Any, document: Document, blank: Record) -> Plan[Record]:
        """A server does not tell its context, so a chunk that is still too long is split again."""
        chunks, answers, unread = (
            split(document.text, len(document.text) * 3 // 5, len),
            [],
            dict[str, None](),
        )
        for chunk in chunks:
            part = yield from self._read(form, None, chunk.of(document), blank)
            if not part.is_valid:
                return replace(part, fields={}, review=[])
            answers.append(Answer(part.text or "", part.fields, part.review, True))
            unread |= dict.fromkeys(part.source.unread)
        blank = replace(blank, source=replace(blank.source, unread=tuple(unread)))
        answer = joined(form.schema, document.text, chunks, answers)
        return (yield from self._finished(form, constraint, answer, document, blank))

    def _ask(self, form: Form, turns: list[str], position: int) -> Plan[EndpointReply]:
        """If the server turns a schema down and takes a plainer one, later documents start with that."""
        options, ways = self._decoding, form.ways
        seed = (options.seed * 1_000_003 + position) % 2**31
        sampling = options.max_tokens, options.temperature, seed, isinstance(options, ExtractOptions)
        call = Call(
            *(
                Question(form.instructions, form.examples + turns, way.schema, way.is_strict, *sampling)
                for way in ways
            )
        )
        yield [call]
        if not call.reply.problem:
            form.ways = form.ways[-len(call.fallbacks) - 1 :]
        return call.reply

    def _record(
        self, form: Form, constraint: Any, reply: EndpointReply, document: Document, blank: Record
    ) -> Plan[Record]:
        if reply.problem and reply.problem.code not in ("refused", "cut_off"):
            return replace(blank, error=reply.problem)
        text, objection = form.read(reply.text)
        if problem := reply.problem or (Problem("invalid_reply", objection[:500]) if objection else None):
            return replace(blank, status="rejected", text=text, error=problem)
        data, tokens, mentions = parsed(text), form.token_evidence(reply, text), Mentions(document.text)
        # Only extracted values are expected in the document, and marked if they are not there.
        root = SchemaNode.root(form.schema.normal_form) if isinstance(self.options, ExtractOptions) else None
        found = (
            predictions(data, tokens, Candidates(mentions), root)
            if root
            else plain_predictions(data, tokens, mentions)
        )
        answer = with_evidence(Extracted(text, found, mentions), root, form.example_values)
        return (yield from self._finished(form, constraint, answer, document, blank))

    def _finished(
        self, form: Form, constraint: Any, answer: Answer | Problem, document: Document, blank: Record
    ) -> Plan[Record]:
        def read(part: Document) -> Plan[Answer | Problem]:
            record = yield from self._read(form, None, part, blank)
            return record.error or Answer(record.text or "", record.fields, record.review, True)

        if form.finisher and constraint is not None:
            answer = yield from form.finisher.finished(answer, document, read)
        return checked(constraint, answer, blank)
