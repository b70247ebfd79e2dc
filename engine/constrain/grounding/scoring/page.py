"""The layout of a text: its lines, cells and phrases."""

import re
from bisect import bisect_right
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from constrain.documents.page_model import NO_COLUMN, Cell, Span
from constrain.grounding.labels import folded
from constrain.grounding.mentions import Mentions

Indices = NDArray[np.int64]

_LINE = re.compile(r"\S(?:[^\n\r\f]*\S)?")
_CELL = re.compile(r"[^\s|]+(?:[ \u00a0][^\s|]+)*")
_WORD = re.compile(r"[^\W\d_]+(?:\d[^\W\d_]+)*")  # a scan may have "T0TAL"
_CAMEL_CASE = re.compile(r".+?(?:(?<=[a-z])(?=[A-Z][a-z])|$)")
NUMBER = re.compile(r"\d+(?:[.,:/٫٬-]\d+)*")
AMOUNT = re.compile(r"(?<![\d/])(?<!\d-)\d+(?:[.,٫٬]\d+)+(?![\d/]|-\d| ?%)|(?<![\w/.,-])\d{3,9}$")
_ENDS_PHRASE = re.compile(r"[\n\r\f\t:|;]|  |\d(?![\d.,]* ?%)")
_PROSE_WORDS = 4  # in lower case; twice as many in a script without cases
_CURRENCY_LETTERS = 3
_LABEL_WORDS = 6
_LONGEST_AMOUNT = 20  # digits


class Line(NamedTuple):
    start: int
    end: int
    cells: list[Span]
    is_prose: bool
    has_words: bool
    numbers: list[int]  # where each begins
    amounts: int  # how many of them look like a sum of money
    longest_number: int  # in digits
    shape: str  # its words and numbers in order, such as "0a0"
    has_label: bool
    placed: list[Cell]  # its cells as they stand on the page, if the document's reader could tell

    @property
    def sort(self) -> int:
        """The lines of one value tend to be of one sort."""
        if self.has_label or self.amounts or not self.has_words:
            return 0 if self.has_label else 1 if self.amounts else 2
        return 3 if self.numbers else 4


