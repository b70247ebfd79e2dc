"""A round of learning while checking, with a tiny encoder."""

import asyncio
import json
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

import constrain
from constrain.documents import Document
from constrain.errors import ModelError
from constrain.jobs.options import ClassifyOptions, ExtractOptions
from constrain.jobs.resume import options_of
from constrain.learning import rounds
from constrain.results import Field, Record
from constrain.results.store import RunStore, StoredRun
from constrain.results.store.corrections import Correction
from constrain.results.store.learning_files import keep_first_answers
from constrain.results.store.run_store import reopened
from constrain.results.store.settings import Settings, fingerprint
from constrain.runtime.engine import Engine
from constrain.serve.task_cache import TaskCache
from constrain.serve.worker import Worker
from support import write

pytestmark = pytest.mark.usefixtures("in_scratch_folder", "quick_learning")

SCHEMA = "total int, cash int"


def text_of(at):
    return f"Total: {11 + 3 * at}\nCash! {90 - at}"


def made_run(model, checked=8, **options):
    """The model has taken the cash for the total, and is sure of it."""
    rows = (json.dumps({"id": str(at), "text": text_of(at)}) for at in range(12))
    inputs = constrain.read_documents(write("in.jsonl", "\n".join(rows)))
    with RunStore("out.jsonl", SCHEMA) as store:
        settings = ExtractOptions(**options).resume_settings() | {"command": "extract", "model": str(model)}
        store.open(settings, inputs.reading)
        for at, document in enumerate(inputs):
            text = json.dumps({"total": 90 - at, "cash": 90 - at})
            fields = dict.fromkeys(["/total", "/cash"], Field(0.99, (16, 18)))
            store.append(
                Record(
                    id=str(at), status="ok", source=document.source(at), model="m", text=text, fields=fields
                )
            )
            right = json.dumps({"total": 11 + 3 * at, "cash": 90 - at})
            StoredRun("out.jsonl").save([Correction(str(at), document.sha256, right)] * (at < checked))
    Path("work").mkdir()


def run_round():
    return rounds.run_round("out.jsonl", None, "work", lambda *_: None, "cpu")


def test_it_reads_the_others_by_the_runs_options_and_a_server_then_uses_its_model(quick_folder, monkeypatch):
    made_run(quick_folder, min_confidence=1.0)
    with monkeypatch.context() as patch:
        patch.setattr(Engine, "loop", lambda *_: pytest.fail("its answers are stored"))
        assert run_round() == "It has learned from 8 checked records."
    records = [*constrain.read_records("work/records.jsonl")]
    assert [record.data for record in records] == [
        {"total": 11 + 3 * at, "cash": 90 - at} for at in range(8, 12)
    ]
    # The checked records are no fair sample, so they cannot show that the language model is needless.
    assert {*json.loads(Path("work/model/report.json").read_text())["method"]["sources"].values()} == {"both"}
    assert {record.model for record in records} == {"out.jsonl.model"}
    assert all(len(own.review) == sum(one.confidence < 1 for one in own.fields.values()) for own in records)

    model = constrain.load(quick_folder, device="cpu", dtype="float32")
    tasks = TaskCache(model, [constrain.load_schema(SCHEMA)], None, ExtractOptions(), ClassifyOptions())
    tasks.use_learned(Path("work/model"))
    other = tasks.extraction("name, age int", {})
    with closing(Worker(model)) as worker:
        record = asyncio.run(
            worker.record(tasks.doing(tasks.extraction(None, {})), Document("a", text_of(20)), 0)
        )
    assert (record.data, record.model, tasks.doing(other)) == ({"total": 71, "cash": 70}, "work/model", other)


def test_only_first_answers_teach_and_a_worse_model_is_refused(monkeypatch):
    def learn(_, known, *__, **___):
        taught.extend(own for own in known if not own.is_checked)
        return {"held_out": ["0", "1"], "accuracy": {"after": 0.25}}

    made_run("m")
    unchecked, taught = [*constrain.read_records("out.jsonl")][8:], []
    keep_first_answers(Path("out.jsonl"), unchecked[:3])
    with reopened(StoredRun("out.jsonl")) as journal:
        own = {"model": "out.jsonl.model", "text": '{"total": 0, "cash": 0}'}
        journal.replace({(one.id, one.source.sha256): replace(one, **own) for one in unchecked})
    monkeypatch.setattr(rounds, "learn", learn)
    with pytest.raises(
        ModelError, match=r"got 25% of the values right, and the earlier answers had more \(50%\)"
    ):
        run_round()
    assert sorted(known.data["cash"] for known in taught) == [80, 81, 82]
    assert {known.unknown for known in taught} == {frozenset([("total",)])}  # people have overruled it there


@pytest.mark.parametrize(
    "options",
    [
        ExtractOptions(rule=["a = b"], rules=False, adapter=False, min_confidence=0.0, date_order="mdy"),
        ExtractOptions(temperature=0.5, min_confidence=0.7, instructions="off", ground=False),
        ClassifyOptions(top=3, other="none", embedding_model=["a", "b"]),
    ],
)
def test_a_runs_options_are_found_again(options):
    job = "classify" if isinstance(options, ClassifyOptions) else "extract"
    Settings(fingerprint(options.resume_settings() | {"command": job}, None)).write(Path("run.json"))
    assert options_of(Settings.read(Path("run.json"))) == options


def test_a_runs_lists_are_read_again_from_their_files():
    options = ExtractOptions(match=f"shop={write('shops.txt', 'Ash Ltd')}")
    with RunStore("out.jsonl", "shop str") as store:
        store.open(options.resume_settings())
    assert options_of(StoredRun("out.jsonl").settings) == options
