"""Contenders in our own loop: with the constraint, and with the same prompt and none."""

from collections.abc import Sequence
from typing import Any

from constrain.documents import Document
from constrain.evaluation.bench.case import RETRIES, Case, Contender, Reply, Round, correction
from constrain.grammar.text import Regex
from constrain.jobs.chat import Chat
from constrain.jobs.constrained import ConstrainedTask, Setup
from constrain.jobs.errands import Plan
from constrain.jobs.extract import Extraction
from constrain.jobs.job import Job, checked
from constrain.jobs.model import Model
from constrain.jobs.options import Options
from constrain.jobs.prompt import answer_instructions
from constrain.results import Record
from constrain.runtime.engine import Engine
from constrain.schema import JsonSchema

_ANY_TEXT = Regex(r"[\s\S]*")


def constrained(model: Model, case: Case) -> Contender:
    def job(documents: Sequence[Document]) -> Job:
        if isinstance(case.constraint, JsonSchema):
            options: dict[str, Any] = {"max_tokens": case.max_tokens, "ground": case.ground}
            return model.extract(
                case.constraint, documents, instructions=case.instructions, examples=case.examples, **options
            )
        return model.classify(
            case.constraint,
            documents,
            ranker=case.ranker,
            instructions=case.instructions,
            examples=case.examples,
        )

    def run(documents: Sequence[Document]) -> Round:
        running = job(documents)
        replies = [_reply(record, isinstance(case.constraint, JsonSchema)) for record in running]
        report = running.report()
        return Round(replies, (report["mask_us_per_token"] or 0) * report["tokens"]["output"] / 1e6)

    return Contender(run, job(()).report()["compile_ms"])


def unconstrained(engine: Engine, case: Case, name: str) -> Contender:
    task = _Free(engine, case, RETRIES if name == "retry" else 0)
    return Contender(lambda documents: Round([_reply(record, False) for record in Job(task, documents)]))


def prompting(engine: Engine, case: Case) -> tuple[Chat, bool]:
    """The chat of the constrained run, and whether its documents have soft wraps."""
    if isinstance(case.constraint, JsonSchema):
        options = Options(
            instructions=case.instructions, examples=case.examples, ground=case.ground is not False
        )
        setup = Extraction(engine, case.constraint, options).default
        assert setup
        return setup.chat, setup.is_grounded
    turns = [(example.text, str(example.data)) for example in case.examples]
    return Chat(engine.checkpoint, answer_instructions(case.constraint, case.instructions), turns), False


class _Free(ConstrainedTask):
    def __init__(self, engine: Engine, case: Case, retries: int) -> None:
        self._case, self._retries = case, retries
        self._chat, self._wraps = prompting(engine, case)
        super().__init__(engine, _ANY_TEXT, Options(max_tokens=case.max_tokens))

    def chat_for(self, constraint: Any) -> Chat:
        return self._chat

    def plan(self, setup: Setup, document: Document, blank: Record) -> Plan[Record]:
        setup, turns = setup._replace(is_grounded=self._wraps), [document.text]
        while True:
            record = checked(
                setup.constraint, (yield from self.answer(setup, turns, blank.source.index)), blank
            )
            failure = self._case.failure(record.data) if record.is_valid else None
            if not failure or len(turns) > 2 * self._retries:
                return record
            turns += [record.data, correction(failure)]


def _reply(record: Record, is_json: bool) -> Reply:
    text = (record.text if is_json else record.data) or ""  # a rejected one's candidate too
    return Reply(text, record.tokens.output, record.latency_ms, record.status == "shortened")
