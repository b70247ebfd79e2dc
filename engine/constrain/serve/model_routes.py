"""The routes that use the model."""

import json
from asyncio import wrap_future
from collections.abc import Sequence

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST

from constrain.jobs.task import Task
from constrain.results import Record
from constrain.serve.forms import ClassifyForm, ExtractForm, described, read_form
from constrain.serve.openai_routes import openai_routes
from constrain.serve.refusal import json_response
from constrain.serve.service import Service


def model_routes(service: Service) -> APIRouter:
    router, task_cache, worker = APIRouter(), service.task_cache, service.worker
    engine = task_cache.model.engine
    router.include_router(openai_routes(service))

    def listed(task: Task, records: Sequence[Record]) -> Response:
        storing: dict[str, object] = {"stored": service.session is not None and task_cache.is_main(task)}
        if service.session and not storing["stored"]:
            names = " and ".join(task_cache.differences(task))
            storing["warning"] = f"these records are not stored: the request differs from the run in {names}"
        lines = ", ".join(record.to_json() for record in records)
        return json_response(f'{{"records": [{lines}], {json.dumps(storing).removeprefix("{")}')

    @router.post("/v1/extract", openapi_extra=described(ExtractForm))
    async def extract(request: Request) -> Response:
        """Gives `{"records": [...], "stored"}`, with one valid record for each document."""
        form, uploads = await read_form(request, ExtractForm)
        task = await wrap_future(worker.call(lambda: task_cache.extraction(form.given_schema, form.changes)))
        return listed(task, await service.records(task, form.documents, uploads))

    @router.post("/v1/classify", openapi_extra=described(ClassifyForm))
    async def classify(request: Request) -> Response:
        """Gives `{"records": [...], "stored"}`, with a label for each document."""
        form, uploads = await read_form(request, ClassifyForm)
        task = await wrap_future(worker.call(lambda: task_cache.classification(form.choices, form.changes)))
        return listed(task, await service.records(task, form.documents, uploads))

    @router.get("/metrics")
    async def metrics() -> Response:
        return Response(
            service.metrics.text(await wrap_future(worker.call(engine.usage))), media_type=CONTENT_TYPE_LATEST
        )

    return router
