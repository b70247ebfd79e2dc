"""A text as the words that a value can begin and end with, each with its shape and its place on the page."""

import re
from collections import Counter
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

import numpy as np
import regex
from numpy.typing import NDArray

from constrain.documents.page_model import PAGE_BREAK, Layout, Span
from constrain.extraction.mentions.document import UNSPACED

Indices = NDArray[np.int64]

_WORD = regex.compile(
    rf"\d+(?:[.,٫٬]\d+)*|{UNSPACED.pattern}\p{{M}}*|\p{{Lu}}?[\p{{Ll}}\p{{M}}]+|[\p{{Lu}}\p{{M}}]+(?!\p{{Ll}})"
    rf"|[[\p{{L}}\p{{M}}]--[\p{{Lu}}\p{{Ll}}]--{UNSPACED.pattern}]+|\S",
    regex.V1,
)
_CAPITALS: re.Pattern[str] = regex.compile(r"(?<=\p{Lu})\p{Lu}+")
GLUED, _ATTACHED, _SPACE, _WIDE, _LINE, _PARAGRAPH, _PAGE = range(7)  # the gaps between words
_STEPS = np.array([1, 2, 3, 4, 5, 7, 10, 14, 20, 30, 50])  # a count matters less the larger it is
_CYCLE = 5  # lines. Words that are near each other and agree in this are on one line
_SHAPES, _BINS, _COUNTS, _GAPS = 256, 16, len(_STEPS) + 1, _PAGE + 1

# How many values each feature has. Stored models depend on this order.
FEATURE_SIZES = (_SHAPES, _SHAPES, _GAPS, _GAPS, _CYCLE, *[_COUNTS] * 9, *[_BINS + 1] * 3)


class Place(NamedTuple):
    """The first and the last word of a value."""

    first: int
    last: int

    @property
    def bits(self) -> int:
        return (2 << self.last) - (1 << self.first)


class Words:
    def __init__(self, text: str, layout: Layout) -> None:
        self.text, self._layout = text, layout
        spans = [found.span() for found in _WORD.finditer(text)] or [(0, len(text))]
        self.starts, self.ends = np.array(spans, np.int64).T
        self._words = [text[start:end] for start, end in spans]
        between = (_gap(text[before[1] - 1 : after[0] + 1]) for before, after in pairwise(spans))
        self.gaps = np.array([_PAGE, *between, _PAGE])  # before each word, and after the last
        self.lines: Indices = np.cumsum(self.gaps[:-1] >= _LINE) - 1

    def __len__(self) -> int:
        return len(self.starts)

    def place(self, span: Span) -> Place:
        first = min(int(self.ends.searchsorted(span[0], "right")), len(self) - 1)
        return Place(first, max(int(self.starts.searchsorted(span[1])) - 1, first))

    def span(self, place: Place) -> Span:
        return int(self.starts[place.first]), int(self.ends[place.last])

    @property
    def substantial(self) -> int:
        """A bit for each word that is more than a mark."""
        return sum(1 << at for at, word in enumerate(self._words) if word[:1].isalnum())

    @cached_property
    def features(self) -> Indices:
        """As [word, feature], in the order of FEATURE_SIZES."""
        before, after, lines = self.gaps[:-1], self.gaps[1:], self.lines
        seen = Counter(self._words)
        counts = [
            lines,
            lines[-1] - lines,
            *_positions(before >= _SPACE, lines),
            *_positions(before >= _WIDE, lines),
            np.cumsum(before == _PAGE) - 1,
            np.array([seen[word] - 1 for word in self._words]),
            self._ranks(),
        ]
        shapes = np.array([*map(_shapes, self._words)]).T
        steps = _STEPS.searchsorted(counts, "right")
        return np.stack([*shapes, before, after, lines % _CYCLE, *steps, *self._edges()], 1)

    def _ranks(self) -> Indices:
        """Of the amounts among the words, the largest first. Other words have 0."""
        sizes = [_size(word) for word in self._words]
        ranks = {size: rank for rank, size in enumerate(sorted({*sizes} - {0.0}, reverse=True), 1)}
        return np.array([ranks.get(size, 0) for size in sizes])

    def _edges(self) -> list[Indices]:
        """Where each word stands on its page, or 0."""
        if not self._layout:
            return [np.zeros(len(self), np.int64)] * 3
        placed = self._layout.words
        own = placed[placed["end"].searchsorted(self.starts, "right").clip(max=len(placed) - 1)]
        bins = ((own[edge] * _BINS).astype(np.int64).clip(0, _BINS - 1) for edge in ("left", "right", "top"))
        return [(own["page"] > 0) * (1 + numbers) for numbers in bins]


def readable(text: str) -> str:
    """With "Total" for "TOTAL", which an encoder knows better. Every character keeps its place."""
    return _CAPITALS.sub(
        lambda found: low if len(low := found[0].lower()) == len(found[0]) else found[0], text
    )


def _positions(opens: NDArray[np.bool_], lines: Indices) -> tuple[Indices, Indices]:
    """How many of the pieces that `opens` begins lie before and after each word's own, in its line."""
    pieces = np.cumsum(opens)
    return pieces - pieces[lines.searchsorted(lines)], pieces[lines.searchsorted(lines, "right") - 1] - pieces


@lru_cache(maxsize=16_384)
def _gap(around: str) -> int:
    """`around` has the last character of one word and the first of the next, with all between."""
    if not (gap := around[1:-1]):
        return GLUED if around.isalnum() and not UNSPACED.search(around) else _ATTACHED
    if PAGE_BREAK in gap:
        return _PAGE
    if breaks := gap.count("\n"):
        return _PARAGRAPH if breaks > 1 else _LINE
    return _SPACE if gap == " " else _WIDE


@lru_cache(maxsize=65_536)
def _shapes(word: str) -> tuple[int, int]:
    """Of "1,290.00" they stand for "d,ddd.dd" and "d,d.d"."""
    kinds = (
        "d" if sign.isdigit() else "X" if sign.isupper() else "x" if sign.isalpha() else sign for sign in word
    )
    fine = re.sub(r"(d{10})d+|([xX])\2{3,}", lambda found: found[1] or 4 * found[2], "".join(kinds))
    rough = re.sub(r"(.)\1+", r"\1", fine)
    return crc32(fine.encode()) % _SHAPES, crc32(f" {rough}".encode()) % _SHAPES


@lru_cache(maxsize=65_536)
def _size(word: str) -> float:
    """Roughly how large an amount is. A run of digits alone is more often a code."""
    found = re.fullmatch(r"(\d[\d.,]{0,20}?)(?:[.,](\d\d))?", word)
    return (
        float(re.sub(r"\D", "", found[1]) + "." + (found[2] or "")) if found and not word.isdigit() else 0.0
    )
