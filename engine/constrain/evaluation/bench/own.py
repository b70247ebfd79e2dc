"""Contenders on our own driver: with the constraint, and with the same prompt and no constraint."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import cast

from constrain.documents import Document, Problem
from constrain.endpoints.endpoint import Question
from constrain.endpoints.executor import Call
from constrain.evaluation.bench.case import RETRIES, BenchReply, Case, Contender, Round
from constrain.grammar.text import ANY_REPLY
from constrain.jobs.answers import Attempt, checked, with_repair
from constrain.jobs.job import Job
from constrain.jobs.local.extraction import Extraction
from constrain.jobs.local.task import LocalTask, LocalWriter
from constrain.jobs.model import Model
from constrain.jobs.options import DecodingOptions, Options
from constrain.jobs.prompts.chat import Chat
from constrain.jobs.prompts.instructions import answer_instructions, instructions_for, worked_examples
from constrain.jobs.task import Task
from constrain.results import Record
from constrain.runtime.plans import Plan
from constrain.schema import JsonSchema


def constrained(model: Model, case: Case) -> Contender:
    task = model.task(case.constraint, case.options)
    run = partial(_run, model, task, isinstance(case.constraint, JsonSchema))
    return Contender(run, task.description()["compile_ms"])


def unconstrained(model: Model, case: Case, name: str) -> Contender:
    task = _Unconstrained(model, case, RETRIES if name == "retry" else 0)
    return Contender(lambda documents: Round(_run(model, task, False, documents).replies))


def prompting(model: Model, case: Case) -> tuple[Chat, bool]:
    """The chat of the constrained run, and whether that run shows documents with soft wraps."""
    if not isinstance(case.constraint, JsonSchema):
        return Chat(model.engine.checkpoint, *_prefix(case)), False
    setup = cast(Extraction, model.task(case.constraint, case.options)).default
    assert setup
    return setup.writer.chat, setup.writer.wraps


def _run(model: Model, task: Task, is_json: bool, documents: Sequence[Document]) -> Round:
    driver, replies = model.driver(), []
    for record in Job(driver, task, documents):
        text = (record.text if is_json else record.data) or ""  # a rejected record has a `text` too
        replies.append(
            BenchReply(text, record.tokens.output, record.latency_ms, record.status == "shortened")
        )
    return Round(replies, driver.mask_seconds)


class _Unconstrained(Task):
    """A record's `data` is the reply as text, whether it is valid or not."""

    def __init__(self, model: Model, case: Case, retries: int) -> None:
        super().__init__("", None, Options())
        self._case, self._retries, self._is_local = case, retries, model.backend.is_local
        if self._is_local:
            task = LocalTask(model.engine, ANY_REPLY, DecodingOptions(max_tokens=case.max_tokens))
            self._writer = LocalWriter(task, ANY_REPLY, *prompting(model, case))
        else:
            self._instructions, self._examples = _prefix(case)

    def plan(self, document: Document, blank: Record) -> Plan[Record | Problem]:
        def attempt(turns: list[str]) -> Plan[Attempt]:
            record = yield from (self._ask_locally if self._is_local else self._ask_endpoint)(turns, blank)
            failure = self._case.failure(record.data) if record.is_valid else None
            return Attempt(
                record, record.data, Problem("invalid_reply", failure.message) if failure else None
            )

        return with_repair(attempt, document.text, {"invalid_reply": self._retries}, wanted="answer alone")

    def _ask_locally(self, turns: list[str], blank: Record) -> Plan[Record]:
        document = Document(blank.id, turns[0])
        answer = yield from self._writer.answer(document, blank.source.index, turns[1:])
        return checked(ANY_REPLY, answer, blank)

    def _ask_endpoint(self, turns: list[str], blank: Record) -> Plan[Record]:
        turns = [*chain(*self._examples), *turns]
        call = Call(Question(self._instructions, turns, max_tokens=self._case.max_tokens))
        yield [call]
        if (problem := call.reply.problem) and problem.code != "cut_off":
            return replace(blank, error=problem)
        return replace(blank, status="shortened" if problem else "ok", data=call.reply.text)


def _prefix(case: Case) -> tuple[str, list[tuple[str, str]]]:
    """The instructions, and each example's text and answer."""
    constraint = case.constraint
    if isinstance(constraint, JsonSchema):
        return instructions_for(constraint, case.instructions), worked_examples(constraint, case.examples)
    return answer_instructions(constraint, case.instructions), [
        (example.text, str(example.data)) for example in case.examples
    ]
