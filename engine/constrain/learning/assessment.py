"""What the held-out documents show: accuracy before and after, the review threshold, and doubtful answers."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from math import ceil, log
from typing import Any, NamedTuple

from scipy.stats import binom

from constrain.documents import Example
from constrain.evaluation.score import Rated, rated_values
from constrain.extraction.mentions.document import Mentions
from constrain.learning.alignment import printed
from constrain.learning.known import Known
from constrain.results import Record
from constrain.results.learned import Learned
from constrain.results.values import Path, column_of, leaves, pointer
from constrain.schema.normal_form.shapes import Object
from constrain.schema.verbatim import SchemaNode

FEW_VALUES = 50  # held-out ones. They cannot show how overconfident training has made the model
_USUAL_THRESHOLD, _WARY_THRESHOLD = 0.93, 0.99
_THRESHOLDS = (0.5, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99, 0.995)
_RISK = 0.05  # that a promised precision does not hold. The thresholds share it
_SURE = 0.98  # a model that is this sure of another value casts doubt on the known one
_USUALLY_PRINTED = 0.8


class EvalResult(NamedTuple):
    """A model that has learned, and the records of the held-out documents before and after."""

    learned: Learned
    held_out: Sequence[Known]
    before: Sequence[Record] | None  # if the base model was not tested
    after: Sequence[Record]
    method: dict[str, Any]


def assess(result: EvalResult, target: float | None, root: SchemaNode | None) -> dict[str, Any]:
    """The report's figures, without the values that are null on both sides. Labels have no `root`.

    Only checked answers count.
    """
    before, after = (
        [
            rated
            for example, record in zip(result.held_out, records, strict=False)
            if example.is_checked
            for rated in _rated(example, record)
        ]
        for records in (result.before or (), result.after)
    )
    promised = lowest_safe_threshold(after, target) if target else None
    is_wary = len(after) < FEW_VALUES and not result.learned.has_encoder  # an encoder's calibration is wary
    usual = _WARY_THRESHOLD if is_wary else _USUAL_THRESHOLD
    threshold = promised or max(usual, target or 0)
    passed = [rated for rated in after if rated.trust >= threshold]
    fields: dict[str, tuple[list[Rated], list[Rated]]] = defaultdict(lambda: ([], []))
    for side, values in enumerate((before, after)):
        for rated in values:
            fields[_field_name(rated.path, root) if root else "label"][side].append(rated)
    report = {
        "accuracy": _compared(before, after),
        "helped": (_share_right(after) or 0) > (_share_right(before) or 0) if before else None,
        "fields": {name: _compared(*sides) for name, sides in fields.items()},
        "min_confidence": threshold,
        "unflagged": round(len(passed) / len(after), 4) if after else None,
        "unflagged_right": _share_right(passed),
    }
    if target:
        needed = ceil(log(_RISK / len(_THRESHOLDS)) / log(target))  # if none of them is wrong
        report["target"] = {
            "precision": target,
            "promised": bool(promised),
            "values": len(after),
            "values_needed": needed,
        }
    return report


def _rated(example: Example, record: Record) -> list[Rated]:
    data = json.loads(record.data_json(), parse_float=Decimal)
    return [
        rated
        for rated in rated_values(example.data, data, record, is_whole=True)
        if (rated.expected, rated.got) != (None, None)
    ]


def _field_name(path: Path, node: SchemaNode) -> str:
    """A key that the schema does not name comes from a document, and must stay out of the report."""
    keys = []
    for key in path:
        is_named = any(isinstance(shape, Object) and key in shape.members() for shape in node.shapes)
        keys.append(key if is_named else "*")
        node = node.child(max(key, 0) if isinstance(key, int) else key)
    return pointer(tuple(keys)) or "data"


def _compared(before: Sequence[Rated], after: Sequence[Rated]) -> dict[str, Any]:
    known = sum(rated.expected is not None for rated in after)
    return {"values": known, "before": _share_right(before), "after": _share_right(after)}


def _share_right(values: Sequence[Rated]) -> float | None:
    return round(sum(rated.is_right for rated in values) / len(values), 4) if values else None


def lowest_safe_threshold(values: Sequence[Rated], precision: float) -> float | None:
    """An exact binomial test: with a lower precision than this, so few errors would be unlikely."""
    for threshold in _THRESHOLDS:
        passed = [rated.is_right for rated in values if rated.trust >= threshold]
        if binom.cdf(passed.count(False), len(passed), 1 - precision) <= _RISK / len(_THRESHOLDS):
            return threshold
    return None


def contradicted(held_out: Sequence[Example], records: Sequence[Record]) -> Iterator[dict[str, Any]]:
    for example, record in zip(held_out, records, strict=True):
        for rated in _rated(example, record):
            if not rated.is_right and rated.trust >= _SURE and pointer(rated.path) in record.fields:
                cause = f"the model is sure of {json.dumps(rated.got, ensure_ascii=False, default=float)}"
                yield {
                    "name": example.name,
                    "pointer": pointer(rated.path),
                    "known": rated.expected,
                    "cause": cause,
                }


def unprinted(root: SchemaNode, examples: Sequence[Example]) -> Iterator[dict[str, Any]]:
    """Values that their document lacks, although the field's other values are copied from theirs."""
    by_column = defaultdict(list)
    for example in examples:
        mentions = Mentions(example.text)
        for path, value in leaves(example.data):
            if root.at(path).copies(value):
                is_printed = printed(value, mentions) is not None
                by_column[column_of(path)].append((is_printed, example.name, path, value))
    for values in by_column.values():
        if sum(value[0] for value in values) >= _USUALLY_PRINTED * len(values):
            for _, name, path, value in (value for value in values if not value[0]):
                yield {
                    "name": name,
                    "pointer": pointer(path),
                    "known": value,
                    "cause": "the document does not have it",
                }
