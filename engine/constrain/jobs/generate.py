"""The generation job on a local model: one constrained answer per prompt."""

import json

from constrain.documents import Document, Problem
from constrain.grounding.evidence import evidence, text_evidence
from constrain.grounding.mentions import Mentions
from constrain.jobs.answers import Answer, checked
from constrain.jobs.local.task import LocalTask, Setup
from constrain.jobs.options import GenerateOptions
from constrain.jobs.prompts.chat import Chat
from constrain.jobs.prompts.instructions import answer_instructions
from constrain.jobs.sources import AnyConstraint
from constrain.jobs.task import Plan
from constrain.results import Record
from constrain.runtime.engine import Engine
from constrain.schema import JsonSchema


class Answering(LocalTask):
    options: GenerateOptions

    def __init__(self, engine: Engine, constraint: AnyConstraint, options: GenerateOptions) -> None:
        super().__init__(engine, constraint, options)
        jump_forward = self.compile(constraint)
        instructions = answer_instructions(constraint, options.instructions)
        chat = Chat(engine.checkpoint, instructions, (), headings=("Prompt", "Answer"))
        chat.check_prefix()
        self._setup = Setup(constraint, jump_forward, chat, is_grounded=False)

    def plan(self, document: Document, blank: Record) -> Plan[Record | Problem]:
        written = self.check_pictures(document) or (
            yield from self.write(
                self._setup,
                [document.text],
                blank.source.index,
                document.pictures,
                explain=self.options.explain,
            )
        )
        if isinstance(written, Problem):
            return written
        output, mentions, constraint = written.output, Mentions(document.text), self._setup.constraint
        if isinstance(constraint, JsonSchema):
            text, found = output.text.decode(), evidence(output, mentions)
        else:
            text, found = (
                json.dumps(output.text.decode(), ensure_ascii=False),
                text_evidence(output, mentions),
            )
        answer = Answer(text, *found, written.is_complete, written.thinking, written.steps)
        return checked(constraint, answer, blank)
