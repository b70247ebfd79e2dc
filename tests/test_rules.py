"""Rules choose, vouch, flag and compute, after any extractor."""

import json
import random
from decimal import Decimal

import pytest

import constrain
from constrain.documents import Document
from constrain.extraction.evidence import with_evidence
from constrain.extraction.extractor import Extracted, Prediction
from constrain.extraction.mentions.document import Mentions
from constrain.extraction.places import SpanLocator
from constrain.extraction.rules.arithmetic import Values
from constrain.jobs.finishing import Finisher
from constrain.jobs.options import ExtractOptions
from constrain.results.values import leaves, parsed
from constrain.schema import load_schema
from constrain.schema.subschema import json_text
from constrain.schema.verbatim import SchemaNode
from made_runs import stored_run
from mock_server import MockServer
from support import command, extracted, flags, write

TOTALS = "net float?, tax float?, total float?"
ITEMS = "items[name, quantity float?, unit_price float?, amount float?]"
INVOICE = f"{ITEMS}, {TOTALS}"
TABLE = "Item  Qty  Price  Amount\nHinges  4  2.50  10.00\nBrackets  3  60.00  180.00\n"
ROWS = [("Hinges", 4, 2.5, 10), ("Brackets", 3, 60, 180)]
DOCTORED = "Subtotal  200.00\nVAT 20%  40.00\nTotal  940.00"

pytestmark = pytest.mark.usefixtures("in_scratch_folder")


def invoice(rows=None, *totals):
    items = [dict(zip(("name", "quantity", "unit_price", "amount"), row, strict=True)) for row in rows or ()]
    return ({} if rows is None else {"items": items}) | dict(
        zip(("net", "tax", "total"), totals, strict=False)
    )


def finished(schema, text, data, confidence=0.7, **options):
    """The answer of an extractor that gave `data`, once it is finished."""
    schema, written, mentions = load_schema(schema), json_text(data), Mentions(text)
    values = dict(leaves(parsed(written)))
    places = SpanLocator(mentions, values)
    found = {path: Prediction(confidence, places.choose(path)) for path in [*values, *zip(data)]}
    answer = with_evidence(Extracted(written, found, mentions), SchemaNode.root(schema.normal_form))
    return Finisher(schema, ExtractOptions(**options)).finish(answer, Document("a", text))


def sure(answer):
    return {at for at, field in answer.fields.items() if field.confidence > 0.85} - flags(answer).keys()


def test_a_document_that_does_not_add_up_keeps_its_values_and_the_message_has_the_sum():
    answer = finished(TOTALS, f"{DOCTORED}\nAmount due  240.00", invoice(None, 200, 40, 940), 0.3)
    assert json.loads(answer.text) == invoice(None, 200, 40, 940)
    assert flags(answer) == dict.fromkeys(["/net", "/tax", "/total"], "rule_failed")
    assert answer.review[0].message == "net + tax? ~= total, but 200 + 40 = 240 ≠ 940."
    assert not finished(TOTALS, DOCTORED, invoice(None, 200, 40, 940), rules=False).review


def test_a_total_that_the_model_mended_goes_back_to_what_is_printed():
    answer = finished(TOTALS, DOCTORED, invoice(None, 200, 40, 240))
    assert (json.loads(answer.text)["total"], flags(answer)["/total"]) == (940, "rule_failed")


def test_values_that_agree_are_vouched_for_with_their_list_and_a_number_taken_twice_is_not():
    answer = finished(INVOICE, f"{TABLE}Net  190.00\nVAT  38.00\nTotal  228.00", invoice(ROWS, 190, 38, 228))
    assert sure(answer) == answer.fields.keys() - {"/items/0/name", "/items/1/name"}
    answer = finished(INVOICE, f"{TABLE}Total  190.00", invoice(ROWS, 190, None, 190))
    assert sure(answer) & {"/net", "/total"} == {"/total"}


