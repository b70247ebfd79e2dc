"""Statements about a JSON value. Keywords are read into these, and `algebra` turns them into shapes."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias


class Term:
    """Terms compare by identity, so that a tuple of them is a cheap key."""

    @cached_property
    def negation(self) -> "Term":
        return Not(self)


AllOf: TypeAlias = tuple[Term, ...]  # all of these hold; the empty tuple allows any value


@dataclass(frozen=True, eq=False)
class Not(Term):
    term: Term

    @cached_property
    def negation(self) -> Term:
        return self.term


@dataclass(frozen=True, eq=False)
class Every(Term):
    terms: tuple[Term, ...]


@dataclass(frozen=True, eq=False)
class Either(Term):
    terms: tuple[Term, ...]


@dataclass(frozen=True, eq=False)
class ExactlyOne(Term):
    terms: tuple[Term, ...]


@dataclass(frozen=True, eq=False)
class Conditional(Term):
    condition: Term
    then: Term
    otherwise: Term


@dataclass(frozen=True, eq=False)
class Between(Term):
    """An approximate statement: `narrow` implies the true one, and the true one implies `wide`."""

    narrow: Term
    wide: Term


@dataclass(frozen=True, eq=False)
class KeysAre(Term):
    """Each key of an object, as a string, satisfies `term`."""

    term: Term


TRUE: Term = Every(())
FALSE: Term = TRUE.negation


def joined(left: AllOf, right: AllOf) -> AllOf:
    return left + tuple(part for part in right if part not in left and part is not TRUE)


def as_term(parts: AllOf) -> Term:
    return TRUE if not parts else parts[0] if len(parts) == 1 else Every(parts)
