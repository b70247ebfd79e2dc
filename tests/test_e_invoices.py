"""Reading the XML of an e-invoice, and QR codes, as data."""

from decimal import Decimal
from email.message import EmailMessage
from io import BytesIO

import pytest

from constrain.documents import ReadOptions, read_documents
from constrain.documents.files import document_of_bytes
from constrain.documents.invoices.codes import invoice_in_code
from constrain.documents.readers import pages, read_file
from made_invoices import CII, CREDIT_NOTE, IBAN, SWISS, UBL, code_picture, epc, invoice_pdf, zatca
from support import write


def document(data, **options):
    return document_of_bytes("a", data.encode() if isinstance(data, str) else data, ReadOptions(**options))


def test_both_syntaxes_give_the_same_data():
    (ubl,), (cii,), (credit,) = (document(xml).invoices for xml in (UBL, CII, CREDIT_NOTE))

    assert ubl[1:5] == cii[1:5]
    assert (credit.terms, credit.lines) == ({**ubl.terms, "kind": "Credit note"}, ubl.lines)
    assert (str(ubl.terms["tax"]), ubl.terms["iban"], ubl.terms["due_date"]) == ("38.00", IBAN, "2026-04-02")
    assert [line["name"] for line in ubl.lines] == ["Oak board", "Brass hinge"]
    assert ubl.adjustments == [{"name": "Loyalty discount", "amount": Decimal("-10.00")}]


def test_the_text_is_a_readable_invoice_that_keeps_what_has_no_term(tmp_path):
    (one,) = read_documents(write(tmp_path / "a.xml", UBL))

    assert one.text.startswith("Invoice\nInvoice number: R-77\nIssue date: 2026-03-03\n")
    assert "Seller: Weller & Söhne GmbH\nSeller address: Am Kai 4, 24103 Kiel, DE\n" in one.text
    assert "\n2  Oak board  2  H87  50.00  19  100.00\n" in one.text
    assert "\nProject reference id: Harbour\n" in one.text
    assert "<" not in one.text
    assert "cen.eu" not in one.text


@pytest.mark.parametrize(
    "data",
    [
        UBL.replace("UTF-8", "ISO-8859-1").encode("latin-1"),
        UBL.replace("UTF-8", "UTF-16").encode("utf-16"),
        f"\r\n{UBL}".encode("utf-8-sig"),
        f"<Envelope><Head>1</Head>{UBL.partition('?>')[2]}</Envelope>".encode(),
    ],
    ids=["latin-1", "utf-16", "blank line", "envelope"],
)
def test_xml_as_programs_save_it(data):
    assert document(data).text == document(UBL).text


def test_other_xml_stays_text():
    order = (
        '<Order xmlns="urn:oasis:names:specification:ubl:schema:xsd:Order-2"><Invoice>no</Invoice></Order>'
    )
    assert (document(order).text, document(order).invoices) == (order, ())


@pytest.mark.parametrize("entity", ['SYSTEM "{}"', '"text"'])
def test_entities_are_refused(entity, tmp_path):
    own = write(tmp_path / "own.txt", "private").as_uri()
    xml = UBL.replace("?>", f"?><!DOCTYPE Invoice [<!ENTITY e {entity.format(own)}>]>").replace("R-77", "&e;")
    assert "declares entities" in document(xml).problem.message


def test_broken_and_oversized_xml_is_an_error():
    assert "is not an e-invoice (" in document(UBL[:900]).problem.message
    assert document(UBL, max_unpacked_mb=0.001).problem.code == "too_large"


def test_a_pdf_keeps_its_text_and_names_the_attachments_that_are_not_read():
    one = document(invoice_pdf(attached=[("a.xml", "<times/>"), ("b.xml", CII[:300]), ("factur-x.xml", CII)]))

    assert one.text == document(invoice_pdf()).text
    assert [(invoice.origin, invoice.terms["number"]) for invoice in one.invoices] == [("attachment", "R-77")]
    assert [cause[:38] for cause in one.unread] == [
        "the attached file a.xml",
        "the attached file b.xml: it is damaged",
    ]


def test_a_pdf_without_text_is_read_from_its_xml():
    assert document(invoice_pdf([], [("xrechnung.xml", UBL)])).text == document(UBL).text


def test_an_e_mail_keeps_the_data_of_its_attachments():
    mail = EmailMessage()
    mail["Subject"] = "Our invoice"
    mail.add_attachment(UBL.replace("UTF-8", "ISO-8859-1"), "xml", "latin-1", filename="r.xml")

    content = read_file("a.eml", mail.as_bytes(), ReadOptions())

    assert content.text[slice(*content.invoices[0].span)].strip() == document(UBL).text.strip()


@pytest.mark.parametrize(
    ("payload", "terms"),
    [
        (zatca("وادي نور"), {"seller.name": "وادي نور", "issue_date": "2026-03-03", "total": 238, "tax": 38}),
        (epc(), {"payee.name": "Weller & Söhne GmbH", "iban": IBAN, "amount_due": 238, "currency": "EUR"}),
        (
            SWISS,
            {"number": "R/77", "issue_date": "2026-03-03", "buyer.address": "Rue Haute 2, 1003 Lausanne, CH"},
        ),
    ],
    ids=["ZATCA", "EPC", "Swiss"],
)
def test_codes_in_pdfs_and_pictures(payload, terms):
    code_picture(payload, 3).save(picture := BytesIO(), "PNG")
    files = (invoice_pdf(code=payload), invoice_pdf(code=payload, is_drawn=False), picture.getvalue())

    for data in files:
        (invoice,) = document(data, pictures=True).invoices
        assert terms.items() <= invoice.terms.items()


@pytest.mark.parametrize("payload", ["https://example.com/pay", "", "AQ==", "BCD", "SPC\n0200", zatca()[:40]])
def test_other_codes_are_no_invoices(payload):
    assert invoice_in_code(payload) is None


def test_no_code_is_sought_on_a_page_of_plain_text(monkeypatch):
    monkeypatch.setattr(pages, "zxingcpp", None)
    assert document(invoice_pdf()).problem is None