@pytest.mark.parametrize(
    ("rows", "totals"),
    [
        (ROWS, (228, 38, 228)),
        (ROWS, (190, 20, 228)),
        (ROWS, (None, 38, 228)),
        (ROWS, (190, None, 228)),
        (ROWS, (38, 228, 228)),
        ([ROWS[0], ("Brackets", 60, 60, 180)], (190, 38, 228)),
        ([ROWS[0], ("Brackets", 60, 180, 180)], (190, 38, 228)),
        ([ROWS[0], ("Brackets", 3, 60, 60)], (190, 38, 228)),
        ([*ROWS, ("Subtotal", None, None, 190)], (190, 38, 228)),
        ([*ROWS, ("VAT", 1, 20, 38)], (190, 38, 228)),
    ],
)
def test_the_numbers_of_the_page_that_agree_are_chosen(rows, totals):
    text = f"{TABLE}Subtotal  190.00\nVAT 20%  38.00\nTotal  228.00"
    answer = finished(INVOICE, text, invoice(rows, *totals))
    assert json.loads(answer.text) == invoice(ROWS, 190, 38, 228)
    assert "rule_failed" not in flags(answer).values()
    assert text[slice(*answer.fields["/items/1/quantity"].span)] == "3"


def test_a_printed_item_is_never_dropped_in_silence_to_make_the_sum_fit():
    answer = finished(INVOICE, f"{TABLE}Total  180.00", invoice(ROWS, None, None, 180))
    assert (len(json.loads(answer.text)["items"]), flags(answer)["/total"]) == (2, "rule_failed")
    rows = [("Hinges", None, None, 10), ("Brackets", None, None, 180)]
    answer = finished(INVOICE, f"{TABLE}Total  180.00", invoice(rows, None, None, 180))
    assert (flags(answer), "Hinges" in answer.review[0].message) == ({"/items": "item_removed"}, True)


def test_a_printed_minus_is_never_dropped_to_make_the_sum_fit():
    data = invoice([("Refund", None, None, -500), ("Desk", None, None, 2000)], None, None, 2500)
    answer = finished(INVOICE, "Refund  -500.00\nDesk  2000.00\nTotal  2500.00", data)
    assert (json.loads(answer.text), flags(answer)["/total"]) == (data, "rule_failed")


def test_a_credit_note_keeps_its_signs():
    text = "Credit note\nNet  -190.00\nVAT  -38.00\nTotal  -228.00"
    assert json.loads(finished(TOTALS, text, invoice(None, 190, 38, -228)).text) == invoice(
        None, -190, -38, -228
    )
    assert flags(finished(TOTALS, text, invoice(None, 190, 38, 228)))["/total"] == "ambiguous_number"


@pytest.mark.parametrize(
    ("text", "totals"),
    [
        ("Subtotal  200.00\nVAT  40.00\nTotal  240.00", (40, 200, 240)),
        ("Summe  345,00\n7%  100,00  7,00  107,00\n19%  200,00  38,00  238,00", (200, 38, 238)),
    ],
    ids=["net for tax", "one rate of two"],
)
def test_amounts_that_agree_are_not_vouched_for_if_the_page_names_others(text, totals):
    assert not sure(finished(TOTALS, text, invoice(None, *totals)))


def test_what_is_left_after_a_deposit_is_no_total_unless_the_schema_asks_for_it():
    text = "Net  200.00\nVAT  40.00\nTotal  240.00\nDeposit  -100.00\nBalance due  140.00"
    for schema, total in ((TOTALS, 240), ("net float\ntax float\ntotal float: What is still due", 140)):
        assert json.loads(finished(schema, text, invoice(None, 200, 40, 140)).text)["total"] == total


def test_a_tax_that_its_rate_puts_on_top_is_not_taken_as_included():
    answer = finished(TOTALS, "Net  200.00\nVAT 20%  40.00\nTotal  200.00", invoice(None, 200, 40, 200))
    assert flags(answer)["/total"] == "rule_failed"


def test_a_missing_item_is_not_explained_by_being_named_like_a_charge():
    text = f"{TABLE}Cleaning service  2  250.00  500.00\nTotal  690.00"
    assert flags(finished(INVOICE, text, invoice(ROWS, None, None, 690))) == {"/items": "rows_missing"}


