"""Our masks in the loops of transformers and vLLM."""

import json
import os
import re
import sys
from importlib import import_module
from types import ModuleType, SimpleNamespace
from zipfile import ZipFile

import numpy as np
import pytest
import torch
from transformers import AutoModelForCausalLM

import constrain
from constrain.integrations.transformers import ConstraintProcessor
from support import SMOL

SCHEMA = {
    "type": "object",
    "properties": {"city": {"type": "string", "maxLength": 12}, "sure": {"type": "boolean"}},
    "required": ["city", "sure"],
    "additionalProperties": False,
}
PROMPTS = ["Paris", "The capital of Egypt, which stands on the Nile, is"]
WAYS = {
    "greedy": {},
    "sampling": {"do_sample": True, "temperature": 1.5, "top_k": 5, "num_return_sequences": 2},
    "beams": {"num_beams": 3, "num_return_sequences": 2},
    "sampled beams": {"num_beams": 3, "do_sample": True},
    "banned repeats": {"no_repeat_ngram_size": 1},
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    "constraint", [constrain.JsonSchema(SCHEMA), constrain.Choices(["aa aa aa", "é", "b"])]
)
def test_generate_gives_valid_output_or_a_valid_prefix(tiny_folder, smol_tokenizer, way, constraint):
    network = AutoModelForCausalLM.from_pretrained(tiny_folder)
    processor = ConstraintProcessor(constraint, smol_tokenizer)
    torch.manual_seed(0)
    for prompts, most in ((PROMPTS, 40), (PROMPTS[:1], 4)):  # the same processor twice
        batch = smol_tokenizer(prompts, padding=True, padding_side="left", return_tensors="pt")
        rows = network.generate(**batch, logits_processor=[processor], max_new_tokens=most, **WAYS[way])
        for row, closed in zip(rows[:, batch["input_ids"].shape[1] :], processor.texts(rows), strict=True):
            text = smol_tokenizer.decode(row, skip_special_tokens=True)
            assert constraint.objection(closed) is None
            assert (
                closed == text
                if smol_tokenizer.eos_token_id in row
                else closed.startswith(text.rstrip("\ufffd"))
            )


def test_a_real_model_ends_by_itself(smol_tokenizer):
    network = AutoModelForCausalLM.from_pretrained(SMOL, dtype=torch.float32)
    batch = smol_tokenizer(PROMPTS, padding=True, padding_side="left", return_tensors="pt")
    processor = ConstraintProcessor(constrain.Regex(" (Cairo|Rome)"), smol_tokenizer)
    rows = network.generate(**batch, logits_processor=[processor], max_new_tokens=10)
    assert smol_tokenizer.decode(rows[1], skip_special_tokens=True) == f"{PROMPTS[1]} Cairo"


@pytest.mark.parametrize("options", [{}, {"prompt_lookup_num_tokens": 3}])
def test_a_prompt_that_extends_the_last_one_starts_afresh(tiny_folder, smol_tokenizer, options):
    network = AutoModelForCausalLM.from_pretrained(tiny_folder)
    processor = ConstraintProcessor(constrain.Regex(r"\d{4}"), smol_tokenizer)
    for prompt in ("1 2 in", "1 2 in the year", "1 2 in the year of"):
        batch = smol_tokenizer(prompt, return_tensors="pt")
        (row,) = network.generate(**batch, logits_processor=[processor], max_new_tokens=8, **options)
        assert re.fullmatch(rf"{prompt}\d{{4}}", smol_tokenizer.decode(row, skip_special_tokens=True))


INTERFACES = {
    "vllm": "vllm.v1.worker.gpu.sample.logits_processor.interface",
    "vllm_v1": "vllm.v1.sample.logits_processor.interface",
}
CONFIG = SimpleNamespace(model_config=SimpleNamespace(try_get_generation_config=dict))
REQUESTS = [{"constrain_schema": json.dumps(SCHEMA)}, None, {"constrain_choices": '["north", "south"]'}]
JUDGES = [constrain.JsonSchema(SCHEMA), None, constrain.Choices(["north", "south"])]


@pytest.fixture
def load_for_vllm(monkeypatch, smol_tokenizer):
    """vLLM runs only on a GPU, so its base classes are read from its wheel and the rest is stood in for."""
    if not os.environ.get("VLLM_WHEEL"):
        pytest.skip("VLLM_WHEEL does not name vLLM's wheel")

    def module(name, **members):
        monkeypatch.setitem(sys.modules, name, ModuleType(name))
        vars(sys.modules[name]).update(members)
        return sys.modules[name]

    def load(runner):
        module("vllm", SamplingParams=SimpleNamespace)
        module("vllm.tokenizers", cached_tokenizer_from_config=lambda _: smol_tokenizer)
        interface = module(INTERFACES[runner])
        with ZipFile(os.environ["VLLM_WHEEL"]) as wheel:
            exec(wheel.read(f"{INTERFACES[runner].replace('.', '/')}.py"), vars(interface))
        sys.modules.pop(f"constrain.integrations.{runner}", None)
        ours = import_module(f"constrain.integrations.{runner}").ConstraintProcessor
        assert issubclass(ours, interface.LogitsProcessor)
        return ours, interface

    return load


def params(extra_args):
    return SimpleNamespace(extra_args=extra_args)


def check_outputs(outputs, tokenizer):
    for output, judge in zip(outputs, JUDGES, strict=True):
        if judge:
            assert judge.objection(tokenizer.decode(output[: output.index(tokenizer.eos_token_id)])) is None


