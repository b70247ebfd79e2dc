"""OpenAI's form for chat completions."""

import json
from collections.abc import AsyncIterator, Iterator
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from constrain.jobs.prompts.tool_chat import Called, Entry, Returned, Said
from constrain.serve.conversation import (
    Content,
    Conversation,
    Format,
    Function,
    Mode,
    OpenAiForm,
    Part,
    Piece,
    Reply,
    Shape,
    ToolChoice,
    or_text,
    text_of,
)
from constrain.serve.refusal import RefusalError


class _Arguments(Part):
    name: str
    arguments: str
    parsed_arguments: Any = None  # the SDK's own copy


class _Call(Part):
    type: Literal["function"] = "function"
    id: str
    function: _Arguments
    index: int | None = None


class _Message(Part):
    neutral: ClassVar = {"annotations": [[]]}
    role: Literal["system", "developer", "user", "assistant", "tool"]
    content: Content = Field([])
    name: str | None = None
    tool_calls: list[_Call] = Field([])
    tool_call_id: str = ""
    parsed: Any = None  # the SDK's own copy of the content

    def entries(self) -> Iterator[Entry]:
        text = text_of(self.content)
        if self.role == "tool":
            yield Returned(self.tool_call_id, text)
        else:
            yield Said(self.role, f"{self.name}: {text}" if self.name and self.role == "user" else text)
        for call in self.tool_calls:
            yield Called(call.id, call.function.name, call.function.arguments)


class _Tool(Part):
    type: Literal["function"] = "function"
    function: Function


class _AllowedTools(Part):
    mode: Mode
    tools: list[_Tool]


class _ToolChoice(Part):
    type: Literal[Mode, "function", "allowed_tools"] = "auto"
    function: Function | None = None
    allowed_tools: _AllowedTools | None = None

    def read(self) -> ToolChoice:
        if self.type == "function" and self.function:
            return ToolChoice("required", [self.function.name])
        if self.type == "allowed_tools" and (allowed := self.allowed_tools):
            return ToolChoice(allowed.mode, [tool.function.name for tool in allowed.tools])
        return ToolChoice.of_mode(self.type, self.function or self.allowed_tools)


class _ResponseFormat(Part):
    type: Literal["text", "json_object", "json_schema"] = "text"
    json_schema: Shape = Shape.model_validate({})


class _StreamOptions(Part):
    neutral: ClassVar = {"include_obfuscation": [False]}
    include_usage: bool | None = None


class ChatForm(OpenAiForm):
    neutral: ClassVar = {
        **OpenAiForm.neutral,
        "n": [1],
        "stop": [[]],
        "logprobs": [False],
        "logit_bias": [{}],
        "modalities": [["text"]],
        "reasoning_effort": ["none"],
        "verbosity": ["medium"],
    }
    messages: list[_Message] = Field(min_length=1)
    response_format: _ResponseFormat = _ResponseFormat()
    tools: list[_Tool] = Field([])
    tool_choice: Annotated[_ToolChoice, or_text(_ToolChoice, lambda mode: {"type": mode})] = _ToolChoice()
    max_tokens: int | None = Field(None, ge=1)
    max_completion_tokens: int | None = Field(None, ge=1)
    stream_options: _StreamOptions = _StreamOptions()

    def conversation(self) -> Conversation:
        shape = self.response_format
        return self._conversation(
            ("messages", [entry for message in self.messages for entry in message.entries()]),
            ("response_format", Format(type=shape.type, **shape.json_schema.model_dump(by_alias=True))),
            [tool.function for tool in self.tools],
            self.tool_choice.read(),
            self.max_completion_tokens or self.max_tokens,
        )

    def whole(self, reply: Reply) -> dict[str, Any]:
        message: dict[str, Any] = {"role": "assistant", "content": None}
        for tool, text in reply.parts:
            message |= {"tool_calls": [_call(reply, tool, text)]} if tool else {"content": text}
        choice = _choice(_finish_reason(reply), message=message)
        return _envelope(reply, "chat.completion") | {"choices": [choice], "usage": _usage(reply)}

    async def events(self, reply: Reply, pieces: AsyncIterator[Piece]) -> AsyncIterator[str]:
        def chunk(*choices: dict[str, Any], **more: Any) -> str:
            return _event(_envelope(reply, "chat.completion.chunk") | {"choices": choices} | more)

        yield chunk(_choice(delta={"role": "assistant"}))
        is_calling = False
        try:
            async for tool, text in pieces:
                if tool and not is_calling:
                    is_calling = True
                    yield chunk(_choice(delta={"tool_calls": [{"index": 0} | _call(reply, tool, "")]}))
                call = {"index": 0, "function": {"arguments": text}}
                yield chunk(_choice(delta={"tool_calls": [call]} if tool else {"content": text}))
        except RefusalError as refusal:
            yield _event({"error": {"code": refusal.code, "message": str(refusal)}})
            return
        # Only a client that has asked for the usage expects a chunk without choices.
        last, wants_usage = _choice(_finish_reason(reply), delta={}), self.stream_options.include_usage
        yield chunk(last, usage=_usage(reply) if wants_usage is None else None)
        if wants_usage:
            yield chunk(usage=_usage(reply))
        yield "data: [DONE]\n\n"


def _envelope(reply: Reply, kind: str) -> dict[str, Any]:
    return {
        "id": f"chatcmpl-{reply.id}",
        "object": kind,
        "created": reply.created,
        "model": reply.model,
        "store": False,
    }


def _choice(finish_reason: str | None = None, **body: Any) -> dict[str, Any]:
    return {"index": 0, "finish_reason": finish_reason, "logprobs": None, **body}


def _call(reply: Reply, tool: str, arguments: str) -> dict[str, Any]:
    return {"id": f"call_{reply.id}", "type": "function", "function": {"name": tool, "arguments": arguments}}


def _finish_reason(reply: Reply) -> str:
    if not reply.is_complete:
        return "length"
    return "tool_calls" if reply.parts[-1].tool else "stop"


def _usage(reply: Reply) -> dict[str, int]:
    prompt, output = reply.tokens.prompt, reply.tokens.output
    return {"prompt_tokens": prompt, "completion_tokens": output, "total_tokens": prompt + output}


def _event(data: dict[str, Any]) -> str:
    return f"data: {json.dumps(data)}\n\n"
