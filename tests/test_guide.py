"""When the document steers the model, and when it leaves the model alone."""

import json
import random

import pytest

import constrain
from constrain.extraction.generate.candidates import Candidates
from constrain.extraction.generate.guide import Guide
from constrain.extraction.mentions.document import Mentions
from constrain.runtime.decoding.steering import Choice
from constrain.schema.verbatim import SchemaNode
from random_schemas import random_schema
from support import END, TOY, extracted, flags, list_of, record_of

VERBATIM = {"x-verbatim": True}
DIGIT = {"type": "integer", "minimum": 1, "maximum": 2}


def guided(schema, document, everywhere=True):
    constraint = constrain.JsonSchema(schema)
    node, candidates = SchemaNode.root(constraint.normal_form), Candidates(Mentions(document))
    return constrain.compile(constraint, TOY), lambda: Guide(
        node, candidates, TOY.token_bytes, everywhere, True
    )


def every_output(schema, document, everywhere=True):
    """That a sure model can write, along every allowed token, the long ones too."""
    automaton, new_guide = guided(schema, document, everywhere)
    todo, seen, outputs = [(automaton.start, b"")], set(), set()
    for state, text in todo:
        assert len(todo) < 3000, "the value is free"
        guide, choices = new_guide(), [Choice(token, 0.0) for token in automaton.allowed(state).tolist()]
        if text:
            guide.advance(text)
        for token in {guide.choose(choice, (), choices.copy).token for choice in choices}:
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
        ({"type": ["string", "null"], "format": "date"}, "3/4/25", ['"2025-04-03"', '"2025-03-04"', "null"]),
        ({"type": "number", "maximum": 99}, "123 or (1,50)", ["1.5", "1.50", "-1.5", "-1.50"]),
        ({"type": "array", "items": {"type": "string"}, "maxItems": 1}, "aa", ["[]", '["aa"]']),
        ({"type": "string", "pattern": "^[xy]$"}, "x", ['"x"']),
        (DIGIT, "no such number: 9", ["1", "2"]),
    ],
)
def test_exactly_these_values_can_be_written_in_a_verbatim_field(schema, document, outputs):
    assert every_output(schema | VERBATIM, document) == set(outputs)


@pytest.mark.parametrize("everywhere", [True, False])
def test_only_a_marked_field_overrules_a_sure_model(everywhere):
    marked = {"type": "array", "items": DIGIT, "minItems": 1, "maxItems": 1} | VERBATIM
    outputs = every_output(record_of(a=DIGIT, b=marked), "2", everywhere)
    assert outputs == {'{"a": 1, "b": [2]}', '{"a": 2, "b": [2]}'}


def test_the_guide_never_costs_validity():
    walked = steered = 0
    for seed in range(150):
        rng = random.Random(seed)
        schema = random_schema(rng, 2) | (VERBATIM if seed % 2 else {})
        try:
            automaton, new_guide = guided(schema, 'ab "a" 7, 2.5 é\\ 😀 abab (100) 2024-02-29 \x01')
        except constrain.ConstraintError:
            continue
        state, text, guide, walked = automaton.start, b"", new_guide(), walked + 1
        while len(text) < 40:
            allowed, log_prob = automaton.allowed(state).tolist(), rng.choice([0.0, -1.0])
            choices = [Choice(token, log_prob) for token in rng.sample(allowed, len(allowed))]
            token = guide.choose(choices[0], choices[:8], choices.copy).token
            assert token in allowed, seed
            if token == END:
                break
            steered += token != choices[0].token
            state, text = automaton.advance(state, token), text + TOY.token_bytes[token]
            guide.advance(TOY.token_bytes[token])
        assert constrain.JsonSchema(schema).objection(text + automaton.ending(state)) is None, seed
    assert min(walked, steered) > 80


@pytest.mark.parametrize("doubt", [0, 0.45])
@pytest.mark.parametrize(
    ("schema", "document", "printed", "meant"),
    [
        ("status (paid|open)", "This invoice has not been paid yet.", "paid", "open"),
        ("status (unread|urgent)", "Not urgent at all.", "urgent", "unread"),
        ("status (paid in full|paid in part)", "Not paid in full.", "paid in full", "paid in part"),
    ],
)
def test_a_printed_word_never_decides_an_enum(wanting, schema, document, printed, meant, doubt):
    model = wanting({f'{{"status": "{meant}"}}': 1 - doubt, f'{{"status": "{printed}"}}': doubt + 1e-6})
    record = extracted(model, schema, document)
    assert (record.data, record.review) == ({"status": meant}, [])


@pytest.mark.parametrize(
    ("schema", "document", "wanted", "printed"),
    [
        ("value", "Sold by Nile Paper Ltd", "Nile Papers Ltd", "Nile Paper Ltd"),
        ("value", "Order KT-5512", "KT-551", "KT-5512"),
        ("value float", "Total 1290.55", 1298.55, 1290.55),
    ],
)
def test_an_unsure_copy_is_kept_to_the_document_and_a_sure_one_stands(
    wanting, schema, document, wanted, printed
):
    def value(sureness, **options):
        model = wanting(
            {json.dumps({"value": wanted}): sureness, json.dumps({"value": printed}): 1 - sureness}
        )
        return extracted(model, f"{schema},", document, **options).data["value"]

    assert value(0.6) == printed
    assert value(0.6, ground=False) == value(0.9) == wanted


