"""What a document offers for one field, spelled as it would be in JSON."""

import json
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cache, cached_property
from itertools import accumulate
from typing import NamedTuple

from constrain.documents.mentions import Mentions, ends_word, starts_word
from constrain.grammar.expression import ANY_TEXT, EMPTY, Expr, Words, matches
from constrain.grammar.numbers import FLOAT_DIGITS, Bound
from constrain.schema.shapes import Number, String
from constrain.schema.verbatim import Site

_LONGEST_WITH_FORM = 500  # characters of a run that has to match a pattern or a format


class Run(NamedTuple):
    """`data[start:end]` is a candidate for each of `ends`, which are sorted."""

    data: bytes
    start: int
    ends: Sequence[int]


class Candidates:
    def __init__(self, mentions: Mentions) -> None:
        self._mentions = mentions
        self._words = " ".join(mentions.text.split())

    def numbers(self, site: Site) -> list[Run]:
        shapes = [shape for shape in site.shapes if isinstance(shape, Number)]
        written = {f"{value:f}" for value, _ in self._mentions.number_readings}
        runs = []
        for text in written:
            least, bound = text.rstrip("0").rstrip(".") if "." in text else text, Bound(Decimal(text))
            fitting = [shape for shape in shapes if shape.meet(Number(bound, bound))]
            if fitting and len(least.strip("-0.").replace(".", "")) <= FLOAT_DIGITS:
                longest = least if all(shape.is_integer for shape in fitting) else text
                ends = [end for end in range(len(least), len(longest) + 1) if text[end - 1] != "."]
                runs.append(Run(text.encode(), 0, ends))
        return runs

    def strings(self, site: Site) -> list[Run]:
        runs: list[Run] = []
        for shape in site.shapes:
            if not isinstance(shape, String):
                continue
            if isinstance(shape.form, Words) and not site.mark:  # "unknown", beside free text
                runs += map(_whole, shape.form.words)
            elif site.is_date and shape.form is not ANY_TEXT:
                runs += (_whole(day) for day in self._mentions.dates if matches(shape.text, day))
            else:
                runs += self._word_runs(shape)
        return runs

    def _word_runs(self, shape: String) -> Iterator[Run]:
        data, offsets, ends, byte_ends = self._spelled
        text, derive = shape.text, cache(_derive)
        for start in range(len(self._words)):
            if not starts_word(self._words, start):
                continue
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
                yield Run(data, offsets[start], stops)

    @cached_property
    def _spelled(self) -> tuple[bytes, list[int], list[int], Sequence[int]]:
        """The words as JSON; each character's place in that; the words' ends, in characters and bytes."""
        pieces = list(map(cache(_escaped), self._words))
        offsets = [0, *accumulate(map(len, pieces))]
        ends = [end for end in range(1, len(self._words) + 1) if ends_word(self._words, end)]
        return b"".join(pieces), offsets, ends, memoryview(array("q", (offsets[end] for end in ends)))


def _derive(text: Expr, character: str) -> Expr:
    return text.derive(ord(character))


def _escaped(text: str) -> bytes:
    return json.dumps(text, ensure_ascii=False)[1:-1].encode(errors="backslashreplace")


def _whole(text: str) -> Run:
    data = _escaped(text)
    return Run(data, 0, [len(data)])
