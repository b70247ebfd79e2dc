"""ECMA-262 patterns, as JSON Schema uses them: unanchored, over code points."""

import re
from collections.abc import Callable
from functools import lru_cache
from math import inf
from typing import NamedTuple, TypeAlias

import regress

from constrain.errors import ConstraintError
from constrain.grammar import charset
from constrain.grammar import expression as ex
from constrain.grammar.charset import Ranges
from constrain.grammar.expression import ANY_TEXT, EMPTY, EPSILON, Expr

_MAX_NESTING = 50
_MAX_UNROLLED = 16

_COUNT = r"\{(\d+)(,(\d*))?\}"
_SHORT_COUNTS = {"*": (0, inf), "+": (1, inf), "?": (0, 1)}
_CONTROL_ESCAPES = dict(zip("fnrtv", "\f\n\r\t\v", strict=True))
_LINE_ENDS = charset.of("\n\r\u2028\u2029")
_COMMON_SPACE = charset.union(
    [(9, 13), (0x2000, 0x200A), *charset.of(" \xa0\u1680\u2028\u2029\u202f\u205f\u3000")]
)
_ECMA_CLASSES: dict[str, Ranges] = {
    "d": ((0x30, 0x39),),
    "w": ((0x30, 0x39), (0x41, 0x5A), (0x5F, 0x5F), (0x61, 0x7A)),
    "s": charset.union([*_COMMON_SPACE, (0xFEFF, 0xFEFF)]),
}
# All that ECMA-262, Python's `re` or Pydantic's Rust engine takes for these.
_WIDEST_CLASSES = {
    "d": r"\p{Nd}",
    "w": r"[\p{Alphabetic}\p{M}\p{N}\p{Pc}\p{Join_Control}]",
    "s": r"[\s\x1c-\x1f\x85]",
}


class _Rest(NamedTuple):
    """What the remaining text must match, at the very start of the string and anywhere later."""

    at_start: Expr
    later: Expr


# A piece with an anchor or look-ahead has no meaning alone: it is a function of what follows it.
_Piece: TypeAlias = Expr | Callable[[_Rest], _Rest]
_ANY_REST = _Rest(ANY_TEXT, ANY_TEXT)


@lru_cache(maxsize=512)
def strings_matching(pattern: str, portable: bool = False) -> Expr:
    """The strings in which the pattern is found. If `portable`, Python finds it in them too."""
    found = _before(_Parser(pattern, portable).parse(), _ANY_REST)
    return _before(ANY_TEXT, found).at_start


def _before(piece: _Piece, rest: _Rest) -> _Rest:
    if not isinstance(piece, Expr):
        return piece(rest)
    later = ex.concat(piece, rest.later)
    if rest.at_start is rest.later or not piece.nullable:
        return _Rest(later, later)
    return _Rest(ex.either([rest.at_start, ex.concat(ex.sized(piece, 1), rest.later)]), later)


def _sequence(pieces: list[_Piece]) -> _Piece:
    if all(isinstance(piece, Expr) for piece in pieces):
        return ex.concat(*(piece for piece in pieces if isinstance(piece, Expr)))

    def apply(rest: _Rest) -> _Rest:
        for piece in reversed(pieces):
            rest = _before(piece, rest)
        return rest

    return apply


def _choice(pieces: list[_Piece]) -> _Piece:
    if all(isinstance(piece, Expr) for piece in pieces):
        return ex.either(piece for piece in pieces if isinstance(piece, Expr))
    return lambda rest: _Rest(*map(ex.either, zip(*(_before(p, rest) for p in pieces), strict=True)))


def _look_ahead(piece: _Piece, negated: bool) -> _Piece:
    ahead = _before(piece, _ANY_REST)
    if negated:
        ahead = _Rest(*map(ex.complement, ahead))
    return lambda rest: _Rest(*map(ex.both, ahead, rest))


def _start_anchor(rest: _Rest) -> _Rest:
    return _Rest(rest.at_start, EMPTY)


def _end_anchor(rest: _Rest) -> _Rest:
    return _Rest(*(EPSILON if expr.nullable else EMPTY for expr in rest))


