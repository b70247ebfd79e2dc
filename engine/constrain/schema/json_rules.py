"""The rules for JSON arrays and objects: brackets and commas around the elements that may come."""

import json
from collections.abc import Iterator
from enum import Enum, auto
from functools import cache
from typing import Any, Generic, NamedTuple, TypeVar, cast

from constrain.grammar import charset
from constrain.grammar.expression import ANY_BYTES, both, complement, concat, literal, symbols, words
from constrain.grammar.rules import Capture, Point, Step, Symbol
from constrain.schema.items import Item, Items
from constrain.schema.layout import AnyLayout
from constrain.schema.members import Member, Members
from constrain.schema.place import Container


class _After(Enum):
    BRACKET = auto()
    ELEMENT = auto()
    COMMA = auto()


class _Point(NamedTuple):
    after: _After
    progress: Any


_Elements = TypeVar("_Elements", Items, Members)


class Bracketed(Container, Generic[_Elements]):
    """Elements between brackets. A comma is offered only if an element can follow it."""

    brackets: str
    after_capture = concat(symbols(charset.of(",]}")), ANY_BYTES)

    def __init__(self, elements: _Elements, layout: AnyLayout) -> None:
        self.elements: _Elements = elements
        self.layout = layout

    def _symbols(self, element: Any, progress: Any) -> list[tuple[Symbol, ...]]:
        """The ways to write an element. The last is the one to close with."""
        raise NotImplementedError

    def steps(self, point: Point) -> Iterator[Step]:
        if point == self.start:
            opening = (literal(self.brackets[0]), *self.layout.padding)
            yield Step(opening, _Point(_After.BRACKET, self.elements.start))
            return
        after, progress = cast("_Point", point)
        if after is not _After.COMMA and self.elements.is_complete(progress):
            yield Step((literal(self.brackets[1]),))
        moves = self.elements.moves(progress)
        if after is not _After.ELEMENT:
            for element, then in moves:
                yield from (
                    Step(way, _Point(_After.ELEMENT, then)) for way in self._symbols(element, progress)
                )
        elif next(moves, None):
            yield Step(self.layout.comma, _Point(_After.COMMA, progress))

    def closing(self, point: Point) -> Step:
        if point != self.start:
            after, progress = cast("_Point", point)
            if after is _After.COMMA or (after is _After.BRACKET and not self.elements.is_complete(progress)):
                element, then = self.elements.closing_move(progress)
                return Step(self._symbols(element, progress)[-1], _Point(_After.ELEMENT, then))
        return next(self.steps(point))


class ArrayRule(Bracketed[Items]):
    brackets = "[]"

    def _symbols(self, element: Item, progress: Any) -> list[tuple[Symbol, ...]]:
        if not self.elements.unique:
            return [(element.place.symbol, *self.layout.padding)]
        options = self.elements.distinct(element.place).unseen(progress.seen)
        return [(Capture(option), *self.layout.padding) for option in options]

    def remember(self, point: Point, text: bytes) -> Point:
        after, progress = cast("_Point", point)
        return _Point(after, progress._replace(seen=(*progress.seen, text)))


class ObjectRule(Bracketed[Members]):
    brackets = "{}"

    def __init__(self, elements: Members, layout: AnyLayout) -> None:
        super().__init__(elements, layout)
        self._named = cache(self._named_symbols)

    def _symbols(self, element: Member, progress: Any) -> list[tuple[Symbol, ...]]:
        other = element.slot - len(self.elements.names)
        if other < 0:
            return self._named(element)
        keys = both(self.elements.classes[other], complement(words(progress.other_keys)))
        return self._pair(Capture(self.layout.string(keys)), element)

    def _named_symbols(self, member: Member) -> list[tuple[Symbol, ...]]:
        return self._pair(self.layout.string(literal(self.elements.names[member.slot])), member)

    def _pair(self, key: Symbol, member: Member) -> list[tuple[Symbol, ...]]:
        return [(key, *self.layout.colon, member.place.symbol, *self.layout.padding)]

    def remember(self, point: Point, text: bytes) -> Point:
        after, progress = cast("_Point", point)
        return _Point(after, progress._replace(other_keys=progress.other_keys | {json.loads(text)}))
