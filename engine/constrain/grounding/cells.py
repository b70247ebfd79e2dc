"""What the layout of a text says about where a value begins and ends.

A cost is in nats, and is taken off the model's log-probability. Each is small enough to be overruled
by a model that is sure.
"""

import re
from bisect import bisect_right
from collections.abc import Collection
from functools import cached_property
from math import log
from typing import NamedTuple

from constrain.grounding.labels import label_before, words_named

_MID_CELL, _CONTINUED, _LABEL, _CUT_SHORT, _BEFORE_NEW_MATTER = 3.0, 3.0, 2.0, 2.0, -1.5
_ELSEWHERE, _UNLIKE = 2.5, 4.0  # for each factor of e in lines, and for each whole share of characters
_OPENS_CELL = re.compile(r"""(?:^|[\n\t:#(<"“«|]|[:#|•] |\s[-–—] )\Z""")
_IS_LABEL = re.compile(r"[^\W\d][^\s:]*(?: [^\s:]+){0,3} ?:(?!\d\d\b|//)")
_CLOSES_CELL = re.compile(r"""(?<!,)(?:[.)>"”»]*(?:[\n\t]|\Z| \|)|\.? (?=[(<][^()\n]*[)>]?(?:[\n\t]|\Z)))""")
_LABEL_REACH = 30  # characters
_PROSE_WORDS = 5  # that begin with no capital
_OPENING = 24  # characters of a value that stand for its make-up
# Two lines of words with no label, and no amount in the first.
_MAY_WRAP = re.compile(
    r"^(?![^\n]*\d[.,]\d\d)([^\n:]*[^\s,:])\n(?=(?=[^\n]*[^\W\d]{3})[^\n:]*$)", re.MULTILINE
)


class Look(NamedTuple):
    """Where a value stands, and what it begins with."""

    line: int
    letters: float  # their share
    digits: float

    def cost(self, example: "Look") -> float:
        away = min(abs(log((1 + self.line) / (1 + example.line))), 2)
        return _ELSEWHERE * away + _UNLIKE * (
            abs(self.letters - example.letters) + abs(self.digits - example.digits)
        )


class Start(NamedTuple):
    """The layout at one position, as it bears on any value that begins there."""

    opens_cell: bool
    head: int | None  # if a line begins here that only goes on from a comma above: where those lines begin
    is_prose: bool
    is_label: bool


def with_soft_wraps(text: str) -> str:
    """For the prompt. A small model ends a value at every line end, unless it has a space to copy there."""
    return _MAY_WRAP.sub(r"\1 \n", text)


class Cells:
    def __init__(self, text: str) -> None:
        # One character for each gap, so that places are those in the text with its spaces folded.
        self._text = re.sub(r"\s+", _gap, text.strip())
        self._line_starts = [0, *(found.end() for found in re.finditer("\n", self._text))]
        self._starts: dict[int, Start] = {}  # every field asks about the same places

    def line_number(self, at: int) -> int:
        return bisect_right(self._line_starts, at) - 1

    @cached_property
    def _is_prose(self) -> list[bool]:
        return [
            sum(word[0].isalpha() and not word[0].isupper() for word in line.split()) >= _PROSE_WORDS
            for line in self._text.split("\n")
        ]

    def look(self, at: int) -> Look:
        opening = re.split("[\n\t]", self._text[at : at + _OPENING])[0]
        letters, digits = (sum(map(test, opening)) / len(opening) for test in (str.isalpha, str.isdigit))
        return Look(self.line_number(at), letters, digits)

    def start(self, at: int) -> Start:
        if at not in self._starts:
            line = first = self.line_number(at)
            while self._line_starts[line] == at and first and self._runs_on(first - 1):
                first -= 1
            is_prose = self._is_prose[line]
            self._starts[at] = Start(
                not is_prose and bool(_OPENS_CELL.search(self._text, max(at - 3, 0), at)),
                self._line_starts[first] if first < line else None,
                is_prose,
                bool(_IS_LABEL.match(self._text, at)),
            )
        return self._starts[at]

    def start_cost(self, at: int, name: Collection[str]) -> float:
        """`name` has the words of the field's key. In running text, a value may begin anywhere."""
        start = self.start(at)
        if start.is_prose:
            return 0.0
        is_named = start.opens_cell or words_named(name, label_before(self._text, at, _LABEL_REACH), last=1)
        cost = 0.0 if is_named else _MID_CELL
        return cost + _CONTINUED * (start.head is not None) + _LABEL * start.is_label

    def _runs_on(self, line: int) -> bool:
        text = self._text[self._line_starts[line] : self._line_starts[line + 1] - 1]
        is_greeting = text.count(" ") < 3 and text[1:].islower() and not re.search(r"\d", text)
        return text.endswith((",", "،")) and not is_greeting and not self._is_prose[line]

    def end_cost(self, at: int) -> float:
        """The cost of ending here, for a value that began at the start of its cell."""
        if not (closing := _CLOSES_CELL.match(self._text, at)):
            return _CUT_SHORT
        is_new_matter = closing[0].endswith(("\t", "|", " ")) or _IS_LABEL.match(self._text, closing.end())
        return _BEFORE_NEW_MATTER if is_new_matter else 0.0


def look_of(text: str, at: int) -> Look:
    """The look at a position in the original text, whose spaces are not folded."""
    return Cells(text).look(len(re.sub(r"\s+", " ", text[:at].lstrip())))


def _gap(found: re.Match[str]) -> str:
    return (
        "\n" if re.search(r"[\n\f\r]", found[0]) else " " if len(found[0]) == 1 and found[0] != "\t" else "\t"
    )
