"""The run store as a library, with no command and no model."""

import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from constrain import Document, InputError, Record, read_documents
from constrain.evaluation.review import write_review
from constrain.jobs.job import Job
from constrain.jobs.options import ExtractOptions
from constrain.jobs.resume import remaining, resume_settings
from constrain.results.store import RunStore, convert_records
from support import command, lines, write

SCHEMA = {"type": "object", "properties": {"note": {"type": "string"}}}
OPTIONS = {"model": "some/model", "seed": 1}


@pytest.fixture(autouse=True)
def nothing_is_printed(in_scratch_folder, capfd):
    yield
    assert capfd.readouterr() == ("", "")


def documents(**texts):
    return [Document(name, text) for name, text in texts.items()]


def record_of(document, position):
    status, text = "ok" if document.text else "error", json.dumps({"note": document.text})
    return Record(id=document.id, status=status, source=document.source(position), model="m", text=text)


def run(store, given, options=OPTIONS):
    """Returns the ids of the documents that had to run."""
    store.open(options, getattr(given, "reading", None))
    ran = list(store.remaining(given))
    for count, document in enumerate(ran):
        store.append(record_of(document, count if document.position is None else document.position))
    store.finish()
    return [document.id for document in ran]


def first_run(output="out.jsonl", **more):
    with RunStore(output, SCHEMA, **more) as store:
        assert run(store, documents(a="One", b="Two", c="")) == ["a", "b", "c"]


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def test_a_model_job_resumes_into_a_table(tiny_model):
    for texts in ({"b": "Two"}, {"a": "One", "b": "Two"}):
        with RunStore("out.csv", SCHEMA, resume=True) as store:
            store.open(OPTIONS)
            for record in tiny_model.extract(SCHEMA, store.remaining(documents(**texts)), max_tokens=5):
                store.append(record)
            assert store.finish() == []
    assert (store.counts.kept, [record.source.index for record in store.records()]) == (1, [0, 1])
    assert [row.split(",")[0] for row in Path("out.csv").read_text("utf-8-sig").splitlines()] == [
        "id",
        "a",
        "b",
    ]


def test_only_new_changed_and_redone_documents_run_and_the_rest_is_counted():
    first_run()
    write("out.jsonl", Path("out.jsonl").read_text() + 'damaged\n{"id": "torn')
    with RunStore("out.jsonl", SCHEMA, redo=["error"]) as store:
        assert run(store, documents(new="Zero", b="Two", c="")) == ["new", "c"]
    assert vars(store.counts) == dict(kept=1, dropped=1, orphans=1, displaced=0, damaged=1, failures=[])  # noqa: C408
    assert [record.id for record in store.records()] == ["new", "a", "b", "c"]
    assert (store.outcomes()["documents"], store.outcomes()["resumed"]) == (4, 2)


def test_batches_may_arrive_one_by_one_and_finish_in_any_order():
    first_run()
    with RunStore("out.jsonl", SCHEMA, resume=True) as store:
        store.open(OPTIONS)
        batches = [[Document(name, "Text", position=at)] for at, name in enumerate("de", 3)]
        running = [one for batch in batches for one in store.remaining(batch, complete=False)]
        with pytest.raises(RuntimeError, match="no record yet"):
            store.finish()
        with pytest.raises(RuntimeError, match="only the documents that `remaining` gave"):
            store.append(record_of(Document("f", "Text"), 9))
        for document in reversed(running):
            store.append(record_of(document, document.position))
        store.finish()
    assert [record.id for record in store.records()] == list("abcde")


@pytest.mark.parametrize(
    ("schema", "choices", "options", "message"),
    [
        (SCHEMA, {}, OPTIONS, "out.jsonl exists"),
        (SCHEMA, {"overwrite": True, "protect": [Path("out.jsonl")]}, OPTIONS, "already reads or writes"),
        (SCHEMA, {"resume": True}, OPTIONS | {"seed": 2}, "seed was 1 and is now 2"),
        ("ticket", {"resume": True}, OPTIONS, "schema differs"),
    ],
)
def test_a_refusal_changes_no_file_and_leaves_no_lock(schema, choices, options, message):
    first_run()
    before = files()
    with pytest.raises(InputError, match=message), RunStore("out.jsonl", schema, **choices) as store:
        store.open(options)
    assert files() == before


def test_bare_data_is_never_taken_for_a_journal():
    first_run(bare=True)
    assert lines(Path("out.jsonl").read_text()) == [{"note": "One"}, {"note": "Two"}]
    with (
        RunStore("out.jsonl", SCHEMA, resume=True) as store,
        pytest.raises(InputError, match="bare was true"),
    ):
        store.open(OPTIONS)


def test_the_output_is_locked_until_the_store_is_closed():
    with RunStore("out.jsonl"), pytest.raises(InputError, match="another run is writing"):
        RunStore(Path("out.jsonl").resolve())
    first_run()


@pytest.mark.parametrize("choice", ["resume", "overwrite"])
def test_a_dry_run_writes_nothing(choice):
    first_run("out.csv")
    before = files()
    with RunStore("out.csv", SCHEMA, dry_run=True, **{choice: True}) as store:
        store.open(OPTIONS)
        left = [document.id for document in store.remaining(documents(a="One", d="Four"))]
        with pytest.raises(RuntimeError, match="not open for writing"):
            store.finish()
    assert (left, files()) == (["d"] if choice == "resume" else ["a", "d"], before)


def test_a_stored_run_converts_and_opens_for_review():
    with RunStore("out.sqlite", SCHEMA) as store:
        run(store, read_documents(write("rows.csv", "id,body\na,Nile Paper\n"), text_columns=["body"]))
    assert convert_records(Path("out.sqlite"), Path("out.csv")) == []
    assert Path("out.csv").read_text("utf-8-sig") == "id,status,note,review,error\na,ok,Nile Paper,,\n"
    assert write_review(Path("out.sqlite"), Path("review.html")) == []
    assert '"text": "Nile Paper"' in Path("review.html").read_text()


def test_the_store_imports_neither_the_command_nor_torch():
    program = "import sys, constrain.results.store; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"constrain_cli", "typer", "torch"} & set(modules)


def test_a_program_resumes_what_the_command_began(tiny_model, tiny_folder):
    write("schema.json", json.dumps(SCHEMA))
    files = [write("a.txt", "One\fTwo"), write("b.txt", "Three")]
    flags = "--schema schema.json --split page --max-tokens 5 -o out.jsonl --max-failures 9 --quiet"
    assert command("extract", files[0], *flags.split(), "--model", tiny_folder).exit_code == 0
    options = ExtractOptions(split="page", max_tokens=9)
    with RunStore("out.jsonl", SCHEMA, resume=True) as store:
        with pytest.raises(InputError, match="instructions was not set"):
            store.open(resume_settings(tiny_model.task(SCHEMA, replace(options, instructions="Be brief."))))
        task = tiny_model.task(SCHEMA, options)
        store.open(resume_settings(task))
        for record in Job(tiny_model.driver(), task, remaining(read_documents(*files), options, store)):
            store.append(record)
        store.finish()
    assert store.counts.kept == 2
    assert [record.id for record in store.records()] == ["a.txt#page=1", "a.txt#page=2", "b.txt#page=1"]
