"""Edits to a run's own table are corrections, and what people add to it stays."""

import json
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import openpyxl
import pytest
from openpyxl.comments import Comment
from openpyxl.styles import PatternFill

import constrain
from constrain.results.store import StoredRun, convert_records, own_table
from constrain.results.store.corrections import Correction, read_corrections
from constrain.results.store.writer import OutputWriter
from constrain.results.tables import sqlite
from edited_tables import edited, rows_of
from made_runs import ANSWER, BILL, correction, stored_run
from support import command, eventually, write

pytestmark = pytest.mark.usefixtures("in_scratch_folder")

MODELS = json.loads(ANSWER)
TEA, DESK = MODELS["items"]


@pytest.fixture(params=["out.xlsx", "out.csv", "out.sqlite"])
def output(request):
    begin(request.param)
    return request.param


def begin(output):
    for name in "abc":
        write(f"in/{name}.txt", f"Tea 2.50 from {name}")
    stored_run(output, "in")


def resume(output):
    """What it says, apart from which edits it has taken in."""
    return "\n".join(complaints(stored_run(output, "in", resume=True)))


def complaints(notices):
    return [notice for notice in notices if "taken in as corrections" not in notice]


def changes(output):
    """Of each record that has a correction, the values that differ from the model's."""
    return {
        Path(record.id).stem: {key: value for key, value in record.data.items() if value != MODELS[key]}
        | ({"checked": True} if record.checked else {})
        for record in constrain.read_records(output)
        if record.original
    }


def on_the_page(output, name, **values):
    line = {"id": f"in/{name}.txt", "checked": False, "data": MODELS | values, "base": {"data": MODELS}}
    return convert_records(Path(output), None, corrections=Path(write("fix.jsonl", json.dumps(line))))


def copies():
    return sorted(Path().glob("out.edited-*"))


def test_cells_and_ticks_become_corrections_and_outlive_a_resumed_run(output):
    with edited(output) as rows:
        rows[0] |= {"total": "7.647,50 €", "currency": "usd", "date": "15 March 2024", "paid": "yes"}
        rows[1]["checked"] = "x"
        rows.reverse()
    expected = {
        "a": {"total": 7647.5, "currency": "USD", "date": "2024-03-15", "paid": True},
        "b": {"checked": True},
    }
    assert changes(output) == expected
    assert (resume(output), changes(output), copies()) == ("", expected, [])
    first = rows_of(output)[2]
    assert (first["id"], float(first["total"]), first["review"]) == (
        "in/a.txt",
        7647.5,
        "/items/1/price conflict",
    )
    assert len([*read_corrections(Path(f"{output}.corrections.jsonl"))]) == 2


def test_sorting_changes_nothing_and_the_file_is_left_alone(output):
    for table in ("records", "items"):
        with edited(output, table) as rows:
            rows.reverse()
    before = Path(output).read_bytes()
    assert (resume(output), changes(output), Path(output).read_bytes()) == ("", {}, before)


def test_items_are_edited_added_and_removed(output):
    with edited(output, "items") as rows:
        rows[1] |= {"price": 76.45, "account": "4000"}
        rows[3]["account"] = "4100"
        del rows[2]
        rows.append({"id": "in/c.txt", "name": "Lamp", "price": 9})
    assert resume(output) == ""
    assert {name: own["items"] for name, own in changes(output).items()} == {
        "a": [TEA, DESK | {"price": 76.45}],
        "b": [DESK],
        "c": [TEA, DESK, {"name": "Lamp", "price": 9}],
    }
    assert [(row["id"][3], int(row["item"]), row["account"]) for row in rows_of(output, "items")] == [
        *[("a", 0, None), ("a", 1, "4000"), ("b", 0, "4100")],
        *[("c", 0, None), ("c", 1, None), ("c", 2, None)],
    ]


