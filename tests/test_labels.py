"""The label trie, alone and as a large enum."""

import json
import random

import pytest

import constrain
from slow_twin import check_walk
from support import END, TOY, accepts, automaton_for, state_after

PARTS = ["a", "ab", "abc", " ", '"', "é", "😀", "00", "123", "وصول", "\\", "\0", "true"]


def random_labels(rng, count):
    return ["".join(rng.choices(PARTS, k=rng.randint(1, 5))) for _ in range(count)]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("real", [False, True])
def test_every_tokenisation_of_a_label_is_allowed_and_nothing_else(seed, real, smol_vocabulary):
    rng, vocabulary = random.Random(seed), smol_vocabulary if real else TOY
    labels = random_labels(rng, rng.choice([1, 5, 300]))
    spelled = {label.encode() for label in labels}
    prefixes = {data[:end] for data in spelled for end in range(len(data) + 1)}
    automaton = constrain.compile(constrain.Choices(labels), vocabulary)
    for _ in range(5):
        state, text = automaton.start, b""
        while True:
            expected = {
                t for t, data in enumerate(vocabulary.token_bytes) if data and text + data in prefixes
            }
            ends = vocabulary.end_tokens if text in spelled else set()
            assert set(automaton.allowed(state).tolist()) == expected | ends
            assert (automaton.is_final(state), automaton.must_end(state)) == (bool(ends), not expected)
            rests = [data[len(text) :] for data in spelled if data.startswith(text)]
            assert automaton.ending(state) in rests
            assert len(automaton.ending(state)) == min(map(len, rests))
            assert all(rest.startswith(automaton.forced(state)) for rest in rests)
            if not expected:
                break
            token = rng.choice(sorted(expected))
            state, text = automaton.advance(state, token), text + vocabulary.token_bytes[token]


def test_a_label_that_begins_another():
    automaton = constrain.compile(constrain.Choices(["bug report", "bug", "bug"]), TOY)
    assert automaton.forced(automaton.start) == b"bug"
    bug = state_after(automaton, "bug")
    assert automaton.allowed(bug).tolist() == [ord(" "), END]
    assert automaton.allowed(automaton.advance(bug, END)).tolist() == [END]
    assert not automaton.mask(bug).flags.writeable
    for token in (END, ord("a"), -1, len(TOY)):
        with pytest.raises(ValueError, match="not allowed"):
            automaton.advance(automaton.start, token)


@pytest.mark.parametrize("seed", range(3))
def test_a_large_enum_has_the_masks_of_the_slow_twin(seed):
    rng = random.Random(seed)
    labels = random_labels(rng, 600)
    member = {"enum": [*labels, None]}
    schemas = [
        {"enum": labels},
        {"properties": {"a": member, "b": {"type": "array", "items": member}}, "required": ["a", "b"]},
        {"type": "array", "items": member, "uniqueItems": True, "minItems": 2},
        {"type": "object", "propertyNames": {"enum": labels}, "minProperties": 2},
    ]
    for schema in schemas:
        for _ in range(3):
            check_walk(constrain.JsonSchema(schema), TOY, rng, steps=25)
    automaton = automaton_for(schemas[1])
    for label in random_labels(rng, 100):
        assert accepts(automaton, json.dumps({"a": label, "b": [label]}, ensure_ascii=False)) == (
            label in labels
        )
