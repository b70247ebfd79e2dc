"""The normal form of a schema: a union of typed shapes, closed under intersection.

A shape names the schemas of its items and properties and does not look into them, so recursion
through `$ref` costs nothing.
"""

from dataclasses import dataclass, replace
from decimal import Decimal
from math import ceil, floor, inf
from typing import TypeAlias

from constrain.grammar.expression import ANY_TEXT, Expr, both, sized
from constrain.grammar.numbers import Bound
from constrain.grammar.search import is_alive
from constrain.schema.subschema import Subschema

AllOf: TypeAlias = tuple[Subschema, ...]  # all of these hold; the empty tuple takes any value


@dataclass(frozen=True)
class Null:
    def meet(self, other: "Null") -> "Null":
        return self


@dataclass(frozen=True)
class Boolean:
    value: bool

    def meet(self, other: "Boolean") -> "Boolean | None":
        return self if self == other else None


@dataclass(frozen=True)
class Number:
    low: Bound | None = None
    high: Bound | None = None
    places: int | None = None  # decimal places, at most; 0 for an integer

    def meet(self, other: "Number") -> "Number | None":
        low = max(filter(None, (self.low, other.low)), default=None)
        highs = filter(None, (self.high, other.high))
        high = min(highs, key=lambda bound: (bound.value, not bound.exclusive), default=None)
        places = min((n for n in (self.places, other.places) if n is not None), default=None)
        if places == 0:
            low = low and Bound(Decimal(floor(low.value) + 1 if low.exclusive else ceil(low.value)))
            high = high and Bound(Decimal(ceil(high.value) - 1 if high.exclusive else floor(high.value)))
        if low and high and low.value >= high.value and (low != high or low.exclusive):
            return None
        return Number(low, high, places)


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


@dataclass(frozen=True)
class Array:
    prefix: tuple[AllOf, ...] = ()
    rest: AllOf = ()
    least: int = 0
    most: float = inf

    def item(self, index: int) -> AllOf:
        return self.prefix[index] if index < len(self.prefix) else self.rest

    def meet(self, other: "Array") -> "Array | None":
        indices = range(max(len(self.prefix), len(other.prefix)))
        prefix = tuple(_joined(self.item(index), other.item(index)) for index in indices)
        least, most = max(self.least, other.least), min(self.most, other.most)
        return Array(prefix, _joined(self.rest, other.rest), least, most) if least <= most else None


@dataclass(frozen=True)
class Object:
    properties: tuple[tuple[str, AllOf], ...] = ()  # in order of first declaration
    others: AllOf = ()
    required: tuple[str, ...] = ()

    def members(self) -> dict[str, AllOf]:
        """The declared keys, then those that are only required."""
        declared = dict(self.properties)
        return declared | {key: self.others for key in self.required if key not in declared}

    def meet(self, other: "Object") -> "Object":
        mine, theirs = dict(self.properties), dict(other.properties)
        return replace(
            self,
            properties=tuple(
                (key, _joined(mine.get(key, self.others), theirs.get(key, other.others)))
                for key in mine | theirs
            ),
            others=_joined(self.others, other.others),
            required=tuple(dict.fromkeys(self.required + other.required)),
        )


Shape: TypeAlias = Null | Boolean | Number | String | Array | Object
Shapes: TypeAlias = tuple[Shape, ...]

SHAPES_OF_TYPE: dict[str, Shapes] = {
    "null": (Null(),),
    "boolean": (Boolean(False), Boolean(True)),
    "number": (Number(),),
    "integer": (Number(places=0),),
    "string": (String(),),
    "array": (Array(),),
    "object": (Object(),),
}
ANY_VALUE: Shapes = (Null(), Boolean(False), Boolean(True), Number(), String(), Array(), Object())


def within_type(shape: Shape) -> Shapes:
    """What a keyword of one type allows: this shape, and every value of the other types."""
    return tuple(shape if type(other) is type(shape) else other for other in ANY_VALUE)


def intersect(left: Shapes, right: Shapes) -> Shapes:
    met = (a.meet(b) for a in left for b in right if type(a) is type(b))  # type: ignore[arg-type]
    return tuple(dict.fromkeys(shape for shape in met if shape is not None))


def _joined(left: AllOf, right: AllOf) -> AllOf:
    return left + tuple(part for part in right if part not in left)