def test_a_column_stays_with_its_rows_when_files_are_added_renamed_and_removed(output):
    with edited(output) as rows:
        for row in rows:
            row["note"] = f"about {row['id'][3]}"
    write("in/0.txt", "New")
    Path("in/c.txt").rename("in/z.txt")
    resume(output)
    removal = write("fix.jsonl", '{"id": "in/a.txt", "withdrawn": true, "removed": true}')
    notices = convert_records(Path(output), None, corrections=Path(removal))
    notes = {row["id"]: row["note"] for row in rows_of(output)}
    assert notes == {"in/b.txt": "about b", "in/z.txt": "about c", "in/0.txt": None}
    assert ("'about a'" in notices[0], rows_of(copies()[0])[0]["note"]) == (True, "about a")
    assert [row["id"] for row in rows_of(output, "items")] == [name for name in notes for _ in range(2)]


def test_what_cannot_be_taken_in_is_named_and_kept_in_a_copy(output, caplog):
    with edited(output) as rows:
        rows[0] |= {"total": "soon", "currency": "Taler", "number": "18"}
        rows[1]["date"] = "3/4/2024"
        del rows[2]
    assert (changes(output), "'soon' is not a number" in caplog.text, copies()) == (
        {"a": {"number": "18"}},
        True,
        [],
    )
    notice = resume(output)
    for part in (
        "row 2, total (in/a.txt)",
        "row 2, currency",
        "could be 2024-",
        "in/c.txt is missing",
        copies()[0].name,
    ):
        assert part in notice
    assert rows_of(copies()[0])[0]["total"] == "soon"
    assert [(float(row["total"]), row["currency"]) for row in rows_of(output)] == [(2.5, "EUR")] * 3
    assert resume(output) == ""


def test_a_value_can_be_changed_again_and_back(output):
    for total in (3, 4, 3, 5, 4, 2.5):
        with edited(output) as rows:
            rows[0]["total"] = total
        resume(output)
        assert next(constrain.read_records(output)).data["total"] == total


@pytest.mark.parametrize("output", ["out.xlsx", "out.csv"], indirect=True)
def test_saving_a_file_that_was_opened_earlier_undoes_nobody(output):
    with edited(output) as rows:
        on_the_page(output, "a", total=5)
        on_the_page(output, "b", total=6)
        write("in/d.txt", "New")
        resume(output)
        rows[0]["number"], rows[1]["total"] = "18", 7
    assert "/total is 7 here, but has meanwhile become 6" in resume(output)
    assert changes(output) == {"a": {"number": "18", "total": 5}, "b": {"total": 6}}
    assert (len(rows_of(output)), len(rows_of(output, "items")), len(copies())) == (4, 8, 1)


def test_an_old_copy_undoes_no_correction_after_another_save_was_taken_in():
    begin("out.csv")
    on_the_page("out.csv", "c", total=4)
    old = Path("out.csv").read_bytes()
    on_the_page("out.csv", "a", total=5)
    with edited("out.csv") as rows:
        rows[1]["total"] = 6
    resume("out.csv")
    write("out.csv", old)
    assert "saved from an earlier copy" in resume("out.csv")
    assert changes("out.csv") == {"a": {"total": 5}, "b": {"total": 6}, "c": {"total": 4}}


@pytest.mark.parametrize(
    ("column", "written", "saved"),
    [
        *[("total", 1.125, "1125"), ("total", 10.5, "10,500"), ("date", "2025-03-04", "03/04/2025")],
        *[("number", "1,250", "1250"), ("number", "50%", "50.00%"), ("number", "(12)", "-12")],
        *[("number", "3/4", "03/04/27"), ("number", "3-4", "04-Mar")],
    ],
)
def test_what_a_spreadsheet_may_have_done_by_itself_is_named_and_not_taken_in(column, written, saved):
    begin("out.csv")
    on_the_page("out.csv", "a", **{column: written})
    on_the_page("out.csv", "b", date="2025-03-04")
    with edited("out.csv") as rows:
        rows[0][column] = saved
    assert (f"row 2, {column}" in resume("out.csv"), changes("out.csv")["a"]) == (True, {column: written})


@pytest.mark.parametrize("slip", [{"id": None}, {"id": "in/a.tx"}, {"item": None, "price": "soon"}, None])
def test_an_item_whose_row_is_not_understood_is_not_deleted(output, slip):
    with edited(output, "items") as rows:
        rows[:] = [rows[0] | slip, *rows[1:]] if slip else []
    assert ("item 0 (in/a.txt)" in resume(output), changes(output)) == (True, {})


