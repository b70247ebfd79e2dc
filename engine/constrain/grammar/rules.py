"""Structure: context-free rules over lexemes.

A rule is a state machine whose states, called points, are made as they are reached. A point can
therefore hold a count or the keys already seen, at no cost to compiling.
"""

from collections.abc import Hashable, Iterable
from typing import NamedTuple, Protocol, TypeAlias

from constrain.grammar.expression import Expr

Point: TypeAlias = Hashable
DONE: Point = None


class Capture(NamedTuple):
    """A lexeme whose text the rule needs to know. The text goes to `Rule.remember`."""

    lexeme: Expr


Symbol: TypeAlias = "Expr | Capture | Rule"


class Step(NamedTuple):
    """Match these symbols in turn, and the rule is at the point `then`."""

    symbols: tuple[Symbol, ...]
    then: Point = DONE


class Rule:
    """No rule may have a dead end: its lexemes are alive, and each step leads on to DONE."""

    start: Point = ()

    def steps(self, point: Point) -> Iterable[Step]:
        raise NotImplementedError

    def closing(self, point: Point) -> Step:
        """The step that leads soonest to DONE. Following these must end, through any rule called."""
        raise NotImplementedError

    def remember(self, point: Point, text: bytes) -> Point:
        """The point that a step leads to in place of `point`, now that its Capture matched `text`."""
        raise NotImplementedError


class Constraint(Protocol):
    def lower(self, alphabet: frozenset[int]) -> tuple[Symbol, ...]:
        """The symbols of a whole output. `alphabet` holds the bytes that have a token to themselves.

        Raises ConstraintError.
        """
