"""`learn`, from the command to the use of its folder."""

import json
import shutil
from pathlib import Path

import pytest

import constrain
from constrain.learning import training
from constrain.results.learned import Learned
from support import EMBEDDER, SMOL, command, lines, save_tiny_model, write

pytestmark = pytest.mark.usefixtures("in_scratch_folder", "quick_learning")

SCHEMA = {
    "properties": {"who": {"type": "string", "maxLength": 8}, "desk": {"enum": ["north", "south"]}},
    "required": ["who", "desk"],
}
TUNING = {"method": "tune", "dtype": "float32"}
NAMES = ["Amal", "Boris", "Chloe", "Diego", "Edith", "Farid", "Greta", "Hugo", "Irene", "Jonas"]


def call(caller, callee, is_urgent):
    """Nothing but the known answers says that `who` is the second name, or which desk takes a call."""
    text = f"{caller} {'paged' if is_urgent else 'rang'} {callee}."
    return {"text": text, "data": {"who": callee, "desk": "south" if is_urgent else "north"}}


CALLS = [call(name, NAMES[at - 3], at % 2) for at, name in enumerate(NAMES)]


def jsonl(name, rows):
    return write(name, "".join(json.dumps(row) + "\n" for row in rows))


def learn(base, rows=CALLS, *flags):
    write("schema.json", json.dumps(SCHEMA))
    known = rows if isinstance(rows, str) else jsonl("known.jsonl", rows)
    return command("learn", "--schema", "schema.json", known, "-o", "learned", "--model", base, *flags)


