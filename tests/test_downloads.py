"""Models from the hub: what is fetched, at which revision, and that a cached one needs no network."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from threading import Thread

import httpx
import pytest
from huggingface_hub import constants, hf_hub_download, snapshot_download

from constrain.jobs.classify.task import DEFAULT_EMBEDDING_MODELS
from constrain.runtime.engine import Engine
from constrain.runtime.model import defaults
from constrain.runtime.model.downloads import locate, watching
from constrain_cli import progress
from stand_in_hub import Hub
from support import command, served, write

pytestmark = pytest.mark.usefixtures("in_scratch_folder")

WRITER, EMBEDDER = "maker/writer", "maker/embedder"
_IN_ONE_PROCESS = """
import json, sys
from typer.testing import CliRunner
from constrain_cli.app import app
for arguments in json.loads(sys.argv[1]):
    done = CliRunner().invoke(app, arguments, catch_exceptions=False)
    assert done.exit_code == 0, (arguments, done.output)
"""


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """With an empty cache, for this process and those that it starts."""
    with Hub() as hub:
        Thread(target=hub.serve_forever, args=[0.01], daemon=True).start()
        template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, hub.url)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "ENDPOINT", hub.url)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "hub"))
        monkeypatch.delenv("HF_HUB_OFFLINE", raising=False)
        yield hub
        hub.shutdown()


@pytest.fixture(scope="module")
def embedder_folder(tmp_path_factory, quick_folder):
    from transformers import AutoTokenizer, BertConfig, BertModel

    folder = tmp_path_factory.mktemp("embedder")
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 16}
    BertModel(BertConfig(vocab_size=4200, **sizes)).save_pretrained(folder)
    AutoTokenizer.from_pretrained(quick_folder).save_pretrained(folder)
    modules = [
        {"idx": at, "name": str(at), "path": path, "type": f"sentence_transformers.models.{kind}"}
        for at, (kind, path) in enumerate([("Transformer", ""), ("Pooling", "1_Pooling")])
    ]
    write(folder / "modules.json", json.dumps(modules))
    write(folder / "1_Pooling/config.json", json.dumps({"embedding_dimension": 16, "pooling_mode": "cls"}))
    return folder


def known(name, answer):
    rows = ({"text": f"Bill {number}", "data": answer(number % 2 == 0)} for number in range(8))
    return write(name, "".join(json.dumps(row) + "\n" for row in rows))


def test_no_command_asks_the_hub_about_a_cached_model(hub, terse_folder, embedder_folder, tiny_encoder):
    for name, folder in (
        (WRITER, terse_folder),
        (EMBEDDER, embedder_folder),
        ("maker/encoder", tiny_encoder),
    ):
        hub.push(name, folder)
        snapshot_download(name)  # as `hf download` does
    hub.requests.clear()
    bill, labels = write("bill.txt", "Bill 9"), write("labels.txt", "paid\nopen\n")
    fields, classes = ["--schema", "paid bool"], ["--choices", labels]
    records = known("records.jsonl", lambda is_paid: {"paid": is_paid})
    texts = known("texts.jsonl", lambda is_paid: "paid" if is_paid else "open")
    commands = [
        ["extract", *fields, bill, "--model", WRITER],
        ["classify", *classes, bill, "--model", WRITER, "--embedding-model", EMBEDDER],
        [
            "learn",
            *fields,
            records,
            "-o",
            "fields",
            "--model",
            WRITER,
            "--encoder",
            "maker/encoder",
            "--minutes",
            "0.001",
        ],
        ["learn", *classes, texts, "-o", "classes", "--model", EMBEDDER, "--minutes", "0.001"],
        ["extract", bill, "--model", "fields"],
        ["classify", bill, "--model", "classes"],
    ]
    subprocess.run([sys.executable, "-c", _IN_ONE_PROCESS, json.dumps(commands)], check=True)
    with served("serve", *fields, *classes, "--model", WRITER, "--embedding-model", EMBEDDER) as server:
        for route in ("extract", "classify"):
            sent = {"json": {"documents": ["Bill 9"]}, "headers": server.headers}
            httpx.post(f"{server.url}/v1/{route}", **sent, timeout=60, trust_env=False).raise_for_status()
    assert hub.requests == []


def test_no_kernel_is_taken_from_the_hub(tiny_model):
    assert not tiny_model.engine.loop().runner.network.use_kernels


def test_a_download_is_announced_takes_only_what_is_used_and_happens_once(hub, quick_folder, monkeypatch):
    hub.push(WRITER, quick_folder, **{"pytorch_model.bin": b"", "onnx/config.json": b"{}"})
    snapshot, said, steps = locate(WRITER), [], []
    assert not (snapshot.folder / "model.safetensors").exists()  # a dry run needs none
    monkeypatch.setattr(progress, "say", said.append)
    with progress.Stages(quiet=False) as stages, watching(lambda one: (steps.append(one), stages._note(one))):
        snapshot.with_weights()
    assert {*(file.name for file in snapshot.folder.iterdir())} == {
        file.name for file in quick_folder.iterdir()
    }
    assert re.fullmatch(rf"Downloading {WRITER} \([\d.]+ .B\)\. .*", *said)
    assert (steps[0].done, steps[-1].done) == (0, (quick_folder / "model.safetensors").stat().st_size)
    hub.requests.clear()
    assert (locate(WRITER).with_weights(), hub.requests) == (snapshot.folder, [])


def test_a_stopped_download_of_several_files_is_finished(hub, tmp_path):
    index = {"weight_map": {"a": "first.safetensors", "b": "second.safetensors"}}
    files = {"config.json": "{}", "model.safetensors.index.json": json.dumps(index)}
    for name, text in (files | {"first.safetensors": "1", "second.safetensors": "2"}).items():
        write(f"model/{name}", text)
    hub.push(WRITER, tmp_path / "model")
    snapshot_download(WRITER, ignore_patterns="second.*")
    assert (locate(WRITER).with_weights() / "second.safetensors").read_text() == "2"
    hub.requests.clear()
    assert (locate(WRITER).commit, hub.requests) == (hub.heads[WRITER], [])  # though it has no tokenizer


def test_an_embedder_that_another_program_cached_in_part_gets_its_pooling(hub, embedder_folder):
    hub.push(EMBEDDER, embedder_folder)
    for file in ("config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"):
        hf_hub_download(EMBEDDER, file)
    assert Engine(None, "cpu").embedder(EMBEDDER).load()[1].pooling_mode == "cls"


def test_a_push_changes_no_default_model(hub, embedder_folder):
    from constrain.learning.labels import _FOR_LATIN

    for name in {defaults.SMALL_MODEL, defaults.ENCODER, *DEFAULT_EMBEDDING_MODELS, _FOR_LATIN}:
        pinned = hub.push(name, embedder_folder, defaults.REVISIONS[name.casefold()])
        hub.push(name, embedder_folder)
        assert locate(name).commit == pinned


@pytest.mark.parametrize("is_cached", [True, False])
def test_a_run_goes_on_with_its_revision_after_a_push(hub, terse_folder, is_cached):
    first = hub.push(WRITER, terse_folder)
    run = ["extract", "--schema", "paid bool", "bills", "--model", WRITER, "--report", "report.json"]
    write("bills/a.txt", "Bill a")
    assert command(*run, "-o", "out.jsonl").exit_code == 0
    second = hub.push(WRITER, terse_folder)
    if not is_cached:
        shutil.rmtree(constants.HF_HUB_CACHE)
    snapshot_download(WRITER)
    write("bills/b.txt", "Bill b")
    for flags, revision in ((["-o", "out.jsonl", "--resume"], first), (["--overwrite"], second)):
        assert command(*run, *flags).exit_code == 0
        assert json.loads(Path("report.json").read_text())["revision"] == revision


def test_a_model_that_the_hub_lacks_is_named(hub):
    result = command("extract", "--schema", "paid bool", write("a.txt", "Paid"), "--model", WRITER)
    assert (result.exit_code, "neither a model folder nor" in result.stderr) == (2, True)
