"""Optional keys are asked as nulls, and removed again."""

import json
import random

import pytest

import constrain
from constrain.results.values import parsed
from constrain.schema.explicit_nulls import ExplicitNulls
from constrain.schema.outline import Outline
from random_schemas import random_schema
from support import TOY, accepts, extracted, random_walk

TEXT = {"type": "string"}
ITEM = {"type": "object", "properties": {"name": TEXT, "size": {"enum": ["S", "L"]}}, "required": ["name"]}
ORDER = {
    "type": "object",
    "properties": {
        "fax": TEXT,
        "note": {"type": ["string", "null"]},
        "items": {"type": "array", "items": ITEM},
    },
}
ASKED = {"fax": None, "note": None, "items": [{"name": "Ink", "size": None}, {"name": "Pen", "size": "L"}]}
RESTORED = {"note": None, "items": [{"name": "Ink"}, {"name": "Pen", "size": "L"}]}


def test_every_key_is_asked_and_only_the_nulls_that_the_schema_allows_stay():
    asked = ExplicitNulls(constrain.JsonSchema(ORDER))
    automaton = constrain.compile(asked, TOY)
    assert accepts(automaton, json.dumps(ASKED))
    assert not accepts(automaton, json.dumps(RESTORED))
    assert not accepts(automaton, json.dumps(ASKED).replace('"Ink"', "null"))
    assert (asked.restored(ASKED), asked.filled(RESTORED)) == (RESTORED, ASKED)


def test_a_key_that_is_left_out_has_a_confidence(wanting):
    def record(doubt):
        script = {json.dumps(ASKED): 1 - doubt, json.dumps(ASKED | {"fax": "Ink"}): doubt}
        return extracted(wanting(script), ORDER, "Ink\nPen, L")

    sure, unsure = record(0.001), record(0.4)
    assert (sure.status, sure.data, unsure.data) == ("ok", RESTORED, RESTORED)
    assert unsure.fields["/fax"].confidence < sure.fields["/fax"].confidence


def test_generate_does_not_get_the_mask_that_extract_compiled(wanting):
    extracted(wanting(json.dumps(ASKED)), ORDER, "Ink\nPen, L")
    assert json.loads(wanting(json.dumps(RESTORED)).generate(ORDER, "An order")) == RESTORED


@pytest.mark.parametrize(
    "rule",
    [
        {"minProperties": 1},
        {"maxProperties": 2},
        {"dependentRequired": {"fax": ["note"]}},
        {"anyOf": [{"required": ["fax"]}, {"required": ["note"]}]},
    ],
)
def test_a_schema_that_depends_on_which_keys_are_there_is_asked_as_it_is(rule):
    schema = constrain.JsonSchema(ORDER | rule)
    assert ExplicitNulls(schema).normal_form is schema.normal_form


def with_optional_keys(rng):
    inner = {"type": "object", "properties": {"a": random_schema(rng, 1), "b": random_schema(rng, 1, 0.5)}}
    rows = {**random_schema(rng, 1, 0.5), "type": "array", "items": inner}
    properties = {"a": random_schema(rng, 2, 0.5), "b": rng.choice([inner, rows, {"$ref": "#"}])}
    return {**random_schema(rng, 1, 0.5), "type": "object", "properties": properties}


def test_whatever_the_mask_allows_fits_the_schema_once_the_nulls_are_removed():
    changed = 0
    for seed in range(400):
        rng = random.Random(seed)
        try:
            schema = constrain.JsonSchema(with_optional_keys(rng))
            constrain.compile(schema, TOY)
        except constrain.ConstraintError:
            continue
        if (asked := ExplicitNulls(schema)).normal_form is schema.normal_form:
            continue
        automaton, outline, changed = constrain.compile(asked, TOY), Outline(schema.normal_form), changed + 1
        for state, text in [*random_walk(automaton, rng, 60)][::4]:
            data = asked.restored(parsed(text + automaton.ending(state)))
            assert schema.objection(outline.answer(data)) is None, seed
    assert changed > 60


def test_any_schema_gives_a_valid_record(quick_folder):
    model, valid = constrain.load(quick_folder, device="cpu", dtype="float32"), 0
    document = 'Ink "A" 2 7.50\nPen é\\ 1 (100)\n\x01 😀 abab 2024-02-29\nTotal: 15'
    for seed in range(60):
        rng = random.Random(seed)
        schema = with_optional_keys(rng) if seed % 2 else random_schema(rng, 2)
        try:
            record = extracted(model, schema, document, temperature=seed % 3, max_tokens=30)
        except constrain.ConstraintError:
            continue
        assert record.is_valid, (seed, record.error)
        assert constrain.JsonSchema(schema).objection(record.text) is None, seed
        assert all(0 <= field.confidence <= 1 for field in record.fields.values()), seed
        valid += 1
    assert valid > 30
