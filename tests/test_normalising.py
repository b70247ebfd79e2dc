"""Numbers and dates that the model copied without converting them."""

import json

import pytest

from support import extracted, flags, record_of


@pytest.mark.parametrize(
    ("document", "copied", "meant"),
    [
        ("Meja 1.250.000\nTotal 60.000", "60.000", 60_000),
        ("Subtotal 12.500 KWD\nTotal 13.750 KWD", "13.750", 13.75),
        ("Total 60.00", "60.00", 60),
        ("Host 192.168.100.200 took 1.250 s", "1.250", 1.25),
    ],
)
def test_a_number_that_is_copied_as_printed_gets_the_documents_meaning(wanting, document, copied, meant):
    model = wanting(f'{{"total": {copied}}}')
    record = extracted(model, "total float", document)
    assert record.data == {"total": meant}
    assert flags(record) == ({} if meant == float(copied) else {"/total": "ambiguous_number"})
    assert document[slice(*record.fields["/total"].span)] == copied
    assert extracted(model, "total float", document, ground=False).data == {"total": float(copied)}


def test_the_models_number_stands_if_the_schema_forbids_the_documents(wanting):
    schema = record_of(total={"type": "number", "maximum": 100})
    record = extracted(wanting('{"total": 60.000}'), schema, "Meja 1.250.000\nTotal 60.000")
    assert (record.status, record.data, flags(record)) == ("ok", {"total": 60}, {"/total": "not_in_document"})


@pytest.mark.parametrize("wanted", ["2025-04-03", "2025-03-04"])
def test_the_date_order_decides_even_against_a_sure_model(wanting, wanted):
    def day(document, **options):
        record = extracted(wanting(json.dumps({"day": wanted})), "day date", document, **options)
        return record.data["day"], flags(record)

    assert day("Due 03/04/2025") == (wanted, {"/day": "ambiguous_date"})
    assert day("Due 03/04/2025", date_order="dmy") == ("2025-04-03", {})
    assert day("Due 03/04/2025", date_order="mdy") == ("2025-03-04", {})
    doubt = {} if wanted == "2025-04-03" else {"/day": "ambiguous_date"}
    assert day("Due 03/04/2025, sent 28/03/2025") == ("2025-04-03", doubt)


def test_a_date_that_is_begun_as_printed_is_written_in_the_schemas_form(wanting):
    model = wanting({'{"day": "28/03/2025"}': 1, '{"day": "2025-03-28"}': 1e-4})
    assert extracted(model, "day date", "Sent 28/03/2025").data == {"day": "2025-03-28"}


def test_a_date_in_another_calendar_is_converted(wanting):
    record = extracted(wanting('{"day": "1446-07-15"}'), "day date", "تاريخ الفاتورة 1446/07/15 هـ")
    assert (record.data, record.review) == ({"day": "2025-01-15"}, [])


def test_repeats_stay_if_the_schema_needs_them(wanting):
    schema = {"type": "array", "items": {"type": "string"}, "minItems": 2}
    assert extracted(wanting('["Ink", "Ink"]'), schema, "Ink").data == ["Ink", "Ink"]


@pytest.mark.parametrize(
    ("schema", "document", "answer"),
    [
        (
            "lines[product, qty int]",
            "Paint\nA1  2\nA2  2\nA3  2",
            {"lines": [{"product": "Paint", "qty": 2}] * 3},
        ),
        ("answers[]", "Q1 Y\nQ2 N\nQ3 Y\nQ4 Y\nQ5 Y", {"answers": ["yes", "no", "yes", "yes", "yes"]}),
        ("born date", "DOB 25/11/62", {"born": "1962-11-25"}),
        (
            "issued date, due date",
            "Issued 04/05/2025, due in 29 days. Seen 12/31/2024",
            {"issued": "2025-04-05", "due": "2025-05-04"},
        ),
    ],
)
def test_a_right_answer_is_not_mended(wanting, schema, document, answer):
    assert extracted(wanting(json.dumps(answer)), schema, document).data == answer


def test_dates_that_could_stand_for_each_other_are_flagged(wanting):
    model = wanting('{"issued": "2025-03-04", "due": "2025-04-03"}')
    record = extracted(model, "issued date, due date", "Issued 03/04/2025\nDue 04/03/2025", date_order="dmy")
    assert flags(record) == {"/issued": "ambiguous_date", "/due": "ambiguous_date"}


def test_an_amount_in_a_string_field_has_its_place(wanting):
    record = extracted(
        wanting('{"total": "1290.00"}'), record_of(total={"type": "string"}), "Total: $1,290.00"
    )
    assert (record.fields["/total"].span, record.review) == ((8, 16), [])


def test_an_optional_object_with_nothing_in_it_is_left_out(wanting):
    schema = {
        "type": "object",
        "properties": {"address": {"type": "object", "properties": {"city": {"type": "string"}}}},
    }
    record = extracted(wanting('{"address": {"city": null}}'), schema, "My name is Tom.")
    assert (record.data, "/address" in record.fields, "/address/city" in record.fields) == ({}, True, False)


@pytest.mark.parametrize(
    ("kind", "document", "value", "reason"),
    [
        ("int", "Budget: 40k", 40, "ambiguous_number"),
        ("int", "Budget: 40k", 40_000, None),
        ("float", "Change: (7.50)", 7.5, "ambiguous_number"),
        ("float", "Change: (7.50)", -7.5, None),
        ("date", "1445/03/20\nSeen 2024/06/30", "2024-06-30", "ambiguous_date"),
    ],
)
def test_a_value_that_passes_over_what_is_printed_is_flagged(wanting, kind, document, value, reason):
    record = extracted(wanting(json.dumps({"value": value})), f"value {kind}", document)
    assert flags(record).get("/value") == reason
