"""Documents that are longer than the context."""

import json
import random
import re

import pytest

import constrain
from constrain.documents.chunks import Chunk, split
from constrain.extraction.evidence import Answer, with_evidence
from constrain.extraction.extractor import Extracted
from constrain.extraction.generate.output import Output
from constrain.extraction.generate.predictions import plain_predictions
from constrain.extraction.mentions.document import Mentions
from constrain.extraction.merge import joined
from constrain.jobs.local.extraction import Extraction
from constrain.jobs.options import ExtractOptions
from constrain.jobs.prompts.chat import Chat
from constrain.results import Field
from constrain.results.values import parsed
from constrain.schema.verbatim import SchemaNode
from support import extracted

HEADER = "Item  Qty  Amount\n"
ITEM = {"properties": {"name": {"type": "string"}, "qty": {"type": "integer"}, "amount": {"type": "number"}}}
INVOICE = {
    "properties": {
        "vendor": {"type": ["string", "null"]},
        "items": {"type": "array", "items": ITEM},
        "total": {"type": "number"},
    },
    "required": ["vendor", "items", "total"],
}


def long_invoice(seed):
    """From few names and prices, so that many lines are equal, and often next to each other."""
    rng, names = random.Random(seed), ["Paper", "Paper clips", "Ink", "حبر أسود"]
    items = [{"name": rng.choice(names), "qty": rng.randint(1, 2), "amount": 2.5} for _ in range(200)]
    rows = [
        "{name}  {qty}  {amount:.2f}".format(**item) + "\n\f"[n % 37 == 36] for n, item in enumerate(items)
    ]
    return f"Nile Stores\n\n{HEADER}{''.join(rows)}\nTotal 500.00", items


def true_answer(text):
    rows = re.findall(r"([^\n\f]+?)  (\d)  ([\d.]+)", text)
    return {
        "vendor": "Nile Stores" if "Nile" in text else None,
        "items": [{"name": name, "qty": int(qty), "amount": float(amount)} for name, qty, amount in rows],
        "total": 500 if "Total" in text else 77,  # a required value has to be made up
    }


def merged(schema, text, chunks, answers):
    constraint = constrain.JsonSchema(schema)
    root, results = SchemaNode.root(constraint.normal_form), []
    for chunk, answer in zip(chunks, answers, strict=True):
        data, mentions = json.dumps(answer), Mentions(chunk.text(text))
        tokens = Output(data.encode(), [0, len(data)], [0.0]).by_value()
        found = plain_predictions(parsed(data), tokens, mentions)
        results.append(with_evidence(Extracted(data, found, mentions), root))
    return joined(constraint, text, chunks, results)


@pytest.mark.parametrize(("seed", "room"), [(0, 300), (1, 450), (2, 1000)])
def test_the_true_answers_of_the_chunks_merge_to_the_true_answer(seed, room):
    text, items = long_invoice(seed)
    chunks = split(text, room, len)
    assert len(chunks) > 3
    assert all(len(chunk.text(text)) <= room and HEADER in chunk.text(text) for chunk in chunks)
    whole = merged(INVOICE, text, chunks, [true_answer(chunk.text(text)) for chunk in chunks])
    assert json.loads(whole.text) == {"vendor": "Nile Stores", "items": items, "total": 500}
    assert (whole.review, whole.is_complete) == ([], True)
    spans = [whole.fields[f"/items/{n}/name"].span for n in range(200)]
    assert [text[start:end] for start, end in spans] == [item["name"] for item in items]
    assert (spans, whole.fields["/total"].page) == (sorted(set(spans)), 6)


def test_any_text_is_covered_by_chunks_that_fit():
    for seed in range(100):
        rng = random.Random(seed)
        pieces = ["word ", "Two words\n", "1 2\n", "\n", "\f", "x" * 90, "12.5\n" * 4]
        text, covered = "".join(rng.choices(pieces, k=rng.randint(1, 80))), 0
        for chunk in split(text, 64, len):
            assert chunk.body[0] <= covered < chunk.body[1]
            assert len(chunk.text(text)) <= 64
            covered = chunk.body[1]
        assert covered == len(text)


def test_values_that_disagree_are_marked_and_a_merge_that_is_invalid_is_not_written():
    text, chunks = "Ink 5\nPen 7", [Chunk((0, 6)), Chunk((6, 11))]
    answers = [{"vendor": None, "items": [{"name": n}], "total": t} for n, t in (("Ink", 5), ("Pen", 7))]
    assert [(r.pointer, r.reason) for r in merged(INVOICE, text, chunks, answers).review] == [
        ("/total", "conflict")
    ]
    one = {"properties": {"items": {"maxItems": 1}}, "allOf": [INVOICE]}
    fallback = merged(one, text, chunks, answers)
    assert (json.loads(fallback.text), fallback.is_complete) == (answers[0], False)
    assert fallback.review[-1].reason == "unmerged"


