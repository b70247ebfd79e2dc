"""Validity and latency over the records of a run."""

from array import array
from collections import Counter
from typing import Any, get_args

import numpy as np

from constrain.results.pages.report import report_page
from constrain.results.record import Record, Status

FORMAT_VERSION = 1


class Tally:
    def __init__(self) -> None:
        self.statuses = Counter(dict.fromkeys(get_args(Status), 0))
        self.errors: Counter[str] = Counter()
        self.to_check = Counter(values=0, records=0)
        self.valid = self.prompt_tokens = self.output_tokens = 0
        self.seconds = self.mask_seconds = 0.0
        self._latencies, self._finished = array("f"), array("f")

    def add(self, record: Record) -> None:
        self.statuses[record.status] += 1
        self._finished.append(self.seconds)
        self.valid += record.is_valid
        self.to_check.update(
            values=len({flag.pointer for flag in record.review}), records=bool(record.review)
        )
        self.prompt_tokens += record.tokens.prompt
        self.output_tokens += record.tokens.output
        if record.error:
            self.errors[record.error.code] += 1
        if record.status != "error":
            self._latencies.append(record.latency_ms)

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


def _rate(amount: float, per: float) -> float | None:
    return round(amount / per, 3) if per else None
