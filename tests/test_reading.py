"""Values that the scorer decides: absence, tables, the way out, and confidence."""

import json
import random
from types import SimpleNamespace

import pytest
import torch

import constrain
from constrain.evaluation.score import score
from constrain.extraction.mentions.commas import with_tabs_for_commas
from random_schemas import random_schema
from support import lines

TEXT, NUMBER = {"type": ["string", "null"]}, {"type": ["number", "null"]}


def record_of(**properties):
    return {"type": "object", "properties": properties, "required": list(properties)}


def list_of(**properties):
    return {"type": "array", "items": record_of(**properties)}


def flags(record):
    return {entry.pointer: entry.reason for entry in record.review}


@pytest.fixture
def wanting(tiny_model, monkeypatch):
    """Gives the tiny model a mind: `wanting(*answers)` makes it sure to go on as one of those texts does."""
    runner, spellings = tiny_model.engine.loop().runner, tiny_model.engine.checkpoint.vocabulary.token_bytes
    mind, in_slot, step = SimpleNamespace(answers=()), {}, runner.step

    def wilful(segments):
        log_probs, row = step(segments).clone(), 0
        for segment in segments:
            in_slot.update(zip(segment.slots[-len(segment.tokens) :].tolist(), segment.tokens, strict=True))
            for end in range(len(segment.slots) - segment.outputs, len(segment.slots)):
                text = b"".join(spellings[in_slot[slot]] for slot in segment.slots[: end + 1].tolist())
                written = text.rpartition(b"assistant\n")[2].decode(errors="replace")
                for answer in (one for one in mind.answers if one.startswith(written) and one != written):
                    log_probs[row] = -25.0
                    log_probs[row, tiny_model.engine.checkpoint.encode(answer[len(written) :])[0]] = 0
                row += 1
        return log_probs

    tiny_model.engine.loop().scheduler.reset()  # or the cache would hold tokens that it has not seen
    monkeypatch.setattr(runner, "step", torch.inference_mode()(wilful))
    return lambda *answers: setattr(mind, "answers", answers) or tiny_model


def test_any_schema_gives_a_valid_record_and_lists_of_rows_end(tiny_model):
    document, finished = 'Ink "A" 2 7.50\nPen é\\ 1 (100)\n\x01 😀 abab 2024-02-29\nTotal: 15', 0
    for seed in range(24):
        rng = random.Random(seed)
        rows = list_of(name={"type": "string"}, other=random_schema(rng, 1))
        schema = {
            **record_of(rows=rows, a=random_schema(rng, 2), b=random_schema(rng, 1)),
            "required": ["rows"],
        }
        try:
            (record,) = tiny_model.extract(schema, document, temperature=seed % 3, max_tokens=150)
        except constrain.ConstraintError:
            continue
        assert record.is_valid, (seed, record.error)
        assert all(0 <= field.confidence <= 1 for field in record.fields.values())
        finished += record.status == "ok"
    assert finished > 12


def test_what_the_document_does_not_say_is_null_or_left_out(smol_model):
    schema = record_of(
        city=TEXT,
        country=TEXT,
        guests={"type": ["integer", "null"]},
        view={"enum": ["sea", "garden", None]},
        allergies={"type": "array", "items": {"type": "string"}},
        card={**record_of(number={"type": "string"}), "type": ["object", "null"]},
    )
    schema["properties"]["phone"] = {"type": "string"}
    (record,) = smol_model.extract(schema, "I need a room in the city of Bergen for 3 guests")
    assert record.data == {
        "city": "Bergen",
        "country": None,
        "guests": 3,
        "view": None,
        "allergies": [],
        "card": None,
    }
    assert record.fields["/phone"].confidence > 0.5


def test_one_amount_does_not_fill_every_field_but_two_addresses_may_be_equal(smol_model):
    amounts = record_of(discount=NUMBER, tax=NUMBER, service_charge=NUMBER, total=NUMBER)
    (record,) = smol_model.extract(amounts, "Corner Cafe\nTOTAL 12.50\nThank you")
    assert record.data == {"discount": None, "tax": None, "service_charge": None, "total": 12.5}
    text = "Billing address: 8 Elm Row, Derby\nShipping address: 8 Elm Row, Derby"
    (record,) = smol_model.extract(record_of(billing_address=TEXT, shipping_address=TEXT), text)
    assert list(record.data.values()) == ["8 Elm Row, Derby"] * 2
    assert [field.span[0] for field in record.fields.values()] == [text.index("8"), text.rindex("8")]


