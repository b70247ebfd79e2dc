"""What extraction and generation share: from a document to a request, and from its output to a record."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from time import perf_counter
from typing import Any, NamedTuple, TypeAlias, get_args

from pydantic import ValidationError

from constrain.documents import Document, Example, Problem
from constrain.documents.dates import DateOrder
from constrain.documents.document import is_text
from constrain.documents.mentions import Mentions
from constrain.errors import ConstrainError, InputError
from constrain.grammar.gbnf import Grammar
from constrain.grammar.text import Choices, Regex
from constrain.jobs.chat import Chat
from constrain.jobs.job import NOT_NUMBERS, blank_record, with_error
from constrain.jobs.stream import Work
from constrain.results import Record, Tokens
from constrain.results.evidence import Output, evidence, text_evidence
from constrain.runtime.engine import Engine
from constrain.runtime.forcing import Forcer
from constrain.runtime.generation import Decoding, Generation
from constrain.runtime.grounding import Guide
from constrain.runtime.loops import Loop
from constrain.schema import JsonSchema
from constrain.schema.verbatim import Site

AnyConstraint: TypeAlias = JsonSchema | Regex | Grammar | Choices

_DEFAULT_MAX_TOKENS = 8192


@dataclass(frozen=True)
class Options:
    instructions: str | None = None
    examples: Sequence[Example] = ()
    max_tokens: int | None = None
    temperature: float = 0.0
    seed: int = 0
    explain: bool = False
    ground: bool = False
    date_order: DateOrder | None = None

    def __post_init__(self) -> None:
        if self.max_tokens is not None and self.max_tokens < 1:
            raise InputError(f"max_tokens must be at least 1, not {self.max_tokens}")
        if not self.temperature >= 0:
            raise InputError(f"the temperature must be 0 or more, not {self.temperature}")
        if self.date_order not in (None, *get_args(DateOrder)):
            raise InputError(
                f"the date order is one of {', '.join(get_args(DateOrder))}, not {self.date_order!r}"
            )
        if self.instructions and not is_text(self.instructions):
            raise InputError("the instructions hold bytes that are not text")


class Setup(NamedTuple):
    """All that the documents with one constraint have in common."""

    constraint: AnyConstraint
    forcer: Forcer
    chat: Chat
    root: Site | None = None  # if values are to be looked for in the document
    is_grounded: bool = False
    example_values: Collection[object] = ()


class ConstrainedTask:
    """Whatever can be refused is refused on creation, which needs no weights."""

    def __init__(self, engine: Engine, constraint: AnyConstraint | None, options: Options) -> None:
        self.engine, self.options = engine, options
        self._compile_seconds = 0.0
        self._running: dict[int, tuple[Setup, Mentions]] = {}
        self.default = None if constraint is None else self.set_up(constraint)

    def chat_for(self, constraint: Any) -> Chat:
        raise NotImplementedError

    def setup_for(self, document: Document) -> Setup:
        """Raises ConstrainError if the document brings a schema that cannot be used."""
        assert self.default
        return self.default

    def set_up(self, constraint: AnyConstraint) -> Setup:
        if isinstance(constraint, JsonSchema) and constraint.layout != "fixed":
            raise InputError('records are generated in the "fixed" layout')
        start = perf_counter()
        forcer = self.engine.forcer(constraint.sha256, constraint)
        self._compile_seconds += perf_counter() - start
        chat = self.chat_for(constraint)
        chat.check_opening("the field list, instructions and examples")
        return Setup(constraint, forcer, chat)

    def loop(self) -> Loop:
        return self.engine.loop()

    def description(self) -> dict[str, Any]:
        digest = self.default and self.default.constraint.sha256
        own = {"compile_ms": round(1e3 * self._compile_seconds, 1), "schema_sha256": digest}
        return self.engine.description() | own

    def start(self, position: int, document: Document) -> Generation | Problem:
        if problem := document.check():
            return problem
        try:
            setup = self.setup_for(document)
        except ConstrainError as error:
            return Problem("bad_schema", str(error))
        options, context = self.options, self.engine.loop().context
        prompt = setup.chat.prompt(document.text, context)
        if isinstance(prompt, Problem):
            return prompt
        max_tokens = min(options.max_tokens or _DEFAULT_MAX_TOKENS, context - len(prompt))
        seed, is_json = (options.seed % 2**64, position), isinstance(setup.constraint, JsonSchema)
        mentions, guide = Mentions(document.text, options.date_order), None
        if setup.root and setup.is_grounded:
            guide = Guide(setup.root, mentions, self.engine.token_index, options.ground)
        self._running[position] = setup, mentions
        decoding = Decoding(max_tokens, options.temperature, seed, is_json, options.explain)
        return Generation(prompt, setup.forcer, decoding, document.text, guide)

    def record(self, work: Work[Generation]) -> Record:
        position, document, generation = work
        failed = blank_record(position, document, self.engine.checkpoint.name)
        if isinstance(generation, Problem):
            return with_error(failed, document, generation)
        setup, mentions = self._running.pop(position)
        constraint = setup.constraint
        failed = replace(
            failed,
            tokens=Tokens(generation.prompt_length, len(generation.log_probs)),
            latency_ms=round(1e3 * (generation.stopped - generation.started)),
            steps=tuple(generation.steps),
        )
        if generation.stop == "nan":
            return with_error(failed, document, NOT_NUMBERS)
        raw, is_json = bytes(generation.text), isinstance(constraint, JsonSchema)
        if objection := constraint.objection(raw.decode()):
            problem = Problem("invalid_output", f"the validator objects: {objection}")
            return with_error(failed, document, problem)
        output = Output(raw, generation.offsets, generation.log_probs, generation.cut_at)
        fields, review = (
            evidence(output, mentions, setup.root, setup.example_values)
            if is_json
            else text_evidence(output, mentions)
        )
        text = raw.decode() if is_json else json.dumps(raw.decode(), ensure_ascii=False)
        record = replace(failed, text=text, fields=fields, review=review)
        model_class = constraint.model_class if isinstance(constraint, JsonSchema) else None
        try:
            data = model_class.model_validate_json(text) if model_class else json.loads(text)
        except Exception as error:  # the user's validators may raise anything
            problem = Problem("validator_failed", _validator_message(error))
            return with_error(replace(record, status="rejected"), document, problem)
        return replace(record, status="ok" if generation.stop == "finished" else "shortened", data=data)


def _validator_message(error: Exception) -> str:
    if not isinstance(error, ValidationError):
        return f"{type(error).__name__}: {error}"
    return "; ".join(f"#{''.join(f'/{key}' for key in e['loc'])}: {e['msg']}" for e in error.errors())
