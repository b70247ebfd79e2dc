"""A limit on the time of a whole request. The SDKs' own starts afresh with each byte that arrives."""

from collections.abc import Iterator
from importlib import import_module
from time import monotonic
from typing import Any


def timed_client(sdk: Any, seconds: float) -> Any:
    """It raises the error of the HTTP library that this SDK is built on, so the SDK retries as usual."""
    http = import_module(sdk.DefaultHttpxClient.__mro__[-2].__module__.partition(".")[0])

    def note_start(request: Any) -> None:
        request.extensions["ends_at"] = monotonic() + seconds

    def bound(response: Any) -> None:
        arriving = response.iter_raw

        def in_time(*arguments: Any, **options: Any) -> Iterator[bytes]:
            for piece in arriving(*arguments, **options):
                if monotonic() > response.request.extensions["ends_at"]:
                    raise http.ReadTimeout("the reply is too slow", request=response.request)
                yield piece

        response.iter_raw = in_time

    return sdk.DefaultHttpxClient(event_hooks={"request": [note_start], "response": [bound]})
