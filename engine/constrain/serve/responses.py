"""OpenAI's form for responses. The server keeps none, so each request brings its whole history."""

from collections.abc import AsyncIterator
from itertools import count
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Discriminator, Field, Tag

from constrain.schema.subschema import json_text
from constrain.serve.conversation import (
    Called,
    Content,
    Conversation,
    Entry,
    Format,
    Function,
    Mode,
    OpenAiForm,
    Part,
    Reply,
    Returned,
    Said,
    ToolChoice,
    or_text,
    text_of,
)
from constrain.serve.refusal import RefusalError


class _Item(Part):
    type: str = "message"
    id: str | None = None
    status: str | None = None


class _Message(_Item):
    neutral: ClassVar = {"phase": ["commentary", "final_answer"]}
    role: Literal["system", "developer", "user", "assistant"]
    content: Content = Field([])

    def entry(self) -> Entry:
        return Said(self.role, text_of(self.content))


class _Call(_Item):
    call_id: str
    name: str
    arguments: str
    parsed_arguments: Any = None  # the SDK's own copy

    def entry(self) -> Entry:
        return Called(self.call_id, self.name, self.arguments)


class _Result(_Item):
    call_id: str
    name: str | None = None
    output: Content = Field([])

    def entry(self) -> Entry:
        return Returned(self.call_id, text_of(self.output))


def _type(item: Any) -> str:
    return str(item.get("type") or "message") if isinstance(item, dict) else "message"


_Items = list[
    Annotated[
        Annotated[_Message, Tag("message")]
        | Annotated[_Call, Tag("function_call")]
        | Annotated[_Result, Tag("function_call_output")],
        Discriminator(
            _type,
            custom_error_type="item_type",
            custom_error_message="its type must be message, function_call or function_call_output",
        ),
    ]
]


class _OfAFunction(Part):
    type: Literal["function"] = "function"


class _Tool(Function, _OfAFunction):
    """Its type is checked first, so that a built-in tool is refused for that, and not for lacking a name."""


class _ToolChoice(Part):
    type: Literal[Mode, "function", "allowed_tools"] = "auto"
    name: str | None = None
    mode: Mode | None = None
    tools: list[_Tool] | None = None

    def read(self) -> ToolChoice:
        if self.type == "function" and self.name:
            return ToolChoice("required", [self.name])
        if self.type == "allowed_tools" and self.mode and self.tools is not None:
            return ToolChoice(self.mode, [tool.name for tool in self.tools])
        return ToolChoice.of_mode(self.type, self.name or self.mode or self.tools)


class _Text(Part):
    neutral: ClassVar = {"verbosity": ["medium"]}
    format: Format = Format.model_validate({})


class ResponsesForm(OpenAiForm):
    neutral: ClassVar = {
        **OpenAiForm.neutral,
        "background": [False],
        "truncation": ["disabled"],
        "reasoning": [{}, {"effort": "none"}],
        "include": [[], ["reasoning.encrypted_content"]],  # there is no reasoning to include
        "stream_options": [{}, {"include_obfuscation": False}],
    }
    input: Annotated[_Items, or_text(_Items, lambda text: [{"role": "user", "content": text}])]
    instructions: str | None = None
    text: _Text = _Text()
    tools: list[_Tool] = Field([])
    tool_choice: Annotated[_ToolChoice, or_text(_ToolChoice, lambda mode: {"type": mode})] = _ToolChoice()
    max_output_tokens: int | None = Field(None, ge=1)
    max_tool_calls: int | None = Field(None, ge=1)  # a reply has one at most

    def conversation(self) -> Conversation:
        return self._conversation(
            ("input", [Said("system", self.instructions or ""), *(item.entry() for item in self.input)]),
            ("text.format", self.text.format),
            self.tools,
            self.tool_choice.read(),
            self.max_output_tokens,
        )

    def whole(self, reply: Reply) -> dict[str, Any]:
        status = "completed" if reply.is_complete else "incomplete"
        prompt, output = reply.tokens.prompt, reply.tokens.output
        return self._begun(reply) | {
            "status": status,
            "incomplete_details": None if reply.is_complete else {"reason": "max_output_tokens"},
            "output": [_item(reply, status, reply.text)],
            "usage": {
                "input_tokens": prompt,
                "input_tokens_details": {"cached_tokens": 0, "cache_write_tokens": 0},
                "output_tokens": output,
                "output_tokens_details": {"reasoning_tokens": 0},
                "total_tokens": prompt + output,
            },
        }

    async def events(self, reply: Reply, pieces: AsyncIterator[str]) -> AsyncIterator[str]:
        def event(kind: str, **body: Any) -> str:
            data = json_text({"type": kind, "sequence_number": next(numbers), **body})
            return f"event: {kind}\ndata: {data}\n\n"

        numbers, begun, item = count(), self._begun(reply), _item(reply, "in_progress", None)
        in_item = {"item_id": item["id"], "output_index": 0}
        in_part = in_item | {"content_index": 0}
        yield event("response.created", response=begun)
        yield event("response.in_progress", response=begun)
        yield event("response.output_item.added", output_index=0, item=item)
        if not reply.tool:
            yield event("response.content_part.added", **in_part, part=_text_part(""))
        try:
            async for piece in pieces:
                if reply.tool:
                    yield event("response.function_call_arguments.delta", **in_item, delta=piece)
                else:
                    yield event("response.output_text.delta", **in_part, delta=piece, logprobs=[])
        except RefusalError as refusal:
            error = {"code": refusal.code, "message": str(refusal)}
            yield event("error", **error, error=error)  # the SDK raises only if there is an "error"
            return
        if reply.tool:
            yield event(
                "response.function_call_arguments.done", **in_item, name=reply.tool, arguments=reply.text
            )
        else:
            yield event("response.output_text.done", **in_part, text=reply.text, logprobs=[])
            yield event("response.content_part.done", **in_part, part=_text_part(reply.text))
        whole = self.whole(reply)
        yield event("response.output_item.done", output_index=0, item=whole["output"][0])
        yield event(f"response.{whole['status']}", response=whole)

    def _begun(self, reply: Reply) -> dict[str, Any]:
        echoed = {"instructions", "max_output_tokens", "metadata", "parallel_tool_calls", "text"}
        choice = self.tool_choice.model_dump(exclude_none=True)
        return self.model_dump(
            include={*echoed, "temperature", "top_p"}, by_alias=True, exclude_none=True
        ) | {
            "id": f"resp_{reply.id}",
            "object": "response",
            "created_at": reply.created,
            "model": reply.model,
            "store": False,
            "tools": [tool.model_dump() for tool in self.tools],
            "tool_choice": choice if len(choice) > 1 else choice["type"],
            "status": "in_progress",
            "error": None,
            "incomplete_details": None,
            "output": [],
            "usage": None,
        }


def _item(reply: Reply, status: str, text: str | None) -> dict[str, Any]:
    if reply.tool:
        call = {"call_id": f"call_{reply.id}", "name": reply.tool, "arguments": text or ""}
        return {"type": "function_call", "id": f"fc_{reply.id}", "status": status, **call}
    message = {"role": "assistant", "content": [] if text is None else [_text_part(text)]}
    return {"type": "message", "id": f"msg_{reply.id}", "status": status, **message}


def _text_part(text: str) -> dict[str, Any]:
    return {"type": "output_text", "text": text, "annotations": [], "logprobs": []}
