"""An e-invoice's data, and a QR code's, in place of what the model read."""

import json

import pytest

import constrain
from constrain.documents import Document, ReadOptions
from constrain.documents.chunks import pages
from constrain.documents.files import document_of_bytes
from constrain.extraction.evidence import Answer
from constrain.extraction.invoices.filling import InvoiceFiller
from constrain.extraction.mentions.document import Mentions
from constrain.jobs.finishing import Finisher
from constrain.jobs.options import ExtractOptions
from constrain.results import Field, Review
from constrain.results.values import leaves, parsed, pointer
from constrain.schema import load_schema
from constrain.schema.verbatim import SchemaNode
from made_invoices import CII, CREDIT_NOTE, IBAN, OTHER_IBAN, PAGE, SWISS, UBL, epc, invoice_pdf, zatca
from mock_server import MockServer
from support import command, extracted, flags, lines, record_of, write

ATTACHED = [("factur-x.xml", CII)]


def document(data):
    return document_of_bytes("a", data.encode() if isinstance(data, str) else data, ReadOptions())


def filled(schema, source, reading, review=(), is_complete=True):
    """`reading` is the model's. Gives the data, the flags, and the answer."""
    source = source if isinstance(source, Document) else document(source)
    text, mentions = json.dumps(reading), Mentions(source.text)
    fields = {
        pointer(path): Field(0.8, next(iter(mentions.spans(value)), None))
        for path, value in leaves(parsed(text))
    }
    schema = load_schema(schema)
    answer = InvoiceFiller(schema)(Answer(text, fields, [*review], is_complete), source)
    assert not schema.objection(answer.text)
    return json.loads(answer.text), flags(answer), answer


def test_the_library_gives_exact_values_and_the_model_reads_the_rest(wanting, tmp_path):
    schema = "Lieferant, Fälligkeitsdatum date, Brutto float, packer"
    wrong = (
        '{"Lieferant": "Atelier Brun", "Fälligkeitsdatum": "2026-03-03", "Brutto": 200.00, "packer": "Jonas"}'
    )
    (source,) = constrain.read_documents(write(tmp_path / "a.pdf", invoice_pdf(attached=ATTACHED)))

    record = extracted(wanting(wrong), schema, source, min_confidence=0.01)

    assert record.text == (
        '{"Lieferant": "Weller & Söhne GmbH", "Fälligkeitsdatum": "2026-04-02", '
        '"Brutto": 238.00, "packer": "Jonas"}'
    )
    assert (record.review, record.fields["/Brutto"].confidence) == ([], 1)
    assert source.text[slice(*record.fields["/Brutto"].span)] == "238.00"
    assert record.fields["/Brutto"].boxes


@pytest.mark.usefixtures("in_scratch_folder")
def test_the_command_with_an_endpoint():
    with MockServer() as server:
        server.override = lambda _: '{"vendor": "Oak", "total": 940}'
        path = write("a.pdf", invoice_pdf(["Oak", "Total 940"], ATTACHED))
        result = command("extract", path, "--schema", "vendor, total float", "--endpoint", server.url)
        server.shutdown()

    (record,) = lines(result.stdout)
    assert record["data"] == {"vendor": "Weller & Söhne GmbH", "total": 238}
    message = "The invoice's data states 238.00, and the page was read as 940."
    assert record["review"] == [{"pointer": "/total", "reason": "differs_from_page", "message": message}]


@pytest.mark.parametrize(
    "source", [UBL, invoice_pdf(attached=ATTACHED), Document("a", CII)], ids=["XML", "PDF", "text"]
)
def test_the_bundled_invoice_from_an_empty_answer_that_was_cut_short(source):
    schema, party = load_schema("invoice"), dict.fromkeys(["name", "address", "tax_id"])
    empty = dict.fromkeys(SchemaNode.root(schema.normal_form).keys)
    text = json.dumps(empty | {"vendor": party, "customer": party, "line_items": []})
    cut = Answer(text, {}, [Review("/line_items", "cut"), Review("/total", "filled")], False)

    answer = Finisher(schema, ExtractOptions()).finish(
        cut, source if isinstance(source, Document) else document(source)
    )

    data = json.loads(answer.text)
    address = "Am Kai 4, 24103 Kiel, DE"
    assert data["vendor"] == {"name": "Weller & Söhne GmbH", "address": address, "tax_id": "DE136695976"}
    assert [tuple(line.values()) for line in data["line_items"]] == [
        ("Oak board", 2, 50, 100),
        ("Brass hinge", 10, 11, 110),
        ("Loyalty discount", None, None, -10),
    ]
    assert (data["subtotal"], data["tax"], data["total"]) == (200, 38, 238)
    assert (answer.review, answer.is_complete) == ([], True)


