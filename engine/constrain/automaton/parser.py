"""The parser over bytes: Earley items whose rows are shared by content.

It knows nothing of tokens. Equal states are one object, so everything about a state can be
remembered by its identity; the tables that do so are bounded or weak.
"""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple, TypeAlias
from weakref import WeakValueDictionary

from constrain.grammar.expression import EMPTY, EPSILON, Expr
from constrain.grammar.rules import DONE, Capture, Point, Rule, Symbol
from constrain.grammar.search import edges, shortest_word, step

# The point of an item that passed a Capture whose text is not known, as when looking ahead.
UNKNOWN: Point = object()


class Item(NamedTuple):
    """`rule` has to match `rest`, goes on from `point`, and returns to its callers in `origin`."""

    rule: Rule
    rest: tuple[Symbol, ...]
    point: Point
    origin: "Row | None"  # None in the row where the rule was called


Items: TypeAlias = frozenset[Item]


class Row:
    """The items that wait for rules called at one place in the text. Their stacks are shared."""

    __slots__ = ("__weakref__", "_waiting")

    def __init__(self, waiting: dict[Rule, set[Item]]) -> None:
        self._waiting = waiting

    def callers(self, rule: Rule) -> list[Item]:
        return [self.adopt(item) for item in self._waiting[rule]]

    def adopt(self, item: Item) -> Item:
        return item if item.origin else Item(item.rule, item.rest, item.point, self)


class Thread(NamedTuple):
    """A lexeme being matched, and the items that go on when it ends."""

    lexeme: Expr
    captured: bytes | None  # its text so far, if the items need it
    items: Items


@dataclass(frozen=True, eq=False)
class Expansion:
    """What may start where some lexemes have just ended."""

    threads: tuple[Thread, ...]
    accepts: bool
    unsure: bool  # more may start, depending on captured text that is not known


@dataclass(frozen=True, eq=False, repr=False)
class State:
    """A place in the output. Immutable and hashable."""

    inside: frozenset[Thread]  # lexemes that have begun and may go on
    arrived: Items  # items whose lexeme may end here
    expansion: Expansion

    @property
    def threads(self) -> tuple[Thread, ...]:
        return (*self.inside, *self.expansion.threads)


_TOP = Rule()
_OUTSIDE = Row({})


