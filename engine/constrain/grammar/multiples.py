"""Numbers that are, or are not, multiples of given steps.

A state keeps the remainder of the digits so far. A search for an ending would have to try every remainder, so
the ending is computed by arithmetic instead, from the first text that reached the state.
"""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from itertools import product
from math import ceil, gcd, inf, lcm
from typing import NamedTuple

from constrain.grammar.expression import EMPTY, Expr, Symbols, both, matches, set_of
from constrain.grammar.numbers import MAX_EXPONENT, Bound, exponent
from constrain.grammar.search import is_alive

_LONGEST = 2000  # characters; Python will not read an integer of many more
_MOST_TRIES = 256  # multiples to try in a row; the forbidden steps rule out only a few


class Steps(NamedTuple):
    step: Fraction | None
    forbidden: frozenset[Fraction] = frozenset()

    def occur_between(self, low: Bound | None, high: Bound | None) -> bool:
        if not self.step and (low is None or low != high):
            return True
        start = Fraction(low.value) if low else Fraction(high.value if high else 0)
        unit = (self.step or Fraction(1)) * (1 if low else -1)
        found = next(self.allowed_from(start, unit), None)
        return found is not None and (high is None or found <= high.value)

    def allowed_from(self, start: Fraction, unit: Fraction) -> Iterator[Fraction]:
        if any(start % step == unit % step == 0 for step in self.forbidden):
            return iter(())
        candidates = (start + times * unit for times in range(_MOST_TRIES))
        return (value for value in candidates if all(value % step for step in self.forbidden))

    def exponents(self, value: Fraction) -> tuple[int, int]:
        """The lowest and the highest exponent n for which `value` x 10^n is allowed."""
        low = _least_power(value / self.step) if self.step else -inf
        high = min((_least_power(value / step) - 1 for step in self.forbidden), default=inf)
        limit = MAX_EXPONENT + 1
        return int(min(max(low, -limit), limit)), int(max(min(high, limit), -limit - 1))

    def all(self) -> list[Fraction]:
        return [*filter(None, [self.step]), *self.forbidden]


class _Wanted(NamedTuple):
    steps: Steps
    low: Bound | None
    high: Bound | None
    modulus: int
    places: int  # the most decimal places that any bound or step has


class Multiple(Expr):
    """The words of `numbers` that fit the steps. Texts with equal `digits` can share one state."""

    __slots__ = ("ending", "numbers", "text", "wanted")

    def __init__(self, numbers: Expr, wanted: _Wanted, digits: tuple[int, ...]) -> None:
        self.numbers, self.wanted = numbers, wanted
        self.text: str | None = None
        self.ending = ""

    def derive(self, symbol: int) -> Expr:
        numbers, character = self.numbers.derive(symbol), chr(symbol)
        if numbers is EMPTY:
            return EMPTY
        assert self.text is not None
        if character in "eE":
            return both(numbers, exponent(*self.wanted.steps.exponents(Fraction(self.text))))
        handed_on = self.ending[1:] if self.ending[:1] == character else None
        return _state(numbers, self.wanted, self.text + character, handed_on)

    def sets(self) -> Iterable[Symbols]:
        return map(set_of, ("eE", *"-.0123456789"))

    def example(self) -> str:
        return self.ending


