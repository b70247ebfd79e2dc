"""The manual's page on schemas, held to what the code does."""

import json
import random
import re
from decimal import Decimal
from fractions import Fraction

import jsonschema
import pytest

import constrain
from constrain.grammar import pattern, rules
from constrain.schema import limits
from constrain.schema.normal_form.formats import FORMATS
from constrain.schema.normal_form.keywords import KEYWORDS
from support import ROOT, TOY, accepts, automaton_for

PAGE = (ROOT / "docs" / "schemas.md").read_text(encoding="utf-8")
ROWS = re.findall(r"^\| (`.*?) \| (enforced|narrowed|refused) \|(.*)\|$", PAGE, re.MULTILINE)
LISTED = {name: (verdict, but) for names, verdict, but in ROWS for name in re.findall("`(.+?)`", names)}

NULL = {"type": "null"}
# For each keyword: its value, the keywords that it needs beside it, a value that fits and one that does not.
EXAMPLES = {
    "type": ("integer", {}, 1, 1.5),
    "enum": ([1, "a"], {}, "a", 2),
    "const": ([1], {}, [1], [2]),
    "allOf": ([{"minimum": 1}, {"maximum": 2}], {}, 2, 3),
    "anyOf": ([NULL, {"const": 1}], {}, 1, 2),
    "oneOf": ([{"minimum": 1}, {"maximum": 2}], {}, 3, 2),
    "not": (NULL, {}, 1, None),
    "if": (NULL, {"else": False}, None, 1),
    "then": (False, {"if": NULL}, 1, None),
    "else": (False, {"if": NULL}, None, 1),
    "$ref": ("#a", {"$defs": {"n": {"$anchor": "a", **NULL}}}, None, 1),
    "$dynamicRef": ("#a", {"$defs": {"n": {"$dynamicAnchor": "a", **NULL}}}, None, 1),
    "$recursiveRef": ("#", {}, [[]], [1]),
    "minimum": (1, {}, 1, 0.9),
    "maximum": (1, {}, 1, 1.1),
    "exclusiveMinimum": (1, {}, 1.1, 1),
    "exclusiveMaximum": (1, {}, 0.9, 1),
    "multipleOf": (0.3, {}, 0.9, 1),
    "x-decimal-places": (1, {}, 0.5, 0.25),
    "minLength": (2, {}, "ab", "😀"),
    "maxLength": (1, {}, "😀", "ab"),
    "pattern": ("(?<=a)b", {}, "cab", "cb"),
    "format": ("date", {}, "2024-02-29", "2023-02-29"),
    "items": (NULL, {}, [None], [1]),
    "prefixItems": ([NULL], {}, [None, 1], [1]),
    "additionalItems": (NULL, {"items": [{}]}, [1, None], [1, 1]),
    "minItems": (1, {}, [1], []),
    "maxItems": (1, {}, [1], [1, 2]),
    "contains": (NULL, {}, [1, None], [1]),
    "minContains": (2, {"contains": NULL}, [None, 1, None], [None, 1]),
    "maxContains": (1, {"contains": NULL}, [None, 1], [None, None]),
    "uniqueItems": (True, {}, [{"a": 1}, {"a": True}], [{"a": 1}, {"a": 1.0}]),
    "properties": ({"a": NULL}, {}, {"a": None}, {"a": 1}),
    "required": (["a"], {}, {"a": 1}, {"b": 1}),
    "additionalProperties": (NULL, {"properties": {"a": {}}}, {"a": 1}, {"b": 1}),
    "propertyNames": ({"maxLength": 1}, {}, {"a": 1}, {"ab": 1}),
    "minProperties": (1, {}, {"a": 1}, {}),
    "maxProperties": (1, {}, {"a": 1}, {"a": 1, "b": 1}),
    "patternProperties": ({"^x": NULL}, {}, {"ax": 1}, {"xa": 1}),
    "dependencies": ({"a": ["b"]}, {}, {"b": 1}, {"a": 1}),
    "dependentRequired": ({"a": ["b"]}, {}, {"a": 1, "b": 1}, {"a": 1}),
    "dependentSchemas": ({"a": {"maxProperties": 1}}, {}, {"a": 1}, {"b": 1, "a": 1}),
    "unevaluatedItems": (False, {"allOf": [{"prefixItems": [{}]}]}, [1], [1, 2]),
    "unevaluatedProperties": (False, {"allOf": [{"properties": {"a": {}}}]}, {"a": 1}, {"b": 1}),
}


