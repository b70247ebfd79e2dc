"""Runs that stop and carry on."""

import datetime
import json
import random
import resource
import signal
import subprocess
import time
from pathlib import Path

import pydantic
import pytest
import typer

import constrain
from constrain.documents import files
from constrain.results.store.guards import locked
from constrain.schema import pydantic_schema
from constrain_cli.status import running, starting
from support import COMMAND, command, lines, write

SCHEMA = {"type": "object", "properties": {"note": {"type": "string", "maxLength": 12}}, "required": ["note"]}


@pytest.fixture
def usual(in_scratch_folder, quick_folder):
    write("schema.json", json.dumps(SCHEMA | {"additionalProperties": False}))
    return ["extract", "--schema", "schema.json", "--model", str(quick_folder), "--dtype", "float32"]


@pytest.fixture
def extract(usual):
    return lambda *arguments: command(*usual, *arguments)


def rows(count):
    return write(
        "rows.csv", "id,text\n" + "".join(f"r{n},Document number {n * 7919}\n" for n in range(count))
    )


def stored(name="out.jsonl"):
    return lines(Path(name).read_text(encoding="utf-8"))


def essence(records):
    return [(r["id"], r["status"], r["data"], r["source"]) for r in records]


def test_a_journal_that_is_cut_anywhere_resumes_to_the_unbroken_run(extract):
    arguments = [rows(12), "-o", "out.jsonl", "--temperature", "1"]
    extract(*arguments)
    whole, expected = Path("out.jsonl").read_bytes(), essence(stored())
    for length in [0, len(whole) - 1, *random.Random(0).sample(range(len(whole)), 4)]:
        write("out.jsonl", whole[:length])
        assert extract(*arguments, "--resume", "--report", "report.json").exit_code == 0
        assert essence(stored()) == expected
        assert json.loads(Path("report.json").read_text()).get("resumed", 0) == whole[:length].count(b"\n")


def test_only_new_and_changed_files_are_read_and_none_is_lost(extract, monkeypatch):
    for name in "bcde":
        write(f"in/{name}.txt", f"Text {name}")
    extract("in", "-o", "out.jsonl")
    before = stored()
    write("in/a.txt", "New")
    write("in/c.txt", "Text c, changed")
    Path("in/d.txt").unlink()
    parsed, read_file = [], files.read_file
    monkeypatch.setattr(files, "read_file", lambda name, *rest: parsed.append(name) or read_file(name, *rest))
    result = extract("in", "-o", "out.jsonl", "--resume")
    assert parsed == ["in/a.txt", "in/c.txt"]
    after = {record["id"]: record for record in stored()}
    assert list(after) == [f"in/{name}.txt" for name in "abcde"] == [record["id"] for record in stored()]
    assert after["in/b.txt"] == before[0] | {"source": before[0]["source"] | {"index": 1}}
    assert after["in/c.txt"]["source"]["sha256"] != before[1]["source"]["sha256"]
    assert "not among the inputs: 1" in result.stderr


def test_rows_with_one_id_each_keep_their_record(extract):
    write("rows.csv", "id,text\nx,Same\nx,Same\nx,Other\nx,Same\n")
    extract("rows.csv", "-o", "out.jsonl", "--temperature", "1", "--limit", "2")
    extract("rows.csv", "-o", "out.jsonl", "--temperature", "1", "--resume")
    assert essence(stored()) == essence(lines(extract("rows.csv", "--temperature", "1").stdout))


def test_redo_runs_the_named_statuses_again(extract):
    write("in/a.txt", "café".encode("latin-1"))
    write("in/b.txt", "Plain")
    arguments = ["in", "-o", "out.jsonl"]
    assert extract(*arguments, "--max-tokens", "2").exit_code == 1
    assert extract(*arguments, "--resume").exit_code == 1
    assert [record["status"] for record in stored()] == ["error", "shortened"]
    extract(*arguments, "--redo", "error", "--encoding", "latin-1")
    assert [record["status"] for record in stored()] == ["ok", "shortened"]
    assert extract(*arguments, "--resume", "--redo", "Shortened,rejected").exit_code == 0
    assert [record["status"] for record in stored()] == ["ok", "ok"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "out.jsonl exists; add --resume"),
        (["--resume", "--schema", "ticket"], "schema differs"),
        (["--resume", "--instructions", "Be brief"], "instructions was not set and is now 'Be brief'"),
        (["--resume", "--examples", "known.jsonl"], "examples differs"),
        (["--resume", "--model", "openai-community/gpt2"], "and is now 'openai-community/gpt2'"),
        (["--resume", "--overwrite"], "only one of"),
        (["--redo", "ok"], "--redo takes"),
        (["--resume", "-o", "known.jsonl"], "without known.jsonl.run.json"),
        (["--overwrite", "-o", "link.csv"], "already reads or writes"),
    ],
)
def test_nothing_is_overwritten_or_mixed_by_accident(extract, arguments, message):
    write("known.jsonl", '{"text": "Hi", "data": {"note": "Hi"}}\n')
    extract(rows(1), "-o", "out.jsonl")
    Path("link.csv").hardlink_to("rows.csv")
    before = {path: path.read_bytes() for path in Path().glob("[a-z]*")}
    result = extract("rows.csv", "-o", "out.jsonl", *arguments)
    assert result.exit_code == 2
    assert message in result.stderr
    assert {path: path.read_bytes() for path in Path().glob("[a-z]*")} == before


