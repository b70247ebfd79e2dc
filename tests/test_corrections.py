"""Corrections belong to the run, and reach every export."""

import csv
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import openpyxl
import pytest

import constrain
from constrain.learning.known import read_known
from made_runs import ANSWER, BILL, correction, stored_run
from support import command, lines, write

pytestmark = pytest.mark.usefixtures("in_scratch_folder")


def merge(run, *corrections, more=()):
    return command("convert", run, "--corrections", write("fixes.jsonl", "".join(corrections)), *more)


def table(name):
    return list(csv.DictReader(Path(name).read_text("utf-8-sig").splitlines()))


def totals(run, **options):
    return [(one.data and one.data["total"], one.checked) for one in constrain.read_records(run, **options)]


def test_a_correction_reaches_every_export_and_the_models_answer_is_kept():
    stored_run("out.csv")
    journal = Path("out.csv.journal.jsonl").read_bytes()
    assert merge("out.csv", correction("a.pdf")).exit_code == 0
    assert Path("out.csv.journal.jsonl").read_bytes() == journal
    first, second = table("out.csv")
    assert (first["total"], first["checked"], first["review"], first["original"]) == (
        "7647.50",
        "true",
        "",
        ANSWER,
    )
    assert (second["checked"], second["original"]) == ("false", "")
    for name in ("new.sqlite", "new.jsonl"):
        assert command("convert", "out.csv", "-o", name).exit_code == 0
    with closing(sqlite3.connect("new.sqlite")) as database:
        assert database.execute("SELECT total, checked FROM records").fetchall() == [(7647.5, 1), (2.5, 0)]
    copied = next(constrain.read_records("new.jsonl"))
    assert (copied.data["total"], copied.checked, copied.original.text) == (7647.5, True, ANSWER)
    assert totals("out.csv", corrected=False) == [(2.5, False), (None, False)]


@pytest.mark.parametrize("again", [{"resume": True}, {"redo": ["rejected"]}, {"overwrite": True}])
def test_corrections_outlive_another_run_but_not_a_change_to_their_document(again):
    stored_run("out.jsonl")
    merge("out.jsonl", correction("a.pdf"), correction("rejected.txt"))
    stored_run("out.jsonl", "a.pdf", "rejected.txt", **again)
    assert totals("out.jsonl") == [(7647.5, True)] * 2
    warnings = stored_run("out.jsonl", "a.pdf", write("rejected.txt", "Tea 3.50"), **again)
    assert "overwrite" in again or warnings[0].endswith("corrections again:\n  rejected.txt")
    assert totals("out.jsonl") == [(7647.5, True), (None, False)]


def test_a_correction_follows_its_row():
    stored_run("out.jsonl", write("rows.csv", "text\nTea\nDesk\n"))
    merge("out.jsonl", correction("rows.csv:2"))
    stored_run("out.jsonl", write("rows.csv", "text\nMilk\nTea\nDesk\n"), resume=True)
    assert [checked for _, checked in totals("out.jsonl")] == [False, True, False]


def test_it_does_not_jump_to_another_id_with_the_same_text():
    stored_run("out.jsonl", write("rows.csv", "id,text\na,Tea\nb,Tea\n"))
    merge("out.jsonl", correction("a"))
    stored_run("out.jsonl", write("rows.csv", "id,text\na,Milk\nb,Tea\n"), resume=True)
    assert [checked for _, checked in totals("out.jsonl")] == [False, False]


def test_bare_output_has_them_too():
    stored_run("out.jsonl", bare=True)
    merge("out.jsonl", correction("rejected.txt"))
    assert [one["total"] for one in lines(Path("out.jsonl").read_text())] == [2.5, 7647.5]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (correction("a.pdf").replace("7647.50", '"7,647.50"'), "is not of type 'number'"),
        (correction("a.pdf").replace("7647.50", "1e999999999"), "too large"),
        (correction("a.pdf").replace('"17"', '"17", "number": "18"'), "repeats the key"),
        (correction("a.pdf", sha256="0"), "its document has changed"),
        (correction("a.pdf", fields={"/total": {"span": "ab"}}), "not a correction"),
        (correction("a.pdf", format_version=99), "a later version"),
        (correction("a.pdf", time="2 May 2024"), '"time" is not a date and time'),
        (correction("b.pdf"), "no such record"),
        ('{"id": "a.pdf"}\n', "not a correction"),
    ],
)
def test_one_bad_correction_is_named_and_none_is_merged(line, cause):
    stored_run("out.jsonl")
    result = merge("out.jsonl", correction("rejected.txt"), line)
    said = " ".join(result.stderr.split())
    assert (result.exit_code, "fixes.jsonl:2" in said, cause in said) == (2, True, True)
    assert not Path("out.jsonl.corrections.jsonl").exists()


