"""What a random sample says of a run, and which records teach the most."""

import json
from dataclasses import replace
from random import Random

from constrain.documents import Source
from constrain.evaluation.estimate import estimate
from constrain.evaluation.teaching import most_teaching
from constrain.results import Field, Record, Review


def record(data, flagged=(), confidence=0.99):
    fields = {f"/{key}": Field(confidence, None) for key in data}
    flags = [Review(f"/{key}", "low_confidence") for key in flagged]
    source = Source(0, None, None, None)
    return Record(
        id="", status="ok", source=source, model="", text=json.dumps(data), fields=fields, review=flags
    )


def checked(data, flagged=()):
    return replace(record(dict.fromkeys(data, 1) | {"empty": None}), original=record(data, flagged))


def test_flagged_and_unflagged_values_are_weighed_as_the_unchecked_records_have_them():
    sample = [checked({"a": 1, "b": 0}, "b")] * 10
    found = estimate(sample, [record({"a": 1, "b": 1})] * 15 + [record({"a": 1, "b": 1}, "b")] * 15, 10)
    assert (found.unflagged.likely, found.overall.likely) == (1, (10 + 30 * 0.75) / 40)
    assert found.unflagged.low < 0.85  # ten records without an error prove little
    assert estimate(sample[:4], [], 4) is None


def test_the_margin_holds_although_a_records_errors_come_together():
    random, (good, bad) = Random(0), (checked(dict.fromkeys("abcd", value)) for value in (1, 0))
    found = [estimate(random.choices([good, bad], [85, 15], k=20), [good], 0).unflagged for _ in range(60)]
    assert sum(low <= 0.85 <= high for _, low, high in found) >= 54


def test_unsure_records_come_first_and_each_is_unlike_those_before_it():
    shops = {
        "a1": "Ash",
        "a2": "Ash",
        "a3": "Ash",
        "b1": "Birch",
        "b2": "Birch",
        "c1": "Cedar",
        "c2": "Cedar",
    }
    records = {key: record({"shop": shop}, confidence=0.6) for key, shop in shops.items()}
    records["sure"] = record({"shop": "Oak"})
    assert most_teaching(records, [record({"shop": "Cedar"})] * 2, 3) == ["a1", "b1", "a2"]
