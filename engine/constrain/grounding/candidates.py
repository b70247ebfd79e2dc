"""What a document offers for one field, spelled as it would be in JSON."""

import json
import re
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cache, cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple

from constrain.documents.page_model import Span
from constrain.grammar.expression import ANY_TEXT, EMPTY, Expr, Words, matches
from constrain.grammar.numbers import FLOAT_DIGITS, Bound
from constrain.grounding.labels import words_of
from constrain.grounding.mentions import BROKEN_WORD, Mentions, ends_word, word_ends, word_starts
from constrain.grounding.respelling import date_forms, joined_numbers_in
from constrain.schema.normal_form.shapes import Number, String
from constrain.schema.verbatim import Site

_LONGEST_WITH_FORM = 500  # characters of a candidate that has to match a pattern or a format
_LONGEST_BEFORE_BREAK = 120  # characters of a value that come before its broken word
_REFERENCE = re.compile(r"0\d+|\d{10,}")
_PARTIAL_DATE = r"(?:\d\d?[/.-])?(?:19|20)\d\d(?:[/.-]\d\d)?|\d\d?[/-]\d\d"
# Within a line: words without figures, years, and a month of a year.
_VAGUE_DATE = re.compile(rf"(?:(?<![^\s:(])(?:[^\s\d]+|(?:{_PARTIAL_DATE})[,.)]?)(?!\S) *)+")


class Candidate(NamedTuple):
    """`data[start:end]` is a possible value for each of `ends`, which are sorted."""

    data: bytes
    start: int
    ends: Sequence[int]
    place: Span | None = None  # in the document; of a run of words, the shortest
    origins: Sequence[int] = ()  # of a run of words: for each byte of `data`, its character's place

    def span(self, end: int) -> Span | None:
        return (self.origins[self.start], self.origins[end - 1] + 1) if self.origins else self.place


class Candidates:
    def __init__(self, mentions: Mentions) -> None:
        self.mentions = mentions

    def numbers(self, site: Site) -> list[Candidate]:
        shapes = [shape for shape in site.shapes if isinstance(shape, Number)]
        # A year or a reference may be asked for as an integer, but is no amount.
        takes_any = all(shape.is_integer for shape in shapes)
        spell = cache(lambda text: spelled_number(text, shapes))
        return [
            spelled._replace(place=span)
            for value, span in self.mentions.number_readings
            if (takes_any or self._is_amount(span)) and (spelled := spell(f"{value:f}"))
        ]

    def strings(self, site: Site, key: object = None) -> list[Candidate]:
        """A free string whose key names a date takes no other figures than a date's."""
        shapes = [shape for shape in site.shapes if isinstance(shape, String)]
        if names_a_date(key) and self.in_dates and all(shape.form is ANY_TEXT for shape in shapes):
            return [one for shape in shapes for one in self._printed_dates(shape)]
        offered: list[Candidate] = []
        for shape in shapes:
            if isinstance(shape.form, Words) and not site.mark:  # "unknown", beside free text
                offered += map(whole, shape.form.words)
            elif site.is_date and shape.form is not ANY_TEXT:
                days = (
                    (day, spans) for day, spans in self.mentions.dates.items() if matches(shape.text, day)
                )
                offered += (whole(day, span) for day, spans in days for span in spans)
            elif shape.form is not ANY_TEXT:
                offered += self._in_date_forms(shape) if any(date_forms(shape)) else self._fitting(shape)
            else:
                offered += (one for version in self._versions for one in version.runs(shape))
        return offered

    @cached_property
    def in_dates(self) -> set[int]:
        """The places of the characters that are surely part of a date."""
        return {at for one in self.mentions.date_readings if one.is_sure for at in range(*one.span)}

    def _fitting(self, shape: String) -> Iterator[Candidate]:
        """What fits a pattern as it is printed, or without its separators."""
        text = self.mentions.text
        yield from (one for version in self._versions for one in version.runs(shape))
        for joined, span in joined_numbers_in(text):
            if matches(shape.text, joined) and not matches(shape.text, text[slice(*span)]):
                yield whole(joined, span)

    def _in_date_forms(self, shape: String) -> Iterator[Candidate]:
        """Also what else fits, such as a year. The "2019" of "March 2019" is too little, though."""
        spelled = dict.fromkeys(self.mentions.spelled_dates(date_forms(shape)))
        dates = [whole(text, span) for text, span in spelled if matches(shape.text, text)]
        yield from dates
        taken = {at for one in dates for at in range(*one.place or (0,))}
        for run in (one for one in self._versions[0].runs(shape) if one.place and one.place[0] not in taken):
            for end in run.ends:
                yield Candidate(run.data[run.start : end], 0, [end - run.start], run.span(end))

    def _printed_dates(self, shape: String) -> Iterator[Candidate]:
        """Each date as it is printed, and words such as "on receipt" or "May 2021"."""
        text, words = self.mentions.text, self._versions[0]
        for span in dict.fromkeys(mention.span for mention in self.mentions.date_readings):
            if matches(shape.text, printed := " ".join(text[slice(*span)].split())):
                yield whole(printed, span)
        rest = "".join("0" if at in self.in_dates else character for at, character in enumerate(text))
        for found in _VAGUE_DATE.finditer(rest):
            yield from words.runs(shape, found.span())

    @cached_property
    def _versions(self) -> list["_Words"]:
        """The text as it is. Then with its broken words joined, once without the hyphens and once with."""
        text = self.mentions.text
        breaks = [found.span() for found in BROKEN_WORD.finditer(text)]
        gaps = (breaks, [(start + 1, end) for start, end in breaks]) if breaks else ()
        return [_Words(text), *(_Words(text, left_out) for left_out in gaps)]

    def _is_amount(self, span: Span) -> bool:
        return span[0] not in self.in_dates and not _REFERENCE.fullmatch(self.mentions.text, *span)


