"""Packed steps against a plain forward pass."""

import random

import numpy as np
import pytest
import torch
from torch.nn.functional import scaled_dot_product_attention as attend
from transformers import AutoModelForCausalLM

from constrain.runtime import cpu
from constrain.runtime.attention import avx2 as in_pool
from constrain.runtime.attention import grouped, varlen
from constrain.runtime.cpu.linear import use_fast_kernels
from constrain.runtime.model.fusing import fuse_layers
from constrain.runtime.model.runner import PackedRunner, packed_slot_bytes
from constrain.runtime.scheduling.kv_pool import NO_SLOTS, KVPool
from constrain.runtime.scheduling.scheduler import Scheduler, Segment
from support import ARCHITECTURES, SMOL, UNPACKABLE, tiny_network
from test_scheduler import Request

DEVICES = [
    "cpu",
    pytest.param("cuda", marks=pytest.mark.skipif(not torch.cuda.is_available(), reason="no GPU")),
]


@torch.inference_mode()
def plain(network, tokens):
    return network(input_ids=torch.tensor([tokens], device=network.device)).logits[0].log_softmax(-1)


def check_any_batch(network, settings, tolerance):
    rng = random.Random(0)
    prefix = rng.choices(range(3, 300), k=11)
    texts = [prefix + rng.choices(range(3, 300), k=length) for length in (4, 9, 30, 17, 215)]
    expected = [plain(network, text) for text in texts]
    fuse_layers(network)
    use_fast_kernels(network)
    assert packed_slot_bytes(network)
    for batch_size, step_tokens in settings:
        scheduler, runner = Scheduler(KVPool(900), batch_size, step_tokens), PackedRunner(network, 900)
        requests = {Request(text[:-3], len(text)): index for index, text in enumerate(texts)}
        scheduler.waiting.extend(requests)
        while scheduler.waiting or scheduler.running:
            planned = scheduler.plan()
            found = runner.step([segment._replace(outputs=len(segment.tokens)) for _, segment in planned])
            wanted = [expected[requests[r]][len(c.slots) - len(c.tokens) : len(c.slots)] for r, c in planned]
            torch.testing.assert_close(found, torch.cat(wanted), atol=tolerance, rtol=0)
            for request in (request for request, segment in planned if segment.outputs):
                if len(request.tokens) == request.final_length:
                    scheduler.remove(request)
                else:
                    request.tokens = texts[requests[request]][: len(request.tokens) + 2]


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_tiny_models_match_a_plain_pass_whatever_the_batch(architecture, device):
    check_any_batch(tiny_network(architecture).to(device), [(1, 1000), (2, 7), (5, 40), (5, 1000)], 1e-4)


def test_smollm2_matches_a_plain_pass():
    check_any_batch(
        AutoModelForCausalLM.from_pretrained(SMOL, dtype=torch.float32), [(2, 50), (5, 1000)], 1e-3
    )


@pytest.mark.parametrize("architecture", ["llama", "mistral"])
@pytest.mark.parametrize("gathered", [{"cpu": 1024}, {}])
def test_the_kernels_of_other_processors_match_too(monkeypatch, architecture, gathered):
    monkeypatch.setattr(cpu, "can_run", lambda: False)
    monkeypatch.setattr(grouped, "_GATHERED_KEYS", gathered)
    check_any_batch(tiny_network(architecture), [(5, 40), (5, 1000)], 1e-4)


@pytest.mark.skipif(not cpu.can_run(), reason="the kernel needs AVX2")
def test_attention_in_bfloat16_is_that_of_float32_rounded():
    torch.manual_seed(0)
    plan = in_pool.Plan([Segment([0] * 150, np.arange(170)[::-1], 0), Segment([0], np.arange(90, 200), 0)])
    query, (keys, values) = (
        torch.randn(6, 151, 12).bfloat16().transpose(0, 1),
        torch.randn(2, 200, 2, 12).bfloat16(),
    )
    expected = plan.attend(query.float().contiguous(), keys.float(), values.float(), 0.3)
    assert torch.equal(plan.attend(query, keys, values, 0.3), expected.bfloat16())


@pytest.mark.parametrize("aligns_at_end", [True, False])
def test_a_variable_length_kernel_is_used_only_if_it_passes_its_trial(monkeypatch, aligns_at_end):
    calls = []

    def kernel(query, keys, values, queries, contexts, most_queries, longest, *, scale, **_):
        calls.append(len(query))
        assert (queries.diff().max(), contexts.diff().max()) == (most_queries, longest)
        parts = [query.tensor_split(queries[1:-1].long())]
        parts += [one.tensor_split(contexts[1:-1].long()) for one in (keys, values)]
        outputs = []
        for q, k, v in zip(*parts, strict=True):
            mask = torch.ones(len(q), len(k)).tril((len(k) - len(q)) * aligns_at_end).bool()
            heads = (one.transpose(0, 1) for one in (q, k, v))
            outputs.append(attend(*heads, mask, scale=scale, enable_gqa=True).transpose(0, 1))
        return torch.cat(outputs)

    def serves(query, values):
        return varlen.is_sound(query.device, query.dtype, query.shape[1:], values.shape[1:])

    monkeypatch.setattr(cpu, "can_run", lambda: False)
    monkeypatch.setattr(torch.nn.attention.varlen, "varlen_attn", kernel)
    monkeypatch.setattr(varlen.Plan, "serves", serves)
    varlen.is_sound.cache_clear()
    check_any_batch(tiny_network("llama"), [(5, 40)], 1e-4)
    assert (len(calls) > 1) == aligns_at_end


def test_rounding_does_not_fail_the_trial():
    assert packed_slot_bytes(AutoModelForCausalLM.from_pretrained(SMOL, dtype=torch.bfloat16))


def test_fork_truncate_and_embeddings():
    network, pool = tiny_network("llama"), KVPool(20)
    expected = plain(network, [5, 6, 7, 20, 21])
    runner = PackedRunner(network, pool.capacity)
    parent = pool.extend(NO_SLOTS, 5)
    assert runner.step([Segment([5, 6, 7, 8, 9], parent, 0)]).shape[0] == 0
    child = pool.extend(pool.truncate(pool.fork(parent), 3), 2)
    embeddings = network.get_input_embeddings()(torch.tensor([20, 21]))
    torch.testing.assert_close(runner.step([Segment([0, 0], child, 2)], embeddings), expected[3:])


@pytest.mark.parametrize("architecture", UNPACKABLE)
def test_other_architectures_are_recognised_and_left_as_they_were(architecture):
    network = tiny_network(architecture)
    before = plain(network, [4, 5, 6])
    assert packed_slot_bytes(network) is None
    assert torch.equal(plain(network, [4, 5, 6]), before)
