"""The values that a document contains: runs of whole words, numbers and dates."""

import re
from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property
from unicodedata import category

import regex

from constrain.documents.page_model import Span
from constrain.extraction.mentions.commas import with_tabs_for_commas
from constrain.extraction.mentions.dates import (
    ISO_DATE,
    DateOrder,
    Mention,
    dates_in,
    days_of_months_in,
    months_of_years_in,
)
from constrain.extraction.mentions.equivalents import Equivalents
from constrain.extraction.mentions.number_words import spelled_numbers_in
from constrain.extraction.mentions.numbers import numbers_in
from constrain.extraction.mentions.respelling import EVERY_FORM, DateForms, joined_numbers_in

_ARABIC_PREFIXES = {"و", "ف", "ب", "ل", "ك", "وب", "ول", "فب", "فل"}
# Thai, Lao, Burmese, Khmer, Japanese and Chinese put no space between words.
UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")
# A label and its value with no space between: "No20418", "NameJohn", and the end in "20418Date".
_GLUED_END = regex.compile(r"(?<=\d|\p{L}{3})(?=\p{Lu}\p{Ll}{2})|(?<=\p{Ll}{3})(?=\p{Lu}{2})")
_GLUED_START = regex.compile(rf"(?<=\p{{L}}{{2}})(?=\d)|{_GLUED_END.pattern}")
_POSSIBLE_BREAK = regex.compile(f"(?<![A-Za-z0-9])|(?![A-Za-z0-9])|{_GLUED_START.pattern}")
BROKEN_WORD = re.compile(r"(?<=[^\W\d_])[-\u00ad\u2010][ \t]*\r?\n[ \t]*(?=[^\W_])")
_MAYBE_BROKEN = r"(?:[-\u00ad\u2010]?(?<=[-\u00ad\u2010])[ \t]*\r?\n[ \t]*)?"
_PLAIN_NUMBER = re.compile(r"-?[1-9]\d*(?:\.\d+)?|-?0\.\d+")
_LONGEST_SOUGHT = 2000  # characters of a string that is sought in any letter case