def test_a_classs_validators_check_corrections_if_it_is_named():
    source = "from pydantic import BaseModel, field_validator\nclass Bill(BaseModel):\n    total: float\n"
    source += (
        "    @field_validator('total')\n    def small(cls, total):\n        assert total < 99, 'too much'\n"
    )
    stored_run("out.jsonl", write("a.txt", "Tea"), schema=write("bills.py", source))
    assert "too much" in merge("out.jsonl", correction("a.txt"), more=["--schema", "bills.py"]).stderr
    assert "unless you give --schema bills.py" in merge("out.jsonl", correction("a.txt")).stderr
    assert "too much" in command("convert", "out.jsonl", "-o", "a.csv", "--schema", "bills.py").stderr


def test_a_schema_of_several_files_is_kept_with_the_run():
    write("money.json", '{"type": "number", "maximum": 99}')
    schema = write("bill.json", '{"properties": {"total": {"$ref": "money.json"}}}')
    stored_run("out.jsonl", schema=schema)
    Path("money.json").unlink()
    assert "maximum of 99" in " ".join(merge("out.jsonl", correction("a.pdf")).stderr.split())


def test_a_correction_that_breaks_a_new_schema_is_left_out_with_a_warning():
    stored_run("out.csv")
    merge("out.csv", correction("a.pdf"))
    smaller = BILL | {"properties": BILL["properties"] | {"total": {"type": "number", "maximum": 99}}}
    (warning,) = stored_run("out.csv", schema=smaller, overwrite=True)
    assert ("do not fit the schema: 1" in warning, table("out.csv")[0]["total"]) == (True, "2.50")


def test_an_older_download_gives_way_and_half_a_line_does_no_harm():
    stored_run("out.jsonl")
    merge("out.jsonl", correction("a.pdf", time="2024-05-02T00:00:00Z"))
    with Path("out.jsonl.corrections.jsonl").open("a") as file:
        file.write('{"id": "rejec')
    older = correction("a.pdf", time="2024-05-01T00:00:00Z").replace("7647.50", "1")
    assert (
        "a.pdf: the run has a later correction"
        in merge("out.jsonl", older, correction("rejected.txt")).stderr
    )
    assert totals("out.jsonl") == [(7647.5, True)] * 2


@pytest.mark.parametrize(("time", "total"), [("2024-05-01 09:30", 7647.5), ("2024-05-03 09:30:00", 1)])
def test_a_time_as_people_type_it_is_compared_as_a_time(time, total):
    stored_run("out.jsonl")
    merge("out.jsonl", correction("a.pdf", time="2024-05-02T00:00:00Z"))
    assert merge("out.jsonl", correction("a.pdf", time=time).replace("7647.50", "1")).exit_code == 0
    assert totals("out.jsonl")[0] == (total, True)


@pytest.mark.parametrize(("suffix", "status"), [("xlsx", 2), ("csv", 2), ("jsonl", 0)])
def test_a_renamed_output_is_told_its_old_name(suffix, status, caplog):
    stored_run(old := f"out.{suffix}")
    merge(old, correction("a.pdf"))
    new, remedy = Path(old).rename(f"final.{suffix}"), f"renamed from {old}, rename it back"
    for verb, *more in (
        ["review", "-o", "a.html"],
        ["score", "--gold", "fixes.jsonl"],
        ["convert", "-o", "copy.tsv"],
    ):
        caplog.clear()
        result = command(verb, new, *more)
        said = " ".join(result.stderr.split()) + caplog.text
        assert (result.exit_code, said.count(remedy)) == (status, 1)
    with pytest.raises(constrain.InputError, match=remedy):
        stored_run(new, resume=True)
    assert totals(new.rename(old))[0] == (7647.5, True)


