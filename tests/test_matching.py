"""Tying values to lists of known names."""

import json
from pathlib import Path

import pytest

import constrain
from constrain.documents import Document
from constrain.documents.name_lists import name_lists
from constrain.errors import InputError
from constrain.extraction.evidence import Answer
from constrain.extraction.rules.matching import Matcher
from constrain.jobs.options import ClassifyOptions, ExtractOptions
from constrain.results import Field
from constrain.serve.forms import ExtractForm
from constrain.serve.task_cache import TaskCache
from edited_tables import edited, rows_of
from support import command, extracted, record_of, write

pytestmark = pytest.mark.usefixtures("in_scratch_folder")

SUPPLIERS = """Name;Account;USt-IdNr;Bank
Nile Paper Ltd;71;;
Müller Haustechnik GmbH;72;DE136695976;
Müller Haustechnik AG;73;;AT89 3412 0000 0447 1900
Meier Bau GmbH;74;;
Studio 21 S.A.R.L.;75;;
ABC Logistics, Inc.;76;;
Weber, Anna;77;;
شركة النور للتجارة ذ.م.م;78;;
Our Ltd;79;GB980780684;
Tarn Ltd;80;;
Tarn Ltd;81;;DE14430609670083516208
"""


def matched(data, text="", schema="vendor?", key="vendor"):
    """The data, the account of the one match, and the reasons for review."""
    matcher = Matcher(constrain.load_schema(schema), name_lists({key: write("list.csv", SUPPLIERS)}))
    answer = matcher(Answer(json.dumps(data), {}, [], True), Document("a", text))
    accounts = [field.match["Account"] for field in answer.fields.values() if field.match]
    return json.loads(answer.text), next(iter(accounts), None), [flag.reason for flag in answer.review]


@pytest.mark.parametrize(
    ("printed", "account"),
    [
        ("NILE PAPER LIMITED", 71),
        ("Ni1e Papcr", 71),
        ("NilePaperLtd.", 71),
        ("Nile Paper Lirnited", 71),
        ("Mueller Haustechnik G.m.b.H.", 72),
        ("Muller Haustechnlk GmbN", 72),
        ("Müller Haustecnik Aktiengesellschaft", 73),
        ("SARL Studio 2l", 75),
        ("A8C Logistics Corp", 76),
        ("Anna Weber", 77),
        ("النور للتجاره", 78),
    ],
)
def test_a_name_is_found_through_slips_and_legal_forms(printed, account):
    name = next(line for line in SUPPLIERS.split("\n") if f";{account};" in line).split(";")[0]
    assert matched({"vendor": printed}) == ({"vendor": name}, str(account), [])


@pytest.mark.parametrize(
    "printed",
    [
        "Nile Pepper Ltd",
        "Blue Nile Paper Ltd",
        "Meier Bau AG",
        "Meier Bau GmbH & Co. KG",
        "K. Meier Bau GmbH",
        "Müller Haustechnik",
        "Studio 24 SARL",
        "ABD Logistics Inc",
        "M. Aier Bau GmbH",
        "Ltd",
        "***",
    ],
)
def test_another_name_is_never_forced(printed):
    assert matched({"vendor": printed}) == ({"vendor": printed}, None, ["not_in_list"])


def test_a_match_that_could_be_another_company_or_another_row_is_flagged():
    assert matched({"vendor": "Maier Bau GmbH"}) == ({"vendor": "Meier Bau GmbH"}, "74", ["low_confidence"])
    assert matched({"vendor": "Tarn"}) == ({"vendor": "Tarn Ltd"}, None, ["low_confidence"])
    assert matched({"vendor": None}) == ({"vendor": None}, None, [])


@pytest.mark.parametrize(
    ("printed", "text", "account"),
    [
        ("Müller Haustechnik", "USt-IdNr. DE 136 695 976", "72"),
        ("MH Service", "Konto AT89 3412 0000\n0447 1900", "73"),
        (None, "VAT 136695976", "72"),
        ("Tarn", "IBAN DE14 4306 0967 0083 5162 08", "81"),
        ("Nile Paper", "To Our Ltd, GB 980 7806 84", "71"),
    ],
)
def test_a_tax_id_or_an_iban_on_the_page_settles_it(printed, text, account):
    assert matched({"vendor": printed}, text)[1:] == (account, [])


def test_the_buyers_id_is_not_taken_for_the_suppliers():
    text, party = "Oak Tools\nTo Our Ltd, GB980780684", record_of(name={"type": "string"}, vat={})
    data = {"vendor": "Oak Tools", "customer": "Our Ltd"}
    assert matched(data, text, "vendor, customer") == (data, None, ["not_in_list"])
    data = {"vendor": {"name": "Oak", "vat": None}, "customer": {"name": "Us", "vat": "GB980780684"}}
    assert matched(data, text, record_of(vendor=party, customer=party)) == (data, None, ["not_in_list"])
    assert matched({"vendor": "Oak Tools"}, text)[2] == ["low_confidence"]


