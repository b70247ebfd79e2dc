"""Learning labels: what measures and calibrates, and what the folder gives back."""

import json
from pathlib import Path

import numpy as np
import pytest
import torch
from safetensors.numpy import load_file, save_file

import constrain
from constrain.jobs.classify.head import Head
from constrain.learning import embedder_tuning, heads, labels, training
from constrain.learning.known import Known
from constrain.runtime.model import tuned_embedder
from constrain.runtime.model.tuned_embedder import PooledEncoder
from support import command, lines, write

pytestmark = pytest.mark.usefixtures("in_scratch_folder")

LABELS = ["money", "fault"]
KNOWN = [
    Known(f"{words} {thing}", label)
    for label, words in zip(LABELS, ["Refund the fee for", "An error crashes"], strict=True)
    for thing in ("my card", "the app", "our account", "this order", "his phone")
]


def learn(base, known=KNOWN, output="out", **options):
    return constrain.learn(LABELS, known, output, model=base, dtype="float32", **options)


def test_no_text_is_judged_by_a_network_or_a_head_that_learned_from_it(tiny_encoder, monkeypatch):
    taught, judged, steps, fit_head, views = [], [], embedder_tuning._Course.steps, heads.fit_head, Head.views
    fitted = []
    monkeypatch.setattr(
        embedder_tuning._Course, "steps", lambda self, done: taught.append(self.tokens) or steps(self, done)
    )
    monkeypatch.setattr(labels, "fit_head", lambda sample: fitted.append(sample.texts) or fit_head(sample))
    monkeypatch.setattr(
        Head, "views", lambda self, vectors, texts: judged.append(texts) or views(self, vectors, texts)
    )
    report, encoder = learn(tiny_encoder), PooledEncoder(str(tiny_encoder), None).encoder
    assert report["documents"]["kept_out"] == sum(map(len, judged)) == len(KNOWN)
    for tokens, texts, fold in zip(taught, fitted, judged, strict=False):
        assert not {*fold} & {*texts}
        assert not {tuple(encoder.tokens(text).ids) for text in fold} & {*map(tuple, tokens)}
    assert len(taught[-1]) == len(fitted[-1]) == len(KNOWN) + len(LABELS)


def test_a_text_has_no_say_in_its_own_confidence():
    random, head = np.random.default_rng(0), Head([], None, np.array([5.0, 5.0]), None)
    views, answers = random.random((20, 3, 2)), random.integers(3, size=20)
    scores = heads.cross_calibrated(head, views, answers)
    answers[0] = (answers[0] + 1) % 3
    changed = (heads.cross_calibrated(head, views, answers) != scores).any(1)
    assert (changed[0], changed[1]) == (False, True)


def test_a_models_own_labels_teach_but_neither_measure_nor_calibrate(tiny_encoder):
    own = [Known(known.text, known.data, is_checked=False) for known in KNOWN]
    report = learn(tiny_encoder, own, target_precision=0.6)
    assert (report["accuracy"]["after"], report["target"]["promised"]) == (None, False)
    assert load_file("out/head.safetensors")["mix"].tolist() == [20, 3]
    assert next(constrain.load("out").classify(None, "Refund the fee for it")).data == "money"


