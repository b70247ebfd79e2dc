"""The review page, and what its script asks for. These routes are not part of the API, and may change."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Header, Query, Request, Response
from fastapi.responses import HTMLResponse

from constrain.evaluation.review import readings_of
from constrain.results.pages.review import as_json, review_page
from constrain.serve.forms import DropForm, read_form
from constrain.serve.inbox import Inbox
from constrain.serve.learner import Learner
from constrain.serve.refusal import RefusalError, json_response
from constrain.serve.review_session import ReviewSession

_WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_LONGEST_TYPED = 200  # characters of a number or a date

# A tab's name, a count of its requests, and the keys of the records that it has open or unsaved.
_Holding = Annotated[str | None, Header(pattern=r"^[a-z0-9]+ [0-9]{1,15}( [a-z0-9]+)*$")]


def page_routes(given: ReviewSession | None, inbox: Inbox | None, learner: Learner | None) -> APIRouter:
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

    def learning() -> Learner:
        session()
        assert learner
        return learner

    def hold(holding: str | None, *more: str) -> None:
        if holding or more:  # a program that says nothing holds the record that it has opened last
            tab, turn, *keys = (holding or "unnamed 0").split()
            learning().hold(tab, int(turn), [*keys, *more])

    @router.get("/")
    async def page() -> Response:
        return HTMLResponse(html)

    @router.get("/v1/run")
    def run() -> Response:
        return json_response(as_json(session().description))

    @router.get("/v1/run/records")
    async def records(since: str = "", holding: _Holding = None) -> Response:
        waiting = inbox.waiting if inbox else None  # first, so that none is done and not yet listed
        await asyncio.to_thread(hold, holding)
        learned = await asyncio.to_thread(learning().status)  # likewise
        changes, writer = await asyncio.to_thread(session().changes, since), session().writer
        troubles = [*filter(None, [writer.trouble, inbox and inbox.trouble])]
        state = {"waiting": waiting, "troubles": troubles, "is_unwritten": bool(writer.trouble)}
        return json_response(as_json(changes | state | {"notices": session().notices, "learning": learned}))

    @router.get("/v1/run/texts")
    def texts(keys: str) -> Response:
        return json_response(as_json(session().texts(keys.split(","))))

    @router.get("/v1/run/readings")
    def readings(text: Annotated[str, Query(max_length=_LONGEST_TYPED)]) -> Response:
        return json_response(as_json(readings_of(text, session().description["date_order"])))

    @router.get("/v1/run/records/{key}")
    def detail(key: str, holding: _Holding = None) -> Response:
        hold(holding, key)  # first, so that no round changes it after it has been read
        return json_response(as_json(session().detail(key)))

    @router.put("/v1/run/records/{key}")
    async def correct(key: str, request: Request) -> Response:
        return json_response(as_json(await asyncio.to_thread(session().correct, key, await request.body())))

    @router.get("/v1/run/records/{key}/pages/{number}")
    def picture(key: str, number: int) -> Response:
        return json_response(as_json(session().page(key, number)))

    @router.put("/v1/run/learning")
    def learn(on: bool) -> Response:
        learning().turn(on)
        return json_response(as_json(learning().status()))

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
