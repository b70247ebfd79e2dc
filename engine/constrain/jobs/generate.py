"""The generation job: one constrained answer per prompt."""

from constrain.jobs.chat import Chat
from constrain.jobs.constrained import ConstrainedTask
from constrain.jobs.prompt import answer_instructions
from constrain.jobs.sources import AnyConstraint


class Answering(ConstrainedTask):
    def chat_for(self, constraint: AnyConstraint) -> Chat:
        instructions = answer_instructions(constraint, self.options.instructions)
        return Chat(self.engine.checkpoint, instructions, (), labels=("Prompt", "Answer"))
