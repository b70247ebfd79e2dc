"""The bundled extraction adapter. Most tests put a tiny random one in its place."""

import json
from types import SimpleNamespace

import peft
import pytest
import torch
from safetensors.torch import load_file
from transformers import AutoModelForCausalLM

import constrain
from constrain.evaluation.score import score
from constrain.jobs.job import Job
from constrain.results.learned import ADAPTER, ADAPTER_CONFIG
from constrain.runtime.model import adapters
from constrain.runtime.model.checkpoint import Checkpoint
from constrain.runtime.model.defaults import SMALL_MODEL
from constrain.serve.chat import ChatForm
from constrain.serve.replying import Replying
from support import command, extracted, lines, write

SCHEMA, TEXT = "shop, paid bool", "Nile Stores, paid"


def loaded(folder):
    return constrain.load(folder, device="cpu", dtype="float32")


def reading(model, **options):
    record = extracted(model, SCHEMA, TEXT, max_tokens=20, **options)
    return record.text, {at: round(field.confidence, 3) for at, field in record.fields.items()}


@pytest.fixture(scope="module")
def adapter_folder(quick_folder, tmp_path_factory):
    torch.manual_seed(0)
    config = peft.LoraConfig(r=16, lora_alpha=32, target_modules="all-linear", init_lora_weights=False)
    adapted = peft.get_peft_model(AutoModelForCausalLM.from_pretrained(quick_folder), config)
    adapted.save_pretrained(folder := tmp_path_factory.mktemp("adapter"))
    return folder


@pytest.fixture(scope="module")
def plain(quick_folder):
    """It is loaded before any adapter is bundled for it."""
    return loaded(quick_folder)


@pytest.fixture
def bundled(plain, quick_folder, adapter_folder, monkeypatch):
    """The same model, with the tiny adapter bundled for it."""
    monkeypatch.setattr(adapters, "BUNDLED", adapter_folder)
    monkeypatch.setattr("constrain.learning.adapter.BUNDLED", adapter_folder)
    monkeypatch.setattr("constrain.runtime.model.checkpoint.SMALL_REVISION", quick_folder.name)
    return loaded(quick_folder)


@pytest.mark.usefixtures("bundled")
def test_it_is_merged_as_peft_merges_it(quick_folder, adapter_folder):
    base, ours, theirs = (AutoModelForCausalLM.from_pretrained(quick_folder) for _ in range(3))
    ours, theirs = adapters.with_bundled(ours), adapters.merged(theirs, adapter_folder)
    torch.testing.assert_close(ours.state_dict(), theirs.state_dict())
    assert not torch.allclose(*(network.model.layers[0].mlp.up_proj.weight for network in (base, ours)))


def test_extract_uses_it_unless_it_is_turned_off(bundled, plain, adapter_folder):
    assert reading(bundled) == reading(loaded(adapter_folder)) != reading(plain)
    assert reading(bundled, adapter=False) == reading(plain)


@pytest.mark.usefixtures("in_scratch_folder")
def test_the_command_can_turn_it_off(bundled, plain, quick_folder):
    def data(*flags):
        given = "--schema", SCHEMA, write("a.txt", TEXT), "--model", quick_folder, "--dtype", "float32"
        return lines(command("extract", *given, "--max-tokens", 20, *flags).stdout)[0]["data"]

    assert [data(), data("--no-adapter")] == [json.loads(reading(model)[0]) for model in (bundled, plain)]


def test_generate_classify_and_the_chat_route_do_not_meet_it(bundled, plain):
    def answers(model):
        reading(model)
        form = ChatForm(messages=[{"role": "user", "content": TEXT}], max_tokens=20)
        task = Replying(form.conversation(), SimpleNamespace(model=model), lambda _: None)
        records = [
            *model.generate_records(constrain.load_schema(SCHEMA), TEXT, max_tokens=20),
            *model.classify(["paid", "open"], TEXT, ranker="none"),
            *Job(model.driver(), task, [task.document]),
        ]
        assert all(record.is_valid for record in records)
        return [(record.text, record.fields) for record in records]

    assert answers(bundled) == answers(plain)


@pytest.mark.usefixtures("bundled")
@pytest.mark.usefixtures("quick_learning")
def test_learning_goes_on_from_it_and_the_learned_model_does_not_get_it_twice(
    quick_folder, adapter_folder, tmp_path
):
    known = [{"text": f"Invoice {number}", "data": {"paid": number % 2 == 0}} for number in range(5)]
    constrain.learn("paid bool", known, tmp_path / "out", model=quick_folder, minutes=0.001, method="tune")
    learned, start = (load_file(folder / ADAPTER) for folder in (tmp_path / "out", adapter_folder))
    torch.testing.assert_close(learned, start, atol=0.02, rtol=0)
    model = loaded(tmp_path / "out")
    with pytest.warns(UserWarning, match="learned another schema"):
        assert reading(model) == reading(model, adapter=False)


def test_the_real_one_takes_at_most_15_mb():
    assert {ADAPTER, ADAPTER_CONFIG} <= {path.name for path in adapters.BUNDLED.iterdir()}
    assert sum(path.stat().st_size for path in adapters.BUNDLED.iterdir()) <= 15e6


def test_the_default_model_reads_the_bundled_samples_and_a_denial():
    try:
        Checkpoint(SMALL_MODEL)
    except constrain.ModelError as error:
        pytest.skip(str(error))
    model, accuracies = constrain.load(SMALL_MODEL, device="cpu"), {}
    for name in ("order", "booking"):
        examples = list(constrain.read_examples(f"sample:{name}"))
        records = dict(enumerate(model.extract(name, [example.text for example in examples], max_tokens=400)))
        known = {
            at: json.loads(json.dumps(example.data, default=float)) for at, example in enumerate(examples)
        }
        assert {record.status for record in records.values()} == {"ok"}
        accuracies[name] = score(known, {at: record.data for at, record in records.items()}, records)[
            "accuracy"
        ]
    status = extracted(model, "status (paid|open)", "This invoice has not been paid yet.").data["status"]
    assert (min(accuracies.values()) >= 0.7, status) == (True, "open"), accuracies
