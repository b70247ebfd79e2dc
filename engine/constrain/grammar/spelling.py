"""From an expression over characters to one over the bytes that spell them, in a JSON string or in UTF-8."""

from collections.abc import Iterable
from enum import Enum
from functools import lru_cache
from math import inf

from constrain.grammar import charset
from constrain.grammar.charset import Ranges
from constrain.grammar.expression import EMPTY, EPSILON, Expr, concat, either, literal
from constrain.grammar.numerals import Place, numerals
from constrain.grammar.search import edges, is_alive, shortest_word, step

_CONTROLS = (0, 0x1F)
_UNESCAPED = charset.complement(charset.union([_CONTROLS, *charset.of('"\\')]))
# What most tokens are made of. Line separators are left out, so that a pattern's `.` takes it all.
PLAIN = charset.complement(charset.union([_CONTROLS, *charset.of('"\\\x7f\u2028\u2029')]))

_SHORT_ESCAPES = dict(zip('"\\/\b\f\n\r\t', '"\\/bfnrt', strict=True))
_HEX = Place([f"{digit:x}{digit:X}" for digit in range(16)])
_ESCAPE = (Place(_HEX.digits, "\\u"), _HEX, _HEX, _HEX)
_D = Place(["dD"], "\\u")
_SURROGATE_PAIR = (_D, Place(_HEX.digits[8:12]), _HEX, _HEX, _D, Place(_HEX.digits[12:]), _HEX, _HEX)


def _byte_place(first: int, count: int) -> Place:
    return Place([chr(first + digit) for digit in range(count)])


_CONTINUATION = _byte_place(0x80, 64)
_UTF8 = {
    (0, 0x7F): (_byte_place(0, 128),),
    (0x80, 0x7FF): (_byte_place(0xC0, 32), _CONTINUATION),
    (0x800, 0xFFFF): (_byte_place(0xE0, 16), _CONTINUATION, _CONTINUATION),
    (0x10000, 0x10FFFF): (_byte_place(0xF0, 8), _CONTINUATION, _CONTINUATION, _CONTINUATION),
}


class Escapes(Enum):
    """The characters that may be written as `\\uXXXX`."""

    ALL = charset.EVERY_CHARACTER
    # Models do write "caf\u00e9". Printable ASCII keeps one spelling, so that it can be forced.
    USUAL = charset.complement(((0x20, 0x7E),))


class StringBody(Expr):
    """The rest of a JSON string, through its closing quote, whose decoded text matches `text`."""

    __slots__ = ("escapes", "text")

    def __init__(self, text: Expr, escapes: Escapes) -> None:
        self.text, self.escapes = text, escapes
        self._measure(False, text.shortest + 1, inf, 0)  # `text` is alive, so no search is needed

    def derive(self, symbol: int) -> Expr:
        if symbol == ord('"'):
            return EPSILON if self.text.nullable else EMPTY
        if symbol < 0x20:
            return EMPTY
        if symbol < 0x80 and symbol != ord("\\"):
            return _body(step(self.text, symbol), self.escapes)
        return either(
            concat(step(spelled, symbol), _body(target, self.escapes))
            for spelled, target in _spelled_edges(self)
        )

    def cuts(self) -> Iterable[int]:
        quote = (ord('"'), ord('"') + 1)
        return {*quote, *(cut for spelled, _ in _spelled_edges(self) for cut in _cuts(spelled))}

    def example(self) -> str:
        spelled = (_spell(charset.of(c), self.escapes) for c in shortest_word(self.text))
        return "".join(map(shortest_word, spelled)) + '"'

    def clamp(self, horizon: int) -> Expr:
        return _body(self.text.clamp(horizon), self.escapes)

    def plain_room(self, horizon: int) -> int | None:
        """`n` if the PLAIN texts that may come next are exactly those of up to `n` characters."""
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


class _Utf8(Expr):
    __slots__ = ("text",)

    def __init__(self, text: Expr) -> None:
        self.text = text
        self._measure(text.nullable, text.shortest, inf, 0)

    def derive(self, symbol: int) -> Expr:
        if symbol < 0x80:
            return in_utf8(step(self.text, symbol))
        moves = _by_target(self.text)
        return either(concat(step(utf8_characters(ranges), symbol), in_utf8(to)) for ranges, to in moves)

    def cuts(self) -> Iterable[int]:
        return {cut for ranges, _ in _by_target(self.text) for cut in _cuts(utf8_characters(ranges))}

    def example(self) -> str:
        return shortest_word(self.text).encode().decode("latin-1")

    def clamp(self, horizon: int) -> Expr:
        return in_utf8(self.text.clamp(horizon))


def in_utf8(text: Expr) -> Expr:
    """The bytes of a live expression over characters."""
    return text if text is EMPTY or text is EPSILON else _Utf8.make(text)


@lru_cache(maxsize=1024)
def utf8_characters(characters: Ranges) -> Expr:
    spans = ((charset.intersection(characters, (span,)), places) for span, places in _UTF8.items())
    return either(numerals(low, high, places) for ranges, places in spans for low, high in ranges)


def json_string(text: Expr, escapes: Escapes) -> Expr:
    return concat(literal('"'), _body(text, escapes)) if is_alive(text) else EMPTY


def _body(text: Expr, escapes: Escapes) -> Expr:
    return EMPTY if text is EMPTY else StringBody.make(text, escapes)


@lru_cache(maxsize=1024)
def _plain_moves(text: Expr) -> tuple[bool, frozenset[Expr]]:
    """Whether every PLAIN character may come next, and where those that may lead."""
    moves = [(charset.intersection(((lo, hi),), PLAIN), target) for lo, hi, target in edges(text)]
    covered = charset.union(span for ranges, _ in moves for span in ranges)
    return covered == PLAIN, frozenset(target for ranges, target in moves if ranges)


@lru_cache(maxsize=1024)
def _spelled_edges(body: StringBody) -> list[tuple[Expr, Expr]]:
    return [(_spell(ranges, body.escapes), target) for ranges, target in _by_target(body.text)]


@lru_cache(maxsize=1024)
def _by_target(text: Expr) -> list[tuple[Ranges, Expr]]:
    by_target: dict[Expr, list[tuple[int, int]]] = {}
    for low, high, target in edges(text):
        by_target.setdefault(target, []).append((low, high))
    return [(tuple(ranges), target) for target, ranges in by_target.items()]


@lru_cache(maxsize=1024)
def _cuts(spelled: Expr) -> frozenset[int]:
    return frozenset(spelled.cuts())


@lru_cache(maxsize=1024)
def _spell(characters: Ranges, escapes: Escapes) -> Expr:
    """Every way to write one of these characters inside a JSON string."""
    raw = charset.intersection(characters, _UNESCAPED)
    escaped = charset.intersection(characters, escapes.value)
    options = [utf8_characters(raw)]
    for low, high in escaped:
        options.append(numerals(low, min(high, 0xFFFF), _ESCAPE))
        options.append(numerals(max(low - 0x10000, 0), high - 0x10000, _SURROGATE_PAIR))
    options += [
        literal("\\" + letter)
        for character, letter in _SHORT_ESCAPES.items()
        if charset.intersection(characters, charset.of(character))
    ]
    return either(options)
