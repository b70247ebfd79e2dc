"""How large a schema may be. Each limit is far above real use, and past it comes a refusal."""

from constrain.errors import ConstraintError

MOST_VALUES = 1_000_000  # JSON values in one schema file
MOST_NESTING = 200  # levels of JSON in it
MOST_CHAINED = 64  # `$ref`s and combinators in a row, about one and the same value
MOST_VALUE_SETS = 100_000  # distinct sets of values, once combinators are multiplied out
MOST_WORK = 200_000  # intersections of two shapes; few real schemas need 5,000
MOST_MAGNITUDE = 400  # powers of ten from 1, for a number in a keyword


class TooComplexError(ConstraintError):
    """The work budget is spent."""


class Budget:
    """Counts work, not time, so that a schema compiles on every machine or on none."""

    def __init__(self) -> None:
        self.renew()

    def renew(self) -> None:
        self.left = MOST_WORK

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise TooComplexError(f"its alternatives multiply out to more than {MOST_WORK:,} combinations")
