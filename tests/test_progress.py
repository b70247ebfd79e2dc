"""What a user sees while waiting, and the model that runs when none is named."""

import json
from itertools import pairwise
from pathlib import Path

import pytest
import torch

import constrain
from constrain.runtime.model import defaults, devices
from constrain_cli import progress
from support import command, eventually, lines, write

pytestmark = pytest.mark.usefixtures("in_scratch_folder")


def test_progress_moves_within_a_document_and_ends_at_their_number(tiny_model, monkeypatch):
    job = tiny_model.extract(
        "shop, items[name, price float]", ["Nile Paper\n" + "Pen 2.50\n" * 9], max_tokens=90
    )
    runner, seen = tiny_model.engine.loop().runner, []
    step = runner.step
    monkeypatch.setattr(runner, "step", lambda segments: seen.append(job.progress) or step(segments))
    list(job)
    assert all(0 <= before <= after < 1 for before, after in pairwise(seen))
    assert (len({*seen}) > 2, job.progress, job.finished) == (True, 1, 1)


def test_off_a_terminal_a_plain_line_gives_the_time_left(monkeypatch):
    said, clock = [], [0]
    monkeypatch.setattr(progress, "LINE_SECONDS", 0.01)
    monkeypatch.setattr(progress, "say", said.append)
    monkeypatch.setattr(progress, "monotonic", lambda: clock[0])
    with progress.Stages(quiet=False) as stages:
        stages.show("Training", 0.2)
        clock[0] = 60
        stages.show("Training", 0.4)
        eventually(lambda: "Training: 40%, 0:01:00, about 0:03:00 left" in said, 5)


@pytest.mark.parametrize(
    ("kind", "free", "quantize", "name"),
    [
        ("cpu", 99e9, None, "granite"),
        ("cuda", 23e9, None, "Qwen"),
        ("cuda", 7e9, None, "granite"),
        ("cuda", 7e9, "4bit", "Qwen"),
    ],
)
def test_the_default_model_fits_the_free_memory(kind, free, quantize, name, monkeypatch):
    monkeypatch.delenv("CONSTRAIN_MODEL", raising=False)
    assert name in defaults.default_model(kind, free, quantize)


def test_the_default_precision_suits_the_processor_and_the_memory(monkeypatch):
    from constrain.runtime.engine import Engine

    monkeypatch.delenv("CONSTRAIN_MODEL", raising=False)
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx2": True})
    chosen = []
    for free, dtype in ((8e9, "auto"), (8e9, "float32"), (1.5e9, "auto")):
        monkeypatch.setattr(devices, "free_bytes", lambda _, free=free: free)
        engine = Engine(None, "cpu", dtype)
        chosen.append((engine.dtype, engine._quantization.mode))
    assert chosen == [(torch.float32, "int8"), (torch.float32, None), (torch.bfloat16, None)]
    assert Engine(engine.name, "cpu").dtype == torch.bfloat16  # as a resumed run names it


def test_a_run_resumes_with_the_default_that_it_began_with(quick_folder, tiny_folder, monkeypatch):
    monkeypatch.delenv("CONSTRAIN_MODEL", raising=False)
    monkeypatch.setattr("constrain_cli.models.EVER_DEFAULT", (str(quick_folder.resolve()),))
    arguments = [
        "extract",
        "--schema",
        "paid bool",
        "bills",
        "-o",
        "out.jsonl",
        "--resume",
        "--device",
        "cpu",
    ]
    for name, default in (("a", quick_folder), ("b", tiny_folder)):
        monkeypatch.setattr(defaults, "SMALL_MODEL", str(default.resolve()))
        write(f"bills/{name}.txt", f"Bill {name}")
        assert command(*arguments).exit_code == 0
    assert [one["model"] for one in lines(Path("out.jsonl").read_text())] == [str(quick_folder.resolve())] * 2


def test_samples_have_readable_ids_and_a_run_with_their_paths_still_resumes(quick_folder):
    arguments = [
        "extract",
        "--schema",
        "order_number str",
        "sample:order",
        "-o",
        "out.jsonl",
        "--resume",
        "--model",
        quick_folder,
    ]
    command(*arguments)
    records = lines(Path("out.jsonl").read_text())
    assert [one.id for one in constrain.read_documents(records[1]["id"])] == ["sample:order/columns.txt"]
    write("out.jsonl", "".join(json.dumps(one | {"id": one["source"]["path"]}) + "\n" for one in records))
    assert (
        json.loads(command("score", "--gold", "sample:order", "out.jsonl", "--json").stdout)["documents"] == 3
    )
    command(*arguments, "--report", "report.json")
    report = json.loads(Path("report.json").read_text())
    assert (report["documents"], report["resumed"]) == (3, 3)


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
