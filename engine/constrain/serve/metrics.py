"""Figures for Prometheus."""

from collections import Counter as Counts
from time import perf_counter

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from constrain.results import Record
from constrain.runtime.scheduling.kv_pool import Usage

_SECONDS = (0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120, 300)
_CLIENT_LEFT = 499


class Metrics:
    def __init__(self) -> None:
        registry = self._registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.places: Counts[str] = Counts()  # see `guards.Places`
        self.requests = Counter("constrain_requests", "Requests", ["route", "status"], registry=registry)
        self.seconds = Histogram(
            "constrain_request_seconds", "Time to answer", ["route"], registry=registry, buckets=_SECONDS
        )
        self._records = Counter("constrain_records", "Records", ["status"], registry=registry)
        self._tokens = Counter(
            "constrain_tokens", "Tokens of prompts and of output", ["kind"], registry=registry
        )
        self._slots = Gauge("constrain_kv_slots", "Tokens in the KV pool", ["state"], registry=registry)
        waiting = Gauge("constrain_requests_in_progress", "Requests that hold a place", registry=registry)
        waiting.set_function(lambda: self.places["model"])

    def count(self, record: Record) -> None:
        self._records.labels(record.status).inc()
        for kind, tokens in vars(record.tokens).items():
            self._tokens.labels(kind).inc(tokens)

    def text(self, usage: Usage) -> bytes:
        for state, slots in usage._asdict().items():
            self._slots.labels(state).set(slots)
        return generate_latest(self._registry)


class MetricsMiddleware:
    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app, self._metrics = app, metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def noting(message: Message) -> None:
            answer.update(message if message["type"] == "http.response.start" else {})
            await send(message)

        answer, start = {"status": _CLIENT_LEFT}, perf_counter()
        try:
            await self._app(scope, receive, noting)
        finally:
            route = getattr(
                scope.get("route"), "path", "none"
            )  # not the path asked for, which could be anything
            self._metrics.requests.labels(route, answer["status"]).inc()
            self._metrics.seconds.labels(route).observe(perf_counter() - start)
