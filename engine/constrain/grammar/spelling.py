"""From an expression over characters to one over the bytes that spell them, in a JSON string or in UTF-8."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from functools import lru_cache, partial
from math import inf

from constrain.grammar import charset
from constrain.grammar.charset import Ranges
from constrain.grammar.expression import (
    ANY_CHARACTER,
    EMPTY,
    EPSILON,
    Complement,
    Edge,
    Expr,
    Symbols,
    Words,
    complement,
    concat,
    either,
    literal,
    matches,
    set_of,
)
from constrain.grammar.numerals import DigitPosition, numerals
from constrain.grammar.search import edges, is_alive, shortest_word, step

_CONTROLS = (0, 0x1F)
_ASCII, _NOT_ASCII = ((0, 0x7F),), ((0x80, 0x10FFFF),)
_QUOTE, _BACKSLASH = set_of('"'), set_of("\\")
_SPECIAL_SETS = (_QUOTE, _BACKSLASH, Symbols.make((_CONTROLS,)))
# The characters that need no escape, which most tokens are made of. Line separators are left out, so that a
# pattern's `.` matches all of these.
PLAIN = charset.complement(charset.union([_CONTROLS, *charset.of('"\\\x7f\u2028\u2029')]))

_BARE_RUN = re.compile(rb"[ !#-\[\]-~]*")  # the ASCII characters that stand for themselves

_SHORT_ESCAPES = dict(zip('"\\/\b\f\n\r\t', '"\\/bfnrt', strict=True))
_HEX = DigitPosition([f"{digit:x}{digit:X}" for digit in range(16)])
_SURROGATE_PAIR = (
    *(DigitPosition(["dD"]), DigitPosition(_HEX.digits[8:12]), _HEX, _HEX),
    *(DigitPosition(["dD"], "\\u"), DigitPosition(_HEX.digits[12:]), _HEX, _HEX),
)


def _byte_position(first: int, count: int) -> DigitPosition:
    return DigitPosition([chr(first + digit) for digit in range(count)])


_CONTINUATION = _byte_position(0x80, 64)
_UTF8 = {
    (0, 0x7F): (_byte_position(0, 128),),
    (0x80, 0x7FF): (_byte_position(0xC0, 32), _CONTINUATION),
    (0x800, 0xFFFF): (_byte_position(0xE0, 16), _CONTINUATION, _CONTINUATION),
    (0x10000, 0x10FFFF): (_byte_position(0xF0, 8), _CONTINUATION, _CONTINUATION, _CONTINUATION),
}


class Escapes(Enum):
    """The characters that may be written as `\\uXXXX`."""

    ALL = charset.EVERY_CHARACTER
    # Models do write "caf\u00e9". Printable ASCII has one spelling, so jump-forward can skip it.
    USUAL = charset.complement(((0x20, 0x7E),))

    __hash__ = object.__hash__  # Enum's own is slow, and this is part of many keys


class StringBody(Expr):
    """The rest of a JSON string, through its closing quote, whose decoded text matches `text`."""

    __slots__ = ("escapes", "text")

    def __init__(self, text: Expr, escapes: Escapes) -> None:
        self.text, self.escapes = text, escapes
        self._measure(False, text.shortest + 1, inf, 0)  # `text` is alive, so no search is needed

    def derive(self, symbol: int) -> Expr:
        if symbol == ord('"'):
            return EPSILON if self.text.nullable else EMPTY
        if symbol == ord("\\"):
            is_possible = any(_escaped(symbols, self.escapes) for symbols, _ in edges(self.text))
            return _Escape.make(self) if is_possible else EMPTY
        if symbol < 0x80:
            return string_body(step(self.text, symbol), self.escapes) if symbol >= 0x20 else EMPTY
        return _after_lead_byte(self.text, symbol, partial(string_body, escapes=self.escapes))

    def leap(self, data: bytes) -> tuple[Expr, int]:
        listed = self.text.inner if isinstance(self.text, Complement) else self.text
        if not isinstance(listed, Words) or not (bare := _bare_start(data)):
            return self, 0
        rest = listed.after(bare.decode())
        return string_body(rest if listed is self.text else complement(rest), self.escapes), len(bare)

    def only_word(self) -> bytes | None:
        """The text, if there is only one and it needs no escape."""
        if not isinstance(self.text, Words) or len(self.text.words) > 1:
            return None
        word = self.text.words[0].encode()
        return word if _bare_start(word) == word else None

    def sets(self) -> Iterable[Symbols]:
        return [*_SPECIAL_SETS, *_first_byte_sets(self.text)]

    def moves(self) -> list[Edge]:
        text_moves = edges(self.text)
        if not all(_is_bare(symbols) for symbols, _ in text_moves):
            return super().moves()
        # Keys and enums are mostly such characters, and make up most of the states of a schema.
        moves = [(symbols, string_body(target, self.escapes)) for symbols, target in text_moves]
        return moves + [(mark, self.derive(mark.bounds[0])) for mark in (_QUOTE, _BACKSLASH)]

    def example(self) -> str:
        return json.dumps(shortest_word(self.text), ensure_ascii=False)[1:].encode().decode("latin-1")

    def clamp(self, horizon: int) -> Expr:
        return string_body(self.text.clamp(horizon), self.escapes)

    def plain_room(self, horizon: int) -> int | None:
        """`n`, if any PLAIN text of up to `n` characters may come next and no longer one. Otherwise None."""
        states = {self.text}
        for room in range(horizon):
            if all(state.takes_anything() for state in states):
                break
            moves = [_plain_moves(state) for state in states]
            following = {target for _, targets in moves for target in targets}
            if not following:
                return room
            if len(following) > 16 or not all(complete for complete, _ in moves):
                return None
            if following <= states:
                break
            states = following
        return horizon


class _Escape(Expr):
    """A string body just after a backslash."""

    __slots__ = ("body",)

    def __init__(self, body: StringBody) -> None:
        self.body = body
        self._measure(False, 2, inf, 0)

    def _rests(self) -> Iterator[tuple[Expr, Expr]]:
        for symbols, target in edges(self.body.text):
            for rest in _escaped(symbols, self.body.escapes):
                yield rest, target

    def derive(self, symbol: int) -> Expr:
        escapes = self.body.escapes
        started = [(step(rest, symbol), target) for rest, target in self._rests()]
        return either([_then(rest, string_body(to, escapes)) for rest, to in started if rest is not EMPTY])

    def sets(self) -> Iterable[Symbols]:
        return [symbols for rest, _ in self._rests() for symbols, _ in edges(rest)]

    def example(self) -> str:
        ways = (
            shortest_word(rest) + string_body(to, self.body.escapes).example() for rest, to in self._rests()
        )
        return min(ways, key=len)


class _Then(Expr):
    """The rest of one character's spelling, and then `tail`. Unlike Concat it keeps `head` whole."""

    __slots__ = ("head", "tail")

    def __init__(self, head: Expr, tail: Expr) -> None:
        self.head, self.tail = head, tail
        self._measure(False, head.shortest + tail.shortest, inf, 0)

    def derive(self, symbol: int) -> Expr:
        return _then(step(self.head, symbol), self.tail)

    def sets(self) -> Iterable[Symbols]:
        return [symbols for symbols, _ in edges(self.head)]

    def example(self) -> str:
        return shortest_word(self.head) + self.tail.example()

    def clamp(self, horizon: int) -> Expr:
        return _then(self.head, self.tail.clamp(horizon))


