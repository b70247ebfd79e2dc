"""The review page, and what its script asks for. These routes are not part of the API, and may change."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse

from constrain.evaluation.review import readings_of
from constrain.results.pages.review import as_json, review_page
from constrain.serve.forms import DropForm, read_form
from constrain.serve.inbox import Inbox
from constrain.serve.refusal import RefusalError, json_response
from constrain.serve.review_session import ReviewSession

_WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_LONGEST_TYPED = 200  # characters of a number or a date


def page_routes(given: ReviewSession | None, inbox: Inbox | None) -> APIRouter:
    router, html = APIRouter(include_in_schema=False), review_page()

    def session() -> ReviewSession:
        if not given:
            raise RefusalError(
                404, "no_run", "There is nothing to review. Start the server with --schema and -o."
            )
        return given

    def dropped() -> Inbox:
        if not inbox:
            raise RefusalError(404, "no_model", "this server only reviews; `constrain serve -o` takes files")
        return inbox

    @router.get("/")
    async def page() -> Response:
        return HTMLResponse(html)

    @router.get("/v1/run")
    def run() -> Response:
        return json_response(as_json(session().description))

    @router.get("/v1/run/records")
    async def records(since: str = "") -> Response:
        waiting = inbox.waiting if inbox else None  # first, so that none is done and not yet listed
        changes, writer = await asyncio.to_thread(session().changes, since), session().writer
        troubles = [*filter(None, [writer.trouble, inbox and inbox.trouble])]
        state = {"waiting": waiting, "troubles": troubles, "is_unwritten": bool(writer.trouble)}
        return json_response(as_json(changes | state | {"notices": session().notices}))

    @router.get("/v1/run/texts")
    def texts(keys: str) -> Response:
        return json_response(as_json(session().texts(keys.split(","))))

    @router.get("/v1/run/readings")
    def readings(text: Annotated[str, Query(max_length=_LONGEST_TYPED)]) -> Response:
        return json_response(as_json(readings_of(text, session().description["date_order"])))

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
        files, (form, uploads) = dropped(), await read_form(request, DropForm)
        return json_response(as_json({"files": [await files.take(upload, form) for upload in uploads]}), 202)

    @router.put("/v1/run/documents/{key}")
    async def remove(key: str, removed: bool) -> Response:
        dropped().set_removed(key, removed)
        return json_response("{}")

    return router
