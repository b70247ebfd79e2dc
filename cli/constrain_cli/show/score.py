"""Showing accuracy, validity and benchmarks, on standard output."""

import json
from typing import Any

from rich.console import Console
from rich.table import Column, Table

from constrain.results.pages.bench import bench_rows
from constrain_cli.display import harmless, model_name, valid_share

_LONGEST_SHOWN = 60  # characters of a value
_LABELS_SHOWN = 20

console = Console(markup=False, emoji=False, highlight=False)


def show_score(report: dict[str, Any]) -> None:
    columns = (Column(name, justify="right") for name in ("Values", "Right", "Precision", "Coverage"))
    fields = Table(Column("Field", overflow="fold"), *columns)
    for name, row in report["fields"].items():
        shares = (_percent(row[key]) for key in ("accuracy", "precision", "coverage"))
        fields.add_row(harmless(name) or "data", f"{row['values']:,}", *shares)
    console.print(fields)
    if report["thresholds"]:
        headings = ("--min-confidence", "Pass unflagged", "Right, of those", "Errors flagged")
        thresholds = Table(*(Column(name, justify="right") for name in headings))
        for row in report["thresholds"]:
            threshold, *figures = row.values()
            thresholds.add_row(f"{threshold:g}", *map(_percent, figures))
        console.print(thresholds)
    if "labels" in report:
        _show_labels(report)
    for error in () if report.get("confusions") else report["errors"]:
        identifier, expected, got = map(_shown, error["example"].values())
        where = f"{error['count']:,} {error['kind']} in {error['field'] or 'data'}"
        console.print(harmless(f"{where}, such as {got} for {expected} in {identifier}"), soft_wrap=True)
    wholly = "" if "labels" in report else " in every field"
    console.print(
        f"\n{_percent(report['accuracy'])} of values are right, and {report['documents_right']:,} of "
        f"{report['documents']:,} documents{wholly}. "
        f"{report['missing_records']:,} have no valid record.",
        soft_wrap=True,
    )


def _show_labels(report: dict[str, Any]) -> None:
    """The weakest first."""
    table = Table(
        Column("Label", overflow="fold"),
        *(Column(name, justify="right") for name in ("Known", "Recall", "Precision")),
    )
    for label, row in sorted(report["labels"].items(), key=lambda entry: entry[1]["recall"])[:_LABELS_SHOWN]:
        table.add_row(
            harmless(label), f"{row['known']:,}", _percent(row["recall"]), _percent(row["precision"])
        )
    table.caption = (
        f"The weakest of {len(report['labels']):,}" if len(report["labels"]) > _LABELS_SHOWN else None
    )
    console.print(table)
    for confusion in report["confusions"]:
        console.print(
            harmless("{known} was taken for {got}: {count:,}".format_map(confusion)), soft_wrap=True
        )


def show_corrections(report: dict[str, Any], has_gold: bool) -> None:
    if not has_gold:
        console.print(
            "These are the model's own answers, against the records that a person has checked.",
            soft_wrap=True,
        )
    elif report["corrected"]:
        console.print(
            f"A person has corrected or confirmed {report['corrected']:,} of the records, and checked "
            f"{report['checked']:,} in full. --uncorrected scores the model's own answers.",
            soft_wrap=True,
        )


def show_validity(report: dict[str, Any]) -> None:
    console.print(
        f"{report['valid']:,} of {report['replies']:,} are valid ({valid_share(report['validity'])})."
    )
    for failure in report["failures"]:
        place, message, text = failure["example"].values()
        console.print(f"\n{failure['count']:,} {failure['cause']}", style="bold")
        lines = [f"{place}: {message}", text.replace("\n", "\\n")]
        console.print(harmless("\n".join(f"  {line}" for line in lines if line)), soft_wrap=True)


def show_bench(report: dict[str, Any]) -> None:
    header, *rows = bench_rows(report)
    caption = model_name(report) + "; documents: {documents:,}; rounds: {repeats}".format_map(report)
    table = Table(*(Column(name, overflow="fold") for name in header), caption=harmless(caption))
    for row in rows:
        table.add_row(*row)
    console.print(table)


def show_json(report: dict[str, Any]) -> None:
    print(harmless(json.dumps(report, indent=2, ensure_ascii=False, default=float)))


def _percent(share: float | None) -> str:
    return "" if share is None else f"{share:.1%}"


def _shown(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False, default=float)
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}…"