_BRANCHES = {"anyOf": [{"properties": {key: NULL}, "contains": {"const": key}} for key in "abcdefghijkl"]}
EXCEPTIONS = [
    ("$ref", "refused", {"$ref": "https://example.com/a.json"}),
    ("pattern", "narrowed", {"pattern": r"\W"}),
    ("pattern", "refused", {"pattern": r"(a)\1"}),
    ("uniqueItems", "narrowed", {"not": {"uniqueItems": True, "maxItems": 3}}),
    ("patternProperties", "narrowed", {"patternProperties": dict.fromkeys("abcdefghi", NULL)}),
    ("unevaluatedItems", "refused", {**_BRANCHES, "unevaluatedItems": False}),
    ("unevaluatedProperties", "refused", {**_BRANCHES, "unevaluatedProperties": False}),
]


def _verdicts(schema, keyword):
    return {found.verdict for found in constrain.check_schema(schema).findings if found.keyword == keyword}


def test_the_page_lists_every_keyword_and_format_that_a_validator_knows():
    drafts = ("4", "6", "7", "201909", "202012")
    known = {name for draft in drafts for name in getattr(jsonschema, f"Draft{draft}Validator").VALIDATORS}
    assert known <= LISTED.keys() == KEYWORDS
    formats = set(re.findall("`(.+?)`", PAGE.split("### Formats\n\n")[1].split("\n\n")[0]))
    assert jsonschema.Draft202012Validator.FORMAT_CHECKER.checkers.keys() <= formats == FORMATS.keys()


@pytest.mark.parametrize("keyword", LISTED)
def test_each_keyword_has_the_verdict_on_the_page(keyword):
    value, beside, valid, invalid = EXAMPLES[keyword]
    schema = {keyword: value, **beside}
    if keyword == "$recursiveRef":
        schema = {"type": "array", "items": schema}
    assert _verdicts(schema, keyword) == {LISTED[keyword][0]}
    automaton = automaton_for(schema, "any")
    assert accepts(automaton, json.dumps(valid))
    assert not accepts(automaton, json.dumps(invalid))


def test_each_exception_on_the_page_happens():
    listed = {
        (name, verdict.lower())
        for name, (_, but) in LISTED.items()
        for verdict in re.findall("(?i)narrowed|refused", but)
    }
    assert listed == {
        (name, verdict) for name, verdict, schema in EXCEPTIONS if verdict in _verdicts(schema, name)
    }


def test_the_page_states_the_limits():
    stated = re.findall(r"\| ([\d,]+) \|$", PAGE.split("## Limits")[1], re.MULTILINE)
    assert [int(number.replace(",", "")) for number in stated] == [
        *(
            limits.MOST_VALUES,
            limits.MOST_NESTING,
            limits.MOST_CHAINED,
            limits.MOST_VALUE_SETS,
            limits.MOST_WORK,
            limits.MOST_MULTIPLES,
            limits.MOST_KEYS,
        ),
        *(rules.LARGEST_MINIMUM, limits.MOST_MAGNITUDE, pattern.MOST_CHARACTERS, pattern.MOST_NESTING),
    ]


