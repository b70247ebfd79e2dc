"""The CPU's kernels, against plain torch."""

import pytest
import torch

from constrain.runtime import cpu
from constrain.runtime.cpu import linear
from constrain.runtime.cpu import rows as by_rows
from constrain.runtime.cpu.int8 import int8_product
from constrain.runtime.model.fusing import fuse_layers
from support import tiny_network

on_x86 = pytest.mark.skipif(not linear.has_onednn(), reason="the kernels need AVX2")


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
