"""The learned encoder, from known answers to records. Its base is tiny unless a test says otherwise."""

import json
import shutil
from decimal import Decimal
from pathlib import Path
from random import Random

import pydantic
import pytest

import constrain
from constrain.extraction.encoder import extractor
from constrain.learning.known import Known
from constrain.results import Review
from constrain.runtime.engine import Engine
from constrain.runtime.model.defaults import ENCODER
from constrain.runtime.model.downloads import locate
from support import command, lines, write

pytestmark = pytest.mark.usefixtures("in_scratch_folder", "quick_learning")

GOODS = ["Green tea", "Paper", "Blue ink", "Stapler", "Desk lamp", "Glue", "Red folder", "Ruler"]
SHOPS = ["Nile Paper", "Corner Store", "Office World", "Ink House", "Bright Supplies"]
SCHEMA = {
    "type": "object",
    "properties": {
        "seller": {"type": "object", "properties": {"name": {"type": "string"}}, "required": ["name"]},
        "day": {"type": "string", "format": "date"},
        "coupon": {"type": "string", "pattern": "^[A-Z]+$"},
        "paid": {"type": "boolean"},
        "notes": {"type": "array", "items": {"enum": ["fragile", "gift"]}},
        "items": {
            "type": "array",
            "items": {
                "type": "object",
                "properties": {
                    "name": {"type": "string"},
                    "count": {"type": "integer"},
                    "cost": {"type": "number"},
                },
                "required": ["name", "count", "cost"],
            },
        },
    },
    "required": ["seller", "day", "paid", "notes", "items"],
}


def order(seed, rows=None):
    """Its day could be read either way round, and its costs have a point between their thousands."""
    random = Random(seed)
    items = [
        {"name": random.choice(GOODS), "count": random.randint(1, 9), "cost": random.randint(11, 99) * 500}
        for _ in range(rows or random.randint(1, 3))
    ]
    month, day = random.sample(range(1, 13), 2)
    data = {"seller": {"name": random.choice(SHOPS)}, "day": f"2024-{month:02}-{day:02}"}
    data |= {"coupon": random.choice(["SPRING", "WINTER"])} if seed % 3 else {}
    data |= {
        "paid": bool(seed % 2),
        "notes": random.sample(["fragile", "gift"], random.randint(0, 1)),
        "items": items,
    }
    text = [
        data["seller"]["name"],
        f"Date: {month:02}/{day:02}/2024",
        *(f"- {item['name']}\n  {item['count']} for {item['cost'] / 1000:.3f}" for item in items),
        *([f"Coupon: {data['coupon']}"] if "coupon" in data else []),
        " ".join(["PAID!" if data["paid"] else "Open", *data["notes"]]),
    ]
    return {"text": "\n".join(text), "data": data}


ORDERS = [order(seed) for seed in range(24)]


