"""One small logistic model turns a value's probability and its evidence into the chance that it is right."""

import json
import re
from collections.abc import Mapping
from decimal import Decimal
from functools import cache
from math import exp, log
from pathlib import Path
from typing import NamedTuple

from constrain.documents.page_model import Span
from constrain.schema.verbatim import SchemaNode

WEIGHTS = Path(__file__).with_name("calibration.json")

Features = Mapping[str, float]

_LEAST = 2e-4  # a probability that is nearer than this to 0 or 1 says no more
_CELL_START = re.compile(r"(?:^|[\n\f\t|:,;(]| {2}| [-–•] )[ \"]*\Z")
_CELL_END = re.compile(r"[.\"]? *(?:\Z|[\r\n\f\t|,;()]|(?<= ) |(?<= )[-–•] )")


class Evidence(NamedTuple):
    value: object  # for a list, only that it is one
    node: SchemaNode
    probability: float  # of the value's own tokens
    item_probability: float | None  # of the decisions to begin the items that it is in
    span: Span | None
    is_shared: bool  # another value has the same place
    doubt: float  # the mean over all values of the record, of one minus the probability


def features(evidence: Evidence, text: str) -> Features:
    value, node, probability, item_probability, span, is_shared, doubt = evidence
    kind = _kind(value, node)
    found = {
        kind: 1.0,
        "odds": _logit(probability),
        f"{kind} odds": _logit(probability),
        "record doubt": log(doubt + 0.01),
    }
    if item_probability is not None:
        found |= {"in list": 1.0, "item doubt": log(1.01 - item_probability)}
    if kind in ("string", "number", "date"):
        found |= {"no span": float(not span), "shared span": float(is_shared)}
    if kind == "string" and span:
        starts = _CELL_START.search(text, max(span[0] - 8, 0), span[0])
        found["whole cell"] = float(bool(starts and _CELL_END.match(text, span[1])))
    return found


def confidence(found: Features) -> float:
    weights = fitted_weights()
    score = sum(weights.get(name, 0.0) * value for name, value in found.items())
    return 1 / (1 + exp(-score))


@cache
def fitted_weights() -> Mapping[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS.read_bytes())
    return weights


def _kind(value: object, node: SchemaNode) -> str:
    if isinstance(value, list):
        return "list"
    if not isinstance(value, str | Decimal | bool):
        return "null"
    if not node.copies(value):
        return "choice"
    return "number" if isinstance(value, Decimal) else "date" if node.is_date else "string"


def _logit(probability: float) -> float:
    return log((probability + _LEAST) / (1 - probability + _LEAST))
