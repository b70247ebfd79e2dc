"""Public schemas: the official test suite, hand-picked hard cases, and a sample of real-world ones."""

import json
import lzma
import random
from itertools import islice

import pytest

import constrain
from constrain.automaton.parser import Parser
from slow_twin import check_walk
from support import TOY


def _cases(file, step=1):
    with (lzma.open if file.suffix == ".xz" else open)(file, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in islice(lines, 0, None, step)]


def _instances(case):
    listed = [(test["valid"], test["data"]) for test in case.get("tests", ())]
    listed += [
        (valid, data) for valid in (True, False) for data in case.get("valid" if valid else "invalid", ())
    ]
    texts = [(valid, json.dumps(data)) for valid, data in listed]
    return texts + [(False, text) for text in case.get("invalid_text", ())]


@pytest.mark.parametrize("name", ["cases.jsonl", "suite.jsonl"])
def test_the_automaton_and_the_judge_agree_with_every_label(shared_data, name):
    refused = set()
    for case in _cases(shared_data / name):
        schema, instances = constrain.JsonSchema(case["schema"], "any"), _instances(case)
        try:
            parser = Parser(schema.lower())
        except constrain.ConstraintError:
            refused |= {case["id"] for valid, _ in instances if valid}
            continue
        for valid, text in instances:
            state = parser.feed(parser.start, text.encode(errors="backslashreplace"))
            assert bool(state and state.expansion.accepts) == valid, (case["id"], text)
            if text not in case.get("invalid_text", ()):
                assert (schema.objection(text) is None) == valid, (case["id"], text)
    assert not refused


@pytest.mark.parametrize("layout", ["fixed", "any"])
def test_random_walks_through_real_schemas(shared_data, layout):
    rng, cases, walked = random.Random(layout), _cases(shared_data / "schemas.jsonl.xz", 40), 0
    for case in cases:
        schema = constrain.JsonSchema(case["schema"], layout)
        if constrain.check_schema(schema).error is None:
            check_walk(schema, TOY, rng, steps=40, twin_share=0.1)
            walked += 1
    assert walked >= 0.95 * len(cases)
