"""Limits on the size of a schema. Each is far above real use, and a schema that passes one is refused."""

from constrain.deadline import check_deadline
from constrain.errors import ConstraintError

MOST_VALUES = 1_000_000  # JSON values in one schema file
MOST_NESTING = 200  # levels of JSON in it
MOST_CHAINED = 64  # `$ref`s and combinators in a row that all describe the same value
MOST_VALUE_SETS = 100_000  # distinct sets of values, once combinators are multiplied out
MOST_WORK = 200_000  # intersections of two shapes; few real schemas need 5,000
# The parser follows the alternatives of one value side by side, so these two bound the time of one mask.
# They include the alternatives that the objects and lists around the value give to its place.
MOST_MULTIPLES = 16  # numbers that track a remainder: a `multipleOf` other than 1, 0.1, 0.01 and so on
MOST_KEYS = 40_000  # of all the objects together
MOST_MAGNITUDE = 400  # a number in a keyword lies between 1e-400 and 1e400, or is 0


class TooComplexError(ConstraintError):
    """The work budget is spent."""


class Budget:
    """Counts work instead of time, so that whether a schema compiles does not depend on the machine."""

    def __init__(self) -> None:
        self.renew()

    def renew(self) -> None:
        self.left = MOST_WORK

    def spend(self, work: int) -> None:
        check_deadline()
        self.left -= work
        if self.left < 0:
            raise TooComplexError(f"its alternatives multiply out to more than {MOST_WORK:,} combinations")
