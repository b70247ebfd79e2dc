"""The order in which records are checked while a model learns, and what the random ones among them show."""

from collections.abc import Mapping
from itertools import chain, takewhile, zip_longest
from random import Random

from constrain.evaluation.estimate import Estimate, estimate
from constrain.evaluation.teaching import most_teaching
from constrain.results import Record

_EACH = 10  # records that teach, and as many that are drawn
_FEWEST_LEFT = 4  # of the queue, so that a page never runs out of it


class Queue:
    """It is made anew only now and then, so that the list on the page holds still."""

    def __init__(self, records: Mapping[str, Record]) -> None:
        """`records` are the valid ones, with their corrections."""
        self.checked = {key: record for key, record in records.items() if record.checked}
        self.unchecked = {key: record for key, record in records.items() if not record.checked}

    def is_running_out(self, order: list[str]) -> bool:
        return sum(key in self.unchecked for key in order) < min(_FEWEST_LEFT, len(self.unchecked))

    def more_drawn(self, drawn: list[str]) -> list[str]:
        free = sorted(self.unchecked.keys() - {*drawn})
        wanted = _EACH - sum(key in self.unchecked for key in drawn)
        return Random(len(drawn)).sample(free, max(min(wanted, len(free)), 0))

    def order(self, drawn: list[str]) -> list[str]:
        """The two kinds take turns."""
        waiting = {key: self.unchecked[key] for key in drawn if key in self.unchecked}
        others = {key: record for key, record in self.unchecked.items() if key not in waiting}
        teaching = most_teaching(others, [*self.checked.values(), *waiting.values()], _EACH)
        return [*filter(None, chain(*zip_longest(teaching, waiting)))]

    def estimate(self, drawn: list[str]) -> Estimate | None:
        """The sample ends at a record that was passed over, since people may pass over the hard ones."""
        done = takewhile(lambda key: key not in self.unchecked, drawn)
        sample = [self.checked[key] for key in done if key in self.checked]
        return estimate(sample, [*self.unchecked.values()], len(self.checked))
