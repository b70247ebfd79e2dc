"""Patterns, against the ECMA-262 engine and the slow twin."""

import random
import re
from itertools import product

import pytest

import constrain
from constrain.ecma import ecma_regex
from constrain.grammar.expression import matches
from constrain.grammar.pattern import strings_matching
from slow_twin import check_walk
from support import TOY, accepts

TEXTS = ["".join(letters) for length in range(5) for letters in product("abé ", repeat=length)]


def random_pattern(rng, depth=3, behind=False):
    def inner(**changes):
        return random_pattern(rng, depth - 1, **{"behind": behind, **changes})

    if not depth or rng.random() < 0.2:
        assertions = ["^"] if behind else ["^", "$", r"\b", r"\B"]
        return rng.choice(["a", "b", "é", "ab", ".", "[ab]", "[^a]", r"\w", r"\s", r"\p{L}", "", *assertions])
    forms = [
        lambda: inner() + inner(),
        lambda: inner() + inner() + inner(),
        lambda: f"(?:{inner()}|{inner()})",
        lambda: f"(?:{inner()}){rng.choice(['*', '+', '?', '{2}', '{0,3}', '{2,}', '*?'])}",
        lambda: f"(?<{rng.choice('=!')}{inner(behind=True)})",
    ]
    return rng.choice(forms if behind else [*forms, lambda: f"(?{rng.choice('=!')}{inner()})"])()


@pytest.mark.parametrize("seed", range(4))
def test_random_patterns_are_found_where_the_ecma_engine_finds_them(seed):
    rng = random.Random(seed)
    for _ in range(50):
        pattern = random_pattern(rng)
        ours, theirs = strings_matching(pattern), ecma_regex(pattern)
        for text in rng.sample(TEXTS, 60):
            assert matches(ours, text) == (theirs.find(text) is not None), (pattern, text)


@pytest.mark.parametrize("seed", range(4))
def test_random_walks_through_random_patterns(seed):
    rng, walked = random.Random(seed), 0
    for _ in range(40):
        regex = constrain.Regex(random_pattern(rng))
        fitting = [text for text in TEXTS if regex.objection(text) is None]
        try:
            automaton = constrain.compile(regex, TOY)
        except constrain.ConstraintError:
            assert not fitting, regex.pattern
            continue
        walked += 1
        assert [text for text in TEXTS if accepts(automaton, text)] == fitting, regex.pattern
        check_walk(regex, TOY, rng, steps=10, twin_share=0.5)
    assert walked > 15


@pytest.mark.parametrize("pattern", [r"\d{4}-\p{Script=Arabic}+", r"(?:(?!the).){3,40}\.", r"[^\n]*\bend\b"])
def test_patterns_on_a_real_tokenizer(pattern, smol_vocabulary):
    check_walk(constrain.Regex(pattern), smol_vocabulary, random.Random(0), steps=8, twin_share=0.4)


@pytest.mark.parametrize(
    ("pattern", "message"),
    [
        ("a(b", "missing ), at character 3"),
        ("(?P<year>1)", "(?<name>...)"),
        ("(?i)a", "flags are not supported"),
        ("(?<=a$)", "inside a look-behind"),
        ("a^b", "no text was found"),
        (r".*(?!a?b)[^?]{248}=\b", "no text was found"),  # each state of the search has hundreds of parts
        ("a{2000000}", "shortest match"),
        ("a{" + "9" * 5000 + "}", "count is too large"),
        ("(" * 200 + ")" * 200, "nested more than"),
        ("(?=a)" * 500, "too many anchors"),
        (re.compile("a"), "a pattern is a str"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_patterns_name_the_cause(pattern, message):
    with pytest.raises(constrain.ConstraintError, match=re.escape(message)):
        constrain.compile(constrain.Regex(pattern), TOY)


def test_choices_take_each_label_and_nothing_else():
    automaton = constrain.compile(constrain.Choices(["bug", "bug report", "é😀", "bug"]), TOY)
    texts = ["", "bu", "bug", "bug ", "bug report", "é", "é😀"]
    assert [text for text in texts if accepts(automaton, text)] == ["bug", "bug report", "é😀"]
    for labels in ([], [""], "bug", [1]):
        with pytest.raises(constrain.ConstraintError, match="label"):
            constrain.compile(constrain.Choices(labels), TOY)