class _Utf8(Expr):
    __slots__ = ("text",)

    def __init__(self, text: Expr) -> None:
        self.text = text
        self._measure(text.nullable, text.shortest, inf, 0)

    def derive(self, symbol: int) -> Expr:
        return (
            in_utf8(step(self.text, symbol))
            if symbol < 0x80
            else _after_lead_byte(self.text, symbol, in_utf8)
        )

    def sets(self) -> Iterable[Symbols]:
        return _first_byte_sets(self.text)

    def example(self) -> str:
        return shortest_word(self.text).encode().decode("latin-1")

    def clamp(self, horizon: int) -> Expr:
        return in_utf8(self.text.clamp(horizon))


def in_utf8(text: Expr) -> Expr:
    """The bytes of a live expression over characters."""
    return text if text is EMPTY or text is EPSILON else _Utf8.make(text)


@lru_cache(maxsize=1024)
def utf8_characters(characters: Ranges) -> Expr:
    spans = ((charset.intersection(characters, (span,)), positions) for span, positions in _UTF8.items())
    return either(numerals(low, high, positions) for ranges, positions in spans for low, high in ranges)


def json_string(text: Expr, escapes: Escapes) -> Expr:
    return concat(literal('"'), string_body(text, escapes)) if is_alive(text) else EMPTY


