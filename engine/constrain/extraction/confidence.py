"""One small logistic model turns a value's probability and its evidence into the chance that it is right."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from decimal import Decimal
from functools import cache
from math import exp, log
from pathlib import Path

from constrain.documents.page_model import Span
from constrain.extraction.mentions.rows import row_shape
from constrain.results.values import Path as ValuePath
from constrain.schema.verbatim import SchemaNode

WEIGHTS = Path(__file__).with_name("calibration.json")

Features = Mapping[str, float]

_LEAST = 2e-4  # a probability that is nearer than this to 0 or 1 says no more
_LEAST_WRITTEN = 4  # words
_LINE = re.compile(r"^.*", re.MULTILINE)
_CELL_START = re.compile(r"(?:^|[\n\f\t|:,;(]| {2}| [-–•] )[ \"]*\Z")
_CELL_END = re.compile(r"[.\"]? *(?:\Z|[\r\n\f\t|,;()]|(?<= ) |(?<= )[-–•] )")


class RecordEvidence:
    """What the document and the record's other values say about each value."""

    def __init__(self, text: str, spans: Mapping[ValuePath, Span], probabilities: Collection[float]) -> None:
        self._text, self._spans, self._takers = text, spans, Counter(spans.values())
        self._doubt = 1 - sum(probabilities) / max(len(probabilities), 1)
        self._lines = {path: text.rfind("\n", 0, start) + 1 for path, (start, _) in spans.items()}
        self._lines_within: dict[ValuePath, Counter[int]] = defaultdict(Counter)
        for path, line in self._lines.items():
            for depth in range(len(path)):
                self._lines_within[path[:depth]][line] += 1

    def features(
        self, path: ValuePath, value: object, node: SchemaNode, probability: float, of_items: float
    ) -> Features:
        """`of_items` is the probability of the decisions to begin the items that the value is in."""
        span, text = self._spans.get(path), self._text
        kind = _kind(value, node, span)
        if kind == "written":  # there are many right ways to say it, so each word counts and not their sum
            probability **= 1 / len(str(value).split())
        odds = log((probability + _LEAST) / (1 - probability + _LEAST))
        found = {kind: 1.0, "odds": odds, f"{kind} odds": odds, "record doubt": log(self._doubt + 0.01)}
        if any(isinstance(key, int) for key in path):
            found |= {
                "in list": 1.0,
                "item doubt": log(1.01 - of_items),
                "off its row": self._is_off_row(path),
            }
        if kind in ("string", "number", "date"):
            found |= {"no span": not span, "shared span": span is not None and self._takers[span] > 1}
        if kind == "string" and span:
            starts = _CELL_START.search(text, max(span[0] - 8, 0), span[0])
            found["whole cell"] = bool(starts and _CELL_END.match(text, span[1]))
        if kind == "list":
            found |= {"empty list": not value, "rows left": log(1 + self._rows_left(path))}
        return {name: float(amount) for name, amount in found.items()}

    def _is_off_row(self, path: ValuePath) -> bool:
        """Whether it stands alone on its line, while others of its item share one."""
        lines = self._lines_within[path[:-1]]
        return path in self._lines and lines[self._lines[path]] == 1 and max(lines.values()) > 1

    def _rows_left(self, path: ValuePath) -> int:
        """The lines among a list's rows, or right after them, that look like those and gave no value."""
        rows, text = self._lines_within[path], self._text
        if not rows:
            return 0
        shapes = {row_shape(_LINE.match(text, start)[0]) for start in rows} - {None}  # type: ignore[index]
        lines = list(_LINE.finditer(text, min(rows)))
        near = lines[: 1 + sum(line.start() <= max(rows) for line in lines)]
        return sum(
            line.start() not in self._lines_within[()] and row_shape(line[0]) in shapes for line in near
        )


def confidence(found: Features) -> float:
    weights = fitted_weights()
    score = sum(weights.get(name, 0.0) * value for name, value in found.items())
    return 1 / (1 + exp(-score))


@cache
def fitted_weights() -> Mapping[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS.read_bytes())
    return weights


def _kind(value: object, node: SchemaNode, span: Span | None) -> str:
    if isinstance(value, list):
        return "list"
    if not isinstance(value, str | Decimal | bool):
        return "null"
    is_free = node.mark is False or (node.mark is None and node.copies(value))
    if isinstance(value, str) and is_free and not span and len(value.split()) >= _LEAST_WRITTEN:
        return "written"
    if not node.copies(value):
        return "choice"
    return "number" if isinstance(value, Decimal) else "date" if node.is_date else "string"
