"""The generation job: one constrained answer per prompt."""

from typing import Any, TypeAlias

from constrain.errors import ConstraintError
from constrain.grammar.gbnf import Grammar
from constrain.grammar.text import Choices, Regex
from constrain.jobs.chat import Chat
from constrain.jobs.constrained import AnyConstraint, ConstrainedTask
from constrain.jobs.prompt import answer_instructions
from constrain.results import Record
from constrain.schema import JsonSchema, SchemaSource, load_schema

ConstraintSource: TypeAlias = AnyConstraint | SchemaSource


class Answering(ConstrainedTask):
    def chat_for(self, constraint: AnyConstraint) -> Chat:
        instructions = answer_instructions(constraint, self.options.instructions)
        return Chat(self.engine.checkpoint, instructions, (), labels=("Prompt", "Answer"))


def as_constraint(source: Any) -> AnyConstraint:
    if isinstance(source, Regex | Grammar | Choices):
        return source
    if isinstance(source, list | tuple | set):
        raise ConstraintError("a list is not a constraint: pass Choices(labels) or Tools(definitions)")
    return load_schema(source)


def answer_text(constraint: AnyConstraint, record: Record) -> str:
    """A valid record's answer as the plain text that fits the constraint."""
    return str(record.text if isinstance(constraint, JsonSchema) else record.data)