@pytest.mark.parametrize(
    ("schema", "message"),
    [
        ({"enum": [0] * 1_000_001}, "more than 1,000,000 values"),
        (
            {
                "$ref": "#/$defs/0",
                "$defs": {str(n): {"$ref": f"#/$defs/{n + 1}"} for n in range(3000)} | {"3000": {}},
            },
            "64",
        ),
        (
            {
                "allOf": [
                    {"anyOf": [{"patternProperties": {f"{n}{k}": NULL}} for k in "abc"]} for n in range(40)
                ]
            },
            "200,000 combinations",
        ),
        ({"pattern": "a" * 100_001}, "longer than 100,000"),
        ({"maximum": Decimal("1e999")}, "400 powers of ten"),
    ],
    ids=["values", "chain", "work", "pattern", "magnitude"],
)
def test_past_a_limit_comes_a_refusal(schema, message):
    with pytest.raises(constrain.ConstraintError, match=message):
        automaton_for(schema)


@pytest.mark.parametrize("step", ["3", "0.25", "0.07", "1500", "97"])
def test_multiples_agree_with_arithmetic(step):
    rng, step = random.Random(step), Decimal(step)
    schema = {"multipleOf": step, "not": {"multipleOf": step * 4}, "minimum": -40 * step}
    automaton = automaton_for(schema, "any")
    for _ in range(150):
        value = step * rng.randint(-60, 200) + rng.choice([0, 0, 1, Decimal("0.01")])
        times = Fraction(value) / Fraction(step)
        text = rng.choice([f"{value:f}", f"{value:e}", f"{value:.4f}"])
        assert accepts(automaton, text) == (times % 1 == 0 and times % 4 != 0 and times >= -40), text


def test_references_reach_files_beside_the_schema(tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts" / "money.yaml").write_text("$defs:\n  amount: {$ref: ../positive.json}\n")
    (tmp_path / "positive.json").write_text('{"type": "integer", "minimum": 1}')
    (tmp_path / "main.json").write_text('{"$ref": "parts/money.yaml#/$defs/amount"}')
    before = constrain.load_schema(tmp_path / "main.json")
    assert constrain.check_schema(before).smallest == "1"
    assert before.objection("0")
    (tmp_path / "positive.json").write_text('{"type": "integer", "minimum": 2}')
    assert constrain.load_schema(tmp_path / "main.json").sha256 != before.sha256
    (tmp_path / "positive.json").unlink()
    assert "positive.json: no such file" in constrain.check_schema(tmp_path / "main.json").error


def test_a_file_of_a_later_draft_does_not_lose_keywords(tmp_path):
    later = {"$schema": "https://json-schema.org/draft/2020-12/schema", "$defs": {"s": {"type": "string"}}}
    (tmp_path / "later.json").write_text(json.dumps({**later, "$ref": "#/$defs/s", "minLength": 5}))
    (tmp_path / "main.yaml").write_text(
        "$schema: http://json-schema.org/draft-07/schema#\n$ref: later.json\n200: ok"
    )
    assert "give both files the same $schema" in constrain.check_schema(tmp_path / "main.yaml").error


def test_a_boolean_branch_beside_unevaluated_properties():
    schema = {"if": {"required": ["a"]}, "then": False, "properties": {"a": {}, "b": {}}}
    automaton = automaton_for({**schema, "unevaluatedProperties": False}, "any")
    assert [key for key in "abc" if accepts(automaton, json.dumps({key: 1}))] == ["b"]


def test_check_points_out_keywords_that_cannot_do_what_was_meant():
    schema = {"properties": {"a": {"type": "integer", "enum": ["1"]}, "b": {"type": "array", "maxLength": 1}}}
    notes = {found.keyword: found.note for found in constrain.check_schema(schema).findings if found.note}
    assert notes.keys() == {"enum", "maxLength"}
    assert "none is written" in notes["enum"]


@pytest.mark.parametrize(("layout", "count"), [("fixed", 25), ("any", 10)])
def test_many_independent_conditionals(layout, count):
    rng, numbers = random.Random(layout), range(count)
    rules = [
        {
            "if": {"properties": {f"flag{n}": {"const": True}}, "required": [f"flag{n}"]},
            "then": {"properties": {f"why{n}": {"minLength": 1}}, "required": [f"why{n}"]},
        }
        for n in numbers
    ]
    declared = {f"{key}{n}": {} for n in numbers for key in ("flag", "why")}
    schema = constrain.JsonSchema({"type": "object", "properties": declared, "allOf": rules}, layout)
    automaton, verdicts = constrain.compile(schema, TOY), set()
    for _ in range(40):
        chosen = sorted(rng.sample(numbers, 2))
        pairs = [
            (f"{k}{n}", rng.choice(v))
            for n in chosen
            for k, v in [("flag", [True, False]), ("why", ["", "x"])]
        ]
        text = json.dumps(dict(pair for pair in pairs if rng.random() < 0.8))
        verdicts.add(schema.objection(text) is None)
        assert accepts(automaton, text) == (schema.objection(text) is None), text
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    ("draft", "marker", "keyword", "name", "reference"),
    [
        ("2020-12", "$dynamicAnchor", "$dynamicRef", "t", "#t"),
        ("2019-09", "$recursiveAnchor", "$recursiveRef", True, "#"),
    ],
)
def test_a_dynamic_reference_follows_the_way_by_which_it_was_reached(draft, marker, keyword, name, reference):
    ways = {
        way: {"$id": way, marker: name, "$ref": "list", "type": ["array", way]} for way in ("null", "integer")
    }
    schema = {
        "$schema": f"https://json-schema.org/draft/{draft}/schema",
        "$id": "https://example.com/root",
        "anyOf": [{"$ref": way} for way in ways],
        "$defs": {**ways, "list": {"$id": "list", marker: name, "items": {keyword: reference}}},
    }
    automaton, judge = automaton_for(schema, "any"), constrain.JsonSchema(schema)
    for text, is_valid in {"[1, [2]]": True, "[[null]]": True, "[1, [null]]": False, '["a"]': False}.items():
        assert (accepts(automaton, text), judge.objection(text) is None) == (is_valid, is_valid), text


