"""What extraction and generation share on a local model: one constrained answer to a conversation."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from time import perf_counter
from typing import Any, NamedTuple

from constrain.automaton import Vocabulary
from constrain.automaton.explanation import ExplainedStep
from constrain.documents import Document, Problem
from constrain.errors import InputError
from constrain.grounding.cells import with_soft_wraps
from constrain.grounding.evidence import Output
from constrain.jobs.local.thinking import think
from constrain.jobs.options import DecodingOptions
from constrain.jobs.prompts.chat import Chat
from constrain.jobs.sources import AnyConstraint
from constrain.jobs.task import Plan, Task
from constrain.runtime.decoding.generation import Decoding, Generation
from constrain.runtime.decoding.jump_forward import JumpForward
from constrain.runtime.decoding.reranker import Reranker
from constrain.runtime.engine import Engine
from constrain.schema import JsonSchema

_DEFAULT_MAX_TOKENS = 8192


@dataclass(frozen=True)
class Setup:
    """What all documents with the same constraint have in common."""

    constraint: AnyConstraint
    jump_forward: JumpForward
    chat: Chat
    is_grounded: bool  # if so, the model is shown the document with soft wraps


class Written(NamedTuple):
    """What the model wrote. It has passed the validator."""

    output: Output
    is_complete: bool
    thinking: str | None
    steps: tuple[ExplainedStep, ...]


class LocalTask(Task):
    options: DecodingOptions

    def __init__(self, engine: Engine, constraint: AnyConstraint | None, options: DecodingOptions) -> None:
        super().__init__(engine.checkpoint.name, options)
        self.engine, self._constraint, self._compile_seconds = engine, constraint, 0.0

    @property
    def vocabulary(self) -> Vocabulary:
        return self.engine.checkpoint.vocabulary

    def prepare(self) -> None:
        self.engine.loop()

    def description(self) -> dict[str, Any]:
        digest = self._constraint and self._constraint.sha256
        own = {"compile_ms": round(1e3 * self._compile_seconds, 1), "schema_sha256": digest}
        return self.engine.description() | own

    def compile(self, constraint: AnyConstraint) -> JumpForward:
        if isinstance(constraint, JsonSchema) and constraint.layout != "fixed":
            raise InputError('records are generated in the "fixed" layout')
        start = perf_counter()
        jump_forward = self.engine.jump_forward(constraint.sha256, constraint)
        self._compile_seconds += perf_counter() - start
        return jump_forward

    def check_pictures(self, document: Document) -> Problem | None:
        if document.pictures and not self.engine.checkpoint.sees:
            return Problem("no_text", f"it is given as pictures, which {self.model} cannot see")
        return None

    def write(
        self,
        setup: Setup,
        turns: Sequence[str],
        position: int,
        pictures: Sequence[bytes] = (),
        reranker: Reranker | None = None,
        explain: bool = False,
    ) -> Plan[Written | Problem]:
        """Lets the model think if that is asked for, and then answer. The first turn is the document."""
        options, context, constraint = self.options, self.engine.loop().context, setup.constraint
        shown = [with_soft_wraps(turns[0]), *turns[1:]] if setup.is_grounded else turns
        prompt = setup.chat.prompt(shown, context, thinking=bool(options.think), pictures=pictures)
        if isinstance(prompt, Problem):
            return prompt
        is_json, seed = isinstance(constraint, JsonSchema), (options.seed % 2**64, position)
        decoding, thought = Decoding(0, options.temperature, seed, is_json, explain), None
        if options.think:
            most = min(options.think, (context - len(prompt) + 1) // 2)
            free = replace(decoding, max_tokens=most, is_json=False, explain=False)
            thought, prompt = yield from think(self.engine, setup.chat, prompt, free, pictures)
            if len(prompt) >= context:
                return Problem(
                    "too_long", f"the prompt and the thinking fill the context of {context:,} tokens"
                )
        most = min(options.max_tokens or _DEFAULT_MAX_TOKENS, context - len(prompt))
        generation = Generation(
            prompt, setup.jump_forward, replace(decoding, max_tokens=most), turns[0], reranker, pictures
        )
        yield [generation]
        output = Output(bytes(generation.text), generation.offsets, generation.log_probs, generation.cut_at)
        if objection := constraint.objection(output.text.decode()):
            return Problem("invalid_output", f"the validator objects: {objection}")
        return Written(output, generation.stop == "finished", thought, tuple(generation.steps))
