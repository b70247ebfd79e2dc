"""The real command."""

import json
import signal
import subprocess
import sys
from pathlib import Path
from threading import Event

import pytest
from typer.testing import CliRunner

from constrain.documents import Inputs
from constrain.runtime.model.checkpoint import Checkpoint
from constrain_cli.app import app
from support import COMMAND, SMOL, lines


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("flag.json").write_text(
        '{"type": "object", "properties": {"paid": {"type": "boolean"}}, "required": ["paid"]}'
    )
    Path("a.txt").write_text("Paid in full.")
    Path("[red]b.txt").write_bytes(b"\xff\x00")
    Path("rows.jsonl").write_text('{"id": "x", "text": "Unpaid."}\n{"id": "y", "text": "Paid."}\n')


@pytest.fixture
def extract(quick_folder):
    def run(*arguments):
        usual = ["extract", "--schema", "flag.json", "--model", str(quick_folder)]
        return CliRunner().invoke(app, [*usual, *arguments], catch_exceptions=False)

    return run


def test_records_go_to_standard_output_and_the_rest_does_not(extract):
    result = extract("a.txt", "rows.jsonl", "--report", "report.json")
    assert result.exit_code == 0, result.output
    records = lines(result.stdout)
    assert [(record["id"], record["status"]) for record in records] == [
        ("a.txt", "ok"),
        ("x", "ok"),
        ("y", "ok"),
    ]
    assert list(records[2]) == [
        "id",
        "status",
        "data",
        "fields",
        "review",
        "source",
        "model",
        "tokens",
        "latency_ms",
        "format_version",
    ]
    assert records[2]["source"] | {"sha256": ""} == {"index": 2, "path": "rows.jsonl", "row": 2, "sha256": ""}
    assert "100%" in result.stderr
    report = json.loads(Path("report.json").read_text())
    assert (report["format_version"], report["documents"], report["status"]["ok"], report["validity"]) == (
        1,
        3,
        3,
        1,
    )
    assert report["latency_ms"].keys() == {"p50", "p95", "p99"}
    assert all(
        report[key] > 0 for key in ("documents_per_s", "tokens_per_s", "compile_ms", "mask_us_per_token")
    )
    assert {"model", "revision", "device", "schema_sha256"} <= report.keys()


def test_an_unreadable_document_gives_an_error_record_and_exit_1(extract):
    result = extract("[red]b.txt", "a.txt", "-o", "out.jsonl")
    assert (result.exit_code, result.stdout) == (1, "")
    assert [record["status"] for record in lines(Path("out.jsonl").read_text())] == ["error", "ok"]
    assert "[red]b.txt: character 0 is not text" in result.stderr
    assert extract("*.txt", "--max-failures", "50%").exit_code == 0
    assert extract("*.txt", "--max-failures", "49%").exit_code == 1


def test_bare_limit_and_quiet(extract):
    result = extract("[red]b.txt", "rows.jsonl", "--bare", "--limit", "2", "--quiet")
    assert [data.keys() for data in lines(result.stdout)] == [{"paid"}]
    assert result.stderr.startswith("Left out [red]b.txt: error")
    assert result.stderr.count("\n") == 1


@pytest.mark.parametrize(
    ("arguments", "content", "message"),
    [
        (["--schema", "bad.json"], '{"type": ', "bad.json: not valid JSON"),
        (["--schema", "bad.json"], '{"oneOf": []}', 'bad.json: "oneOf" at #/oneOf'),
        (["--schema", "bad.json"], '{"type": "string", "enum": [1]}', "no value satisfies"),
        (["--schema", "bad.json"], '{"vendor": "Nile", "items": []}', "is it a JSON Schema?"),
        (["--schema", "bad.json"], '{"maximum": 1, "maximum": 2}', "repeats the key 'maximum'"),
        (["--schema", "os.json"], "", "os.json: no such file\n"),
        (["--instructions", "\udcff"], "", "not text"),
        (["--schema", "invoce"], "", "invoce: no such file, module or ready-made schema"),
        (["--schema", "gone/models.py:A"], "", "no such file"),
        (["gone.txt"], "", "gone.txt: no such file"),
        (["--model", "./gone"], "", "the model './gone' cannot be loaded"),
        (["--model", "."], "", "the model '.' cannot be loaded"),
        (["--device", "tpu"], "", "not available"),
        (["--examples", "rows.jsonl"], "", "rows.jsonl:1: no column 'data'"),
        (["--examples", "sample:receipt"], "", "does not fit the schema"),
        (["--instructions", "word " * 3000], "", "the context"),
        (["--encoding", "klingon"], "", "not a known text encoding"),
        (["--max-failures", "few"], "", "--max-failures"),
        (["-o", "a.txt"], "", "already reads or writes"),
        (["--report", "gone/report.json"], "", "no such folder"),
    ],
)
def test_bad_input_gives_one_message_and_exit_2_before_weights_load(
    extract, monkeypatch, arguments, content, message
):
    monkeypatch.setattr(Checkpoint, "load_network", lambda *_, **__: pytest.fail("weights were loaded"))
    Path("bad.json").write_text(content)
    Path("out.jsonl").write_text("earlier results")
    result = extract("a.txt", "-o", "out.jsonl", "--overwrite", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
    assert result.stderr.count("\n") == 1
    assert Path("out.jsonl").read_text() == "earlier results"


def test_documents_are_read_while_the_model_loads(extract, monkeypatch):
    is_read, read, load = Event(), Inputs.read, Checkpoint.load_network
    monkeypatch.setattr(Inputs, "read", lambda *given: is_read.set() or read(*given))
    monkeypatch.setattr(Checkpoint, "load_network", lambda *given: is_read.wait(60) and load(*given))
    assert extract("a.txt", "-o", "out.jsonl").exit_code == 0


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_gives_exit_3(extract):
    result = extract("a.txt", "-o", "/dev/full")
    assert result.exit_code == 3
    assert "No space left" in result.stderr


def test_standard_input_is_answered_while_it_is_still_open(quick_folder):
    arguments = ["extract", "--schema", "flag.json", "--model", str(quick_folder), "--quiet"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*COMMAND, *arguments], text=True, **pipes) as process:
        for number in (1, 2):
            print("Paid.", file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["id"] == f"stdin:{number}"
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
        assert process.stderr.read() == "Stopped after 2 records.\n"


def test_a_real_model_on_the_bundled_samples():
    arguments = ["extract", "--schema", "invoice-summary", "sample:invoice-summary", "--model", SMOL]
    result = CliRunner().invoke(
        app, [*arguments, "--max-tokens", "60", "--limit", "2", "--report", "report.json"]
    )
    assert {record["status"] for record in lines(result.stdout)} <= {"ok", "shortened"}
    report = json.loads(Path("report.json").read_text())
    assert (report["documents"], report["validity"], len(report["revision"])) == (2, 1, 40)


def test_help_imports_nothing_heavy():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], "extract", "--help"],
        capture_output=True,
        text=True,
    )
    assert "Write one valid JSON record" in done.stdout
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"torch", "transformers", "numpy", "numba", "jsonschema"}
