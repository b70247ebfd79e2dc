"""Telling documents that an encoder has had no chance to learn."""

import json
from dataclasses import asdict

import pytest

from constrain import JsonSchema
from constrain.extraction.evidence import Answer
from constrain.learning.encoder.familiar import familiarity_of, unvaried
from constrain.learning.encoder.folds import material_of
from constrain.learning.known import Known
from constrain.results import Field

SCHEMA = {
    "type": "object",
    "properties": {
        "invoice_number": {"type": "string"},
        "po_number": {"type": "string"},
        "is_overdue": {"type": "boolean"},
        "carrier": {"enum": ["post", "by courier", "van"]},
        "currency": {"type": "string"},
        "serials": {"type": "array", "items": {"type": "string"}},
        "bank": {"type": "object", "properties": {"iban": {"type": "string"}}},
    },
}
SHOPS = ["Nile Paper", "Corner Store", "Office World", "Ink House", "Oak Timber"]


def invoice(at, more=""):
    carrier = ["post", "van"][at % 2]
    text = f"{SHOPS[at % 5]}\nInvoice A-{4100 + at}\nSent with the {carrier}\n{more}Total $2{at}.00"
    return Known(
        text, {"invoice_number": f"A-{4100 + at}", "is_overdue": False, "carrier": carrier, "currency": "USD"}
    )


@pytest.fixture(scope="module")
def material():
    return material_of(JsonSchema(SCHEMA), [*map(invoice, range(12))])


@pytest.mark.parametrize(
    ("text", "flagged"),
    [
        (invoice(40).text, []),
        (invoice(40, "The number is due\n").text, []),
        (invoice(40, "PO 7781\n").text, ["/po_number"]),
        (invoice(40, "OVERDUE\n").text, ["/is_overdue"]),
        (invoice(40, "By courier\n").text, ["/carrier"]),
        (invoice(40, "Serial K1\n").text, ["/serials"]),
        (invoice(40, "IBAN X\n").text, ["/bank"]),
        (invoice(40).text.replace("$", "€"), ["/currency"]),
        ("Jane Roe\nPatient P-2231\nDoctor: Bob Hall\nTotal 5.20", [""]),
        ("請求書", [""]),
        ("", [""]),
    ],
)
def test_what_the_known_documents_never_had_is_flagged_and_trusted_less(material, text, flagged):
    answer = Answer("{}", {f"/{key}": Field(1.0, None) for key in SCHEMA["properties"]}, [], True)
    judged = familiarity_of(material.form, material.documents).judged(answer, text)
    assert [flag.pointer for flag in judged.review] == flagged
    unsure = [at for at, own in judged.fields.items() if own.confidence < 0.9]
    assert unsure == ([*answer.fields] if flagged == [""] else flagged)


def test_it_holds_no_word_of_a_document(material):
    stored = json.dumps(asdict(familiarity_of(material.form, material.documents))).lower()
    assert not any(word in stored for word in ("nile", "total", "sent"))


def test_fields_that_never_vary_are_named(material):
    keys = [column.key for column in unvaried(material.form, material.documents)]
    assert keys == [("po_number",), ("is_overdue",), ("serials", None), ("bank", "iban")]
