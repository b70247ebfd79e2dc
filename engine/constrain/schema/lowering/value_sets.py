"""A place for a JSON value in the grammar, and the forms that a value may take there."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from math import inf
from typing import Protocol

from constrain.grammar.expression import EMPTY, Expr, Words, literal, words
from constrain.grammar.rules import Point, Rule, Step
from constrain.schema.normal_form.algebra import Algebra
from constrain.schema.normal_form.terms import AllOf

NULL = literal("null")


class Container(Rule):
    size: float = inf  # of its smallest known instance, roughly, in bytes


def size_of(form: Expr | Container) -> float:
    if isinstance(form, Container):
        return form.size
    return inf if form is EMPTY else max(form.shortest, 1)


class AlternativesRule(Rule):
    """One of several symbols. The first is the one to close with."""

    def __init__(self, options: Sequence[Expr | Rule]) -> None:
        self._steps = [Step((option,)) for option in options]

    def steps(self, point: Point) -> Iterable[Step]:
        return self._steps

    def closing(self, point: Point) -> Step:
        return self._steps[0]


class ValueSet:
    def __init__(self, parts: AllOf) -> None:
        self.parts = parts
        self.forms: list[Expr | Container] = []
        self.size = inf  # stays infinite where no value can finish

    @cached_property
    def symbol(self) -> Expr | Rule:
        """Only for a place of finite size, once all sizes are settled."""
        # Null comes first: a value that has to be filled in should not look like an answer.
        possible = (form for form in self.forms if size_of(form) < inf)
        first, *later = sorted(possible, key=lambda form: (form is not NULL, size_of(form)))
        # A long enum becomes one lexeme rather than a thread for each value.
        listed = [word for form in later if isinstance(form, Words) for word in form.words]
        others = [form for form in later if not isinstance(form, Words)]
        return AlternativesRule([first, *others, *([words(listed)] if listed else [])]) if later else first


class ValueSets(Protocol):
    """What a container needs from the lowering that it is part of."""

    algebra: Algebra
    listing: set[AllOf]  # places whose distinct values are being listed

    def value_set(self, parts: AllOf) -> ValueSet:
        """Its forms and its size come later."""

    def settled_value_set(self, parts: AllOf) -> ValueSet:
        """Lowered on its own, to the end, and forgotten with the caller's last reference."""