def multiples(numbers: Expr, low: Bound | None, high: Bound | None, steps: Steps) -> Expr:
    """The words of `numbers` that fit the steps. `numbers` must already lie between the bounds."""
    modulus = lcm(*(step.numerator * 10 ** decimal_places(step) // step.denominator for step in steps.all()))
    bounds = (Fraction(bound.value) for bound in (low, high) if bound)
    places = max(map(decimal_places, [*bounds, *steps.all()]))
    expr = _state(numbers, _Wanted(steps, low, high, modulus, places), "", None)
    return expr if is_alive(expr) else EMPTY


def common_multiple(left: Fraction | None, right: Fraction | None) -> Fraction | None:
    if not left or not right:
        return left or right
    return Fraction(lcm(left.numerator, right.numerator), gcd(left.denominator, right.denominator))


def as_decimal(value: Fraction) -> Decimal:
    """Exact, whatever the precision of the decimal context."""
    places = decimal_places(value)
    return Decimal(f"{value.numerator * 10**places // value.denominator}e-{places}")


def decimal_places(value: Fraction) -> int:
    return int(max(_least_power(value), 0))


def _least_power(value: Fraction) -> float:
    """The least n for which `value` x 10^n is whole."""
    if not value:
        return -inf
    top, bottom, powers = value.numerator, value.denominator, []
    for prime in (2, 5):
        power = 0
        while bottom % prime == 0:
            bottom, power = bottom // prime, power + 1
        while top % prime == 0:
            top, power = top // prime, power - 1
        powers.append(power)
    return max(powers) if bottom == 1 else inf


def _state(numbers: Expr, wanted: _Wanted, text: str, ending: str | None) -> Expr:
    if len(text) > _LONGEST and ending is None:
        return EMPTY
    whole, point, fraction = text.lstrip("-").partition(".")
    digits = (whole + fraction).lstrip("0")
    significant = digits.rstrip("0")
    remainder = int(significant or 0) % wanted.modulus
    state = Multiple.make(numbers, wanted, (remainder, len(significant), len(digits), len(fraction)))
    if state.text is None:
        low, high = wanted.steps.exponents(Fraction(text)) if numbers.nullable else (1, 0)
        if low <= 0 <= high:
            ending = ""
        elif ending is None and (digits or point):
            endings = _endings(wanted, text) if digits else _endings_after_zeros(wanted, text, len(fraction))
            ending = next((rest for rest in endings if matches(numbers, rest)), None)
            if ending is None:
                return EMPTY
        state.text, state.ending = text, ending or ""
        # Before the first non-zero digit or the point, the usual search finds an ending quickly.
        state._measure(low <= 0 <= high, 0, inf, inf if ending is None else len(ending))
    return state


def _endings_after_zeros(wanted: _Wanted, text: str, zeros: int) -> Iterator[str]:
    if not wanted.steps.forbidden:
        yield "0"
    for more, digit in product(range(max(wanted.places - zeros, 0) + 1), "123456789"):
        head = "0" * more + digit
        yield from (head + rest for rest in _endings(wanted, text + head))


def _endings(wanted: _Wanted, text: str) -> Iterator[str]:
    """Texts that complete `text` to an allowed multiple: one for each position of the decimal point."""
    body, steps = text.lstrip("-"), wanted.steps
    digits = int(body.replace(".", ""))
    width, as_written = len(str(digits)), -len(body.partition(".")[2])
    near, far = (wanted.low, wanted.high) if body == text else (wanted.high, wanted.low)
    sign = 1 if body == text else -1
    low = max(sign * Fraction(near.value), Fraction(0)) if near else Fraction(0)
    high = sign * Fraction(far.value) if far else None
    if smallest := max(low, steps.step or Fraction(0)):
        first = as_decimal(smallest).adjusted() + 1 - width
    else:
        first = as_decimal(high).adjusted() - width if high else as_written
    for scale in (as_written, *range(first, first + width + len(str(wanted.modulus)) + 3)):
        size = Fraction(10) ** scale
        start, end = max(digits * size, low), (digits + 1) * size
        if start >= end or (high is not None and start > high):
            continue
        powers = range(scale, min(scale, -wanted.places) - 2, -1)
        for unit in [steps.step] if steps.step else (Fraction(10) ** power for power in powers):
            for value in steps.allowed_from(ceil(start / unit) * unit, unit):
                if value == low and near and near.exclusive:
                    continue
                if value < end:
                    yield _rest_of(as_decimal(value), body, width)
                break


def _rest_of(value: Decimal, body: str, width: int) -> str:
    """The text that completes `body` to `value`. `body` has the first `width` digits of `value`."""
    plain = f"{value:f}"
    if "." in body:
        plain = (plain if "." in plain else plain + ".").ljust(len(body) + body.endswith("."), "0")
    if plain.startswith(body):
        return plain[len(body) :]
    rest = "".join(map(str, value.as_tuple().digits)).rstrip("0")[width:] or "0" * body.endswith(".")
    return f"{rest}e{value.adjusted() - Decimal(body + rest).adjusted()}"