def test_an_item_whose_early_end_is_overruled_is_followed_by_the_others(wanting):
    model = wanting({'["KT-551", "KT-88", "KT-9"]': 0.6, '["KT-5512", "KT-88", "KT-9"]': 0.4})
    record = extracted(model, {"type": "array", "items": {"type": "string"}}, "KT-5512, KT-88, KT-9")
    assert record.data == ["KT-5512", "KT-88", "KT-9"]


def test_an_unsure_model_decides_for_itself_whether_it_copies(wanting):
    model = wanting({'{"mood": "angry"}': 0.6, '{"mood": "Awful"}': 0.4})
    assert extracted(model, "mood str", "Awful service").data == {"mood": "angry"}


@pytest.mark.parametrize("ground", [True, False])
def test_a_quote_is_from_the_document_however_sure_the_model_is(wanting, ground):
    model = wanting({'{"place": "Britain"}': 1, '{"place": "UK"}': 1e-6})
    assert extracted(model, "place str", "Made in the UK", ground=ground).data == {"place": "Britain"}
    record = extracted(model, "place quote", "Made in the UK", ground=ground)
    assert (record.data, record.fields["/place"].span) == ({"place": "UK"}, (12, 14))


def test_a_text_is_in_the_models_own_words_however_unsure_it_is(wanting):
    model, document = wanting({'{"gist": "Nile Papers"}': 0.6, '{"gist": "Nile Paper"}': 0.4}), "Nile Paper"
    record = extracted(model, "gist text", document)
    assert (record.data, record.review) == ({"gist": "Nile Papers"}, [])


def test_a_number_that_is_copied_with_its_comma_is_not_ended_there(wanting):
    script = {
        '{"total": 1,290.00': 1,
        '{"total": 1, "paid": true}': 1e-2,
        '{"total": 1290.00, "paid": true}': 1e-4,
    }
    schema, document = "total float, paid bool", "Total 1,290.00, paid"
    assert extracted(wanting(script), schema, document, ground=False).data["total"] == 1
    record = extracted(wanting(script), schema, document)
    assert (record.data, record.review) == ({"total": 1290, "paid": True}, [])


ROWS = record_of(items=list_of(name={"type": "string"}, price={"type": "number"}), total={"type": "number"})
INK, PEN = {"name": "Ink", "price": 2.5}, {"name": "Pen", "price": 1.5}


def running_on(items, weight):
    """A script for all the items, in which ending after any one of them has this weight."""
    answers = [json.dumps({"items": items[:count], "total": 77}) for count in range(1, len(items) + 1)]
    return {answer: weight(count) for count, answer in enumerate(answers, 1)}


@pytest.mark.parametrize("again", [[PEN], [INK, PEN]])
@pytest.mark.parametrize("pens", [1, 3])
def test_a_list_that_repeats_is_closed_with_the_documents_rows_and_later_fields_are_written(
    wanting, again, pens
):
    rows = [INK, *[PEN] * pens]
    items = rows + again * 20
    model = wanting(running_on(items, lambda count: 1 if count == len(items) else 1e-4))
    record = extracted(model, ROWS, "Ink 2.50\n" + "Pen 1.50\n" * pens + "Total 77", rules=False)
    assert (record.status, record.data, record.review) == ("ok", {"items": rows, "total": 77}, [])
    assert {at.split("/")[2] for at in record.fields if at.count("/") == 3} == {*map(str, range(len(rows)))}
    assert record.tokens.output < 20 * (len(rows) + 3)


def test_a_list_that_takes_nothing_from_the_document_ends_later_if_the_model_is_sure(wanting):
    items = [
        INK,
        *({"name": f"Part {letter}", "price": 100 + at} for at, letter in enumerate("ABCDEFGHIJKL")),
    ]

    def written(weight, **options):
        return extracted(
            wanting(running_on(items, weight)), ROWS, "Ink 2.50\nTotal 77", rules=False, **options
        )

    unsure, alone = (written(lambda count: 0.7**count, ground=ground) for ground in (True, False))
    assert unsure.data["total"] == 77
    assert 1 < len(unsure.data["items"]) < 7 < len(alone.data["items"])
    assert flags(unsure)["/items/1/price"] == "not_in_document"
    assert written(lambda count: 1 if count == len(items) else 1e-4).data["items"] == items[:9]
    del items[0]  # now none of the list is copied
    assert written(lambda count: 1 if count == len(items) else 1e-4).data["items"] == items


def test_a_list_may_repeat_the_values_of_an_enum_and_each_has_its_own_place(wanting):
    answer = '{"votes": ["yes", "no", "no", "no", "no", "yes"]}'
    schema = record_of(votes={"type": "array", "items": {"enum": ["yes", "no"]}})
    record = extracted(wanting(answer), schema, "Votes: yes, no, no, no, no, yes")
    assert record.text == answer
    assert [record.fields[f"/votes/{at}"].span[0] for at in range(6)] == [7, 12, 16, 20, 24, 28]


def test_unique_items_may_differ_in_a_mark_alone(wanting):
    answer = '{"skills": ["C", "C++", "C#"]}'
    schema = record_of(skills={"type": "array", "items": {"type": "string"}, "uniqueItems": True})
    assert extracted(wanting(answer), schema, "Skills:\n- C\n- C++\n- C#").text == answer


def test_a_sure_model_cannot_run_on_with_rows_that_it_makes_up(wanting):
    rows = [{"name": "Ink", "code": f"K{number}x"} for number in range(40)]
    model = wanting(
        {json.dumps({"rows": rows[:count], "total": 5}): 1 if count == 40 else 1e-4 for count in (9, 40)}
    )
    record = extracted(model, "rows[name, code], total float", "Ink K0x\nTotal 5")
    assert (record.status, record.data["rows"]) == ("ok", rows[:9])
