"""The HTTP client under an SDK: where a request may go, what it carries, and how long it may take."""

import socket
from collections.abc import Iterator, Mapping
from functools import partial
from importlib import import_module
from ipaddress import ip_address
from time import monotonic
from typing import Any

_KEPT_HEADERS = ("Content-Length", "X-Stainless-Raw-Response")  # the SDK reads the second one back


def http_client(sdk: Any, host: str, seconds: float, only_headers: Mapping[str, str] | None) -> Any:
    """`only_headers` replace the SDK's, to which it adds ids and secrets from its service's variables."""
    http = import_module(sdk.DefaultHttpxClient.__mro__[-2].__module__.partition(".")[0])
    hooks: dict[str, list[Any]] = {
        "request": [partial(_set_deadline, seconds)],
        "response": [partial(_hold_to_deadline, http), _stay_on_server],
    }
    if only_headers is not None:
        hooks["request"].append(partial(_replace_headers, only_headers))
    if not _is_loopback(host):
        return sdk.DefaultHttpxClient(event_hooks=hooks)
    # A client that is given a transport uses no proxy.
    direct = http.HTTPTransport(limits=sdk.DEFAULT_CONNECTION_LIMITS)
    return sdk.DefaultHttpxClient(event_hooks=hooks, transport=direct)


def _is_loopback(host: str) -> bool:
    """0.0.0.0 counts, since servers print it as their address and it leads to this machine."""
    try:
        found = socket.getaddrinfo(host, None, flags=socket.AI_NUMERICHOST)  # it reads 127.1 too
    except (OSError, UnicodeError):
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    address = ip_address(found[0][4][0])
    address = getattr(address, "ipv4_mapped", None) or address
    return address.is_loopback or address.is_unspecified


def _replace_headers(headers: Mapping[str, str], request: Any) -> None:
    kept = {name: request.headers[name] for name in _KEPT_HEADERS if name in request.headers}
    plain = {"Accept": "application/json", "Content-Type": "application/json", "User-Agent": "constrain"}
    request.headers.clear()
    request.headers.update({"Host": request.url.netloc.decode(), **plain, **kept, **headers})


def _stay_on_server(response: Any) -> None:
    """Following a redirect to another server would hand it the document, and perhaps the key."""
    if response.has_redirect_location:
        here = response.request.url
        there = here.join(response.headers["Location"])
        if (there.scheme, there.netloc) != (here.scheme, here.netloc):
            del response.headers["Location"]
            response.extensions["redirects_to"] = f"{there.scheme}://{there.netloc.decode()}"


def _set_deadline(seconds: float, request: Any) -> None:
    """The SDKs' own timeout starts afresh with each byte that arrives."""
    request.extensions["ends_at"] = monotonic() + seconds


def _hold_to_deadline(http: Any, response: Any) -> None:
    """It raises the error of the HTTP library that this SDK is built on, so the SDK retries as usual."""
    arriving = response.iter_raw

    def in_time(*arguments: Any, **options: Any) -> Iterator[bytes]:
        for piece in arriving(*arguments, **options):
            if monotonic() > response.request.extensions["ends_at"]:
                raise http.ReadTimeout("the reply is too slow", request=response.request)
            yield piece

    response.iter_raw = in_time
