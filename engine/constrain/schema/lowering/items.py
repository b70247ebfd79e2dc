"""Which items an array may take next, such that it can still be completed.

The values of each position are split by which `contains` keywords they satisfy, and each such group is an
`ArrayItem`. Each state carries a plan: items that would complete the array. See `members` for the same idea
in objects.
"""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from constrain.schema.lowering.distinct import Distinct, Seen
from constrain.schema.lowering.value_sets import ValueSet, ValueSets
from constrain.schema.normal_form.shapes import Array

_SEARCH_BUDGET = 20_000


class ArrayItem(NamedTuple):
    values: ValueSet
    counted: tuple[bool, ...]  # for each `contains`, whether this item counts towards it


PlannedItems = tuple[ArrayItem, ...]  # the next items; after them, any items will complete the array


class ArrayProgress(NamedTuple):
    """The state of an unfinished array. Counts stop growing once they no longer matter, so states repeat."""

    items: int
    counts: tuple[int, ...]
    seen: Seen = ()
    plan: PlannedItems = ()


class Items:
    def __init__(self, shape: Array, lowering: ValueSets) -> None:
        self._shape, self._lowering, self.unique = shape, lowering, shape.unique
        last = max([len(shape.prefix), *(contains.start for contains in shape.contains)])
        # The last entry also serves all later positions.
        self._options = [self._cells(index) for index in range(last + 1)]
        self._last_count = max(shape.least, last) if shape.most == inf else int(shape.most)
        self._any_will_do = not shape.unique and all(contains.most == inf for contains in shape.contains)
        self._distinct: dict[ValueSet, Distinct] = {}
        self.start = ArrayProgress(0, (0,) * len(shape.contains))

    def measure(self, best: float) -> float:
        """The bytes of a small complete array. If that is below `best`, its plan is kept for closing."""
        plan = self._search(self.start, ())
        if plan is None:
            return inf
        size = 2 + sum(item.values.size + 2 for item in plan) + self._filling(len(plan))
        if size < best:
            self.start = self.start._replace(plan=plan)
        return size

    def needed(self) -> list[ValueSet]:
        """The value sets of the items that `minItems` requires."""
        first = filter(None, self._options[: self._shape.least])
        return [
            min((item.values for item in options), key=lambda value_set: value_set.size) for options in first
        ]

    def places(self) -> Iterator[tuple[int, ValueSet]]:
        """Each position with each of its value sets."""
        return ((at, item.values) for at, options in enumerate(self._options) for item in options)

    def is_complete(self, at: ArrayProgress) -> bool:
        return at.items >= self._shape.least and self._has_enough(at)

    def moves(self, at: ArrayProgress) -> Iterator[tuple[ArrayItem, ArrayProgress]]:
        for item, after in self._next(at, ()):
            if self.is_complete(after):
                yield item, after
                continue
            plan = at.plan[1:] if at.plan[:1] == (item,) else self._search(after, (item,))
            if plan is not None:
                yield item, after._replace(plan=plan)

    def closing_move(self, at: ArrayProgress) -> tuple[ArrayItem, ArrayProgress]:
        return min(self.moves(at), key=lambda move: (move[:1] != at.plan[:1], move[0].values.size))

    def distinct(self, value_set: ValueSet) -> Distinct:
        if value_set not in self._distinct:
            self._distinct[value_set] = Distinct(value_set, self._lowering)
        return self._distinct[value_set]

    def _cells(self, index: int) -> list[ArrayItem]:
        wanted, value = self._shape.contains, self._shape.item(index)
        if not wanted:
            return [ArrayItem(self._lowering.value_set(value), ())]
        cells = self._lowering.algebra.cells(value, (c.value for c in wanted if c.start <= index))
        return [
            ArrayItem(
                self._lowering.value_set(cell), tuple(c.start <= index and c.value in passed for c in wanted)
            )
            for cell, passed in cells
        ]

    def _has_enough(self, at: ArrayProgress) -> bool:
        return all(count >= c.least for count, c in zip(at.counts, self._shape.contains, strict=True))

    def _filling(self, index: int) -> float:
        """The bytes of the smallest items that fill the array from `index` up to `minItems`."""
        least, last = self._shape.least, len(self._options) - 1
        times = [(at, 1) for at in range(index, min(least, last))] + [(last, least - max(index, last))]
        sizes = (
            n * (min((i.values.size for i in self._options[at]), default=inf) + 2) for at, n in times if n > 0
        )
        return sum(sizes)

    def _next(self, at: ArrayProgress, earlier: PlannedItems) -> Iterator[tuple[ArrayItem, ArrayProgress]]:
        """The next items that break no limit. `earlier` items come first, and their values are not known."""
        if at.items >= self._shape.most:
            return
        for item in self._options[min(at.items, len(self._options) - 1)]:
            counts = [
                (n + more, c)
                for n, more, c in zip(at.counts, item.counted, self._shape.contains, strict=True)
            ]
            if item.values.size == inf or any(n > c.most for n, c in counts):
                continue
            if self.unique:
                rivals = sum(self._may_clash(item.values, other.values) for other in earlier)
                if not self.distinct(item.values).has_unseen(at.seen, rivals + 1):
                    continue
            capped = tuple(n if c.most < inf else min(n, c.least) for n, c in counts)
            yield item, ArrayProgress(min(at.items + 1, self._last_count), capped, at.seen)

    def _may_clash(self, first: ValueSet, other: ValueSet) -> bool:
        return first is other or not self._lowering.algebra.looks_empty(first.parts + other.parts)

    def _search(self, start: ArrayProgress, earlier: PlannedItems) -> PlannedItems | None:
        """A plan that completes the array, or None. The search is breadth first, so the plan is short."""
        queue: list[tuple[ArrayProgress, PlannedItems]] = [(start, ())]
        visited = set()
        for at, plan in queue:
            if self.is_complete(at) or (
                self._any_will_do and self._has_enough(at) and self._filling(at.items) < inf
            ):
                return plan
            if len(queue) > _SEARCH_BUDGET or (self._any_will_do and self._has_enough(at)):
                continue
            for item, after in sorted(self._next(at, earlier + plan), key=lambda move: move[0].values.size):
                key = (after.items, after.counts, item if self.unique else None)
                if key not in visited:
                    visited.add(key)
                    queue.append((after, (*plan, item)))
        return None
