"""The routes for OpenAI's clients. A plain reply is a streamed one that has been collected."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from fastapi import APIRouter, Request, Response
from starlette.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from constrain.errors import ModelError
from constrain.schema.subschema import json_text
from constrain.serve.chat import ChatForm
from constrain.serve.conversation import OpenAiForm, Piece
from constrain.serve.forms import described, read_form
from constrain.serve.refusal import RefusalError, json_response
from constrain.serve.replying import Replying
from constrain.serve.responses import ResponsesForm
from constrain.serve.service import Service

_SERVER_FAULTS = ("model_failed", "out_of_memory", "invalid_output")


def openai_routes(service: Service) -> APIRouter:
    router = APIRouter()

    @router.post("/v1/chat/completions", openapi_extra=described(ChatForm, takes_files=False))
    async def chat(request: Request) -> Response:
        """As OpenAI's. An answer is guaranteed to fit `response_format`, and a call to fit its tool."""
        form, _ = await read_form(request, ChatForm)
        return _Answer(form, service)

    @router.post("/v1/responses", openapi_extra=described(ResponsesForm, takes_files=False))
    async def responses(request: Request) -> Response:
        """As OpenAI's. An answer is guaranteed to fit `text.format`, and a call to fit its tool."""
        form, _ = await read_form(request, ResponsesForm)
        return _Answer(form, service)

    @router.get("/v1/models")
    async def models() -> dict[str, Any]:
        name = service.task_cache.model.engine.name
        return {
            "object": "list",
            "data": [{"id": name, "object": "model", "created": 0, "owned_by": "constrain"}],
        }

    return router


class _Answer(Response):
    """The model works while this is being sent, so it stops however the sending ends."""

    def __init__(self, form: OpenAiForm, service: Service) -> None:
        super().__init__()
        self._form, self._conversation, self._service = form, form.conversation(), service

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        form, service, loop = self._form, self._service, asyncio.get_running_loop()
        written: asyncio.Queue[Piece | None] = asyncio.Queue()  # None ends it

        def on_piece(piece: Piece) -> None:
            with suppress(RuntimeError):  # the server has stopped
                loop.call_soon_threadsafe(written.put_nowait, piece)

        async def pieces(piece: Piece | None) -> AsyncIterator[Piece]:
            while piece is not None:
                yield piece
                piece = await written.get()
            await work

        task = await asyncio.wrap_future(
            service.worker.call(lambda: Replying(self._conversation, service.task_cache, on_piece))
        )
        work = asyncio.create_task(self._run(task))
        work.add_done_callback(lambda _: written.put_nowait(None))
        try:
            # What fails before the first piece, such as too long a prompt, can still have its status.
            if form.stream and (first := await written.get()) is not None:
                events = form.events(task.reply, pieces(first))
                response: Response = StreamingResponse(events, media_type="text/event-stream")
            else:
                await work
                response = json_response(json_text(form.whole(task.reply)))
            await response(scope, receive, send)
        finally:
            work.cancel()

    async def _run(self, task: Replying) -> None:
        try:
            record = await self._service.worker.record(task, task.document, 0)
        except ModelError as error:
            raise RefusalError(503, "model_failed", str(error)) from error
        self._service.metrics.count(replace(record, tokens=task.reply.tokens))
        if problem := record.error:
            raise RefusalError(500 if problem.code in _SERVER_FAULTS else 400, problem.code, problem.message)
