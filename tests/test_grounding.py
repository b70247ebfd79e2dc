"""Values that must come from the document."""

import json
import random
import re
from datetime import date
from decimal import Decimal

import pytest
from pydantic import BaseModel, Field

import constrain
from constrain.extraction.generate.candidates import Candidates
from constrain.extraction.generate.guide import Guide
from constrain.extraction.mentions.document import Mentions
from constrain.results.values import values_in
from constrain.schema.verbatim import SchemaNode
from random_schemas import random_schema
from support import END, ROOT, TOY, lines


def guided(schema, document, everywhere=True):
    constraint = constrain.JsonSchema(schema)
    node = SchemaNode.root(constraint.normal_form)
    return constrain.compile(constraint, TOY), lambda: Guide(
        node, Candidates(Mentions(document)), TOY, everywhere
    )


def allowed(automaton, guide, state):
    mask = guide.narrow(automaton.mask(state))
    return [token for token in automaton.allowed(state).tolist() if mask[token >> 5] >> (token & 31) & 1]


def every_output(schema, document, everywhere=True):
    """Along every allowed token, the long ones too."""
    automaton, new_guide = guided(schema, document, everywhere)
    todo, seen, outputs = [(automaton.start, b"")], set(), set()
    for state, text in todo:
        assert len(todo) < 3000, "the value is free"
        (guide := new_guide()).advance(text)
        for token in allowed(automaton, guide, state):
            if token == END:
                outputs.add(text.decode())
            elif (longer := text + TOY.token_bytes[token]) not in seen:
                seen.add(longer)
                todo.append((automaton.advance(state, token), longer))
    return outputs


@pytest.mark.parametrize(
    ("schema", "document", "outputs"),
    [
        ({"type": "string"}, "abab\n aa", ['"abab"', '"aa"', '"abab aa"']),
        ({"type": "string"}, 'é"', ['"é"', '"é\\""', '"\\""']),
        ({"type": "string", "minLength": 2, "maxLength": 4}, "a abc abcabc", ['"abc"']),
        ({"type": ["string", "null"], "format": "email"}, "To: a@b.co x", ['"a@b.co"', '"a@b"', "null"]),
        ({"type": ["string", "null"], "format": "date"}, "3/4/25", ['"2025-04-03"', '"2025-03-04"', "null"]),
        ({"type": ["number", "null"]}, "none", ["null"]),
        ({"type": "number", "maximum": 99}, "123 or (1,50)", ["1.5", "1.50", "-1.5", "-1.50"]),
        ({"type": "integer"}, "1,200.00 or 2.5", ["1200"]),
        ({"type": "array", "items": {"type": "integer"}}, "none", ["[]"]),
        (
            {"anyOf": [{"const": ["n/a"]}, {"type": "array", "items": {"type": "string"}, "maxItems": 1}]},
            "aa",
            ["[]", '["aa"]', '["n/a"]'],
        ),
        ({"enum": ["USD", 7]}, "$ 5", ['"USD"', "7"]),
        ({"type": "string", "pattern": "^[xy]$"}, "x", ['"x"', '"y"']),
        ({"type": "string", "pattern": "^[xy]$", "x-verbatim": True}, "x", ['"x"']),
        ({"type": "integer", "minimum": 1, "maximum": 2}, "no such number: 9", ["1", "2"]),
        ({"type": "integer", "minimum": 1, "maximum": 2, "x-verbatim": False}, "1", ["1", "2"]),
    ],
)
def test_exactly_these_values_can_be_written(schema, document, outputs):
    assert every_output(schema, document) == set(outputs)


def test_a_field_that_is_named_a_date_takes_no_other_figures():
    schema = {"properties": {"dueDate": {"type": "string"}}, "required": ["dueDate"]}
    outputs = every_output(schema, "3 May 25 10:45 No7\nMay 2021")
    assert {json.loads(text)["dueDate"] for text in outputs} == {"3 May 25", "May", "2021", "May 2021"}


def test_an_amount_is_no_reference_and_no_part_of_a_date():
    assert every_output({"type": "number"}, "007 on 3/4/25: 0.5") == {"0.5"}
    assert every_output({"type": "integer"}, "007 on 3/4/25: 0.5") == {"7", "3", "4", "25"}


def test_without_ground_only_marked_fields_are_grounded():
    digit = {"type": "integer", "minimum": 1, "maximum": 2}
    marked = {"type": "array", "items": digit, "minItems": 1, "maxItems": 1, "x-verbatim": True}
    schema = {"properties": {"a": digit, "b": marked}, "required": ["a", "b"]}
    assert every_output(schema, "2", everywhere=False) == {'{"a": 1, "b": [2]}', '{"a": 2, "b": [2]}'}


