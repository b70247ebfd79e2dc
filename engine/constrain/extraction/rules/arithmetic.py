"""Whether a record's values obey a rule, in exact decimals that allow for the rounding of print."""

import operator
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import date
from decimal import Decimal
from functools import lru_cache
from itertools import combinations
from math import prod
from typing import Any, NamedTuple

from constrain.extraction.mentions.dates import ISO_DATE
from constrain.extraction.mentions.typed import typed_date
from constrain.extraction.rules.names import forms_agree, parsed_name
from constrain.extraction.rules.syntax import Comparison, Factor, Group, Key, Over, Term, Terms, operands_in
from constrain.results.values import Path

REMOVED: Any = object()  # in place of an item that is taken out of its list

_ZERO, _ONE, _HALF, _HALF_CENT = Decimal(0), Decimal(1), Decimal("0.5"), Decimal("0.005")
_LEAST_ROUNDED = 1000  # a smaller whole number is exact; yen and rupiah are rounded to whole ones
_LEAST_TELLING = 10  # smaller whole numbers often agree by chance
_MOST_OMITTED = 3
_NUMERAL = re.compile(r"-?\d+(?:\.\d+)?")
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


class Amount(NamedTuple):
    value: Decimal
    slack: Decimal = _ZERO  # how far the rounding of its parts may have moved it
    parts: int = 0  # how many of the record's values went into it, other than a 0 or a factor of 1
    nulls: int = 0  # how many counted as 0
    given: int = 0  # how many were not null


_NOTHING = Amount(_ZERO, nulls=1)


class Outcome(NamedTuple):
    comparison: Comparison
    holds: bool
    gap: Decimal = _ZERO  # the right side less the left one
    slack: Decimal = _ZERO
    is_telling: bool = False  # such values would hardly agree by chance
    omitted: Terms = ()  # the optional terms without which it holds


