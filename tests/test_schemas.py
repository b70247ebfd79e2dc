"""Keywords, layouts, refusals and schema files."""

import json
import re

import pytest

import constrain
from constrain.schema import ready_made_schemas
from support import accepts, automaton_for

DRAFT4 = "http://json-schema.org/draft-04/schema#"
DRAFT7 = "http://json-schema.org/draft-07/schema#"
PAIR = {"type": "object", "properties": {"z": {"type": "integer"}, "a": {"type": "integer"}}}


@pytest.mark.parametrize(
    ("schema", "text", "fixed", "free"),
    [
        (PAIR, '{"z": 1, "a": 2}', True, True),
        (PAIR, '{"a": 2}', True, True),
        (PAIR, '{"a": 2, "z": 1}', False, True),
        (PAIR, ' {\n"\\u007a":1.0e0 }\n', False, True),
        (PAIR, '{"z": 1, "other": 2}', False, True),
        (PAIR, '{"z": 1, "\\u007a": 2}', False, False),
        (PAIR, '{"z": 1,}', False, False),
        (PAIR, "{" + " " * 65 + "}", False, False),
        ({**PAIR, "additionalProperties": {"type": "null"}}, '{"z": 1, "x": null, "y": null}', True, True),
        ({**PAIR, "required": ["other"]}, '{"other": [{}]}', True, True),
        ({"type": "object"}, '{"é": 1, "\\u00e9": 2}', False, False),
        ({"properties": {"a": {}}}, "null", False, True),
        ({**PAIR, "type": ["object", "string"]}, '"a"', True, True),
        ({"enum": ["é"]}, '"\\u00e9"', False, True),
        ({"type": "string", "maxLength": 1}, '"\\ud83d\\ude00"', True, True),
        ({"const": {"a": [1, True]}}, '{"a": [1, 1]}', False, False),
        ({"items": [{"const": 1}], "additionalItems": False}, "[1, 1]", False, False),
        ({"minimum": 1, "exclusiveMinimum": True}, "1", False, False),
        ({"$schema": DRAFT4, "type": "integer"}, "1.0", False, False),
        ({"$schema": DRAFT4, "additionalProperties": False}, "{}", True, True),
        ({"$schema": DRAFT7, "prefixItems": [True], "items": {"const": 1}}, "[2]", False, False),
        ({"$ref": "#/$defs/n", "maximum": 3, "$defs": {"n": {"type": "integer"}}}, "4", False, False),
        ({"$schema": DRAFT7, "type": ["array", "integer"], "items": {"$ref": "#"}}, "[1.0]", False, True),
        ({"type": "array", "uniqueItems": False, "x-anything": 1}, "[1, 1]", True, True),
    ],
)
def test_layouts_and_the_judge(schema, text, fixed, free):
    assert accepts(automaton_for(schema), text) == fixed
    assert accepts(automaton_for(schema, "any"), text) == free
    if "  " not in text:  # the limit on whitespace is ours, not JSON's
        assert (constrain.JsonSchema(schema).validator.objection(text) is None) == free


def _requiring(inner):
    return {"type": "object", "properties": {"a": inner}, "required": ["a"]}


def _nested(depth):
    schema = {}
    for _ in range(depth):
        schema = {"items": schema}
    return schema


