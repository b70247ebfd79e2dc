"""One constrained answer from the local model. That is all of `generate`, and extraction builds on it."""

import json
from collections.abc import Sequence
from math import exp
from time import perf_counter
from typing import Any

from constrain.automaton import Vocabulary
from constrain.documents import Document, Problem
from constrain.errors import InputError
from constrain.extraction.evidence import Answer, with_evidence
from constrain.extraction.extractor import Extracted
from constrain.extraction.generate.chunks import DEFAULT_MAX_TOKENS, TokenBudget
from constrain.extraction.generate.extractor import Written
from constrain.extraction.generate.output import Output, TokenEvidence
from constrain.extraction.generate.predictions import plain_predictions
from constrain.extraction.mentions.document import Mentions
from constrain.jobs.answers import checked, on_its_page
from constrain.jobs.local.thinking import think
from constrain.jobs.options import DecodingOptions, GenerateOptions
from constrain.jobs.prompts.chat import Chat
from constrain.jobs.prompts.instructions import answer_instructions, with_soft_wraps
from constrain.jobs.sources import AnyConstraint
from constrain.jobs.task import Task
from constrain.results import Record
from constrain.results.values import parsed
from constrain.runtime.decoding.generation import Decoding, Generation
from constrain.runtime.decoding.jump_forward import JumpForward
from constrain.runtime.decoding.steering import Steering
from constrain.runtime.engine import Engine
from constrain.runtime.plans import Plan
from constrain.runtime.scheduling.loops import Loop
from constrain.schema import JsonSchema


class LocalTask(Task):
    options: DecodingOptions
    is_adapted = False  # whether the model answers with the bundled adapter

    def __init__(self, engine: Engine, constraint: AnyConstraint | None, options: DecodingOptions) -> None:
        super().__init__(engine.checkpoint.name, constraint, options)
        self.engine, self._compile_seconds = engine, 0.0

    @property
    def vocabulary(self) -> Vocabulary:
        return self.engine.checkpoint.vocabulary

    def loop(self) -> Loop:
        return self.engine.loop(self.is_adapted)

    def prepare(self) -> None:
        self.loop()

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


class LocalWriter:
    """The prompt and the mask that all documents with the same constraint have in common."""

    def __init__(self, task: LocalTask, constraint: AnyConstraint, chat: Chat, wraps: bool = False) -> None:
        """With `wraps`, the prompt shows documents with soft wraps."""
        self._task, self.constraint, self.chat, self.wraps = task, constraint, chat, wraps
        self.jump_forward = task.compile(constraint)
        chat.check_prefix("the field list, instructions and examples")

    def shown(self, text: str) -> str:
        return with_soft_wraps(text) if self.wraps else text

    def room(self, context: int | None = None) -> TokenBudget:
        free, options = (context or self._task.loop().context) - self.chat.prefix_size, self._task.options
        return TokenBudget(free - min(options.think, free // 2), options.max_tokens)

    def write(
        self, document: Document, seed: int, turns: Sequence[str] = (), steering: Steering | None = None
    ) -> Plan[Written | Problem]:
        """Lets the model think if that is asked for, and then answer."""
        task, chat, pictures = self._task, self.chat, document.pictures
        options, context = task.options, task.loop().context
        prompt = chat.prompt(
            [self.shown(document.text), *turns], context, thinking=bool(options.think), pictures=pictures
        )
        if isinstance(prompt, Problem):
            return prompt
        seeds, thought = (options.seed % 2**64, seed), None
        if options.think:
            most = min(options.think, (context - len(prompt) + 1) // 2)
            free = Decoding(most, options.temperature, seeds, is_json=False)
            thought, prompt = yield from think(task.engine, chat, prompt, free, pictures)
            if len(prompt) >= context:
                return Problem(
                    "too_long", f"the prompt and the thinking fill the context of {context:,} tokens"
                )
        most = min(options.max_tokens or DEFAULT_MAX_TOKENS, context - len(prompt))
        is_json, explain = isinstance(self.constraint, JsonSchema), getattr(options, "explain", False)
        decoding = Decoding(most, options.temperature, seeds, is_json, explain, task.is_adapted)
        generation = Generation(prompt, self.jump_forward, decoding, document.text, steering, pictures)
        yield [generation]
        spellings = task.vocabulary.token_bytes
        rivals = {
            at: [(spellings[token], log_prob) for token, log_prob in some]
            for at, some in generation.rivals.items()
        }
        output = Output(
            bytes(generation.text), generation.offsets, generation.log_probs, rivals, generation.cut_at
        )
        return Written(output, thought, tuple(generation.steps))

    def answer(self, document: Document, seed: int, turns: Sequence[str] = ()) -> Plan[Answer | Problem]:
        """The answer as the model wrote it, with the model's own probabilities."""
        written = yield from self.write(document, seed, turns)
        if isinstance(written, Problem):
            return written
        output, mentions = written.output, Mentions(document.text)
        if objection := self.constraint.objection(text := output.text.decode()):
            return Problem("invalid_output", f"the validator objects: {objection}")
        if isinstance(self.constraint, JsonSchema):
            found = plain_predictions(parsed(text), output.by_value(), mentions)
        else:
            damage = None if output.cut_at is None else "cut" if output.cut_at else "filled"
            tokens = TokenEvidence(exp(min(output.log_probs, default=0.0)), damage=damage)
            found, text = (
                plain_predictions(text, {(): tokens}, mentions),
                json.dumps(text, ensure_ascii=False),
            )
        extracted = Extracted(text, found, mentions, output.cut_at is None, written.thinking)
        return with_evidence(extracted)._replace(steps=written.steps)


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
        instructions = answer_instructions(constraint, options.instructions)
        chat = Chat(engine.checkpoint, instructions, (), headings=("Prompt", "Answer"))
        self._writer = LocalWriter(self, constraint, chat)

    def plan(self, document: Document, blank: Record) -> Plan[Record | Problem]:
        if problem := self.check_pictures(document):
            return problem
        answer = yield from self._writer.answer(document, blank.source.index, self._later_turns)
        return on_its_page(checked(self.constraint, answer, blank), document)
