"""Numbers that are, or are not, multiples of given steps.

A state keeps the remainder of the digits so far. A search for an ending would have to try every remainder, so
the ending is computed by arithmetic instead, from the first text that reached the state.
"""

from collections.abc import Collection, Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import gcd, inf, lcm
from typing import NamedTuple, TypeVar

from constrain.grammar import search
from constrain.grammar.expression import EMPTY, Expr, Symbols, both, set_of
from constrain.grammar.numbers import MAX_EXPONENT, Bound, exponent

_LONGEST = 2000  # characters; Python will not read an integer of many more
_MOST_TRIES = 256  # multiples to try in a row; the forbidden steps rule out only a few

_Exact = TypeVar("_Exact", int, Fraction)


class Steps(NamedTuple):
    step: Fraction | None
    forbidden: frozenset[Fraction] = frozenset()

    def occur_between(self, low: Bound | None, high: Bound | None) -> bool:
        if not self.step and (low is None or low != high):
            return True
        start = Fraction(low.value) if low else Fraction(high.value if high else 0)
        unit = (self.step or Fraction(1)) * (1 if low else -1)
        found = next(_allowed_from(start, unit, self.forbidden), None)
        return found is not None and (high is None or found <= high.value)

    def exponents(self, value: Fraction) -> tuple[int, int]:
        """The lowest and the highest exponent n for which `value` x 10^n is allowed."""
        low = _least_power(value / self.step) if self.step else -inf
        high = min((_least_power(value / step) - 1 for step in self.forbidden), default=inf)
        limit = MAX_EXPONENT + 1
        return int(min(max(low, -limit), limit)), int(max(min(high, limit), -limit - 1))

    def all(self) -> list[Fraction]:
        return [*filter(None, [self.step]), *self.forbidden]


def _allowed_from(start: _Exact, unit: _Exact, forbidden: Collection[_Exact]) -> Iterator[_Exact]:
    if any(start % step == unit % step == 0 for step in forbidden):
        return iter(())
    candidates = (start + times * unit for times in range(_MOST_TRIES))
    return (value for value in candidates if all(value % step for step in forbidden))


class _WholeBound(NamedTuple):
    value: int
    exclusive: bool


class _Wanted:
    """The steps and bounds as integers that count in 10^-places. Fractions would be thirty times slower."""

    def __init__(self, steps: Steps, low: Bound | None, high: Bound | None) -> None:
        bounds = [Fraction(bound.value) for bound in (low, high) if bound]
        self.steps, self.places = steps, max(map(decimal_places, [*bounds, *steps.all()]))
        self.modulus = lcm(*(int(step * 10 ** decimal_places(step)) for step in steps.all()))
        self.step, self.forbidden = self._whole(steps.step or 0), [*map(self._whole, steps.forbidden)]
        self.low, self.high = (
            bound and _WholeBound(self._whole(bound.value), bound.exclusive) for bound in (low, high)
        )

    def _whole(self, value: Fraction | Decimal | int) -> int:
        return int(Fraction(value) * 10**self.places)

    def fits(self, digits: int, places: int) -> bool:
        """Whether `digits` x 10^-places fits the steps."""
        value, finer = digits * 10**self.places, 10**places
        is_on_step = not self.step or value % (self.step * finer) == 0
        return is_on_step and all(value % (step * finer) for step in self.forbidden)


class Multiple(Expr):
    """The words of `numbers` that fit the steps. Texts with equal `digits` can share one state."""

    __slots__ = ("ending", "numbers", "text", "wanted")

    def __init__(self, numbers: Expr, wanted: _Wanted, digits: tuple[int, ...]) -> None:
        self.numbers, self.wanted = numbers, wanted
        self.text: str | None = None
        self.ending = ""

    def derive(self, symbol: int) -> Expr:
        numbers, character = search.step(self.numbers, symbol), chr(symbol)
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


@lru_cache(maxsize=256)
def multiples(numbers: Expr, low: Bound | None, high: Bound | None, steps: Steps) -> Expr:
    """The words of `numbers` that fit the steps. `numbers` must already lie between the bounds."""
    expr = _state(numbers, _Wanted(steps, low, high), "", None)
    return expr if search.is_alive(expr) else EMPTY


