"""The messages and the summary, which go to standard error."""

import re
import shlex
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from rich.console import Console
from rich.table import Table

console = Console(stderr=True, markup=False, emoji=False, highlight=False)


# Terminal control characters, bidirectional overrides, and lone surrogates, which UTF-8 cannot encode.
_HARMFUL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def harmless(text: str) -> str:
    """Escapes such characters in JSON's way, so that a line of JSON keeps its meaning."""
    return _HARMFUL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def say(message: str, style: str | None = None) -> None:
    console.print(harmless(message), style=style, soft_wrap=True)


@contextmanager
def saying_warnings() -> Iterator[None]:
    with warnings.catch_warnings(action="always", category=UserWarning):
        warnings.showwarning = lambda message, *_, **__: say(str(message), "yellow")
        yield


def write_line(stream: BinaryIO, text: str, end: str = "\n") -> None:
    stream.write(((harmless(text) if stream.isatty() else text) + end).encode())
    stream.flush()


def valid_share(share: float) -> str:
    """Rounded down, so that one failure in many never shows as 100%."""
    return f"{int(share * 1000 + 1e-9) / 10:g}%"


def model_name(report: dict[str, Any]) -> str:
    place = [report.get("endpoint") or report["device"], report["dtype"], report.get("quantize")]
    workers = [f"Ray workers: {report['workers']}"] if "workers" in report else []
    return f"{report['model']} ({', '.join(filter(None, [*place, *workers]))})"


def show_summary(report: dict[str, Any], output: Path | None) -> None:
    table = Table(show_header=False)
    counts = ", ".join(f"{count:,} {status}" for status, count in report["status"].items() if count)
    table.add_row("Documents", f"{report['documents']:,}" + (f" ({counts})" if counts else ""))
    if report.get("resumed"):
        table.add_row("Resumed", f"{report['resumed']:,} were there already")
    if report.get("skipped"):
        table.add_row("Skipped", f"{report['skipped']:,} of the files; --dry-run says which and why")
    if report["errors"]:
        table.add_row("Errors", ", ".join(f"{count:,} {code}" for code, count in report["errors"].items()))
    if report["validity"] is not None:
        table.add_row("Valid", valid_share(report["validity"]))
    if report["to_check"]["values"]:
        table.add_row(
            "Values to check", "{values:,} in {records:,} of the records".format_map(report["to_check"])
        )
    if report["latency_ms"]["p50"] is not None:
        table.add_row(
            "Latency", ", ".join(f"{rank} {ms / 1000:.2f} s" for rank, ms in report["latency_ms"].items())
        )
        table.add_row(
            "Speed", f"{report['documents_per_s']:.2f} documents/s, {report['tokens_per_s']:.1f} tokens/s"
        )
    if report["mask_us_per_token"]:
        table.add_row(
            "Constraint",
            f"compiled in {report['compile_ms']:g} ms, masks {report['mask_us_per_token']:.0f} µs/token",
        )
    if "labels" in report:
        table.add_row("Labels", "{labels:,} (ranker: {ranker})".format_map(report))
    table.add_row("Model", model_name(report))
    console.print(table)
    if output and (report["to_check"]["values"] or report["errors"]):
        say(f"To check them: constrain review {shlex.quote(str(output))} --serve")
