"""A benchmark's figures, as rows of text and as a page."""

from collections.abc import Callable
from typing import Any

from constrain.results.pages import render

_SHARE, _COUNT = "{:.1%}".format, "{:,.0f}".format
_ROWS: list[tuple[str, str, Callable[[Any], str]]] = [
    ("Valid", "validity", _SHARE),
    ("Failures", "failures", lambda causes: ", ".join(f"{n:,} {cause}" for cause, n in causes.items())),
    ("Fields right", "fields_right", _SHARE),
    ("Shortened or cut off", "shortened", _SHARE),
    ("Characters a string", "mean_field_length", str),
    ("Documents a second", "documents_per_s", "{:.3g}".format),
    ("Slowest to fastest round", "documents_per_s_range", lambda pair: "{:.3g} to {:.3g}".format(*pair)),
    ("Tokens a second", "tokens_per_s", str),
    ("Latency in ms: p50, p95, p99", "latency_ms", lambda ranks: " / ".join(map(_COUNT, ranks.values()))),
    ("Compile, ms", "compile_ms", "{:,}".format),
    ("Masks, µs a token", "mask_us_per_token", _COUNT),
    ("Cost of 1,000 valid records", "cost_per_1000_valid", "{:.3g}".format),
]


def bench_rows(report: dict[str, Any]) -> list[list[str]]:
    """A header, and a row for each figure that some contender has."""
    contenders = report["contenders"]
    rows = (
        [title, *("" if contender[key] is None else show(contender[key]) for contender in contenders)]
        for title, key, show in _ROWS
    )
    return [["", *map(_name, contenders)], *(row for row in rows if any(row[1:]))]


def bench_page(report: dict[str, Any]) -> str:
    def bars(value: Callable[[Any], Any], show: Callable[[Any], str], full: float | None = None) -> list[Any]:
        values = [
            (_name(contender), value(contender))
            for contender in report["contenders"]
            if value(contender) is not None
        ]
        most = full or max((amount for _, amount in values), default=0) or 1
        return [(name, 100 * amount / most, show(amount)) for name, amount in values]

    charts = {
        "Valid": bars(lambda contender: contender["validity"], _SHARE, 1),
        "Fields right": bars(lambda contender: contender["fields_right"], _SHARE, 1),
        "Documents a second": bars(lambda contender: contender["documents_per_s"], "{:.3g}".format),
        "Median latency, ms": bars(lambda contender: contender["latency_ms"]["p50"], _COUNT),
    }
    return render(
        "bench.html", title="Benchmark report", report=report, charts=charts, rows=bench_rows(report)
    )


def _name(contender: dict[str, Any]) -> str:
    return (
        "{name}, {labels:,} labels".format_map(contender) if contender["labels"] else str(contender["name"])
    )
