"""Drafts, kernels and quantization: what they may change, and what they may not."""

import json
import subprocess
import sys

import pytest
import torch

import constrain
from constrain.runtime import cpu
from constrain.runtime.cpu import linear
from constrain.runtime.cpu import rows as by_rows
from constrain.runtime.cpu.int8 import int8_product
from constrain.runtime.cpu.threads import compiled
from constrain.runtime.decoding.prompt_lookup import PromptLookup
from constrain.runtime.model.fusing import fuse_layers
from support import SMOL, save_tiny_model, tiny_network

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


@pytest.mark.parametrize(
    ("written", "guess"),
    [
        ('{"shop": "QUAR', "RYMEAD"),
        ('{"shop": "QUARRYMEAD', ' \\"BEST\\" BAKERY'),
        ('{"street": "1408 WIDDERSHINS', " LANE"),  # not past the end of the line
        ('{"shop": "S', ""),  # Shop or Street
        ("it was a BAK", ""),  # a short match in mid-text is an accident
        ("", ""),
    ],
)
def test_a_draft_is_what_the_document_says_next(written, guess):
    assert PromptLookup(TEXTS[0]).guess(written.encode()) == guess.encode()


@pytest.mark.parametrize("options", [{}, {"ground": False}, {"temperature": 0.8, "max_tokens": 25}])
def test_drafts_save_steps_and_change_no_output(smol_model, monkeypatch, options):
    runner, steps = smol_model.engine.loop().runner, []
    monkeypatch.setattr(runner, "step", lambda segments, step=runner.step: steps.append(1) or step(segments))

    def run():
        steps.clear()
        return list(smol_model.extract(SCHEMA, TEXTS, **{"max_tokens": 60} | options)), len(steps)

    drafted, fewer = run()
    monkeypatch.setattr(PromptLookup, "guess", lambda *_: b"")
    plain, more = run()
    assert [one.text for one in drafted] == [one.text for one in plain]
    for one, other in zip(drafted, plain, strict=True):
        assert [f.confidence for f in one.fields.values()] == pytest.approx(
            [f.confidence for f in other.fields.values()], abs=2e-3
        )
    assert fewer < more


@on_x86
@pytest.mark.parametrize("own_kernels", [False, True])
@pytest.mark.parametrize(("tokens", "features", "outputs"), [(1, 64, 16), (7, 30, 50), (700, 960, 33)])
def test_products_of_any_shape(monkeypatch, own_kernels, tokens, features, outputs):
    monkeypatch.setattr(cpu, "is_best", lambda: own_kernels and cpu.can_run())
    torch.manual_seed(0)
    rows, weight, bias = torch.randn(tokens, features), torch.randn(outputs, features), torch.randn(outputs)
    rows[0, 3] = 300  # as language models have them
    expected = torch.nn.functional.linear(rows, weight, bias)
    torch.testing.assert_close(linear.float32_product(weight, bias)(rows), expected, atol=1e-3, rtol=1e-4)
    for dtype in (torch.float32, torch.bfloat16, torch.float16):
        found = int8_product(weight.to(dtype), bias.to(dtype))(rows.to(dtype))
        assert found.dtype == dtype
        assert ((found - expected).norm(dim=1) / expected.norm(dim=1)).max() < 0.03


@pytest.mark.skipif(not cpu.can_run(), reason="the kernels need AVX2")
@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
@pytest.mark.parametrize("tokens", [0, 1, 70])
def test_fused_norms_and_gates(dtype, tokens):
    torch.manual_seed(0)
    values, gates = (torch.randn(1, tokens, 74) * torch.logspace(-2, 3, 37).repeat(2)).to(dtype).chunk(2, -1)
    weight, functions = torch.randn(37).to(dtype), torch.nn.functional
    expected = values.double() * functions.silu(gates.double())
    torch.testing.assert_close(
        by_rows.gated(values, gates), expected.to(dtype), atol=1e-5, rtol=1e-5 + torch.finfo(dtype).eps
    )
    expected = functions.rms_norm(values.double(), [37], weight.double(), 0.5)
    torch.testing.assert_close(by_rows.normalised(values, weight, 0.5), expected.to(dtype))


@on_x86
@pytest.mark.parametrize("architecture", ["llama", "granitemoehybrid"])
def test_every_linear_layer_gets_its_kernel_and_fusing_changes_no_score(architecture):
    network, tokens = tiny_network(architecture), torch.randint(300, (2, 21))
    with torch.inference_mode():
        expected = network(input_ids=tokens, use_cache=False).logits
        fuse_layers(network, by_rows)
        fused = {name.rpartition(".")[2] for name, one in network.named_modules() if "forward" in vars(one)}
        linear.use_fast_kernels(network)
        torch.testing.assert_close(
            network(input_ids=tokens, use_cache=False).logits, expected, atol=1e-4, rtol=1e-4
        )
    assert {"self_attn", "norm"} < fused
    assert fused & {"mlp", "shared_mlp"}
    assert not any(one.weight.numel() for one in network.modules() if isinstance(one, torch.nn.Linear))


@on_x86
def test_int8_keeps_the_packed_loop_and_the_answers(smol_model):
    model = constrain.load(SMOL, device="cpu", dtype="float32", quantize="int8")
    job = model.extract(SCHEMA, TEXTS)
    assert [one.data["total"] for one in job] == [
        one.data["total"] for one in smol_model.extract(SCHEMA, TEXTS)
    ]
    assert (job.report()["loop"], job.report()["quantize"]) == ("packed", "int8")


@pytest.mark.skipif(not cpu.can_run(), reason="the kernels need AVX2")
@pytest.mark.parametrize("has_avx512", [False, True])
@pytest.mark.parametrize("mode", [None, "int8"])
def test_no_kernel_is_left_for_the_first_document_to_compile(monkeypatch, tiny_folder, mode, has_avx512):
    monkeypatch.setattr(cpu, "is_best", lambda: not has_avx512)
    compiled.cache_clear()
    model = constrain.load(tiny_folder, device="cpu", dtype="float32", quantize=mode)
    after_loading = compiled.cache_info()
    list(model.extract(SCHEMA, TEXTS[:1], max_tokens=20))
    assert compiled.cache_info().hits > after_loading.hits
    assert compiled.cache_info().misses == after_loading.misses


def test_no_mask_kernel_is_left_for_the_first_document_to_compile(quick_folder):
    program = f"""
import constrain
from constrain.automaton.kernels import distinct, follow, set_bits, walk
model = constrain.load({str(quick_folder)!r}, device="cpu")
for texts in [], {TEXTS!r}:
    list(model.extract({SCHEMA!r}, texts, ground=False, max_tokens=30))
    print([len(kernel.signatures) for kernel in (distinct, follow, set_bits, walk)])
"""
    before, after = subprocess.check_output([sys.executable, "-c", program], text=True).splitlines()
    assert before == after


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
