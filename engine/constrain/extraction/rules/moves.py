"""The changes that might make a rule hold: other numbers of the page, and the extractor's alternatives."""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from itertools import combinations, islice, permutations
from typing import Any, NamedTuple

from constrain.documents.page_model import Span
from constrain.extraction.mentions.dates import ISO_DATE
from constrain.extraction.rules.arithmetic import REMOVED, has_fraction
from constrain.extraction.rules.audit import Audit, Finding, Standing
from constrain.extraction.rules.names import parsed_name
from constrain.extraction.rules.roles import ADJUSTMENTS, tags_of
from constrain.extraction.rules.syntax import Comparison, Key, Over, operands_in, operands_of
from constrain.results.values import Path

_MOST_TRIED, _MOST_ROWS, _MOST_PARTS = 4, 100, 3
_CELL_END, _LONGEST_NAME = re.compile(r"[\n\f\t:|•]| {2}"), 60


class Change(NamedTuple):
    value: Any
    span: Span | None = None  # a number that has none is computed


Move = Mapping[Path, Change]


def values_of(move: Move) -> dict[Path, Any]:
    return {path: change.value for path, change in move.items()}


class Moves:
    def __init__(self, audit: Audit, finding: Finding) -> None:
        self._audit, self._draft, self._page, self._values = audit, audit.draft, audit.page, audit.values
        self._finding, self._scope = finding, finding.scope

    def singles(self) -> Iterator[Move]:
        """Those that put one mistake right."""
        for option in self._finding.rule.alternatives:
            keys = self._audit.keys(option, self._scope)
            if any(isinstance(self._values.at(path), str) for path in keys):
                is_open = self._finding.standing == Standing.FAILS and not option.is_equation
                yield from self._other_readings(option, keys) if is_open else ()
            elif option.is_equation:  # a limit on an amount says nothing about how it was read
                yield from self._other_numbers(option, keys)

    def doubles(self) -> Iterator[Move]:
        for option in self._finding.rule.alternatives:
            keys = self._audit.keys(option, self._scope) if option.is_equation else ()
            for first, second in permutations([own for own in keys if _is_number(self._values.at(own))], 2):
                named = [value for value, _ in self._draft.alternatives(first)][:_MOST_TRIED]
                labelled = [number.value for number in self._audit.labelled(first)][:_MOST_TRIED]
                numbers = dict.fromkeys(filter(_is_number, [*named, *labelled, self._values.at(second)]))
                changes = [change for value in numbers for change in self._printed(first, value)]
                for change in changes + [Change(None)] * (None in named):
                    if change.value != self._values.at(first):
                        yield from self._solved(option, second, {first: change})

    def _other_numbers(self, option: Comparison, keys: list[Path]) -> Iterator[Move]:
        operands = [*operands_of(option)]
        required = (
            self._scope + key.path for key in operands if isinstance(key, Key) and not key.is_optional
        )
        if nulls := [path for path in required if self._values.at(path) is None]:
            yield from self._solved(option, nulls[0], {}) if len(nulls) == 1 else ()
            return
        for path in keys:
            yield from self._solved(option, path, {})
            yield from self._computed(option, path) if self._finding.standing < Standing.HOLDS else ()
            yield {path: Change(None)}
        for over in operands:
            yield from self._in_list(option, over) if isinstance(over, Over) else ()

    def _in_list(self, option: Comparison, over: Over) -> Iterator[Move]:
        """An item may have the wrong number, or be no item, as a note or a subtotal is not."""
        path = self._scope + over.path
        rows = [(*path, at) for at in range(len(self._values.at(path) or ()))]
        fails = self._finding.standing < Standing.UNKNOWN
        for row in islice((row for row in rows if fails and not self._audit.is_telling(row)), _MOST_ROWS):
            for key in operands_in(over.terms):
                yield from self._solved(option, row + key.path, {})
        for row in (row for row in rows if len(rows) > 1 and (fails or self._page.is_total(row))):
            with self._values.trying({row: REMOVED}):
                outcome = self._values.judge(option, self._scope)
            if outcome and outcome.holds:
                yield {row: Change(REMOVED)}

    def _solved(self, option: Comparison, path: Path, also: Move) -> Iterator[Move]:
        with self._values.trying(values_of(also)):
            solution = self._values.solve(option, self._scope, path)
        for change in self._printed(path, *solution) if solution else ():
            yield {**also, path: change}

    def _printed(self, path: Path, value: Decimal, slack: Decimal = Decimal(0)) -> list[Change]:
        """The best place of each number that is near enough."""
        numbers = [number for number in self._audit.numbers(path) if abs(number.value - value) <= slack]
        numbers.sort(key=lambda number: self._audit.is_labelled(path, number.span))
        return [*{number.value: Change(number.value, number.span) for number in numbers}.values()]

    def _computed(self, option: Comparison, path: Path) -> Iterator[Move]:
        """A value that is printed only in parts, or that is not printed and yet has to be given."""
        solution = self._values.solve(option, self._scope, path)
        if not solution or not solution[0] or self._printed(path, *solution):
            return
        (value, slack), audit = solution, self._audit
        parts = [number.value for number in audit.labelled(path)][: 2 * _MOST_TRIED]
        for count in range(2, _MOST_PARTS + 1) if audit.role(path) in ADJUSTMENTS else ():
            sums = (sum(chosen) for chosen in combinations(parts, count))
            yield from ({path: Change(total)} for total in sums if abs(total - value) <= slack)
        others = [own for own in audit.keys(option, self._scope) if own != path and self._values.at(own)]
        is_made_up = self._values.at(path) is not None and path not in self._page.spans and not self._scope
        is_needed = is_made_up or not audit.takes(path, None)
        if is_needed and not parts and all(own in self._page.spans for own in others):
            has_cents = has_fraction(value) or (self._page.has_cents and not audit.root.at(path).is_integer)
            yield {path: Change(Decimal(f"{value:.{2 if has_cents else 0}f}"))}

    def _other_readings(self, option: Comparison, keys: list[Path]) -> Iterator[Move]:
        """For dates and names."""
        if option.operator != "!=":
            yield {path: change for path in keys if (change := self._turned(path))}
            yield {keys[0]: Change(None)}
        taken = [self._values.at(path) for path in keys]
        for path in keys:
            named = [value for value, _ in self._draft.alternatives(path)[:_MOST_TRIED]]
            is_party = option.operator == "!=" and tags_of(" ".join(map(str, path))) & {"seller", "buyer"}
            for value in [*named, *islice(self._companies(), _MOST_TRIED if is_party else 0)]:
                spans = [] if value in taken else self._draft.mentions.spans(value)
                yield from (
                    {path: Change(value, span)} for span in spans[:1] if span != self._page.spans.get(path)
                )
        for rule in self._audit.rules[self._scope] if option.operator == "!=" and len(keys) == 1 else ():
            pair = self._audit.keys(rule.alternatives[0], self._scope)
            if rule.alternatives[0].operator == "!=" and len(pair) == 2 and keys[0] in pair:
                yield self._exchanged(*pair)

    def _companies(self) -> Iterator[str]:
        """The cells of the page that end in a legal form."""
        cells = (cell.strip() for cell in _CELL_END.split(self._page.text))
        return (
            cell for cell in dict.fromkeys(cells) if len(cell) <= _LONGEST_NAME and parsed_name(cell).forms
        )

    def _turned(self, path: Path) -> Change | None:
        """The same figures with the day and the month the other way round."""
        day, span = self._values.at(path), self._page.spans.get(path)
        other = ISO_DATE.sub(r"\1-\3-\2", day) if isinstance(day, str) else day
        is_a_reading = other != day and span in self._draft.mentions.dates.get(other, ())
        return Change(other, span) if is_a_reading else None

    def _exchanged(self, first: Path, second: Path) -> Move:
        """The seller for the buyer. If each is an object, its address and the like go with its name."""
        pairs, keys = [(first, second)], self._audit.root.at(first[:-1]).keys
        if first[:-1] != second[:-1] and keys == self._audit.root.at(second[:-1]).keys:
            pairs = [((*first[:-1], key), (*second[:-1], key)) for key in keys]
        return {
            to: Change(self._values.at(own), self._page.spans.get(own))
            for pair in pairs
            for own, to in permutations(pair)
            if self._values.at(own) != self._values.at(to)
        }


def _is_number(value: object) -> bool:
    return isinstance(value, Decimal)