@pytest.mark.parametrize(
    ("around", "text"),
    [
        (lambda number: number, "187"),
        (lambda number: {"type": "object", "properties": {"n": number}}, '{"n": 187}'),
        (lambda number: {"type": "object", "additionalProperties": number}, '{"n": 187}'),
        (lambda number: {"type": "array", "items": {"type": "array", "items": number}}, "[[187]]"),
    ],
)
def test_a_number_with_too_many_multiples_is_refused(around, text):
    def schema(count):
        numbers = ({"type": "number", "multipleOf": 11 + n} for n in range(count))
        return constrain.JsonSchema({"anyOf": [*map(around, numbers)]})

    assert accepts(constrain.compile(schema(16), TOY), text)
    with pytest.raises(constrain.ConstraintError, match=r"anyOf.*more than 16 alternatives"):
        schema(17).lower()


def test_multiples_under_different_keys_do_not_add_up():
    branches = [{"properties": {f"k{n}": {"type": "number", "multipleOf": 11 + n}}} for n in range(40)]
    automaton = constrain.compile(constrain.JsonSchema({"type": "object", "anyOf": branches}), TOY)
    assert accepts(automaton, '{"k0": 22}')


def test_an_object_whose_alternatives_have_too_many_keys_is_refused():
    keys = {f"k{number}": {} for number in range(400)}
    branches = [{"properties": {"k0": {"const": n}, "k1": {"const": n}}} for n in range(101)]
    assert constrain.JsonSchema({"properties": keys, "anyOf": branches[:9]}).lower()
    with pytest.raises(constrain.ConstraintError, match="more than 40,000 keys"):
        constrain.JsonSchema({"properties": keys, "anyOf": branches}).lower()
    lists = [{"type": "array", "items": {"properties": keys | branch["properties"]}} for branch in branches]
    with pytest.raises(constrain.ConstraintError, match="more than 40,000 keys"):
        constrain.JsonSchema({"anyOf": lists}).lower()
