"""An Earley parser over bytes. It knows nothing of tokens.

Equal rows and equal states are one object, so results for a state can be cached by its identity. Every cache
is bounded or holds weak references.
"""

from collections.abc import Hashable
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache, partial
from heapq import heappop, heappush
from itertools import count
from typing import Final, NamedTuple, TypeAlias
from weakref import WeakValueDictionary

from constrain.grammar.expression import EMPTY, EPSILON, Expr, either
from constrain.grammar.rules import DONE, Capture, Point, Rule, Symbol, shortest_text
from constrain.grammar.search import edges, run, shortest_word


class _Unknown(Enum):
    TEXT = auto()


# Stands for captured text that is not known yet, as when a mask looks past the end of a lexeme.
UNKNOWN: Final = _Unknown.TEXT
Text: TypeAlias = bytes | _Unknown
Call: TypeAlias = tuple[Rule, bool]  # a rule, and whether its caller needs the text that it matches


@dataclass(frozen=True)
class _Blind:
    """A point that was reached past a Capture whose text is not known."""

    point: Point


class Item(NamedTuple):
    """An Earley item: `rule` must still match `rest`, continue from `point`, and return to `origin`."""

    rule: Rule
    rest: tuple[Symbol, ...]
    point: Point
    origin: "EarleyRow | None"  # None in the row where the rule was called
    text: Text | None = None  # what the rule has matched so far, inside a Capture


Items: TypeAlias = frozenset[Item]


class EarleyRow:
    """The items that wait for the rules called at one position in the text. All callees share it."""

    __slots__ = ("__weakref__", "_waiting")

    def __init__(self, waiting: dict[Call, set[Item]]) -> None:
        self._waiting = waiting

    def callers(self, rule: Rule, matched: Text | None) -> list[Item]:
        items = [self.adopt(item) for item in self._waiting[rule, matched is not None]]
        return items if matched is None else [_told(item, matched) for item in items]

    def adopt(self, item: Item) -> Item:
        return item if item.origin else Item(item.rule, item.rest, item.point, self, item.text)


class Thread(NamedTuple):
    """A lexeme being matched, and the items that continue when it ends."""

    lexeme: Expr
    captured: bytes | None  # its text so far, if the items need it; their `rest` then still starts with it
    items: Items


@dataclass(frozen=True, eq=False, slots=True)
class Expansion:
    """What may start where some lexemes have just ended."""

    threads: tuple[Thread, ...]
    accepts: bool
    unsure: Expr  # what else might start, depending on captured text that is not known


@dataclass(frozen=True, eq=False, repr=False, slots=True, weakref_slot=True)
class State:
    """The parser's state after some output. Immutable and hashable."""

    inside: frozenset[Thread]  # lexemes that have begun and may go on
    arrived: Items  # items whose lexeme may end here
    expansion: Expansion

    @property
    def threads(self) -> tuple[Thread, ...]:
        return (*self.inside, *self.expansion.threads)


_Rows: TypeAlias = WeakValueDictionary[Hashable, EarleyRow]
_NO_ITEMS: Items = frozenset()
_TOP = Rule()
_OUTSIDE = EarleyRow({})


class Parser:
    def __init__(self, symbols: tuple[Symbol, ...]) -> None:
        self._states: WeakValueDictionary[Hashable, State] = WeakValueDictionary()
        self.expand = lru_cache(maxsize=2048)(partial(_expand, WeakValueDictionary()))
        self.start = self._state(frozenset(), frozenset([Item(_TOP, symbols, DONE, _OUTSIDE)]))
        self.finished = self._state(frozenset(), frozenset([Item(_TOP, (), DONE, _OUTSIDE)]))

    def feed(self, state: State, data: bytes) -> State | None:
        """The state after these bytes, or None if they are not allowed."""
        moved: dict[tuple[Expr, bytes | None], Items] = {}
        arriving: dict[int, Items] = {}  # by the number of bytes after which their lexeme ends
        threads, at = state.threads, 0
        while True:
            rest = data[at:]
            for lexeme, captured, items in threads:
                target, ends = run(lexeme, rest)
                for end in ends:
                    done = items if captured is None else passed(items, captured + rest[:end])
                    arriving[at + end] = arriving[at + end] | done if at + end in arriving else done
                if target is not EMPTY and target is not EPSILON:
                    key = (target, None if captured is None else captured + rest)
                    moved[key] = moved[key] | items if key in moved else items
            if not arriving or (at := min(arriving)) == len(data):
                break
            threads = self.expand(arriving.pop(at)).threads
        if not moved and not arriving:
            return None
        inside = frozenset([Thread(lexeme, captured, items) for (lexeme, captured), items in moved.items()])
        return self._state(inside, arriving.get(len(data), _NO_ITEMS))

    def forced(self, state: State, most: int) -> bytes:
        """The bytes that must come next, up to `most` of them."""
        data = bytearray()
        while len(data) < most and not state.expansion.accepts:
            moves = (edge for thread in state.threads for edge in edges(thread.lexeme))
            choices = {span for symbols, _ in moves for span in symbols.ranges}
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


