"""Thinking, repair and `allow_none`: documents that go to the model more than once."""

import json
from copy import deepcopy

import pytest
import torch
from pydantic import BaseModel, model_validator

import constrain
from constrain.jobs.local import thinking
from constrain.jobs.prompts.chat import Chat
from constrain.runtime.model.runner import PackedRunner
from constrain.runtime.scheduling import loops
from support import TOY, accepts, save_tiny_model

TEXT = "Nile Paper. " * 40
TURNS = "{% for m in messages %}<|im_start|>{{ m.content }}<|im_end|>{% endfor %}<|im_start|>"


@pytest.fixture
def computed(monkeypatch):
    """The tokens that go through the model."""
    tokens, step = [], PackedRunner.step

    def counting(self, segments):
        tokens.extend(token for segment in segments for token in segment.tokens)
        return step(self, segments)

    monkeypatch.setattr(PackedRunner, "step", counting)
    return tokens


def fussy(objections):
    class Fussy(BaseModel):
        paid: bool

        @model_validator(mode="after")
        def object(self):
            if objections:
                raise ValueError(objections.pop())
            return self

    return Fussy


@pytest.mark.parametrize(("repair", "status"), [(0, "rejected"), (1, "rejected"), (2, "ok"), (9, "ok")])
def test_the_model_sees_the_objection_and_tries_again(tiny_model, computed, repair, status):
    (record,) = tiny_model.extract(fussy(["sums differ", "no date"]), TEXT, repair=repair)
    assert (record.status, bool(record.candidate)) == (status, status == "rejected")
    shown = tiny_model.engine.checkpoint.tokenizer.decode(computed)
    assert ("no date" in shown, "sums differ" in shown) == (repair > 0, repair > 1)


def test_later_steps_find_each_document_still_cached(tiny_model, computed):
    texts = [f"{n} {TEXT}" for n in range(3)]
    records = list(tiny_model.extract(fussy(["no"] * 99), texts, think=5, repair=1))
    assert [record.status for record in records] == ["rejected"] * 3
    assert tiny_model.engine.checkpoint.tokenizer.decode(computed).count("Nile") <= 3 * 40


def test_thinking_stays_out_of_the_data(smol_model):
    (record,) = smol_model.extract({"type": "integer", "maximum": 99, "minimum": 0}, "Two and 3.", think=12)
    line = json.loads(record.to_json())
    assert isinstance(line["data"], int)
    assert 0 < len(smol_model.engine.checkpoint.encode(line["thinking"])) <= 12


@pytest.mark.parametrize(
    "ending",
    ["{% if not enable_thinking %}<think>\n\n</think>\n\n{% endif %}", "<think>\n"],
    ids=["switch", "always"],
)
def test_a_reasoning_model_thinks_in_its_own_tags_and_only_if_asked(
    tmp_path, smol_tokenizer, computed, ending
):
    tokenizer = deepcopy(smol_tokenizer)
    tokenizer.add_tokens(["<think>", "</think>"])
    tokenizer.chat_template = TURNS + ending
    model = constrain.load(save_tiny_model(tmp_path, "qwen3", tokenizer), dtype="float32")
    assert tokenizer.decode(Chat(model.engine.checkpoint, "Do it.", []).tokens("Hi")).endswith("</think>\n\n")
    computed.clear()
    (record,) = model.extract({"type": "boolean"}, "Hi", think=6, ground=False)
    assert record.status == "ok"
    assert record.thinking
    opened, closed = (computed.index(tag) for tag in tokenizer.convert_tokens_to_ids(["<think>", "</think>"]))
    assert record.thinking in tokenizer.decode(computed[opened:closed])


def test_a_thought_ends_at_its_closing_tag():
    automaton = constrain.compile(thinking._UP_TO_TAG, TOY)
    assert [accepts(automaton, text) for text in ("a<b", "a</think>", "a</think>b")] == [True, True, False]


def test_a_document_of_another_kind_is_no_match(smol_model):
    invoice = "INVOICE 4471\nBill to: Acme\nPaper, 3 reams: 12.00\nAmount due: 12.00\nPayment terms: 30 days"
    recipe = "Preheat the oven. Mix flour, butter and sugar, then bake for 20 minutes."
    schema = {"title": "Recipe", "type": "boolean"}
    kept, other = smol_model.extract(schema, [recipe, invoice], allow_none=True)
    assert (kept.status, other.status, other.data, other.error) == ("ok", "no_match", None, None)


@pytest.mark.parametrize(("opinion", "status"), [("Yes", "ok"), ("No", "no_match")])
def test_without_a_title_the_model_is_asked_outright(tiny_model, monkeypatch, opinion, status):
    (favourite,), look_up = tiny_model.engine.checkpoint.encode(opinion), loops.look_up

    def swayed(log_probs, questions):
        return look_up(log_probs + 99 * (torch.arange(log_probs.shape[1]) == favourite), questions)

    monkeypatch.setattr(loops, "look_up", swayed)
    with pytest.warns(UserWarning, match="title"):
        (record,) = tiny_model.extract({"type": "boolean"}, TEXT, allow_none=True)
    assert record.status == status
