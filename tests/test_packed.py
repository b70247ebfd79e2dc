"""Packed steps against a plain forward pass."""

import random
from itertools import islice

import numpy as np
import pytest
import torch
from transformers import AutoModelForCausalLM

from constrain.runtime import cpu
from constrain.runtime.attention import grouped
from constrain.runtime.attention.avx2 import Avx2Attention
from constrain.runtime.cpu import rows
from constrain.runtime.cpu.linear import use_fast_kernels
from constrain.runtime.model.fusing import fuse_layers
from constrain.runtime.model.runner import PackedRunner
from constrain.runtime.model.trial import try_packing
from constrain.runtime.scheduling.kv_pool import NO_SLOTS, KVPool
from constrain.runtime.scheduling.scheduler import Scheduler, Segment
from support import ARCHITECTURES, SMOL, UNPACKABLE, tiny_network
from test_scheduler import Request


@torch.inference_mode()
def plain(network, tokens):
    return network(input_ids=torch.tensor([tokens], device=network.device)).logits[0].log_softmax(-1)


def cpu_runner(network, capacity):
    if cpu.can_run():
        fuse_layers(network, rows)
    use_fast_kernels(network)
    assert try_packing(network)
    return PackedRunner(network, capacity)


def check_any_batch(network, settings, tolerance, make_runner=cpu_runner, lengths=(11, 4, 9, 30, 17, 215)):
    """`lengths` are those of a shared prefix, and of each text after it."""
    rng = random.Random(0)
    prefix = rng.choices(range(3, 300), k=lengths[0])
    texts = [prefix + rng.choices(range(3, 300), k=length) for length in lengths[1:]]
    expected = [plain(network, text) for text in texts]
    runner = make_runner(network, 900)
    for batch_size, step_tokens in settings:
        scheduler = Scheduler(KVPool(900), batch_size, step_tokens)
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


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_tiny_models_match_a_plain_pass_whatever_the_batch(architecture):
    check_any_batch(tiny_network(architecture), [(1, 1000), (2, 7), (5, 40), (5, 1000)], 1e-4)


def test_smollm2_matches_a_plain_pass():
    network = AutoModelForCausalLM.from_pretrained(SMOL, dtype=torch.float32)
    check_any_batch(network, [(2, 50), (5, 1000)], 1e-3, lengths=(11, 4, 9, 70))


@pytest.mark.parametrize("architecture", ["llama", "mistral"])
@pytest.mark.parametrize("gathered", [{"cpu": 1024}, {}])
def test_the_kernels_of_other_processors_match_too(monkeypatch, architecture, gathered):
    monkeypatch.setattr(cpu, "can_run", lambda: False)
    monkeypatch.setattr(grouped, "_GATHERED_KEYS", gathered)
    check_any_batch(tiny_network(architecture), [(5, 40), (5, 1000)], 1e-4)


@pytest.mark.skipif(not cpu.can_run(), reason="the kernel needs AVX2")
def test_attention_in_bfloat16_is_that_of_float32_rounded():
    torch.manual_seed(0)
    plan = Avx2Attention([Segment([0] * 150, np.arange(170)[::-1], 0), Segment([0], np.arange(90, 200), 0)])
    query, (keys, values) = (
        torch.randn(6, 151, 12).bfloat16().transpose(0, 1),
        torch.randn(2, 200, 2, 12).bfloat16(),
    )
    expected = plan.attend(query.float().contiguous(), keys.float(), values.float(), 0.3)
    assert torch.equal(plan.attend(query, keys, values, 0.3), expected.bfloat16())


def test_rounding_does_not_fail_the_trial():
    assert try_packing(AutoModelForCausalLM.from_pretrained(SMOL, dtype=torch.bfloat16))


def test_granite_is_packed_by_its_layers_whatever_its_class_says(monkeypatch):
    plain_granite = tiny_network("granitemoehybrid")
    monkeypatch.setattr(type(plain_granite), "_is_stateful", True, raising=False)  # as in transformers 5.17
    assert try_packing(plain_granite)
    hybrid = tiny_network("granitemoehybrid", layer_types=["mamba", "attention"], mamba_d_state=4)
    hybrid.config.layer_types = None  # some models do not list their layers
    assert try_packing(hybrid) is None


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
    assert try_packing(network) is None
    assert torch.equal(plain(network, [4, 5, 6]), before)


@pytest.mark.skipif(not cpu.can_run(), reason="the kernel needs AVX2")
@pytest.mark.parametrize("seed", range(20))
def test_branches_that_attend_together_see_their_ancestors_and_no_sibling(seed):
    rng, free = random.Random(seed), iter(np.random.default_rng(seed).permutation(4000))
    torch.manual_seed(seed)
    paths, segments = [[*islice(free, rng.choice([0, 30, 700]))]], []
    for _ in range(rng.randint(1, 20)):
        parent, new = rng.choice(paths), rng.choice([1, 1, 2, 5, 5, 140])
        paths.append([*parent[: len(parent) - rng.choice([0, 0, 2, 25])], *islice(free, new)])
        segments.append(Segment([0] * new, np.array(paths[-1]), 0))
    query, (keys, values) = (
        torch.randn(sum(len(one.tokens) for one in segments), 6, 16),
        torch.randn(2, 4000, 2, 16),
    )
    expected = grouped.GroupedAttention(segments, query.device).attend(
        query, keys, values, 0.25, None, None, None
    )
    torch.testing.assert_close(Avx2Attention(segments).attend(query, keys, values, 0.25), expected)