def test_a_column_of_ones_own_does_not_take_the_place_of_ours():
    begin("out.csv")
    lines = Path("out.csv").read_text("utf-8-sig").replace(",number,", ",Nr,").splitlines()
    write(
        "out.csv", "\n".join(f"{own},{line}" for own, line in zip(["Total", 1, "", ""], lines, strict=True))
    )
    assert ("has no column number" in resume("out.csv"), changes("out.csv")) == (True, {})


def test_an_indexed_column_takes_a_number_that_is_too_long_for_it():
    begin("out.sqlite")
    with closing(sqlite3.connect("out.sqlite")) as database:
        database.executescript(
            "CREATE INDEX totals ON records (total); CREATE VIEW sums AS SELECT total FROM records"
        )
    on_the_page("out.sqlite", "a", total=10**20 + 1)
    assert {row["total"] for row in rows_of("out.sqlite", "sums")} == {"100000000000000000001", "2.50"}


def test_overwriting_with_other_documents_names_what_it_leaves_behind(output):
    with edited(output) as rows:
        rows[0] |= {"total": 9, "note": "paid"}
    write("in/a.txt", "Quite another letter")
    notices = "\n".join(stored_run(output, "in", overwrite=True))
    assert ("corrections.jsonl:\n  in/a.txt" in notices, "'paid' stood beside" in notices) == (True, True)
    assert [(row["note"], "revised" in row["review"]) for row in rows_of(output)] == [(None, False)] * 3


def test_a_file_that_is_saved_during_our_write_is_not_lost(monkeypatch):
    begin("out.csv")
    write_layout = own_table.write_layout

    def interrupted(*arguments):
        monkeypatch.undo()
        monkeypatch.chdir(folder)
        with edited("out.csv") as rows:
            rows[1]["total"] = 6
        return write_layout(*arguments)

    folder = Path.cwd()
    monkeypatch.setattr(own_table, "write_layout", interrupted)
    on_the_page("out.csv", "a", total=5)
    assert changes("out.csv") == {"a": {"total": 5}, "b": {"total": 6}}


def test_a_file_that_is_no_longer_a_table_is_kept(output):
    write(output, "My notes")
    assert "your file is kept as" in resume(output)
    assert (copies()[0].read_text(), len(rows_of(output)), changes(output)) == ("My notes", 3, {})


def test_a_table_that_is_not_this_runs_gives_no_corrections(output):
    with edited(output) as rows:
        rows[0]["total"] = 9
    for path in Path().glob(f"{output}.*"):
        path.unlink()
    assert (stored_run(output, "in", overwrite=True), changes(output)) == ([], {})


def test_edits_count_in_a_run_of_an_earlier_release_and_through_overwrite(output):
    Path(f"{output}.written.jsonl").unlink()
    with edited(output) as rows:
        rows[0]["total"] = 9
    stored_run(output, "in", overwrite=True)
    assert changes(output) == {"a": {"total": 9}}


def test_an_unreadable_document_can_be_filled_in(output):
    journal = Path(f"{output}.journal.jsonl")
    failed = (
        '{"id": "x", "status": "error", "data": null, "error": {"code": "empty", "message": "no text"}}\n'
    )
    write(journal, journal.read_text() + failed)
    resume(output)
    with edited(output) as rows:
        next(row for row in rows if row["id"] == "x").update(number="9", total=1)
    filled = next(record for record in constrain.read_records(output) if record.id == "x")
    assert filled.data == dict.fromkeys(MODELS) | {"number": "9", "total": 1, "items": []}


