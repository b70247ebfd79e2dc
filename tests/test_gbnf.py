"""GBNF grammars, against a plain enumeration of their texts and the slow twin."""

import random
import re
from itertools import product

import pytest

import constrain
from slow_twin import check_walk
from support import TOY, accepts, random_walk

LONGEST = 5
TEXTS = ["".join(letters) for length in range(LONGEST + 1) for letters in product("abé", repeat=length)]
NAMES = ["root", "x", "y-2"]
ARITHMETIC = """# A comment with a | in it
root ::= sum
sum ::= sum ws [+-] ws sum |   # left-recursive and ambiguous
        "(" sum ")" | number
number ::= [0-9]+ (
    "." [0-9]{1, 2}
)?
ws ::= | " "
"""


def _joined(left, right):
    return {a + b for a in left for b in right if len(a + b) <= LONGEST}


def random_body(rng, depth=2):
    """Its GBNF, and a function from each rule's short texts to its own."""
    kind = rng.random()
    if not depth or kind < 0.25:
        if rng.random() < 0.4:
            name = rng.choice(NAMES)
            return name, lambda known: known[name]
        source, texts = rng.choice([('"a"', ["a"]), ('"ab"', ["ab"]), ('""', [""]), (r"[b\xe9]", "bé")])
        return source, lambda _: set(texts)
    (left, first), (right, second) = random_body(rng, depth - 1), random_body(rng, depth - 1)
    if kind < 0.55:
        return f"{left} {right}", lambda known: _joined(first(known), second(known))
    if kind < 0.8:
        return f"({left} | {right})", lambda known: first(known) | second(known)
    suffix, least, most = rng.choice([("*", 0, 6), ("+", 1, 6), ("?", 0, 1), ("{2}", 2, 2), ("{1,3}", 1, 3)])

    def repeated(known):
        rounds = [{""}]
        for _ in range(most):
            rounds.append(_joined(rounds[-1], first(known)))
        return set().union(*rounds[least:])

    return f"({left}){suffix}", repeated


@pytest.mark.parametrize("seed", range(4))
def test_random_grammars_derive_exactly_their_texts(seed):
    rng, walked = random.Random(seed), 0
    for _ in range(30):
        rules = {name: [random_body(rng) for _ in range(2)] for name in NAMES}
        gbnf = "\n".join(f"{name} ::= {a} | {b}" for name, ((a, _), (b, _)) in rules.items())
        known, before = {name: set() for name in NAMES}, None
        while known != before:
            before, known = known, {name: a(known) | b(known) for name, ((_, a), (_, b)) in rules.items()}
        try:
            automaton = constrain.compile(constrain.Grammar(gbnf), TOY)
        except constrain.ConstraintError:
            assert not known["root"], gbnf
            continue
        walked += 1
        assert {text for text in TEXTS if accepts(automaton, text)} == known["root"], gbnf
        check_walk(constrain.Grammar(gbnf), TOY, rng, steps=6)
        for state, text in random_walk(automaton, rng, 10):
            assert accepts(automaton, text + automaton.ending(state)), (gbnf, text)
    assert walked > 20


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_grammar_as_people_write_it(line_end):
    automaton = constrain.compile(constrain.Grammar("\ufeff" + ARITHMETIC.replace("\n", line_end)), TOY)
    assert accepts(automaton, "1 + (2.50-3)+4")
    assert not any(accepts(automaton, text) for text in ("1 +", "(1", "1.234", "1  + 2", ""))


@pytest.mark.parametrize("gbnf", [ARITHMETIC, 'root ::= [^.]+ root | [a-z ]* "."'])
def test_grammars_on_a_real_tokenizer(gbnf, smol_vocabulary):
    check_walk(constrain.Grammar(gbnf), smol_vocabulary, random.Random(0), steps=5, twin_share=0.4)


def test_a_long_chain_of_rules_needs_no_deep_stack():
    rules = [f'r{n} ::= "a" r{n + 1} | "b"' for n in range(1200)]
    automaton = constrain.compile(constrain.Grammar("\n".join(["root ::= r0", *rules, 'r1200 ::= "c"'])), TOY)
    assert accepts(automaton, "a" * 1200 + "c")


@pytest.mark.parametrize(
    ("gbnf", "message"),
    [
        ('root ::= "a"\n\nx ::= "b" gone', "line 3, column 11: there is no rule 'gone'"),
        ('root ::= "a', 'line 1, column 10: this " is never closed'),
        ('root ::= ("a"\nx ::= "b"', "line 2, column 3: expected ), not ':'"),
        ('root = "a"', "line 1, column 6: expected ::="),
        ('root ::= "a"\r\n  "b"', "line 2, column 3: expected the name of a rule"),
        (r'root ::= "\q"', "line 1, column 11"),
        (r'root ::= "\UFFFFFFFF"', "is not a character"),
        ("root ::= [z-a]", "out of order"),
        ('root ::= "a"{5000}', "above 2000"),
        ("root ::= <think>", "write its text in quotes"),
        ('start ::= "a"', 'no rule "root"'),
        ('x ::= "a"\nroot ::= x root', 'line 2, column 1: no text can complete the rule "root"'),
        ("root ::= " + "(" * 5000, "nested more than"),
        ('root ::= "a"' + "?" * 5000, "nested more than"),
        ('root ::= x{2000}\nx ::= y{2000}\ny ::= "a"{2000}', "1,000,000 bytes"),
    ],
    ids=lambda value: value[:24],
)
def test_errors_give_line_and_column(gbnf, message):
    with pytest.raises(constrain.ConstraintError, match=re.escape(message)):
        constrain.compile(constrain.Grammar(gbnf), TOY)
