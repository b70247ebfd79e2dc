"""Validity, doubts and latency over the records of a run."""

from array import array
from collections import Counter, defaultdict
from typing import Any, get_args

import numpy as np

from constrain.results.pages.report import report_page
from constrain.results.record import Record, Status
from constrain.results.values import pointer, values_in

FORMAT_VERSION = 1

_MOST_FAILURES = 1000  # that are named; all are counted


class Tally:
    def __init__(self) -> None:
        self.statuses = Counter(dict.fromkeys(get_args(Status), 0))
        self.errors: Counter[str] = Counter()
        self.to_check = Counter(values=0, records=0)
        self.reasons: dict[str, Counter[str]] = defaultdict(Counter)
        self.fields: dict[str, Counter[str]] = defaultdict(Counter)
        self.failures: list[dict[str, str]] = []
        self.valid = self.prompt_tokens = self.output_tokens = 0
        self.seconds = self.mask_seconds = 0.0
        self._latencies, self._finished = array("f"), array("f")

    def add(self, record: Record) -> None:
        self.statuses[record.status] += 1
        self._finished.append(self.seconds)
        self.valid += record.is_valid
        if record.review:
            self._count_flags(record)
        self.prompt_tokens += record.tokens.prompt
        self.output_tokens += record.tokens.output
        if record.error:
            self.errors[record.error.code] += 1
            if len(self.failures) < _MOST_FAILURES:
                self.failures.append(
                    {"id": record.id, "code": record.error.code, "message": record.error.message}
                )
        if record.status != "error":
            self._latencies.append(record.latency_ms)

    def _count_flags(self, record: Record) -> None:
        self.to_check.update(values=len({flag.pointer for flag in record.review}), records=1)
        field_at = {
            value.pointer: pointer(tuple("*" if isinstance(key, int) else key for key in value.path))
            for value in values_in((record.text or "").encode(errors="replace"))
        }
        by_reason, by_field = defaultdict(set), defaultdict(set)
        for flag in record.review:
            by_reason[flag.reason].add(flag.pointer)
            by_field[field_at.get(flag.pointer, flag.pointer)].add(flag.pointer)
        for counts, groups in ((self.reasons, by_reason), (self.fields, by_field)):
            for name, pointers in groups.items():
                counts[name].update(values=len(pointers), records=1)

    def page(self, report: dict[str, Any]) -> str:
        return report_page(report, self._latencies, self._finished)

    def outcomes(self) -> dict[str, Any]:
        documents = self.statuses.total()
        wanted = documents - self.statuses["no_match"]
        return {
            "documents": documents,
            "status": dict(self.statuses),
            "errors": dict(self.errors),
            "to_check": dict(self.to_check),
            "to_check_by_reason": _most_first(self.reasons),
            "to_check_by_field": _most_first(self.fields),
            "failures": [*self.failures],
            "validity": self.valid / wanted if wanted else None,
        }

    def report(self) -> dict[str, Any]:
        documents, seconds = self.statuses.total(), self.seconds
        latencies = {
            f"p{rank}": round(float(np.percentile(self._latencies, rank))) if self._latencies else None
            for rank in (50, 95, 99)
        }
        return {
            "format_version": FORMAT_VERSION,
            **self.outcomes(),
            "latency_ms": latencies,
            "seconds": round(seconds, 3),
            "documents_per_s": _rate(documents, seconds),
            "tokens_per_s": _rate(self.output_tokens, seconds),
            "tokens": {"prompt": self.prompt_tokens, "output": self.output_tokens},
            "mask_us_per_token": _rate(1e6 * self.mask_seconds, self.output_tokens),
        }


def _most_first(counts: dict[str, Counter[str]]) -> dict[str, dict[str, int]]:
    return {name: dict(counts[name]) for name in sorted(counts, key=lambda name: -counts[name]["values"])}


def _rate(amount: float, per: float) -> float | None:
    return round(amount / per, 3) if per else None
