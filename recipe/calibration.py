"""Measuring a model on kinds of document that it was not trained on, and fitting the calibration there."""

import json
from collections.abc import Iterator, Sequence
from math import sqrt
from pathlib import Path
from typing import Any, NamedTuple

from ruamel.yaml import YAML
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

import constrain
from constrain.documents import Document, Problem
from constrain.evaluation.score import rated_values
from constrain.extraction.confidence import Features
from constrain.extraction.extractor import Extracted
from constrain.jobs.job import Job
from constrain.jobs.local.extraction import Extraction
from constrain.jobs.options import ExtractOptions
from constrain.results import Record
from constrain.results.values import parsed
from constrain.runtime.plans import Plan
from constrain.schema.subschema import json_text
from recipe.sources import read_lines

_OWN = Path(__file__).with_name("held_out")
_SAMPLES = ("invoice", "invoice-summary", "receipt", "order", "cv", "ticket")
_PUBLIC = {"flight-chats": 50, "ingredients": 80}  # documents of each `train` part
_RIDGE = 3.0


class HeldOut(NamedTuple):
    name: str
    schema: constrain.JsonSchema
    documents: list[tuple[str, Any]]  # each text with its answer


class Outcome(NamedTuple):
    """One value or list that the model wrote."""

    kind: str  # of document
    features: Features
    is_right: bool


def held_out(data: Path) -> Iterator[HeldOut]:
    for path in sorted(_OWN.glob("*.yaml")):
        schema, *documents = YAML(typ="safe").load_all(path)
        yield HeldOut(path.stem, constrain.JsonSchema(schema), [(one.pop("text"), one) for one in documents])
    for name in _SAMPLES:
        examples = constrain.read_examples(f"sample:{name}")
        yield HeldOut(name, constrain.load_schema(name), [(one.text, one.data) for one in examples])
    for name, count in _PUBLIC.items():
        rows = read_lines(data / "known" / name / "train.jsonl")[:count]
        schema = constrain.load_schema(data / "known" / name / "schema.json")
        yield HeldOut(name, schema, [(row["text"], row["data"]) for row in rows])


class _Keeping(Extraction):
    """Keeps what the extractor finds, which has the features that a record does not show."""

    found: dict[str, Extracted]

    def plan(self, document: Document, blank: Record) -> Plan[Record | Problem]:
        assert self.default
        if isinstance(found := (yield from self.default.extractor.extract(document, 0)), Extracted):
            self.found[document.text] = found
        return blank


def outcomes(model: constrain.Model, kinds: Sequence[HeldOut]) -> Iterator[Outcome]:
    """Prints the F1 of each kind as it goes."""
    for name, schema, documents in kinds:
        task, right, given = _Keeping(model.engine, schema, ExtractOptions(ground=True)), 0, 0
        task.found = {}
        list(Job(model.driver(), task, [text for text, _ in documents]))
        for text, known in documents:
            found = task.found[text]
            rated = [*rated_values(_bare(parsed(json_text(known))), _bare(parsed(found.text)), None, True)]
            right += sum(2 * one.is_right for one in rated if one.got is not None)
            given += sum((one.got is not None) + (one.expected is not None) for one in rated)
            # A text in the model's own words cannot be compared with a known one, so it stays out of the fit.
            verdicts = {one.path: one.is_right for one in rated}
            lacking = {one.path[: one.path.index(-1)] for one in rated if -1 in one.path and not one.is_right}
            for path, prediction in found.predictions.items():
                if "list" in prediction.features:
                    yield Outcome(name, prediction.features, path not in lacking)
                elif prediction.features and "written" not in prediction.features and path in verdicts:
                    yield Outcome(name, prediction.features, verdicts[path])
        print(f"{name}: F1 {right / given:.3f}", flush=True)


def _bare(value: Any) -> Any:
    """Texts count by their letters and digits alone."""
    if isinstance(value, dict):
        return {key: _bare(inner) for key, inner in value.items()}
    if isinstance(value, str):
        return "".join(filter(str.isalnum, value))
    return [*map(_bare, value)] if isinstance(value, list) else value


def fitted(seen: Sequence[Outcome]) -> dict[str, float]:
    """A kind with many values counts for more than one with few, but not in proportion."""
    columns, kinds = DictVectorizer(sparse=False), [one.kind for one in seen]
    sizes = {kind: kinds.count(kind) for kind in kinds}
    shares = [sqrt(len(seen) / len(sizes) / sizes[kind]) for kind in kinds]
    regression = LogisticRegression(C=1 / _RIDGE, fit_intercept=False, max_iter=1000)
    regression.fit(
        columns.fit_transform([one.features for one in seen]), [one.is_right for one in seen], shares
    )
    return {
        name: round(weight, 3)
        for name, weight in zip(columns.feature_names_, regression.coef_[0].tolist(), strict=True)
    }


def write_weights(weights: dict[str, float], path: Path) -> None:
    path.write_text(json.dumps(weights, indent=1) + "\n")
