"""Structure: context-free rules over lexemes.

A rule is a state machine whose states, called points, are made as they are reached. A point can
therefore hold a count or the keys already seen, at no cost to compiling.
"""

from collections.abc import Hashable, Iterable
from typing import NamedTuple, Protocol, TypeAlias

from constrain.grammar.expression import ANY_BYTES, EPSILON, Expr
from constrain.grammar.search import shortest_word

ALL_BYTES = frozenset(range(256))
LARGEST_MINIMUM = 1_000_000  # bytes; a constraint whose shortest text is longer is refused

Point: TypeAlias = Hashable
DONE: Point = None


class Capture(NamedTuple):
    """A symbol whose matched text the rule needs. The text is never empty, and goes to `Rule.remember`."""

    symbol: "Expr | Rule"


Symbol: TypeAlias = "Expr | Capture | Rule"


class RuleStep(NamedTuple):
    """One move of a rule: match these symbols in order, and then go to the point `then`."""

    symbols: tuple[Symbol, ...]
    then: Point = DONE


class Rule:
    """A rule of the grammar.

    It must have no dead end: every lexeme is alive, and every step can reach DONE.
    """

    start: Point = ()

    def steps(self, point: Point) -> Iterable[RuleStep]:
        raise NotImplementedError

    def closing(self, point: Point) -> RuleStep:
        """The step that reaches DONE soonest. Taking only such steps must end, also in the rules called."""
        raise NotImplementedError

    def remember(self, point: Point, text: bytes) -> Point:
        """The point that replaces `point`, now that the step's Capture has matched `text`."""
        raise NotImplementedError

    def doubtful(self, point: Point) -> Expr:
        """The text that might follow, if the steps from here depend on what was captured. Otherwise EMPTY."""
        return ANY_BYTES


class Constraint(Protocol):
    def lower(self, alphabet: frozenset[int]) -> tuple[Symbol, ...]:
        """The symbols of a whole output. `alphabet` holds the bytes that are tokens by themselves.

        Raises ConstraintError.
        """


def without_empty(*symbols: Symbol) -> tuple[Symbol, ...]:
    return tuple(symbol for symbol in symbols if symbol is not EPSILON)


def shortest_text(symbols: tuple[Symbol, ...], rule: Rule | None = None, point: Point = DONE) -> bytes:
    """A short text that matches the symbols and then takes `rule` from `point` to its end."""
    text = bytearray()
    # Each entry ends with the offset at which the rule's unfinished Capture began, if it has one.
    stack: list[tuple[Rule, tuple[Symbol, ...], Point, int | None]] = [(rule or Rule(), symbols, point, None)]
    while stack:
        rule, rest, point, captured_from = stack.pop()
        if captured_from is not None:
            point = rule.remember(point, bytes(text[captured_from:]))
        if not rest:
            if point is not DONE:
                stack.append((rule, *rule.closing(point), None))
            continue
        symbol = rest[0]
        stack.append((rule, rest[1:], point, len(text) if isinstance(symbol, Capture) else None))
        symbol = symbol.symbol if isinstance(symbol, Capture) else symbol
        if isinstance(symbol, Rule):
            stack.append((symbol, (), symbol.start, None))
        else:
            text += shortest_word(symbol).encode("latin-1")
    return bytes(text)