def test_a_csv_as_a_german_spreadsheet_saves_it():
    write("rows.csv", "id,text\n007,Tea\n008,Tea\n009,Tea\n")
    stored_run("out.csv", "rows.csv")
    dated = [
        ("007", "2024-03-15", "0017"),
        ("008", "2024-04-03", "26442000000731958264"),
        ("009", None, "Müller €"),
    ]
    lines = (
        json.dumps({"id": name, "data": MODELS | {"date": day, "number": number}})
        for name, day, number in dated
    )
    convert_records(Path("out.csv"), None, corrections=Path(write("fix.jsonl", "\n".join(lines))))
    originals = [row["original"].replace('"', '""') for row in rows_of("out.csv")]
    saved = (
        "Invoices;;;\r\n\r\nID;Status;Number;Date;Total;Paid;Currency;Review;Error;Checked;Original\r\n"
        '7;ok;17;15.03.2024;2,5;;EUR;;;WAHR;"{}"\r\n8;ok;2,6442E+19;03.04.2024;2,5;;EUR;;;WAHR;"{}"\r\n'
        '9;ok;Müller €;05.10.2024;1.290,5;FALSCH;EUR;;;WAHR;"{}"\r\n;;;;\r\n'
    )
    write("out.csv", saved.format(*originals).encode("cp1252"))
    assert stored_run("out.csv", "rows.csv", resume=True) == [
        "out.csv: its edits of these are taken in as corrections:\n  009"
    ]
    found = [
        [record.data[key] for key in ("date", "number", "total", "paid")]
        for record in constrain.read_records("out.csv")
    ]
    assert found == [
        [*dated[0][1:], 2.5, None],
        [*dated[1][1:], 2.5, None],
        ["2024-10-05", "Müller €", 1290.5, False],
    ]
    assert Path("out.csv").read_text("utf-8-sig").startswith("Invoices,")


def test_a_workbook_keeps_its_sheets_formulas_colours_and_notes():
    begin("out.xlsx")
    book = openpyxl.load_workbook("out.xlsx")
    book.create_sheet("Sums")["A1"] = "=SUM(records!E:E)"
    sheet = book["records"]
    sheet["M1"], sheet["M4"], sheet["C4"] = "Double", "=E4*2", "=1+1"
    sheet["C4"].data_type = "s"
    sheet["E3"].fill, sheet["E3"].comment = PatternFill("solid", "00FF00"), Comment("Ask Ana", "Me")
    book.save("out.xlsx")
    lines = correction("in/b.txt") + correction("in/c.txt").replace('"17"', '"=1+1"')
    write("fix.jsonl", lines + '{"id": "in/a.txt", "withdrawn": true, "removed": true}')
    assert command("convert", "out.xlsx", "--corrections", "fix.jsonl").exit_code == 0
    book = openpyxl.load_workbook("out.xlsx")
    sheet = book["records"]
    assert (book["Sums"]["A1"].value, sheet["M4"].value, sheet["A2"].value) == (
        "=SUM(records!E:E)",
        "=E4*2",
        None,
    )
    assert (sheet["E3"].value, sheet["E3"].fill.fgColor.rgb, sheet["E3"].comment.text) == (
        7647.5,
        "0000FF00",
        "Ask Ana",
    )
    assert (sheet["E4"].fill.fill_type, sheet["E4"].comment, sheet["C4"].data_type) == (None, None, "s")


def test_a_database_keeps_its_indexes_and_triggers_when_it_gains_columns():
    begin("out.sqlite")
    with closing(sqlite3.connect("out.sqlite", isolation_level=None)) as database:
        database.executescript(
            "CREATE INDEX totals ON records (total); CREATE TABLE log (id);"
            "CREATE TRIGGER gone AFTER DELETE ON records BEGIN INSERT INTO log VALUES (old.id); END;"
            "UPDATE records SET total = 9 WHERE id = 'in/b.txt'"
        )
        resume("out.sqlite")
        names = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
        assert ({"totals", "gone"} <= names, rows_of("out.sqlite", "log")) == (True, [])
    assert (changes("out.sqlite"), rows_of("out.sqlite")[1]["checked"]) == ({"b": {"total": 9}}, 0)


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
@pytest.mark.parametrize("is_edited", [False, True])
def test_a_workbook_that_libreoffice_has_saved(is_edited):
    begin("out.xlsx")
    on_the_page("out.xlsx", "c", date="2024-03-15", paid=True, number="0017")
    before = changes("out.xlsx")
    book = openpyxl.load_workbook("out.xlsx")
    book["records"]["E2"] = "=0.1+0.2" if is_edited else 2.5
    book.save("out.xlsx")
    profile = f"-env:UserInstallation={Path('profile').resolve().as_uri()}"
    subprocess.run(
        ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "saved", "out.xlsx"],
        check=True,
    )
    shutil.copy("saved/out.xlsx", "out.xlsx")
    assert (resume("out.xlsx"), changes("out.xlsx")) == (
        "",
        before | ({"a": {"total": 0.3}} if is_edited else {}),
    )


