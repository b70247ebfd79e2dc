"""Everything that is shown on standard error: messages, progress and the summary."""

from typing import Any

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


def say(message: str, style: str | None = None) -> None:
    console.print(message, style=style, soft_wrap=True)


class _Pace(ProgressColumn):
    """Over the whole run: records come in bursts, so a recent rate would swing wildly."""

    def render(self, task: Task) -> Text:
        if not task.completed or not task.elapsed:
            return Text("")
        rate = task.completed / task.elapsed
        if task.remaining is None:
            return Text(f"{rate:.2f}/s")
        minutes, seconds = divmod(round(task.remaining / rate), 60)
        return Text(f"{rate:.2f}/s, {minutes // 60}:{minutes % 60:02}:{seconds:02} left")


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


def show_summary(report: dict[str, Any]) -> None:
    table = Table(show_header=False)
    counts = ", ".join(f"{count:,} {status}" for status, count in report["status"].items() if count)
    table.add_row("Documents", f"{report['documents']:,}" + (f" ({counts})" if counts else ""))
    if report["errors"]:
        table.add_row("Errors", ", ".join(f"{count:,} {code}" for code, count in report["errors"].items()))
    if report["documents"]:
        # Rounded down, so that one failure in many never shows as 100%.
        table.add_row("Valid", f"{int(report['validity'] * 1000 + 1e-9) / 10:g}%")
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
    table.add_row("Model", "{model} ({device}, {dtype})".format_map(report))
    console.print(table)
