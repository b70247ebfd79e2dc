"""How JSON values are spelled: the lexemes of the fixed layout and of the free one."""

import json
from math import inf

from constrain.grammar import charset
from constrain.grammar.expression import Expr, Words, either, literal, repeat, symbols, words
from constrain.grammar.numbers import Notation, number, plain_number
from constrain.grammar.spelling import Escapes, json_string
from constrain.schema.shapes import Number, Object

MAX_WHITESPACE = 64  # characters in one run

_WHITESPACE = repeat(symbols(charset.of(" \t\n\r")), 0, MAX_WHITESPACE)


class AnyLayout:
    """Any key order, any spelling of a number or string, and whitespace."""

    ordered_keys = False
    padding: tuple[Expr, ...] = (_WHITESPACE,)
    comma: tuple[Expr, ...] = (literal(","), _WHITESPACE)
    colon: tuple[Expr, ...] = (_WHITESPACE, literal(":"), _WHITESPACE)

    def __init__(self, alphabet: frozenset[int], draft: int) -> None:
        self.alphabet, self.draft = alphabet, draft

    def string(self, text: Expr) -> Expr:
        return json_string(text, Escapes.ALL)

    def number(self, shape: Number) -> Expr:
        decimals = shape.places != 0 or self.draft > 4  # in draft 4, 1.0 is not an integer
        return number(shape.low, shape.high, shape.places, Notation(decimals, decimals, inf))

    def takes_other_keys(self, shape: Object) -> bool:
        return True


class FixedLayout(AnyLayout):
    """One way to write everything but free text, so that as much as possible is forced."""

    ordered_keys = True
    padding = ()
    comma = (literal(", "),)
    colon = (literal(": "),)

    def string(self, text: Expr) -> Expr:
        if not isinstance(text, Words):
            return json_string(text, Escapes.USUAL)
        spelled = {word: json.dumps(word, ensure_ascii=False).encode() for word in text.words}
        # Some tokenizers lack a byte. Such words may use escapes, which keeps them within reach.
        awkward = {word for word, data in spelled.items() if not self.alphabet.issuperset(data)}
        plain = words(data.decode("latin-1") for word, data in spelled.items() if word not in awkward)
        return either([plain, json_string(words(awkward), Escapes.USUAL)])

    def number(self, shape: Number) -> Expr:
        if shape.low and shape.low == shape.high and not shape.places:
            return literal(f"{shape.low.value:f}")
        return plain_number(shape.low, shape.high, shape.places)

    def takes_other_keys(self, shape: Object) -> bool:
        return not shape.properties or bool(shape.others)


LAYOUTS = {"fixed": FixedLayout, "any": AnyLayout}
