"""What a newcomer tries: a schema in one line or from samples, and the library with files."""

import json
from pathlib import Path

import pytest

import constrain
from made_files import pdf
from made_runs import stored_run
from support import command, write

pytestmark = pytest.mark.usefixtures("in_scratch_folder")

TEXT, NUMBER = {"type": "string"}, {"type": "number"}


def record_of(**members):
    return {"type": "object", "properties": members, "required": [*members], "additionalProperties": False}


@pytest.mark.parametrize(
    ("line", "members"),
    [
        ("vendor, total FLOAT,", {"vendor": TEXT, "total": NUMBER}),
        (
            "due date?: when (or if, rather) it is due",
            {
                "due": {
                    "type": ["string", "null"],
                    "format": "date",
                    "description": "when (or if, rather) it is due",
                }
            },
        ),
        (
            "status(paid | part paid)?",
            {"status": {"type": ["string", "null"], "enum": ["paid", "part paid", None]}},
        ),
        (
            "a[], b float[], c[float]",
            {"a": {"type": "array", "items": TEXT}}
            | {name: {"type": "array", "items": NUMBER} for name in "bc"},
        ),
        (
            "items[name: as printed, price float]",
            {
                "items": {
                    "type": "array",
                    "items": record_of(name=TEXT | {"description": "as printed"}, price=NUMBER),
                }
            },
        ),
        (
            "a: one, or two\r\n\nb, c float\n",
            {"a": TEXT | {"description": "one, or two"}, "b": TEXT, "c": NUMBER},
        ),
        ('a: str, "b, c: (d": float', {"a": TEXT, "b, c: (d": NUMBER}),
        (
            "a[float?], b: float[]",
            {
                "a": {"type": "array", "items": {"type": ["number", "null"]}},
                "b": {"type": "array", "items": NUMBER},
            },
        ),
        ('"unit price" float, المورد', {"unit price": NUMBER, "المورد": TEXT}),
    ],
)
def test_a_schema_in_one_line(line, members):
    assert json.loads(command("schema", "show", line).stdout) == record_of(**members)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("total flaot", "did you mean float"),
        ("due on, total", "as in due_on"),
        ("a, a", "twice"),
        ("invoice number, a", "write invoice_number for a name"),
        ("tags[flaot]", "did you mean float"),
        ("total decimal", "did you mean float"),
        ("status paid|open", "choices go in brackets"),
        ("address{street, city}", "needs a JSON Schema"),
        ("vendor; total float", "commas separate"),
        ("reciept", "did you mean receipt"),
        ("items[name, price", "is missing"),
        ("a (b), c", "two or more choices"),
        ("a int extra", "not understood"),
        (", ,", "no fields"),
        ("invoce", "no such file, module or ready-made schema"),
        ("my schema.json", "no such file"),
        ('{"type": ', "not valid JSON"),
    ],
)
def test_a_mistake_in_it_is_named(line, cause):
    with pytest.raises(constrain.ConstraintError, match=cause):
        constrain.load_schema(line)


def test_a_long_schema_is_not_taken_for_a_file_name(quick_folder):
    line = f"paid bool: {'whether it is paid ' * 20}"
    assert (
        command(
            "extract", "--schema", line, write("a.txt", "Paid"), "--model", quick_folder, "-o", "out.csv"
        ).exit_code
        == 0
    )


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


def test_what_would_give_names_or_lines_as_documents_is_refused(tiny_model):
    import pandas

    with Path(write("in/a.txt", "Total 5")).open() as file:
        for given in (pandas.DataFrame({"text": ["Total 5"]}), file):
            with pytest.raises(constrain.InputError, match="no list of documents"):
                tiny_model.extract("total int", given)
    assert [one.id for one in tiny_model.extract("total int", [Path("in")])] == ["in/a.txt"]
    for name in ("in/", "in/*.txt"):
        with pytest.warns(UserWarning, match="read_documents") as warned:
            list(job := tiny_model.extract("total int", [name]))
        assert warned[0].filename == __file__
    with pytest.warns(UserWarning, match="only once"):
        constrain.to_pandas(job)