class Values:
    """A record's data, in which changes can be tried. A sum is worked out once, and then only adjusted."""

    def __init__(self, data: Any, has_cents: bool) -> None:
        self.data, self.has_cents = data, has_cents
        self._changes: Mapping[Path, Any] = {}
        self._sums: dict[tuple[Over, Path], tuple[list[Amount | None], list[Any]]] = {}

    def at(self, path: Path) -> Any:
        if self._changes and path in self._changes:
            return self._changes[path]
        found = self.data
        try:
            for key in path:
                found = found[key]
        except (LookupError, TypeError):
            return None
        return found

    @contextmanager
    def trying(self, changes: Mapping[Path, Any]) -> Iterator[None]:
        before, self._changes = self._changes, {**self._changes, **changes}
        try:
            yield
        finally:
            self._changes = before

    @property
    def is_trying(self) -> bool:
        return bool(self._changes)

    def changed(self, item: Path) -> list[Path]:
        """The paths in this object at which a change is being tried."""
        return [path for path in self._changes if path[:-1] == item]

    def note(self, path: Path) -> None:
        """Call it when the data has changed there."""
        for (over, scope), (cells, totals) in [*self._sums.items()]:
            depth = len(rows := (*scope, *over.path))
            if path[:depth] == rows[: len(path)] and len(path) <= depth + 1:
                del self._sums[over, scope]
            elif path[:depth] == rows and isinstance(at := path[depth], int):
                old, cells[at] = cells[at], self.of(over.terms, path[: depth + 1])
                totals[:] = _adjusted(totals, old, cells[at])

    def judge(self, comparison: Comparison, scope: Path) -> Outcome | None:
        """None if it does not apply, since a value is null."""
        left, sign, right = comparison
        if len(left) == len(right) == 1 and sign in ("=", "~=", "!="):
            texts = self.plain(left[0], scope), self.plain(right[0], scope)
            if all(isinstance(text, str | bool) and not _NUMERAL.fullmatch(str(text)) for text in texts):
                is_same = _letters(texts[0]) == _letters(texts[1])
                if not is_same and any(isinstance(side[0].factors[0], str) for side in (left, right)):
                    one, other = (parsed_name(str(text)) for text in texts)  # "Our Ltd" is "Our Limited"
                    is_same = bool(one.key) and one.key == other.key and forms_agree(one.forms, other.forms)
                return Outcome(comparison, is_same != (sign == "!="))
        first, second = self.of(left, scope), self.of(right, scope)
        if not first or not second or _is_empty(first) or _is_empty(second):
            return None
        if sign in _ORDERS:
            return Outcome(comparison, _ORDERS[sign](first.value, second.value), second.value - first.value)
        gap, slack = second.value - first.value, first.slack + second.slack
        if sign == "!=":
            return Outcome(comparison, bool(gap))
        parts, is_large = (
            first.parts + second.parts,
            abs(second.value) >= _LEAST_TELLING or has_fraction(second.value),
        )
        if not gap or abs(gap) < slack:
            return Outcome(comparison, True, gap, slack, parts > 2 and bool(is_large))
        for omitted in self._omissions(comparison, scope) if sign == "~=" else ():
            if abs(rest := gap + sum(amount.value for _, amount in omitted)) < slack or not rest:
                is_telling = parts - sum(amount.parts for _, amount in omitted) > 2 and bool(is_large)
                return Outcome(comparison, True, rest, slack, is_telling, tuple(term for term, _ in omitted))
        return Outcome(comparison, False, gap, slack)

    def gaps(self, outcome: Outcome, scope: Path) -> list[Decimal]:
        """Its own, and each that would be left without some optional terms."""
        ways = (
            ()
            if outcome.holds or outcome.comparison.operator != "~="
            else self._omissions(outcome.comparison, scope)
        )
        return [outcome.gap, *(outcome.gap + sum(amount.value for _, amount in omitted) for omitted in ways)]

    def _omissions(self, comparison: Comparison, scope: Path) -> Iterator[tuple[tuple[Term, Amount], ...]]:
        """An optional amount may be included in the first one already, as a tax is in a shop's prices."""
        optional = [(term, self.of((term,), scope)) for term in comparison.left[1:] if is_optional(term)]
        given = [(term, amount) for term, amount in optional if amount and amount.value]
        for count in range(1, _MOST_OMITTED + 1):
            yield from combinations(given, count)

    def solve(self, comparison: Comparison, scope: Path, path: Path) -> tuple[Decimal, Decimal] | None:
        """The value at `path` with which the sides are equal, and how far from it a value may lie."""
        gaps = []
        for guess in (_ONE, _ONE + 1):
            with self.trying({path: guess}):
                left, right = self.of(comparison.left, scope), self.of(comparison.right, scope)
            if not left or not right or _is_empty(left) or _is_empty(right):
                return None
            gaps.append(right.value - left.value)
        if not (slope := gaps[0] - gaps[1]):
            return None
        return _ONE + gaps[0] / slope, (left.slack + right.slack) / abs(slope) + _HALF_CENT  # type: ignore[union-attr]

    def of(self, terms: Terms, scope: Path) -> Amount | None:
        value, slack, parts, nulls, given = _ZERO, _ZERO, 0, 0, 0
        for sign, factors in terms:
            own = self._factor(factors[0], scope) if len(factors) == 1 else self._product(factors, scope)
            if not own:
                return None
            value, slack = value + own.value if sign > 0 else value - own.value, slack + own.slack
            parts, nulls, given = parts + own.parts, nulls + own.nulls, given + own.given
        return Amount(value, slack, parts, nulls, given)

    def _product(self, factors: tuple[Factor, ...], scope: Path) -> Amount | None:
        amounts = [amount for factor in factors if (amount := self._factor(factor, scope))]
        if len(amounts) < len(factors):
            return None
        value = prod((amount.value for amount in amounts), start=_ONE)
        # A quantity such as 3 or 1.5 is exact. The product itself has been rounded too.
        rounded = (own.slack * abs(value / own.value) for own in amounts if has_fraction(own.value * 4))
        parts = max(sum(own.parts for own in amounts if abs(own.value) != 1), 1) if value else 0
        nulls, given = sum(own.nulls for own in amounts), sum(own.given for own in amounts)
        return Amount(
            value,
            sum(rounded, _HALF_CENT if self.has_cents or has_fraction(value) else _ZERO),
            parts,
            nulls,
            given,
        )

    def _factor(self, factor: Factor, scope: Path) -> Amount | None:
        if isinstance(factor, Key):
            value = self.at(scope + factor.path)
            if value is None:
                return _NOTHING if factor.is_optional else None
            if isinstance(value, str) and _NUMERAL.fullmatch(value):  # as Pydantic's Decimal may be
                value = Decimal(value)
            if isinstance(value, Decimal):
                return Amount(value, self._half_unit(value), 1 if value else 0, 0, 1)
            return _day(value) if isinstance(value, str) else None
        if isinstance(factor, Over):
            return self._sum(factor, scope)
        if not isinstance(factor, Group):
            return Amount(factor) if isinstance(factor, Decimal) else _day(str(factor))
        inner = self.of(factor.terms, scope)
        if inner and factor.use == "divisor":
            value = inner.value and 1 / inner.value
            slack = inner.slack * value * value if has_fraction(inner.value * 4) else _ZERO
            return inner._replace(value=value, slack=slack) if value else None
        return inner._replace(value=abs(inner.value)) if inner and factor.use == "abs" else inner

    def _half_unit(self, value: Decimal) -> Decimal:
        if not self.has_cents:
            return _HALF if abs(value) >= _LEAST_ROUNDED else _ZERO
        return (
            _HALF.scaleb(int(value.as_tuple().exponent))
            if has_fraction(value * 100)
            else _HALF_CENT
            if value
            else _ZERO
        )

    def _sum(self, over: Over, scope: Path) -> Amount | None:
        path = scope + over.path
        if not isinstance(rows := self.at(path), list):
            return _NOTHING if is_optional(Term(1, (over,))) else None
        if (over, scope) not in self._sums:
            changes, self._changes = self._changes, {}
            cells = [self.of(over.terms, (*path, at)) for at in range(len(rows))]
            columns = zip(Amount(_ZERO), *filter(None, cells), strict=True)
            self._sums[over, scope], self._changes = (cells, [*map(sum, columns), cells.count(None)]), changes
        (cells, totals), depth = self._sums[over, scope], len(path)
        for at in {
            changed[depth] for changed in self._changes if changed[:depth] == path and changed[depth:]
        }:
            is_removed = self._changes.get((*path, at)) is REMOVED
            new = Amount(_ZERO) if is_removed else self.of(over.terms, (*path, at))
            totals = _adjusted(totals, cells[int(at)], new)
        value, slack, parts, nulls, given, unknown = totals
        if not rows and is_optional(Term(1, (over,))):
            return _NOTHING
        # In a long list, the roundings mostly cancel out.
        slack = slack * 2 / Decimal(parts).sqrt() if parts > 4 else slack
        return None if unknown else Amount(value, slack, parts, nulls, given)

    def plain(self, term: Term, scope: Path) -> Any:
        factor = term.factors[0] if len(term.factors) == 1 else None
        return self.at(scope + factor.path) if isinstance(factor, Key) else factor

    def paths(self, terms: Terms, scope: Path) -> Iterator[Path]:
        """Of the values and the lists that the terms take."""
        for operand in operands_in(terms):
            yield (path := scope + operand.path)
            if isinstance(operand, Over) and isinstance(rows := self.at(path), list):
                inner = [key.path for key in operands_in(operand.terms)]
                yield from ((*path, at, *column) for at in range(len(rows)) for column in inner)