def test_each_item_is_a_row_and_each_value_has_the_place_of_its_column(smol_model):
    rows = [
        ("Green tea", 1, 3.5, 3.5),
        ("Scone", 2, 2.25, 4.5),
        ("Scone", 2, 2.25, 4.5),
        ("Jam", 1, 0.8, 0.8),
    ]
    table = "".join(f"{name:12}{count:3}{each:10.2f}{amount:10.2f}\n" for name, count, each, amount in rows)
    text = f"Tea Room\nItem        Qty     Price    Amount\n{table}TOTAL 13.30\nCASH 20.00\nCHANGE 6.70"
    items = list_of(item={"type": "string"}, quantity=NUMBER, price=NUMBER, amount=NUMBER)
    (record,) = smol_model.extract(record_of(items=items, total=NUMBER), text)
    assert (record.status, record.data["total"]) == ("ok", 13.3)
    assert [tuple(item.values()) for item in record.data["items"]] == rows
    starts = [field.span[0] for at, field in record.fields.items() if at.count("/") == 3]
    assert starts == sorted(set(starts))


@pytest.mark.parametrize(
    ("kind", "document", "wanted"),
    [
        ("number", "Fined 3 times in 2024: five lakh and a half", "550000"),
        ("string", "Made in the UK", '"Britain"'),
    ],
)
def test_a_model_that_is_sure_of_a_value_that_is_no_candidate_gets_it(wanting, kind, document, wanted):
    model = wanting(f'{{"fine": {wanted}, "')
    (record,) = model.extract(record_of(fine={"type": [kind, "null"]}), document)
    assert (record.data, flags(record)) == ({"fine": json.loads(wanted)}, {"/fine": "not_in_document"})
    for ruled_out in ({"x-verbatim": True}, {"maximum": 9999, "maxLength": 5}):
        (record,) = model.extract(record_of(fine={"type": kind, **ruled_out}), document)
        assert record.fields["/fine"].span


def test_the_model_writes_the_gaps_between_decided_values(wanting):
    code = {"type": "string", "pattern": "^[A-Z]{2}$"}
    answer = (
        '{"rows": [{"name": "Ink", "code": "IN"}, {"name": "Pen", "code": "PE"}], "total": 9.50, "by": "ME"}'
    )
    schema = record_of(rows=list_of(name={"type": "string"}, code=code), total=NUMBER, by=code)
    asked = ['{"total": 9.50,', '{"rows": [{"name": "Ink"}, {"name": "Pen"}], "']  # these have no gaps
    (record,) = wanting(answer, *asked).extract(schema, "Rows\nInk\nPen\nTotal: 9.50")
    assert (record.status, record.text) == ("ok", answer)


def test_a_decided_value_holds_after_a_gap_that_the_schema_closes(wanting):
    schema = record_of(code={"type": "string", "pattern": "^[A-Z]{2}$"}, total=NUMBER)
    model = wanting('{"code": "ME", "total": null}', '{"total": 9.50,')
    (record,) = model.extract(schema, "Total: 9.50")
    assert record.data == {"code": "ME", "total": 9.5}


def test_decisions_that_break_the_schema_together_give_way_to_the_guarantee(wanting):
    schema = {**list_of(name={"type": "string"}), "uniqueItems": True, "minItems": 2, "maxItems": 2}
    (record,) = wanting('[{"name": "Ink"}, {"name": "Ink"}]').extract(schema, "Ink\nInk\nPen")
    assert record.is_valid
    assert record.data[0] != record.data[1]


def test_values_below_the_threshold_are_flagged_nulls_and_lists_too(tiny_model):
    schema = record_of(shop={"type": "string"}, fax=TEXT, items=list_of(name=TEXT, price=NUMBER))
    for threshold in (0, 0.6, 1):
        (record,) = tiny_model.extract(schema, "Nile\nInk 2.50\nPen 1.00", min_confidence=threshold)
        low = {at for at, field in record.fields.items() if field.confidence < threshold}
        assert flags(record) == dict.fromkeys(low, "low_confidence")
    assert {"/fax", "/items", "/shop"} <= low


def test_every_public_case_is_right_or_flagged(smol_model, shared_data):
    cases = lines((shared_data / "values.jsonl").read_text("utf-8"))
    records = [next(iter(smol_model.extract(one["schema"], one["text"]))) for one in cases]
    wrong = [
        (one["id"], record) for one, record in zip(cases, records, strict=True) if record.data != one["data"]
    ]
    assert [name for name, record in wrong if not record.review] == []
    assert len(wrong) < len(cases) / 2


