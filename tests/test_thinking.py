"""`think`: the model reasons before it answers."""

import json
from copy import deepcopy

import pytest

import constrain
from constrain.jobs.local import thinking
from constrain.jobs.prompts.chat import Chat
from support import TOY, accepts, save_tiny_model

TURNS = "{% for m in messages %}<|im_start|>{{ m.content }}<|im_end|>{% endfor %}<|im_start|>"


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
