"""From a document to a conversation with a server, and from that to a record."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from constrain.documents import Document, Problem
from constrain.endpoints.endpoint import Endpoint, Question, Reply
from constrain.errors import ConstrainError
from constrain.grounding.evidence import Output, evidence
from constrain.grounding.mentions import Mentions
from constrain.jobs.job import blank_record, checked, on_its_page, with_error
from constrain.jobs.options import Options
from constrain.jobs.remote.calls import Call, CallLoop, Conversation
from constrain.jobs.remote.forms import Form
from constrain.jobs.stream import Work
from constrain.results import Field, Record
from constrain.results.merge import Answer
from constrain.schema.verbatim import Site

_RETRIES = 2  # of a reply that does not fit the schema


class RemoteTask:
    def __init__(
        self,
        endpoint: Endpoint,
        concurrency: int,
        form_for: Callable[[Document], Form],
        options: Options,
        about: dict[str, Any],
        extracts: bool = False,
    ) -> None:
        """`about` is for the report. If it `extracts`, values that the document lacks are marked."""
        self._endpoint, self._concurrency, self._form_for = endpoint, concurrency, form_for
        self._options, self._about, self._extracts = options, about, extracts

    def loop(self) -> CallLoop:
        return CallLoop(self._endpoint, self._concurrency)

    def description(self) -> dict[str, Any]:
        return self._about

    def start(self, position: int, document: Document) -> Call | Problem:
        if problem := document.check():
            return problem
        if document.pictures:
            return Problem("no_text", "it is given as pictures, and an endpoint is sent only text")
        try:
            form = self._form_for(document)
        except ConstrainError as error:
            return Problem("bad_schema", str(error))
        return Call(self.converse(form, document, blank_record(position, document, self._endpoint.model)))

    def record(self, work: Work[Call]) -> Record:
        position, document, call = work
        if isinstance(call, Problem):
            return with_error(blank_record(position, document, self._endpoint.model), document, call)
        record = replace(
            call.record, tokens=call.tokens, latency_ms=round(1e3 * (call.stopped - call.started))
        )
        return with_error(record, document, record.error) if record.error else record

    def converse(self, form: Form, document: Document, blank: Record) -> Conversation:
        options, turns = self._options, [*form.turns, document.text]
        tries_left = {"invalid_reply": _RETRIES, "validator_failed": options.repair}
        seed = (options.seed * 1_000_003 + blank.source.index) % 2**31
        while True:
            asked = Question(
                form.instructions, turns, None, False, options.max_tokens, options.temperature, seed
            )
            told = form.outbound
            reply = yield asked._replace(schema=told.schema, is_strict=told.is_strict)
            if (
                reply.is_bad_request and told.schema != form.plain.schema
            ):  # as for a pattern it cannot compile
                reply = yield asked._replace(schema=form.plain.schema, is_strict=form.plain.is_strict)
                form.outbound = form.outbound if reply.problem else form.plain
            record = self._judged(form, reply, document, blank)
            if not record.error or not tries_left.get(record.error.code):
                return record
            tries_left[record.error.code] -= 1
            objection = f"That is wrong: {record.error.message}\nReply with the corrected JSON."
            turns = [*turns, reply.text.strip() or "{}", objection]

    def _judged(self, form: Form, reply: Reply, document: Document, blank: Record) -> Record:
        if reply.problem and reply.problem.code not in ("refused", "cut_off"):
            return replace(blank, error=reply.problem)
        text, objection = form.read(reply.text)
        if problem := reply.problem or (Problem("invalid_reply", objection[:500]) if objection else None):
            return replace(blank, status="rejected", text=text, error=problem)
        root = Site.root(form.schema.normal_form) if self._extracts else None
        fields, review = evidence(Output(text.encode(), [0], [], None), Mentions(document.text), root)
        unrated = {at: Field(None, field.span, field.page) for at, field in fields.items()}
        record = checked(form.constraint, Answer(text, unrated, review, True), blank)
        return on_its_page(record, document)
