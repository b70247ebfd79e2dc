"""From a document to a conversation with a server, and from that to a record."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from constrain.documents import Document, Problem
from constrain.endpoints.endpoint import Question, Reply
from constrain.endpoints.executor import Call
from constrain.grounding.evidence import Output, evidence
from constrain.grounding.mentions import Mentions
from constrain.jobs.answers import Answer, Attempt, checked, on_its_page, with_doubts, with_repair
from constrain.jobs.options import DecodingOptions, ExtractOptions, Options
from constrain.jobs.remote.forms import Form
from constrain.jobs.task import Plan, Task
from constrain.results import Record
from constrain.schema.verbatim import Site

_RETRIES = 2  # after a reply that does not fit the schema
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

        def attempt(turns: list[str]) -> Plan[Attempt]:
            reply = yield from self._ask(form, turns, blank.source.index)
            record = self._record(form, reply, document, blank)
            return Attempt(record, reply.text, record.error)

        repair = self.options.repair if isinstance(self.options, ExtractOptions) else 0
        retries = {"invalid_reply": _RETRIES, "validator_failed": repair}
        return (yield from with_repair(attempt, document.text, retries))

    def _ask(self, form: Form, turns: list[str], position: int) -> Plan[Reply]:
        """If the server turns the schema down and takes the plain one, later documents start with that."""
        options, sent, plain = self._decoding, form.outbound, form.plain
        seed = (options.seed * 1_000_003 + position) % 2**31
        sampling = options.max_tokens, options.temperature, seed, isinstance(options, ExtractOptions)
        question = Question(form.instructions, form.examples + turns, sent.schema, sent.is_strict, *sampling)
        fallback = question._replace(schema=plain.schema, is_strict=plain.is_strict)
        call = Call(question, fallback if plain.schema != sent.schema else None)
        yield [call]
        if call.question is fallback and not call.reply.problem:
            form.outbound = plain
        return call.reply

    def _record(self, form: Form, reply: Reply, document: Document, blank: Record) -> Record:
        if reply.problem and reply.problem.code not in ("refused", "cut_off"):
            return replace(blank, error=reply.problem)
        text, objection = form.read(reply.text)
        if problem := reply.problem or (Problem("invalid_reply", objection[:500]) if objection else None):
            return replace(blank, status="rejected", text=text, error=problem)
        # Only extracted values are expected in the document, and marked if they are not there.
        options = self.options if isinstance(self.options, ExtractOptions) else None
        root, output = (
            Site.root(form.schema.normal_form) if options else None,
            Output(text.encode(), [0], [], None),
        )
        fields, review = evidence(output, Mentions(document.text), root, form.example_values)
        confidences = form.confidences(reply)
        rated = {at: replace(field, confidence=confidences.get(at)) for at, field in fields.items()}
        record = on_its_page(checked(form.constraint, Answer(text, rated, review, True), blank), document)
        return with_doubts(record, options.min_confidence) if options else record
