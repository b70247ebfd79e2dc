"""The routes that use the model."""

from asyncio import wrap_future
from collections.abc import Sequence
from typing import Any

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST

from constrain.results import Record
from constrain.serve.chat import ChatForm, chat_task, completion
from constrain.serve.forms import ClassifyForm, ExtractForm, described, read_form
from constrain.serve.refusal import json_response
from constrain.serve.service import Service


def model_routes(service: Service) -> APIRouter:
    router, task_cache, worker = APIRouter(), service.task_cache, service.worker
    engine = task_cache.model.engine

    @router.post("/v1/extract", openapi_extra=described(ExtractForm))
    async def extract(request: Request) -> Response:
        """Gives `{"records": [...]}`, with one valid record for each document."""
        form, uploads = await read_form(request, ExtractForm)
        task = await wrap_future(worker.call(lambda: task_cache.extraction(form.given_schema, form.changes)))
        return _listed(await service.records(task, form.documents, uploads))

    @router.post("/v1/classify", openapi_extra=described(ClassifyForm))
    async def classify(request: Request) -> Response:
        """Gives `{"records": [...]}`, with a label for each document."""
        form, uploads = await read_form(request, ClassifyForm)
        task = await wrap_future(worker.call(lambda: task_cache.classification(form.choices, form.changes)))
        return _listed(await service.records(task, form.documents, uploads))

    @router.post("/v1/chat/completions", openapi_extra=described(ChatForm, takes_files=False))
    async def chat(request: Request) -> Response:
        """As OpenAI's. The answer is guaranteed to fit `response_format`."""
        form, _ = await read_form(request, ChatForm)
        task, document = await wrap_future(worker.call(lambda: chat_task(form, task_cache)))
        service.metrics.count(record := await worker.record(task, document, 0))
        return completion(form, task, record)

    @router.get("/v1/models")
    async def models() -> dict[str, Any]:
        return {
            "object": "list",
            "data": [{"id": engine.name, "object": "model", "created": 0, "owned_by": "constrain"}],
        }

    @router.get("/metrics")
    async def metrics() -> Response:
        return Response(
            service.metrics.text(await wrap_future(worker.call(engine.usage))), media_type=CONTENT_TYPE_LATEST
        )

    return router


def _listed(records: Sequence[Record]) -> Response:
    return json_response('{"records": [' + ", ".join(record.to_json() for record in records) + "]}")