def test_the_older_vllm_runner_with_requests_that_move(load_for_vllm, smol_tokenizer):
    ours, vllm = load_for_vllm("vllm_v1")
    processor, outputs, rows = ours(CONFIG, torch.device("cpu"), False), [[], [], []], [0, 1, 2]
    added = [(0, params({"constrain_regex": "gone"}), [], [])]
    added += [(row + 1, params(REQUESTS[row]), [5], outputs[row]) for row in rows]
    processor.update_state(vllm.BatchUpdate(4, [], added, []))
    shifts = [(row + 1, row, vllm.MoveDirectionality.UNIDIRECTIONAL) for row in rows]
    processor.update_state(vllm.BatchUpdate(3, [0], [], shifts))
    torch.manual_seed(0)
    for step in range(40):
        a, b = step % 3, (step + 1) % 3
        rows[a], rows[b] = rows[b], rows[a]
        processor.update_state(vllm.BatchUpdate(3, [], [], [(a, b, vllm.MoveDirectionality.SWAP)]))
        logits = processor.apply(torch.randn(3, 49_200))
        assert logits[rows.index(1)].isfinite().all()
        for request, token in zip(rows, logits.argmax(1).tolist(), strict=True):
            outputs[request].append(token)
    check_outputs(outputs, smol_tokenizer)


def test_the_default_vllm_runner_with_drafts_and_preemption(load_for_vllm, smol_tokenizer):
    ours, vllm = load_for_vllm("vllm")
    tokens, lengths = torch.full((3, 200), 5), [2, 3, 4]
    prompts = SimpleNamespace(np=np.array(lengths))
    state = vllm.LogitsProcRequestState("cpu", 3, 49_200, SimpleNamespace(gpu=tokens), prompts, None, None)
    processor = ours(CONFIG, state)
    processor.add_request(1, params({"constrain_regex": "gone"}))
    torch.manual_seed(0)
    scores = torch.randn(100, 49_200)  # by position

    def sampled(slots, drafts):
        rows = [
            (slot, at, lengths[slot] - 1 + at, token)
            for slot in slots
            for at, token in enumerate([int(tokens[slot, lengths[slot] - 1]), *drafts.get(slot, ())])
        ]
        slot, local, position, fed = torch.tensor(rows).T
        context = vllm.LogitsContext(slot, torch.tensor(slots), np.array(slots), local, fed, position, None)
        logits = processor.apply(scores[position], context)
        assert logits[slot == 1].isfinite().all()
        return {one: logits[slot == one].argmax(1).tolist() for one in slots}

    for step in range(30):
        if step % 7 == 0:  # at first, and as after a preemption
            assert [processor.add_request(at, params(one)) for at, one in enumerate(REQUESTS)] == [
                True,
                False,
                True,
            ]
        slots = torch.randperm(3).tolist()
        right = sampled(slots, {})
        drafts = {slot: right[slot] if step % 2 else [-1] for slot in slots}
        for slot, chosen in sampled(slots, drafts).items():
            for token in chosen[: 1 + step % 2]:
                tokens[slot, lengths[slot]] = token
                lengths[slot] += 1
    check_outputs(
        [tokens[slot, prompts.np[slot] : lengths[slot]].tolist() for slot in range(3)], smol_tokenizer
    )


@pytest.mark.parametrize("runner", INTERFACES)
@pytest.mark.parametrize(
    ("prompt", "thought"), [([5, 6], [9, 7, 9, 7, 8]), ([5, 7, 8, 6], []), ([7, 8, *[5] * 9], [7, 8])]
)
def test_vllm_masks_only_what_follows_a_thought(load_for_vllm, smol_tokenizer, runner, prompt, thought):
    reasoning = SimpleNamespace(
        reasoning_parser="qwen3", enabled=True, natural_reasoning_end_token_ids=[7, 8]
    )
    config, (ours, vllm) = SimpleNamespace(**vars(CONFIG), reasoning_config=reasoning), load_for_vllm(runner)
    asked, output, tokens = params({"constrain_regex": "a"}), [], torch.tensor([prompt + thought])
    if runner == "vllm_v1":
        (processor := ours(config, "cpu", False)).update_state(
            vllm.BatchUpdate(1, [], [(0, asked, prompt, output)], [])
        )
    else:
        state = SimpleNamespace(
            all_token_ids=SimpleNamespace(gpu=tokens), prompt_len=SimpleNamespace(np=[len(prompt)])
        )
        (processor := ours(config, state)).add_request(0, asked)

    def allowed():
        zero, at = torch.tensor([0]), torch.tensor([len(prompt) + len(output) - 1])
        context = (
            [vllm.LogitsContext(zero, zero, np.array([0]), zero, tokens[0, at], at, None)]
            if runner == "vllm"
            else []
        )
        return processor.apply(torch.zeros(1, len(smol_tokenizer)), *context)[0].isfinite()

    for token in thought:
        assert (~allowed()).nonzero().tolist() == [[smol_tokenizer.eos_token_id]]
        output.append(token)
    assert allowed().nonzero().tolist() == [smol_tokenizer.encode("a")]


@pytest.mark.parametrize("runner", INTERFACES)
def test_a_bad_vllm_request_is_turned_away(load_for_vllm, runner):
    ours, _ = load_for_vllm(runner)
    ours.validate_params(params({"constrain_schema": SCHEMA, "other": 1}))
    for bad in ({"constrain_schema": "models.py:A"}, {"constrain_regex": "("}, {"constrain_json": "{}"}):
        with pytest.raises(constrain.ConstraintError):
            ours.validate_params(params(bad))