@pytest.mark.parametrize(("name", "floor"), [("order", 0.7), ("booking", 0.7)])
def test_accuracy_on_the_bundled_samples_does_not_fall(smol_model, name, floor):
    examples = list(constrain.read_examples(f"sample:{name}"))
    records = dict(enumerate(smol_model.extract(name, [one.text for one in examples])))
    known = {at: json.loads(json.dumps(one.data, default=float)) for at, one in enumerate(examples)}
    report = score(known, {at: record.data for at, record in records.items()}, records)
    assert {record.status for record in records.values()} == {"ok"}
    assert report["accuracy"] >= floor
    assert next(row for row in report["thresholds"] if row["min_confidence"] == 0.9)["passed_right"] >= 0.9


def test_a_long_table_of_signed_amounts_keeps_its_rows(smol_model):
    rng = random.Random(0)
    payees = ["Corner Shop", "Gas Works", "Wages", "Bus Fare"]
    rows = [(f"2025-03-{day:02}", rng.choice(payees), rng.randint(-9000, 3000) / 100) for day in range(1, 15)]
    text = "Date        Payee          Amount\n" + "\n".join("{}  {:12} {:8.2f}".format(*row) for row in rows)
    items = list_of(
        date={"type": "string", "format": "date"}, payee={"type": "string"}, amount={"type": "number"}
    )
    (record,) = smol_model.extract(record_of(payments=items), text)
    assert [tuple(item.values()) for item in record.data["payments"]] == rows


def test_a_total_is_no_item_though_the_schema_has_no_field_for_it(smol_model):
    schema = record_of(items=list_of(name={"type": "string"}, price={"type": "number"}))
    endings = ["TOTAL  6.70\nCASH  10.00\nCHANGE  3.30", "Summa  6.70"]
    texts = [f"Tea  3.00\nBun  2.50\nJam  1.20\n{ending}" for ending in endings]
    for record in smol_model.extract(schema, texts):
        assert [item["name"] for item in record.data["items"]] == ["Tea", "Bun", "Jam"]


def test_commas_between_cells_are_no_part_of_a_number(smol_model):
    schema = record_of(rows=list_of(part={"type": "string"}, count=NUMBER, price=NUMBER))
    (record,) = smol_model.extract(schema, 'part,count,price\nBolt,3,450\n"Nut, brass",12,325\nSaw,7,125')
    found = [(item["count"], item["price"]) for item in record.data["rows"]]
    assert found == [(3, 450), (12, 325), (7, 125)]


@pytest.mark.parametrize(
    "text", ["Ink, pens, glue\nTea, milk, jam\nA, B, C", "1,200,000\n2,500,000\n3,100,000"]
)
def test_other_commas_stay(text):
    assert with_tabs_for_commas(text) == text


def test_a_list_may_repeat_the_values_of_an_enum_and_each_has_its_own_place(wanting):
    answer, text = '{"votes": ["yes", "no", "no", "yes"]}', "Votes: yes, no, no, yes"
    schema = record_of(votes={"type": "array", "items": {"enum": ["yes", "no"]}})
    (record,) = wanting(answer, answer[:-1] + ', "').extract(schema, text)
    assert record.text == answer
    assert [record.fields[f"/votes/{at}"].span[0] for at in range(4)] == [7, 12, 16, 20]


def test_unique_items_may_differ_in_a_mark_alone(wanting):
    answer = '{"skills": ["C", "C++", "C#"]}'
    schema = record_of(skills={"type": "array", "items": {"type": "string"}, "uniqueItems": True})
    (record,) = wanting(answer, answer[:-1] + ', "').extract(schema, "Skills:\n- C\n- C++\n- C#")
    assert record.text == answer


def test_an_inner_list_ends_where_the_next_item_begins(smol_model):
    schema = record_of(orders=list_of(customer={"type": "string"}, items=list_of(name={"type": "string"})))
    text = "Customer: Ann Lee\n- apples\n- pears\n\nCustomer: Bob Ray\n- plums\n- figs"
    (record,) = smol_model.extract(schema, text)
    first = record.data["orders"][0]
    assert first["customer"] == "Ann Lee"
    assert {item["name"] for item in first["items"]} in ({"apples"}, {"apples", "pears"})
