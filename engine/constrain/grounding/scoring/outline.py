"""A page's headings, paragraphs and dated lines. Each array has a row for each line."""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import cached_property

import numpy as np

from constrain.grounding.scoring.naming import Column, Naming, best_of
from constrain.grounding.scoring.offers import IS_LABEL
from constrain.grounding.scoring.page import Indices, Page
from constrain.grounding.scoring.parts import Kind, Part

YEAR = re.compile(r"(?<![\d.,]\d)(?<!\d)(?:19|20|١٩|٢٠)\d\d(?!\d)|(?<=[A-Za-z] ['’])\d\d\b")
BULLET = re.compile(r"(?:[-*•·▪◦–]|\d\d?[.)]) *")

_HEADING = re.compile(r"[#=*_ ]*[^\W\d][^\d,.;:|()\t]*[:=*_ ]*")
_HEADING_WORDS, _LONGEST_ABBREVIATION = 4, 5
_NAMES = 0.45  # words that match a list's name this well make a heading, however they are set
_DATES_AWAY = (0, 1, 2, -1, 3)  # lines, from the likeliest on


class _Style(IntEnum):
    """How a heading is set, from the weakest on."""

    NONE, LABEL, PLAIN, COLON, ONE_WORD, LOUD = range(6)


class Outline:
    def __init__(self, page: Page, naming: Naming, lists: Sequence[Part]) -> None:
        self._page, self._naming, self._lists = page, naming, [one for one in lists if one.kind is Kind.LIST]
        self._texts = [page.text[line.start : line.end] for line in page.lines]
        ends = [0, *(line.end for line in page.lines)]
        gaps = (page.text[end : line.start] for end, line in zip(ends, page.lines, strict=False))
        self.opens_paragraph = np.array([gap.count("\n") != 1 for gap in gaps], bool)
        self.paragraphs = np.cumsum(self.opens_paragraph)
        self.has_bullet = np.array([bool(BULLET.match(text)) for text in self._texts], bool)
        self.is_dated = np.array([bool(YEAR.search(text)) for text in self._texts], bool)

    @cached_property
    def heading_ends(self) -> Indices:
        """Where the line's heading ends, or 0. A label such as "Skills:" heads what follows it."""
        lines, found = self._page.lines, []
        alone = [
            bool(_HEADING.fullmatch(text)) and len(text.split()) <= _HEADING_WORDS for text in self._texts
        ]
        for line, text, is_alone in zip(lines, self._texts, alone, strict=True):
            label = IS_LABEL.match(text)
            found.append(line.end if is_alone else line.start + label.end() if label else 0)
        ends = np.array(found, np.int64)
        words = self._page.words_in([(line.start, end) for line, end in zip(lines, found, strict=True)])
        styles = np.array([self._style(at, end) for at, end in enumerate(found)], np.int64)
        is_named = np.zeros(len(lines), bool)
        for part in self._lists:  # "Programming languages" is only a subheading where there is "LANGUAGES"
            named = styles * (self._naming.match(part, words).overall > _NAMES)
            is_named |= (named > 0) & (named == named.max(initial=0))
        # Other headings are set like those that name a list.
        kept: Indices = ends * (
            is_named | np.isin(styles, [*{*styles[is_named]} - {_Style.PLAIN}, _Style.LOUD])
        )
        return kept

    def _style(self, number: int, end: int) -> _Style:
        line, text = self._page.lines[number], self._texts[number]
        if end != line.end:
            return _Style.LABEL if end else _Style.NONE
        if text[0] in "#=" or (text.isupper() and len(text) > _LONGEST_ABBREVIATION):
            return _Style.LOUD
        if text.endswith(":"):
            return _Style.COLON
        return _Style.ONE_WORD if self.opens_paragraph[number] and " " not in text else _Style.PLAIN

    @cached_property
    def numbers(self) -> Indices:
        """Of the line's section. It is 0 above the first heading."""
        return np.cumsum(self.heading_ends > 0)

    @cached_property
    def is_first(self) -> Column:
        """Whether its section's content begins on the line."""
        is_alone = self.heading_ends == [line.end for line in self._page.lines]
        found: Column = np.append(False, is_alone)[:-1] | ((self.heading_ends > 0) & ~is_alone)
        return found

    def last_of(self, number: int) -> int:
        """The last line of this line's section."""
        return int(np.searchsorted(self.numbers, self.numbers[number], "right")) - 1

    def named_by(self, parts: Sequence[Part]) -> Column:
        """How well the heading of the line's section names one of these fields."""
        spans = [
            (line.start, end) for line, end in zip(self._page.lines, self.heading_ends, strict=True) if end
        ]
        words = self._page.words_in(spans)
        named = best_of((self._naming.match(part, words).overall for part in parts), len(spans))
        by_line: Column = np.append(0.0, named)[self.numbers]
        return by_line

    @cached_property
    def nearest_dated(self) -> Indices:
        """The line that has the dates of an item which begins on this one, or -1."""

        def nearest(number: int) -> int:
            near = (number + away for away in _DATES_AWAY if 0 <= number + away < len(self._texts))
            dated = [at for at in near if self.is_dated[at] and self.numbers[at] == self.numbers[number]]
            return min(dated, key=lambda at: self.paragraphs[at] != self.paragraphs[number], default=-1)

        return np.array([*map(nearest, range(len(self._texts)))], np.int64)
