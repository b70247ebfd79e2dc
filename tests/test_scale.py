"""Growth, counted in calls and live objects so that it does not depend on the machine."""

import gc
import json
import random
import sys
import weakref

import pytest

import constrain
from support import TOY, accepts, automaton_for, state_after

# Both options stay open until the last key of each level.
AMBIGUOUS = {
    "anyOf": [
        {"type": "null"},
        *(
            {
                "type": "object",
                "properties": {"next": {"$ref": "#"}, key: {"const": 1}},
                "required": ["next", key],
            }
            for key in "ab"
        ),
    ]
}


def calls_made(action):
    count = 0

    def profile(*_):
        nonlocal count
        count += 1

    sys.setprofile(profile)
    try:
        action()
    finally:
        sys.setprofile(None)
    return count


def live_blocks():
    gc.collect()
    return sys.getallocatedblocks()


@pytest.mark.parametrize("layout", ["fixed", "any"])
def test_work_is_linear_in_the_depth_of_a_recursive_any_of(layout):
    def run(depth):
        constraint = constrain.JsonSchema(AMBIGUOUS, layout)
        automaton = constrain.compile(constraint, TOY)
        text = '{"next": ' * depth + "null" + ', "b": 1}' * depth
        assert accepts(automaton, text)
        assert constraint.validator.objection(text) is None
        opening = '{"next": ' * depth
        assert (
            constraint.validator.objection(
                opening.encode() + automaton.ending(state_after(automaton, opening))
            )
            is None
        )

    run(2)
    assert calls_made(lambda: run(30)) < 2.2 * calls_made(lambda: run(15))


def test_nesting_is_not_limited_by_the_call_stack():
    automaton = automaton_for({"type": "array", "items": {"$ref": "#"}})
    assert automaton.ending(state_after(automaton, "[" * 5000)) == b"]" * 5000


@pytest.mark.parametrize(
    "keywords", [{}, {"maxLength": 100_000}, {"maxLength": 200_000, "pattern": "^[a-z]+$"}]
)
def test_memory_is_flat_over_a_long_string(keywords):
    automaton = automaton_for({"type": "string", **keywords})
    state, token, sizes = state_after(automaton, '"'), TOY.token_bytes.index(b"aa"), []
    for step in range(1, 50_001):
        automaton.mask(state)
        state = automaton.advance(state, token)
        if step % 25_000 == 0:
            sizes.append(live_blocks())
    assert sizes[1] - sizes[0] < 5000
    assert automaton.ending(state) == b'"'


def test_memory_is_flat_over_many_records_and_old_states_stay_valid():
    schema = {"type": "object", "additionalProperties": {"type": "integer", "maximum": 10**9}}
    automaton, rng, sizes = automaton_for(schema), random.Random(0), []
    kept = state_after(automaton, '{"kept": 1, "kep')
    for count in range(1, 10_001):
        assert accepts(automaton, json.dumps({f"k{count}": rng.randrange(10**9)}))
        if count % 5000 == 0:
            sizes.append(live_blocks())
    assert sizes[1] - sizes[0] < 5000
    assert kept == state_after(automaton, '{"kept": 1, "kep')
    assert ord('"') not in automaton.allowed(automaton.advance(kept, ord("t")))


def test_large_counts_and_wide_objects_compile_lazily():
    def compile_with(count):
        automaton_for({"type": "array", "maxItems": count, "items": {"type": "string", "maxLength": count}})

    assert calls_made(lambda: compile_with(10**9)) < 2 * calls_made(lambda: compile_with(10))
    wide = automaton_for({"properties": {f"key{i}": {"type": "integer"} for i in range(2000)}})
    assert accepts(wide, '{"key7": 1, "key1999": 2}')


def test_right_recursion_builds_no_stack():
    automaton = constrain.compile(constrain.Grammar('root ::= [a-z] root | ""'), TOY)
    assert state_after(automaton, "a" * 5) is state_after(automaton, "a" * 50)


def test_an_ambiguous_count_keeps_few_readings_and_stays_exact():
    automaton = constrain.compile(constrain.Regex("([a-z]{1,4} ?){1,40}"), TOY)
    (thread,) = state_after(automaton, "a" * 60).inside
    assert len(thread.lexeme.text.options) <= 16
    assert state_after(automaton, "a" * 160)
    assert not state_after(automaton, "a" * 161)


def test_a_schema_that_has_judged_an_answer_can_be_freed():
    schema = constrain.load_schema("count int")
    assert schema.validator.objection('{"count": 1}') is None
    judge = weakref.ref(schema.validator)
    del schema
    gc.collect()
    assert judge() is None
