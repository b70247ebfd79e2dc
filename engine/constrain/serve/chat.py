"""Chat completions in OpenAI's form, with the guarantee for `response_format`."""

import json
import time
from collections.abc import Sequence
from itertools import groupby
from typing import Any, Literal
from uuid import uuid4

from pydantic import BaseModel, Field
from starlette.responses import Response

from constrain.documents import Document
from constrain.grammar.text import ANY_REPLY
from constrain.jobs.local.task import Answering
from constrain.jobs.options import GenerateOptions
from constrain.jobs.task import Task
from constrain.results import Record
from constrain.schema import Json, JsonSchema
from constrain.schema.subschema import json_text
from constrain.serve.forms import Strict
from constrain.serve.refusal import RefusalError, json_response
from constrain.serve.task_cache import TaskCache

_SERVER_FAULTS = ("model_failed", "out_of_memory", "invalid_output")


class _ContentPart(BaseModel):
    type: Literal["text"]
    text: str


class _Message(BaseModel):
    role: Literal["system", "developer", "user", "assistant"]
    content: str | list[_ContentPart]

    @property
    def text(self) -> str:
        return (
            self.content if isinstance(self.content, str) else "\n".join(part.text for part in self.content)
        )


class _Shape(BaseModel):
    given_schema: dict[str, Any] | bool = Field(alias="schema")


class _ResponseFormat(Strict):
    type: Literal["text", "json_object", "json_schema"]
    json_schema: _Shape | None = None


class ChatForm(Strict):
    """What would change the answer, and is not done here, is taken only at the value that has no effect."""

    messages: list[_Message] = Field(min_length=1)
    response_format: _ResponseFormat | None = None
    max_tokens: int | None = None
    max_completion_tokens: int | None = None
    temperature: float | None = None
    seed: int | None = None
    stream: bool | None = None
    stream_options: dict[str, Any] | None = None
    model: Any = None
    user: Any = None
    metadata: Any = None
    store: Any = None
    n: Literal[1] | None = None
    top_p: float | None = Field(None, ge=1, le=1)
    frequency_penalty: float | None = Field(None, ge=0, le=0)
    presence_penalty: float | None = Field(None, ge=0, le=0)
    logprobs: Literal[False] | None = None
    stop: list[str] | None = Field(None, max_length=0)
    tools: list[Any] | None = Field(None, max_length=0)


def chat_task(form: ChatForm, task_cache: TaskCache) -> tuple[Task, Document]:
    """Call it in the model's thread."""
    system = [message.text for message in form.messages if message.role in ("system", "developer")]
    first, *later = _turns([message for message in form.messages if message.role in ("user", "assistant")])
    options = GenerateOptions(
        instructions="\n\n".join(system) or None,
        max_tokens=form.max_tokens if form.max_completion_tokens is None else form.max_completion_tokens,
        temperature=form.temperature or 0.0,
        seed=uuid4().int if form.seed is None else form.seed,
    )
    shape = form.response_format or _ResponseFormat(type="text")
    if shape.type == "json_schema" and not shape.json_schema:
        raise RefusalError(422, "bad_request", "response_format has no json_schema", "response_format")
    constraint: Any = ANY_REPLY if shape.type == "text" else Json()
    if shape.json_schema:
        constraint = task_cache.parsed(json_text(shape.json_schema.given_schema))
    return Answering(task_cache.model.engine, constraint, options, later), Document("messages", first)


def _turns(messages: Sequence[_Message]) -> list[str]:
    """The user's and the assistant's in turn, as chat templates need them."""
    if not messages or messages[-1].role != "user":
        raise RefusalError(422, "bad_request", "the last message must be the user's", "messages")
    turns = [
        "\n\n".join(message.text for message in same)
        for _, same in groupby(messages, lambda message: message.role)
    ]
    return turns if messages[0].role == "user" else ["Hello.", *turns]


def completion(form: ChatForm, task: Task, record: Record) -> Response:
    if error := record.error:
        raise RefusalError(500 if error.code in _SERVER_FAULTS else 400, error.code, error.message)
    message = {
        "role": "assistant",
        "content": record.data_json() if isinstance(task.constraint, JsonSchema) else record.data,
    }
    choice = {"index": 0, "finish_reason": "stop" if record.status == "ok" else "length", "logprobs": None}
    prompt, output = record.tokens.prompt, record.tokens.output
    usage = {"prompt_tokens": prompt, "completion_tokens": output, "total_tokens": prompt + output}
    whole = {
        "id": f"chatcmpl-{uuid4().hex}",
        "created": int(time.time()),
        "model": record.model,
        "usage": usage,
    }
    if not form.stream:
        return json_response(
            json.dumps(whole | {"object": "chat.completion", "choices": [choice | {"message": message}]})
        )
    # An answer is sent only once the validator has passed it, so the stream has a single piece.
    pieces = [choice | {"delta": message, "finish_reason": None}, choice | {"delta": {}}]
    chunks = (json.dumps(whole | {"object": "chat.completion.chunk", "choices": [piece]}) for piece in pieces)
    return Response(
        "".join(f"data: {chunk}\n\n" for chunk in (*chunks, "[DONE]")), media_type="text/event-stream"
    )