def test_a_deposit_below_the_total_does_not_explain_the_lines():
    text = f"{TABLE}Total  150.00\nDeposit paid  -40.00"
    assert flags(finished(INVOICE, text, invoice(ROWS, None, None, 150)))["/total"] == "rule_failed"


def test_a_printed_name_that_a_rule_replaces_is_flagged_at_any_threshold():
    data = {"seller": "Tom Hill", "buyer": "Tom Hill", "total": 5}
    answer = finished("seller, buyer, total float", "To: Tom Hill\nBank: Oak Bank PLC\n5", data)
    assert [entry.message for entry in answer.review] == ["The model read 'Tom Hill', which breaks a rule."]


def test_a_choice_that_the_schema_forbids_is_not_made_and_the_values_are_flagged():
    schema = {"properties": {"net": {"type": "number", "minimum": 200}, "tax": {"type": "number"}}}
    schema["properties"]["total"] = {"type": "number"}
    text = "Net  190.00\nVAT  38.00\nTotal  228.00"
    answer = finished(schema, text, invoice(None, 228, 38, 228), rule="net + tax = total")
    assert (json.loads(answer.text)["net"], flags(answer)["/net"]) == (228, "rule_failed")


@pytest.mark.parametrize(
    ("text", "data"),
    [
        (f"{TABLE}Net  190.00\nShipping  4.90\nVAT  38.98\nTotal  233.88", invoice(ROWS, 190, 38.98, 233.88)),
        (
            f"{TABLE}Rabatt 10%  -19,00\nNetto  171,00\nMwSt.  32,49\nSumme  203,49",
            invoice(ROWS, 171, 32.49, 203.49),
        ),
        (f"{TABLE}Net  158.33\nVAT  31.67\nTotal  190.00", invoice(ROWS, 158.33, 31.67, 190)),
        (f"{TABLE}Subtotal  190.00\nTotal  190.00\nVAT included  31.67", invoice(ROWS, 190, 31.67, 190)),
        (f"{TABLE}Net  190.00\nPlus VAT at 20%\nTotal  228.00", invoice(ROWS, 190, None, 228)),
        (
            "Item  Qty  Price  Disc.  Sum\nInk  2  50.00  10%  90.00",
            invoice([("Ink", 2, 50, 90)], *[None] * 3),
        ),
        ("Ink  2  50.00  21%  121.00\nTotal  121.00", invoice([("Ink", 2, 50, 121)], None, None, 121)),
        (
            "Ink  3  3.33  10.00\nNet  10.00\nTax  0.83\nTotal  10.82",
            invoice([("Ink", 3, 3.33, 10)], 10, 0.83, 10.82),
        ),
        ("Ink  4  2.50  -10.00\nTotal  -10.00", invoice([("Ink", 4, 2.5, -10)], None, None, -10)),
        ("Total  120.00", invoice([], None, None, 120)),
        (f"{TABLE}Spring offer  -15.00\nTotal  175.00", invoice(ROWS, None, None, 175)),
        ("Net 108.000\n5,940\nTax 11,394\nTotal 125.334", invoice([], 108000, 11394, 125334)),
    ],
    ids=[
        "shipping",
        "discount",
        "gross lines",
        "tax inside",
        "rate",
        "line discount",
        "line tax",
        "rounding",
        "credit",
        "bare",
        "minus",
        "two readings",
    ],
)
def test_a_sound_invoice_raises_no_alarm(text, data):
    answer = finished(INVOICE, text, data)
    assert (json.loads(answer.text), answer.review) == (data, [])


def test_a_rule_that_the_user_wrote_allows_for_nothing_but_rounding_and_nulls():
    text = "Net  190.00\nShipping  5.00\nVAT  39.00\nTotal  234.00"
    rule = "net + tax = total"
    assert flags(finished(TOTALS, text, invoice(None, 190, 39, 234), rule=rule))["/total"] == "rule_failed"
    assert not finished(TOTALS, "Net 190.00\nTotal 234.00", invoice(None, 190, None, 234), rule=rule).review


