"""How JSON values are spelled: the lexemes of the "fixed" layout and of the "any" layout."""

import json
from math import inf

from constrain.grammar import charset
from constrain.grammar.expression import (
    EMPTY,
    EPSILON,
    Expr,
    Words,
    concat,
    either,
    literal,
    repeat,
    symbols,
    words,
)
from constrain.grammar.label_trie import label_set
from constrain.grammar.multiples import Steps, decimal_places, multiples
from constrain.grammar.numbers import Notation, number, plain_numbers
from constrain.grammar.search import is_alive
from constrain.grammar.spelling import Escapes, json_string, string_body
from constrain.schema.normal_form.shapes import Number

MAX_WHITESPACE = 64  # characters in one run

_FEW_WORDS = 200  # a shorter enum is compared by content, so schemas share its masks
_WHITESPACE = repeat(symbols(charset.of(" \t\n\r")), 0, MAX_WHITESPACE)


class AnyLayout:
    """Any key order, any spelling of a number or string, and whitespace."""

    is_fixed = False
    padding: Expr = _WHITESPACE
    comma: Expr = concat(_WHITESPACE, literal(","), _WHITESPACE)
    colon: Expr = concat(_WHITESPACE, literal(":"), _WHITESPACE)

    def __init__(self, alphabet: frozenset[int], draft: int) -> None:
        self.alphabet, self.draft = alphabet, draft

    def string(self, text: Expr) -> Expr:
        return json_string(text, Escapes.ALL)

    def key(self, text: Expr) -> Expr:
        """The string without its opening quote."""
        return string_body(text, Escapes.ALL)

    def number(self, shape: Number) -> Expr:
        decimals = not shape.is_integer or self.draft > 4  # in draft 4, 1.0 is not an integer
        notation = Notation(decimals, decimals, inf)
        return _on_steps(number(shape.low, shape.high, _places(shape), notation), shape)


class FixedLayout(AnyLayout):
    """One spelling for everything but free text, so that jump-forward can skip as much as possible."""

    is_fixed = True
    padding = EPSILON
    comma = literal(", ")
    colon = literal(": ")

    def string(self, text: Expr) -> Expr:
        if not isinstance(text, Words):
            return json_string(text, Escapes.USUAL)
        spelled = {word: json.dumps(word, ensure_ascii=False).encode() for word in text.words}
        # Some tokenizers have no token for a byte. Words with such a byte may be written with escapes.
        awkward = {word for word, data in spelled.items() if not self.alphabet.issuperset(data)}
        plain = [data for word, data in spelled.items() if word not in awkward]
        is_few = len(plain) <= _FEW_WORDS
        listed = words(data.decode("latin-1") for data in plain) if is_few else label_set(plain)
        return either([listed, json_string(words(awkward), Escapes.USUAL)])

    def key(self, text: Expr) -> Expr:
        return self.string(text).derive(ord('"'))

    def number(self, shape: Number) -> Expr:
        if shape.low and shape.is_constant:
            return literal(f"{shape.low.value:f}")
        options = (
            _on_steps(numbers, shape) for numbers in plain_numbers(shape.low, shape.high, _places(shape))
        )
        return next((numbers for numbers in options if is_alive(numbers)), EMPTY)


def _places(shape: Number) -> int | None:
    return None if shape.step is None else decimal_places(shape.step)


def _on_steps(numbers: Expr, shape: Number) -> Expr:
    # A step such as 1 or 0.01 is only a limit on decimal places, which `numbers` has already.
    if not shape.not_steps and (not shape.step or shape.step * 10 ** decimal_places(shape.step) == 1):
        return numbers
    return multiples(numbers, shape.low, shape.high, Steps(shape.step, shape.not_steps))


LAYOUTS = {"fixed": FixedLayout, "any": AnyLayout}