def _expand(rows: _Rows, arrived: Items) -> Expansion:
    """Earley's prediction and completion, up to the next lexemes."""
    scanning: dict[Expr, list[Item]] = {}
    capturing: dict[Expr, list[Item]] = {}
    waiting: dict[Call, set[Item]] = {}
    matched_nothing: set[Rule] = set()
    unsure: set[Expr] = set()
    accepts = False
    seen: set[Item] = set()
    todo = list(arrived)
    while todo:
        item = todo.pop()
        if item in seen:
            continue
        seen.add(item)
        rule, rest, point, origin, text = item
        if rest:
            symbol, after = rest[0], Item(rule, rest[1:], point, origin, text)
            records = text is not None or type(symbol) is Capture
            symbol = symbol.symbol if isinstance(symbol, Capture) else symbol
            if isinstance(symbol, Expr):
                (capturing if records else scanning).setdefault(symbol, []).append(item if records else after)
                if symbol.nullable:
                    todo.append(after)
            else:
                waiting.setdefault((symbol, records), set()).add(item if records else after)
                todo.append(Item(symbol, (), symbol.start, None, b"" if records else None))
                if symbol in matched_nothing:
                    todo.append(after)
        elif isinstance(point, _Blind):
            unsure.add(doubtful := rule.doubtful(point.point))
            for symbols, then in rule.steps(point.point) if doubtful is EMPTY else ():
                todo.append(Item(rule, symbols, DONE if then is DONE else _Blind(then), origin, text))
        elif point is not DONE:
            todo += [Item(rule, symbols, then, origin, text) for symbols, then in rule.steps(point)]
        elif origin is _OUTSIDE:
            accepts = True
        elif origin is None:
            matched_nothing.add(rule)
            todo += waiting[rule, False]
        else:
            todo += origin.callers(rule, text)
    row = _row(rows, waiting)
    threads = [
        Thread(lexeme, captured, frozenset(map(row.adopt, items)))
        for captured, group in ((None, scanning), (b"", capturing))
        for lexeme, items in group.items()
    ]
    return Expansion(tuple(threads), accepts, either(unsure))


def _row(rows: _Rows, waiting: dict[Call, set[Item]]) -> EarleyRow:
    if not waiting:  # then no item is without an origin
        return _OUTSIDE
    waiting = {call: _past_tail_calls(items, waiting) for call, items in waiting.items()}
    content = frozenset([(call, item) for call, items in waiting.items() for item in items])
    return rows.setdefault(content, EarleyRow(waiting))


def _past_tail_calls(items: set[Item], waiting: dict[Call, set[Item]]) -> set[Item]:
    """Replace each caller that has nothing left to do by its own callers.

    This is tail-call elimination: right recursion then builds no stack.
    """
    kept, passed_over, todo = set(), set(), list(items)
    for item in todo:
        rule, rest, point, origin, text = item
        if rest or point is not DONE or text is not None or origin is _OUTSIDE:
            kept.add(item)
        elif item not in passed_over:
            passed_over.add(item)
            todo += origin.callers(rule, None) if origin else waiting[rule, False]
    return kept


def passed(items: Items, captured: Text | None) -> Items:
    """The items of a thread, once its lexeme has ended."""
    return items if captured is None else frozenset(_told(item, captured) for item in items)


def _told(item: Item, matched: Text) -> Item:
    """Move an item past its next symbol, and give it the text that the symbol matched."""
    rule, rest, point, origin, text = item
    if isinstance(rest[0], Capture):
        if matched is not UNKNOWN:
            point = rule.remember(point, matched)
        elif not isinstance(point, _Blind):
            point = _Blind(point)
    if text is not None:
        text = UNKNOWN if matched is UNKNOWN or text is UNKNOWN else text + matched
    return Item(rule, rest[1:], point, origin, text)


def ending(state: State) -> bytes:
    """A short text that completes the output, found by a best-first search up through the callers."""
    if state.expansion.accepts:
        return b""
    starts = [(b"", item) for item in state.arrived]
    for lexeme, captured, items in state.inside:
        word = shortest_word(lexeme).encode("latin-1")
        starts += [(word, item) for item in passed(items, None if captured is None else captured + word)]
    order = count()
    queue: list[tuple[int, bytes, int, Item]] = []
    left: set[tuple[Rule, EarleyRow, bool]] = set()
    while True:
        for text, item in starts:
            rest = shortest_text(item.rest, item.rule, item.point)
            done = item if item.text is None else item._replace(text=item.text + rest)  # type: ignore[operator]
            heappush(queue, (len(text + rest), text + rest, next(order), done))
        _, text, _, (rule, _, _, origin, matched) = heappop(queue)
        assert origin is not None
        if origin is _OUTSIDE:
            return text
        way = (rule, origin, matched is None)
        starts = [] if way in left else [(text, item) for item in origin.callers(rule, matched)]
        left.add(way)