class _Words:
    """A text with each run of white space as one space."""

    def __init__(self, text: str, left_out: Sequence[Span] = ()) -> None:
        """If anything is `left_out`, only the runs that begin shortly before such a place are offered."""
        skipped = {at for span in left_out for at in range(*span)}
        places = (at for word in re.finditer(r"\S+\s?", text) for at in range(*word.span()))
        self._places = [at for at in places if at not in skipped]
        self._text = "".join(" " if text[at].isspace() else text[at] for at in self._places)
        pieces = list(map(escaped, self._text))
        self._data, self._offsets = b"".join(pieces), [0, *accumulate(map(len, pieces))]
        self._origins = array(
            "q", (at for at, piece in zip(self._places, pieces, strict=True) for _ in piece)
        )
        self._starts, self._ends = word_starts(self._text), word_ends(self._text)
        self._byte_ends = memoryview(array("q", (self._offsets[end] for end in self._ends)))
        if left_out:
            near = {at for start, _ in left_out for at in range(start - _LONGEST_BEFORE_BREAK, start)}
            self._starts = [start for start in self._starts if self._places[start] in near]

    def runs(self, shape: String, within: Span | None = None) -> Iterator[Candidate]:
        """For each word, the runs of words from there that fit the shape."""
        first, last = (bisect_left(self._places, at) for at in within) if within else (0, len(self._text))
        derive = cache(_derive)
        for start in self._starts[bisect_left(self._starts, first) : bisect_left(self._starts, last)]:
            if shape.form is ANY_TEXT:
                least = bisect_left(self._ends, start + max(shape.least, 1))
                most = bisect_right(self._ends, min(start + shape.most, last))
                stops: Sequence[int] = self._byte_ends[least:most]
            else:
                stops, rest = [], shape.text
                for end, character in enumerate(self._text[start : start + _LONGEST_WITH_FORM], start + 1):
                    if (rest := derive(rest, character)) is EMPTY:
                        break
                    if rest.nullable and ends_word(self._text, end):
                        stops = [*stops, self._offsets[end]]
            if len(stops):
                place = self._places[start], self._origins[stops[0] - 1] + 1
                yield Candidate(self._data, self._offsets[start], stops, place, self._origins)


def spelled_number(text: str, shapes: Sequence[Number]) -> Candidate | None:
    """A plain decimal, which may drop the zeros at its end. None if no shape allows it."""
    least, bound = text.rstrip("0").rstrip(".") if "." in text else text, Bound(Decimal(text))
    fitting = [shape for shape in shapes if shape.meet(Number(bound, bound))]
    if not fitting or len(least.strip("-0.").replace(".", "")) > FLOAT_DIGITS:
        return None
    longest = least if all(shape.is_integer for shape in fitting) else text
    ends = [end for end in range(len(least), len(longest) + 1) if text[end - 1] != "."]
    return Candidate(text.encode(), 0, ends)


def names_a_date(key: object) -> bool:
    name = words_of(key) if isinstance(key, str) else []
    return (name[-1:] == ["date"] or name[:2] == ["date", "of"]) and "time" not in name


def whole(text: str, place: Span | None = None) -> Candidate:
    data = escaped(text)
    return Candidate(data, 0, [len(data)], place)


@lru_cache(maxsize=4096)  # mostly single characters
def escaped(text: str) -> bytes:
    return json.dumps(text, ensure_ascii=False)[1:-1].encode(errors="backslashreplace")


def _derive(text: Expr, character: str) -> Expr:
    return text.derive(ord(character))
