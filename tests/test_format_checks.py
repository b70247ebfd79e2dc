"""Formats that know their subject: IBANs, VAT numbers, currencies, countries, languages and phones."""

import json

import pytest

import constrain
from constrain.documents import Document
from constrain.extraction.evidence import with_evidence
from constrain.extraction.extractor import Extracted, Prediction
from constrain.extraction.mentions.document import Mentions
from constrain.extraction.rules.format_keys import FieldFormats
from constrain.extraction.rules.formats import FormatChecker
from constrain.schema.verbatim import SchemaNode
from support import command, extracted, flags, record_of

IBAN, GROUPED = "DE14430609670083516208", "DE14 4306 0967 0083 5162 08"
MISREAD = GROUPED.replace("0083", "0033")
OTHER = "AT89 3412 0000 0447 1900"


def checked(schema, text, value, **options):
    """The value, its reasons for review and its field, if the model has written `value` for the one key."""
    schema, mentions = constrain.load_schema(schema), Mentions(text)
    (key,) = (root := SchemaNode.root(schema.normal_form)).keys
    found = {(key,): Prediction(0.6, next(iter(mentions.spans(value)), None))}
    answer = with_evidence(Extracted(json.dumps({key: value}), found, mentions), root)
    answer = FormatChecker(schema, **options)(answer, Document("a", text))
    assert not schema.objection(answer.text)
    return json.loads(answer.text)[key], [flag.reason for flag in answer.review], answer.fields[f"/{key}"]


@pytest.mark.parametrize(
    ("text", "written", "printed"),
    [
        (f"IBAN {GROUPED} BIC GENODEM1GLS", GROUPED, GROUPED),
        (f"IBAN:{IBAN}BIC:GENODEM1GLS", f"{IBAN}BIC", IBAN),
        (f"IBAN {MISREAD}\nSlip: {GROUPED}", MISREAD, GROUPED),
        (f"IBAN {GROUPED}", MISREAD, GROUPED),
        ("IBAN DE14 4306 0967\n0083 5162 08", "DE14 4306 0967", "DE14 4306 0967\n0083 5162 08"),
        ("IBAN DE14 4306 0967 Tel 4711\nHafen 12  0083 5162 08", "DE14 4306 0967", "DE14 4306 0967"),
        ("IBAN DE14 43O6 0967 OO83 5l62 08", "DE14 43O6 0967 OO83 5l62 08", "DE14 43O6 0967 OO83 5l62 08"),
        (f"iban {GROUPED.lower()}", GROUPED.lower(), GROUPED.lower()),
    ],
)
def test_the_checksum_finds_the_whole_valid_iban(text, written, printed):
    value, reasons, field = checked("iban str", text, written)
    assert (value, reasons, text[slice(*field.span)]) == (IBAN, [], printed)
    assert field.confidence > 0.9


@pytest.mark.parametrize("printed", [MISREAD, GROUPED[:-1], "DE14 XXXX XXXX 0083 5162 08"])
def test_a_bad_iban_is_kept_and_flagged_even_beside_another_valid_one(printed):
    value, reasons, field = checked("iban?", f"Pay {printed}\nor {OTHER}", printed)
    assert (value, reasons, field.confidence) == (printed.replace(" ", ""), ["bad_checksum"], 0.6)


def test_a_whole_iban_is_not_mended_with_figures_from_the_next_line():
    assert checked("iban?", f"{GROUPED[:-2]}09\n08 May", f"{GROUPED[:-2]}09")[1] == ["bad_checksum"]


def test_a_checksum_does_not_vouch_for_whose_iban_it_is():
    assert checked("iban?", f"From {OTHER} to {GROUPED}", GROUPED)[2].confidence == 0.6
    assert checked("customer_iban?", GROUPED, GROUPED)[2].confidence == 0.6
    assert checked("customer_iban?", GROUPED, None)[:2] == (None, [])