@pytest.mark.parametrize(
    ("schema", "message"),
    [
        ({"type": "strng"}, '"type" at #/type'),
        ({"properties": {"a": "string"}}, "#/properties/a is 'string'"),
        ({"properties": {"a": {"required": True}}}, "#/properties/a/required: must be a list"),
        ({"maxLength": "5"}, "#/maxLength: must be a number"),
        ({"minimum": float("nan")}, "#/minimum"),
        ({"pattern": "(a"}, "#/pattern: missing )"),
        ({"pattern": r"(a)\1"}, "back-references"),
        ({"pattern": r"\Aa"}, r"\A is not an ECMA-262 escape"),
        ({"pattern": "^?a"}, "#/pattern: /^?a/ is not an ECMA-262 pattern"),
        ({"pattern": "[[:alpha:]]"}, "POSIX"),
        ({"multipleOf": 0}, "#/multipleOf: must be above 0"),
        ({"patternProperties": {"(": {}}}, "#/patternProperties: missing )"),
        ({"allOf": [{"type": "string"}, {"type": "null"}]}, '"allOf" at #/allOf: no value'),
        ({"oneOf": [{}, {}]}, '"oneOf" at #/oneOf: no value'),
        (
            {"type": "array", "items": {"type": "boolean"}, "minItems": 3, "uniqueItems": True},
            "#/uniqueItems",
        ),
        ({"type": "object", "propertyNames": {"enum": ["a"]}, "minProperties": 2}, "#/minProperties"),
        ({"type": "integer", "minimum": 8, "maximum": 13, "multipleOf": 7}, "#/multipleOf"),
        ({"$ref": "#/$defs/gone"}, '"$ref" at #/$ref'),
        ({"$ref": "https://example.com/schema.json"}, "nothing is downloaded"),
        (
            {
                "prefixItems": [
                    {"$id": "x", "$ref": "#/$defs/v", "$defs": {"v": {"const": n}}} for n in (1, 2)
                ]
            },
            "two different schemas have the same id",
        ),
        ({"properties": {"a": {}}, "not": {"minimum": 1}}, "no object satisfies"),
        ({"anyOf": [{"$ref": "#"}]}, "leads back to itself"),
        (False, "# is false"),
        ({"enum": []}, '"enum" at #/enum'),
        (_requiring({"type": "integer", "minimum": 1.2, "maximum": 1.8}), "#/properties/a/maximum"),
        (_requiring({"type": "string", "format": "date", "maxLength": 9}), "#/properties/a/maxLength"),
        (_requiring({"$ref": "#"}), "recursion can never end"),
        ({"type": "object", "required": ["a"], "additionalProperties": False}, '"required" at #/required'),
        ({"type": "array", "items": False, "minItems": 1}, '"minItems" at #/minItems'),
        ({"type": "array", "minItems": 10**9}, "smallest value"),
        (_nested(5000), "nested too deeply"),
    ],
)
def test_malformed_and_unsatisfiable_schemas_name_the_place(schema, message):
    with pytest.raises(constrain.ConstraintError, match=re.escape(message)):
        automaton_for(schema)


def test_what_cannot_finish_is_never_begun():
    automaton = automaton_for({"properties": {"ok": {"const": 1}, "never": _requiring(False)}})
    assert accepts(automaton, '{"ok": 1}')
    state = automaton.start
    for byte in b'{"ok": 1':
        state = automaton.advance(state, byte)
    assert automaton.forced(state) == b"}"


def test_yaml_is_read_as_version_1_2(tmp_path):
    file = tmp_path / "schema.YML"
    file.write_text("\ufeffenum: [NO, yes, 2024-01-31, 2024_01, =, 010, 1.10, null]\r\n", encoding="utf-8")
    assert constrain.load_schema(file).schema == {
        "enum": ["NO", "yes", "2024-01-31", "2024_01", "=", 10, 1.1, None]
    }


def test_an_existing_file_wins_over_a_ready_made_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "receipt").mkdir()
    (tmp_path / "invoice").write_text('{"type": "null"}')
    assert constrain.load_schema("invoice").schema == {"type": "null"}
    assert constrain.load_schema("receipt").schema["title"] == "Receipt"


def test_samples_fit_their_schemas():
    examples = {name: constrain.read_examples(f"sample:{name}") for name in ready_made_schemas()}
    for name, known in examples.items():
        automaton = automaton_for(constrain.load_schema(name).schema)
        for example in known:
            assert accepts(automaton, json.dumps(example.data, ensure_ascii=False, default=float)), (
                example.name
            )
    texts = [example.text for known in examples.values() for example in known]
    assert len(texts) == 40
    assert sum(bool(re.search("[\u0621-\u064a]", text)) for text in texts) == 10
