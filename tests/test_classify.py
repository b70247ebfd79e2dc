"""`classify`, through the real command and the library."""

import json
import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

import constrain
from constrain.jobs.classify.choosing import all_that_apply, passages
from constrain.runtime.model.embedder import Embedder
from constrain_cli.app import app
from support import ROOT, save_tiny_model

EMBEDDER = "sentence-transformers/all-MiniLM-L6-v2"
LABELS = {
    "billing": "Charges, invoices and refunds",
    "bug": "The app crashes or shows an error",
    "shipping": "Delivery of a parcel",
}
TICKETS = {
    "billing": "I was charged twice on my last invoice.",
    "bug": "The app crashes whenever I log in.",
    "shipping": "My parcel has still not been delivered.",
}
RANKERS = ["none", "embedding", "both"]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("labels.txt").write_text("".join(f"{label}\t{text}\n" for label, text in LABELS.items()))
    rows = [{"id": label, "text": text, "queue": label} for label, text in TICKETS.items()]
    Path("tickets.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))


@pytest.fixture
def command(quick_folder):
    def run(*arguments, choices="labels.txt"):
        usual = [
            "classify",
            "--choices",
            choices,
            "--model",
            str(quick_folder),
            "--embedding-model",
            EMBEDDER,
        ]
        result = CliRunner().invoke(app, [*usual, *arguments], catch_exceptions=False)
        result.records = [json.loads(line) for line in result.stdout.splitlines()]
        return result

    return run


def classify(model, labels, texts, **options):
    return list(model.classify(labels, texts, embedding_model=EMBEDDER, **options))


@pytest.mark.parametrize("ranker", RANKERS)
def test_each_document_gets_a_record_with_a_real_label(command, ranker):
    Path("empty.txt").write_text(" ")
    result = command("empty.txt", "tickets.jsonl", "--ranker", ranker, "--top", "2", "--report", "run.json")
    empty, *records = result.records
    assert (result.exit_code, empty["error"]["code"]) == (1, "empty")
    assert [record["id"] for record in records] == list(TICKETS)
    for record in records:
        best, second = record["alternatives"]
        assert best == {"label": record["data"], "confidence": record["confidence"]}
        assert {best["label"], second["label"]} < set(LABELS)
        assert 0 <= second["confidence"] <= best["confidence"] <= 1.0001 - second["confidence"]
    report = json.loads(Path("run.json").read_text())
    assert (report["ranker"], report["labels"], report["status"]["ok"]) == (ranker, 3, 3)
    assert ("--model has no effect" in result.stderr) == (ranker == "embedding")


@pytest.mark.parametrize(("ranker", "least"), [("none", 2), ("embedding", 3), ("both", 3)])
def test_real_models_get_clear_tickets_right(smol_model, ranker, least):
    records = classify(smol_model, LABELS, TICKETS.values(), ranker=ranker)
    assert sum(record.data == label for record, label in zip(records, TICKETS, strict=True)) >= least


def test_multi_other_and_min_confidence(smol_model):
    texts = [f"Hello. {TICKETS['billing']} {TICKETS['bug']}", TICKETS["shipping"], "Tulips flower in April."]
    two, one, none = classify(
        smol_model, LABELS, texts, ranker="embedding", multi=True, other="none of these"
    )
    assert (sorted(two.data), one.data, none.data) == (["billing", "bug"], ["shipping"], ["none of these"])
    assert sorted(classify(smol_model, LABELS, texts[0], multi=True)[0].data) == ["billing", "bug"]
    assert two.fields.keys() == {"/0", "/1"}
    clear, vague = classify(smol_model, LABELS, [TICKETS["bug"], "Hm."], min_confidence=0.9)
    assert (clear.review, [doubt.reason for doubt in vague.review]) == ([], ["low_confidence"])


def test_a_doubtful_label_is_flagged_by_default(tiny_model):
    labels, texts = ["sofa", "couch", "invoice"], ["A settee.", "Please send the invoice."]
    doubtful, clear = tiny_model.classify(labels, texts, ranker="embedding", embedding_model=EMBEDDER)
    assert ([flag.reason for flag in doubtful.review], clear.review) == (["low_confidence"], [])


@pytest.mark.parametrize(
    ("count", "is_small", "options", "ranker"),
    [
        (30, True, {}, "embedding"),
        (29, True, {}, "both"),
        (30, False, {}, "both"),
        (30, True, {"instructions": "Mind the tone."}, "both"),
        (30, True, {"ranker": "both"}, "both"),
    ],
)
def test_the_small_model_is_spared_among_many_labels(
    tiny_model, monkeypatch, count, is_small, options, ranker
):
    if is_small:
        monkeypatch.setattr("constrain.jobs.local.backend.SMALL_MODEL", tiny_model.engine.name)
    job = tiny_model.classify([f"topic {n}" for n in range(count)], [], embedding_model=EMBEDDER, **options)
    assert job.report()["ranker"] == ranker


def test_other_may_be_one_of_the_labels_and_have_a_description(tiny_model):
    labels = {**LABELS, "Misc": "Job applications"}
    (record,) = classify(
        tiny_model, labels, "I am applying for a job.", ranker="embedding", other="misc ", top=9
    )
    assert (record.data, len(record.alternatives)) == ("Misc", 4)
    assert record.confidence > 0.9


def test_a_job_goes_on_after_another_has_finished_its_searches(tiny_model):
    jobs = [tiny_model.classify(LABELS, ["Hello"] * 8, ranker="none") for _ in range(2)]
    for first, second in zip(*jobs, strict=True):
        assert tiny_model.generate(constrain.Regex("[ab]{9}"), "Hi")
        assert first.data == second.data


def test_each_label_of_several_has_its_best_share():
    assert all_that_apply([[(0, 0.5), (1, 0.4), (2, 0.1)]], None) == {0: 0.5, 1: 0.4}
    assert all_that_apply([[(2, 0.9), (1, 0.1)], [(1, 0.8), (2, 0.2)]], other=2) == {1: 0.8}
    text = "One more long sentence here. " * 100
    assert "".join(passages(text)) == text
    assert 1 < len(passages(text)) <= 17


def test_examples_teach_labels_whose_names_say_nothing(command):
    Path("codes.json").write_text("[17, 23, 42]")
    rows = [{"text": text, "code": code} for text, code in zip(LABELS.values(), (17, 23, 42), strict=True)]
    Path("known.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    flags = ["--examples", "known.jsonl", "--data-column", "code", "--ranker", "embedding", "--bare"]
    assert command("tickets.jsonl", *flags, choices="codes.json").records == ["17", "23", "42"]


def test_a_list_too_long_for_the_prompt_is_shortlisted_or_left_out(command):
    Path("many.txt").write_text(Path("labels.txt").read_text() + "\n".join(f"zone {n}" for n in range(1500)))
    unlisted = command("tickets.jsonl", "--ranker", "none", "-q", choices="many.txt")
    assert "1,503 labels do not fit in the prompt" in unlisted.stderr
    assert {r["data"] for r in unlisted.records} <= constrain.read_labels("many.txt").keys()
    shortlisted = command("tickets.jsonl", "--ranker", "both", "-q", choices="many.txt")
    assert (shortlisted.stderr, shortlisted.exit_code) == ("", 0)
    assert all(r["tokens"]["prompt"] < 200 for r in shortlisted.records)


def test_the_end_of_a_long_document_counts_and_one_too_long_is_an_error(tiny_model):
    text = "la " * 300 + f"{TICKETS['shipping']} " * 300
    assert classify(tiny_model, LABELS, text, ranker="embedding")[0].data == "shipping"
    long, short = classify(tiny_model, LABELS, [text, "Hi"], ranker="both")
    assert (long.error.code, short.status) == ("too_long", "ok")


@pytest.mark.parametrize("architecture", ["llama", "mamba"])
def test_awkward_labels_come_back_as_they_were_given(tmp_path, piece_tokenizer, architecture):
    model = constrain.load(save_tiny_model(tmp_path / "model", architecture, piece_tokenizer))
    labels = ["a_b", "a b", "a", 'a"', "</s>", "وصول البطاقة", "[red]", "_", "😀"]
    (record,) = classify(model, labels, "Hello </s>", ranker="none", top=99)
    assert sorted(one.label for one in record.alternatives) == sorted(labels)
    assert sum(one.confidence for one in record.alternatives) == pytest.approx(1, abs=1e-3)
    (tokens,) = model.engine.checkpoint.encode_in_mid_text(["total due"])
    assert b"".join(map(model.engine.checkpoint.vocabulary.spelling, tokens)) == b"total due"


def test_label_embeddings_are_cached_on_disk(command, monkeypatch, tmp_path):
    monkeypatch.setenv("CONSTRAIN_CACHE", str(tmp_path / "cache"))
    computed, compute = [], Embedder._compute
    monkeypatch.setattr(
        Embedder, "_compute", lambda self, texts: computed.extend(texts) or compute(self, texts)
    )
    first = command("tickets.jsonl", "--ranker", "embedding", "--bare").records
    computed.clear()
    Path("labels.txt").write_text(Path("labels.txt").read_text() + "weather\n")
    assert command("tickets.jsonl", "--ranker", "embedding", "--bare").records == first
    assert computed == ["weather", *TICKETS.values()]
    for file in (tmp_path / "cache" / "embeddings").iterdir():
        file.write_bytes(b"damaged" * 99)
    assert command("tickets.jsonl", "--ranker", "embedding", "--bare").records == first


def test_a_job_that_is_dropped_leaves_the_model_ready(tiny_model):
    job = tiny_model.classify(LABELS, ["Hello"] * 50, ranker="none")
    answer = next(job).data
    mixed = tiny_model.generate(constrain.Regex("[ab]"), "Hi")  # shares steps with the searches
    assert next(job).data == answer
    job.close()
    assert mixed in "ab"
    assert [r.data for r in tiny_model.classify(LABELS, ["Hello"], ranker="none")] == [answer]
    assert not tiny_model.engine.loop().scheduler.running


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--choices", "gone.txt"], "gone.txt: No such file"),
        (
            ["--examples", "tickets.jsonl", "--data-column", "text"],
            "tickets.jsonl:1: 'I was .* not one of the labels",
        ),
        (["--ranker", "embedding", "--instructions", "Be brief"], "cannot follow instructions"),
        (["--embedding-model", "./gone"], "the model './gone' cannot be loaded"),
        (["--other", ""], "at least one character"),
        (["-o", "labels.txt"], "already reads or writes"),
    ],
)
def test_bad_input_stops_the_run_before_it_starts(command, flags, message):
    result = command("tickets.jsonl", *flags)
    assert (result.exit_code, result.records) == (2, [])
    assert re.search(message, result.stderr)


def test_the_python_example_in_the_manual_runs(capsys):
    (program,) = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs" / "classify.md").read_text("utf-8"), re.DOTALL
    )
    exec(program, {})
    assert capsys.readouterr().out.startswith("billing 0.")
