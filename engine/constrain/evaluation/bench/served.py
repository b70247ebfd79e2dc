"""Contenders behind an endpoint that is told no schema."""

from collections.abc import Sequence
from dataclasses import replace

from constrain.documents import Document
from constrain.endpoints.endpoint import Question
from constrain.errors import InputError
from constrain.evaluation.bench.case import IN_OUR_LOOP, RETRIES, Case, Contender, Reply, Round, correction
from constrain.jobs.job import Job
from constrain.jobs.options import Options
from constrain.jobs.prompt import answer_instructions, instructions_for, worked_examples
from constrain.jobs.remote.calls import Conversation
from constrain.jobs.remote.forms import Form
from constrain.jobs.remote.server import Server
from constrain.jobs.remote.task import RemoteTask
from constrain.results import Record
from constrain.schema import JsonSchema


def served(server: Server, case: Case, name: str) -> Contender:
    if name not in IN_OUR_LOOP:
        raise InputError(f"{name} needs a local model; with an endpoint, compare: {', '.join(IN_OUR_LOOP)}")
    task = _Free(server, case, RETRIES if name == "retry" else 0)

    def run(documents: Sequence[Document]) -> Round:
        records = Job(task, documents)
        return Round(
            [Reply(r.data or "", r.tokens.output, r.latency_ms, r.status == "shortened") for r in records]
        )

    return Contender(run)


class _Free(RemoteTask):
    def __init__(self, server: Server, case: Case, retries: int) -> None:
        self._case, self._retries, constraint = case, retries, case.constraint
        if isinstance(constraint, JsonSchema):
            told, examples = (
                instructions_for(constraint, case.instructions),
                worked_examples(constraint, case.examples),
            )
        else:
            told = answer_instructions(constraint, case.instructions)
            examples = [(example.text, str(example.data)) for example in case.examples]
        form, self._opening = Form(constraint, told, (), False), [turn for pair in examples for turn in pair]
        super().__init__(server.endpoint, server.concurrency, lambda _: form, Options(), {})

    def converse(self, form: Form, document: Document, blank: Record) -> Conversation:
        turns = [*self._opening, document.text]
        for _ in range(1 + self._retries):
            reply = yield Question(form.instructions, turns, max_tokens=self._case.max_tokens)
            if reply.problem and reply.problem.code != "cut_off":
                return replace(blank, error=reply.problem)
            if not (failure := self._case.failure(reply.text)):
                break
            turns = [*turns, reply.text.strip() or "{}", correction(failure)]
        return replace(blank, status="shortened" if reply.problem else "ok", data=reply.text)
