"""The trainer, against plain forward and backward passes of transformers."""

import sys
from copy import deepcopy
from functools import partial
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
import torch

from constrain.learning import batches, language_model
from constrain.learning.batches import Batch
from constrain.learning.examples import TrainingExample
from constrain.learning.lora import with_adapter
from constrain.learning.training import TrainingStep, train
from support import tiny_network


def examples_with_a_prefix(shared, lengths):
    rng = Random(0)
    prefix = rng.choices(range(3, 300), k=shared)
    texts = [prefix + rng.choices(range(3, 300), k=length) for length in lengths]
    return [TrainingExample(tokens, [len(tokens) - back for back in (4, 2, 1)]) for tokens in texts]


def trainable(network):
    checkpoint = SimpleNamespace(load_network=lambda *_: network)
    engine = SimpleNamespace(dtype=torch.float32, device=torch.device("cpu"), checkpoint=checkpoint)
    return language_model.trainable(engine, "tiny", None, None)


def fast_and_plain(architecture, examples):
    """The losses and the gradients of each. The adapter is random, since a new one has few gradients."""
    network = tiny_network(architecture)
    plain, fast = with_adapter(deepcopy(network), "tiny", None, "CAUSAL_LM"), trainable(network)
    expected = []
    for adapted in (fast, plain):
        torch.manual_seed(1)
        for weight in (weight for weight in adapted.parameters() if weight.requires_grad):
            weight.data.normal_(std=0.05)
    for tokens, choices in examples:
        log_probs = plain(torch.tensor([tokens])).logits[0].log_softmax(-1)
        expected += [-log_probs[at - 1, tokens[at]] for at in choices]
    for adapted, losses in ((fast, Batch(examples).losses(fast)), (plain, torch.stack(expected))):
        weights = [weight for weight in adapted.parameters() if weight.requires_grad]
        yield losses, torch.cat([part.flatten() for part in torch.autograd.grad(losses.mean(), weights)])


@pytest.fixture
def unrounded(monkeypatch):
    """Exact products in place of those in int8, so that a small fault cannot pass for rounding."""

    def product(weight, bias):
        return partial(torch.nn.functional.linear, weight=weight.clone(), bias=bias)

    monkeypatch.setattr(language_model, "int8_product", product)


@pytest.mark.usefixtures("unrounded")
@pytest.mark.parametrize(
    ("architecture", "shared", "lengths"),
    [
        *((name, 70, [5, 100, 58]) for name in ("llama", "granitemoehybrid", "qwen3", "gemma")),
        *((name, 7, [5, 12]) for name in ("mistral", "gemma2", "gemma3_text")),
        ("llama", 0, [5, 9]),
        ("llama", 0, [130]),
    ],
)
def test_a_batch_gives_the_losses_and_gradients_of_its_examples_read_one_by_one(
    architecture, shared, lengths
):
    fast, plain = fast_and_plain(architecture, examples_with_a_prefix(shared, lengths))
    torch.testing.assert_close(fast, plain, atol=2e-4, rtol=1e-3)


@pytest.mark.usefixtures("unrounded")
def test_a_large_batch_that_is_computed_twice_gives_the_same(monkeypatch):
    monkeypatch.setattr(batches, "_LARGEST_PLAIN", 10)
    torch.testing.assert_close(
        *fast_and_plain("llama", examples_with_a_prefix(7, [5, 12])), atol=2e-4, rtol=1e-3
    )


def test_int8_changes_the_losses_and_the_direction_of_the_gradient_little():
    fast, plain = fast_and_plain("granitemoehybrid", examples_with_a_prefix(70, [5, 100, 58]))
    torch.testing.assert_close(fast[0], plain[0], atol=0.3, rtol=0)
    assert torch.cosine_similarity(fast[1], plain[1], 0) > 0.97


def test_the_prefix_is_computed_once():
    assert len(Batch(examples_with_a_prefix(70, [5, 100]))) == 70 + 4 + 99


@pytest.mark.parametrize("workers", [1, 2])
def test_training_takes_every_step_and_lowers_the_loss(workers, tmp_path):
    network, batch = trainable(tiny_network("llama")), Batch(examples_with_a_prefix(7, [5, 12]))
    shares, threads = [], torch.get_num_threads()

    def loss(network):
        return batch.losses(network).mean()

    def steps(done):
        return (TrainingStep([loss], (at + 1) / 30) for at in range(round(30 * done), 30))

    before = loss(network).item()
    assert train(network, steps, 0.01, 600, tmp_path, shares.append, workers) == 1
    assert (len(shares), shares[-1], sorted(shares)) == (30, 1, shares)
    assert loss(network).item() < before / 2
    assert torch.get_num_threads() == threads


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_a_restored_state_leaves_its_file_unmapped_so_that_windows_can_replace_it(tmp_path):
    network, mapped = torch.nn.Linear(2, 1), []

    def steps(done):
        mapped.append(str(tmp_path) in Path("/proc/self/maps").read_text())
        yield TrainingStep([lambda network: network(torch.ones(2)).sum()], done + 0.5)

    shares = [train(network, steps, 0.1, 60, tmp_path, lambda _: None) for _ in range(2)]
    assert (shares, mapped) == ([0.5, 1], [False, False])