class Mentions:
    """Each kind is found when it is first asked for."""

    def __init__(self, text: str, date_order: DateOrder | None = None) -> None:
        self.text, self.date_order = with_tabs_for_commas(text), date_order
        self._spans: dict[str | Decimal, list[Span]] = {}

    @cached_property
    def numbers(self) -> dict[Decimal, list[Span]]:
        found = defaultdict(list)
        for value, span in sorted(self.number_readings, key=lambda reading: reading[1]):
            found[value].append(span)
        return dict(found)

    @cached_property
    def number_readings(self) -> list[tuple[Decimal, Span]]:
        """With the digits that each was written with: 1.50 as well as 1.5."""
        readings = list(numbers_in(self.text))
        spelled = (reading for reading in spelled_numbers_in(self.text) if self._is_whole_words(reading[1]))
        # The "million" of "1.2 million" is no number of its own, whichever language reads it.
        longest = {end: start for _, (start, end) in sorted(readings, key=lambda reading: -reading[1][0])}
        for value, (start, end) in sorted({*spelled}, key=lambda reading: (reading[1], reading[0])):
            if longest.setdefault(end, start) >= start:
                readings.append((value, (start, end)))
        return readings

    @cached_property
    def date_readings(self) -> list[Mention]:
        return sorted(dates_in(self.text, self.date_order))

    @cached_property
    def dates(self) -> dict[str, dict[Span, bool]]:
        """By YYYY-MM-DD: each place, and whether it is ambiguous."""
        found: dict[str, dict[Span, bool]] = defaultdict(dict)
        for day, span, is_ambiguous, _ in self.date_readings:
            found[day.isoformat()][span] = is_ambiguous
        return dict(found)

    def spelled_dates(self, forms: DateForms) -> Iterator[tuple[str, Span]]:
        """A whole date stands for its month only if the forms have no day."""
        for mention in self.date_readings:
            yield from ((f"{mention.day:{form}}", mention.span) for form in forms.days or forms.months)
        for mention in self._months if forms.months else ():
            yield from ((f"{mention.day:{form}}", mention.span) for form in forms.months)

    @cached_property
    def has_partial_date(self) -> bool:
        """One that lacks its day or its year."""
        return bool(self._months) or any(map(self._is_outside_dates, days_of_months_in(self.text)))

    @cached_property
    def _months(self) -> list[Mention]:
        return [mention for mention in months_of_years_in(self.text) if self._is_outside_dates(mention.span)]

    def _is_outside_dates(self, span: Span) -> bool:
        return self._in_dates.isdisjoint(range(*span))

    @cached_property
    def _in_dates(self) -> set[int]:
        return {at for mention in self.date_readings for at in range(*mention.span)}

    @cached_property
    def _respelled(self) -> dict[str, dict[Span, None]]:
        found: dict[str, dict[Span, None]] = defaultdict(dict)
        dates = (
            mention
            for forms in (EVERY_FORM, EVERY_FORM._replace(days=()))
            for mention in self.spelled_dates(forms)
        )
        for text, span in (*dates, *joined_numbers_in(self.text)):
            found[text][span] = None
        return dict(found)

    def spans(self, value: object) -> list[Span]:
        """Where a string or a number stands. Spacing may differ, and letter case if nothing else is found."""
        if not isinstance(value, str | Decimal):
            return []
        if value not in self._spans:
            self._spans[value] = sorted(self._find(value))
        return self._spans[value]

    def _find(self, value: str | Decimal) -> Iterator[Span]:
        if isinstance(value, Decimal):
            yield from self.numbers.get(value, ())
        elif ISO_DATE.fullmatch(value) and value in self.dates:
            yield from self.dates[value]
        elif value.strip():
            words = r"\s+".join(map(self._equivalents.pattern, value.split()))
            found = self._runs(words, re.NOFLAG)
            if not found and len(value) <= _LONGEST_SOUGHT:
                if BROKEN_WORD.search(self.text):
                    words = r"\s+".join(_MAYBE_BROKEN.join(map(re.escape, word)) for word in value.split())
                found = self._runs(words, re.IGNORECASE)
            if not found and _PLAIN_NUMBER.fullmatch(value):  # an amount in a field that takes strings
                found = list(filter(self._is_whole_words, self.numbers.get(Decimal(value), ())))
            yield from found or [*self._respelled.get(value, {})]

    @cached_property
    def _equivalents(self) -> Equivalents:
        return Equivalents(self.text)

    def _runs(self, words: str, flags: re.RegexFlag) -> list[Span]:
        places = (found.span(1) for found in re.finditer(f"(?=({words}))", self.text, flags))
        return list(filter(self._is_whole_words, places))

    def _is_whole_words(self, span: Span) -> bool:
        return starts_word(self.text, span[0]) and ends_word(self.text, span[1])


def word_starts(text: str) -> list[int]:
    return [at for at in _possible_breaks(text) if at < len(text) and starts_word(text, at)]


def word_ends(text: str) -> list[int]:
    return [at for at in _possible_breaks(text) if at and ends_word(text, at)]


def _possible_breaks(text: str) -> Iterator[int]:
    return (found.start() for found in _POSSIBLE_BREAK.finditer(text))


def starts_word(text: str, at: int) -> bool:
    """Whether a word starts here. In Arabic, one also starts after an attached prefix such as "and"."""
    if text[at].isspace():
        return False
    if _is_break(text, at) or _GLUED_START.match(text, at):
        return True
    prefixes = (start for start in (at - 1, at - 2) if start >= 0 and text[start:at] in _ARABIC_PREFIXES)
    return any(_is_break(text, start) for start in prefixes)


def ends_word(text: str, at: int) -> bool:
    return not text[at - 1].isspace() and (_is_break(text, at) or bool(_GLUED_END.match(text, at)))


def _is_break(text: str, at: int) -> bool:
    if not 0 < at < len(text):
        return True
    if (pair := text[at - 1 : at + 1]).isascii():
        return not pair.isalnum()
    before, after = category(text[at - 1])[0], category(text[at])[0]
    if after == "M":  # an accent or a vowel sign stays with its letter
        return text[at - 1].isspace()
    return before not in "LMN" or after not in "LN" or bool(UNSPACED.search(text, at - 1, at + 1))
