"""The values that may stand at one position in a record, as symbols of the grammar."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from math import inf
from typing import Protocol

from constrain.grammar.expression import EMPTY, Expr, Words, literal, words
from constrain.grammar.rules import Point, Rule, RuleStep
from constrain.schema.normal_form.algebra import Algebra
from constrain.schema.normal_form.terms import AllOf

NULL = literal("null")


class Container(Rule):
    size: float = inf  # roughly, the bytes of its smallest known instance


def size_of(form: Expr | Container) -> float:
    if isinstance(form, Container):
        return form.size
    return inf if form is EMPTY else max(form.shortest, 1)


class AlternativesRule(Rule):
    """Matches one of several symbols. The first is used when the output has to be closed early."""

    def __init__(self, options: Sequence[Expr | Rule]) -> None:
        self._steps = [RuleStep((option,)) for option in options]

    def steps(self, point: Point) -> Iterable[RuleStep]:
        return self._steps

    def closing(self, point: Point) -> RuleStep:
        return self._steps[0]


class ValueSet:
    """The values that satisfy all of `parts`. Each of its `forms` is a lexeme or an array or object rule."""

    def __init__(self, parts: AllOf) -> None:
        self.parts = parts
        self.forms: list[Expr | Container] = []
        self.size = inf  # bytes of the smallest value; stays infinite if no value can be completed

    @cached_property
    def symbol(self) -> Expr | Rule:
        """The grammar symbol. Ask for it only once all sizes are known, and only if this one is finite."""
        # Null comes first: a value that has to be filled in should not look like an answer.
        possible = (form for form in self.forms if size_of(form) < inf)
        first, *later = sorted(possible, key=lambda form: (form is not NULL, size_of(form)))
        # A long enum becomes one lexeme, so that the parser need not follow each value separately.
        listed = [word for form in later if isinstance(form, Words) for word in form.words]
        others = [form for form in later if not isinstance(form, Words)]
        return AlternativesRule([first, *others, *([words(listed)] if listed else [])]) if later else first


class ValueSets(Protocol):
    """What the array and object rules need from the `Lowering` that makes them."""

    algebra: Algebra
    listing: set[AllOf]  # the value sets whose distinct values are being listed right now

    def value_set(self, parts: AllOf) -> ValueSet:
        """The value set for `parts`. Its forms and its size are filled in later."""

    def settled_value_set(self, parts: AllOf) -> ValueSet:
        """A value set that is lowered at once. It is not cached, so it is freed when the caller drops it."""