@pytest.fixture(scope="module")
def tiny_learned(quick_folder, tiny_encoder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("learned") / "model"
    constrain.learn(SCHEMA, CALLS, folder, model=quick_folder, encoder=tiny_encoder, **TUNING)
    return folder


def test_a_real_model_learns_what_only_the_known_answers_show():
    result = learn(
        SMOL,
        CALLS,
        "--json",
        "--method",
        "tune",
        "--encoder",
        EMBEDDER,
        "--dtype",
        "float32",
        "--target-precision",
        "0.98",
    )
    assert result.exit_code == 0, result.output
    report = json.loads(result.stdout)
    assert report["accuracy"]["before"] < report["accuracy"]["after"]
    assert report["helped"]
    assert set(report["fields"]) == {"/who", "/desk"}
    assert "too few to promise 98%" in Path("learned/README.md").read_text()
    new = [call("Karim", "Laura", True), call("Mona", "Nils", False), call("Oscar", "Petra", True)]
    records = lines(command("extract", "--model", "learned", jsonl("new.jsonl", new)).stdout)
    assert [record["data"] for record in records] == [one["data"] for one in new]


def test_the_folder_has_safetensors_json_and_a_card_and_no_document_text(tiny_learned):
    files = sorted(tiny_learned.rglob("*"))
    assert {file.suffix for file in files} == {".json", ".md", ".safetensors"}
    assert not [name for name in NAMES for file in files if f"{name} ".encode() in file.read_bytes()]


def test_a_learned_model_brings_its_schema_and_threshold_and_the_user_may_replace_both(tiny_learned):
    shutil.copytree(tiny_learned, "moved")
    manifest = json.loads(Path("moved/constrain.json").read_text())
    write("moved/constrain.json", json.dumps(manifest | {"min_confidence": 0}))
    for flags, is_flagged in ([], False), (["--min-confidence", "1"], True):
        (record,) = lines(
            command("extract", "--model", "moved", write("a.txt", "Uma rang Vic."), *flags).stdout
        )
        assert (list(record["data"]), bool(record["review"])) == (["who", "desk"], is_flagged)
    model = constrain.load("moved", dtype="float32")
    assert next(model.extract(None, "Uma rang Vic.")).review == []
    reworded = {"description": "A call", **dict(reversed(SCHEMA.items()))}
    assert next(model.extract(reworded, "Uma rang Vic.")).review == []
    with pytest.warns(UserWarning, match="learned another schema"):
        assert next(model.extract({"type": "boolean"}, "Uma rang Vic.")).data in (True, False)


def test_a_folder_of_format_1_extracts_with_its_own_prompt_but_without_its_scorer_and_threshold(
    tiny_learned, computed
):
    shutil.copytree(tiny_learned, "old")
    current = json.loads(Path("old/constrain.json").read_text())
    scorer = {"start_weights": {"absent.cell": -0.073}, "value_weights": {"absent.date": 0.2}}
    manifest = {key: current[key] for key in ("job", "bases", "labels", "schema_hashes")}
    manifest |= {"format_version": 1, "min_confidence": 0, "lists_fields": False, "scorer": scorer}
    write("old/constrain.json", json.dumps(manifest))
    model = constrain.load("old", dtype="float32")
    (record,) = model.extract(None, "Uma rang Vic.", max_tokens=20)
    assert (list(record.data), model.engine.learned.min_confidence) == (["who", "desk"], None)
    assert "Extract JSON.<|im_end|>" in model.engine.checkpoint.tokenizer.decode(computed)


def test_a_folder_of_format_1_for_labels_keeps_its_threshold():
    manifest = {"format_version": 1, "job": "classify", "bases": {EMBEDDER: None}, "min_confidence": 0.93}
    manifest |= {"labels": {"a": "", "b": ""}, "schema_hashes": [], "lists_fields": True, "scorer": None}
    write("old/constrain.json", json.dumps(manifest))
    assert Learned.read("old").min_confidence == 0.93


@pytest.mark.parametrize("quantize", ["int8", "4bit"])
def test_a_learned_model_can_be_quantized(tiny_learned, quantize):
    result = command(
        "extract", "--model", tiny_learned, "--quantize", quantize, write("a.txt", "Uma rang Vic.")
    )
    assert [record["status"] for record in lines(result.stdout)] == ["ok"], result.output


def test_a_plain_peft_folder_changes_the_base_model_as_peft_does(quick_folder):
    import peft
    import torch
    from transformers import AutoModelForCausalLM

    from constrain.runtime.model.checkpoint import Checkpoint

    base, tokens = AutoModelForCausalLM.from_pretrained(quick_folder), torch.tensor([[5, 60, 700]])
    before = base(tokens).logits
    adapted = peft.get_peft_model(base, peft.LoraConfig(target_modules=["v_proj"], init_lora_weights=False))
    adapted.save_pretrained("plain")
    found = Checkpoint("plain").load_network(torch.device("cpu"), torch.float32)(tokens).logits
    assert torch.allclose(found, adapted(tokens).logits, atol=1e-4)
    assert not torch.allclose(found, before, atol=1e-2)


def test_resuming_notices_that_the_model_was_trained_again_in_place(tiny_learned, quick_folder):
    shutil.copytree(tiny_learned, "learned")
    run = ("extract", "--model", "learned", write("a.txt", "Uma rang Vic."), "-o", "out.jsonl", "--resume")
    assert [command(*run).exit_code for _ in range(2)] == [0, 0]
    assert learn(quick_folder, CALLS[:6], "--minutes", "0.001").exit_code == 0
    result = command(*run)
    assert (result.exit_code, "revision was" in result.stderr) == (2, True)


@pytest.mark.parametrize("stopped", ["Training", "Tuning"])
def test_learning_carries_on_after_a_stop_and_ends_with_the_same_weights(
    tiny_learned, quick_folder, monkeypatch, stopped
):
    monkeypatch.setattr(training, "_SAVE_EVERY", 0)
    shares = []

    def stop_halfway(stage, share):
        if stage == stopped and share > 0.5:
            raise KeyboardInterrupt

    def note(stage, share):
        shares.extend([share] * (stage == stopped))

    with pytest.raises(KeyboardInterrupt):
        constrain.learn(SCHEMA, CALLS, "out", model=quick_folder, progress=stop_halfway, **TUNING)
    with pytest.raises(constrain.ModelError, match="learning was stopped"):
        constrain.load("out")
    with pytest.warns(UserWarning, match="Starting over"), pytest.raises(constrain.ModelError):
        constrain.learn(SCHEMA, CALLS, "out", model="./mistyped")
    with pytest.warns(UserWarning, match="Carrying on"):
        constrain.learn(SCHEMA, CALLS[::-1], "out", model=quick_folder, progress=note, **TUNING)
    assert min(shares) > 0.5
    for name in ("adapter_model.safetensors", "encoder.safetensors"):
        assert Path("out", name).read_bytes() == (tiny_learned / name).read_bytes()


def test_every_bad_answer_is_named_before_any_model_is_loaded():
    rows = [*CALLS, {"text": "a", "data": {"who": 1, "desk": "north"}}, {"text": "b", "data": {"who": "b"}}]
    result = learn("no/such-model", rows)
    assert result.exit_code == 2
    assert [line.split()[0] for line in result.stderr.splitlines()[1:]] == [
        "known.jsonl:11:",
        "known.jsonl:12:",
    ]


@pytest.mark.parametrize(
    ("rows", "flags", "cause"),
    [
        (CALLS[:2] * 5, [], "at least 5 different documents"),
        (CALLS, ["--target-precision", "98"], "such as 0.98"),
        (CALLS, ["--minutes", "0"], "above 0"),
        (CALLS, ["--choices", "labels.txt"], "one of --schema and --choices"),
        (CALLS, ["-o", "."], "is no learned model"),
        (CALLS, [], "cannot be loaded"),
    ],
)
def test_what_cannot_work_is_refused_and_leaves_nothing(rows, flags, cause):
    result = learn("./missing", rows, *flags)
    assert (result.exit_code, cause in result.stderr, Path("learned").exists()) == (2, True, False)


def test_a_folder_with_a_users_own_files_is_not_written_to(quick_folder):
    write("learned/constrain.json", '{"mine": 1}')
    write("learned/README.md", "Mine")
    assert (learn(quick_folder).exit_code, Path("learned/README.md").read_text()) == (2, "Mine")


def test_a_model_for_another_schema_is_replaced_only_with_overwrite(tiny_learned, quick_folder):
    shutil.copytree(tiny_learned, "learned")
    Path("learned/.unfinished").mkdir()  # a stopped attempt does not open the way
    rows = [row | {"data": {"who": row["data"]["who"]}} for row in CALLS]
    other = {"properties": {"who": SCHEMA["properties"]["who"]}, "required": ["who"]}
    line = ["learn", "--schema", json.dumps(other), jsonl("who.jsonl", rows), "-o", "learned"]
    line += ["--model", quick_folder, "--minutes", "0.001"]
    result = command(*line)
    assert (result.exit_code, "--overwrite" in result.stderr) == (2, True)
    with pytest.raises(constrain.InputError, match="another schema"):
        constrain.learn(["a", "b"], [], "learned")
    assert Path("learned/constrain.json").read_text() == (tiny_learned / "constrain.json").read_text()
    assert command(*line, "--overwrite").exit_code == 0
    assert Learned.read("learned").knows(constrain.JsonSchema(other))


def test_a_model_for_other_labels_is_not_replaced():
    Path("old").mkdir()
    Learned(folder=Path("old"), job="classify", bases={EMBEDDER: None}, labels={"a": "", "b": ""}).write()
    for other in (["a", "b", "c"], SCHEMA):
        with pytest.raises(constrain.InputError, match="other labels"):
            constrain.learn(other, [], "old")
    with pytest.raises(constrain.InputError, match="at least 5"):
        constrain.learn(["b", "a"], [{"text": "one", "data": "a"}], "old")


def test_values_that_the_model_writes_by_itself_can_be_learned(quick_folder):
    schema = {
        "properties": {"to": {"type": ["string", "array", "null"], "items": {"enum": NAMES}, "maxItems": 1}}
    }
    known = [{"text": one["text"], "data": {"to": [one["data"]["who"]]}} for one in CALLS]
    report = constrain.learn(schema, known, "out", model=quick_folder, minutes=0.001, method="tune")
    assert (report["accuracy"]["values"], report["doubtful_answers"]) == (2, [])


def test_a_model_without_plain_attention_is_refused(smol_tokenizer):
    result = learn(
        save_tiny_model(Path("mamba"), "mamba", smol_tokenizer),
        CALLS,
        "--method",
        "tune",
        "--minutes",
        "0.001",
    )
    assert (result.exit_code, "cannot be trained" in result.stderr) == (2, True)


def test_the_unchecked_records_of_a_run_teach_but_measure_nothing(quick_folder):
    write("schema.json", json.dumps(SCHEMA))
    flags = ("--model", quick_folder, "--min-confidence", "0", "-o", "run.jsonl")
    command("extract", "--schema", "schema.json", jsonl("calls.jsonl", CALLS), *flags)
    records = lines(Path("run.jsonl").read_text())
    records[0]["review"] = [{"pointer": "", "reason": "partly_read"}]
    jsonl("calls.jsonl", CALLS[:-1])
    result = learn(
        quick_folder, jsonl("run.jsonl", records), jsonl("checked.jsonl", CALLS[1:2]), "--minutes", "0.001"
    )
    for words in (
        "in doubt as a whole: 1",
        "gone or has changed",
        "7 of the answers are model-labelled",
        "has not been measured",
    ):
        assert words in result.stderr


@pytest.mark.parametrize(
    ("manifest", "cause"),
    [('{"format_version": 99}', "a later version"), ("[", "damaged"), (None, "`extract`")],
)
def test_a_folder_that_cannot_serve_says_why(tiny_learned, manifest, cause):
    shutil.copytree(tiny_learned, "copy")
    if manifest:
        write("copy/constrain.json", manifest)
    result = command("classify", "--model", "copy", write("a.txt", "Hello"))
    assert (result.exit_code, cause in result.stderr) == (2, True)


def test_labels_are_learned_and_those_without_examples_still_work():
    topics = {
        "queue 1": ["I was charged twice", "Refund my payment", "The invoice is wrong", "Why this fee?"],
        "queue 2": ["The app crashes", "I get an error at login", "The screen freezes", "A bug in search"],
    }
    known = [{"text": text, "data": label} for label, texts in topics.items() for text in texts]
    write("labels.txt", "queue 1\nqueue 2\nparcel delivery\n")
    result = command(
        "learn",
        "--choices",
        "labels.txt",
        jsonl("known.jsonl", known),
        "-o",
        "out",
        "--model",
        EMBEDDER,
        "--minutes",
        "0.02",
    )
    assert result.exit_code == 0, result.output
    texts = ["My bill is too high", "The program stops working", "When will my parcel be delivered?"]
    records = lines(
        command("classify", "--model", "out", jsonl("new.jsonl", [{"text": one} for one in texts])).stdout
    )
    assert [record["data"] for record in records] == ["queue 1", "queue 2", "parcel delivery"]
    model = constrain.load("out")
    others = model.classify(["weather forecast", "queue 2"], ["Will it rain tomorrow?", texts[1]])
    assert [record.data for record in others] == ["weather forecast", "queue 2"]
    with pytest.raises(constrain.InputError, match="cannot honour --ranker"):
        model.classify(None, texts, ranker="none")
    with pytest.raises(constrain.ModelError, match="learned for `classify`"):
        model.extract(SCHEMA, texts)
