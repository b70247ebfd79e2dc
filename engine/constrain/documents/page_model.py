"""Where the words of a document's text stand on its pages."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Span = tuple[int, int]  # a half-open range of code points in a text

PAGE_BREAK = "\f"

_SPAN = [("start", "i4"), ("end", "i4")]
_EDGES = ("left", "top", "right", "bottom")
# Arrays, since a long PDF has a million words. The words of one printed line of a cell share their `line`.
WORD = np.dtype([*_SPAN, ("page", "i4"), ("line", "i4"), *((edge, "f4") for edge in _EDGES), ("read", "f4")])


class Box(NamedTuple):
    """A rectangle on a page as it is displayed, in shares of the page's width and height."""

    page: int  # from 1
    left: float
    top: float
    right: float
    bottom: float


class PagedFile(NamedTuple):
    """A PDF or a picture that some pages of a document come from."""

    suffix: str
    data: bytes
    pages: range  # their numbers in the document


@dataclass(frozen=True, eq=False)
class Layout:
    """The words, in the order of the text.

    A word's `read` is the chance that OCR has read it right. Its `page` is 0 if it has no place on one.
    """

    words: NDArray[np.void] = field(default_factory=lambda: np.empty(0, WORD))

    def __bool__(self) -> bool:
        return bool(len(self.words))

    @classmethod
    def joined(cls, parts: Iterable["Layout"]) -> "Layout":
        return cls(np.concatenate([layout.words for layout in (cls(), *parts)]))

    def moved(self, characters: int, pages: int = 0) -> "Layout":
        """The layout after so many characters and pages have been put before its text."""
        words = self.words.copy()
        words["start"] += characters
        words["end"] += characters
        words["page"] += pages * (words["page"] > 0)
        return Layout(words)

    def part(self, span: Span) -> "Layout":
        """The layout of a stretch of the text. Its pages keep their numbers."""
        words = Layout(_touching(self.words, span)).moved(-span[0]).words
        words["start"], words["end"] = words["start"].clip(0), words["end"].clip(None, span[1] - span[0])
        return Layout(words)

    def without_boxes(self) -> "Layout":
        words = self.words.copy()
        words["page"] = 0
        return Layout(words)

    def boxes(self, span: Span) -> tuple[Box, ...]:
        """A box for each printed line that the span touches."""
        boxes = []
        for (page, _), words in groupby(_touching(self.words, span).tolist(), lambda word: word[2:4]):
            left, top, right, bottom = zip(*(word[4:8] for word in words), strict=True)
            edges = (min(left), min(top), max(right), max(bottom))
            boxes += [Box(page, *(round(edge, 4) for edge in edges))] if page else []
        return tuple(boxes)

    def legibility(self, span: Span) -> float:
        """The chance that OCR has read all the words of the span right."""
        return float(_touching(self.words, span)["read"].prod())


def _touching(table: NDArray[np.void], span: Span) -> NDArray[np.void]:
    # numpy's own search would first copy the whole column.
    first = bisect_right(table["end"], span[0])
    return table[first : bisect_left(table["start"], span[1], first)]
