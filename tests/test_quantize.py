"""Quantized weights."""

import json

import pytest
import torch

import constrain
from constrain.runtime.cpu import linear
from support import SMOL, save_tiny_model

SCHEMA = {
    "type": "object",
    "properties": {
        "shop": {"type": "string"},
        "street": {"type": "string", "x-verbatim": False},  # so the model has something to write
        "total": {"type": "number"},
    },
    "required": ["shop", "street", "total"],
    "additionalProperties": False,
}

TEXTS = [
    'Shop: QUARRYMEAD "BEST" BAKERY LTD\nStreet: 1408 WIDDERSHINS LANE\nTotal: 1284.50',
    "Shop: Café Zéphyr\nStreet: 77 Rue des Alouettes,\nBâtiment 4\nTotal: 19.99",
]

on_x86 = pytest.mark.skipif(not linear.has_onednn(), reason="the kernels need AVX2")


@on_x86
def test_int8_keeps_the_packed_loop_and_the_answers(smol_model):
    model = constrain.load(SMOL, device="cpu", dtype="float32", quantize="int8")
    job = model.extract(SCHEMA, TEXTS)
    assert [one.data["total"] for one in job] == [
        one.data["total"] for one in smol_model.extract(SCHEMA, TEXTS)
    ]
    assert (job.report()["loop"], job.report()["quantize"]) == ("packed", "int8")


@pytest.mark.parametrize(("device", "mode"), [("cpu", "4bit"), ("cuda", "4bit"), ("cuda", "int8")])
def test_bitsandbytes_weights_give_valid_records(tmp_path, smol_tokenizer, device, mode):
    bitsandbytes = pytest.importorskip("bitsandbytes")
    if device == "cuda" and not torch.cuda.is_available():
        pytest.skip("no GPU")
    # Its kernels want whole blocks of 64 features.
    folder = save_tiny_model(
        tmp_path, "llama", smol_tokenizer, hidden_size=256, head_dim=64, intermediate_size=128
    )
    model = constrain.load(folder, device=device, quantize=mode)
    kind = bitsandbytes.nn.Linear4bit if mode == "4bit" else bitsandbytes.nn.Linear8bitLt
    assert any(isinstance(one, kind) for one in model.engine.loop().runner.network.modules())
    (record,) = model.extract(SCHEMA, TEXTS[:1], max_tokens=20)
    assert json.loads(record.text).keys() == SCHEMA["properties"].keys()


def test_an_unknown_quantization_is_refused(tiny_folder):
    with pytest.raises(constrain.ModelError, match="int8 or 4bit"):
        constrain.load(tiny_folder, quantize="int3")
