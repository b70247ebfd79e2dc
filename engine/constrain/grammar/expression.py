"""Regular expressions with intersection, complement, counts and finite sets, and their derivatives.

An expression is also a state: its *derivative* by a symbol matches what may follow that symbol. Symbols are
bytes in a lexeme, and code points inside a string (see `spelling`). A *word* is a text that an expression
matches, as a `str` with one character per symbol. An expression is *nullable* if it matches the empty word,
and *alive* if it matches any word.

Expressions are hash-consed, so equal ones are the same object. Build them with the functions at the end of
this file.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, groupby
from math import inf
from operator import itemgetter, le
from typing import Any, Self, TypeAlias
from weakref import WeakValueDictionary

from constrain.grammar import charset
from constrain.grammar.charset import Ranges

Edge: TypeAlias = tuple["Symbols", "Expr"]  # some symbols, and where they lead

_FEW_OPTIONS = 16
_interned: WeakValueDictionary[tuple[Any, ...], "Expr"] = WeakValueDictionary()


class Expr:
    __slots__ = ("__weakref__", "longest", "nullable", "shortest", "slack", "witness")

    nullable: bool
    shortest: int  # no word is shorter
    longest: float  # no word is longer
    # Every derivative can be finished within this many symbols. It is infinite if only a search can tell
    # whether there is any word: `A & ~B` can look alive and be empty.
    slack: float
    # The search's result: (text, start) for the word text[start:], False if there is no word, or None if the
    # search has not run.
    witness: tuple[str, int] | bool | None

    @classmethod
    def make(cls, *parts: Any) -> Self:
        key = (cls, *parts)
        node = _interned.get(key)
        if node is None:
            node = _interned[key] = cls(*parts)
        return node  # type: ignore[return-value]

    def _measure(self, nullable: bool, shortest: int, longest: float, slack: float) -> None:
        self.nullable, self.shortest, self.longest, self.slack = nullable, shortest, longest, slack
        self.witness = None

    def derive(self, symbol: int) -> "Expr":
        raise NotImplementedError

    def leap(self, data: bytes) -> tuple["Expr", int]:
        """A shortcut past first bytes among which no word ends: the live derivative, and their count."""
        return self, 0

    def sets(self) -> Iterable["Symbols"]:
        """Sets of symbols. Two symbols that are in exactly the same sets have the same derivative."""
        raise NotImplementedError

    def moves(self) -> list[Edge]:
        """The derivative for each class of symbols. Classes that lead nowhere may or may not be listed."""
        return [(symbols, self.derive(symbol)) for symbol, symbols in classes(frozenset(self.sets()))]

    def example(self) -> str:
        """A shortest word. It needs a finite `slack`; `search.shortest_word` works for any expression."""
        raise NotImplementedError

    def clamp(self, horizon: int) -> "Expr":
        """An expression that behaves the same for the next `horizon` symbols, with larger counts dropped."""
        return self

    def takes_anything(self) -> bool:
        """True if any text at all can be the start of a word. False may also mean that it is not known."""
        return False


class Symbols(Expr):
    """One symbol out of a set."""

    __slots__ = ("bounds", "ranges")

    def __init__(self, ranges: Ranges) -> None:
        self.ranges = ranges
        self.bounds = [edge for low, high in ranges for edge in (low, high + 1)]
        self._measure(False, 1, 1, 1)

    def derive(self, symbol: int) -> Expr:
        return EPSILON if bisect_right(self.bounds, symbol) & 1 else EMPTY

    def sets(self) -> Iterable["Symbols"]:
        return (self,)

    def example(self) -> str:
        plain = (code for code in b"0Aa" if self.derive(code) is EPSILON)
        return chr(min(*plain, *(low for low, _ in self.ranges), self.ranges[0][0], key=oddness))


class Words(Expr):
    """A finite set of words, sorted."""

    __slots__ = ("words",)

    def __init__(self, words: tuple[str, ...]) -> None:
        self.words = words
        lengths = sorted(map(len, words)) or [1]
        self._measure(lengths[0] == 0, lengths[0], lengths[-1], lengths[-1])

    def derive(self, symbol: int) -> Expr:
        return self.after(chr(symbol))

    def after(self, text: str) -> Expr:
        words = self.words
        start = end = bisect_left(words, text)
        while end < len(words) and words[end].startswith(text):
            end += 1
        return Words.make(tuple([word[len(text) :] for word in words[start:end]])) if start < end else EMPTY

    def sets(self) -> Iterable[Symbols]:
        return map(set_of, {word[0] for word in self.words if word})

    def moves(self) -> list[Edge]:
        groups = groupby(self.words[self.nullable :], key=itemgetter(0))
        return [(set_of(first), Words.make(tuple([word[1:] for word in group]))) for first, group in groups]

    def example(self) -> str:
        return min(self.words, key=len)


class Concat(Expr):
    __slots__ = ("head", "tail")

    def __init__(self, head: Expr, tail: Expr) -> None:
        self.head, self.tail = head, tail
        self._measure(
            head.nullable and tail.nullable,
            head.shortest + tail.shortest,
            head.longest + tail.longest,
            max(head.slack + tail.shortest, tail.slack),
        )

    def _links(self) -> Iterator[tuple[Expr, Expr]]:
        """Each part, with all that follows it. It does not recurse, since a chain can be very long."""
        node: Expr = self
        while isinstance(node, Concat):
            yield node.head, node.tail
            node = node.tail
        yield node, EPSILON

    def _first_links(self) -> Iterator[tuple[Expr, Expr]]:
        for part, rest in self._links():
            yield part, rest
            if not part.nullable:
                return

    def derive(self, symbol: int) -> Expr:
        if not self.head.nullable:
            return _each_before(self.head.derive(symbol), self.tail)
        return either([_each_before(part.derive(symbol), rest) for part, rest in self._first_links()])

    def sets(self) -> Iterable[Symbols]:
        return [found for part, _ in self._first_links() for found in part.sets()]

    def example(self) -> str:
        return "".join(part.example() for part, _ in self._links())

    def clamp(self, horizon: int) -> Expr:
        if self.longest <= horizon:
            return self
        return concat(*(part.clamp(horizon) for part, _ in self._links()))

    def takes_anything(self) -> bool:
        return self.slack < inf and self.head.takes_anything()


class Union(Expr):
    __slots__ = ("options",)

    def __init__(self, options: frozenset[Expr]) -> None:
        self.options = options
        self._measure(
            any(option.nullable for option in options),
            min(option.shortest for option in options),
            max(option.longest for option in options),
            max(option.slack for option in options),
        )

    def derive(self, symbol: int) -> Expr:
        return _derive_union(self, symbol)

    def sets(self) -> Iterable[Symbols]:
        return [found for option in self.options for found in option.sets()]

    def example(self) -> str:
        shortest = (option for option in self.options if option.shortest == self.shortest)
        return min((option.example() for option in shortest), key=lambda w: [*map(oddness, map(ord, w))])

    def clamp(self, horizon: int) -> Expr:
        return either(option.clamp(horizon) for option in self.options)

    def takes_anything(self) -> bool:
        return any(option.takes_anything() for option in self.options)


class Repeat(Expr):
    __slots__ = ("body", "least", "most")

    def __init__(self, body: Expr, least: int, most: float) -> None:
        self.body, self.least, self.most = body, least, most
        shortest = least * body.shortest
        self._measure(least == 0, shortest, most * body.longest, body.slack + shortest)

    def derive(self, symbol: int) -> Expr:
        started = self.body.derive(symbol)
        if started is EMPTY:
            return EMPTY
        rest = repeat(self.body, max(self.least - 1, 0), self.most - 1)
        return _each_before(started, rest)

    def sets(self) -> Iterable[Symbols]:
        return self.body.sets()

    def example(self) -> str:
        return self.body.example() * self.least

    def clamp(self, horizon: int) -> Expr:
        if self.most <= horizon:
            return self
        return repeat(self.body, min(self.least, horizon + 1))

    def takes_anything(self) -> bool:
        return self.body is ANY_CHARACTER and self.most == inf


class Sized(Expr):
    """The words of `inner` that have between `least` and `most` symbols."""

    __slots__ = ("inner", "least", "most")

    def __init__(self, inner: Expr, least: int, most: float) -> None:
        self.inner, self.least, self.most = inner, least, most
        self._measure(
            inner.nullable and least == 0,
            max(inner.shortest, least),
            min(inner.longest, most),
            inf if least else inner.slack,
        )

    def derive(self, symbol: int) -> Expr:
        return sized(self.inner.derive(symbol), max(self.least - 1, 0), self.most - 1)

    def sets(self) -> Iterable[Symbols]:
        return self.inner.sets()

    def example(self) -> str:
        return self.inner.example()

    def clamp(self, horizon: int) -> Expr:
        # The upper bound must be kept if some ending might no longer fit under it.
        return self.inner.clamp(horizon) if self.most > horizon + self.slack else self


class Intersection(Expr):
    __slots__ = ("parts",)

    def __init__(self, parts: frozenset[Expr]) -> None:
        self.parts = parts
        self._measure(
            all(part.nullable for part in parts),
            max(part.shortest for part in parts),
            min(part.longest for part in parts),
            inf,
        )

    def derive(self, symbol: int) -> Expr:
        return both(*(part.derive(symbol) for part in self.parts))

    def sets(self) -> Iterable[Symbols]:
        return [found for part in self.parts for found in part.sets()]


class Complement(Expr):
    __slots__ = ("inner",)

    def __init__(self, inner: Expr) -> None:
        self.inner = inner
        self._measure(not inner.nullable, int(inner.nullable), inf, inf)

    def derive(self, symbol: int) -> Expr:
        return complement(self.inner.derive(symbol))

    def sets(self) -> Iterable[Symbols]:
        return self.inner.sets()

    def takes_anything(self) -> bool:
        return self.inner.longest < inf


EMPTY: Expr = Words.make(())
EPSILON: Expr = Words.make(("",))
ANY_CHARACTER: Expr = Symbols.make(charset.EVERY_CHARACTER)
ANY_TEXT: Expr = Repeat.make(ANY_CHARACTER, 0, inf)
ANY_BYTES: Expr = Repeat.make(Symbols.make(((0, 255),)), 0, inf)


def oddness(symbol: int) -> tuple[bool, int]:
    """A sort key that puts digits and letters first, so that made-up text uses them where it can."""
    return not chr(symbol).isalnum(), symbol


@lru_cache(maxsize=4096)
def classes(sets: frozenset[Symbols]) -> list[tuple[int, Symbols]]:
    """The classes of symbols that behave alike, each with its plainest symbol, sorted by `oddness`."""
    found = map(Symbols.make, charset.partition(symbols.ranges for symbols in sets))
    return sorted(((ord(symbols.example()), symbols) for symbols in found), key=lambda c: oddness(c[0]))


@lru_cache(maxsize=8192)
def _derive_union(union: Union, symbol: int) -> Expr:
    derived = either(option.derive(symbol) for option in union.options)
    is_wide = isinstance(derived, Union) and len(derived.options) > _FEW_OPTIONS
    return either(_roomiest(alternatives(derived))) if is_wide else derived


def _roomiest(options: Iterable[Expr]) -> Iterator[Expr]:
    """Drop each option that another covers by allowing more repeats. `(\\w+ ?){1,400}` has hundreds."""
    alike: dict[tuple[object, ...], list[tuple[list[float], Expr]]] = {}
    for option in options:
        parts = list(_factors(option))
        outline = tuple((part.body, part.least) if isinstance(part, Repeat) else part for part in parts)
        alike.setdefault(outline, []).append(([p.most for p in parts if isinstance(p, Repeat)], option))
    for group in alike.values():
        kept: list[list[float]] = []
        for counts, option in sorted(group, key=itemgetter(0), reverse=True):
            if not any(all(map(le, counts, roomier)) for roomier in kept):
                kept.append(counts)
                yield option


def _factors(expr: Expr) -> Iterator[Expr]:
    todo = [expr]
    while todo:
        part = todo.pop()
        if isinstance(part, Concat):
            todo += part.tail, part.head
        else:
            yield part


def _pair(head: Expr, tail: Expr) -> Expr:
    if head is EMPTY or tail is EMPTY:
        return EMPTY
    if head is EPSILON or (tail is ANY_TEXT and head.nullable):
        return tail
    return head if tail is EPSILON else Concat.make(head, tail)


def _each_before(head: Expr, tail: Expr) -> Expr:
    """Concatenate, one alternative at a time. That keeps a state a flat set, in which duplicates merge."""
    if isinstance(head, Union):
        return either([_pair(option, tail) for option in head.options])
    return _pair(head, tail)


def alternatives(expr: Expr) -> Iterable[Expr]:
    return expr.options if isinstance(expr, Union) else (expr,)


def symbols(ranges: Ranges) -> Expr:
    return Symbols.make(ranges) if ranges else EMPTY


@lru_cache(maxsize=4096)
def set_of(characters: str) -> Symbols:
    return Symbols.make(charset.of(characters))


def words(texts: Iterable[str]) -> Expr:
    return Words.make(tuple(sorted(set(texts))))


def literal(text: str) -> Expr:
    return Words.make((text,))


def concat(*parts: Expr) -> Expr:
    result = EPSILON
    for part in reversed(parts):
        result = _pair(part, result)
    return result


def either(options: Iterable[Expr]) -> Expr:
    flat: set[Expr] = set()
    for option in options:
        if isinstance(option, Union):
            flat |= option.options
        else:
            flat.add(option)
    flat.discard(EMPTY)
    if len(flat) < 2:
        return flat.pop() if flat else EMPTY
    return ANY_TEXT if ANY_TEXT in flat else Union.make(frozenset(flat))


def repeat(body: Expr, least: int = 0, most: float = inf) -> Expr:
    if least > most or (body is EMPTY and least):
        return EMPTY
    if most == 0 or body is EPSILON or body is EMPTY:
        return EPSILON
    if least == most == 1:
        return body
    return Repeat.make(body, 0 if body.nullable else least, most)


def sized(inner: Expr, least: int = 0, most: float = inf) -> Expr:
    if max(least, inner.shortest) > min(most, inner.longest):
        return EMPTY
    if least <= inner.shortest and inner.longest <= most:
        return inner
    if isinstance(inner, Words):
        return words(word for word in inner.words if least <= len(word) <= most)
    if isinstance(inner, Repeat) and isinstance(inner.body, Symbols):
        return repeat(inner.body, max(least, inner.least), min(most, inner.most))
    if isinstance(inner, Sized):
        return sized(inner.inner, max(least, inner.least), min(most, inner.most))
    return Sized.make(inner, least if least > inner.shortest else 0, most)


def both(*parts: Expr) -> Expr:
    flat = {inner for part in parts for inner in (part.parts if isinstance(part, Intersection) else (part,))}
    flat.discard(ANY_TEXT)
    if len(flat) < 2:
        return flat.pop() if flat else ANY_TEXT
    if max(part.shortest for part in flat) > min(part.longest for part in flat):
        return EMPTY
    if listed := [part for part in flat if isinstance(part, Words)]:
        fewest = min(listed, key=lambda part: len(part.words))
        others = flat - {fewest}
        return Words.make(tuple(word for word in fewest.words if all(matches(o, word) for o in others)))
    barred = {part: part.inner for part in flat if isinstance(part, Complement)}
    lists = {part: inner.words for part, inner in barred.items() if isinstance(inner, Words)}
    if len(lists) > 1:
        return both(*(flat - lists.keys()), complement(words(chain.from_iterable(lists.values()))))
    if any(inner in flat for inner in barred.values()):
        return EMPTY
    return Intersection.make(frozenset(flat))


def complement(inner: Expr) -> Expr:
    if isinstance(inner, Complement):
        return inner.inner
    return ANY_TEXT if inner is EMPTY else EMPTY if inner is ANY_TEXT else Complement.make(inner)


def matches(expr: Expr, word: str) -> bool:
    if isinstance(expr, Complement):
        return not matches(expr.inner, word)
    if isinstance(expr, Words):
        index = bisect_left(expr.words, word)
        return expr.words[index : index + 1] == (word,)
    for character in word:
        expr = expr.derive(ord(character))
        if expr is EMPTY or expr is ANY_TEXT:
            break
    return expr.nullable
