"""The rules for JSON arrays and objects: brackets and commas around the elements that may come."""

import json
from collections.abc import Iterator
from enum import IntEnum, auto
from functools import cache
from typing import Any, Generic, NamedTuple, TypeVar, cast

from constrain.grammar.expression import (
    ANY_BYTES,
    EMPTY,
    EPSILON,
    Expr,
    both,
    complement,
    concat,
    literal,
    set_of,
    words,
)
from constrain.grammar.rules import Capture, Point, RuleStep, Symbol, without_empty
from constrain.schema.lowering.items import ArrayItem, Items
from constrain.schema.lowering.layout import AnyLayout
from constrain.schema.lowering.members import Members, ObjectMember
from constrain.schema.lowering.value_sets import Container


class _After(IntEnum):
    BRACKET = auto()
    ELEMENT = auto()
    OPENING = auto()  # the start that all elements share: the quote of a key


class _Point(NamedTuple):
    after: _After
    progress: Any


class _Marks(NamedTuple):
    """The punctuation. All the text between two elements is one lexeme, which saves most parser steps."""

    start: tuple[Symbol, ...]
    before_first: tuple[Symbol, ...]
    before_next: tuple[Symbol, ...]
    end: tuple[Symbol, ...]


@cache
def _marks(brackets: str, opening: Expr, padding: Expr, comma: Expr) -> _Marks:
    left, right = map(literal, brackets)
    lexemes = left, concat(padding, opening), concat(comma, opening), concat(padding, right)
    return _Marks(*map(without_empty, lexemes))


_Elements = TypeVar("_Elements", Items, Members)


class Bracketed(Container, Generic[_Elements]):
    """Elements between brackets. A comma is offered only if an element can follow it."""

    brackets: str
    # The text that every element begins with. Matching it once saves following each key separately.
    opening: Expr = EPSILON

    def __init__(self, elements: _Elements, layout: AnyLayout) -> None:
        self.elements: _Elements = elements
        self.layout: AnyLayout = layout
        self._marks: _Marks = _marks(self.brackets, self.opening, layout.padding, layout.comma)

    def _symbols(self, element: Any, progress: Any) -> list[tuple[Symbol, ...]]:
        """The ways to write an element after its opening. The last is used to close the output early."""
        raise NotImplementedError

    def steps(self, point: Point) -> Iterator[RuleStep]:
        if point == self.start:
            yield RuleStep(self._marks.start, _Point(_After.BRACKET, self.elements.start))
            return
        after, progress = cast("_Point", point)
        moves = self.elements.moves(progress)
        if after is _After.OPENING:
            for element, then in moves:
                for way in self._symbols(element, progress):
                    yield RuleStep(way, _Point(_After.ELEMENT, then))
            return
        if self.elements.is_complete(progress):
            yield RuleStep(self._marks.end)
        if next(moves, None):
            before = self._marks.before_next if after is _After.ELEMENT else self._marks.before_first
            yield RuleStep(before, _Point(_After.OPENING, progress))

    def closing(self, point: Point) -> RuleStep:
        if isinstance(point, _Point) and point.after is _After.OPENING:
            element, then = self.elements.closing_move(point.progress)
            return RuleStep(self._symbols(element, point.progress)[-1], _Point(_After.ELEMENT, then))
        return next(self.steps(point))


class ArrayRule(Bracketed[Items]):
    brackets = "[]"

    def _symbols(self, element: ArrayItem, progress: Any) -> list[tuple[Symbol, ...]]:
        if not self.elements.unique:
            return [(element.values.symbol,)]
        options = self.elements.distinct(element.values).unseen(progress.seen)
        return [(Capture(option),) for option in options]

    def remember(self, point: Point, text: bytes) -> Point:
        after, progress = cast("_Point", point)
        return _Point(after, progress._replace(seen=(*progress.seen, text)))

    def doubtful(self, point: Point) -> Expr:
        return concat(self.layout.padding, set_of(",]"), ANY_BYTES)


class ObjectRule(Bracketed[Members]):
    brackets = "{}"
    opening = literal('"')

    def __init__(self, elements: Members, layout: AnyLayout) -> None:
        super().__init__(elements, layout)
        self._named = cache(self._named_symbols)

    def _symbols(self, element: ObjectMember, progress: Any) -> list[tuple[Symbol, ...]]:
        other = element.slot - len(self.elements.names)
        if other < 0:
            return self._named(element)
        keys = both(self.elements.classes[other], complement(words(progress.other_keys)))
        return self._pair(Capture(self.layout.key(keys)), element)

    def _named_symbols(self, member: ObjectMember) -> list[tuple[Symbol, ...]]:
        return self._pair(self.layout.key(literal(self.elements.names[member.slot])), member)

    def _pair(self, key: Symbol, member: ObjectMember) -> list[tuple[Symbol, ...]]:
        return [(key, self.layout.colon, member.values.symbol)]

    def remember(self, point: Point, text: bytes) -> Point:
        after, progress = cast("_Point", point)
        return _Point(after, progress._replace(other_keys=progress.other_keys | {json.loads(b'"' + text)}))

    def doubtful(self, point: Point) -> Expr:
        return ANY_BYTES if cast("_Point", point).after is _After.OPENING else EMPTY