def test_a_write_that_fails_is_tried_again(monkeypatch):
    begin("out.sqlite")
    monkeypatch.setattr(sqlite, "_SECONDS_TO_WAIT", 0.01)
    run = StoredRun("out.sqlite")
    record = next(run.records())
    with (
        closing(sqlite3.connect("out.sqlite", isolation_level=None)) as other,
        closing(OutputWriter(run)) as writer,
    ):
        other.execute("PRAGMA busy_timeout = 60000")
        other.execute("BEGIN IMMEDIATE")
        run.save([run.fitted(Correction.from_json(correction(record.id)), record)])
        eventually(lambda: "locked" in writer.trouble)
        other.execute("ROLLBACK")
        eventually(lambda: not writer.trouble)
    assert rows_of("out.sqlite")[0]["total"] == 7647.5


def test_a_watching_run_waits_until_its_output_can_be_written(quick_folder, monkeypatch):
    failures, write_layout = (
        [None, *[PermissionError("it is open in Excel")] * 2, None],
        own_table.write_layout,
    )

    def refused_twice(*arguments):
        if failure := failures.pop(0):
            raise failure
        return write_layout(*arguments)

    monkeypatch.setattr(own_table, "write_layout", refused_twice)
    monkeypatch.setattr("constrain_cli.destination._RETRY_SECONDS", 0)
    monkeypatch.setattr("constrain_cli.watch.watch_folder", lambda *_: [[Path("in/a.txt")]])
    write("in/a.txt", "Paid")
    result = command(
        "extract", "--schema", "paid bool", "--watch", "in", "-o", "out.csv", "--model", quick_folder
    )
    assert (result.stderr.count("open in Excel"), len(rows_of("out.csv"))) == (1, 1)


def test_edited_tables_and_their_copies_are_not_taken_for_documents():
    write("a.txt", "Tea")
    stored_run("out.csv", ".")
    with edited("out.csv", "items") as rows:
        rows[0]["price"] = "soon"
    assert [document.id for document in constrain.read_documents(".")] == ["a.txt"]
    assert "your file is kept" in stored_run("out.csv", ".", resume=True)[0]
    assert [document.id for document in constrain.read_documents(".")] == ["a.txt"]


def test_no_record_blocks_the_output(output):
    odd = {"id": "caf\udce9 \ud83d\x01", "status": "error", "data": None}
    line = json.dumps(odd | {"error": {"code": "unreadable", "message": "caf\udce9\x01: it is damaged"}})
    journal = Path(f"{output}.journal.jsonl")
    write(journal, f"{journal.read_text()}{line}\n")
    assert (resume(output), len(rows_of(output))) == ("", 4)
    with edited(output) as rows:
        rows[0]["note"] = "mine"
    on_the_page(output, "a", number="\ud83d\x02")
    assert (resume(output), len(rows_of(output)), copies()) == ("", 4, [])


def test_a_new_field_keeps_the_other_corrections_and_peoples_columns(output):
    with edited(output) as rows:
        rows[0] |= {"total": 9, "checked": True, "note": "mine"}
    fewer = {key: value for key, value in BILL["properties"].items() if key != "paid"}
    changed = BILL | {"properties": fewer | {"note": {"type": "string"}}, "required": [*fewer, "note"]}
    answer = json.dumps({key: MODELS[key] for key in fewer} | {"note": "new"})
    stored_run(output, "in", schema=changed, answer=answer, overwrite=True)
    record, row = next(constrain.read_records(output)), rows_of(output)[0]
    assert (record.data, record.checked, record.review) == (json.loads(answer) | {"total": 9}, False, [])
    assert (row["note"], row["note_2"], "paid" in row) == ("mine", "new", False)
