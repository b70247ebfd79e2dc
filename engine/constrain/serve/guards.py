"""Who may ask, and how much. Each request passes these before it reaches a route."""

import asyncio
import os
import socket
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from hmac import compare_digest
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from constrain.documents.reading import MEGA
from constrain.serve.limits import BODY_SECONDS, Limits
from constrain.serve.refusal import RefusalError

_OPEN_PATHS = (
    "/",
    "/health",
)  # they hold nobody's data, and the page has to load in order to ask for the token
_PAGE_PATHS = "/v1/run"
_SAFE_HEADERS = {"X-Frame-Options": "DENY", "X-Content-Type-Options": "nosniff", "Cache-Control": "no-store"}


class Token(NamedTuple):
    secret: str
    is_fresh: bool  # the server has made it up, and asks for it only for the stored records and documents

    def guards(self, path: str) -> bool:
        return path.startswith(_PAGE_PATHS) if self.is_fresh else path not in _OPEN_PATHS


class AccessGuard:
    """Keeps out other web sites, which a browser on this machine could be made to ask for."""

    def __init__(self, app: ASGIApp, token: Token, names: Iterable[str], is_loopback: bool) -> None:
        self._app, self._token, self._is_loopback = app, token, is_loopback
        self._names = {name.lower() for name in ("localhost", *names)}
        if not is_loopback:
            self._names.add(socket.gethostname().lower())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_SAFE_HEADERS)
            await send(message)

        refusal = self._refusal(Headers(scope=scope), scope["path"])
        await (refusal.response() if refusal else self._app)(scope, receive, send_safely)

    def _refusal(self, headers: Headers, path: str) -> RefusalError | None:
        host = headers.get("host", "").lower()
        if not self._is_ours(host):
            return RefusalError(
                403, "bad_host", f"the server is not known as {host!r}; --allow-host adds a name"
            )
        if headers.get("origin", f"http://{host}").lower() not in (f"http://{host}", f"https://{host}"):
            return RefusalError(403, "bad_origin", "a page from another site may not use this server")
        scheme, _, given = headers.get("authorization", "").partition(" ")
        if not self._token.guards(path):
            return None
        if scheme.lower() != "bearer" or not given.strip():
            return RefusalError(401, "bad_token", "send the server's token as `Authorization: Bearer TOKEN`")
        is_right = compare_digest(given.strip().encode("latin-1"), os.fsencode(self._token.secret))
        return None if is_right else RefusalError(401, "bad_token", "the token is wrong")

    def _is_ours(self, host: str) -> bool:
        """A site can point its own name at this machine, but it cannot pose as an address."""
        with suppress(ValueError):
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._names or ip_address(name).is_loopback or not self._is_loopback
        return False


class ConcurrencyLimit:
    """A request with a body takes a place until it is answered, or its client leaves.

    The review page has places of its own, so that a busy model does not keep a correction from being saved.
    """

    def __init__(self, app: ASGIApp, limits: Limits, taken: Counter[str]) -> None:
        self._app, self._limits, self._taken = app, limits, taken

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] in ("GET", "HEAD"):
            return await self._app(scope, receive, send)
        kind = "page" if scope["path"].startswith(_PAGE_PATHS) else "model"
        self._taken[kind] += 1
        try:
            if self._taken[kind] > self._limits.requests:
                cause = f"the server has {self._limits.requests} requests already; --max-requests raises that"
                raise RefusalError(429, "busy", cause)
            if (body := await self._body(scope, receive)) is not None:
                await self._answer(scope, body, receive, send)
        except RefusalError as refusal:
            await refusal.response()(scope, receive, send)
        finally:
            self._taken[kind] -= 1

    async def _body(self, scope: Scope, receive: Receive) -> bytes | None:
        """None if the client has left."""
        stated, body, most = (
            int(Headers(scope=scope).get("content-length", 0)),
            bytearray(),
            self._limits.request_mb,
        )
        with suppress(TimeoutError):
            async with asyncio.timeout(BODY_SECONDS):
                while max(stated, len(body)) <= most * MEGA:
                    if (message := await receive())["type"] == "http.disconnect":
                        return None
                    body += message.get("body", b"")
                    if not message.get("more_body") and len(body) <= most * MEGA:
                        return bytes(body)
            raise RefusalError(
                413, "too_large", f"a request may have {most:g} MB; --max-request-mb raises that"
            )
        raise RefusalError(408, "too_slow", f"the request did not arrive within {BODY_SECONDS} seconds")

    async def _answer(self, scope: Scope, body: bytes, receive: Receive, send: Send) -> None:
        again: asyncio.Queue[Message] = asyncio.Queue()
        again.put_nowait({"type": "http.request", "body": body})
        work = asyncio.ensure_future(self._app(scope, again.get, send))
        leaving = asyncio.ensure_future(receive())  # all that can still come is the end of the connection
        try:
            await asyncio.wait([work, leaving], return_when=asyncio.FIRST_COMPLETED)
        finally:
            work.cancel()
            leaving.cancel()
        with suppress(asyncio.CancelledError):
            await work