def string_body(text: Expr, escapes: Escapes) -> Expr:
    return EMPTY if text is EMPTY else StringBody.make(text, escapes)


@lru_cache(maxsize=256)
def escape_of(character: str, escapes: Escapes) -> Expr:
    return concat(_BACKSLASH, either(_escaped(set_of(character), escapes)))


def _bare_start(data: bytes) -> bytes:
    found = _BARE_RUN.match(data)
    return found[0] if found else b""


def _then(head: Expr, tail: Expr) -> Expr:
    return EMPTY if head is EMPTY else tail if head is EPSILON else _Then.make(head, tail)


def _after_lead_byte(text: Expr, byte: int, spell: Callable[[Expr], Expr]) -> Expr:
    started = [(step(_beyond_ascii(symbols), byte), target) for symbols, target in edges(text)]
    return either([_then(rest, spell(target)) for rest, target in started if rest is not EMPTY])


def _first_byte_sets(text: Expr) -> list[Symbols]:
    return [found for symbols, _ in edges(text) for found in _first_bytes(symbols)]


@lru_cache(maxsize=4096)
def _is_bare(characters: Symbols) -> bool:
    """Whether each of them stands for itself in a JSON string, as one byte."""
    ranges = characters.ranges
    return ranges[-1][1] < 0x80 and charset.intersection(ranges, PLAIN) == ranges


@lru_cache(maxsize=4096)
def _first_bytes(characters: Symbols) -> list[Symbols]:
    ascii_part = charset.intersection(characters.ranges, _ASCII)
    leads = [symbols for symbols, _ in edges(_beyond_ascii(characters))]
    return [Symbols.make(ascii_part), *leads] if ascii_part else leads


@lru_cache(maxsize=4096)
def _beyond_ascii(characters: Symbols) -> Expr:
    return utf8_characters(charset.intersection(characters.ranges, _NOT_ASCII))


@lru_cache(maxsize=1024)
def _plain_moves(text: Expr) -> tuple[bool, frozenset[Expr]]:
    """Whether every PLAIN character may come next, and the states that the allowed ones lead to."""
    moves = [(_plain_count(symbols), target) for symbols, target in edges(text)]
    is_complete = sum(count for count, _ in moves) == _plain_count(ANY_CHARACTER)
    return is_complete, frozenset(target for count, target in moves if count)


@lru_cache(maxsize=4096)
def _plain_count(characters: Symbols) -> int:
    return sum(high - low + 1 for low, high in charset.intersection(characters.ranges, PLAIN))


@lru_cache(maxsize=4096)
def _escaped(characters: Symbols, escapes: Escapes) -> list[Expr]:
    """The ways to write one of these characters after a backslash."""
    coded = charset.intersection(characters.ranges, escapes.value)
    letters = "".join(letter for code, letter in _SHORT_ESCAPES.items() if matches(characters, code))
    # Built separately: the part beyond ASCII is slow to build, and nearly always the same.
    ways = [_coded(charset.intersection(coded, part)) for part in (_ASCII, _NOT_ASCII)]
    return [way for way in (set_of(letters) if letters else EMPTY, *ways) if way is not EMPTY]


@lru_cache(maxsize=1024)
def _coded(characters: Ranges) -> Expr:
    basic = (numerals(low, min(high, 0xFFFF), (_HEX,) * 4) for low, high in characters)
    pairs = (numerals(max(low - 0x10000, 0), high - 0x10000, _SURROGATE_PAIR) for low, high in characters)
    return concat(literal("u"), either([*basic, *pairs]))
