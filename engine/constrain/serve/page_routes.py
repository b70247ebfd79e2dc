"""The review page, and what its script asks for. These routes are not part of the API, and may change."""

import asyncio

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from constrain.results.pages.review import as_json, review_page
from constrain.serve.forms import Strict, read_form
from constrain.serve.refusal import RefusalError, json_response
from constrain.serve.review_session import ReviewSession
from constrain.serve.service import Service

_WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def page_routes(given: ReviewSession | None, service: Service | None) -> APIRouter:
    router, html = APIRouter(include_in_schema=False), review_page()

    def session() -> ReviewSession:
        if not given:
            raise RefusalError(
                404, "no_run", "There is nothing to review. Start the server with --schema and -o."
            )
        return given

    @router.get("/")
    async def page() -> Response:
        return HTMLResponse(html)

    @router.get("/v1/run")
    def run() -> Response:
        return json_response(as_json(session().description))

    @router.get("/v1/run/records")
    def records(since: str = "") -> Response:
        waiting = service.waiting_files if service else 0  # first, so that none is done and not yet listed
        return json_response(as_json(session().changes(since) | {"waiting": waiting}))

    @router.get("/v1/run/records/{key}")
    def detail(key: str) -> Response:
        return json_response(as_json(session().detail(key)))

    @router.put("/v1/run/records/{key}")
    async def correct(key: str, request: Request) -> Response:
        return json_response(as_json(await asyncio.to_thread(session().correct, key, await request.body())))

    @router.get("/v1/run/records/{key}/pages/{number}")
    def picture(key: str, number: int) -> Response:
        return json_response(as_json(session().page(key, number)))

    @router.get("/v1/run/export")
    def export() -> Response:
        return Response(session().workbook(), media_type=_WORKBOOK)

    @router.post("/v1/run/documents")
    async def drop(request: Request) -> Response:
        if not session().description["takes_files"] or not service:
            raise RefusalError(404, "no_model", "this server only reviews; `constrain serve` takes files")
        await service.take_dropped((await read_form(request, Strict))[1])
        return json_response("{}", 202)

    return router
