"""Requests whose tokens form a tree, against plain forward passes."""

import random
from math import inf

import pytest
import torch

from constrain.runtime.decoding.label_search import Goal, LabelSearch
from constrain.runtime.decoding.label_tree import LabelTree
from constrain.runtime.model.runner import PackedRunner
from constrain.runtime.scheduling.kv_pool import KVPool
from constrain.runtime.scheduling.loops import PackedLoop
from constrain.runtime.scheduling.padded import PaddedLoop
from constrain.runtime.scheduling.scheduler import Scheduler
from support import tiny_network

ENDS = [2, 3]


def random_spellings(rng, count):
    """From few tokens, so that labels share beginnings, and some are the beginning of others."""
    found = {tuple(rng.choices(range(10, 14), k=rng.choice([1, 2, 3, 9]))) for _ in range(count)}
    return [list(tokens) for tokens in sorted(found, key=lambda _: rng.random())]


@torch.inference_mode()
def plain_score(network, prompt, tokens, ends):
    log_probs = network(torch.tensor([prompt + tokens])).logits[0, len(prompt) - 1 :].log_softmax(-1)
    return float(log_probs[range(len(tokens)), tokens].sum() + log_probs[-1, ends].logsumexp(0))


def finish(loop, searches):
    for search in searches:
        loop.submit(search)
    while not all(search.stop for search in searches):
        loop.step()


def packed(architecture, capacity=4000, step_tokens=1024):
    return PackedLoop(
        PackedRunner(tiny_network(architecture), capacity), 2048, Scheduler(KVPool(capacity), 4, step_tokens)
    )


@pytest.mark.parametrize(
    ("architecture", "make_loop"),
    [
        ("llama", packed),
        ("mistral", packed),
        ("llama", lambda name: packed(name, capacity=170, step_tokens=7)),  # evicts, and cuts rounds in two
        ("mamba", lambda name: PaddedLoop(tiny_network(name), 2048, 4)),
        ("lfm2", lambda name: PaddedLoop(tiny_network(name), 2048, 4)),
    ],
)
def test_the_top_labels_are_those_of_scoring_every_label(architecture, make_loop):
    rng, network = random.Random(architecture), tiny_network(architecture)
    spellings = random_spellings(rng, 25)
    bonuses = [rng.uniform(0, 4) * len(tokens) for tokens in spellings]
    prompts = [[5, 6, 7, *rng.choices(range(20, 300), k=rng.randint(1, 30))] for _ in range(6)]
    goals = [Goal(top, weight=weight) for top in (1, 4, len(spellings)) for weight in (1.0, 0.5)]
    tree = LabelTree(spellings, bonuses)
    searches = [LabelSearch(prompt, tree, ENDS, goal) for prompt, goal in zip(prompts, goals, strict=True)]
    finish(make_loop(architecture), searches)
    for prompt, goal, search in zip(prompts, goals, searches, strict=True):
        every = [
            (label, goal.weight * plain_score(network, prompt, tokens, ENDS) + bonuses[label])
            for label, tokens in enumerate(spellings)
        ]
        expected, found = sorted(every, key=lambda pair: -pair[1])[: goal.top], search.scores()[: goal.top]
        assert [label for label, _ in found] == [label for label, _ in expected]
        assert dict(found) == pytest.approx(dict(expected), abs=1e-3)
        exact = torch.tensor([score for _, score in every]).softmax(0).max()
        assert 0 < search.shares()[0][1] <= exact + 1e-4
    assert len(searches[0].tokens) - len(prompts[0]) < len(searches[-1].tokens) - len(prompts[-1])


def test_a_label_with_a_popular_first_token_does_not_win_by_it():
    """On paper: 0.6 goes to three labels, 0.2 each, and 0.4 to one."""
    search = LabelSearch([1], LabelTree([[10, 11], [10, 12], [10, 13], [14]]), ENDS, Goal())
    chances = {10: 0.6, 14: 0.4, 11: 1 / 3, 12: 1 / 3, 13: 1 / 3, 2: 0.5, 3: 0.5}
    while not search.stop:
        (asked,) = search.questions(1)
        search.accept(torch.tensor([chances[token] for token in asked]).log().tolist())
    assert search.shares() == [(3, pytest.approx(0.4))]


@pytest.mark.parametrize("goal", [Goal(2, patience=5), Goal(2, patience=inf, room=12)])
def test_a_search_that_is_cut_short_still_ends_on_a_label(goal):
    rng = random.Random(0)
    spellings = [rng.choices(range(10, 14), k=9) for _ in range(500)]
    search = LabelSearch([1, 5], LabelTree(spellings), ENDS, goal)
    finish(packed("llama"), [search])
    assert search.stop == "limit"
    assert search.scores()
    assert len(search.tokens) - 2 <= min(goal.room, goal.patience + 2 * 9)


def test_the_real_model_agrees_with_a_plain_pass(smol_model):
    checkpoint = smol_model.engine.checkpoint
    labels = ["card", "card lost", "card arrival", "cash", "refund", "وصول البطاقة"]
    prompt, ends = checkpoint.encode('My card is gone.\nTopic: "'), checkpoint.encode('"')
    spellings = checkpoint.encode_in_mid_text(labels)
    search = LabelSearch(prompt, LabelTree(spellings), ends, Goal(top=3))
    finish(smol_model.engine.loop(), [search])
    network = checkpoint.load_network(torch.device("cpu"), torch.float32)
    ranked = sorted(range(len(labels)), key=lambda at: -plain_score(network, prompt, spellings[at], ends))
    assert [label for label, _ in search.scores()[:3]] == ranked[:3]