def test_a_table_that_was_moved_away_from_its_run():
    stored_run("out.xlsx")
    Path("sent").mkdir()
    with pytest.raises(constrain.InputError, match=r"journal\.jsonl is missing; name the run's own output"):
        totals(Path("out.xlsx").rename("sent/out.xlsx"))


def test_an_edit_that_nobody_has_confirmed_keeps_the_other_flags_and_the_rejection():
    stored_run("out.jsonl")
    left = {"checked": False, "review": [{"pointer": "/date", "reason": "conflict"}]}
    merge("out.jsonl", correction("a.pdf", **left), correction("rejected.txt", **left))
    edited, rejected = constrain.read_records("out.jsonl")
    assert (edited.data["total"], edited.checked, edited.review[0].pointer) == (7647.5, False, "/date")
    assert (rejected.status, rejected.data, rejected.candidate["total"]) == ("rejected", None, 7647.5)


def test_score_and_learn_use_the_checked_records():
    stored_run("out.xlsx", *(write(f"{n}.txt", f"Tea {n}") for n in range(7)))
    assert "nobody has checked" in command("score", "out.xlsx").stderr
    merge("out.xlsx", *(correction(f"{n}.txt") for n in range(5)))

    def scored(*more):
        report = json.loads(command("score", "out.xlsx", "--json", *more).stdout)
        return report["documents"], report["fields"]["/total"]["accuracy"], report["checked"]

    assert scored() == scored("--gold", "fixes.jsonl", "--uncorrected") == (5, 0, 0)
    assert scored("--gold", "fixes.jsonl") == scored("--gold", "out.xlsx") == (5, 1, 5)
    known = read_known("out.xlsx", lambda data: data)
    assert [(one.text, str(one.data["total"])) for one in known.examples if one.is_checked] == [
        (f"Tea {n}", "7647.50") for n in range(5)
    ]


def test_a_spreadsheet_colours_its_doubts_and_shows_what_was_rejected():
    stored_run("out.xlsx", confidences=True)
    records, items = openpyxl.load_workbook("out.xlsx")

    def cells(sheet, row):
        return {name.value: cell for name, cell in zip(sheet[1], sheet[row], strict=True)}

    def look(cell):
        return cell.value, cell.fill.fgColor.rgb[2:], cell.comment and cell.comment.text

    good, rejected = cells(records, 2), cells(records, 3)
    assert look(good["total"]) == (2.5, "FFEB9C", "The model is not sure of this.")
    assert (look(good["number"]), good["total.confidence"].value) == (("17", "000000", None), 0.5)
    assert look(rejected["number"]) == ("17", "FFC7CE", None)
    assert look(rejected["status"]) == ("rejected", "FFC7CE", "the items do not add up")
    assert [look(cells(items, row)["price"])[1] for row in range(2, 6)] == [
        "000000",
        "FFEB9C",
        "FFC7CE",
        "FFC7CE",
    ]


def test_a_candidate_of_the_wrong_type_does_not_change_its_column():
    stored_run("out.jsonl")
    first, second = Path("out.jsonl").read_text().splitlines(keepends=True)
    write(
        "out.jsonl",
        first + second.replace('"total": 2.50', '"total": "much"').replace('"items": [', '"items": [5, '),
    )
    command("convert", "out.jsonl", "-o", "out.sqlite")
    with closing(sqlite3.connect("out.sqlite")) as database:
        assert database.execute("SELECT number, total FROM records").fetchall() == [("17", 2.5), ("17", None)]


def test_convert_calls_nothing_ok_that_breaks_the_schema_it_is_given():
    stored_run("out.jsonl")
    result = command("convert", "out.jsonl", "-o", "out.csv", "--schema", "number float")
    assert (result.exit_code, "a.pdf" in result.stderr, Path("out.csv").exists()) == (2, True, False)
