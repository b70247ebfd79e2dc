"""The task that answers one conversation, with text, with JSON that fits a schema, or with a tool call.

A call is written in two steps: the tool's name, and then its arguments under that tool's own schema.
So whatever reaches the client was written under one plain constraint, and is validated against it.
"""

import json
from collections.abc import Callable
from dataclasses import replace

from constrain.documents import Document, Problem
from constrain.documents.document import is_text
from constrain.errors import InputError
from constrain.extraction.generate.chunks import DEFAULT_MAX_TOKENS
from constrain.grammar.text import ANY_REPLY, Choices
from constrain.jobs.local.task import LocalTask
from constrain.jobs.prompts.instructions import answer_instructions, listed_tools
from constrain.jobs.prompts.tool_chat import CALL_TAG, ToolChat, call_opening, native_tools
from constrain.jobs.sources import AnyConstraint
from constrain.results import Record, Tokens
from constrain.runtime.decoding.generation import Decoding
from constrain.runtime.decoding.streaming import StreamedGeneration
from constrain.runtime.plans import Plan
from constrain.schema import Json, JsonSchema
from constrain.schema.subschema import json_text
from constrain.serve.conversation import Conversation, Piece, Reply
from constrain.serve.task_cache import TaskCache

_FENCES = ("", "```", "```json")
_MOST_TOKENS_TO_NAME = 256
_MAY_CALL = (
    'You may call one of these tools, by replying with {"name": ..., "arguments": {...}} and nothing else.'
)
_OR_ANSWER = "If you need no tool, or have its result already, answer the user."


class _FailedError(Exception):
    def __init__(self, problem: Problem) -> None:
        self.problem = problem


class Replying(LocalTask):
    """Create it in the model's thread, which also calls `on_piece`. Submit `document` to it, once."""

    def __init__(
        self, conversation: Conversation, task_cache: TaskCache, on_piece: Callable[[Piece], None]
    ) -> None:
        shape, extra = conversation.format, conversation.options.instructions
        constraint: AnyConstraint = ANY_REPLY if shape.type == "text" else Json()
        if shape.given_schema is not None:
            constraint = task_cache.parsed(json_text(shape.given_schema))
        super().__init__(task_cache.model.engine, constraint, conversation.options)
        self._must_call, self._on_piece = conversation.must_call, on_piece
        self._parameters: dict[str, JsonSchema] = {}
        instructions, native = answer_instructions(constraint, extra), None
        if functions := [
            tool.model_dump(exclude={"type", "strict"}, exclude_none=True) for tool in conversation.tools
        ]:
            tools = task_cache.tools(json_text(functions))
            self._parameters, native = tools.parameters, native_tools(self.engine.checkpoint, functions)
            if self._must_call:
                instructions = (extra or "") if native else answer_instructions(tools, extra)
            elif not native:
                instructions = "\n".join([_MAY_CALL, *listed_tools(tools), _OR_ANSWER, instructions]).strip()
        if not is_text(json.dumps([instructions, native], ensure_ascii=False)):
            raise InputError("the schema or the tools hold bytes that are not text")
        self._chat = ToolChat(self.engine.checkpoint, instructions, conversation.history, native)
        self.reply, self.document = Reply(self.model), Document("messages", "\n\n".join(self._chat.messages))

    def plan(self, document: Document, blank: Record) -> Plan[Record | Problem]:
        try:
            if self._must_call:
                yield from self._call((yield from self._chosen_tool()))
            elif self._parameters and (tool := (yield from self._wanted_tool())):
                yield from self._call(tool)
            elif (yield from self._write(None, self.constraint)):
                yield from self._call((yield from self._chosen_tool()))
        except _FailedError as failure:
            return failure.problem
        return replace(blank, status="ok" if self.reply.is_complete else "shortened")

    def _call(self, tool: str) -> Plan[bool]:
        return self._write(tool, self._parameters[tool], self._chat.before_call + call_opening(tool))

    def _write(self, tool: str | None, constraint: AnyConstraint, lead: str = "") -> Plan[bool]:
        """Adds a part to the reply. True if it is a text, and the model went on to begin a call."""
        reply, written, sent = self.reply, "", 0
        may_call = bool(self._parameters) and constraint is ANY_REPLY

        def pass_on(piece: str, is_last: bool = False) -> bool:
            nonlocal written, sent
            written += piece
            text, tag, _ = written.partition(CALL_TAG) if may_call else (written, "", "")
            end = _before_half_a_tag(text) if may_call and not tag and not is_last else len(text)
            self._on_piece(Piece(tool, text[sent:end]))
            sent = end
            return bool(tag)

        most = max((self.options.max_tokens or DEFAULT_MAX_TOKENS) - reply.tokens.output, 1)
        generation = yield from self._generate(constraint, most, lead, pass_on)
        rest = generation.rest()  # which waits for the validator
        if objection := constraint.objection(written + rest):
            raise _FailedError(Problem("invalid_output", f"the validator objects: {objection}"))
        calls = pass_on(rest, is_last=True)
        reply.parts.append(Piece(tool, written[:sent]))
        reply.is_complete = generation.cut_at is None
        reply.tokens = Tokens(generation.prompt_length, reply.tokens.output + len(generation.log_probs))
        return calls

    def _chosen_tool(self) -> Plan[str]:
        """The tool that the model takes when it has to take one."""
        names = {call_opening(name).rstrip(): name for name in self._parameters}
        if len(names) == 1:
            return names.popitem()[1]
        generation = yield from self._generate(Choices(names), _MOST_TOKENS_TO_NAME, self._chat.before_call)
        return names[generation.text.decode()]

    def _wanted_tool(self) -> Plan[str | None]:
        """Lets the model begin freely, for only as long as it takes to see whether that is a call."""
        begun, names = (
            "",
            {
                _without_spaces(f'{fence}{{"name": "{name}"'): name
                for fence in _FENCES
                for name in self._parameters
            },
        )

        def is_clear(piece: str) -> bool:
            nonlocal begun
            begun += _without_spaces(piece)
            return not any(opening.startswith(begun) and opening != begun for opening in (CALL_TAG, *names))

        generation = yield from self._generate(ANY_REPLY, _MOST_TOKENS_TO_NAME, "", is_clear)
        begun += _without_spaces(generation.rest())
        if begun.startswith(CALL_TAG):
            return (yield from self._chosen_tool())
        return next((name for opening, name in names.items() if begun.startswith(opening)), None)

    def _generate(
        self,
        constraint: AnyConstraint,
        most: int,
        lead: str,
        on_text: Callable[[str], bool] = lambda _: False,
    ) -> Plan[StreamedGeneration]:
        options, context = self.options, self.loop().context
        if isinstance(prompt := self._chat.whole(context, lead), Problem):
            raise _FailedError(prompt)
        most, is_json = min(most, context - len(prompt)), isinstance(constraint, JsonSchema)
        decoding = Decoding(most, options.temperature, (options.seed % 2**64, 0), is_json)
        generation = StreamedGeneration(
            prompt, self.compile(constraint), decoding, self.document.text, on_text
        )
        yield [generation]
        return generation


def _before_half_a_tag(text: str) -> int:
    """Where the text ends, without any beginning of CALL_TAG at its end."""
    start = text.rfind(CALL_TAG[0])
    return start if start >= 0 and CALL_TAG.startswith(text[start:]) else len(text)


def _without_spaces(text: str) -> str:
    return "".join(text.split())
