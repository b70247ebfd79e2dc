"""Everything that is shown on standard error: messages, progress and the summary."""

import re
import shlex
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from math import inf
from pathlib import Path
from time import monotonic
from typing import Any, BinaryIO

from rich.console import Console
from rich.progress import (
    BarColumn,
    MofNCompleteColumn,
    Progress,
    ProgressColumn,
    SpinnerColumn,
    Task,
    TextColumn,
    TimeElapsedColumn,
)
from rich.table import Table
from rich.text import Text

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


class _Pace(ProgressColumn):
    """The rate over the whole run. Records come in bursts, so a recent rate would swing wildly."""

    def render(self, task: Task) -> Text:
        if not task.completed or not task.elapsed:
            return Text("")
        rate = task.completed / task.elapsed
        if task.remaining is None:
            return Text(f"{rate:.2f}/s")
        return Text(f"{rate:.2f}/s, {_clock(task.remaining / rate)} left")


def progress_bar(quiet: bool) -> Progress:
    columns = (
        SpinnerColumn(),
        TextColumn("Documents"),
        BarColumn(),
        MofNCompleteColumn(),
        TimeElapsedColumn(),
        _Pace(),
    )
    hidden = quiet or not console.is_terminal
    return Progress(*columns, console=console, transient=True, disable=hidden, redirect_stdout=False)


class Stages(Progress):
    """The progress of work in stages, with the time that each has left. Off a terminal, a line a minute."""

    def __init__(self, quiet: bool) -> None:
        columns = (
            SpinnerColumn(),
            TextColumn("{task.description}"),
            BarColumn(),
            TextColumn("{task.fields[state]}"),
        )
        super().__init__(
            *columns,
            console=console,
            transient=True,
            disable=quiet or not console.is_terminal,
            redirect_stdout=False,
        )
        self._is_logged, self._task = (
            not quiet and not console.is_terminal,
            self.add_task("Reading", total=1, state=""),
        )
        self._stage, self._first, self._logged = "", (0.0, 0.0), -inf

    def show(self, stage: str, share: float) -> None:
        now = monotonic()
        if stage != self._stage:  # it may be taken up halfway, so the pace counts from here
            self._stage, self._first, self._logged = stage, (now, share), -inf
        state, (began, first) = f"{share:.0%}", self._first
        if share > first:
            state += f", {_clock((now - began) * (1 - share) / (share - first))} left"
        self.update(self._task, description=stage, completed=share, state=state)
        if self._is_logged and now - self._logged >= 60:
            self._logged = now
            say(f"{stage}: {state}")


def _clock(seconds: float) -> str:
    return str(timedelta(seconds=round(seconds)))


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