class _Parser:
    def __init__(self, pattern: str, portable: bool) -> None:
        self.pattern, self.portable = pattern, portable
        self.position = self.depth = 0
        self.negated = False  # under a negation, narrowing the whole means widening the part

    def parse(self) -> _Piece:
        piece = self._alternation()
        if self.position < len(self.pattern):
            raise self._error("unmatched )")
        return piece

    def _error(self, cause: str) -> ConstraintError:
        return ConstraintError(f"{cause}, at character {self.position} of /{self.pattern}/")

    def _take(self, syntax: str) -> re.Match[str] | None:
        found = re.compile(syntax, re.DOTALL | re.ASCII).match(self.pattern, self.position)
        if found:
            self.position = found.end()
        return found

    def _alternation(self) -> _Piece:
        options = [self._terms()]
        while self._take(r"\|"):
            options.append(self._terms())
        return _choice(options)

    def _terms(self) -> _Piece:
        pieces = []
        while self.pattern[self.position : self.position + 1] not in ("", "|", ")"):
            pieces.append(self._counted(self._atom()))
        return _sequence(pieces)

    def _counted(self, piece: _Piece) -> _Piece:
        if found := self._take(r"[*+?]"):
            least, most = _SHORT_COUNTS[found[0]]
        elif found := self._take(_COUNT):
            least = int(found[1])
            most = least if not found[2] else int(found[3]) if found[3] else inf
        else:
            return piece
        self._take(r"\?")  # laziness changes which match is found, not whether there is one
        if least > most:
            raise self._error("counts out of order")
        if isinstance(piece, Expr):
            return ex.repeat(piece, least, most)
        if most > _MAX_UNROLLED:
            raise self._error("an anchor or look-ahead inside a long repetition is not supported")
        optional = _choice([piece, EPSILON])
        return _sequence([piece if index < least else optional for index in range(int(most))])

    def _atom(self) -> _Piece:
        if self._take(r"\^"):
            return _start_anchor
        if self._take(r"\$"):
            return _end_anchor
        if self._take(r"\(\?<[=!]|\\[bB]"):
            raise self._error("look-behinds and word boundaries are not supported")
        if self._take(r"\\[1-9k]"):
            raise self._error("back-references are not supported")
        if found := self._take(r"\((\?[:=!]|\?<\w+>|(?!\?))"):
            return self._group(found[1])
        if self._take(r"\(\?"):
            raise self._error("this kind of group is not supported")
        if self._take(rf"[*+?]|{_COUNT}"):
            raise self._error("nothing to repeat")
        if self._take(r"\{,\d+\}"):
            raise self._error("{,n} is plain text in ECMA-262: write {0,n}")
        if self._take(r"\."):
            wide = self.portable and self.negated
            ranges = charset.complement(charset.of("\n") if wide else _LINE_ENDS)
        else:
            ranges = self._class() if self._take(r"\[") else self._characters()
        return ex.symbols(charset.intersection(ranges, charset.EVERY_CHARACTER))

    def _group(self, kind: str) -> _Piece:
        self.depth += 1
        if self.depth > _MAX_NESTING:
            raise self._error(f"groups are nested more than {_MAX_NESTING} deep")
        self.negated ^= kind == "?!"
        piece = self._alternation()
        self.negated ^= kind == "?!"
        self.depth -= 1
        if not self._take(r"\)"):
            raise self._error("missing )")
        return _look_ahead(piece, kind == "?!") if kind in ("?=", "?!") else piece

    def _class(self) -> Ranges:
        inverted = bool(self._take(r"\^"))
        self.negated ^= inverted
        members: list[tuple[int, int]] = []
        while not self._take(r"\]"):
            if self._take(r"\[:\^?[a-z]+:\]"):
                raise self._error("POSIX classes are not ECMA-262")
            first = self._characters()
            if not self._take(r"-(?!\])"):
                members += first
                continue
            last = self._characters()
            if not all(len(end) == 1 and end[0][0] == end[0][1] for end in (first, last)):
                members += [*first, *charset.of("-"), *last]  # as in [\w-.]
            elif first > last:
                raise self._error("range out of order")
            else:
                members.append((first[0][0], last[0][0]))
        self.negated ^= inverted
        return charset.complement(charset.union(members)) if inverted else charset.union(members)

    def _characters(self) -> Ranges:
        """One character, or an escape that stands for one or for a class."""
        if found := self._take(r"[^\\]"):
            return charset.of(found[0])
        if found := self._take(r"\\([dws])"):
            return self._shorthand(found[1], self.negated)
        if found := self._take(r"\\([DWS])"):
            return charset.complement(self._shorthand(found[1].lower(), not self.negated))
        if found := self._take(r"\\[pP]\{[\w=]+\}"):
            try:
                return charset.unicode_class(found[0])
            except regress.RegressError:
                raise self._error(f"unknown Unicode class {found[0]}") from None
        return charset.of(self._escaped_character())

    def _shorthand(self, letter: str, widen: bool) -> Ranges:
        if self.portable and widen:
            return charset.unicode_class(_WIDEST_CLASSES[letter])
        return _COMMON_SPACE if self.portable and letter == "s" else _ECMA_CLASSES[letter]

    def _escaped_character(self) -> str:
        if found := self._take(r"\\u((?i:d[89ab][\da-f]{2}))\\u((?i:d[c-f][\da-f]{2}))"):
            return bytes.fromhex(found[1] + found[2]).decode("utf-16-be")
        if found := self._take(r"\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|u\{(10|0?[\da-fA-F])?[\da-fA-F]{1,4}\})"):
            return chr(int(found[1][1:].strip("{}"), 16))
        if found := self._take(r"\\c([A-Za-z])"):
            return chr(ord(found[1]) % 32)
        if found := self._take(r"\\([fnrtvb]|0(?!\d)|[^A-Za-z\d])"):
            return {**_CONTROL_ESCAPES, "b": "\b", "0": "\0"}.get(found[1], found[1])
        if found := self._take(r"\\."):
            raise self._error(f"{found[0]} is not an ECMA-262 escape")
        raise self._error("the pattern ends too soon")