@pytest.mark.parametrize(
    ("rule", "holds"),
    [
        ("count(items) = n", True),
        ("count(items) > n", False),
        ("sum(items.quantity * items.unit_price) = 190", True),
        ("items: amount / quantity = unit_price", True),
        ("items: amount <= 100", False),
        ("-(n - 5) * 2 = abs(-6)", True),
        ("n = 3 or n = 2", True),
        ('`sold by` != "ACME ltd."', False),
        ('from + 30 >= "2024-04-14"', True),
        ("from > '2024-03-15'", False),
    ],
)
def test_each_kind_of_rule(rule, holds):
    schema = load_schema(f"{ITEMS}, n int, from date").schema
    schema["properties"]["sold by"] = {"type": "string"}
    data = invoice(ROWS) | {"n": 2, "from": "2024-03-15", "sold by": "Acme Ltd"}
    answer = finished(schema, f"Acme Ltd\n15 March 2024\n{TABLE}", data, rule=rule)
    assert (json.loads(answer.text), "rule_failed" not in flags(answer).values()) == (data, holds)


def test_a_value_that_is_printed_in_parts_or_is_needed_is_computed():
    text = "Net  200.00\nVAT 7%  7.00\nVAT 19%  19.00\nTotal  226.00"
    for given in (7, None, 26):
        answer = finished(TOTALS, text, invoice(None, 200, given, 226))
        assert (json.loads(answer.text)["tax"], flags(answer)) == (26, {"/tax": "computed"})
    text = "VAT  38.00\nTotal  228.00"
    answer = finished(TOTALS.replace("?", ""), text, invoice(None, 200, 38, 228))
    assert (json.loads(answer.text)["net"], flags(answer)) == (190, {"/net": "computed"})
    assert not sure(answer)
    assert json.loads(finished(TOTALS, text, invoice(None, None, 38, 228)).text)["net"] is None


@pytest.mark.parametrize(
    ("text", "given", "expected", "is_flagged"),
    [
        (
            "Date 03/05/2021\nDue 02/06/2021",
            ("2021-03-05", "2021-02-06"),
            ("2021-05-03", "2021-06-02"),
            False,
        ),
        (
            "Ordered 15-10-2026\nInvoiced 20-10-2026",
            ("2026-10-20", "2026-10-15"),
            ("2026-10-20", None),
            False,
        ),
        (
            "Issued 20-10-2026\nDue 15-10-2026",
            ("2026-10-20", "2026-10-15"),
            ("2026-10-20", "2026-10-15"),
            True,
        ),
    ],
)
def test_a_due_date_before_the_issue(text, given, expected, is_flagged):
    data = dict(zip(("invoice_date", "due_date"), given, strict=True))
    answer = finished("invoice_date date?, due_date date?", text, data)
    assert tuple(json.loads(answer.text).values()) == expected
    assert (flags(answer).get("/due_date") == "rule_failed") == is_flagged


def test_our_own_name_tells_the_buyer_from_the_seller():
    data = {"vendor": "Our Ltd", "customer": "Nile Paper", "total": 5}
    answer = finished(
        "vendor, customer, total float", "Our Ltd\nNile Paper\n5", data, rule='vendor != "Our Ltd"'
    )
    assert json.loads(answer.text) == {"vendor": "Nile Paper", "customer": "Our Ltd", "total": 5}
    text = "Bill to: Our Limited\nNile Paper GmbH  Invoice 7"
    answer = finished("vendor str", text, {"vendor": "Our Limited"}, 0.95, rule='vendor != "Our Ltd"')
    assert (json.loads(answer.text), sure(answer)) == ({"vendor": "Nile Paper GmbH"}, set())


def generated(rng, count):
    rows = [
        (f"Part {chr(65 + at % 26)}{at}x", rng.randint(1, 9), Decimal(rng.randint(100, 9999)) / 100)
        for at in range(count)
    ]
    rows = [(*row, row[1] * row[2]) for row in rows]
    net = sum(row[3] for row in rows)
    return invoice(rows, net, round(net / 5, 2), net + round(net / 5, 2))


def printed(data):
    rows = ("{name}  {quantity}  {unit_price:.2f}  {amount:.2f}\n".format(**item) for item in data["items"])
    return "".join(rows) + "Subtotal  {net:.2f}\nVAT 20%  {tax:.2f}\nTotal  {total:.2f}".format(**data)


