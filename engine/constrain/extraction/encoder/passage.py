"""A document as an encoder takes it: its words, and the numbers and dates that begin at them."""

import re
from collections import defaultdict
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from constrain.documents.page_model import Layout, Span
from constrain.extraction.encoder.words import Words
from constrain.extraction.mentions.dates import DateOrder, dates_in
from constrain.extraction.mentions.document import Mentions
from constrain.extraction.mentions.fractions import fractions_in

_DIGIT = re.compile(r"\d")
_DATE_REACH = 16  # characters


class Reading(NamedTuple):
    value: Decimal | str
    span: Span
    way: str  # what sets it apart from other readings of the same word, such as "day first"


class Passage:
    def __init__(self, text: str, layout: Layout, date_order: DateOrder | None = None) -> None:
        self._text, self.mentions = text, Mentions(text, date_order)
        self.words = Words(self.mentions.text, layout)

    def copied(self, span: Span) -> str:
        """The value that a stretch of the text gives."""
        return " ".join(self._text[slice(*span)].split())

    def date_at(self, span: Span) -> Span | None:
        """The span of the date that has the most in common with this one."""
        start = max(span[0] - _DATE_REACH, 0)
        near = dates_in(self._text[start : span[1] + _DATE_REACH])
        spans = [(start + first, start + last) for _, (first, last), *_ in near]
        common = {own: min(own[1], span[1]) - max(own[0], span[0]) for own in spans}
        return max((own for own in spans if common[own] > 0), key=common.__getitem__, default=None)

    def readings(self, kind: str) -> dict[int, list[Reading]]:
        """For a column of this kind, by the word that they begin at."""
        return self._numbers if kind == "number" else self._dates

    @cached_property
    def _numbers(self) -> dict[int, list[Reading]]:
        text, readings, begins = self.mentions.text, [], []
        for value, span in self.mentions.number_readings:
            digit = _DIGIT.search(text, *span)  # a number with a sign and without one is at the same word
            is_scaled = digit and text[span[1] - 1].isalpha() and value > 0
            way = "scaled" if is_scaled else "decimal" if "." in str(value) else "whole"
            readings.append(Reading(value, span, f"negative {way}" if value < 0 else way))
            begins.append(digit.start() if digit else span[0])
        for value, span in fractions_in(text):
            readings.append(Reading(value, span, "ratio"))
            begins.append(span[0])
        return self._by_word(readings, begins)

    @cached_property
    def _dates(self) -> dict[int, list[Reading]]:
        readings = []
        for day, span, *_ in self.mentions.date_readings:
            first = int(re.findall(r"\d+", self.mentions.text[slice(*span)] + " 0")[0])
            way = "day first" if first == day.day else "month first" if first == day.month else "year first"
            readings.append(Reading(day.isoformat(), span, way))
        return self._by_word(readings, [reading.span[0] for reading in readings])

    def _by_word(self, readings: list[Reading], begins: list[int]) -> dict[int, list[Reading]]:
        found = defaultdict(list)
        for word, reading in zip(
            self.words.ends.searchsorted(begins, "right").tolist(), readings, strict=True
        ):
            found[word].append(reading)
        return dict(found)