def has_fraction(value: Decimal) -> bool:
    """`value % 1` raises for a long number."""
    return value != value.to_integral_value()


def _adjusted(totals: list[Any], old: Amount | None, new: Amount | None) -> list[Any]:
    """The totals have the fields of an Amount, and then the number of items that have none."""
    less, more = ((*amount, 0) if amount else (0, 0, 0, 0, 0, 1) for amount in (old, new))
    return [total - out + added for total, out, added in zip(totals, less, more, strict=True)]


def _is_empty(side: Amount) -> bool:
    return side.nulls > 0 and not side.given


def is_optional(term: Term) -> bool:
    inner = (operands_in(own.terms) if isinstance(own, Over) else [own] for own in operands_in((term,)))
    marks = [isinstance(key, Key) and key.is_optional for keys in inner for key in keys]
    return bool(marks) and all(marks)


def _letters(text: str | bool) -> str:
    return re.sub(r"[\W_]", "", str(text)).casefold() or str(text)


@lru_cache(1024)
def _day(text: str) -> Amount | None:
    """A date counts in days. One that can be read in two ways is as good as null."""
    readings = [text[:10]] if ISO_DATE.match(text) else typed_date(text[:40])
    with suppress(ValueError):
        if len(readings) == 1:
            return Amount(Decimal(date.fromisoformat(readings[0]).toordinal()), given=1)
    return None
