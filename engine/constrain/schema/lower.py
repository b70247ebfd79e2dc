"""From shapes to grammar rules, keeping only what can finish."""

from collections.abc import Iterator
from functools import partial
from math import inf

from constrain.errors import ConstraintError
from constrain.grammar.expression import EMPTY, Expr, Words, literal, words
from constrain.grammar.rules import Symbol
from constrain.schema.json_rules import ArrayRule, Choice, ObjectRule, Value
from constrain.schema.layout import AnyLayout
from constrain.schema.normalise import Normaliser
from constrain.schema.shapes import AllOf, Array, Boolean, Null, Number, Object, Shape, Shapes, String

_MOST_PLACES = 100_000
_LARGEST_MINIMUM = 1_000_000  # bytes of the smallest value of any one place
_NULL = literal("null")


class Lowering:
    def __init__(self, normaliser: Normaliser, layout: AnyLayout) -> None:
        self._normaliser, self._layout = normaliser, layout
        self._root = normaliser.root
        self._shapes: dict[AllOf, Shapes] = {}
        self._lexemes: dict[Shape, Expr] = {}
        self._symbols: dict[Shapes, Symbol] = {}
        self._explore()
        self._sizes = dict.fromkeys(self._shapes, inf)  # stays infinite where no value can finish
        self._measure()
        if self._sizes[self._root] == inf:
            raise self._explain_empty()

    def symbols(self) -> tuple[Symbol, ...]:
        return (*self._layout.padding, self._symbol(self._root), *self._layout.padding)

    def _explore(self) -> None:
        todo = [self._root]
        for place in todo:
            if place in self._shapes:
                continue
            if len(self._shapes) == _MOST_PLACES:
                raise ConstraintError(f"the schema has more than {_MOST_PLACES:,} distinct parts")
            self._shapes[place] = self._normaliser.shapes(place)
            for shape in self._shapes[place]:
                if isinstance(shape, Array):
                    todo += [*shape.prefix, shape.rest]
                elif isinstance(shape, Object):
                    todo += [*shape.members().values(), shape.others]
                elif shape not in self._lexemes:
                    self._lexemes[shape] = self._lexeme(shape)

    def _lexeme(self, shape: Null | Boolean | Number | String) -> Expr:
        if isinstance(shape, String):
            return self._layout.string(shape.text)
        if isinstance(shape, Number):
            return self._layout.number(shape)
        return _NULL if isinstance(shape, Null) else literal(str(shape.value).lower())

    def _measure(self) -> None:
        """The least fixed point of the sizes. Inner places come first, so few rounds are needed."""
        changed = True
        while changed:
            changed = False
            for place, shapes in reversed(self._shapes.items()):
                size = min(map(self._size, shapes), default=inf)
                changed |= size < self._sizes[place]
                self._sizes[place] = size
        for place, shapes in reversed(self._shapes.items()):
            for shape in shapes:
                if _LARGEST_MINIMUM < self._size(shape) < inf:
                    keyword = {String: "minLength", Array: "minItems"}.get(type(shape), "required")
                    raise place[0].error(keyword, f"the smallest value is over {_LARGEST_MINIMUM:,} bytes")

    def _size(self, shape: Shape) -> float:
        if isinstance(shape, Array | Object):
            size = 2 + sum(count * (self._sizes[place] + 2) for place, count in _needed(shape))
            return size if size == inf else min(size, 2 * _LARGEST_MINIMUM)
        lexeme = self._lexemes[shape]
        return inf if lexeme is EMPTY else max(lexeme.shortest, 1)

    def _explain_empty(self) -> ConstraintError:
        place, visited = self._root, set()
        while place not in visited:
            visited.add(place)
            if not self._shapes[place]:
                return self._normaliser.conflict(place)
            shape = self._shapes[place][0]
            if not isinstance(shape, Array | Object):
                return ConstraintError(f"no number is within the bounds at {place[0].pointer}")
            inner = next(inner for inner, _ in _needed(shape) if self._sizes[inner] == inf)
            if any(part.contents is False for part in inner):
                keyword = "minItems" if isinstance(shape, Array) else "required"
                return place[0].error(keyword, f"it asks for what {inner[0].pointer} forbids")
            place = inner
        return place[0].error("$ref", "the recursion can never end, so no value satisfies it")

    def _value(self, place: AllOf) -> Value:
        return Value(partial(self._symbol, place), self._sizes[place])

    def _symbol(self, place: AllOf) -> Symbol:
        shapes = self._shapes[place]
        if shapes not in self._symbols:
            possible = (shape for shape in shapes if self._size(shape) < inf)
            # Null comes first: a value that has to be filled in should not look like an answer.
            ordered = sorted(possible, key=lambda shape: (shape != Null(), self._size(shape)))
            options = _with_literals_joined([self._shape_symbol(shape) for shape in ordered])
            self._symbols[shapes] = options[0] if len(options) == 1 else Choice(options)
        return self._symbols[shapes]

    def _shape_symbol(self, shape: Shape) -> Symbol:
        if isinstance(shape, Array):
            items = [self._value(place) for place in (*shape.prefix, shape.rest)]
            return ArrayRule(self._layout, items, shape.least, shape.most)
        if isinstance(shape, Object):
            members = {key: self._value(place) for key, place in shape.members().items()}
            takes_others = self._layout.takes_other_keys(shape) and self._sizes[shape.others] < inf
            others = self._value(shape.others) if takes_others else None
            return ObjectRule(self._layout, members, shape.required, others)
        return self._lexemes[shape]


def _needed(shape: Array | Object) -> Iterator[tuple[AllOf, int]]:
    """The places that the smallest value of this shape must fill, and how many times."""
    if isinstance(shape, Object):
        members = shape.members()
        yield from ((members[key], 1) for key in shape.required)
        return
    yield from ((place, 1) for place in shape.prefix[: shape.least])
    if shape.least > len(shape.prefix):
        yield shape.rest, shape.least - len(shape.prefix)


def _with_literals_joined(options: list[Symbol]) -> list[Symbol]:
    """A long enum as one lexeme rather than a thread for each value. The first option stays first."""
    listed = [word for option in options[1:] if isinstance(option, Words) for word in option.words]
    others = [option for option in options[1:] if not isinstance(option, Words)]
    return [options[0], *others, *([words(listed)] if listed else [])]