def test_an_altered_amount_is_flagged_and_never_mended():
    rng, schema = random.Random(0), load_schema(INVOICE)
    for _ in range(100):
        data = generated(rng, rng.randint(1, 4))
        key = rng.choice(["net", "tax", "total", "amount", "unit_price"])
        holder, at = (data, f"/{key}") if key in data else (data["items"][0], f"/items/0/{key}")
        holder[key] += rng.choice([Decimal("0.3"), 1, 10, 700])
        answer = finished(schema, printed(data), data, rng.choice([0.3, 0.99]))
        assert (parsed(answer.text), flags(answer).get(at)) == (data, "rule_failed")


def test_the_work_grows_with_the_rows_and_no_faster(monkeypatch):
    calls, of = [], Values.of
    monkeypatch.setattr(Values, "of", lambda *arguments: calls.append(1) or of(*arguments))

    def work(count):
        data = generated(random.Random(0), count)
        text, right = printed(data), json_text(data)
        for item in data["items"][::4]:
            item["quantity"] = item["unit_price"]
        calls.clear()
        assert parsed(finished(INVOICE, text, data).text) == parsed(right)
        return len(calls)

    assert work(200) < 12 * work(20)


def test_a_table_that_falls_short_is_read_again(wanting):
    rows = [ROWS[0], ("Glue", 2, 6.5, 13), ROWS[1]]
    text = TABLE.replace("Brackets", "Glue  2  6.50  13.00\nBrackets") + "Total  203.00"

    def script(shown):
        return json.dumps(
            invoice(ROWS, None, None, 203) if "Total" in shown else invoice(rows[1:2], *[None] * 3)
        )

    record = extracted(wanting(script), INVOICE, text)
    assert (record.data, record.review) == (invoice(rows, None, None, 203), [])
    assert [text[slice(*record.fields[f"/items/{at}/name"].span)] for at in range(3)] == [
        row[0] for row in rows
    ]
    record = extracted(wanting(json.dumps(invoice(ROWS, None, None, 203))), INVOICE, text)
    assert (len(record.data["items"]), flags(record)) == (2, {"/items": "rows_missing"})


def test_the_command_holds_an_endpoint_to_its_rules_and_does_not_send_them():
    schema = load_schema("a float, b float, c float").schema | {"x-rules": ["a + b = c"]}
    text = 'one: {"a": 200, "b": 40, "c": 940}'
    arguments = ["--schema", write("s.json", json.dumps(schema)), write("a.txt", text), "-o", "out.jsonl"]
    with MockServer() as server:
        run = ["extract", *arguments, "--endpoint", server.url, "--rule", "b > 50", "--no-rules"]
        assert command(*run).exit_code == 0
        write("s.json", json.dumps(schema | {"x-rules": []}))
        assert command(*run, "--resume").exit_code == 0
        refused = command(*run, "--overwrite", "--rule", "a + d = c")
        server.shutdown()
    assert "a + b" not in str(vars(server))
    assert (refused.exit_code, "the rule 'a + d = c'" in refused.stderr) == (2, True)
    (record,) = constrain.read_records("out.jsonl")
    assert [entry.message for entry in record.review if entry.pointer == "/c"] == [
        "a + b = c, but 200 + 40 = 240 ≠ 940."
    ]


def test_the_page_shows_each_rule_as_the_user_types(page):
    stored_run(
        "out.jsonl",
        write("a.txt", "Tea 2.50"),
        schema=load_schema(INVOICE),
        answer=json.dumps(invoice(ROWS, 190, 38, 928)),
    )
    page.open("out.jsonl")
    page.shows("#sums", "✗ net + tax? ~= total 190 + 38 = 228 ≠ 928")
    page.shows("#sums", "✓ quantity * unit_price ~= amount 2 items")
    page.type("total", "228")
    page.shows("#sums", "✓ net + tax? ~= total 190 + 38 = 228")
    page.type("quantity", "2")
    page.shows("#sums", "item 1: 2 × 2.5 = 5 ≠ 10")
