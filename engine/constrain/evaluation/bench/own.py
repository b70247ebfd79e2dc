"""Contenders on our own driver: with the constraint, and with the same prompt and no constraint."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from constrain.documents import Document, Problem
from constrain.endpoints.endpoint import Question
from constrain.endpoints.executor import Call
from constrain.evaluation.bench.case import RETRIES, Case, Contender, Reply, Round
from constrain.grammar.text import Regex
from constrain.jobs.answers import Attempt, with_repair
from constrain.jobs.extract.task import Extraction
from constrain.jobs.job import Job
from constrain.jobs.local.task import LocalTask, Setup
from constrain.jobs.model import Model
from constrain.jobs.options import DecodingOptions, ExtractOptions, Options
from constrain.jobs.prompts.chat import Chat
from constrain.jobs.prompts.instructions import answer_instructions, instructions_for, worked_examples
from constrain.jobs.task import Plan, Task
from constrain.results import Record
from constrain.runtime.engine import Engine
from constrain.schema import JsonSchema

_ANY_TEXT = Regex(r"[\s\S]*")

# Takes the conversation so far, and gives the reply and whether the model finished it.
_Ask = Callable[[list[str]], Plan[tuple[str, bool] | Problem]]


def constrained(model: Model, case: Case) -> Contender:
    def job(documents: Sequence[Document]) -> Job:
        shared: dict[str, Any] = {"instructions": case.instructions, "examples": case.examples}
        if isinstance(case.constraint, JsonSchema):
            return model.extract(
                case.constraint, documents, max_tokens=case.max_tokens, ground=case.ground, **shared
            )
        return model.classify(case.constraint, documents, ranker=case.ranker, **shared)

    def run(documents: Sequence[Document]) -> Round:
        running = job(documents)
        replies = [_reply(record, isinstance(case.constraint, JsonSchema)) for record in running]
        report = running.report()
        return Round(replies, (report["mask_us_per_token"] or 0) * report["tokens"]["output"] / 1e6)

    return Contender(run, job(()).report()["compile_ms"])


def unconstrained(model: Model, case: Case, name: str) -> Contender:
    ask = _ask_locally(model.engine, case) if model.backend.is_local else _ask_endpoint(case)
    task = _Unconstrained(case, ask, RETRIES if name == "retry" else 0)
    return Contender(
        lambda documents: Round([_reply(one, False) for one in Job(model.driver(), task, documents)])
    )


def prompting(engine: Engine, case: Case) -> tuple[Chat, bool]:
    """The chat of the constrained run, and whether that run shows documents with soft wraps."""
    if not isinstance(case.constraint, JsonSchema):
        return Chat(engine.checkpoint, *_prefix(case)), False
    options = ExtractOptions(
        instructions=case.instructions, examples=case.examples, ground=case.ground is not False
    )
    setup = Extraction(engine, case.constraint, options).default
    assert setup
    return setup.chat, setup.is_grounded


class _Unconstrained(Task):
    """A record's `data` is the reply as text, whether it is valid or not."""

    def __init__(self, case: Case, ask: _Ask, retries: int) -> None:
        super().__init__("", Options())
        self._case, self._ask, self._retries = case, ask, retries

    def plan(self, document: Document, blank: Record) -> Plan[Record | Problem]:
        def attempt(turns: list[str]) -> Plan[Attempt]:
            result = yield from self._ask(turns)
            if isinstance(result, Problem):
                return Attempt(replace(blank, error=result), "", None)
            text, is_complete = result
            record = replace(blank, status="ok" if is_complete else "shortened", data=text)
            failure = self._case.failure(text)
            return Attempt(record, text, Problem("invalid_reply", failure.message) if failure else None)

        return with_repair(attempt, document.text, {"invalid_reply": self._retries}, wanted="answer alone")


def _ask_locally(engine: Engine, case: Case) -> _Ask:
    task = LocalTask(engine, _ANY_TEXT, DecodingOptions(max_tokens=case.max_tokens))
    setup = Setup(_ANY_TEXT, task.compile(_ANY_TEXT), *prompting(engine, case))
    setup.chat.check_prefix()

    def ask(turns: list[str]) -> Plan[tuple[str, bool] | Problem]:
        written = yield from task.write(setup, turns, position=0)  # greedy decoding needs no seed
        if isinstance(written, Problem):
            return written
        return written.output.text.decode(), written.is_complete

    return ask


def _ask_endpoint(case: Case) -> _Ask:
    instructions, examples = _prefix(case)
    earlier = [turn for example in examples for turn in example]

    def ask(turns: list[str]) -> Plan[tuple[str, bool] | Problem]:
        call = Call(Question(instructions, [*earlier, *turns], max_tokens=case.max_tokens))
        yield [call]
        if call.reply.problem and call.reply.problem.code != "cut_off":
            return call.reply.problem
        return call.reply.text, not call.reply.problem

    return ask


def _prefix(case: Case) -> tuple[str, list[tuple[str, str]]]:
    """The instructions, and each example's text and answer."""
    constraint = case.constraint
    if isinstance(constraint, JsonSchema):
        return instructions_for(constraint, case.instructions), worked_examples(constraint, case.examples)
    return answer_instructions(constraint, case.instructions), [
        (one.text, str(one.data)) for one in case.examples
    ]


def _reply(record: Record, is_json: bool) -> Reply:
    text = (record.text if is_json else record.data) or ""  # a rejected record has its candidate in `text`
    return Reply(text, record.tokens.output, record.latency_ms, record.status == "shortened")