@pytest.fixture(scope="module")
def learned(quick_folder, tiny_encoder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("encoder") / "model"
    constrain.learn(
        SCHEMA, ORDERS, folder, model=quick_folder, encoder=tiny_encoder, method="encoder", dtype="float32"
    )
    return folder


@pytest.fixture
def no_language_model(monkeypatch):
    monkeypatch.setattr(Engine, "checkpoint", property(lambda _: pytest.fail("it was opened")))


def test_it_reads_objects_tables_choices_dates_and_numbers_without_the_language_model(
    learned, no_language_model
):
    new = [order(seed) for seed in range(100, 106)]
    result = command("extract", "--model", learned, write("new.jsonl", "\n".join(map(json.dumps, new))))
    records = lines(result.stdout)
    assert [record["data"] for record in records] == [one["data"] for one in new], result.output
    start, end = records[0]["fields"]["/items/0/name"]["span"]
    assert new[0]["text"][start:end] == new[0]["data"]["items"][0]["name"]


@pytest.mark.parametrize("chunk", [60_000, 1500])
def test_a_table_far_longer_than_any_that_it_has_seen_keeps_its_rows(learned, monkeypatch, chunk):
    monkeypatch.setattr(extractor, "_CHUNK", chunk)
    long = order(7, rows=120)
    (record,) = constrain.load(learned, dtype="float32").extract(None, long["text"])
    assert record.data["items"] == long["data"]["items"]


def test_a_record_is_the_same_whatever_shares_its_batch(learned):
    model, texts = constrain.load(learned, dtype="float32"), [order(200)["text"], order(201, rows=30)["text"]]
    (alone,), (together, _) = model.extract(None, texts[0]), model.extract(None, texts)
    assert alone.text == together.text
    assert [own.confidence for own in alone.fields.values()] == pytest.approx(
        [own.confidence for own in together.fields.values()], abs=0.002
    )


def test_every_record_is_valid_and_the_language_model_writes_what_the_encoder_cannot(learned):
    """None of these has the date that the schema requires."""
    texts = ["?", "\u200b", "日本語のテキスト", "İİİ ẞ \U0001f600 " * 3, "Coupon: lower\n- Glue\n  1.5 for x"]
    records = list(constrain.load(learned, dtype="float32").extract(None, texts, max_tokens=40))
    assert [constrain.JsonSchema(SCHEMA).objection(record.text) for record in records] == [None] * len(texts)
    assert all(record.tokens.output for record in records)


def test_a_document_of_another_kind_is_flagged(learned):
    texts = [order(300)["text"], "Dear Ms Lee, your lease ends on 05/03/2024. Please return the keys."]
    records = constrain.load(learned, dtype="float32").extract(None, texts)
    assert [Review("", "unfamiliar") in record.review for record in records] == [False, True]


def test_settings_and_weights_of_different_models_are_refused(learned):
    settings = shutil.copytree(learned, Path("mixed")) / "encoder.json"
    stored = json.loads(settings.read_text())
    stored["form"]["columns"].pop()
    settings.write_text(json.dumps(stored))
    result = command("extract", "--model", "mixed", write("new.txt", order(1)["text"]))
    assert (result.exit_code, "are not of one model" in result.output) == (2, True)


def test_the_report_says_what_the_encoder_could_not_learn_or_write(quick_folder):
    known = [{"text": f"It costs {cost}.", "data": {"cost": cost}} for cost in range(11, 16)]
    known.append({"text": "It is free.", "data": {"cost": 0}})
    schema = {"properties": {"cost": {"type": "number"}, "tip": {"type": "number"}}, "required": ["cost"]}
    constrain.learn(schema, known, "out", model=quick_folder, method="encoder", minutes=0.005)
    card = Path("out/README.md").read_text()
    assert "no valid record for 1 of" in card
    assert "add answers that show it: /tip\n" in card


def test_a_field_that_is_written_and_not_copied_goes_to_the_language_model(terse_folder):
    known = [
        {
            "text": one["text"],
            "data": {"seller": one["data"]["seller"]["name"], "gist": f"An order, number {at}"},
        }
        for at, one in enumerate(ORDERS[:12])
    ]
    report = constrain.learn(
        "seller, gist", known, "out", model=terse_folder, method="encoder", dtype="float32"
    )
    assert report["method"]["sources"] == {"/seller": "encoder", "/gist": "language_model"}
    (record,) = constrain.load("out", dtype="float32").extract(None, (new := order(50))["text"])
    assert record.data == {"seller": new["data"]["seller"]["name"], "gist": ""}


def test_long_documents_are_learned_from_excerpts(quick_folder):
    def letter(number):
        filler = ["We thank you for your trust in us, and hope to serve you again."] * 90
        filler.insert(Random(number).randrange(90), f"Reference: K{4711 * number}")
        return {"text": "\n".join(filler), "data": {"reference": f"K{4711 * number}"}}

    constrain.learn("reference str", map(letter, range(1, 6)), "out", model=quick_folder, method="encoder")
    (record,) = constrain.load("out").extract(None, letter(9)["text"])
    assert record.data == letter(9)["data"]


def test_a_schema_with_nothing_to_point_at_is_learned_by_tuning(terse_folder):
    known = [{"text": f"Order {at}", "data": {"gist": f"Someone buys {at} things"}} for at in range(5)]
    report = constrain.learn("gist text", known, "out", model=terse_folder, minutes=0.001)
    assert [*report["method"]] == ["adapter_passes", "rules"]
    assert [*next(constrain.load("out").extract(None, "Order 9", max_tokens=9)).data] == ["gist"]


def test_a_rule_that_the_answers_obey_is_checked_whatever_their_keys(quick_folder):
    def tally(red, blue, both):
        return {"text": f"Red {red}\nBlue {blue}\nBoth {both}", "data": {"r": red, "b": blue, "x": both}}

    known = [tally(101 + 13 * at, 200 + 7 * at**2, 301 + 13 * at + 7 * at**2) for at in range(10)]
    constrain.learn("r int, b int, x int", known, "out", model=quick_folder, method="encoder")
    model, doctored = constrain.load("out"), tally(120, 240, 960)
    (record,), (unruled,) = (model.extract(None, doctored["text"], rules=rules) for rules in (True, False))
    assert record.data == doctored["data"]
    assert ["rule_failed" in [entry.reason for entry in own.review] for own in (record, unruled)] == [
        True,
        False,
    ]


def test_the_checked_few_of_many_records_do_not_send_the_language_model_away(terse_folder):
    def sources(unchecked):
        known = [
            Known(f"Code {700 + at} is due", {"code": 700 + at}, is_checked=at < 6)
            for at in range(6 + unchecked)
        ]
        return constrain.learn("code int", known, "out", model=terse_folder)["method"]["sources"]

    assert [sources(0), sources(7)] == [{"/code": "encoder"}, {"/code": "both"}]


class Price(pydantic.BaseModel):
    cost: Decimal

    @pydantic.field_validator("cost")
    @classmethod
    def is_small(cls, cost):
        if cost > 100:
            raise ValueError("too dear")
        return cost


def test_the_validators_of_a_class_are_not_dropped_in_silence(quick_folder):
    known = [{"text": f"It costs {cost} today.", "data": {"cost": cost}} for cost in range(11, 17)]
    with pytest.raises(constrain.InputError, match="too dear"):
        constrain.learn(Price, [*known, {"text": "900", "data": {"cost": 900}}], "out", model=quick_folder)
    constrain.learn(Price, known, "out", model=quick_folder, method="encoder")
    model = constrain.load("out")
    with pytest.raises(constrain.InputError, match="lacks the validators of the class Price"):
        model.extract(None, "It costs 900 today.")
    assert next(model.extract(Price, "It costs 900 today.")).status == "rejected"
    assert next(model.extract(Path("out/schema.json"), "It costs 900 today.")).data == {"cost": 900}


def test_only_a_class_with_code_of_its_own_has_validators():
    fields = {"mail": pydantic.EmailStr, "site": pydantic.HttpUrl, "file": Path, "cost": Decimal}
    plain = pydantic.create_model("Plain", **fields)
    assert [constrain.JsonSchema(one).validated_by for one in (plain, Price)] == [None, "Price"]


def test_the_usual_encoder_knows_much_before_it_has_seen_five_documents(quick_folder):
    try:
        locate(ENCODER).with_weights()
    except (ValueError, OSError):
        pytest.skip(f"{ENCODER} cannot be downloaded")
    from constrain.extraction.encoder.filling import Filler
    from constrain.extraction.encoder.pointing import pointed_at
    from constrain.learning.encoder.forms import drawn_up
    from constrain.learning.encoder.placing import Placed
    from constrain.learning.encoder.start import Start
    from constrain.schema.verbatim import SchemaNode

    engine, data = Engine(str(quick_folder), dtype="float32"), {"invoice_number": "A-2231", "total": 84}
    root = SchemaNode.root(constrain.load_schema("invoice_number, total float").normal_form)
    document = Placed(Known("Ink House\nInvoice no. A-2231\nNet 70.00\nVAT 14.00\nTotal 84.00", data), root)
    network = Start(ENCODER, engine.device, engine.dtype).network(drawn_up(root, [document])[0], root).eval()
    (pointed,) = pointed_at(network, [document.passage])
    assert Filler(network.form, root).filled(document.passage, pointed).data == data