@pytest.mark.parametrize("written", ["410 Harbor Ave North", "No 12 Canal Road West", "296664039561", IBAN])
def test_a_street_or_an_invented_number_is_never_an_iban(written):
    text = "410 Harbor Ave North\nNo 12 Canal Road West\nAccount 296664039561"
    assert checked("iban?", text, written)[:2] == (None, [])
    assert checked("iban str", text, written)[:2] == ("", ["bad_format"])


@pytest.mark.parametrize("written", ["410 Harbor Ave", None])
def test_an_iban_that_the_model_passed_over_is_offered(written):
    assert checked("iban?", f"410 Harbor Ave\n{GROUPED}", written)[:2] == (IBAN, ["low_confidence"])


def test_a_reference_that_begins_like_an_iban_is_not_offered():
    text = "Cancels invoice SI-20764 of 19 Dec 2024\nCard NO 46XXXXXXXX1819"
    assert checked("iban?", text, None)[:2] == (None, [])


def test_the_spelling_is_one_that_the_schema_and_the_examples_allow():
    spaced = record_of(iban={"type": "string", "pattern": "^\\w{4}( \\w{2,4})+$"})
    assert checked(spaced, f"{MISREAD} {IBAN}", MISREAD)[:2] == (GROUPED, [])
    assert checked("iban?", f"{MISREAD}\n{GROUPED}", MISREAD, keeps_spelling=True)[:2] == (GROUPED, [])
    assert checked("currency?", "€ 5", "€", keeps_spelling=True)[:2] == ("€", [])


@pytest.mark.parametrize(
    ("schema", "text", "written", "value", "reasons"),
    [
        ("a vat", "DE 136 695 976", None, "DE136695976", []),
        ("a vat", "300012345600003", None, "300012345600003", []),
        ("a vat", "Canal Road", None, "Canal Road", ["bad_format"]),
        ("tax_id?", "DE 136 695 976", None, "DE 136 695 976", []),
        ("tax_id?", "DE136695977", None, "DE136695977", ["bad_checksum"]),
        ("tax_id?", "DE13669597G DE136695978\nDE136695976", "DE136695978", "DE136695976", []),
        ("tax_id?", "NLOO4495445B01", None, "NL004495445B01", []),
        ("tax_id?", "DEL950101AB1", None, "DEL950101AB1", []),
        ("currency?", "Totaal € 80,00", "€", "EUR", []),
        ("currency?", "80 euros", "euros", "EUR", []),
        ("currency?", "400 جنيه مصري", "جنيه مصري", "EGP", []),
        ("currency?", "$80 CAD", "$", "CAD", []),
        ("currency?", "$80", "$", "USD", ["low_confidence"]),
        ("currency?", "80 CHF", "CHE1", "CHF", []),
        ("currency?", "2 BTC", "BTC", "BTC", []),
        ("a currency", "2 BTC", "BTC", "BTC", ["bad_format"]),
        ("a country", "Deutschland", None, "DE", []),
        ("a country", "U.S.A.", None, "US", []),
        ("a country", "Bavaria", None, "Bavaria", ["bad_format"]),
        ("country?", "Germany", None, "Germany", []),
        ("country?", "12 Canal Road", None, "12 Canal Road", ["bad_format"]),
        ("country_code?", "Germany", None, "DE", []),
        ("country_code?", "+44", None, "+44", []),
        ("a language", "español", None, "es", []),
        ("a language", "pt_br", None, "pt-BR", []),
        ("language?", "Python 3", None, "Python 3", []),
        ("a phone", "+44 (0)20 7946 0958", None, "+442079460958", []),
        ("a phone", "020 7946 0958", None, "020 7946 0958", []),
        ("a phone", "ask at the desk", None, "ask at the desk", ["bad_format"]),
        ("phone?", "+44 20 7946 0958", None, "+44 20 7946 0958", []),
        ("phone?", "+44 20 79", None, "+44 20 79", ["bad_format"]),
        ("phone?", "Pixel 9", None, "Pixel 9", []),
    ],
)
def test_each_subject(schema, text, written, value, reasons):
    assert checked(schema, text, written or text)[:2] == (value, reasons)


