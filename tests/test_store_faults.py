"""The run store under faults: no finished record or correction is lost, and no `ok` is invalid."""

import csv
import json
import sqlite3
import subprocess
from contextlib import closing
from dataclasses import replace
from io import BytesIO, StringIO
from pathlib import Path
from random import Random

import openpyxl
import pytest

import constrain
from constrain.documents import Problem
from constrain.results import Record
from constrain.results.store import RunStore, StoredRun, convert_records
from constrain.results.store.corrections import Correction
from made_runs import stored_run
from support import COMMAND, command, write

pytestmark = pytest.mark.usefixtures("in_scratch_folder")

SCHEMA = constrain.load_schema("note str")


def workbook(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(file := BytesIO())
    return file.getvalue()


def separated(rows, separator=","):
    csv.writer(file := StringIO(), delimiter=separator).writerows(rows)
    return file.getvalue()


class World:
    """A folder of inputs and its run. Each text is new, and a record's answer is its document's text."""

    def __init__(self, seed):
        self.random, self.count = Random(seed), 0
        self.output = self.random.choice(["out.jsonl", "out.csv", "out.sqlite"])
        self.files = {}  # by name: its texts, by their ids
        self.finished = {}  # by text: the answer that it must keep
        self.replaceable = set()  # texts that a person has edited or deleted, in a file that can be read
        write("in/first.txt", "first")

    def text(self):
        self.count += 1
        return f"text {self.count}."

    def save(self, name):
        rows = [["id", "text"], *self.files[name].items()]
        if name.endswith(".txt"):
            write(name, "".join(self.files[name].values()))
        elif name.endswith(".xlsx"):
            write(name, workbook(row[1:] for row in rows))
        else:
            write(name, separated(row[name.endswith(".tsv") :] for row in rows))

    def add(self):
        name = f"in/{self.count}.{self.random.choice(['txt', 'csv', 'tsv', 'xlsx'])}"
        self.files[name] = {str(at): self.text() for at in range(1 if "txt" in name else 4)}
        self.save(name)

    def edit(self, name):
        rows = [*self.files[name].items()]
        at, way = self.random.randrange(len(rows)), self.random.choice(["change", "insert", "delete"])
        way = "change" if len(rows) == 1 else way
        self.replaceable |= set() if way == "insert" else {rows[at][1]}
        new = (rows[at][0] if way == "change" else f"new {self.count}"), self.text()
        rows[at : at + (way != "insert")] = [] if way == "delete" else [new]
        self.files[name] = dict(rows)
        self.save(name)

    def truncate(self, name):
        self.run()  # a row that has moved and is then cut off cannot be told from one that was edited
        data = Path(name).read_bytes()
        ends = (
            [0]
            if "txt" in name
            else [2000]
            if "xlsx" in name
            else [at + 1 for at, byte in enumerate(data) if byte == 10]
        )
        write(name, data[: self.random.choice([0, *ends])])

    def remove(self, name):
        Path(name).unlink()
        del self.files[name]

    def run(self, redo=(), is_killed=False):
        with RunStore(self.output, SCHEMA, resume=True, redo=redo) as store:
            store.open({}, (inputs := constrain.read_documents("in")).reading)
            for position, document in enumerate(store.remaining(inputs)):
                if is_killed and self.random.random() < 0.3:
                    with store.journal_path.open("a") as journal:
                        journal.write('{"id": "cu' * self.random.randint(0, 1))
                    return
                store.append(record := self.record(document, position))
                if record.is_valid:
                    self.finished.setdefault(document.text, document.text)
            store.finish()
        self.check()

    def record(self, document, position):
        source = document.source(position if document.position is None else document.position)
        blank = Record(id=document.id, status="error", source=source, model="m")
        # Only a document that has its answer already may fail for no reason.
        if problem := document.check() or (document.text in self.finished and self.random.random() < 0.3):
            return replace(blank, error=Problem("model_failed", str(problem)))
        status = self.random.choice(["ok", "ok", "shortened"])
        return replace(blank, status=status, text=json.dumps({"note": document.text}))

    def correct(self):
        self.run()
        run = StoredRun(self.output)
        record = self.random.choice([one for one in run.records(corrected=False) if one.is_valid])
        self.finished[record.data["note"]] = (answer := self.text())
        run.save([run.fitted(Correction(record.id, None, json.dumps({"note": answer})), record)])
        self.check()

    def export(self):
        self.run()
        convert_records(Path(self.output), Path("copy.tsv"), overwrite=True)
        rows = csv.DictReader(Path("copy.tsv").read_text("utf-8-sig").splitlines(), delimiter="\t")
        assert self.owed() <= {row["note"] for row in rows}

    def owed(self):
        return {answer for text, answer in self.finished.items() if text not in self.replaceable}

    def check(self):
        records = [one for one in constrain.read_records(self.output) if one.is_valid]
        assert not any(SCHEMA.objection(one.data_json()) for one in records)
        answers = [one.data["note"] for one in records]
        assert (self.owed() - {*answers}, len(answers)) == (set(), len({*answers}))

    def step(self):
        name = self.random.choice([*self.files] or [None])
        changes = [
            lambda change=change: change(name)
            for change in (self.edit, self.edit, self.truncate, self.remove)
        ]
        runs = [self.run, lambda: self.run(["error", "shortened"]), lambda: self.run(is_killed=True)]
        self.random.choice([self.add, *changes * bool(name), *runs, self.correct, self.export])()


@pytest.mark.parametrize("seed", [*range(11), 50])
def test_random_accidents(seed):
    world = World(seed)
    for _ in range(40):
        world.step()
    world.run()


def test_a_file_that_can_no_longer_be_read_keeps_its_records_and_fails_the_run(quick_folder):
    write("in/a.txt", "Paid")
    write("in/b.xlsx", content := workbook([["text"], *([f"Row {n}"] for n in range(5))]))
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
    stored_run("out.jsonl", write("a.csv", separated(rows)))
    write("a.csv", separated([rows[0], ["1", "New"], *rows[1:]]))
    with RunStore("out.jsonl", resume=True, dry_run=True) as store:
        assert [one.text for one in store.remaining(constrain.read_documents("a.csv"))] == ["New"]
