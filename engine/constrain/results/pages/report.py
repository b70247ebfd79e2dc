"""The report of a run as a page, with charts."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from constrain.results.pages import render
from constrain.results.reasons import REASONS

_BARS = 24
_SETTINGS = (
    "model",
    "revision",
    "endpoint",
    "device",
    "dtype",
    "quantize",
    "workers",
    "batch_size",
    "loop",
    "schema_sha256",
)


class Chart(NamedTuple):
    title: str
    edges: list[float]  # of the bars, in seconds
    heights: list[float]
    axis: str


def report_page(report: dict[str, Any], latencies_ms: Sequence[float], finished_s: Sequence[float]) -> str:
    """`finished_s` gives, for each record, the seconds from the start of the run until it was ready."""
    charts = []
    if len(latencies_ms):
        counts, edges = _histogram(np.divide(latencies_ms, 1000))
        charts.append(Chart("Latency: documents", edges, counts, "from its turn to its last token"))
    if len(finished_s):
        counts, edges = _histogram(finished_s)
        rates = [count / edges[1] for count in counts]
        charts.append(Chart("Throughput: documents a second", edges, rates, "from the start of the run"))
    settings = {name: report[name] for name in _SETTINGS if report.get(name)}
    return render(
        "report.html", title="Run report", report=report, charts=charts, settings=settings, reasons=REASONS
    )


def _histogram(seconds: Any) -> tuple[list[float], list[float]]:
    counts, edges = np.histogram(seconds, min(_BARS, len(seconds)), (0, max(np.max(seconds), 1e-3)))
    return counts.tolist(), edges.tolist()
