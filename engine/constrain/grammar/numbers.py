"""JSON numbers in a range, as an automaton over digits.

A number is read as 0.DIGITS x 10^magnitude. The state keeps only how DIGITS compare with the digits of each
bound, so it is exact at any length. From that follows the interval of exponents that would put the number in
range. The number may end without an exponent if the interval includes 0.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto
from functools import lru_cache
from math import inf
from typing import NamedTuple

from constrain.grammar.expression import EMPTY, Expr, Symbols, concat, either, literal, repeat, set_of
from constrain.grammar.numerals import DigitPosition, numerals
from constrain.grammar.search import is_alive

MAX_EXPONENT = 999
FLOAT_DIGITS = 15  # this many significant digits survive a round trip through a 64-bit float

_DIGITS = "0123456789"


class Bound(NamedTuple):
    value: Decimal
    exclusive: bool = False


class Notation(NamedTuple):
    fraction: bool = True
    exponent: bool = True
    digits: float = inf  # significant digits, at most


class _Limit(NamedTuple):
    """A positive bound, as 0.DIGITS x 10^magnitude."""

    digits: str
    magnitude: int
    exclusive: bool


@dataclass(frozen=True, eq=False)
class _Side:
    """The absolute values that are allowed with one sign."""

    zero: bool
    nonzero: bool
    low: _Limit | None
    high: _Limit | None
    places: int | None
    notation: Notation


class _Phase(Enum):
    START = auto()
    ZERO = auto()
    WHOLE = auto()
    POINT = auto()
    FRACTION = auto()


# How the digits so far compare with a limit's. While they are equal, the limit's remaining digits are kept.
_LESS, _GREATER = "<", ">"


class _NumberState(NamedTuple):
    phase: _Phase
    against_low: str
    against_high: str
    magnitude: int = 0
    written: int = 0  # digits from the first that is not zero
    significant: int = 0  # the same, up to the last that is not zero


class Mantissa(Expr):
    __slots__ = ("reading", "side")

    def __init__(self, side: _Side, reading: _NumberState) -> None:
        self.side, self.reading = side, reading
        low, high = self._exponents()
        self._measure(low <= 0 <= high, 0, inf, inf)

    def _exponents(self) -> tuple[int, int]:
        """The exponents with which the number may end here."""
        side, reading = self.side, self.reading
        if reading.phase in (_Phase.START, _Phase.POINT) or not (reading.written or side.zero):
            return 1, 0
        return _shifts(side, reading, final=True)

    def derive(self, symbol: int) -> Expr:
        character, reading, notation = chr(symbol), self.reading, self.side.notation
        if "0" <= character <= "9" and reading.phase is not _Phase.ZERO:
            return _mantissa(self.side, _after_digit(self.side, reading, character))
        if character == "." and notation.fraction and reading.phase in (_Phase.ZERO, _Phase.WHOLE):
            return _mantissa(self.side, reading._replace(phase=_Phase.POINT))
        if character in "eE" and notation.exponent:
            return exponent(*self._exponents())
        return EMPTY

    def sets(self) -> Iterable[Symbols]:
        ties = {self.reading.against_low[:1], self.reading.against_high[:1]} & {*_DIGITS}
        below = (_DIGITS[: int(tie) + after] for tie in ties for after in (0, 1))
        return map(set_of, (".", "eE", "0", _DIGITS, *filter(None, below)))


@lru_cache(maxsize=1024)
def number(low: Bound | None, high: Bound | None, places: int | None, notation: Notation) -> Expr:
    """Numbers between the bounds with at most `places` decimal places; EMPTY if there are none."""
    positive = _unsigned(low, high, places, notation, zero=True)
    # A plain decimal never needs "-0".
    negative = _unsigned(_negated(high), _negated(low), places, notation, zero=notation.exponent)
    return either([positive, concat(literal("-"), negative)])


def plain_numbers(low: Bound | None, high: Bound | None, places: int | None) -> Iterator[Expr]:
    """Plain decimals between the bounds, with ever more digits allowed. Use the first that is not empty.

    The first option allows FLOAT_DIGITS digits. The bounds of an integer must be inclusive.
    """
    bounds = [bound.value for bound in (low, high) if bound]
    whole_digits = max((value.adjusted() + 1 for value in bounds), default=0)
    needed = max(whole_digits, *(len(value.as_tuple().digits) for value in bounds), FLOAT_DIGITS)
    # Integers are exact at any length, so they may have as many digits as their bounds.
    for digits in (max(FLOAT_DIGITS, whole_digits if places == 0 else 0), needed + 1, MAX_EXPONENT):
        yield number(low, high, places or None, Notation(places != 0, False, digits))


def _negated(bound: Bound | None) -> Bound | None:
    return bound and Bound(bound.value.copy_negate(), bound.exclusive)


def _unsigned(
    low: Bound | None, high: Bound | None, places: int | None, notation: Notation, zero: bool
) -> Expr:
    zero &= low is None or low.value < 0 or (low.value == 0 and not low.exclusive)
    zero &= high is None or high.value > 0 or (high.value == 0 and not high.exclusive)
    nonzero = high is None or high.value > 0
    if not zero and not nonzero:
        return EMPTY
    least, most = _limit(low), _limit(high)
    side = _Side(zero, nonzero, least, most, places, notation)
    start = _NumberState(_Phase.START, least.digits if least else _GREATER, most.digits if most else _LESS)
    expr = Mantissa.make(side, start)
    return expr if is_alive(expr) else EMPTY


def _limit(bound: Bound | None) -> _Limit | None:
    if bound is None or bound.value <= 0:
        return None
    digits = "".join(map(str, bound.value.as_tuple().digits)).rstrip("0")
    return _Limit(digits, bound.value.adjusted() + 1, bound.exclusive)


def _after_digit(side: _Side, reading: _NumberState, digit: str) -> _NumberState:
    whole = reading.phase in (_Phase.START, _Phase.WHOLE)
    if digit == "0" and not reading.written:
        if whole:
            return reading._replace(phase=_Phase.ZERO)
        return reading._replace(phase=_Phase.FRACTION, magnitude=reading.magnitude - 1)
    written = reading.written + 1
    return _NumberState(
        _Phase.WHOLE if whole else _Phase.FRACTION,
        _compare(reading.against_low, digit),
        _compare(reading.against_high, digit),
        reading.magnitude + whole,
        written,
        written if digit != "0" and side.places is not None else reading.significant,
    )


def _compare(rest: str, digit: str) -> str:
    if rest in (_LESS, _GREATER):
        return rest
    theirs = rest[:1] or "0"
    return rest[1:] if digit == theirs else _LESS if digit < theirs else _GREATER


def _shifts(side: _Side, reading: _NumberState, final: bool) -> tuple[int, int]:
    """The range of exponents that put the digits in bounds. Unless `final`, more digits may follow."""
    low, high = -MAX_EXPONENT, MAX_EXPONENT
    if not reading.written:
        return low, high
    if side.low:
        rest = reading.against_low
        reaches = rest == _GREATER or (rest == "" and not side.low.exclusive)
        reaches |= not final and rest != _LESS
        low = max(low, side.low.magnitude - reading.magnitude + (not reaches))
    if side.high:
        rest = reading.against_high
        exceeds = rest == _GREATER or (rest == "" and side.high.exclusive)
        high = min(high, side.high.magnitude - reading.magnitude - exceeds)
    if side.places is not None:
        low = max(low, reading.significant - reading.magnitude - side.places)
    return low, high


def _mantissa(side: _Side, reading: _NumberState) -> Expr:
    """The state, or EMPTY if it clearly has no ending. Otherwise the search for one would never stop."""
    notation = side.notation
    low, high = _shifts(side, reading, final=False)
    if not notation.exponent:  # then only more whole digits can move the point
        room = notation.digits - reading.written if reading.phase is _Phase.WHOLE else 0
        low, high = max(low, 0), int(min(high, room))
    leading_zeros = -reading.magnitude + min(side.high.magnitude if side.high else 0, 0)
    if low > high or max(reading.written, leading_zeros) > notation.digits:
        return EMPTY
    return Mantissa.make(side, reading) if side.nonzero or not reading.written else EMPTY


@lru_cache(maxsize=1024)
def exponent(low: int, high: int) -> Expr:
    def digits(least: int, most: int) -> Expr:
        widths = range(1, len(str(MAX_EXPONENT)) + 1)
        decimal = DigitPosition(_DIGITS)
        options = (numerals(max(least, 0), min(most, 10**n - 1), [decimal] * n) for n in widths)
        return concat(repeat(literal("0")), either(options))

    positive = concat(repeat(literal("+"), 0, 1), digits(low, high))
    return either([positive, concat(literal("-"), digits(-high, -low))])
