"""The same supplier and number twice in a run, and what else it takes to book its records."""

import json
from pathlib import Path

import pytest

import constrain
from constrain.extraction.rules.booking import identity_in
from constrain.results import Record
from constrain.results.store import RunStore, StoredRun, convert_records
from constrain.schema import JsonSchema
from constrain.serve.review_session import ReviewSession
from edited_tables import edited, rows_of
from support import command, flags, write

pytestmark = pytest.mark.usefixtures("in_scratch_folder")

SCHEMA = "vendor, invoice_number?, items[name]"


def answer_for(text):
    vendor, number, *names = text.split("<")[0].strip().split("; ")
    return json.dumps({"vendor": vendor, "invoice_number": number, "items": [{"name": n} for n in names]})


def record_for(document, index=0):
    source = document.source(index if document.position is None else document.position)
    return Record(id=document.id, status="ok", source=source, model="m", text=answer_for(document.text))


def run(*inputs, output="out.csv", **options):
    """The ids of the duplicates."""
    with RunStore(output, SCHEMA, resume=True, **options) as store:
        store.open({})
        for index, document in enumerate(store.remaining(constrain.read_documents(*inputs or ["in"]))):
            store.append(record_for(document, index))
        store.finish()
    return [Path(record.id).name for record in constrain.read_records(output) if record.review]


@pytest.mark.parametrize(
    ("schema", "found"),
    [
        ("invoice", (("vendor", "name"), ("invoice_number",))),
        ("seller_address, customer_number, sellerName, number int", (("sellerName",), ("number",))),
        ("Lieferant, Kundennummer, Rechnungsdatum, Rechnungsnummer", (("Lieferant",), ("Rechnungsnummer",))),
        ("fournisseur, numero_de_facture", (("fournisseur",), ("numero_de_facture",))),
        ("from: Name of the company that issued it\nref: Invoice number", (("from",), ("ref",))),
        ("vendor, vendor_number, order_number, invoice_date, phone_number", None),
        ("customer, invoice_number", None),
        *((name, None) for name in ("receipt", "cv", "booking", "ticket")),
    ],
)
def test_the_supplier_and_the_number_are_found_by_their_roles(schema, found):
    assert identity_in(constrain.load_schema(schema)) == found


def test_a_job_flags_the_number_of_the_second(wanting):
    texts = ["Tarn Ltd; A-1", "Oak; A-1", "TARN Limited; a 1", "Tarn Ltd; A-2", "Oak; n/a", "Oak; n/a"]
    records = [*wanting(answer_for).extract(SCHEMA, texts, min_confidence=0)]
    assert [*map(flags, records)] == [{}, {}, {"/invoice_number": "duplicate"}, {}, {}, {}]
    assert records[2].review[0].message.startswith("0 has")


def test_a_resumed_run_flags_the_newcomer_and_not_a_revised_or_renamed_file():
    lines = "; ".join(f"Item {number}" for number in range(30))
    write("in/m.txt", f"Tarn; 1; {lines}")
    assert run() == []
    write("in/m.txt", f"Tarn; 1; {lines}; Ink")
    assert run(Path("in").resolve()) == []
    Path("in/m.txt").rename("in/n.txt")
    write("in/z.txt", "Tarn; 1; Reminder")
    assert run() == ["z.txt"]
    write("in/n.txt", f"Tarn; 1; {lines}; Pens")
    write("in/a.txt", "Tarn Ltd; 1")
    assert run() == run() == ["a.txt", "z.txt"]


def test_rows_that_have_shifted_are_not_their_own_duplicates():
    write("in.csv", "text\nTarn; 1\nTarn; 2")
    assert run("in.csv") == []
    write("in.csv", "text\nTarn; 3\nTarn; 1\nTarn; 2\nTarn Ltd; 1")
    assert run("in.csv") == ["in.csv:5"]


def test_a_corrected_number_counts():
    write("in/a.txt", "Tarn; 7")
    run()
    with edited("out.csv") as rows:
        rows[0]["invoice_number"] = "1"
    write("in/b.txt", "Tarn; 1")
    write("in/c.txt", "Tarn; 7; Ink")
    assert run() == ["b.txt"]


def test_a_server_tells_the_client():
    write("in/a.txt", "Tarn; 1")
    run(output="out.jsonl")
    (again,) = constrain.read_documents(write("b.txt", "Tarn Ltd; 1"))
    with RunStore("out.jsonl", SCHEMA, resume=True) as store:
        store.open({})
        session = ReviewSession(StoredRun("out.jsonl"), store)
        assert flags(session.add(record_for(again))) == {"/invoice_number": "duplicate"}
        session.close()


@pytest.mark.parametrize("output", ["out.csv", "out.xlsx", "out.sqlite"])
def test_items_carry_their_records_fields_and_stay_editable(output):
    write("in/a.txt", "Tarn; 1; Ink")
    run(output=output, repeat_fields=True)
    with edited(output, "items") as rows:
        assert [*rows[0]] == ["id", "item", "vendor", "invoice_number", "review", "name"]
        rows.append(rows[0] | {"item": 1, "name": "Pens"})
    with edited(output) as rows:
        rows[0]["vendor"] = "Oak"
    run(output=output, repeat_fields=True)
    assert [(row["vendor"], row["name"]) for row in rows_of(output, "items")] == [
        ("Oak", "Ink"),
        ("Oak", "Pens"),
    ]
    assert len([*Path().glob("out.edited*")]) == 0


def test_convert_repeats_the_fields_of_any_run():
    write("in/a.txt", "Tarn; 1; Ink")
    run(output="out.jsonl")
    assert command("convert", "out.jsonl", "-o", "copy.csv", "--repeat-fields").exit_code == 0
    assert rows_of("copy.csv", "items")[0]["vendor"] == "Tarn"


def test_a_run_of_the_invoice_without_an_iban_resumes_with_its_corrections():
    earlier = constrain.load_schema("invoice").schema
    del earlier["properties"]["iban"]
    text = (Path(__file__).parents[1] / "sample_data/invoice/credit-note.json").read_text()
    data = {key: value for key, value in json.loads(text).items() if key != "iban"}
    (document,) = constrain.read_documents(write("a.txt", "Tarn; 1"))
    with RunStore("out.csv", JsonSchema(earlier)) as store:
        store.open({})
        store.append(
            Record(id="a.txt", status="ok", source=document.source(0), model="m", text=json.dumps(data))
        )
        store.finish()
    fix = write("fix.jsonl", json.dumps({"id": "a.txt", "data": data | {"total": 5}}))
    convert_records(Path("out.csv"), None, corrections=Path(fix))

    with RunStore("out.csv", "invoice", resume=True) as store:
        store.open({})
        assert [*store.remaining([document])] == []
        store.finish()

    (record,) = constrain.read_records("out.csv")
    assert (record.checked, record.data["total"], "iban" in rows_of("out.csv")[0]) == (True, 5, True)
