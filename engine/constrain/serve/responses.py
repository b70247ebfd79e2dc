"""OpenAI's form for responses. The server keeps none, so each request brings its whole history."""

from collections.abc import AsyncIterator, Iterator
from itertools import count
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Discriminator, Field, Tag

from constrain.jobs.prompts.tool_chat import Called, Entry, Returned, Said
from constrain.schema.subschema import json_text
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
    ToolChoice,
    or_text,
    text_of,
)
from constrain.serve.refusal import RefusalError

_Step = tuple[str, dict[str, Any]]  # an event's type, without "response.", and its body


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
        *texts, last = reply.parts
        prompt, output = reply.tokens.prompt, reply.tokens.output
        return self._begun(reply) | {
            "status": status,
            "incomplete_details": None if reply.is_complete else {"reason": "max_output_tokens"},
            "output": [*(_item(reply, "completed", text) for text in texts), _item(reply, status, last)],
            "usage": {
                "input_tokens": prompt,
                "input_tokens_details": {"cached_tokens": 0, "cache_write_tokens": 0},
                "output_tokens": output,
                "output_tokens_details": {"reasoning_tokens": 0},
                "total_tokens": prompt + output,
            },
        }

    async def events(self, reply: Reply, pieces: AsyncIterator[Piece]) -> AsyncIterator[str]:
        def event(kind: str, body: dict[str, Any]) -> str:
            data = json_text({"type": kind, "sequence_number": next(numbers), **body})
            return f"event: {kind}\ndata: {data}\n\n"

        numbers = count()
        try:
            async for kind, body in self._steps(reply, pieces):
                yield event(f"response.{kind}", body)
        except RefusalError as refusal:
            error = {"code": refusal.code, "message": str(refusal)}
            yield event("error", error | {"error": error})  # the SDK raises only if there is an "error"

    async def _steps(self, reply: Reply, pieces: AsyncIterator[Piece]) -> AsyncIterator[_Step]:
        yield "created", {"response": self._begun(reply)}
        yield "in_progress", {"response": self._begun(reply)}
        first = await anext(pieces)
        item = _StreamedItem(reply, first.tool, 0)
        for step in (*item.opening(), item.delta(first.text)):
            yield step
        async for tool, text in pieces:
            if tool != item.tool:
                earlier, item = item, _StreamedItem(reply, tool, 1)
                for step in (*earlier.closing("completed"), *item.opening()):
                    yield step
            yield item.delta(text)
        whole = self.whole(reply)
        for step in item.closing(whole["status"]):
            yield step
        yield whole["status"], {"response": whole}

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


class _StreamedItem:
    """The events of one message, or of one call."""

    def __init__(self, reply: Reply, tool: str | None, index: int) -> None:
        self._reply, self.tool, self._index, self._text = reply, tool, index, ""
        self._empty = _item(reply, "in_progress", Piece(tool, ""))
        self._empty |= {} if tool else {"content": []}
        self._place = {"item_id": self._empty["id"], "output_index": index}
        self._place |= {} if tool else {"content_index": 0}

    def opening(self) -> Iterator[_Step]:
        yield "output_item.added", {"output_index": self._index, "item": self._empty}
        if not self.tool:
            yield "content_part.added", self._place | {"part": _text_part("")}

    def delta(self, text: str) -> _Step:
        self._text += text
        if self.tool:
            return "function_call_arguments.delta", self._place | {"delta": text}
        return "output_text.delta", self._place | {"delta": text, "logprobs": []}

    def closing(self, status: str) -> Iterator[_Step]:
        if self.tool:
            yield "function_call_arguments.done", self._place | {"name": self.tool, "arguments": self._text}
        else:
            yield "output_text.done", self._place | {"text": self._text, "logprobs": []}
            yield "content_part.done", self._place | {"part": _text_part(self._text)}
        item = _item(self._reply, status, Piece(self.tool, self._text))
        yield "output_item.done", {"output_index": self._index, "item": item}


def _item(reply: Reply, status: str, part: Piece) -> dict[str, Any]:
    if part.tool:
        call = {"call_id": f"call_{reply.id}", "name": part.tool, "arguments": part.text}
        return {"type": "function_call", "id": f"fc_{reply.id}", "status": status, **call}
    message = {"role": "assistant", "content": [_text_part(part.text)]}
    return {"type": "message", "id": f"msg_{reply.id}", "status": status, **message}


def _text_part(text: str) -> dict[str, Any]:
    return {"type": "output_text", "text": text, "annotations": [], "logprobs": []}