@pytest.mark.parametrize("read", [None, 238])
def test_another_total_on_the_page_is_flagged_though_the_model_missed_it(read):
    source = invoice_pdf([line.replace("238", "938") for line in PAGE], ATTACHED)
    assert filled("total float?", source, {"total": read})[:2] == (
        {"total": 238},
        {"/total": "differs_from_page"},
    )


def test_rows_keep_what_the_model_read_for_other_columns():
    read = [
        {"name": "Net", "amount": 200, "material": "none"},
        {"name": "hinge", "amount": 11, "material": "Brass"},
    ]

    data, review, answer = filled(
        "items[name, amount float, material]",
        invoice_pdf(attached=ATTACHED),
        {"items": read},
        [Review("/items/0/name", "conflict")],
    )

    assert data["items"] == [
        {"name": "Oak board", "amount": 100, "material": ""},
        {"name": "Brass hinge", "amount": 110, "material": "Brass"},
    ]
    assert review == {"/items/0/material": "low_confidence"}
    assert answer.fields["/items/1/material"].confidence == 0.8


def test_the_model_adds_no_quantity_to_a_discount_and_no_vat_number_to_the_buyer():
    schema = "buyer_vat_id?\nitems[name, quantity float?, amount float]: With discounts"
    read = {
        "buyer_vat_id": "DE136695976",
        "items": [{"name": "Loyalty discount", "quantity": 2, "amount": 10}],
    }

    data, review, _ = filled(schema, invoice_pdf([*PAGE, "DE136695976"], ATTACHED), read)

    assert (data["buyer_vat_id"], review) == (None, {})
    assert data["items"][2] == {"name": "Loyalty discount", "quantity": None, "amount": -10}


def test_values_take_the_form_of_their_fields():
    text = {"type": "string"}
    seller = {"anyOf": [record_of(name=text, motto={"type": ["string", "null"]}), {"type": "null"}]}
    schema = record_of(
        document_type={"enum": ["Rechnung", "Gutschrift"]},
        invoice_date=text | {"pattern": r"^\d\d\.\d\d\.\d{4}$"},
        total=text,
        currency={"enum": ["usd", "eur"]},
        seller=seller,
        products={"type": "array", "items": text},
    )
    read = dict(zip(schema["required"], ["Rechnung", "01.01.2000", "", "usd", None, []], strict=True))

    data, review, _ = filled(schema, CREDIT_NOTE, read)

    party = {"name": "Weller & Söhne GmbH", "motto": None}
    assert [*data.values()] == [
        "Gutschrift",
        "03.03.2026",
        "238.00",
        "eur",
        party,
        ["Oak board", "Brass hinge"],
    ]
    assert not review


def test_what_the_schema_cannot_hold_is_flagged_and_the_rest_is_filled():
    few = {"type": "array", "items": {"type": "string"}, "maxItems": 1}
    schema = record_of(total={"type": "number", "maximum": 100}, items=few, tax={"type": "number"})

    data, review, _ = filled(schema, UBL, {"total": 10, "items": [], "tax": 1})

    assert data == {"total": 10, "items": [], "tax": 38}
    assert review == {"/total": "differs_from_page", "/items": "differs_from_page"}


def test_a_term_that_an_xml_file_lacks_does_not_get_the_value_of_another():
    read = {"buyer_vat_id": "DE136695976", "project": "Harbour", "total": 1}
    data, _, _ = filled("buyer_vat_id?, project, total float", UBL, read)
    assert data == {"buyer_vat_id": None, "project": "Harbour", "total": 238}


