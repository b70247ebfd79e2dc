"""What is concluded from the known answers and the held-out documents."""

import json
from pathlib import Path
from random import Random

import constrain
from constrain.evaluation.score import Rated
from constrain.learning.assessment import EvalResult, assess, lowest_safe_threshold, unprinted
from constrain.learning.known import Known
from constrain.results.learned import Learned
from constrain.schema.verbatim import SchemaNode

ROOT = SchemaNode.root(constrain.load_schema("shop, till int?").normal_form)


def test_a_known_value_that_its_document_lacks_is_doubted_unless_the_field_is_like_that():
    examples = [
        constrain.Example(f"Shop {at}", {"shop": f"shop-{at}", "till": 99}, str(at)) for at in range(9)
    ]
    examples.append(constrain.Example("Shop 9", {"shop": "Shpo 9"}, "typo"))
    assert [(one["name"], one["pointer"]) for one in unprinted(ROOT, examples)] == [("typo", "/shop")]


def test_the_report_counts_junk_in_a_key_that_is_left_out_and_names_no_key_from_a_document():
    schema = {"properties": {"note": {"type": "string"}}, "additionalProperties": {"type": "integer"}}
    before, after = (
        [constrain.Record.from_json(json.dumps({"id": "a", "data": data}))]
        for data in ({"note": "junk", "Boris": 7}, {"Boris": 7})
    )
    root = SchemaNode.root(constrain.JsonSchema(schema).normal_form)
    learned = Learned(folder=Path(), job="extract", bases={})
    report = assess(EvalResult(learned, [Known("Boris 7", {"Boris": 7})], before, after, {}), None, root)
    assert (report["accuracy"], set(report["fields"])) == (
        {"values": 1, "before": 0.5, "after": 1},
        {"/*", "/note"},
    )


def test_a_promised_precision_holds_in_nineteen_of_twenty_samples():
    """The confidences are too high here: the true precision reaches 0.9 only from a threshold of 0.9."""
    random, found = Random(0), []
    for _ in range(200):
        trusts = [random.uniform(0.5, 1) for _ in range(1000)]
        values = [Rated((), "", 1, 1, random.random() < (0.98 if one >= 0.9 else 0.8), one) for one in trusts]
        found.append(lowest_safe_threshold(values, 0.9))
    assert sum(one is not None and one < 0.9 for one in found) <= 10
    assert found.count(0.9) > 150
    assert lowest_safe_threshold([Rated((), "", 1, 1, True, 1.0)] * 100, 0.98) is None
