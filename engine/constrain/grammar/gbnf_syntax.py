"""Reading GBNF, the grammar notation of llama.cpp."""

import re
from dataclasses import dataclass
from math import inf
from typing import TypeAlias

from constrain.errors import ConstraintError
from constrain.grammar import charset
from constrain.grammar.expression import EPSILON, Expr, literal
from constrain.grammar.spelling import utf8_characters

MOST_REPEATS = 2000  # as in llama.cpp
MOST_NESTING = 50

_NAME = r"[\w-]+"
_SPACE, _SPACE_AND_LINES = r"(?:[ \t]+|#[^\r\n]*)*", r"(?:\s+|#[^\r\n]*)*"
_SHORT_COUNTS = {"*": (0, inf), "+": (1, inf), "?": (0, 1)}


@dataclass(frozen=True, eq=False)
class Reference:
    name: str
    position: int


@dataclass(frozen=True, eq=False)
class Alternatives:
    options: tuple[tuple["Node", ...], ...]


@dataclass(frozen=True, eq=False)
class Repeated:
    node: "Node"
    least: int
    most: float


Node: TypeAlias = Expr | Reference | Alternatives | Repeated


class Reader:
    def __init__(self, text: str) -> None:
        self._text, self._position = text, 0
        self._references: list[Reference] = []
        self.positions: dict[str, int] = {}  # where each rule is defined in the text

    def rules(self) -> dict[str, Alternatives]:
        """As in llama.cpp, a rule that is defined again replaces the earlier one."""
        rules = {}
        self._take("\ufeff?" + _SPACE_AND_LINES)
        while self._position < len(self._text):
            position, name = self._position, self._expect(_NAME, "the name of a rule")
            self._take(_SPACE)
            self._expect("::=", "::=")
            self._take(_SPACE_AND_LINES)
            rules[name], self.positions[name] = self._alternatives(0), position
            self._expect(r"[\r\n]|\Z", "the end of the line")
            self._take(_SPACE_AND_LINES)
        for reference in self._references:
            if reference.name not in rules:
                raise self.error(f"there is no rule {reference.name!r}", reference.position)
        if "root" not in rules:
            raise self.error('there is no rule "root" to start from', 0)
        return rules

    def error(self, cause: str, position: int | None = None) -> ConstraintError:
        lines = re.split(r"\r\n?|\n", self._text[: self._position if position is None else position])
        return ConstraintError(f"line {len(lines)}, column {len(lines[-1]) + 1}: {cause}")

    def _take(self, syntax: str) -> re.Match[str] | None:
        found = re.compile(syntax, re.ASCII | re.DOTALL).match(self._text, self._position)
        if found:
            self._position = found.end()
        return found

    def _expect(self, syntax: str, description: str) -> str:
        if found := self._take(syntax):
            return found[0]
        following = self._text[self._position : self._position + 1]
        raise self.error(f"expected {description}, not {repr(following) if following else 'the end'}")

    def _alternatives(self, depth: int) -> Alternatives:
        options = [self._sequence(depth)]
        # The match is possessive. Backtracking would be slow, and could find a | inside a comment.
        while self._take(_SPACE_AND_LINES + r"+\|" + _SPACE_AND_LINES):
            options.append(self._sequence(depth))
        return Alternatives(tuple(options))

    def _sequence(self, depth: int) -> tuple[Node, ...]:
        nodes: list[Node] = []
        space = _SPACE_AND_LINES if depth else _SPACE  # outside brackets, a line break ends the rule
        while (node := self._atom(depth)) is not None:
            self._take(space)
            stacked = depth
            while counts := self._counts(space):
                node, stacked = Repeated(node, *counts), self._deeper(stacked)
                self._take(space)
            nodes.append(node)
        return tuple(nodes)

    def _deeper(self, depth: int) -> int:
        if depth == MOST_NESTING:
            raise self.error(f"brackets and repetitions are nested more than {MOST_NESTING} deep")
        return depth + 1

    def _counts(self, space: str) -> tuple[int, float] | None:
        start = self._position
        if found := self._take(r"[*+?]"):
            return _SHORT_COUNTS[found[0]]
        if not self._take(r"\{" + space):
            return None
        least = most = float(self._expect(r"\d+", "a count"))
        self._take(space)
        if self._take("," + space):
            most = float(found[0]) if (found := self._take(r"\d+")) else inf
            self._take(space)
        self._expect(r"\}", "}")
        if least > most:
            raise self.error("the counts are out of order", start)
        if least > MOST_REPEATS or MOST_REPEATS < most < inf:
            raise self.error(f"a count is above {MOST_REPEATS}", start)
        return int(least), most if most == inf else int(most)

    def _atom(self, depth: int) -> Node | None:
        start = self._position
        if self._take('"'):
            characters = []
            while not self._take('"'):
                characters.append(self._character('"', start))
            return literal("".join(characters).encode().decode("latin-1")) if characters else EPSILON
        if self._take(r"\["):
            return self._class(start)
        if self._take(r"\."):
            return utf8_characters(charset.EVERY_CHARACTER)
        if self._take(r"\(" + _SPACE_AND_LINES):
            group = self._alternatives(self._deeper(depth))
            self._expect(r"\)", ")")
            return group
        if self._take("!?<"):
            raise self.error("a token, as in <name>, is not supported: write its text in quotes", start)
        if self._take(r"[*+?{]"):
            raise self.error("there is nothing to repeat", start)
        if found := self._take(_NAME):
            self._references.append(Reference(found[0], start))
            return self._references[-1]
        return None

    def _class(self, start: int) -> Expr:
        inverted, members = self._take(r"\^"), []
        while not self._take(r"\]"):
            position = self._position
            first = last = ord(self._character("[", start))
            if self._take(r"-(?!\])"):
                last = ord(self._character("[", start))
            if first > last:
                raise self.error("the range is out of order", position)
            members.append((first, last))
        ranges = charset.intersection(charset.union(members), charset.EVERY_CHARACTER)
        return utf8_characters(charset.complement(ranges) if inverted else ranges)

    def _character(self, opener: str, opened_at: int) -> str:
        start = self._position
        if found := self._take(r"\\(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8})"):
            code = int(found[1][1:], 16)
        elif found := self._take(r"\\([tnr]|[^\w\s])|([^\\])"):
            code = ord(found[2] or {"t": "\t", "n": "\n", "r": "\r"}.get(found[1], found[1]))
        elif found := self._take(r"\\."):
            raise self.error(f"{found[0].strip()} is not an escape that GBNF has", start)
        else:
            raise self.error(f"this {opener} is never closed", opened_at)
        if code > 0x10FFFF or (0xD800 <= code < 0xE000 and opener == '"'):
            raise self.error(f"U+{code:X} is not a character", start)
        return chr(code)