@pytest.mark.parametrize("name", ["invoice", "cv", "ticket"])
def test_a_schema_from_sample_records_fits_them(name):
    answers = [example.data for example in constrain.read_examples(f"sample:{name}")]
    write("known.jsonl", "\n".join(json.dumps({"text": "a", "data": one}, default=float) for one in answers))
    schema = constrain.load_schema(command("schema", "infer", "known.jsonl").stdout)
    assert [schema.objection(json.dumps(one, default=float)) for one in answers] == [None] * len(answers)
    assert schema.objection("{}")


def test_paths_and_bytes_are_documents_and_a_file_name_gets_a_warning(tiny_model):
    given = [Path(write("a.txt", "Total 5")), pdf([(20, 20, "Total 6")]), b"Total 7", b"\xff\0"]
    records = list(tiny_model.extract("total int", given))
    assert [(one.id, one.data) for one in records] == [
        ("a.txt", {"total": 5}),
        ("1", {"total": 6}),
        ("2", {"total": 7}),
        ("3", None),
    ]
    assert next(tiny_model.extract("total int", b"Total 8")).data == {"total": 8}
    with pytest.warns(UserWarning, match=r"Path\('a.txt'\)"):
        list(tiny_model.extract("total int", "a.txt"))


def test_records_go_to_pandas_as_in_the_spreadsheet():
    stored_run("out.jsonl", write("a.txt", "Tea"))
    frame = constrain.to_pandas(constrain.read_records("out.jsonl"))
    assert (frame.columns[:3].tolist(), frame["total"].sum()) == (["id", "status", "number"], 2.5)
    assert constrain.to_pandas(constrain.read_records("out.jsonl"), "items")["price"].sum() == 7647.5


def test_classifying_a_table_keeps_its_columns_names_the_label_and_is_scored_by_label(quick_folder):
    write("in.csv", "id,text,team\n1,Late,north\n2,Lost,south\n3,Paid,east\n")
    usual = [
        "in.csv",
        "--model",
        quick_folder,
        "--ranker",
        "none",
        "--keep-columns",
        "*",
        "--label-column",
        "topic",
    ]
    result = command("classify", "--choices", "only,", *usual, "-o", "out.csv")
    assert Path("out.csv").read_text("utf-8-sig").splitlines()[:2] == [
        "id,status,text,team,topic,review,error,confidence",
        "1,ok,Late,north,only,,,1.0",
    ], result.stderr
    write("gold.csv", "id,data\n1,only\n2,other\n3,other\n")
    report = json.loads(command("score", "out.csv", "--gold", "gold.csv", "--json").stdout)
    assert report["labels"] == {
        "other": {"known": 2, "recall": 0, "precision": None},
        "only": {"known": 1, "recall": 1, "precision": 0.3333},
    }
    assert report["confusions"] == [{"known": "other", "got": "only", "count": 2}]
    assert "other was taken for only: 2" in command("score", "out.csv", "--gold", "gold.csv").stdout


def test_the_summary_counts_the_doubts_and_gives_the_next_command(quick_folder):
    usual = [
        "extract",
        "--schema",
        "total int",
        write("a.txt", "5 or 6"),
        "--model",
        quick_folder,
        "--min-confidence",
        1,
    ]
    said = " ".join(command(*usual, "-o", "my bills.csv").stderr.split())
    assert ("1 in 1 of the records" in said, "constrain review 'my bills.csv' --serve" in said) == (
        True,
        True,
    )


def test_validate_opens_a_run_as_every_other_command_does():
    stored_run("out.xlsx")
    assert command("validate", "--schema", '{"type": "object"}', "out.xlsx").stdout.startswith(
        "1 of 2 are valid"
    )