@pytest.mark.parametrize(
    ("foot", "read", "differs"),
    [
        (["Net 200.00", "Total 238.00"], 200, False),  # the model's slip
        (["Weight 17.50", "Total 238.00"], 17.5, False),
        (["Net 200.00", "To pay 138.00"], 138, False),
        (["Total -238.00"], -238, False),
        (["Net 200.00", "Total 940.00"], 940, True),
        (["Net 200.00", "Total 940.00"], 200, True),
        (["Oak 238.00", "Total 940.00"], 940, True),
    ],
)
def test_a_page_that_prints_another_total(foot, read, differs):
    data, review, _ = filled("total float", invoice_pdf([PAGE[0], *foot], ATTACHED), {"total": read})
    assert (data["total"], review) == (238, {"/total": "differs_from_page"} if differs else {})


@pytest.mark.parametrize("source", [{"attached": ATTACHED}, {"code": epc()}], ids=["XML", "code"])
@pytest.mark.parametrize("on_page", [IBAN, OTHER_IBAN])
def test_a_page_that_prints_another_iban(source, on_page):
    grouped = " ".join(on_page[at : at + 4] for at in range(0, 22, 4))
    data, review, _ = filled("iban str", invoice_pdf([*PAGE, grouped], **source), {"iban": grouped})
    assert (data["iban"], bool(review)) == (IBAN, on_page != IBAN)


def test_data_that_does_not_add_up_is_kept_and_flagged():
    xml = UBL.replace("238.00", "938.00").replace("110.00", "910.00").replace("DE02", "DE03")
    data, review, _ = filled("total float, items[name], iban", xml, {"total": 1, "items": [], "iban": ""})
    assert data["total"] == 938
    assert review == {"/total": "rule_failed", "/items": "rule_failed", "/iban": "bad_checksum"}


def test_a_zatca_code_gives_its_values_but_not_a_name_in_another_script():
    read = {"vendor": "Weller & Söhne GmbH", "vat_number": None, "total": 200}
    data, review, _ = filled("vendor, vat_number?, total float", invoice_pdf(code=zatca("وادي نور")), read)
    assert (data, review) == (read | {"vat_number": "310482957600003", "total": 238}, {})


def test_a_payment_code_confirms_or_questions_the_total_and_never_replaces_it():
    outcomes = [
        filled("total float", invoice_pdf(code=epc(paid)), {"total": 238}) for paid in (238, 100, 940)
    ]

    assert [
        (data["total"], [*review.values()], answer.fields["/total"].confidence)
        for data, review, answer in outcomes
    ] == [
        (238, [], 0.99),
        (238, [], 0.8),
        (238, ["differs_from_page"], 0.8),
    ]


def test_a_swiss_code_fills_what_the_page_lacks():
    read = dict.fromkeys(["invoice_number", "supplier", "currency"])
    data, _, _ = filled("invoice_number?, supplier?, currency?", invoice_pdf(PAGE[3:], code=SWISS), read)
    assert data == {"invoice_number": "R/77", "supplier": "Bühler AG", "currency": "CHF"}


def test_several_invoices_in_one_file():
    body = UBL.partition("?>")[2]
    both = document(f"<All>{body}{body.replace('R-77', 'R-78').replace('PO-5', 'PO-6')}</All>")
    schema, read = "invoice_number, order_number", {"invoice_number": "R-78", "order_number": "PO-5"}

    assert filled(schema, both, read)[:2] == (read | {"order_number": "PO-6"}, {"": "several_documents"})
    assert [filled(schema, page, read)[0]["invoice_number"] for page in pages(both)] == ["R-77", "R-78"]


def test_the_specimens(shared_data):
    folder = shared_data / "e-invoices"
    for case in lines((folder / "expected.jsonl").read_text("utf-8"))[1::2]:
        (known,), source = case["records"], document((folder / case["file"]).read_bytes())
        empty = Answer(json.dumps(dict.fromkeys(known) | {"items": []}), {}, [], True)

        answer = Finisher(load_schema(case["schema"]), ExtractOptions()).finish(empty, source)

        assert (json.loads(answer.text), answer.review) == (known, [])
