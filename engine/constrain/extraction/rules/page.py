"""What a document prints, as the rules need it: its numbers, their labels, and the lines of each row."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from decimal import Decimal
from functools import cached_property
from itertools import combinations, takewhile
from typing import Any, NamedTuple

from constrain.documents.page_model import Span
from constrain.extraction.draft import Draft
from constrain.extraction.rules.arithmetic import has_fraction
from constrain.extraction.rules.roles import CHARGES, TOTALS, amount_role, tags_of
from constrain.results.values import Path, leaves

_ROW_REACH = 2  # lines above and below a row's main one
_LABEL_REACH, _SIGN_REACH = 80, 6  # characters
_MOST_CELLS = 6
_MINUS = re.compile("[-−–－▲△]")
_LINE_END = re.compile(r"[\n\f]")
_CENTS = re.compile(r"\d[.,٫]\d\d\D{0,2}$")
_LAST_ZEROS = re.compile(r"(?:([.,][1-9])0|[.,]00?)$")
_START, _REST = re.compile(r"(?<![\d.,])"), re.compile(r"(?:[.,]00?|(?<=[.,]\d)0)?(?![.,]?\d)")
_PERCENT = re.compile(r" ?[%٪％]")
_INSIDE_CODE = re.compile(r"\d[/:-]$"), re.compile(r"[/:-]\d|[.,]\d")
_EARLIER_AMOUNT = re.compile(r".*\d(?![\d.,]*\s?[%٪％])(?<![A-Za-z]\d)", re.DOTALL)
_WORD = re.compile(r"[^\W\d_]{2}|[\u3040-\uffff]")
_CURRENCY_CODE = re.compile(r"(?<![^\W_])(?:EUR|USD|GBP|CHF|Rp|RM|kr)\W*$")


class Printed(NamedTuple):
    value: Decimal
    span: Span
    line: int


class Row(NamedTuple):
    line: int  # the one that has most of its values
    lines: frozenset[int]  # those that have its numbers too


class Page:
    """Each part is worked out when it is first needed, since most records obey their rules."""

    def __init__(self, draft: Draft) -> None:
        self._draft, self.text = draft, draft.mentions.text
        self.spans = {path: span for path, _ in leaves(draft.data) if (span := draft.field(path).span)}
        self.has_cents = any(
            isinstance(value, Decimal)
            and (has_fraction(value) or (path in self.spans and self.shows_cents(self.spans[path])))
            for path, value in leaves(draft.data)
        )
        self._roles: dict[Span, str | None] = {}
        self._nearby: dict[Path, list[Printed]] = {}

    def shows_cents(self, span: Span) -> bool:
        return bool(_CENTS.search(self.text, *span))

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(found.end() for found in _LINE_END.finditer(self.text)), len(self.text) + 1]

    def line_of(self, span: Span) -> int:
        return bisect_right(self.line_starts, span[0]) - 1

    def line(self, number: int) -> Span:
        return self.line_starts[number], self.line_starts[number + 1] - 1

    @cached_property
    def numbers(self) -> list[Printed]:
        """In order. A part of a date or a time is left out."""
        before, after = _INSIDE_CODE
        found = (
            Printed(value, span, self.line_of(span))
            for value, span in self._draft.mentions.number_readings
            if not (before.search(self.text, max(span[0] - 2, 0), span[0]) or after.match(self.text, span[1]))
        )
        return sorted(found, key=lambda number: number.span)

    def places(self, span: Span, within: Span | None = None) -> list[Span]:
        """Where the same figures stand, with or without zeros at their end. It reads no other number."""
        figures, (start, end) = _LAST_ZEROS.sub(r"\1", self.text[slice(*span)]), within or (0, len(self.text))
        found = []
        while figures and (start := self.text.find(figures, start, end)) >= 0:
            if (rest := _REST.match(self.text, start + len(figures))) and _START.match(self.text, start):
                found.append((start, rest.end()))
            start += len(figures)
        return found

    def on_line(self, line: int) -> list[Printed]:
        return self._by_line.get(line, [])

    def starts_line(self, number: Printed) -> bool:
        return not self.text[self.line_starts[number.line] : number.span[0]].strip()

    def is_percent(self, number: Printed) -> bool:
        return bool(_PERCENT.match(self.text, number.span[1]))

    def has_minus(self, span: Span) -> bool:
        """Before the figures. Brackets, or a dash after them, need not be a sign."""
        return bool(_MINUS.search(self.text, max(span[0] - _SIGN_REACH, 0), span[0])) and any(
            own.value < 0 and own.span[1] == span[1] for own in self.on_line(self.line_of(span))
        )

    def multiplies_out(self, line: int) -> bool:
        """Whether it ends as an item's line does, though its name be "Delivery" or "Cleaning service"."""
        *factors, last = [own.value for own in self.on_line(line) if not self.is_percent(own)][-_MOST_CELLS:]
        return any(first * second == last for first, second in combinations(factors, 2))

    def is_amount(self, number: Printed) -> bool:
        """Whether it is written as the record's amounts are."""
        is_in_thousandths = has_fraction(number.value) and not self.shows_cents(number.span)
        if self.is_percent(number) or (is_in_thousandths and not self.has_cents):
            return False
        return not self._prints_cents or self.shows_cents(number.span) or has_fraction(number.value)

    @cached_property
    def _prints_cents(self) -> bool:
        values = ((self._draft.value(path), span) for path, span in self.spans.items())
        return sum(isinstance(value, Decimal) and self.shows_cents(span) for value, span in values) > 1

    def label(self, span: Span) -> frozenset[str]:
        """The tags of the words before a value, or on a line of their own above it."""
        line = self.line_of(span)
        before = self.text[max(self.line_starts[line], span[0] - _LABEL_REACH) : span[0]]
        if tags := tags_of(_EARLIER_AMOUNT.sub("", before)) or tags_of(re.sub(r"\d", "", before)):
            return tags
        if not line or _WORD.search(_CURRENCY_CODE.sub("", before)):
            return tags
        above = self.text[slice(*self.line(line - 1))][-_LABEL_REACH:]
        return tags if _EARLIER_AMOUNT.match(above) else tags_of(above)

    def role(self, span: Span) -> str | None:
        if span not in self._roles:
            role = amount_role(self.label(span))
            self._roles[span] = None if role == "amount" else role
        return self._roles[span]

    @cached_property
    def rows(self) -> dict[Path, Row]:
        """For each item that has no list inside it, and a value that was found."""
        cells = defaultdict[Path, list[tuple[Any, int]]](list)
        for path, span in self.spans.items():
            if item := item_of(path):
                cells[item].append((self._draft.value(path), self.line_of(span)))
        outer = {item_of(item[:-1]) for item in cells}
        rows = {}
        for item, own in cells.items():
            counts = Counter[int]()
            for value, line in own:  # a number may be on many lines, and a name seldom is
                counts[line] += 3 if isinstance(value, str) else 2
            main = max(counts, key=counts.__getitem__)
            near = (
                line for value, line in own if isinstance(value, Decimal) and abs(line - main) <= _ROW_REACH
            )
            rows[item] = Row(main, frozenset([main, *near]))
        return {item: row for item, row in rows.items() if item not in outer}

    @cached_property
    def table_lines(self) -> frozenset[int]:
        return frozenset(line for row in self.rows.values() for line in row.lines)

    @cached_property
    def table_range(self) -> tuple[int, int]:
        """The first and the last line of any row."""
        return min(self.table_lines, default=0), max(self.table_lines, default=0)

    @cached_property
    def _main_lines(self) -> list[int]:
        return sorted({row.line for row in self.rows.values()})

    @cached_property
    def _by_line(self) -> dict[int, list[Printed]]:
        found = defaultdict(list)
        for number in self.numbers:
            found[number.line].append(number)
        return found

    def is_total(self, item: Path) -> bool:
        """Whether the item's line is called a total or a tax."""
        row = self.rows.get(item)
        return row is not None and any(self.role(own.span) in TOTALS for own in self.on_line(row.line))

    def near(self, item: Path) -> list[Printed]:
        """The numbers of a row. For anything else, those outside the tables."""
        item = item if item in self.rows else ()
        if item not in self._nearby:
            outside = (number for number in self.numbers if number.line not in self.table_lines)
            self._nearby[item] = self._in_row(self.rows[item]) if item else [*outside]
        return self._nearby[item]

    def _in_row(self, row: Row) -> list[Printed]:
        mains, at = self._main_lines, bisect_left(self._main_lines, row.line)
        first = max(row.line - _ROW_REACH, mains[at - 1] + 1 if at else 0)
        last = min([row.line + _ROW_REACH, *(main - 1 for main in mains[at + 1 : at + 2])])

        def is_beside(line: int) -> bool:
            roles = {self.role(number.span) for number in self.on_line(line)}
            return line in row.lines or not (line in self.table_lines or roles & {*TOTALS, *CHARGES})

        above, below = range(row.line - 1, first - 1, -1), range(row.line + 1, last + 1)
        lines = {*row.lines, *takewhile(is_beside, above), *takewhile(is_beside, below)}
        return [number for line in sorted(lines) for number in self.on_line(line)]


def item_of(path: Path) -> Path:
    """The innermost item of a list that the path is in, if any."""
    return path[: max((depth for depth, key in enumerate(path, 1) if isinstance(key, int)), default=0)]
