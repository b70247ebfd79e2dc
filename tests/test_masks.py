"""Fast masks against the slow twin, and random walks against the judge."""

import json
import random

import numpy as np
import pytest

import constrain
from constrain.schema import ready_made_schemas
from random_schemas import random_schema, random_value
from slow_twin import SlowTwin, check_walk
from support import END, TOY, accepts, automaton_for, state_after


@pytest.mark.parametrize("layout", ["fixed", "any"])
@pytest.mark.parametrize("seed", range(6))
def test_random_walks_through_random_schemas(seed, layout):
    rng, walked = random.Random(seed), 0
    for _ in range(40):
        constraint = constrain.JsonSchema(random_schema(rng), layout)
        try:
            constraint.lower()
        except constrain.ConstraintError:
            continue
        walked += 1
        for _ in range(3):
            check_walk(constraint, TOY, rng, steps=30, twin_share=0.2)
    assert walked > 20


@pytest.mark.parametrize("seed", range(4))
def test_the_any_layout_accepts_what_the_judge_accepts_unless_check_says_otherwise(seed):
    rng, verdicts = random.Random(seed), set()
    for _ in range(60):
        constraint = constrain.JsonSchema(random_schema(rng, 2), "any")
        try:
            automaton = constrain.compile(constraint, TOY)
        except constrain.ConstraintError:
            automaton = None
        findings = constrain.check_schema(constraint).findings
        is_narrowed = any(finding.verdict in ("narrowed", "refused") for finding in findings)
        for _ in range(40):
            text = json.dumps(
                random_value(rng), ensure_ascii=rng.random() < 0.5, indent=rng.choice([None, 1])
            )
            valid = constraint.validator.objection(text) is None
            accepted = automaton is not None and accepts(automaton, text)
            assert accepted == valid or (valid and is_narrowed), (constraint.schema, text)
            verdicts.add(valid)
    assert verdicts == {True, False}


@pytest.mark.parametrize("name", ready_made_schemas())
def test_ready_made_schemas_on_real_tokenizers(name, smol_vocabulary, piece_tokenizer):
    rng, constraint = random.Random(name), constrain.load_schema(name)
    check_walk(constraint, smol_vocabulary, rng, steps=80, twin_share=0.06)
    check_walk(constraint, constrain.Vocabulary.from_tokenizer(piece_tokenizer), rng, steps=120)


@pytest.mark.parametrize(
    "schema",
    [
        {"maxLength": 30},
        {"minLength": 25},
        {"pattern": "^(ab){0,15}$"},
        {"pattern": "^[ab]*c{12}$", "maxLength": 40},
        {"pattern": "^[ab]+$", "minLength": 20, "maxLength": 30},
    ],
)
def test_masks_stay_exact_as_a_distant_bound_comes_near(schema):
    constraint = constrain.JsonSchema({"type": "string", **schema})
    automaton, twin = constrain.compile(constraint, TOY), SlowTwin(constraint, TOY)
    text = b'"' + b"ab" * 25
    for end in range(1, len(text)):
        if state := state_after(automaton, text[:end]):
            assert automaton.allowed(state).tolist() == twin.allowed(text[:end]), text[:end]


def test_a_mask_that_can_be_worked_out_on_paper():
    vocabulary = constrain.Vocabulary([b"[", b"]", b"1", b"2", b", ", b"1]", b"[]", b", 1", b""], [8])
    automaton = automaton_for({"type": "array", "items": {"const": 1}, "maxItems": 2}, vocabulary=vocabulary)
    state, seen = automaton.start, []
    for token in (0, 2, 7, 1):
        seen.append(automaton.allowed(state).tolist())
        state = automaton.advance(state, token)
    assert seen == [[0, 6], [1, 2, 5], [1, 4, 7], [1]]
    assert automaton.allowed(state).tolist() == [8]


def test_one_token_cannot_repeat_a_key():
    automaton = automaton_for({"type": "object"})
    token = TOY.token_bytes.index(b'a": 1, "a"')
    assert token in automaton.allowed(state_after(automaton, '{"b'))
    assert token not in automaton.allowed(state_after(automaton, '{"'))


def test_the_interface_of_states_and_masks():
    automaton = automaton_for({"type": "integer"})
    mask = automaton.mask(automaton.start)
    assert mask.dtype == np.uint32
    assert not mask.flags.writeable
    one = automaton.advance(automaton.start, np.int64(ord("1")))
    assert {one, automaton.advance(automaton.start, ord("1"))} == {one}
    assert automaton.is_final(one)
    assert automaton.allowed(automaton.advance(one, END)).tolist() == [END]
    for token in (END, ord("a"), -1, len(TOY)):
        with pytest.raises(ValueError, match="not allowed"):
            automaton.advance(automaton.start, token)


@pytest.mark.parametrize("partial", [b'"\\', b'"\\u00', b'"\\ud83d', b'"\xf0\x9f', b'"a\xc3'])
def test_an_ending_completes_an_open_character(partial):
    automaton = automaton_for({"type": "string", "minLength": 3})
    assert len(json.loads(partial + automaton.ending(state_after(automaton, partial)))) == 3


def test_an_ending_fills_in_null_where_it_can():
    nullable = {"type": ["string", "number", "null"]}
    automaton = automaton_for({"properties": {"a": nullable, "b": nullable}, "required": ["a", "b"]})
    assert automaton.ending(state_after(automaton, '{"a": ')) == b'null, "b": null}'


@pytest.mark.parametrize("more", [True, False])
def test_tokens_that_hold_escapes_and_whole_keys(more):
    pieces = [
        'a"',
        'ab":',
        '{"ab"',
        '{"a\\u0062":',
        '\\u0061b":[',
        "\\u006",
        '\\/"',
        'a\\/"',
        ',"a/":',
        '"":',
        'b\\"',
    ]
    spelled = [*(bytes([byte]) for byte in range(128)), *(piece.encode() for piece in pieces), b""]
    vocabulary = constrain.Vocabulary(spelled, [len(spelled) - 1])
    keys = {"ab": {"type": "array"}, "a/": {"type": "null"}, "": False}
    constraint = constrain.JsonSchema({"properties": keys, "additionalProperties": more}, "any")
    automaton, twin = constrain.compile(constraint, vocabulary), SlowTwin(constraint, vocabulary)
    for text in (b'{"ab":[],"a/":null}', b'{"a/":null,"ab":[],"ab"', b'{"\\u0061b":[],"a\\/":null,"a/"'):
        state = automaton.start
        for at, byte in enumerate(text):
            assert automaton.allowed(state).tolist() == twin.allowed(text[:at]), text[:at]
            if byte not in automaton.allowed(state):
                break
            state = automaton.advance(state, byte)
