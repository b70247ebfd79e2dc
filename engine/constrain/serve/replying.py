"""The task that answers one conversation, with text, with JSON that fits a schema, or with a tool call.

A call is written in two steps: the tool's name, and then its arguments under that tool's own schema.
So whatever reaches the client was written under one plain constraint, and is validated against it.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

from constrain.documents import Document, Problem
from constrain.extraction.generate.chunks import DEFAULT_MAX_TOKENS
from constrain.grammar.text import ANY_REPLY, Choices
from constrain.jobs.local.task import LocalTask
from constrain.jobs.prompts.chat import Chat
from constrain.jobs.prompts.instructions import answer_instructions, listed_tools
from constrain.jobs.sources import AnyConstraint
from constrain.results import Record, Tokens
from constrain.runtime.decoding.generation import Decoding
from constrain.runtime.decoding.streaming import StreamedGeneration
from constrain.runtime.plans import Plan
from constrain.schema import Json, JsonSchema
from constrain.schema.subschema import json_text
from constrain.serve.conversation import Conversation, Reply, call_opening
from constrain.serve.task_cache import TaskCache

_WRAPPERS = ("", "<tool_call>", "```", "```json")  # what models like to put before a call
_MOST_TOKENS_TO_NAME = 128
_MAY_CALL = (
    'You may call one of these tools, by replying with {"name": ..., "arguments": {...}} and nothing else.'
)
_OR_ANSWER = "If you need no tool, or have its result already, answer the user."


class Replying(LocalTask):
    """Create it in the model's thread, which also calls `on_text`. Submit `document` to it, once."""

    def __init__(
        self, conversation: Conversation, task_cache: TaskCache, on_text: Callable[[str], None]
    ) -> None:
        shape, functions = conversation.format, conversation.tools
        constraint: AnyConstraint = ANY_REPLY if shape.type == "text" else Json()
        if shape.given_schema is not None:
            constraint = task_cache.parsed(json_text(shape.given_schema))
        super().__init__(task_cache.model.engine, constraint, conversation.options)
        self._conversation, self._on_text = conversation, on_text
        self.reply, self.document = Reply(self.model), Document("messages", "\n\n".join(conversation.turns))
        self._parameters: dict[str, JsonSchema] = {}
        extra = conversation.options.instructions
        instructions = answer_instructions(constraint, extra)
        if functions:
            tools = task_cache.tools(json_text([function.model_dump() for function in functions]))
            self._parameters = tools.parameters
            may_call = "\n".join([_MAY_CALL, *listed_tools(tools), _OR_ANSWER, instructions]).strip()
            instructions = answer_instructions(tools, extra) if conversation.must_call else may_call
        self._chat = Chat(self.engine.checkpoint, instructions, (), headings=("Prompt", "Answer"))

    def plan(self, document: Document, blank: Record) -> Plan[Record | Problem]:
        reply, constraint, lead = self.reply, self.constraint, ""
        if self._parameters:
            tool = yield from self._chosen_tool() if self._conversation.must_call else self._wanted_tool()
            if isinstance(tool, Problem):
                return tool
            if tool is not None:
                reply.tool, constraint, lead = tool, self._parameters[tool], call_opening(tool)
        most = self.options.max_tokens or DEFAULT_MAX_TOKENS
        generation = self._generation(constraint, most, self._on_text, lead)
        if isinstance(generation, Problem):
            return generation
        yield [generation]
        if objection := constraint.objection(text := generation.text.decode()):
            return Problem("invalid_output", f"the validator objects: {objection}")
        reply.text, reply.is_complete = text, generation.cut_at is None
        reply.tokens = Tokens(generation.prompt_length, len(generation.log_probs))
        self._on_text(generation.rest())
        return replace(blank, status="ok" if reply.is_complete else "shortened")

    def _chosen_tool(self) -> Plan[str | Problem]:
        """The tool that the model takes when it has to take one."""
        names = {call_opening(name).rstrip(): name for name in self._parameters}
        if len(names) == 1:
            return names.popitem()[1]
        generation = self._generation(Choices(names), _MOST_TOKENS_TO_NAME, lambda _: None)
        if isinstance(generation, Problem):
            return generation
        yield [generation]
        return names[generation.text.decode()]

    def _wanted_tool(self) -> Plan[str | Problem | None]:
        """Lets the model begin freely, for only as long as it takes to see whether that is a call."""

        def begun() -> str:
            assert isinstance(generation, StreamedGeneration)
            return _without_spaces(generation.text.decode(errors="ignore"))

        def stop_once_clear(_: str) -> None:
            assert isinstance(generation, StreamedGeneration)
            text = begun()
            if not any(opening.startswith(text) for opening in self._openings):
                generation.cancel()

        generation = self._generation(ANY_REPLY, _MOST_TOKENS_TO_NAME, stop_once_clear)
        if isinstance(generation, Problem):
            return generation
        yield [generation]
        text = begun()
        return next((name for opening, name in self._openings.items() if text.startswith(opening)), None)

    @cached_property
    def _openings(self) -> dict[str, str]:
        """The ways in which a call may begin, each with its tool."""
        return {
            wrapper + _without_spaces(call_opening(name)).removesuffix(',"arguments":'): name
            for wrapper in _WRAPPERS
            for name in self._parameters
        }

    def _generation(
        self, constraint: AnyConstraint, most: int, on_text: Callable[[str], None], lead: str = ""
    ) -> StreamedGeneration | Problem:
        options, context = self.options, self.loop().context
        prompt = self._chat.prompt(self._conversation.turns, context, lead=lead)
        if isinstance(prompt, Problem):
            return prompt
        most, is_json = min(most, context - len(prompt)), isinstance(constraint, JsonSchema)
        decoding = Decoding(most, options.temperature, (options.seed % 2**64, 0), is_json)
        return StreamedGeneration(prompt, self.compile(constraint), decoding, self.document.text, on_text)


def _without_spaces(text: str) -> str:
    return "".join(text.split())