def test_an_id_does_not_replace_a_printed_name_in_silence():
    matcher = Matcher(constrain.load_schema("vendor?"), name_lists({"vendor": write("list.csv", SUPPLIERS)}))
    answer = Answer('{"vendor": "Oak Tools"}', {"/vendor": Field(0.9, (0, 9))}, [], True)
    (flag,) = matcher(answer, Document("a", "Oak Tools\nYour VAT number: GB980780684")).review
    assert "The model read 'Oak Tools'" in flag.message


@pytest.mark.parametrize(
    ("key", "iban", "reasons"),
    [
        ("iban", "DE02120300000000202051", ["not_in_list"]),
        ("iban", "AT893412000004471900", []),
        ("customer_iban", "DE02120300000000202051", []),
    ],
)
def test_a_known_supplier_with_another_account_is_flagged(key, iban, reasons):
    data = {"vendor": "Müller Haustechnik AG", key: iban}
    assert matched(data, iban, f"vendor, {key}") == (data, "73", reasons)


def test_a_spelling_that_the_schema_refuses_is_not_written():
    schema = record_of(vendor={"type": "string", "maxLength": 10})
    assert matched({"vendor": "Nile Paper"}, schema=schema) == ({"vendor": "Nile Paper"}, "71", [])


@pytest.mark.parametrize(
    ("key", "cause"), [("vendr", "did you mean vendor"), ("total", "no text"), ("line_items", "its fields")]
)
def test_a_list_without_a_field_is_refused_before_a_model_is_loaded(key, cause):
    write("list.csv", SUPPLIERS)
    result = command("extract", "--schema", "invoice", "--match", f"{key}=list.csv", write("a.txt", "a"))
    assert (result.exit_code, cause in " ".join(result.stderr.split())) == (2, True)


def echo(document):
    vendor, number, *names = document.split("<")[0].strip().split("; ")
    return json.dumps({"vendor": vendor, "number": number, "items": [{"name": name} for name in names]})


@pytest.fixture
def extract(wanting, monkeypatch):
    monkeypatch.setattr("constrain_cli.run.chosen_model", lambda *_: wanting(echo))
    flags = "--schema", "vendor, number, items[name]", "--min-confidence", 0
    return lambda *more: command("extract", "in", *flags, *more)


def test_the_table_has_the_lists_columns_and_they_follow_corrections_and_a_longer_list(extract):
    def accounts(table="records"):
        return [(row["vendor"], row["vendor.Account"]) for row in rows_of("out.csv", table)]

    flags = "--match", f"vendor={write('list.csv', SUPPLIERS)}", "-o", "out.csv", "--repeat-fields"
    write("in/a.txt", "Ni1e Paper; 1; Ink; Pens")
    write("in/b.txt", "Oak Tools; 2; Saw")
    assert extract(*flags).exit_code == 0
    assert accounts() == [("Nile Paper Ltd", "71"), ("Oak Tools", None)]
    assert accounts("items") == [("Nile Paper Ltd", "71")] * 2 + [("Oak Tools", None)]

    with edited("out.csv") as rows:
        rows[0]["vendor"], rows[1]["vendor"] = "Somebody Else", "Meier Bau GmbH"
    write("list.csv", f"{SUPPLIERS}Oak Tools Ltd;82;;\n")
    write("in/c.txt", "Oak Tools; 3")
    said = " ".join(extract(*flags, "--resume").stderr.split())
    assert accounts() == [("Somebody Else", None), ("Meier Bau GmbH", "74"), ("Oak Tools Ltd", "82")]
    assert accounts("items") == [("Somebody Else", None)] * 2 + [("Meier Bau GmbH", "74")]
    assert "The list for vendor has changed" in said
    assert "no row in the table items: 1" in said
    assert "Not taken in" not in said
    assert "match was" in extract("-o", "out.csv", "--resume").stderr
    assert extract(*flags[:3], "list.csv", "--overwrite").exit_code == 2
    assert Path("list.csv").read_text().startswith("Name;")


def test_the_library_takes_rows_and_matches_each_item(wanting):
    match = {"items.name": [{"name": "Blue ink", "sku": 17}], "vendor": ["Nile Paper Ltd"]}
    record = extracted(
        wanting(echo), "vendor, number, items[name]", "Nile Paper; 1; BLUE INK; Pens", match=match
    )
    rows = constrain.to_pandas([record], "items", repeat_fields=True)[["vendor", "name", "name.sku"]]
    assert rows.fillna("").values.tolist() == [
        ["Nile Paper Ltd", "Blue ink", "17"],
        ["Nile Paper Ltd", "Pens", ""],
    ]


def test_a_request_brings_names_and_never_a_file(tiny_model):
    options = ExtractOptions(match={"vendor": ["Tarn"]})
    cache = TaskCache(tiny_model, [constrain.load_schema("vendor str")], None, options, ClassifyOptions())

    def names(schema, **form):
        return [listed.rows for listed in cache.extraction(schema, ExtractForm(**form).changes).options.lists]

    assert (names("vendor, total"), names("total float")) == ([[["Tarn"]]], [])
    assert names("city str", match={"city": ["Cairo"]}) == [[["Cairo"]]]
    with pytest.raises(InputError, match="no field"):
        names("total float", match={"city": ["Cairo"]})
    with pytest.raises(ValueError, match="valid list"):
        ExtractForm(match={"vendor": write("list.csv", SUPPLIERS)})
