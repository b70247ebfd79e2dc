"""Drawing up an encoder's form and filling it in, without a network."""

from decimal import Decimal

import pytest

from constrain import JsonSchema
from constrain.extraction.encoder.filling import Filler
from constrain.extraction.encoder.passage import Passage
from constrain.extraction.encoder.pointing import Cell, Pointed, Row
from constrain.extraction.encoder.words import Place
from constrain.learning.encoder.folds import material_of
from constrain.learning.known import Known

TEXT, NUMBER = {"type": "string"}, {"type": "number"}


def having(**properties):
    return {"type": "object", "properties": properties}


def list_of(items, **more):
    return {"type": "array", "items": items, **more}


def material(schema, *pairs):
    return material_of(JsonSchema(schema), [Known(text, data) for text, data in pairs])


def row(anchor, column, last=None):
    return Row(anchor, 0.99, {column: Cell(0.0, [(Place(anchor, last or anchor), 1.0)], [])})


def filled(drawn, text, *rows):
    """`rows` has those of each table."""
    by_table = {table.key: own for table, own in zip(drawn.form.tables, rows, strict=True)}
    pointed = Pointed({(): [Row(0, 1.0, {})], **by_table}, dict.fromkeys(by_table, 1.0))
    return Filler(drawn.form, drawn.root).filled(Passage(text, ()), pointed)


@pytest.mark.parametrize(
    ("value", "is_kept"),
    [("Jane Roe", False), ("Acme", False), ("de4471", False), ("USD", True), ("cash", True)],
)
def test_a_name_from_a_document_does_not_become_a_constant(value, is_kept):
    texts = [*[f"By {value}"] * 4, *["Unsigned"] * 3]
    drawn = material(having(by=TEXT), *((text, {"by": value}) for text in texts))
    assert drawn.form.columns[0].constants == (value,) * is_kept


@pytest.mark.parametrize(
    ("schema", "text", "value"),
    [
        (having(net=NUMBER) | {"additionalProperties": NUMBER}, "Net 1 Toll 2", {"net": 1, "Toll": 2}),
        (TEXT | {"x-verbatim": False}, "It broke", "broke"),
        (TEXT, "word " * 200, "word " * 199 + "word"),
        (list_of({"enum": ["win", "loss"]}), "Won twice", ["win", "win"]),
        ({"enum": [f"code {at}" for at in range(300)]}, "A cough", "code 7"),
        (list_of({"enum": [f"code {at}" for at in range(300)]}), "A cough", []),
    ],
    ids=["free keys", "own words", "too long", "a choice twice", "unseen choices", "no choice seen"],
)
def test_what_an_encoder_could_never_say_goes_to_the_language_model(schema, text, value):
    drawn = material(having(who=TEXT, what=schema), (f"Ann\n{text}", {"who": "Ann", "what": value}))
    assert ([column.key for column in drawn.form.columns], drawn.beyond) == ([("who",)], [("what",)])


@pytest.mark.parametrize(
    ("text", "more", "count"), [("4 7", {}, 2), ("4 7 4", {}, 1), ("4 7", {"uniqueItems": True}, 1)]
)
def test_a_repeated_value_is_dropped_only_if_the_answers_or_the_schema_say_so(text, more, count):
    drawn = material(list_of(NUMBER, **more), (text, [4, 7]))
    assert filled(drawn, "5 5", [row(0, 0), row(1, 0)]).data == [Decimal(5)] * count


def test_an_item_that_the_schema_forbids_leaves_its_list_in_doubt():
    drawn = material(list_of(NUMBER | {"maximum": 9}), ("4 7", [4, 7]))
    data, predictions = filled(drawn, "5 50", [row(0, 0), row(1, 0)])
    assert data == [5]
    assert predictions[()].chance < 0.5


def test_inner_items_survive_an_outer_one_that_was_found_twice():
    schema = list_of(having(name=TEXT, sizes=list_of(NUMBER)))
    drawn = material(schema, ("Red hat 4", [{"name": "Red hat", "sizes": [4]}]))
    outer, inner = [row(0, 0, last=1), row(1, 0), row(3, 0)], [row(2, 1), row(4, 1)]
    assert filled(drawn, "Blue cap 5 Sock 6", outer, inner).data == [
        {"name": "Blue cap", "sizes": [5]},
        {"name": "Sock", "sizes": [6]},
    ]


def test_an_optional_list_that_cannot_be_empty_is_left_out():
    drawn = material(having(tags=list_of(TEXT, minItems=1)), ("red", {"tags": ["red"]}))
    assert filled(drawn, "None", []).data == {}