class Page:
    """Lines that are blank do not count."""

    def __init__(self, mentions: Mentions) -> None:
        self.mentions, self.text = mentions, mentions.text
        spans = [found.span() for found in _LINE.finditer(self.text)]
        self.lines = [
            _line(self.text, span, len(spans) == 1, mentions.layout.cells_in(span)) for span in spans
        ]
        self._line_starts = [line.start for line in self.lines]
        pieces = (_CAMEL_CASE.finditer(self.text, *word.span()) for word in _WORD.finditer(self.text))
        spans = [piece.span() for some in pieces for piece in some]
        self.words = [folded(self.text[start:end]) for start, end in spans]
        self._word_starts, self._word_ends = np.array(spans, np.int64).reshape(-1, 2).T
        self.word_lines = self.line_numbers(self._word_starts)

    def is_foreign_to(self, key: str) -> bool:
        """Whether only one of the two is in Latin letters."""
        return self._is_latin != key.isascii()

    @cached_property
    def _is_latin(self) -> bool:
        return 2 * sum(word.isascii() for word in self.words) >= len(self.words)

    def line_number(self, at: int) -> int:
        return max(bisect_right(self._line_starts, at) - 1, 0)

    def line_numbers(self, places: ArrayLike) -> Indices:
        return np.maximum(np.searchsorted(self._line_starts, places, "right") - 1, 0)

    def line_at(self, at: int) -> Line:
        return self.lines[self.line_number(at)]

    def by_line(self, trait: str) -> NDArray[np.float64]:
        """One attribute of every line as a number, and a 0 after them for the lines -1 and one too far."""
        return self._traits[trait]

    @cached_property
    def _traits(self) -> dict[str, NDArray[np.float64]]:
        traits = {"has_numbers": "numbers", "has_amounts": "amounts"}
        traits |= {name: name for name in ("is_prose", "has_words", "has_label")}
        return {
            trait: np.array([*(bool(getattr(line, name)) for line in self.lines), 0], float)
            for trait, name in traits.items()
        }

    @cached_property
    def adds_up(self) -> NDArray[np.float64]:
        """For each line, how surely its last amount is the sum of those in the lines right above it."""
        found, above = np.zeros(len(self.lines)), list[int]()
        for number, line in enumerate(self.lines):
            last = [*AMOUNT.finditer(self.text, line.start, line.end)][-1:]
            own = [
                int(re.sub(r"\D", "", one[0])[:_LONGEST_AMOUNT])
                * (-1 if self.text.endswith("-", 0, one.start()) else 1)
                for one in last
            ]
            if len(above) > 1 and own == [sum(above)]:
                found[number] = 0.5 if len(above) == 2 else 1  # two prices may add up to a third by chance
            above = above + own if own else []
        return found

    def block_end(self, at: int, reach: int, by_indent: bool) -> int | None:
        """The number of the next line that begins a record like the one at `at`, by its label or indent."""
        number = self.line_number(at)
        own, is_inside = self.lines[number], False
        label = _WORD.findall(self.text, own.start, at)
        for later, line in enumerate(self.lines[number + 1 : number + reach], number + 1):
            is_deeper = line.start - self._margin(line) > own.start - self._margin(own)
            has_label = label and _WORD.findall(self.text, line.start, line.end)[: len(label)] == label
            if not is_deeper and (has_label or is_inside):
                return later
            is_inside = by_indent and is_deeper
        return None

    def words_in(self, spans: ArrayLike) -> Indices:
        """For each span, its first few words. In these tables, -1 stands for no word."""
        starts, ends = np.asarray(spans, np.int64).reshape(-1, 2).T
        first = np.searchsorted(self._word_ends, starts, "right")
        words = first.reshape(-1, 1) + np.arange(_LABEL_WORDS)
        return np.where(words < np.searchsorted(self._word_starts, ends).reshape(-1, 1), words, -1)

    def words_before(self, places: Indices) -> Indices:
        """For each place, the last phrase before it on its line, from the nearest word back."""
        last = np.searchsorted(self._word_ends, places, "right") - 1
        line_starts = np.array(self._line_starts, np.int64)[self.line_numbers(places)]
        first = np.maximum(self._phrase_starts[last], np.searchsorted(self._word_starts, line_starts))
        words = last[:, None] - np.arange(_LABEL_WORDS)
        return np.where(words >= first[:, None], words, -1)

    def cell_at(self, at: int) -> int:
        """Its number in its line."""
        return max(bisect_right(self.line_at(at).cells, (at, len(self.text))) - 1, 0)

    def cell_over(self, at: int, upper: Line) -> Span:
        """The cell of the upper line that is in the same column."""
        own, number = self.line_at(at), self.cell_at(at)
        if not own.cells or not upper.cells:
            return 0, 0
        if own.placed and upper.placed:
            cell = own.placed[number]
            over = max(upper.placed, key=lambda one: min(one.right, cell.right) - max(one.left, cell.left))
            return over.start, over.end
        if self._rules_before(own.end) and self._rules_before(upper.end):  # then a cell may be empty
            column = self._rules_before(at)
            return next((cell for cell in upper.cells if self._rules_before(cell[0]) == column), (0, 0))
        if len(own.cells) == len(upper.cells):
            return upper.cells[number]
        middle = sum(own.cells[number]) - 2 * self._margin(own)
        return min(upper.cells, key=lambda cell: abs(sum(cell) - 2 * self._margin(upper) - middle))

    def column_at(self, at: int) -> int:
        """Like `cell_at`, but it counts empty cells if the page, or tabs or bars, show them."""
        if (placed := self.line_at(at).placed) and (column := placed[self.cell_at(at)].column) != NO_COLUMN:
            return column
        return self._rules_before(at) if self._rules_before(self.line_at(at).end) else self.cell_at(at)

    def _rules_before(self, at: int) -> int:
        return sum(self.text.count(rule, self._margin(self.line_at(at)), at) for rule in "\t|")

    def _margin(self, line: Line) -> int:
        return self.text.rfind("\n", 0, line.start) + 1

    @cached_property
    def _phrase_starts(self) -> Indices:
        """For each word, the first word of its phrase. A number, a colon or a wide gap ends a phrase."""
        firsts: list[int] = []
        for number, word in enumerate(self.words):
            gap = (self._word_ends[number - 1], self._word_starts[number]) if number else None
            # In "Total:  EUR 5", the label is more than the currency.
            is_unit = gap and len(word) <= _CURRENCY_LETTERS and not NUMBER.search(self.text, *gap)
            goes_on = gap and (is_unit or not _ENDS_PHRASE.search(self.text, *gap))
            firsts.append(firsts[-1] if goes_on else number)
        return np.array([*firsts, 0], np.int64)


def _line(text: str, span: Span, is_only: bool, placed: list[Cell]) -> Line:
    content = text[slice(*span)]
    cells = [(one.start, one.end) for one in placed] or [
        found.span() for found in _CELL.finditer(text, *span)
    ]
    initials = [word[0] for word in content.split() if word[0].isalpha()]
    plain = sum(1 if one.islower() else 0 if one.isupper() else 0.5 for one in initials)
    is_prose = len(cells) == 1 and (plain >= _PROSE_WORDS or (is_only and ":" not in content))
    pieces = re.findall(r"(\d)[\d.,]*|[^\W\d]{2,}", content)
    return Line(
        *span,
        cells,
        is_prose,
        bool(re.search(r"[^\W\d_]{3}", content)),
        [found.start() for found in NUMBER.finditer(text, *span)],
        len(AMOUNT.findall(content)),
        max(map(len, re.findall(r"\d+", content)), default=0),
        re.sub("a+", "a", "".join("0" if digit else "a" for digit in pieces)),
        bool(re.search(r"[^\W\d]\W{0,3}[:：]", content)),
        placed,
    )
