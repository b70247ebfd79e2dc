"""One constrained answer from the local model. That is all of `generate`, and extraction builds on it."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from time import perf_counter
from typing import Any

from constrain.automaton import Vocabulary
from constrain.documents import Document, Problem
from constrain.errors import InputError
from constrain.grounding.evidence import Evidence, Output, evidence, text_evidence
from constrain.grounding.mentions import Mentions
from constrain.jobs.answers import Answer, checked, on_its_page
from constrain.jobs.local.thinking import think
from constrain.jobs.options import DecodingOptions, GenerateOptions
from constrain.jobs.prompts.chat import Chat
from constrain.jobs.prompts.instructions import answer_instructions, with_soft_wraps
from constrain.jobs.sources import AnyConstraint
from constrain.jobs.task import Plan, Task
from constrain.results import Record
from constrain.runtime.decoding.generation import Decoding, Generation
from constrain.runtime.decoding.jump_forward import JumpForward
from constrain.runtime.engine import Engine
from constrain.schema import JsonSchema

DEFAULT_MAX_TOKENS = 8192


@dataclass(frozen=True)
class Setup:
    """What all documents with the same constraint have in common."""

    constraint: AnyConstraint
    jump_forward: JumpForward
    chat: Chat
    is_grounded: bool

    def __post_init__(self) -> None:
        self.chat.check_prefix("the field list, instructions and examples")

    def shown(self, text: str) -> str:
        """The document as it stands in the prompt."""
        return with_soft_wraps(text) if self.is_grounded else text


class LocalTask(Task):
    options: DecodingOptions

    def __init__(self, engine: Engine, constraint: AnyConstraint | None, options: DecodingOptions) -> None:
        super().__init__(engine.checkpoint.name, constraint, options)
        self.engine, self._compile_seconds = engine, 0.0

    @property
    def vocabulary(self) -> Vocabulary:
        return self.engine.checkpoint.vocabulary

    def prepare(self) -> None:
        self.engine.loop()

    def description(self) -> dict[str, Any]:
        compile_ms = round(1e3 * self._compile_seconds, 1)
        return self.engine.description() | {"compile_ms": compile_ms} | super().description()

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
        self, setup: Any, prompt: list[int], decoding: Decoding, document: Document
    ) -> Plan[tuple[Generation, Callable[[Output], Evidence]]]:
        """The finished answer about the document, and what finds its values there."""
        generation = Generation(
            prompt, setup.jump_forward, decoding, document.text, pictures=document.pictures
        )
        yield [generation]
        find = evidence if isinstance(setup.constraint, JsonSchema) else text_evidence
        return generation, lambda output: find(output, Mentions(document.text))

    def answer(
        self, setup: Setup, document: Document, position: int, later_turns: Sequence[str] = ()
    ) -> Plan[Answer | Problem]:
        """Lets the model think if that is asked for, and then answer."""
        options, context, constraint = self.options, self.engine.loop().context, setup.constraint
        shown, pictures = [setup.shown(document.text), *later_turns], document.pictures
        prompt = setup.chat.prompt(shown, context, thinking=bool(options.think), pictures=pictures)
        if isinstance(prompt, Problem):
            return prompt
        is_json, seed = isinstance(constraint, JsonSchema), (options.seed % 2**64, position)
        explain = isinstance(options, GenerateOptions) and options.explain
        decoding, thought = Decoding(0, options.temperature, seed, is_json, explain), None
        if options.think:
            most = min(options.think, (context - len(prompt) + 1) // 2)
            free = replace(decoding, max_tokens=most, is_json=False, explain=False)
            thought, prompt = yield from think(self.engine, setup.chat, prompt, free, pictures)
            if len(prompt) >= context:
                return Problem(
                    "too_long", f"the prompt and the thinking fill the context of {context:,} tokens"
                )
        most = min(options.max_tokens or DEFAULT_MAX_TOKENS, context - len(prompt))
        generation, find = yield from self.write(setup, prompt, replace(decoding, max_tokens=most), document)
        output = Output(bytes(generation.text), generation.offsets, generation.log_probs, generation.cut_at)
        text = output.text.decode()
        if objection := constraint.objection(text):
            return Problem("invalid_output", f"the validator objects: {objection}")
        text = text if is_json else json.dumps(text, ensure_ascii=False)
        return Answer(text, *find(output), generation.stop == "finished", thought, tuple(generation.steps))


class Answering(LocalTask):
    def __init__(
        self,
        engine: Engine,
        constraint: AnyConstraint,
        options: GenerateOptions,
        later_turns: Sequence[str] = (),
    ) -> None:
        """`later_turns` follow each document: the model's answer to it, the next question, and so on."""
        super().__init__(engine, constraint, options)
        self._later_turns = later_turns
        jump_forward = self.compile(constraint)
        instructions = answer_instructions(constraint, options.instructions)
        chat = Chat(engine.checkpoint, instructions, (), headings=("Prompt", "Answer"))
        self._setup = Setup(constraint, jump_forward, chat, is_grounded=False)

    def plan(self, document: Document, blank: Record) -> Plan[Record | Problem]:
        if problem := self.check_pictures(document):
            return problem
        answer = yield from self.answer(self._setup, document, blank.source.index, self._later_turns)
        return on_its_page(checked(self._setup.constraint, answer, blank), document)