def test_the_folder_gives_back_the_network_that_was_tuned_even_after_a_stop(tiny_encoder, monkeypatch):
    results, tuned = [], labels.tuned
    monkeypatch.setattr(labels, "tuned", lambda *given: results.append(tuned(*given)) or results[-1])
    monkeypatch.setattr(training, "_SAVE_EVERY", 0)
    monkeypatch.setattr(embedder_tuning, "_RATE", 1e-2)

    def stop_halfway(stage, share):
        if stage == "Training" and share > 0.5:
            raise KeyboardInterrupt

    learn(tiny_encoder, output="unstopped")
    with pytest.raises(KeyboardInterrupt):
        learn(tiny_encoder, progress=stop_halfway)
    with pytest.warns(UserWarning, match="Carrying on"):
        learn(tiny_encoder)
    (embedder,) = constrain.load("out", dtype="float32").engine.learned_embedders
    wanted = results[0].embeddings[-1][: len(LABELS)]
    assert np.allclose(embedder.embed(LABELS), wanted, atol=2e-3)
    assert not np.allclose(PooledEncoder(str(tiny_encoder), None).embed(LABELS), wanted, atol=2e-2)
    files = [file for file in Path("out").rglob("*") if file.is_file()]
    assert {file.suffix for file in files} == {".json", ".md", ".safetensors"}
    assert not any(b"Refund" in file.read_bytes() for file in files)
    Path("out/embedders/0/encoder.safetensors").unlink()
    result = command("classify", "--model", "out", write("a.txt", "Hello"))
    assert (result.exit_code, "encoder.safetensors" in result.stderr) == (2, True)


def test_a_base_that_is_more_than_a_bert_gets_a_head_but_no_tuning(tiny_encoder):
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer.modules import Dense

    SentenceTransformer(str(tiny_encoder)).append(Dense(64, 64)).save("dense", create_model_card=False)
    assert learn("dense")["method"]["tuned_embedders"] is False
    assert next(constrain.load("out").classify(None, "An error crashes it")).data == "fault"


def test_no_more_weights_are_stored_than_there_is_room_for(tiny_encoder):
    network = PooledEncoder(str(tiny_encoder), None)
    network.tune_last(10_000)
    network.write(Path())
    assert sum(array.size for array in load_file("encoder.safetensors").values()) == 2 * (64 * 64 + 64)


def test_a_text_of_any_length_is_read_to_its_end(tiny_encoder, monkeypatch):
    monkeypatch.setattr(tuned_embedder, "_TOKENS_AT_ONCE", 16)
    network, texts = PooledEncoder(str(tiny_encoder), None), ["a " * 40, "\u200b", "a " * 39 + "b", "c"]
    vectors = network.embed(texts)
    assert np.allclose(vectors, [network.embed([text])[0] for text in texts], atol=1e-5)
    assert not np.allclose(vectors[0], vectors[2], atol=1e-3)
    assert network.embed([]).shape == (0, 64)


def test_a_folder_of_format_1_classifies_with_its_adapter(tiny_encoder):
    from peft import LoraConfig, get_peft_model
    from sentence_transformers import SentenceTransformer

    torch.manual_seed(0)
    network, texts = SentenceTransformer(str(tiny_encoder), device="cpu"), [known.text for known in KNOWN]
    config = LoraConfig(target_modules="all-linear", init_lora_weights=False)
    get_peft_model(network.transformers_model, config).save_pretrained("old/embedders/0")
    vectors = network.encode(texts, normalize_embeddings=True)
    head = {"0.mean": np.zeros(64), "0.stretch": np.eye(64), "0.centres": vectors[[0, -1]], "mix": [20, 0]}
    head |= {"spelling": np.zeros((4096, 2)), "floor": [0]}
    save_file({name: np.array(array, np.float32) for name, array in head.items()}, "old/head.safetensors")
    manifest = {"format_version": 1, "job": "classify", "bases": {str(tiny_encoder): None}, "scorer": None}
    manifest |= {"labels": dict.fromkeys(LABELS, ""), "schema_hashes": [], "lists_fields": True}
    write("old/constrain.json", json.dumps(manifest | {"min_confidence": 0.93}))
    rows = write("texts.jsonl", "".join(json.dumps({"text": text}) + "\n" for text in texts))
    records = lines(command("classify", "--model", "old", rows).stdout)
    shares, best = torch.tensor(20 * vectors @ vectors[[0, -1]].T).softmax(1).max(1)
    assert [record["data"] for record in records] == [LABELS[at] for at in best]
    assert [record["confidence"] for record in records] == pytest.approx(shares.tolist(), abs=1e-3)