def common_multiple(left: Fraction | None, right: Fraction | None) -> Fraction | None:
    if not left or not right:
        return left or right
    return Fraction(lcm(left.numerator, right.numerator), gcd(left.denominator, right.denominator))


def as_decimal(value: Fraction) -> Decimal:
    """Exact, whatever the precision of the decimal context."""
    places = decimal_places(value)
    return _decimal(value.numerator * 10**places // value.denominator, -places)


def _decimal(digits: int, power: int) -> Decimal:
    while power < 0 and digits % 10 == 0:
        digits, power = digits // 10, power + 1
    return Decimal(f"{digits}e{power}")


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
        may_end = numbers.nullable and wanted.fits(int(digits or 0), len(fraction))
        if may_end:
            ending = ""
        elif ending is None and (digits or point):
            endings = _endings(wanted, text) if digits else _endings_after_zeros(wanted, text, len(fraction))
            ending = next((rest for rest in endings if search.run(numbers, rest.encode())[0].nullable), None)
            if ending is None:
                return EMPTY
        state.text, state.ending = text, ending or ""
        # Before the first non-zero digit or the point, the usual search finds an ending quickly.
        state._measure(may_end, 0, inf, inf if ending is None else len(ending))
    return state


def _endings_after_zeros(wanted: _Wanted, text: str, zeros: int) -> Iterator[str]:
    if not wanted.steps.forbidden:
        yield "0"
    for more, digit in product(range(max(wanted.places - zeros, 0) + 1), "123456789"):
        head = "0" * more + digit
        yield from (head + rest for rest in _endings(wanted, text + head))


def _endings(wanted: _Wanted, text: str) -> Iterator[str]:
    """Texts that complete `text` to an allowed multiple: one for each position of the decimal point."""
    body = text.lstrip("-")
    digits = int(body.replace(".", ""))
    width, as_written = len(str(digits)), -len(body.partition(".")[2])
    near, far = (wanted.low, wanted.high) if body == text else (wanted.high, wanted.low)
    sign, places = 1 if body == text else -1, wanted.places
    least, most = max(sign * near.value, 0) if near else 0, sign * far.value if far else None
    if smallest := max(least, wanted.step):
        first = len(str(smallest)) - places - width
    else:
        first = len(str(abs(most))) - 1 - places - width if most else as_written
    last = first + width + len(str(wanted.modulus)) + 2
    if wanted.step:  # no digit but zero may come after the step's last place
        first = max(first, len(str(digits).rstrip("0")) - width - places)
    for scale in (as_written, *range(first, last + 1)):
        power = min(scale, -places) - 1  # below, numbers count in 10^power
        finer, size = 10 ** (-places - power), 10 ** (scale - power)
        start, end = max(digits * size, least * finer), (digits + 1) * size
        if start >= end or (most is not None and start > most * finer):
            continue
        for unit in [wanted.step * finer] if wanted.step else (10**n for n in range(scale - power, -1, -1)):
            if (rounded := -(-start // unit) * unit) >= end:
                continue
            for value in _allowed_from(rounded, unit, [divisor * finer for divisor in wanted.forbidden]):
                if value == least * finer and near and near.exclusive:
                    continue
                if value < end:
                    yield _rest_of(_decimal(value, power), body, width)
                break


def _rest_of(value: Decimal, body: str, width: int) -> str:
    """The text that completes `body` to `value`. `body` has the first `width` digits of `value`."""
    plain = f"{value:f}"
    if "." in body:
        plain = (plain if "." in plain else plain + ".").ljust(len(body) + body.endswith("."), "0")
    if plain.startswith(body):
        return plain[len(body) :]
    rest = "".join(map(str, value.as_tuple().digits)).rstrip("0")[width:]
    if not rest and body.endswith("."):
        rest = "0"
    return f"{rest}e{value.adjusted() - Decimal(body + rest).adjusted()}"
