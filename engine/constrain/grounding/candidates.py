"""What a document offers for one field, spelled as it would be in JSON."""

import json
import re
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Iterator, Sequence
from decimal import Decimal
from functools import cache, cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple

from constrain.documents.document import Span
from constrain.grammar.expression import ANY_TEXT, EMPTY, Expr, Words, matches
from constrain.grammar.numbers import FLOAT_DIGITS, Bound
from constrain.grounding.cells import Cells, Look
from constrain.grounding.labels import label_before, words_named
from constrain.grounding.mentions import BROKEN_WORD, Mentions, ends_word, word_ends, word_starts
from constrain.schema.normal_form.shapes import Number, String
from constrain.schema.verbatim import Site

_LONGEST_WITH_FORM = 500  # characters of a candidate that has to match a pattern or a format
_UNNAMED, _WHOLE, _TAKEN, _VAGUE = 3.5, 3.0, 4.0, 3.0  # costs
_LONGEST_BEFORE_BREAK = 120  # bytes of a value that come before its broken word
_AMOUNT = re.compile(r"\d[.,]\d\d(?!\d| ?%)")
_REFERENCE = re.compile(r"0\d+|\d{10,}")
_PARTIAL_DATE = r"(?:\d\d?[/.-])?(?:19|20)\d\d(?:[/.-]\d\d)?|\d\d?[/-]\d\d"
# Within a line: words without figures, years, and a month of a year.
_VAGUE_DATE = re.compile(rf"(?:(?<![^\s:(])(?:[^\s\d]+|(?:{_PARTIAL_DATE})[,.)]?)(?!\S) *)+")


class Candidate(NamedTuple):
    """`data[start:end]` is a possible value for each of `ends`, which are sorted."""

    data: bytes
    start: int
    ends: Sequence[int]
    cost: float = 0.0  # in nats: how much less likely the layout makes it than the likeliest
    head: int | None = None  # the start of the candidate that this one is only a later line of
    end_cost: Callable[[int], float] | None = None


class Clues(NamedTuple):
    """What is known of a field beside its schema."""

    name: Collection[str]  # the words of its key
    examples: Sequence[Look]  # of its value in the worked examples
    taken: tuple[bytes, ...]  # the values of other fields


