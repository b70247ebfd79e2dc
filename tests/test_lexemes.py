"""Numbers, patterns and formats, each against an oracle that shares no code with them."""

import datetime
import itertools
import json
import random
import re
from decimal import Decimal

import pytest
import regress

import constrain
from constrain.grammar.expression import matches
from constrain.grammar.pattern import strings_matching
from constrain.schema.normal_form.formats import FORMATS
from support import TOY, accepts, automaton_for, random_walk, state_after

_BOUNDS = [None, "-120", "-1.5", "-0.01", "0", "0.015", "1", "9.99", "10", "105", "1e3"]


def _spellings(rng):
    for _ in range(150):
        whole = rng.choice(["0", "1", "9", "10", "15", "105", "120", "999", "1000"])
        fraction = rng.choice(["", "", ".0", ".5", ".01", ".015", ".0150", ".99", ".990001"])
        yield rng.choice(["", "-"]) + whole + fraction + rng.choice(["", "", "e0", "E+1", "e-2", "e02"])


@pytest.mark.parametrize("kind", ["number", "integer"])
def test_number_ranges_are_exact_in_every_spelling(kind):
    rng = random.Random(kind)
    for low, high in itertools.combinations_with_replacement([*_BOUNDS, None], 2):
        bounds = {
            rng.choice(["minimum", "exclusiveMinimum"]): low,
            rng.choice(["maximum", "exclusiveMaximum"]): high,
        }
        schema = {"type": kind} | {key: Decimal(value) for key, value in bounds.items() if value}
        judge = constrain.JsonSchema(schema).validator
        try:
            free, fixed = automaton_for(schema, "any"), automaton_for(schema)
        except constrain.ConstraintError:
            assert all(judge.objection(text) for text in _spellings(rng)), schema
            continue
        for text in _spellings(rng):
            valid = judge.objection(text) is None
            assert accepts(free, text) == valid, (schema, text)
            plain = re.fullmatch(r"-?\d+" if kind == "integer" else r"-?[\d.]+", text)
            if low != high and not (text[0] == "-" and Decimal(text) == 0):
                assert accepts(fixed, text) == bool(valid and plain), (schema, text)


@pytest.mark.parametrize(
    ("schema", "text", "accepted"),
    [
        ({"type": "number"}, "0.00123456789012345", True),
        ({"type": "number"}, "0.001234567890123456", False),
        ({"type": "integer"}, "1" * 16, False),
        ({"type": "integer", "maximum": 2**63 - 1}, str(2**63 - 1), True),
        ({"type": "number", "minimum": 1e30}, "1" + "0" * 30, True),
        ({"exclusiveMinimum": 1, "maximum": Decimal("1.0000000000000000002")}, "1.0000000000000000001", True),
        ({"type": "number", "exclusiveMinimum": 0, "maximum": 1e-30}, "0." + "0" * 29 + "1", True),
    ],
)
def test_plain_decimals_have_fifteen_digits_unless_the_schema_needs_more(schema, text, accepted):
    assert accepts(automaton_for(schema), text) == accepted


def _random_pattern(rng, depth=3):
    if not depth or rng.random() < 0.25:
        return rng.choice(
            ["a", "b", "é", ".", "[ab]", "[^a]", r"\d", r"\W", r"\s", r"\p{L}", r"\u{1F600}", "^", "$", ""]
        )
    left, right = _random_pattern(rng, depth - 1), _random_pattern(rng, depth - 1)
    count = rng.choice(["*", "+", "?", "{2}", "{1,3}", "{2,}", "*?"])
    return rng.choice(
        [left + right] * 4 + [f"(?:{left}|{right})", f"({left}){count}", f"(?={left})", f"(?!{left})"]
    )


def test_patterns_agree_with_an_ecma_engine():
    rng, compared = random.Random(0), 0
    texts = ["".join(t) for n in range(4) for t in itertools.product("ab1\né😀", repeat=n)]
    for _ in range(500):
        pattern = _random_pattern(rng)
        try:
            ours = strings_matching(pattern)
        except constrain.ConstraintError:
            continue
        compared += 1
        theirs = regress.Regex(pattern, "u")
        for text in rng.sample(texts, 60):
            assert matches(ours, text) == (theirs.find(text) is not None), (pattern, text)
    assert compared > 450


@pytest.mark.parametrize(
    "pattern", [r"^\D\W\S$", r"^[^\w][^\d][^\s]$", r"^\s$", r"^(?!\d|\w).$", r"^[\w\-\.]\_$"]
)
def test_generated_text_matches_in_python_too(pattern):
    constraint = constrain.JsonSchema({"type": "string", "pattern": pattern})
    automaton, rng = constrain.compile(constraint, TOY), random.Random(0)
    for _ in range(100):
        *_, (state, text) = random_walk(automaton, rng, 20)
        whole = text + automaton.ending(state)
        assert re.search(pattern, json.loads(whole)), whole
        assert constraint.validator.objection(whole) is None


@pytest.mark.parametrize("name", FORMATS)
def test_formats_give_only_what_the_judge_takes(name):
    constraint = constrain.JsonSchema({"type": "string", "format": name})
    automaton, rng = constrain.compile(constraint, TOY), random.Random(name)
    for _ in range(25):
        for state, text in random_walk(automaton, rng, 45):
            assert constraint.validator.objection(text + automaton.ending(state)) is None


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("date-time", "2024-02-29T23:59:59.5+02:00"),
        ("duration", "P1Y2DT3H"),
        ("email", "mona.ali+tax@mail.example.com"),
        ("hostname", "xn--mgbh0fb.example"),
        ("ipv6", "2001:db8::192.0.2.1"),
        ("uri", "https://u@[::1]:80/a%20b?q=1#top"),
        ("uri-reference", "../a.pdf"),
    ],
)
def test_formats_take_usual_values(name, text):
    assert accepts(automaton_for({"format": name}), json.dumps(text))


def test_a_date_is_a_real_calendar_day():
    automaton = automaton_for({"type": "string", "format": "date"})
    for year, month, day in itertools.product(
        [0, 1, 4, 400, 1900, 2000, 2023, 2024], range(14), [0, 1, 28, 29, 30, 31, 32]
    ):
        try:
            real = bool(datetime.date(year, month, day))
        except ValueError:
            real = False
        assert accepts(automaton, f'"{year:04}-{month:02}-{day:02}"') == real


def test_an_intersection_that_only_looks_alive_is_never_entered():
    automaton = automaton_for(
        {"type": "string", "pattern": "^(a(xx)*|b(xx)*y)$", "minLength": 4, "maxLength": 4}
    )
    assert state_after(automaton, '"a') is None
    assert accepts(automaton, '"bxxy"')


@pytest.mark.parametrize(
    "text", [b'"\xed\xa0\x80"', b'"\xc0\x80"', b'"\xf4\x90\x80\x80"', b'"\\ud800"', b'"\n"']
)
def test_strings_are_well_formed(text):
    assert not accepts(automaton_for({"type": "string"}, "any"), text)
