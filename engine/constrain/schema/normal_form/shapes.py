"""The normal form of a schema: a union of typed shapes, with intersection (`meet`) and complement.

A shape holds the terms of its items and properties without expanding them, so recursion through `$ref` costs
nothing. `complement` is only ever called on the shape of a single keyword or constant, because `algebra`
pushes negations down to those.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import ceil, floor, inf
from typing import NamedTuple, TypeAlias

from constrain.grammar.expression import ANY_TEXT, Expr, both, complement, matches, sized, words
from constrain.grammar.multiples import Steps, as_decimal, common_multiple
from constrain.grammar.numbers import Bound
from constrain.grammar.search import is_alive
from constrain.schema.normal_form.terms import TRUE, AllOf, Term, as_term, joined


@dataclass(frozen=True)
class Null:
    def meet(self, other: "Null") -> "Null":
        return self

    def complement(self) -> Iterator["Null"]:
        yield from ()


@dataclass(frozen=True)
class Boolean:
    value: bool

    def meet(self, other: "Boolean") -> "Boolean | None":
        return self if self == other else None

    def complement(self) -> Iterator["Boolean"]:
        yield Boolean(not self.value)


@dataclass(frozen=True)
class Number:
    low: Bound | None = None
    high: Bound | None = None
    step: Fraction | None = None  # the number is a multiple of this
    not_steps: frozenset[Fraction] = frozenset()  # the number is a multiple of none of these

    @property
    def is_integer(self) -> bool:
        return self.step is not None and self.step.denominator == 1

    @property
    def is_constant(self) -> bool:
        return self.low is not None and self.low == self.high

    def meet(self, other: "Number") -> "Number | None":
        low = max(filter(None, (self.low, other.low)), default=None)
        highs = filter(None, (self.high, other.high))
        high = min(highs, key=lambda bound: (bound.value, not bound.exclusive), default=None)
        step, not_steps = common_multiple(self.step, other.step), self.not_steps | other.not_steps
        if step:
            low, high = low and _inward(low, step, 1), high and _inward(high, step, -1)
        if low and high and low.value >= high.value and (low != high or low.exclusive):
            return None
        if not_steps and not Steps(step, not_steps).occur_between(low, high):
            return None
        return Number(low, high, step, frozenset() if low and low == high else not_steps)

    def complement(self) -> Iterator["Number"]:
        if self.low:
            yield Number(high=Bound(self.low.value, not self.low.exclusive))
        if self.high:
            yield Number(low=Bound(self.high.value, not self.high.exclusive))
        if self.step:
            yield Number(not_steps=frozenset([self.step]))


def _inward(bound: Bound, step: Fraction, direction: int) -> Bound:
    """The first multiple of `step` that is within the bound."""
    times = direction * Fraction(bound.value) / step
    return Bound(as_decimal(direction * (floor(times) + 1 if bound.exclusive else ceil(times)) * step))


@dataclass(frozen=True)
class String:
    form: Expr = ANY_TEXT
    least: int = 0
    most: float = inf

    @property
    def text(self) -> Expr:
        return sized(self.form, self.least, self.most)

    def meet(self, other: "String") -> "String | None":
        met = String(both(self.form, other.form), max(self.least, other.least), min(self.most, other.most))
        return met if is_alive(met.text) else None

    def complement(self) -> Iterator["String"]:
        if is_alive(complement(self.form)):
            yield String(complement(self.form))
        yield from (String(ANY_TEXT, *counts) for counts in _outside(self.least, self.most))


class Contains(NamedTuple):
    """From the index `start` on, between `least` and `most` items satisfy `value`."""

    value: Term
    least: int = 1
    most: float = inf
    start: int = 0


@dataclass(frozen=True)
class Array:
    prefix: tuple[AllOf, ...] = ()
    rest: AllOf = ()
    least: int = 0
    most: float = inf
    contains: tuple[Contains, ...] = ()
    unique: bool = False

    def item(self, index: int) -> AllOf:
        return self.prefix[index] if index < len(self.prefix) else self.rest

    def meet(self, other: "Array") -> "Array | None":
        least, most = max(self.least, other.least), min(self.most, other.most)
        if least > most:
            return None
        indices = range(max(len(self.prefix), len(other.prefix)))
        prefix = tuple(joined(self.item(index), other.item(index)) for index in indices)
        contains = tuple(dict.fromkeys(self.contains + other.contains))
        return Array(prefix, joined(self.rest, other.rest), least, most, contains, self.unique | other.unique)

    def complement(self) -> Iterator["Array"]:
        """Narrowed: it leaves out the arrays that fail only because an item is repeated."""
        for index, item in enumerate(self.prefix):
            if item:
                yield Array((*[()] * index, (as_term(item).negation,)), least=index + 1)
        if self.rest:
            yield Array(contains=(Contains(as_term(self.rest).negation, start=len(self.prefix)),))
        yield from (Array((), (), *counts) for counts in _outside(self.least, self.most))
        for value, least, most, start in self.contains:
            yield from (Array(contains=(Contains(value, *n, start),)) for n in _outside(least, most))


class Keys(NamedTuple):
    """The keys that match `form`, except those in `but`."""

    form: Expr = ANY_TEXT
    but: frozenset[str] = frozenset()

    def holds(self, key: str) -> bool:
        return key not in self.but and (self.form is ANY_TEXT or matches(self.form, key))

    @property
    def text(self) -> Expr:
        return both(self.form, complement(words(self.but)))


class Has(NamedTuple):
    """The object has this key, or one of these keys, with a value that satisfies `value`."""

    key: str | Keys
    value: Term = TRUE


class Lacks(NamedTuple):
    key: str


Clause: TypeAlias = tuple[Has | Lacks, ...]  # at least one of these atoms is true


@dataclass(frozen=True)
class Object:
    """A set of objects.

    Alternatives about keys are kept as `clauses`. Multiplied out, 20 dependencies would be a million shapes.
    """

    properties: tuple[tuple[str, AllOf], ...] = ()  # in order of first declaration
    rules: tuple[tuple[Keys, Term], ...] = ()  # the value of each of these keys must satisfy the term
    required: tuple[str, ...] = ()
    least: int = 0
    most: float = inf
    clauses: tuple[Clause, ...] = ()

    @cached_property
    def declared(self) -> dict[str, AllOf]:
        return dict(self.properties)

    def member(self, key: str) -> AllOf:
        parts = self.declared.get(key, ())
        for keys, value in self.rules:
            if keys.holds(key):
                parts = joined(parts, (value,))
        return parts

    def members(self) -> dict[str, AllOf]:
        """The terms of each named key: first the declared keys, then those that are only required."""
        atoms = (atom for clause in self.clauses for atom in clause if isinstance(atom, Has))
        asked = (atom.key for atom in atoms if isinstance(atom.key, str) and atom.value is TRUE)
        return {key: self.member(key) for key in (*self.declared, *self.required, *asked)}

    @property
    def is_only_clauses(self) -> bool:
        return not (self.properties or self.rules or self.least) and self.most == inf

    def all_clauses(self) -> tuple[Clause, ...]:
        return (*((Has(key),) for key in self.required), *self.clauses)

    def meet(self, other: "Object") -> "Object | None":
        least, most = max(self.least, other.least), min(self.most, other.most)
        if least > most:
            return None
        properties = self.properties or other.properties
        if self.properties and other.properties:
            mine = self.declared
            shared = {key: joined(mine.get(key, ()), parts) for key, parts in other.properties}
            properties = tuple((mine | shared).items())
        return Object(
            properties,
            tuple(dict.fromkeys(self.rules + other.rules)),
            tuple(dict.fromkeys(self.required + other.required)),
            least,
            most,
            tuple(dict.fromkeys(self.clauses + other.clauses)),
        )

    def complement(self) -> Iterator["Object"]:
        faults: Clause = (
            *map(Lacks, self.required),
            *(Has(key, as_term(parts).negation) for key, parts in self.properties if parts),
            *(Has(keys, value.negation) for keys, value in self.rules),
        )
        if faults:
            yield Object(clauses=(faults,))
        yield from (Object(least=least, most=most) for least, most in _outside(self.least, self.most))


def _outside(least: int, most: float) -> Iterator[tuple[int, float]]:
    if least:
        yield 0, least - 1
    if most < inf:
        yield int(most) + 1, inf


Shape: TypeAlias = Null | Boolean | Number | String | Array | Object
Shapes: TypeAlias = tuple[Shape, ...]
Kind: TypeAlias = type[Shape]

WHOLE_KIND: dict[Kind, Shapes] = {
    Null: (Null(),),
    Boolean: (Boolean(False), Boolean(True)),
    Number: (Number(),),
    String: (String(),),
    Array: (Array(),),
    Object: (Object(),),
}
ANY_VALUE: Shapes = tuple(shape for shapes in WHOLE_KIND.values() for shape in shapes)


@dataclass(frozen=True, eq=False)
class Leaf(Term):
    """A term that says that the value has one of these shapes.

    If `others` is set, any value of a kind that is not in `shapes` is allowed too.
    """

    shapes: dict[Kind, Shapes]
    others: bool = False


def within_kind(shape: Shape) -> Leaf:
    """The term of a keyword that applies to one type: this shape, or any value of another type."""
    return Leaf({type(shape): (shape,)}, others=True)
