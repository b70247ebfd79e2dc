"""The extraction job: one record per document, each checked by the independent validator."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from time import perf_counter
from typing import Any

from pydantic import ValidationError

from constrain.automaton import compile
from constrain.documents import Document, Example, Problem
from constrain.documents.document import is_text
from constrain.errors import InputError
from constrain.jobs.chat import Chat
from constrain.jobs.prompt import instructions_for, worked_examples
from constrain.jobs.stream import Work
from constrain.results import Record, Tokens
from constrain.results.evidence import evidence
from constrain.runtime.engine import Engine
from constrain.runtime.forcing import Forcer
from constrain.runtime.generation import Decoding, Generation
from constrain.schema import JsonSchema

_DEFAULT_MAX_TOKENS = 8192


@dataclass(frozen=True)
class ExtractOptions:
    instructions: str | None = None
    examples: Sequence[Example] = ()
    max_tokens: int | None = None
    temperature: float = 0.0
    seed: int = 0

    def __post_init__(self) -> None:
        if self.max_tokens is not None and self.max_tokens < 1:
            raise InputError(f"max_tokens must be at least 1, not {self.max_tokens}")
        if not self.temperature >= 0:
            raise InputError(f"the temperature must be 0 or more, not {self.temperature}")
        if self.instructions and not is_text(self.instructions):
            raise InputError("the instructions hold bytes that are not text")


class Extraction:
    """The task. Whatever can be refused is refused on creation, which needs no weights."""

    def __init__(self, engine: Engine, schema: JsonSchema, options: ExtractOptions) -> None:
        if schema.layout != "fixed":
            raise InputError('records are generated in the "fixed" layout')
        self._engine, self._schema, self._options = engine, schema, options
        checkpoint = engine.checkpoint
        start = perf_counter()
        self._forcer = Forcer(compile(schema, checkpoint.vocabulary), checkpoint.encode)
        self._compile_seconds = perf_counter() - start
        turns = worked_examples(schema, options.examples)
        self._chat = Chat(checkpoint, instructions_for(schema, options.instructions), turns)
        opening = len(self._chat.tokens(""))
        if opening >= checkpoint.context:
            raise InputError(
                f"the field list, instructions and examples take {opening:,} tokens, "
                f"and the context of {checkpoint.name} holds {checkpoint.context:,}"
            )

    def description(self) -> dict[str, Any]:
        return {"compile_ms": round(1e3 * self._compile_seconds, 1), "schema_sha256": self._schema.sha256}

    def start(self, position: int, document: Document) -> Generation | Problem:
        if problem := document.check():
            return problem
        options, context = self._options, self._engine.loop().context
        # No need to tokenise a text that even the longest tokens could not fit in.
        hopeless = len(document.text) > context * self._engine.checkpoint.vocabulary.longest_token
        prompt = [] if hopeless else self._chat.tokens(document.text)
        if hopeless or len(prompt) >= context:
            size = f"{len(document.text):,} characters" if hopeless else f"{len(prompt):,} tokens"
            limit = "the context" if context == self._engine.checkpoint.context else "the free memory"
            return Problem("too_long", f"the prompt has {size}, and {limit} holds {context:,} tokens")
        max_tokens = min(options.max_tokens or _DEFAULT_MAX_TOKENS, context - len(prompt))
        decoding = Decoding(max_tokens, options.temperature, (options.seed % 2**64, position))
        return Generation(prompt, self._forcer, decoding, document.text)

    def record(self, work: Work) -> Record:
        position, document, generation = work
        failed = Record(
            id=document.id,
            status="error",
            source=document.source(position),
            model=self._engine.checkpoint.name,
        )
        if isinstance(generation, Problem):
            return _with_error(failed, document, generation)
        failed = replace(
            failed,
            tokens=Tokens(generation.prompt_length, len(generation.log_probs)),
            latency_ms=round(1e3 * (generation.stopped - generation.started)),
        )
        if generation.stop == "nan":
            cause = "the model's scores are not numbers; try --dtype float32"
            return _with_error(failed, document, Problem("model_failed", cause))
        raw = bytes(generation.text)
        if objection := self._schema.judge.objection(raw):
            return _with_error(
                failed, document, Problem("invalid_output", f"the validator objects: {objection}")
            )
        fields, review = evidence(
            raw, generation.offsets, generation.log_probs, generation.cut_at, document.text
        )
        record = replace(failed, text=raw.decode(), fields=fields, review=review)
        model_class = self._schema.model_class
        try:
            data = model_class.model_validate_json(raw) if model_class else json.loads(raw)
        except Exception as error:  # the user's validators may raise anything
            problem = Problem("validator_failed", _validator_message(error))
            return _with_error(replace(record, status="rejected"), document, problem)
        return replace(record, status="ok" if generation.stop == "finished" else "shortened", data=data)


def _with_error(record: Record, document: Document, problem: Problem) -> Record:
    return replace(record, error=Problem(problem.code, f"{document.place}: {problem.message}"))


def _validator_message(error: Exception) -> str:
    if not isinstance(error, ValidationError):
        return f"{type(error).__name__}: {error}"
    return "; ".join(f"#{''.join(f'/{key}' for key in e['loc'])}: {e['msg']}" for e in error.errors())