def test_the_guide_never_costs_validity():
    walked = 0
    for seed in range(150):
        rng = random.Random(seed)
        schema = random_schema(rng, 2)
        try:
            automaton, new_guide = guided(schema, 'ab "a" 7, 2.5 é\\ 😀 abab (100) 2024-02-29 \x01')
        except constrain.ConstraintError:
            continue
        state, text, guide, walked = automaton.start, b"", new_guide(), walked + 1
        while len(text) < 40 and (token := rng.choice(allowed(automaton, guide, state))) != END:
            state, text = automaton.advance(state, token), text + TOY.token_bytes[token]
            guide.advance(TOY.token_bytes[token])
        assert constrain.JsonSchema(schema).objection(text + automaton.ending(state)) is None, seed
    assert walked > 80


IN_WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]


def is_spelling(written, value):
    """By other means than those that found it."""
    if isinstance(value, Decimal):
        if written.isalpha():
            return written.casefold() == IN_WORDS[int(value)]
        digits = "".join(str(int(character)) for character in written if character.isdecimal())
        return digits.strip("0") == re.sub(r"\D", "", str(value)).strip("0")
    if written.casefold().split() == value.casefold().split():
        return True
    (year, _, day), numbers = [*value.split("-"), None, None][:3], {*map(int, re.findall(r"\d+", written))}
    return (day is None or int(day) in numbers) and bool({int(year), int(year) % 100} & numbers)


@pytest.mark.parametrize("name", ["invoice", "receipt", "cv", "ticket"])
def test_a_grounded_value_is_in_the_document_and_its_span_spells_it(tiny_model, name):
    documents, spans = list(constrain.read_documents(ROOT / "sample_data" / name)), 0
    job = tiny_model.extract(name, documents, ground=True, temperature=5, max_tokens=250)
    root = SchemaNode.root(constrain.load_schema(name).normal_form)
    for document, record in zip(documents, job, strict=True):
        marked = {entry.pointer: entry.reason for entry in record.review}
        assert "not_in_document" not in marked.values()
        for value in values_in(text := (record.text or "").encode()):
            node, scalar = root.at(value.path), value.read(text)
            if isinstance(scalar, str | Decimal) and (span := record.fields[value.pointer].span):
                assert is_spelling(document.text[slice(*span)], scalar)
                spans += 1
            elif isinstance(scalar, str | Decimal) and node.copied:
                assert value.pointer in marked
    assert spans >= len(documents) / 2


class Bill(BaseModel):
    shop: str = Field(max_length=9, json_schema_extra={"x-verbatim": True})
    day: date
    total: int = Field(ge=1, le=9)


def test_what_a_person_should_check_is_marked(tiny_model):
    def reasons(**options):
        (record,) = tiny_model.extract(Bill, "Cover\f03/04/2025 Nile", min_confidence=0, **options)
        assert record.fields["/shop"].page == (1 if record.fields["/shop"].span[0] < 5 else 2)
        return record, {entry.pointer: entry.reason for entry in record.review}

    assert reasons(ground=False)[1]["/day"] == "not_in_document"
    assert reasons(ground=True)[1] == {"/day": "ambiguous_date"}
    record, review = reasons(ground=True, date_order="dmy")
    assert (record.data.day, review) == (date(2025, 4, 3), {})
    assert json.loads(record.to_json())["fields"]["/day"]["page"] == 2


def test_a_value_from_a_worked_example_is_marked(tiny_model):
    schema = {"type": "integer", "minimum": 1, "maximum": 2}
    examples = [{"text": "One.", "data": 1}, {"text": "Two.", "data": 2}]
    (record,) = tiny_model.extract(schema, "Nothing.", examples=examples, min_confidence=0)
    assert [entry.reason for entry in record.review] == ["copied_from_example"]


def is_allowed(schema, document, data):
    automaton, new_guide = guided(schema, document)
    state, guide = automaton.start, new_guide()
    for byte in json.dumps(data, ensure_ascii=False).encode():
        if byte not in allowed(automaton, guide, state):
            return False
        state = automaton.advance(state, byte)
        guide.advance(bytes([byte]))
    return END in allowed(automaton, guide, state)


@pytest.mark.parametrize(
    ("key", "kind", "document", "right", "wrong"),
    [
        ("price", "number", "Bolts 2 SET 45.00", 45, 46),
        ("count", "number", "Bolts 2 SET 2000, nuts 7", 2000, 20),
        ("income", "integer", "It was £1.2 million", 1_200_000, 120_000),
        ("expiry_date", "string", "Paid 14/03/2025, card valid to 12/27", "12/27", "14/03"),
        ("name", "string", "Ünal é Söhne Manu-\nfacturing Ltd", "Söhne Manufacturing Ltd", "Söhne Manufact"),
        ("name", "string", "a b-\nc, Jean-\nPierre Roy", "Jean-Pierre Roy", "Jean Pierre"),
    ],
)
def test_values_as_people_write_them_are_candidates(key, kind, document, right, wrong):
    schema = {"type": "object", "properties": {key: {"type": kind}}, "required": [key]}
    assert is_allowed(schema, document, {key: right})
    assert not is_allowed(schema, document, {key: wrong})


def test_the_right_value_of_every_public_case_is_a_candidate(shared_data):
    cases = lines((shared_data / "values.jsonl").read_text("utf-8"))
    assert cases
    assert [one["id"] for one in cases if not is_allowed(one["schema"], one["text"], one["data"])] == []
