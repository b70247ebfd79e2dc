"""From a known answer to what the model is taught: alignment, chunks, augmentation and tokens."""

from decimal import Decimal
from random import Random

import pytest
import regex

import constrain
from constrain.documents.chunks import split
from constrain.extraction.mentions.document import Mentions
from constrain.jobs.options import ExtractOptions
from constrain.learning.adapter import example_for
from constrain.learning.alignment import as_printed
from constrain.learning.augmentation import Augmenter
from constrain.learning.chunks import labelled_chunks
from constrain.learning.examples import training_example
from constrain.learning.known import Known
from constrain.runtime.decoding.jump_forward import JumpForward
from constrain.schema.subschema import json_text
from constrain.schema.verbatim import SchemaNode
from support import END, TOY, automaton_for, extracted, list_of, record_of

SCHEMA = record_of(
    shop={"type": "string"},
    till={"type": "integer"},
    size={"enum": ["enormously large", "tiny"]},
    mood={"type": "string", "x-verbatim": False},
    items=list_of(name={"type": "string"}, price={"type": "number"}),
) | {"required": ["shop", "size", "mood", "items"]}
TEXT = "NILE PAPER\nPens 4.50\nInk 12"
ITEMS = [{"name": "Pens", "price": Decimal("4.5")}, {"name": "Ink", "price": 12}]
ANSWER = {"shop": "Nile Paper", "size": "enormously large", "mood": "calm", "items": ITEMS}


def root_of(schema):
    return SchemaNode.root(constrain.JsonSchema(schema).normal_form)


def taught(model, chunk):
    """The answer as text, with the tokens that are choices between « and »."""
    tokens, choices = example_for(model.task(SCHEMA, ExtractOptions()).default, chunk)
    spelling = model.engine.checkpoint.vocabulary.spelling
    marked = (
        ("«%s»" if at in choices else "%s") % spelling(token).decode() for at, token in enumerate(tokens)
    )
    return "".join(marked).replace("»«", "").rpartition("assistant\n")[2]


def test_values_are_taught_and_what_the_mask_forces_is_not(tiny_model):
    shown = taught(tiny_model, Known(TEXT, ANSWER))
    assert json_text(ANSWER | {"till": None}).count(":") == shown.count(":")
    chosen, forced = "".join(regex.findall("«(.*?)»", shown)), regex.sub("«.*?»", "", shown)
    assert all(value in chosen for value in ("Nile Paper", "null", "calm", "Pens", "4.5", "Ink", "12", "]"))
    assert all(text in forced for text in ("shop", "till", "size", "large", "mood", "items", "price"))


def test_nothing_is_taught_about_an_unknown_value(tiny_model):
    shown = taught(tiny_model, Known(TEXT, ANSWER, unknown=frozenset({("mood",)})))
    assert ("calm" in regex.sub("«.*?»", "", shown), "Pens" in regex.sub("«.*?»", "", shown)) == (True, False)


def test_the_prompt_in_training_is_the_prompt_in_extraction(tiny_model, computed):
    text = f"A line that may\nwrap here\n{TEXT}"
    example = example_for(tiny_model.task(SCHEMA, ExtractOptions()).default, Known(text, ANSWER))
    tiny_model.engine.loop().scheduler.reset()
    extracted(tiny_model, SCHEMA, text, max_tokens=20)
    assert computed[: example.choices[0]] == example.tokens[: example.choices[0]]


@pytest.mark.parametrize(
    ("document", "pieces"),
    [
        ("Total 2,060.50", ["2", "060", ".", "50"]),
        ("Total 2 060,50", ["2", "060", ".", "50"]),
        ("Total 2060.50", ["206", "0", ".", "50"]),
        ("No total", ["206", "0", ".", "50"]),
    ],
)
def test_digits_are_grouped_as_the_document_prints_them(document, pieces):
    spellings = [*TOY.token_bytes[: END + 1], b"206", b"060", b"50"]

    def encode(text):
        return [spellings.index(piece.encode()) for piece in regex.findall(r"\d{1,3}|.", text)]

    automaton = automaton_for({"type": "number"}, vocabulary=constrain.Vocabulary(spellings, [END]))
    example = training_example(JumpForward(automaton, encode), [END], b"2060.50", Mentions(document))
    assert [spellings[example.tokens[at]].decode() for at in example.choices] == pieces


@pytest.mark.parametrize(
    ("schema", "known", "spelled"),
    [
        ({"type": "string"}, "Nile Paper Ltd", '"NILE PAPER, LTD"'),
        ({"type": "string"}, "Delta Books", '"Delta Books"'),
        ({"type": "string", "x-verbatim": False}, "Nile Paper", '"Nile Paper"'),
        ({"enum": ["nile", "delta"]}, "nile", '"nile"'),
        ({"type": "string", "format": "date"}, "2025-03-28", '"2025-03-28"'),
        ({"type": "number"}, Decimal("1290.5"), "1290.50"),
        ({"type": "integer"}, 12, "12"),
        ({"type": "boolean"}, True, "true"),
    ],
)
def test_a_known_answer_takes_the_documents_spelling_where_the_schema_allows_it(schema, known, spelled):
    document = Mentions("NILE  PAPER, LTD\n28/03/2025\n1 Ink 12.00\nTotal 1,290.50")
    assert (
        json_text(as_printed([known], root_of({"type": "array", "items": schema}), document))
        == f"[{spelled}]"
    )


def test_an_augmented_document_still_has_the_values_of_its_answer():
    other = Known("Delta Books\nAtlas 9", {"shop": "Delta Books", "items": [{"name": "Atlas", "price": 9}]})
    own = Known(TEXT, ANSWER)
    augmented = [Augmenter(root_of(SCHEMA), [own, other]).augment(own, Random(seed)) for seed in range(30)]
    assert len({example.text for example in augmented}) > 4
    for example in augmented:
        shop, first, second = example.data["shop"], *(item["name"] for item in example.data["items"])
        assert example.text.casefold() == f"{shop}\n{first} 4.50\n{second} 12".casefold()


def test_each_chunk_of_a_long_document_is_taught_only_what_it_shows():
    items = [{"name": f"Part {chr(65 + at)}", "price": 100 + at} for at in range(20)]
    text = "\n".join(["Nile", *(f"{item['name']} {item['price']}" for item in items), "Till 7"])
    example = Known(text, {"shop": "Nile", "till": 7, "size": "tiny", "items": items})
    first, *middle, last = chunks = labelled_chunks(example, split(text, 100, len))
    assert middle
    assert [[chunk.data[key] for key in ("shop", "till", "size")] for chunk in (first, last)] == [
        ["Nile", None, "tiny"],
        [None, 7, "tiny"],
    ]
    for chunk in chunks:
        assert chunk.unknown == {("size",)}
        assert chunk.data["items"] == [item for item in items if item["name"] in chunk.text]
