"""`constrain schema infer`: a schema from sample records or a table."""

import json

import pytest

import constrain
from support import command, write

pytestmark = pytest.mark.usefixtures("in_scratch_folder")

TEXT, NUMBER = {"type": "string"}, {"type": "number"}


def test_a_schema_from_a_table_that_is_filled_in_by_hand():
    rows = [
        f"{400 + n};0{n}77;{n + 1}.03.2024;€ 1.290,{n}0;{n};"
        f"{'Yes' if n % 2 else 'no'};{'open' if n % 2 else 'paid'};{'x' * (n % 2) * n}"
        for n in range(8)
    ]
    write(
        "book.csv",
        "\n".join(["Bills of March", "", "Invoice no.;Account;Day;Total;Days late;Sent;State;Note", *rows]),
    )
    assert json.loads(command("schema", "infer", "book.csv").stdout)["properties"] == {
        "Invoice no.": TEXT,
        "Account": TEXT,
        "Day": TEXT | {"format": "date"},
        "Total": NUMBER,
        "Days late": {"type": "integer"},
        "Sent": {"type": "boolean"},
        "State": TEXT | {"enum": ["paid", "open"]},
        "Note": {"type": ["string", "null"]},
    }


def test_a_draft_leaves_room_for_values_that_the_samples_lack():
    rows = [f"{'AB'[n % 2]},{n + 1}0,+1415555012{n},{n or 'TBD'},{n},{n}" for n in range(9)]
    write("book.csv", "\n".join(["Vendor,Total,Contact,Tax,Sum,Sum", *rows]))
    assert json.loads(command("schema", "infer", "book.csv").stdout)["properties"] == {
        "Vendor": TEXT,
        "Total": NUMBER,
        "Contact": TEXT,
        "Tax": {"type": ["number", "null"]},
        "Sum.1": NUMBER,
        "Sum.2": NUMBER,
    }


@pytest.mark.parametrize("name", ["invoice", "cv", "ticket"])
def test_a_schema_from_sample_records_fits_them(name):
    answers = [example.data for example in constrain.read_examples(f"sample:{name}")]
    write("known.jsonl", "\n".join(json.dumps({"text": "a", "data": one}, default=float) for one in answers))
    schema = constrain.load_schema(command("schema", "infer", "known.jsonl").stdout)
    assert [schema.objection(json.dumps(one, default=float)) for one in answers] == [None] * len(answers)
    assert schema.objection("{}")
