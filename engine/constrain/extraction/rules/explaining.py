"""Whether the page prints what makes up the difference in a `~=` rule, such as a discount."""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import combinations, product
from operator import mul

from constrain.extraction.rules.arithmetic import Outcome
from constrain.extraction.rules.page import Page, Printed
from constrain.extraction.rules.roles import ADJUSTMENTS, CHARGES, tags_of

_MOST_CANDIDATES, _MOST_AT_ONCE = 6, 3
_UNITS = (10, 100, 1000)  # that a price may be for
_HEADER_REACH = 3  # lines above the first row


class Explainer:
    """`used` are the rule's own values, which explain nothing."""

    def __init__(self, page: Page) -> None:
        self._page = page

    @cached_property
    def _amounts(self) -> list[Printed]:
        return [number for number in self._page.near(()) if number.value > 0 and self._page.is_amount(number)]

    @cached_property
    def _adjustments(self) -> list[Printed]:
        negative = {number.span[1] for number in self._page.near(()) if number.value < 0}
        roles = (*ADJUSTMENTS, "paid")
        # A line of tax may also print the amount that is taxed.
        last = (
            own
            for own in self._amounts
            if own.span[1] == self._page.on_line(own.line)[-1].span[1] or self._page.role(own.span) != "tax"
        )
        return [own for own in last if own.span[1] in negative or self._page.role(own.span) in roles]

    @cached_property
    def _rates(self) -> list[Printed]:
        return [number for number in self._page.near(()) if self._page.is_percent(number)][-_MOST_CANDIDATES:]

    def _unlabelled(self, first: int, last: int) -> Iterator[Decimal]:
        start, end = (
            bisect_left(self._amounts, line, key=lambda own: own.line) for line in (first, last + 1)
        )
        between = self._amounts[start : min(end, start + 10 * _MOST_CANDIDATES)]
        ends = {number.line: number.span[1] for number in between}
        last_ones = (own for own in between if own.span[1] == ends[own.line])
        return (own.value for own in last_ones if not self._page.role(own.span) or self._is_item(own))

    def _is_item(self, number: Printed) -> bool:
        page = self._page
        return page.role(number.span) in CHARGES and page.multiplies_out(number.line)

    def by_amounts(
        self, outcome: Outcome, used: Collection[Decimal], lines: Sequence[int], has_list: bool
    ) -> bool:
        """Those that are negative or are called a discount or a charge, and any between the `lines`.

        The sum of a list is not explained by an item that it lacks, nor by a payment below its total.
        """
        between = self._unlabelled(min(lines) + 1, max(lines) - 1) if lines and not has_list else ()
        named = self._adjustments[-3 * _MOST_CANDIDATES :]
        if has_list:
            late = [
                own
                for own in named
                if lines and own.line > max(lines) and self._page.role(own.span) == "paid"
            ]
            named = [own for own in named if own not in late and not self._is_item(own)]
        spare = [value for value in (*(own.value for own in named), *between) if value not in used]
        return _is_among(outcome, _sums(tuple(spare[-_MOST_CANDIDATES:]), (1, -1)))

    def by_rate(self, outcome: Outcome, base: Decimal, given: Collection[str | None]) -> bool:
        """A tax or a discount may be printed only as a rate. `given` are the roles that have an amount."""
        page = self._page
        alone = (rate for rate in self._rates if not any(map(page.is_amount, page.on_line(rate.line))))
        parts = (base * rate.value / 100 for rate in alone if page.role(rate.span) not in given)
        return _is_among(outcome, sorted(sign * part for part in parts for sign in (1, -1)))

    def is_rate_of(self, part: Decimal, base: Decimal, slack: Decimal) -> bool:
        """Whether a printed rate gives the part on top of the base, and not inside it."""
        return any(
            abs(base * rate / 100 - part) <= slack < abs(base * rate / (100 + rate) - part)
            for rate in (own.value for own in self._rates if own.value > 0)
        )

    def by_skipped_lines(self, outcome: Outcome, used: Collection[Decimal], last: int) -> bool:
        """Those of the table, down to line `last`, that gave no item."""
        first, own_last = self._page.table_range
        skipped = [value for value in self._unlabelled(first - 1, max(last, own_last)) if value not in used]
        return outcome.gap == sum(skipped) or _is_among(
            outcome, _sums(tuple(skipped[:_MOST_CANDIDATES]), (1,))
        )

    def within_row(self, outcome: Outcome, base: Decimal, count: Decimal, others: Sequence[Printed]) -> bool:
        """A line may have a discount and then a tax, each as a rate or an amount, for one or for all."""
        page = self._page
        others = [number for number in others if number.value > 0 and not page.starts_line(number)]
        amounts = {own.value * times for own in others if page.is_amount(own) for times in (1, count)}
        rates = {number.value / 100 for number in others if number.value < 100}
        nets = {base, *(base / number.value for number in others if number.value in _UNITS)}
        if self._has_discount(others):
            nets |= {base * (1 - rate) for rate in rates} | {base - amount for amount in amounts}
        taxes = rates | {rate.value / 100 for rate in self._rates}
        totals = [
            *nets,
            *(net * (1 + tax) for net in nets for tax in taxes),
            *map(sum, product(nets, amounts)),
        ]
        stated = base + outcome.gap
        stated = abs(stated) if base > 0 else stated  # a credit may have its sign on the amount alone
        return any(abs(stated - total) <= 2 * outcome.slack for total in totals)

    def _has_discount(self, numbers: Sequence[Printed]) -> bool:
        """By a minus sign or a word in the row, or by a word in the table's header."""
        page, top = self._page, self._page.table_range[0]
        lines = {*range(max(top - _HEADER_REACH, 0), top), *(number.line for number in numbers)}
        has_minus = any(own.value < 0 for number in numbers for own in page.on_line(number.line))
        return has_minus or any("discount" in tags_of(page.text[slice(*page.line(line))]) for line in lines)


@lru_cache(64)
def _sums(amounts: tuple[Decimal, ...], signs: tuple[int, ...]) -> list[Decimal]:
    return sorted(
        sum(map(mul, chosen, taken))
        for count in range(1, _MOST_AT_ONCE + 1)
        for chosen in combinations(amounts, count)
        for taken in product(signs, repeat=count)
    )


def _is_among(outcome: Outcome, ordered: Sequence[Decimal]) -> bool:
    at = bisect_left(ordered, outcome.gap)
    return any(
        abs(outcome.gap - own) < outcome.slack or own == outcome.gap
        for own in ordered[max(at - 1, 0) : at + 1]
    )
