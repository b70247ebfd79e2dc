"""The run store under faults: no finished record or correction is lost, and no `ok` is invalid."""

import csv
import json
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import openpyxl
import pytest

import constrain
from constrain.results.store import RunStore
from edited_tables import separated_text, workbook_bytes
from made_runs import stored_run
from support import COMMAND, command, write

pytestmark = pytest.mark.usefixtures("in_scratch_folder")


def test_a_file_that_can_no_longer_be_read_keeps_its_records_and_fails_the_run(quick_folder):
    write("in/a.txt", "Paid")
    write("in/b.xlsx", content := workbook_bytes([["text"], *([f"Row {n}"] for n in range(5))]))
    usual = ["extract", "--schema", "paid bool", "in", "--model", quick_folder, "-o", "out.jsonl", "--resume"]
    command(*usual)
    before = list(constrain.read_records("out.jsonl"))
    write("in/a.txt", "")
    result = command(*usual)
    assert (result.exit_code, "in/a.txt: the file is empty" in result.stderr) == (1, True)
    write("in/b.xlsx", content[:2000])
    command(*usual)
    after = list(constrain.read_records("out.jsonl"))
    assert ([one for one in after if one.is_valid], [one.id for one in after if one.error]) == (
        before,
        ["in/b.xlsx"],
    )


def test_a_database_that_another_program_has_open():
    stored_run("out.sqlite", write("rows.csv", "text\nTea\n"))
    with closing(sqlite3.connect("out.sqlite", isolation_level=None)) as other:
        other.executescript(
            "PRAGMA journal_mode = WAL; CREATE TABLE mine (a); INSERT INTO mine VALUES (1);"
            "CREATE INDEX totals ON records (total)"
        )
        stored_run(
            "out.sqlite", write("rows.csv", "text\n" + "".join(f"Tea {n}\n" for n in range(300))), resume=True
        )
        other.execute("INSERT INTO mine VALUES (2)")
        counts = "SELECT count(*) FROM records UNION ALL SELECT count(*) FROM mine"
        assert other.execute(counts).fetchall() == [(300,), (2,)]
    with closing(sqlite3.connect("out.sqlite")) as again:
        assert again.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert again.execute("SELECT count(*) FROM records INDEXED BY totals WHERE total > 0").fetchone() == (
            300,
        )


def test_a_users_table_with_the_name_of_ours_is_not_replaced():
    stored_run("out.jsonl")
    with closing(sqlite3.connect("shop.db", isolation_level=None)) as shop:
        shop.executescript("CREATE TABLE Items (a); INSERT INTO Items VALUES (1)")
        result = command("convert", "out.jsonl", "-o", "shop.db", "--overwrite")
        assert (result.exit_code, "did not make" in " ".join(result.stderr.split())) == (2, True)
        assert shop.execute("SELECT name FROM sqlite_master").fetchall() == [("Items",)]


def test_records_that_share_an_id_are_told_apart_in_their_items():
    stored_run("out.csv", *(write(name, "id,text\n1,Tea\n") for name in ("a.csv", "b.csv")))
    main, items = (
        list(csv.DictReader(Path(name).read_text("utf-8-sig").splitlines()))
        for name in ("out.csv", "out.items.csv")
    )
    assert [(row["id"], row["record"]) for row in main] == [("1", "0"), ("1", "1")]
    assert [(row["record"], row["item"]) for row in items] == [("0", "0"), ("0", "1"), ("1", "0"), ("1", "1")]


def test_a_cell_of_emoji_that_excel_cannot_hold_is_named():
    write("out.jsonl", json.dumps({"id": "a", "data": {"note": "😀" * 20_000}}))
    assert "cells are cut" in command("convert", "out.jsonl", "-o", "out.xlsx").stderr
    assert openpyxl.load_workbook("out.xlsx").active["C2"].value == "😀" * 16_383


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a limit on the size of files")
def test_a_review_that_fails_leaves_the_earlier_page():
    stored_run("out.jsonl", write("a.txt", "Tea"))
    write("page.html", "earlier")
    line = ["bash", "-c", 'trap "" XFSZ; ulimit -f 8; exec "$@"', "-", *COMMAND]
    done = subprocess.run(
        [*line, "review", "out.jsonl", "-o", "page.html", "--overwrite"], capture_output=True
    )
    assert (done.returncode, Path("page.html").read_text()) == (2, "earlier")


def test_a_kept_column_that_is_nested_very_deeply():
    write("rows.jsonl", f'{{"text": "Tea", "more": {"[" * 600}{"]" * 600}}}')
    assert (
        json.loads(command("text", "rows.jsonl", "--keep-columns", "more").stdout)["columns"]["more"]
        == "[" * 600 + "]" * 600
    )


def test_rows_that_share_an_id_keep_their_records_when_one_is_put_above_them():
    rows = [["id", "text"], *(["1", f"Tea {n}"] for n in range(50))]
    stored_run("out.jsonl", write("a.csv", separated_text(rows)))
    write("a.csv", separated_text([rows[0], ["1", "New"], *rows[1:]]))
    with RunStore("out.jsonl", resume=True, dry_run=True) as store:
        assert [one.text for one in store.remaining(constrain.read_documents("a.csv"))] == ["New"]
