"""A range of integers, written with a fixed number of digits, as an expression.

UTF-8 sequences, `\\uXXXX` escapes and decimal exponents are all numerals of this kind.
"""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from constrain.grammar.expression import EMPTY, EPSILON, Expr, concat, either, literal, set_of


class DigitPosition(NamedTuple):
    """One position of a numeral, such as one hex digit of an escape or one byte of a UTF-8 sequence."""

    digits: Sequence[str]  # for each value, the symbols that may stand for it
    before: str = ""

    def spell(self, low: int, high: int) -> Expr:
        choices = "".join(self.digits[low : high + 1])
        return concat(literal(self.before), set_of(choices))


def numerals(low: int, high: int, positions: Sequence[DigitPosition]) -> Expr:
    if low > high:
        return EMPTY
    if not positions:
        return EPSILON
    position, rest = positions[0], positions[1:]
    unit = prod(len(later.digits) for later in rest)
    (first, low_rest), (last, high_rest) = divmod(low, unit), divmod(high, unit)
    if first == last:
        spans = [(first, first, low_rest, high_rest)]
    else:
        spans = [(first + (low_rest > 0), last - (high_rest < unit - 1), 0, unit - 1)]
        if low_rest > 0:
            spans.append((first, first, low_rest, unit - 1))
        if high_rest < unit - 1:
            spans.append((last, last, 0, high_rest))
    return either(concat(position.spell(a, b), numerals(c, d, rest)) for a, b, c, d in spans if a <= b)