class Candidates:
    def __init__(self, mentions: Mentions) -> None:
        self._mentions = mentions
        self._words = " ".join(mentions.text.split())

    def numbers(self, site: Site) -> list[Candidate]:
        shapes = [shape for shape in site.shapes if isinstance(shape, Number)]
        # A year or a reference may be asked for as an integer, but is no amount.
        takes_any = all(shape.is_integer for shape in shapes)
        readings = self._mentions.number_readings
        written = dict.fromkeys(
            f"{value:f}" for value, span in readings if takes_any or self._is_amount(span)
        )
        offered = []
        for text in written:
            least, bound = text.rstrip("0").rstrip(".") if "." in text else text, Bound(Decimal(text))
            fitting = [shape for shape in shapes if shape.meet(Number(bound, bound))]
            if fitting and len(least.strip("-0.").replace(".", "")) <= FLOAT_DIGITS:
                longest = least if all(shape.is_integer for shape in fitting) else text
                ends = [end for end in range(len(least), len(longest) + 1) if text[end - 1] != "."]
                offered.append(Candidate(text.encode(), 0, ends))
        return offered

    def strings(self, site: Site) -> list[Candidate]:
        offered: list[Candidate] = []
        for shape in site.shapes:
            if not isinstance(shape, String):
                continue
            if isinstance(shape.form, Words) and not site.mark:  # "unknown", beside free text
                offered += map(_whole, shape.form.words)
            elif site.is_date and shape.form is not ANY_TEXT:
                offered += (_whole(day) for day in self._mentions.dates if matches(shape.text, day))
            else:
                offered += self._word_sequences(shape)
                for mended, joins in self._mended:
                    offered += (one for one in mended._word_sequences(shape) if _reaches(one, joins))
        return offered

    def printed_dates(self, site: Site) -> list[Candidate]:
        """For free text that is a date: one as it is printed, or words such as "on receipt" or "May 2021"."""
        shapes = [shape for shape in site.shapes if isinstance(shape, String)]
        if not self._dates or any(shape.form is not ANY_TEXT for shape in shapes):
            return self.strings(site)
        text = self._mentions.text
        printed = {" ".join(text[slice(*mention.span)].split()) for mention in self._mentions.date_readings}
        offered = [_whole(day) for day in printed if any(matches(shape.text, day) for shape in shapes)]
        rest = "".join("0" if at in self._in_dates else character for at, character in enumerate(text))
        for found in _VAGUE_DATE.finditer(rest):
            offered += (one._replace(cost=_VAGUE) for one in Candidates(Mentions(found[0])).strings(site))
        return offered

    def weighed_numbers(self, offered: list[Candidate], clues: Clues) -> list[Candidate]:
        """An amount tends to follow its name, and to have decimals if others have."""

        def cost(one: Candidate) -> float:
            text, places = self._mentions.text, self._mentions.numbers[Decimal(one.data.decode())]
            labels = (_AMOUNT.split(label_before(text, start))[-1] for start, _ in places)
            named = max(words_named(clues.name, label) for label in labels)
            is_whole = b"." not in one.data[: one.ends[-1]]
            return _UNNAMED * (1 - named / max(len(clues.name), 1)) + _WHOLE * is_whole

        return _relative([one._replace(cost=cost(one)) for one in offered])

    def weighed_strings(self, offered: list[Candidate], clues: Clues) -> list[Candidate]:
        """A value tends to fill its cell, to be no other field's, and to be like those in the examples."""
        versions = [self, *(mended for mended, _ in self._mended)]
        weighed = [one for version in versions for one in version._weighed(offered, clues)]
        others = (one for one in offered if all(one.data is not version._spelled[0] for version in versions))
        return [*_relative(weighed), *others]

    def _weighed(self, offered: list[Candidate], clues: Clues) -> list[Candidate]:
        """Those of `offered` that are words of this text, with their costs."""
        data, offsets, _, _ = self._spelled
        cells = self._cells

        def end_cost(end: int) -> float:
            return cells.end_cost(bisect_left(offsets, end))

        def weighed(one: Candidate) -> Candidate:
            at = bisect_left(offsets, one.start)
            unlike = min(map(cells.look(at).cost, clues.examples)) if clues.examples else 0.0
            start = cells.start(at)
            cost = (
                cells.start_cost(at, clues.name) + unlike + _TAKEN * data.startswith(clues.taken, one.start)
            )
            head = None if start.head is None else offsets[start.head]
            return Candidate(data, one.start, one.ends, cost, head, end_cost if start.opens_cell else None)

        return [weighed(one) for one in offered if one.data is data]

    @cached_property
    def _mended(self) -> list[tuple["Candidates", list[int]]]:
        """The text with its broken words joined, once without the hyphens and once with, and the joins."""
        pieces, versions = BROKEN_WORD.split(self._mentions.text.strip()), []
        for hyphen in ("", "-") if len(pieces) > 1 else ():
            sizes = (len(_escaped(" ".join(piece.split()))) + len(hyphen) for piece in pieces[:-1])
            versions.append((Candidates(Mentions(hyphen.join(pieces))), [*accumulate(sizes)]))
        return versions

    @cached_property
    def _starts(self) -> list[int]:
        return word_starts(self._words)

    @cached_property
    def _cells(self) -> Cells:
        return Cells(self._mentions.text)

    @cached_property
    def _dates(self) -> list[Span]:
        return [mention.span for mention in self._mentions.date_readings if mention.is_sure]

    @cached_property
    def _in_dates(self) -> set[int]:
        return {at for span in self._dates for at in range(*span)}

    def _is_amount(self, span: Span) -> bool:
        return span[0] not in self._in_dates and not _REFERENCE.fullmatch(self._mentions.text, *span)

    def _word_sequences(self, shape: String) -> Iterator[Candidate]:
        data, offsets, ends, byte_ends = self._spelled
        text, derive = shape.text, cache(_derive)
        for start in self._starts:
            if shape.form is ANY_TEXT:
                first, last = (
                    bisect_left(ends, start + max(shape.least, 1)),
                    bisect_right(ends, start + shape.most),
                )
                stops: Sequence[int] = byte_ends[first:last]
            else:
                stops, rest = [], text
                for end, character in enumerate(self._words[start : start + _LONGEST_WITH_FORM], start + 1):
                    if (rest := derive(rest, character)) is EMPTY:
                        break
                    if rest.nullable and ends_word(self._words, end):
                        stops = [*stops, offsets[end]]
            if len(stops):
                yield Candidate(data, offsets[start], stops)

    @cached_property
    def _spelled(self) -> tuple[bytes, list[int], list[int], Sequence[int]]:
        """The words as JSON; each character's place in that; the words' ends, in characters and bytes."""
        pieces = list(map(_escaped, self._words))
        offsets = [0, *accumulate(map(len, pieces))]
        ends = word_ends(self._words)
        return b"".join(pieces), offsets, ends, memoryview(array("q", (offsets[end] for end in ends)))


def _reaches(candidate: Candidate, joins: list[int]) -> bool:
    """Whether it begins shortly before one of the joins."""
    following = bisect_right(joins, candidate.start)
    return following < len(joins) and joins[following] - candidate.start <= _LONGEST_BEFORE_BREAK


def _relative(offered: list[Candidate]) -> list[Candidate]:
    """Shifts the costs so that the least is zero. Otherwise they would make null more likely."""
    least = min((one.cost for one in offered), default=0.0)
    return [one._replace(cost=one.cost - least) for one in offered] if least else offered


def _derive(text: Expr, character: str) -> Expr:
    return text.derive(ord(character))


@lru_cache(maxsize=4096)  # mostly single characters
def _escaped(text: str) -> bytes:
    return json.dumps(text, ensure_ascii=False)[1:-1].encode(errors="backslashreplace")


def _whole(text: str) -> Candidate:
    data = _escaped(text)
    return Candidate(data, 0, [len(data)])