class Parser:
    def __init__(self, symbols: tuple[Symbol, ...]) -> None:
        self._rows: WeakValueDictionary[Hashable, Row] = WeakValueDictionary()
        self._states: WeakValueDictionary[Hashable, State] = WeakValueDictionary()
        self.expand = lru_cache(maxsize=2048)(self._expand)
        self.start = self._state(frozenset(), frozenset([Item(_TOP, symbols, DONE, _OUTSIDE)]))
        self.finished = self._state(frozenset(), frozenset([Item(_TOP, (), DONE, _OUTSIDE)]))

    def feed(self, state: State, data: bytes) -> State | None:
        """The state after these bytes, or None if they are not allowed."""
        inside: Iterable[Thread] = state.inside
        arrived, starting = state.arrived, state.expansion.threads
        for byte in data:
            moved: dict[tuple[Expr, bytes | None], Items] = {}
            for lexeme, captured, items in (*inside, *starting):
                target = step(lexeme, byte)
                if target is not EMPTY:
                    key = (target, None if captured is None else captured + bytes([byte]))
                    moved[key] = moved[key] | items if key in moved else items
            if not moved:
                return None
            inside, arrived = [], frozenset()
            for (lexeme, captured), items in moved.items():
                if lexeme is not EPSILON:
                    inside.append(Thread(lexeme, captured, items))
                if lexeme.nullable:
                    arrived |= _told(items, captured)
            starting = self.expand(arrived).threads if arrived else ()
        return self._state(frozenset(inside), arrived)

    def forced(self, state: State, most: int) -> bytes:
        """The bytes that must come next, up to `most` of them."""
        data = bytearray()
        while len(data) < most and not state.expansion.accepts:
            choices = {edge[:2] for thread in state.threads for edge in edges(thread.lexeme)}
            low, high = choices.pop()
            if choices or low != high:
                break
            data.append(low)
            state = self.feed(state, bytes([low])) or state
        return bytes(data)

    def _state(self, inside: frozenset[Thread], arrived: Items) -> State:
        state = self._states.get((inside, arrived))
        if state is None:
            state = self._states[inside, arrived] = State(inside, arrived, self.expand(arrived))
        return state

    def _expand(self, arrived: Items) -> Expansion:
        """Earley's prediction and completion, up to the next lexemes."""
        scanning: dict[Expr | Capture, list[Item]] = {}
        waiting: dict[Rule, set[Item]] = {}
        matched_nothing: set[Rule] = set()
        accepts = unsure = False
        seen: set[Item] = set()
        todo = list(arrived)
        while todo:
            item = todo.pop()
            if item in seen:
                continue
            seen.add(item)
            rule, rest, point, origin = item
            if rest:
                symbol, after = rest[0], Item(rule, rest[1:], point, origin)
                if isinstance(symbol, Rule):
                    waiting.setdefault(symbol, set()).add(after)
                    todo.append(Item(symbol, (), symbol.start, None))
                else:
                    scanning.setdefault(symbol, []).append(after)
                if symbol in matched_nothing or (isinstance(symbol, Expr) and symbol.nullable):
                    todo.append(after)
            elif point is UNKNOWN:
                unsure = True
            elif point is not DONE:
                todo += (Item(rule, symbols, then, origin) for symbols, then in rule.steps(point))
            elif origin is _OUTSIDE:
                accepts = True
            elif origin is None:
                matched_nothing.add(rule)
                todo += waiting[rule]
            else:
                todo += origin.callers(rule)
        content = frozenset((rule, item) for rule, items in waiting.items() for item in items)
        row = self._rows.setdefault(content, Row(waiting))
        threads = [
            Thread(symbol.lexeme, b"", frozenset(map(row.adopt, items)))
            if isinstance(symbol, Capture)
            else Thread(symbol, None, frozenset(map(row.adopt, items)))
            for symbol, items in scanning.items()
        ]
        return Expansion(tuple(threads), accepts, unsure)


def _told(items: Items, captured: bytes | None) -> Items:
    if captured is None:
        return items
    return frozenset(item._replace(point=item.rule.remember(item.point, captured)) for item in items)


def ending(state: State) -> bytes:
    """A short text that completes the output: the cheapest way out through the rows."""
    if state.expansion.accepts:
        return b""
    starts = [(b"", item) for item in state.arrived]
    for lexeme, captured, items in state.inside:
        word = _word(lexeme)
        starts += [(word, item) for item in _told(items, None if captured is None else captured + word)]
    order = count()
    queue: list[tuple[int, bytes, int, Item]] = []
    left: set[tuple[Rule, Row]] = set()
    while True:
        for text, item in starts:
            whole = text + _finish(item)
            heappush(queue, (len(whole), whole, next(order), item))
        _, text, _, (rule, _, _, origin) = heappop(queue)
        assert origin is not None
        if origin is _OUTSIDE:
            return text
        starts = [] if (rule, origin) in left else [(text, item) for item in origin.callers(rule)]
        left.add((rule, origin))


def _word(lexeme: Expr) -> bytes:
    return shortest_word(lexeme).encode("latin-1")


def _finish(item: Item) -> bytes:
    """The text that takes the item's rule to its end."""
    text = bytearray()
    stack = [(item.rule, item.rest, item.point)]
    while stack:
        rule, rest, point = stack.pop()
        if not rest:
            if point is not DONE:
                stack.append((rule, *rule.closing(point)))
            continue
        symbol = rest[0]
        if isinstance(symbol, Rule):
            stack += [(rule, rest[1:], point), (symbol, (), symbol.start)]
            continue
        word = _word(symbol.lexeme if isinstance(symbol, Capture) else symbol)
        text += word
        stack.append((rule, rest[1:], rule.remember(point, word) if isinstance(symbol, Capture) else point))
    return bytes(text)