def test_every_line_reaches_the_model(tiny_model, monkeypatch):
    text = HEADER + "".join(f"Thing number {n}  1  {n}.50\n" for n in range(200))
    seen, prompt = [], Chat.prompt
    monkeypatch.setattr(
        Chat, "prompt", lambda self, turns, *a, **k: seen.append(turns[0]) or prompt(self, turns, *a, **k)
    )
    (record,) = tiny_model.extract(INVOICE, text, max_tokens=30, ground=True)
    assert record.is_valid
    assert record.tokens.prompt > tiny_model.engine.loop().context
    assert {line.rstrip() for chunk in seen for line in chunk.splitlines()} == set(text.splitlines())


def test_split_gives_a_record_for_each_page(wanting):
    document, model = constrain.Document("a.txt", "Ink\f\fPen\f"), wanting(lambda page: f'"{page.strip()}"')
    records = list(model.extract({"type": "string"}, document, split="page"))
    assert [(r.id, r.source.page, r.data) for r in records] == [
        ("a.txt#page=1", 1, "Ink"),
        ("a.txt#page=2", 2, None),
        ("a.txt#page=3", 3, "Pen"),
    ]
    assert (records[2].fields[""].span, records[2].fields[""].page) == ((5, 8), 3)


@pytest.mark.parametrize("absent", ['{"vendor": null}', "{}"])
@pytest.mark.parametrize(("sureness", "vendor", "confidence"), [(0.3, None, 0.7), (0.8, "Pen", 0.8)])
def test_a_weak_guess_does_not_beat_the_other_chunks_nulls(absent, sureness, vendor, confidence):
    schema = constrain.JsonSchema({"properties": {"vendor": {"type": ["string", "null"]}}})
    nothing = Answer(absent, {"/vendor": Field(0.9, None)}, [], True)
    guess = Answer('{"vendor": "Pen"}', {"/vendor": Field(sureness, (0, 3))}, [], True)
    whole = joined(schema, "Ink 5\nPen 7", [Chunk((0, 6)), Chunk((6, 11))], [nothing, guess])
    assert json.loads(whole.text) == ({"vendor": vendor} if vendor else json.loads(absent))
    assert whole.fields["/vendor"].confidence == confidence


def test_a_long_table_is_split_though_it_fits_the_context_but_only_for_a_schema_with_rows(
    tiny_model, monkeypatch
):
    monkeypatch.setattr(tiny_model.engine.loop(), "context", 200_000)

    def rows_of_chunks(schema, count):
        document = constrain.Document("a", HEADER + "".join(f"Ink  {n % 9}  2.50\n" for n in range(count)))
        task = Extraction(tiny_model.engine, constrain.JsonSchema(schema), ExtractOptions(ground=True))
        return [chunk.text(document.text).count("Ink") for chunk in task.default.extractor.chunks(document)]

    assert rows_of_chunks({"properties": {"total": {"type": "number"}}}, 2000) == [2000]
    assert rows_of_chunks(INVOICE, 20) == [20]
    assert 8 <= max(rows_of_chunks(INVOICE, 2000)) <= 12


def test_a_table_that_is_read_in_stretches_has_each_row_once(wanting, monkeypatch):
    (text, items), stretches = long_invoice(3), set()
    model = wanting(lambda shown: stretches.add(shown) or json.dumps(true_answer(shown), ensure_ascii=False))
    monkeypatch.setattr(model.engine.loop(), "context", 32_000)
    record = extracted(model, INVOICE, text)
    assert record.data == {"vendor": "Nile Stores", "items": items, "total": 500}
    assert (record.status, record.review) == ("ok", [])
    assert all(HEADER.strip() in shown and shown.count("2.50") <= 12 for shown in stretches)


def test_a_value_that_a_stretch_took_from_its_rows_loses():
    text, chunks = "Nile Stores\nInk 5\nPen 7", [Chunk((0, 18)), Chunk((18, 23))]
    answers = [
        {"vendor": "Nile Stores", "items": [{"name": "Ink"}], "total": 5},
        {"vendor": "Pen", "items": [{"name": "Pen"}], "total": 7},
    ]
    whole = merged(INVOICE, text, chunks, answers)
    assert json.loads(whole.text)["vendor"] == "Nile Stores"
    assert "/vendor" not in [entry.pointer for entry in whole.review]