def test_the_only_currency_on_the_page_is_vouched_for():
    rated = [checked("currency?", text, "EUR")[2].confidence for text in ("€ 5", "5 EUR", "€ 5 or $6", "5")]
    assert rated == [0.97, 0.97, 0.6, 0.6]


def test_formats_are_inferred_from_keys_and_descriptions_in_any_language():
    schema = """sellerIBAN, ust_idnr, numero_tva, Währung, pays, Telefonnummer, country_of_origin, languages[]
        account: IBAN of the seller
        lines[currency], vat, tax_rate, phone_model, currency_symbol, iban_or_account, iban_holder, tax float
        language (en|de)"""
    found = {field: own.subject for field, own in FieldFormats(constrain.load_schema(schema)).inferred()}
    assert found == {
        **dict.fromkeys(["sellerIBAN", "account"], "iban"),
        **dict.fromkeys(["ust_idnr", "numero_tva"], "vat"),
        **dict.fromkeys(["Währung", "lines.currency"], "currency"),
        **dict.fromkeys(["pays", "country_of_origin"], "country"),
        "Telefonnummer": "phone",
        "languages": "language",
    }


def test_check_says_what_is_declared_and_what_is_inferred():
    said = command("check", "--schema", "pay_to iban, currency").stdout
    assert "checked   format" in said
    assert "currency: currency, written as its ISO 4217 code" in said
    assert "ISO 4217" not in command("check", "--schema", "pay_to iban, currency", "--no-rules").stdout


def test_no_rules_leaves_out_only_what_was_inferred(wanting):
    model = wanting(json.dumps({"iban": MISREAD, "banks": [{"account": MISREAD}]}))
    schema, text = "iban, banks[account iban]", f"Pay to {MISREAD}"
    declared = {"/banks/0/account": "bad_checksum"}
    assert flags(extracted(model, schema, text)) == declared | {"/iban": "bad_checksum"}
    assert flags(extracted(model, schema, text, rules=False)) == declared


def test_a_one_line_type_is_a_format_and_in_brackets_still_a_name():
    fields = constrain.load_schema("to email, rates[currency], tax: VAT, ids vat[]").schema["properties"]
    assert (fields["to"]["format"], fields["ids"]["items"]["format"]) == ("email", "vat")
    assert (fields["rates"]["items"]["required"], fields["tax"]["description"]) == (["currency"], "VAT")


def test_a_declared_format_is_checked_or_said_to_be_ignored():
    iban = {"type": "string", "format": "iban"}
    schema = record_of(a=iban, b={"type": "number", "format": "currency"}, c={"propertyNames": {**iban}})
    verdicts = [
        found.verdict for found in constrain.check_schema(schema).findings if found.keyword == "format"
    ]
    assert sorted(verdicts) == ["checked", "ignored", "ignored"]
    said = command("generate", "--schema", "a iban", "--model", "./missing", "Hello").stderr
    assert "only `extract` checks them: iban" in " ".join(said.split())


def test_an_iban_of_a_country_that_the_registry_lacks_is_kept():
    number = "MA64011519000001205000534921"
    assert checked("iban?", f"IBAN {number}", number)[:2] == (number, [])


@pytest.mark.parametrize(
    ("schema", "text", "reasons"),
    [
        ("iban?", f"Der Betrag wird von Ihrem Konto\n{GROUPED} abgebucht.", ["low_confidence"]),
        ("iban?", f"We take no direct debit. Please pay to {GROUPED}", []),
        ("direct_debit_iban?", f"Direct debit from {GROUPED}", []),
    ],
)
def test_the_account_of_a_direct_debit_is_not_vouched_for_as_the_sellers(schema, text, reasons):
    assert checked(schema, text, GROUPED)[:2] == (IBAN, reasons)


def test_rupees_are_of_several_countries():
    assert checked("currency?", "Lahore\nTotal Rs. 100", "Rs.")[1] == ["low_confidence"]
