"""The rules for JSON values, arrays and objects. Counts and the keys seen live in their points."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import cached_property
from math import inf
from typing import NamedTuple, cast

from constrain.grammar.expression import complement, literal, words
from constrain.grammar.rules import Capture, Point, Rule, Step, Symbol
from constrain.schema.layout import AnyLayout


class Value(NamedTuple):
    """A place for a value. Its symbol is looked up when needed, since schemas can be recursive."""

    symbol: Callable[[], Symbol]
    size: float  # of its smallest instance, roughly, in bytes


class Choice(Rule):
    """One of several symbols. The first is the one to close with."""

    def __init__(self, options: Sequence[Symbol]) -> None:
        self._steps = [Step((option,)) for option in options]

    def steps(self, point: Point) -> Iterable[Step]:
        return self._steps

    def closing(self, point: Point) -> Step:
        return self._steps[0]


class _After(Enum):
    NOTHING = auto()
    BRACKET = auto()
    ELEMENT = auto()
    COMMA = auto()


class _Point(NamedTuple):
    after: _After
    progress: int = 0  # items so far, or a bit for each declared key that can no longer come
    other_keys: frozenset[str] = frozenset()


class _Container(Rule):
    """Elements between brackets. A comma is offered only if an element can follow it."""

    start = _Point(_After.NOTHING)
    brackets: str

    def __init__(self, layout: AnyLayout) -> None:
        self.layout = layout

    def _elements(self, point: _Point) -> Iterator[Step]:
        raise NotImplementedError

    def _closing_element(self, point: _Point) -> Step:
        raise NotImplementedError

    def _is_complete(self, point: _Point) -> bool:
        raise NotImplementedError

    def steps(self, point: Point) -> Iterator[Step]:
        at = cast("_Point", point)
        if at.after is _After.NOTHING:
            yield Step((literal(self.brackets[0]), *self.layout.padding), _Point(_After.BRACKET))
            return
        if at.after is not _After.COMMA and self._is_complete(at):
            yield Step((literal(self.brackets[1]),))
        if at.after is not _After.ELEMENT:
            yield from self._elements(at)
        elif next(self._elements(at), None):
            yield Step(self.layout.comma, at._replace(after=_After.COMMA))

    def closing(self, point: Point) -> Step:
        at = cast("_Point", point)
        if at.after is _After.COMMA or (at.after is _After.BRACKET and not self._is_complete(at)):
            return self._closing_element(at)
        return next(self.steps(at))


class ArrayRule(_Container):
    brackets = "[]"

    def __init__(self, layout: AnyLayout, items: Sequence[Value], least: int, most: float) -> None:
        """The last of `items` stands for all later ones too."""
        super().__init__(layout)
        self._items, self._least, self._most = items, least, most
        # Counting stops where it no longer matters, so that the states repeat.
        self._last_count = max(least, len(items) - 1) if most == inf else int(most)

    def _is_complete(self, point: _Point) -> bool:
        return point.progress >= self._least

    def _elements(self, point: _Point) -> Iterator[Step]:
        item = self._items[min(point.progress, len(self._items) - 1)]
        if point.progress < self._most and item.size < inf:
            then = _Point(_After.ELEMENT, min(point.progress + 1, self._last_count))
            yield Step((item.symbol(), *self.layout.padding), then)

    def _closing_element(self, point: _Point) -> Step:
        return next(self._elements(point))


class ObjectRule(_Container):
    brackets = "{}"

    def __init__(
        self, layout: AnyLayout, members: dict[str, Value], required: Iterable[str], others: Value | None
    ) -> None:
        super().__init__(layout)
        self._declared, self._others = tuple(members), others
        self._members = [(key, value) for key, value in members.items() if value.size < inf]
        needed = set(required)
        self._required = sum(1 << i for i, (key, _) in enumerate(self._members) if key in needed)

    @cached_property
    def _member_symbols(self) -> list[tuple[Symbol, ...]]:
        return [self._pair(self.layout.string(literal(key)), value) for key, value in self._members]

    def _pair(self, key: Symbol, value: Value) -> tuple[Symbol, ...]:
        return (key, *self.layout.colon, value.symbol(), *self.layout.padding)

    def _is_complete(self, point: _Point) -> bool:
        return not self._required & ~point.progress

    def _member(self, point: _Point, index: int) -> Step:
        used = (2 << index) - 1 if self.layout.ordered_keys else point.progress | 1 << index
        return Step(self._member_symbols[index], _Point(_After.ELEMENT, used, point.other_keys))

    def _open_indices(self, point: _Point) -> Iterator[int]:
        ordered = self.layout.ordered_keys
        for index in range(point.progress.bit_length() if ordered else 0, len(self._members)):
            if not point.progress >> index & 1:
                yield index
                if ordered and self._required >> index & 1:
                    return

    def _elements(self, point: _Point) -> Iterator[Step]:
        yield from (self._member(point, index) for index in self._open_indices(point))
        ordered = self.layout.ordered_keys
        if self._others and (not ordered or self._is_complete(point)):
            key = self.layout.string(complement(words([*self._declared, *point.other_keys])))
            used = (1 << len(self._members)) - 1 if ordered else point.progress
            yield Step(self._pair(Capture(key), self._others), _Point(_After.ELEMENT, used, point.other_keys))

    def _closing_element(self, point: _Point) -> Step:
        if missing := self._required & ~point.progress:
            return self._member(point, (missing & -missing).bit_length() - 1)
        index = min(self._open_indices(point), key=lambda i: self._members[i][1].size, default=None)
        return next(self._elements(point)) if index is None else self._member(point, index)

    def remember(self, point: Point, text: bytes) -> Point:
        at = cast("_Point", point)
        return at._replace(other_keys=at.other_keys | {json.loads(text)})
