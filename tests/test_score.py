"""`constrain score`."""

import json
import subprocess
import sys
from decimal import Decimal
from pathlib import Path
from random import Random

import pytest
from typer.testing import CliRunner

from constrain.evaluation.score import score
from constrain_cli.app import app
from support import command, write

INK, PEN = {"name": "Ink", "qty": 1}, {"name": "Pen", "qty": 2}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("known").mkdir()
    for name in "abc":
        Path(f"known/{name}.txt").write_text("Text")
        Path(f"known/{name}.json").write_text('{"shop": "[red]Nile", "tax": 1.50}')
    records = [
        {"id": str(tmp_path / "known/a.txt"), "status": "ok", "data": {"shop": "[RED]nile", "tax": 1.5}},
        {"id": "known/b.txt", "status": "error", "data": None},
    ]
    Path("out.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))


def test_precision_and_coverage_of_a_nullable_field():
    known, ours = [1, 2, 3, None, None], [Decimal("1.0"), 9, None, 4, None]
    report = score(*({str(n): {"tax": tax} for n, tax in enumerate(taxes)} for taxes in (known, ours)))
    assert report["fields"] == {
        "/tax": {"values": 5, "accuracy": 0.4, "precision": 0.3333, "coverage": 0.6667}
    }
    assert [(error["kind"], error["example"]["id"]) for error in report["errors"]] == [
        ("wrong", "1"),
        ("missing", "2"),
        ("invented", "3"),
    ]


@pytest.mark.parametrize(
    ("known", "ours", "accuracy"),
    [
        ([INK, PEN], [PEN, INK], 1),
        ([INK, PEN], [{**PEN, "qty": 7}, INK], 0.75),
        ([INK, INK], [INK], 0.5),
        ([INK], [PEN, INK], 0.5),
        ([], [], 1),
        ([], ["a"], 0),
        ({"a": None}, None, 1),
        (None, {"a": 1}, 0),
        (True, 1, 0),
        ("a", {"b": 1}, 0),
    ],
)
def test_lists_match_in_any_order_and_extra_items_are_wrong(known, ours, accuracy):
    assert score({"1": {"x": known}}, {"1": {"x": ours}})["accuracy"] == accuracy


def test_a_missing_record_is_wrong_even_where_the_answer_is_null():
    assert score({"1": {"a": None, "b": []}}, {})["accuracy"] == 0


def test_the_command_needs_no_torch():
    program = "import sys; sys.modules['torch'] = None; from constrain_cli.app import app; app()"
    command = [sys.executable, "-c", program, "score", "--gold", "known", "out.jsonl"]
    shown = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "33.3% of values are right, and 1 of 3 documents in every field. 2 have no valid record." in shown
    assert '2 missing in /shop, such as null for "[red]Nile" in "known/b.txt"' in shown


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ('{"shop": "Nile"}', "without --bare"),
        ('{"id": "x", "data": 1}', "they look like 'x' and 'known/a.txt'"),
        ('{"id": "x", "data": 1}\n{"id": "x", "data": 1}', "out.jsonl: a second record"),
    ],
)
def test_records_that_cannot_be_scored_are_refused(lines, message):
    Path("out.jsonl").write_text(lines)
    result = CliRunner().invoke(app, ["score", "--gold", "known", "out.jsonl"], catch_exceptions=False)
    assert result.exit_code == 2
    assert message in result.stderr


def test_each_threshold_says_how_much_passes_and_how_much_of_that_is_right():
    confidences = {"/shop": 0.99, "/tax": 0.6, "/items": 0.85, "/items/0": 0.99, "/day": 0.99}
    record = {
        "id": "a",
        "status": "ok",
        "data": {"shop": "Nile", "tax": 2, "items": ["Ink"], "day": "3/4"},
        "fields": {at: {"confidence": one, "span": None} for at, one in confidences.items()},
        "review": [
            {"pointer": "/day", "reason": "ambiguous_date"},
            {"pointer": "/tax", "reason": "low_confidence"},
        ],
    }
    known = {"id": "a", "data": {"shop": "Nile", "tax": 1, "items": ["Ink", "Pen"], "day": "3/4"}}
    Path("out.jsonl").write_text(json.dumps(record) + "\n")
    Path("gold.jsonl").write_text(json.dumps(known) + "\n")
    arguments = ["score", "--gold", "gold.jsonl", "out.jsonl"]
    rows = json.loads(CliRunner().invoke(app, [*arguments, "--json"]).stdout)["thresholds"]
    figures = {row.pop("min_confidence"): tuple(row.values()) for row in rows}
    assert [figures[one] for one in (0.5, 0.8, 0.9)] == [(0.8, 0.5, 0), (0.6, 0.6667, 0.5), (0.2, 1, 1)]
    assert "66.7%" in CliRunner().invoke(app, arguments).stdout


@pytest.mark.usefixtures("in_scratch_folder")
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


@pytest.mark.usefixtures("in_scratch_folder")
def test_long_lists_are_paired_by_their_values():
    known = [{"name": f"Item {n}", "price": Decimal(n), "unit": "kg"} for n in range(1000)]
    ours = [item | {"price": Decimal(-1)} if n % 2 else item for n, item in enumerate(known)]
    Random(0).shuffle(ours)
    fields = score({"a": known}, {"a": ours})["fields"]
    assert {name: one["accuracy"] for name, one in fields.items()} == {
        "/*/name": 1,
        "/*/price": 0.5,
        "/*/unit": 1,
    }
