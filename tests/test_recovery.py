"""Steps that fail, and documents that hold others up."""

import pytest
import torch

import constrain
from support import save_tiny_model

SCHEMA = {"type": "string", "maxLength": 10}
TEXTS = [f"Document {n} " * 8 for n in range(12)]


@pytest.fixture(scope="module", params=["llama", "bloom"], ids=["packed", "padded"])
def folder(request, tmp_path_factory, smol_tokenizer):
    return save_tiny_model(tmp_path_factory.mktemp("model"), request.param, smol_tokenizer)


def failing(folder, error, when):
    model = constrain.load(folder, device="cpu", dtype="float32")
    loop = model.engine.loop()
    expected = [record.data for record in model.extract(SCHEMA, TEXTS)]

    def hook(_, arguments):
        if when(arguments[0]):
            raise error

    getattr(loop, "runner", loop).network.get_input_embeddings().register_forward_pre_hook(hook)
    return model, expected


def test_out_of_memory_shrinks_the_steps(folder):
    model, expected = failing(
        folder, torch.OutOfMemoryError("CUDA out of memory"), lambda ids: ids.numel() > 130
    )
    assert [record.data for record in model.extract(SCHEMA, TEXTS)] == expected


@pytest.mark.parametrize(
    ("error", "code"), [(IndexError("bad"), "model_failed"), (MemoryError(), "out_of_memory")]
)
def test_a_document_that_fails_alone_takes_no_other_with_it(folder, smol_tokenizer, error, code):
    (poison,) = smol_tokenizer.encode(" poison")
    model, expected = failing(folder, error, lambda ids: poison in ids)
    records = list(model.extract(SCHEMA, [*TEXTS[:5], "Some poison", *TEXTS[5:]]))
    assert records.pop(5).error.code == code
    assert [record.data for record in records] == expected


def test_a_device_that_always_fails_ends_the_run(folder):
    model, _ = failing(folder, RuntimeError("device lost"), lambda _: True)
    with pytest.raises(RuntimeError, match="device lost"):
        list(model.extract(SCHEMA, TEXTS * 3))


def test_a_slow_document_holds_up_a_bounded_number_and_they_can_be_saved(tiny_model, monkeypatch):
    monkeypatch.setattr("constrain.jobs.job._MOST_PENDING", 20)
    taken = []

    def rows():
        for n in range(1000):
            taken.append(n)
            schema = {"type": "string", "minLength": 400, "maxLength": 400} if n == 1 else {"type": "boolean"}
            yield constrain.Document(str(n), "Text", columns={"schema": schema})

    job = tiny_model.extract(None, rows(), schema_column="schema")
    assert [next(job).id, next(job).id] == ["0", "1"]
    assert len(taken) == 21
    assert [record.id for record in job.abandon()] == [str(n) for n in range(2, 21)]
