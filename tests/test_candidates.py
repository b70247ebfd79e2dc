"""What a document offers for a field."""

import json

import pytest

import constrain
from constrain.extraction.generate.candidates import Candidates, escaped
from constrain.extraction.mentions.commas import with_tabs_for_commas
from constrain.extraction.mentions.document import Mentions
from constrain.schema.verbatim import SchemaNode
from support import lines


def candidates(schema, document, is_string):
    node = SchemaNode.root(constrain.JsonSchema(schema).normal_form)
    return Candidates(Mentions(document)).of(node, is_string)


def offered(schema, document, is_string=True):
    found = candidates(schema, document, is_string).candidates
    return {data[start:end].decode() for data, start, ends, _ in found for end in ends}


def is_offered(schema, document, value):
    is_string = isinstance(value, str)
    spelled = escaped(value) if is_string else json.dumps(value).encode()
    trie = candidates(schema, document, is_string).after(spelled)
    return bool(trie and trie.may_end)


@pytest.mark.parametrize(
    ("schema", "document", "strings"),
    [
        ({"type": "string"}, "abab\n aa", {"abab", "aa", "abab aa"}),
        ({"type": "string"}, 'é"', {"é", 'é\\"', '\\"'}),
        ({"type": "string", "minLength": 2, "maxLength": 4}, "a abc abcabc", {"abc"}),
        ({"type": "string", "format": "email"}, "To: a@b.co x", {"a@b.co", "a@b"}),
        ({"type": "string", "format": "date"}, "3/4/25", {"2025-04-03", "2025-03-04"}),
    ],
)
def test_exactly_these_strings_are_offered(schema, document, strings):
    assert offered(schema, document) == strings


@pytest.mark.parametrize(
    ("schema", "document", "numbers"),
    [
        ({"type": "number"}, "none", set()),
        ({"type": "number", "maximum": 99}, "123 or (1,50)", {"1.5", "1.50", "-1.5", "-1.50"}),
        ({"type": "integer"}, "1,200.00 or 2.5", {"1200"}),
    ],
)
def test_exactly_these_numbers_are_offered(schema, document, numbers):
    assert offered(schema, document, is_string=False) == numbers


def test_an_amount_is_no_reference_and_no_part_of_a_date():
    assert offered({"type": "number"}, "007 on 3/4/25: 0.5", is_string=False) == {"0.5"}
    assert offered({"type": "integer"}, "007 on 3/4/25: 0.5", is_string=False) == {"7", "3", "4", "25"}


@pytest.mark.parametrize(
    ("kind", "document", "right", "wrong"),
    [
        ("number", "Bolts 2 SET 45.00", 45, 46),
        ("number", "Bolts 2 SET 2000, nuts 7", 2000, 20),
        ("integer", "It was £1.2 million", 1_200_000, 120_000),
        ("number", 'part,count,price\nBolt,3,450\n"Nut, brass",12,325\nSaw,7,125', 450, 3450),
        ("string", "Ünal é Söhne Manu-\nfacturing Ltd", "Söhne Manufacturing Ltd", "Söhne Manufact"),
        ("string", "a b-\nc, Jean-\nPierre Roy", "Jean-Pierre Roy", "Jean Pierre"),
    ],
)
def test_values_as_people_write_them_are_candidates(kind, document, right, wrong):
    assert is_offered({"type": kind}, document, right)
    assert not is_offered({"type": kind}, document, wrong)


@pytest.mark.parametrize(
    "text", ["Ink, pens, glue\nTea, milk, jam\nA, B, C", "1,200,000\n2,500,000\n3,100,000"]
)
def test_commas_that_are_not_between_cells_stay(text):
    assert with_tabs_for_commas(text) == text


def test_the_right_value_of_every_public_case_is_a_candidate(shared_data):
    cases = lines((shared_data / "values.jsonl").read_text("utf-8"))
    assert cases
    for case in cases:
        for key, value in case["data"].items():
            assert is_offered(case["schema"]["properties"][key], case["text"], value), case["id"]
