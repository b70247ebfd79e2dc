"""ECMA-262 patterns, as JSON Schema uses them: unanchored, over code points."""

import re
from functools import lru_cache
from math import inf

import regress

from constrain.errors import ConstraintError
from constrain.grammar import assertions, charset
from constrain.grammar import expression as ex
from constrain.grammar.assertions import END, START, Ahead, Behind, Piece, alternation, repetition, series
from constrain.grammar.charset import Ranges
from constrain.grammar.expression import Expr

MOST_CHARACTERS = 100_000
MOST_NESTING = 50
_MOST_OPENED = 150
_MOST_TRACKERS = 8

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
# Every character that one of ECMA-262, Python's `re` and Pydantic's Rust engine counts in the class.
_WIDEST_CLASSES = {
    "d": r"\p{Nd}",
    "w": r"[\p{Alphabetic}\p{M}\p{N}\p{Pc}\p{Join_Control}]",
    "s": r"[\s\x1c-\x1f\x85]",
}


@lru_cache(maxsize=512)
def strings_matching(pattern: str, portable: bool = False) -> Expr:
    """The strings in which the pattern is found. If `portable`, Python finds it in them too."""
    parser = _Parser(pattern, portable)
    piece = parser.parse()
    return (
        strings_matching(pattern, False)
        if portable and not parser.is_narrowed
        else parser.strings_with(piece)
    )


def whole_strings_matching(pattern: str) -> Expr:
    parser = _Parser(pattern, portable=False)
    return parser.strings_with(series([START, parser.parse(), END]))


class _Parser:
    def __init__(self, pattern: str, portable: bool) -> None:
        self.pattern, self.portable = pattern, portable
        self.position = self.depth = self.looks_behind = 0
        self.trackers: list[Expr] = []
        self.is_narrowed = False  # whether `portable` has changed what the pattern matches
        self.negated = False  # under a negation, a part must be widened to narrow the whole

    def parse(self) -> Piece:
        if len(self.pattern) > MOST_CHARACTERS:
            raise ConstraintError(f"a pattern is longer than {MOST_CHARACTERS:,} characters")
        piece = self._alternation()
        if self.position < len(self.pattern):
            raise self._error("unmatched )")
        return piece

    def strings_with(self, piece: Piece) -> Expr:
        if assertions.depth(piece) > _MOST_OPENED or len(self.trackers) > _MOST_TRACKERS:
            raise self._error("too many anchors and look-arounds")
        return assertions.strings_with(piece, self.trackers)

    def _error(self, cause: str) -> ConstraintError:
        return ConstraintError(f"{cause}, at character {self.position} of /{self.pattern}/")

    def _take(self, syntax: str) -> re.Match[str] | None:
        found = re.compile(syntax, re.DOTALL | re.ASCII).match(self.pattern, self.position)
        if found:
            self.position = found.end()
        return found

    def _alternation(self) -> Piece:
        options = [self._terms()]
        while self._take(r"\|"):
            options.append(self._terms())
        return alternation(options)

    def _terms(self) -> Piece:
        pieces = []
        while self.pattern[self.position : self.position + 1] not in ("", "|", ")"):
            pieces.append(self._counted(self._atom()))
        return series(pieces)

    def _counted(self, piece: Piece) -> Piece:
        if found := self._take(r"[*+?]"):
            least, most = _SHORT_COUNTS[found[0]]
        elif found := self._take(_COUNT):
            if max(len(found[1]), len(found[3] or "")) > 18:
                raise self._error("the count is too large")
            least = int(found[1])
            most = least if not found[2] else int(found[3]) if found[3] else inf
        else:
            return piece
        self._take(r"\?")  # laziness changes which match is found, not whether there is one
        if least > most:
            raise self._error("counts out of order")
        return repetition(piece, least, most)

    def _atom(self) -> Piece:
        if self._take(r"\^"):
            return START
        if found := self._take(r"\$|\\[bB]|\(\?[=!]"):
            if self.looks_behind:
                raise self._error(f"{found[0]} looks ahead, which is not supported inside a look-behind")
            if found[0][0] == "(":
                return Ahead(self._group(negates=found[0] == "(?!"), found[0] == "(?!")
            return END if found[0] == "$" else self._boundary(found[0] == r"\b")
        if found := self._take(r"\(\?<([=!])"):
            self.looks_behind += 1
            piece = self._group(negates=found[1] == "!")
            self.looks_behind -= 1
            return Behind(self._tracker(piece), found[1] == "!")
        if self._take(r"\\[1-9k]"):
            raise self._error("back-references are not supported")
        if self._take(r"\((\?:|\?<\w+>|(?!\?))"):
            return self._group()
        if self._take(r"\(\?P<"):
            raise self._error("a named group is (?<name>...) in ECMA-262")
        if self._take(r"\(\?[a-z-]+[:)]"):
            raise self._error("flags are not supported; for either case, write [Aa]")
        if self._take(r"\(\?"):
            raise self._error("this kind of group is not supported")
        if self._take(rf"[*+?]|{_COUNT}"):
            raise self._error("nothing to repeat")
        if self._take(r"\{,\d+\}"):
            raise self._error("{,n} is plain text in ECMA-262: write {0,n}")
        if self._take(r"\."):
            wide = self.portable and self.negated
            self.is_narrowed |= wide
            ranges = charset.complement(charset.of("\n") if wide else _LINE_ENDS)
        else:
            ranges = self._class() if self._take(r"\[") else self._characters()
        return ex.symbols(charset.intersection(ranges, charset.EVERY_CHARACTER))

    def _group(self, negates: bool = False) -> Piece:
        self.depth += 1
        if self.depth > MOST_NESTING:
            raise self._error(f"groups are nested more than {MOST_NESTING} deep")
        self.negated ^= negates
        piece = self._alternation()
        self.negated ^= negates
        self.depth -= 1
        if not self._take(r"\)"):
            raise self._error("missing )")
        return piece

    def _tracker(self, piece: Piece) -> int:
        tracker = self.strings_with(series([piece, END]))
        if tracker not in self.trackers:
            self.trackers.append(tracker)
        return self.trackers.index(tracker)

    def _boundary(self, is_wanted: bool) -> Piece:
        def side(is_word: bool) -> tuple[Expr, bool]:
            # If `portable`, a character beside a boundary must count the same way in both engines.
            return ex.symbols(self._shorthand("w", widen=is_word == self.negated)), not is_word

        def between(before: bool, after: bool) -> Piece:
            letter, negated = side(before)
            return series([Behind(self._tracker(letter), negated), Ahead(*side(after))])

        return alternation([between(before, before != is_wanted) for before in (True, False)])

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
        self.is_narrowed |= self.portable and (widen or letter == "s")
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