def test_two_runs_cannot_write_one_file(extract):
    with locked(Path("out.jsonl")):
        assert "another run is writing" in extract(rows(1), "-o", "out.jsonl", "--overwrite").stderr


def test_a_spreadsheet_and_bare_data_resume_from_a_journal_beside_them(extract):
    for name, more in (("out.csv", []), ("bare.jsonl", ["--bare"])):
        extract(rows(2), "-o", name, *more)
        first = stored(f"{name}.journal.jsonl")
        extract(rows(3), "-o", name, *more, "--resume")
        assert stored(f"{name}.journal.jsonl")[:2] == first
    assert stored("bare.jsonl") == [record["data"] for record in stored("bare.jsonl.journal.jsonl")]
    assert Path("out.csv").read_text(encoding="utf-8-sig").count(",ok,") == 3


def test_a_signal_and_a_full_disk_leave_a_journal_that_resumes(usual, extract):
    arguments = [*COMMAND, *usual, rows(400), "-o", "out.jsonl", "--batch-size", "4", "--resume"]

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))

    extract("rows.csv", "-o", "out.jsonl", "--limit", "1")  # this also fills the caches
    full = subprocess.run(arguments, capture_output=True, text=True, preexec_fn=small_disk)
    assert (full.returncode, "File too large" in full.stderr) == (3, True)
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as process:
        while Path("out.jsonl").stat().st_size < 6000 and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(signal.SIGTERM)
        assert process.wait() == 143, process.stderr.read()
        assert process.stderr.read().endswith("-o out.jsonl --batch-size 4 --resume\n")
    assert len(stored()) < 400
    assert extract("rows.csv", "-o", "out.jsonl", "--resume").exit_code == 0
    assert [record["id"] for record in stored()] == [f"r{n}" for n in range(400)]


def test_a_signal_keeps_its_status_while_an_inner_run_starts():
    with pytest.raises(typer.Exit) as end, running(), starting():
        signal.raise_signal(signal.SIGTERM)
    assert end.value.exit_code == 143


def test_a_closed_pipe_ends_quietly(usual):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, *usual, rows(2000), "--quiet"], **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 3)


def test_a_class_with_a_past_date_resumes_on_another_day(monkeypatch):
    class Tomorrow(datetime.date):
        today = classmethod(lambda cls: datetime.date.today() + datetime.timedelta(1))

    model = pydantic.create_model("Person", born=pydantic.PastDate)
    today = constrain.JsonSchema(model)
    lasting = today.lasting_sha256
    monkeypatch.setattr(pydantic_schema, "date", Tomorrow)
    assert constrain.JsonSchema(model).sha256 != today.sha256
    assert constrain.JsonSchema(model).lasting_sha256 == lasting


def test_a_later_format_is_refused(extract):
    extract(rows(1), "-o", "out.jsonl")
    later = Path("out.jsonl").read_text().replace('"format_version": 1', '"format_version": 99')
    write("out.jsonl", later)
    assert "later version" in extract("rows.csv", "-o", "out.jsonl", "--resume").stderr
    assert Path("out.jsonl").read_text() == later


def test_a_limit_or_another_table_takes_no_record_away(extract):
    write("a.csv", 'id,text\nA,One\nA,"Two\fThree"\nB,\n')
    write("b.csv", "id,text\nA,Other\n")
    arguments = ["-o", "out.jsonl", "--split", "page", "--resume"]
    extract("a.csv", *arguments)
    before = stored()
    assert extract("a.csv", *arguments, "--limit", "1").exit_code == 1
    assert stored() == before
    extract("b.csv", *arguments)
    assert stored()[:-1] == before


def test_a_document_is_not_doubled_when_it_moves(extract):
    write("in/a.txt", "One")
    write("in/rows.csv", "text\nTwo\nThree\n")
    extract("in", "-o", "in/out.csv")
    write("in/rows.csv", "text\nThree\n")
    assert extract(Path("in").resolve(), "-o", "in/out.csv", "--resume").exit_code == 0
    assert [Path(record["id"]).name for record in stored("in/out.csv.journal.jsonl")] == [
        "a.txt",
        "rows.csv:2@94a72c07",  # the row that was deleted
        "rows.csv:2",
    ]


def test_a_report_replaces_only_a_report(extract):
    assert [extract(rows(1), "--report", "r.json").exit_code for _ in range(2)] == [0, 0]
    assert "is no report" in extract("rows.csv", "--report", write("notes.json", "{}")).stderr
