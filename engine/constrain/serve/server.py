"""Putting the routes and the guards together, and running them."""

import asyncio
import os
import socket
from collections import Counter
from collections.abc import Callable, Sequence
from importlib.metadata import version
from ipaddress import ip_address
from secrets import token_urlsafe

import uvicorn
from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from constrain.errors import ConstraintError, InputError, ModelError, first_line
from constrain.serve.guards import AccessGuard, ConcurrencyLimit, Token
from constrain.serve.inbox import Inbox
from constrain.serve.learner import Learner
from constrain.serve.limits import Limits
from constrain.serve.metrics import MetricsMiddleware
from constrain.serve.page_routes import page_routes
from constrain.serve.refusal import RefusalError
from constrain.serve.review_session import ReviewSession
from constrain.serve.service import Service

TOKEN_VARIABLE = "CONSTRAIN_TOKEN"

_REFUSALS: dict[type[Exception], tuple[int, str]] = {
    ConstraintError: (422, "bad_schema"),
    InputError: (422, "bad_request"),
    RequestValidationError: (422, "bad_request"),
    ModelError: (503, "model_failed"),
    OSError: (507, "not_stored"),
}
_SECONDS_TO_STOP = 5


class Server:
    """It takes its address at once, so that a bad one is found before a model is loaded."""

    def __init__(self, host: str, port: int, names: Sequence[str] = (), limits: Limits = Limits()) -> None:  # noqa: B008
        self._names, self._limits = [host, *names], limits
        given = os.environ.get(TOKEN_VARIABLE, "").strip()
        self._token = Token(given or token_urlsafe(24), is_fresh=not given)
        try:
            family, *_, address = socket.getaddrinfo(
                host or None, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE
            )[0]
            self._is_loopback = ip_address(address[0]).is_loopback
            if not self._is_loopback and not given:
                raise InputError(
                    f"other machines can reach {host}, so set ${TOKEN_VARIABLE} to a long secret first"
                )
            self._socket = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
            self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
            self._socket.bind(address)
        except (OSError, UnicodeError) as error:
            raise InputError(f"cannot listen on {host}:{port}: {getattr(error, 'strerror', error)}") from None

    @property
    def url(self) -> str:
        """Of the page."""
        host, port, *_ = self._socket.getsockname()
        query = f"?token={self._token.secret}" if self._token.is_fresh else ""
        return f"http://{f'[{host}]' if ':' in host else host}:{port}/{query}"

    def run(
        self,
        session: ReviewSession | None,
        service: Service | None,
        learner: Learner | None,
        on_ready: Callable[[], None],
    ) -> None:
        """Returns or raises KeyboardInterrupt once a signal has stopped it."""
        inbox = Inbox(service, session) if service and session else None
        config = uvicorn.Config(
            self._app(page_routes(session, inbox, learner), service),
            log_level="warning",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            timeout_graceful_shutdown=_SECONDS_TO_STOP,
        )

        class AnnouncingServer(uvicorn.Server):
            async def startup(self, sockets: list[socket.socket] | None = None) -> None:
                await super().startup(sockets)
                on_ready()  # only now does a signal stop it cleanly

        async def serve() -> None:
            dropped = asyncio.create_task(inbox.work_through()) if inbox else None
            await AnnouncingServer(config).serve([self._socket])
            if dropped:
                dropped.cancel()

        asyncio.run(serve())

    def close(self) -> None:
        self._socket.close()

    def _app(self, page: APIRouter, service: Service | None) -> ASGIApp:
        # FastAPI's own pages would load scripts from the internet.
        api = FastAPI(title="constrain", version=version("constrain-extract"), docs_url=None, redoc_url=None)
        for kind in (*_REFUSALS, RefusalError, HTTPException, Exception):
            api.add_exception_handler(kind, _refused)
        api.add_api_route("/health", _health)
        api.include_router(page)
        if service:
            from constrain.serve.model_routes import model_routes  # reviewing alone needs no torch

            api.include_router(model_routes(service))
        places = ConcurrencyLimit(api, self._limits, service.metrics.places if service else Counter())
        guarded = AccessGuard(places, self._token, self._names, self._is_loopback)
        return MetricsMiddleware(guarded, service.metrics) if service else guarded


async def _health() -> dict[str, str]:
    """The server answers only once its model is loaded."""
    return {"status": "ok"}


async def _refused(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        error = RefusalError(
            error.status_code, "no_route" if error.status_code in (404, 405) else "bad_request", error.detail
        )
    if not isinstance(error, RefusalError):
        known = next((how for kind, how in _REFUSALS.items() if isinstance(error, kind)), None)
        error = (
            RefusalError(*known, str(error)) if known else RefusalError(500, "internal", first_line(error))
        )
    return error.response()
