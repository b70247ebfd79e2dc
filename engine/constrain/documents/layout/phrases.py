"""From words to phrases, and from phrases to printed lines."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from constrain.documents.layout.direction import as_read
from constrain.documents.layout.page_image import PageImage
from constrain.documents.layout.words import ASCENT, DESCENT, PageFrame, Word
from constrain.documents.page_model import Span

# Distances, in multiples of the font size.
LEVEL, PLAIN_SPACE, PARAGRAPH = 0.15, 0.38, 2.5
_TOUCHING, _WIDEST_SPACE, _SAME_LINE = 0.1, 1.0, 0.5

_WITH_UNIT = re.compile(r"\W*\d[\d.,]* ?\w+\.?")
_CODE_LETTERS = 3  # as in "EUR" or "Jan"


class _Placed(NamedTuple):
    word: Word
    left: float
    right: float
    baseline: float


@dataclass(eq=False)
class Phrase:
    """Words with no more than a space between them.

    On a right-to-left page, `left` and `right` are mirrored, so that reading always starts at the left.
    """

    placed: list[_Placed]
    page: int
    right_to_left: bool

    def __post_init__(self) -> None:
        left, right = self.placed[0].left, max(placed.right for placed in self.placed)
        self.left, self.right = (-right, -left) if self.right_to_left else (left, right)
        largest = max(self.placed, key=lambda placed: placed.word.size)
        self.baseline, self.size = largest.baseline, largest.word.size

    @property
    def text(self) -> str:
        return self.spelling[0]

    @cached_property
    def spelling(self) -> tuple[str, list[tuple[Span, Word]]]:
        """The text, and the span of each word in it."""
        units: list[str] = []
        owners: list[Word | None] = []
        for before, placed in pairwise([self.placed[0], *self.placed]):
            if units and (
                placed.word.is_spaced or placed.left - before.right >= _TOUCHING * placed.word.size
            ):
                units.append(" ")
                owners.append(None)
            units += placed.word.units
            owners += [placed.word] * len(placed.word.units)
        text, spans = "", list[tuple[Span, Word]]()
        for at, unit in as_read(units, self.right_to_left):
            if owner := owners[at]:
                start = spans.pop()[0][0] if spans and spans[-1][1] is owner else len(text)
                spans.append(((start, len(text) + len(unit)), owner))
            text += unit
        return text, spans

    @cached_property
    def is_figure(self) -> bool:
        """Whether it is a number, an amount, a date or a short code."""
        has_few_letters = sum(map(str.isalpha, self.text)) <= _CODE_LETTERS
        return any(map(str.isdigit, self.text)) and (has_few_letters or bool(_WITH_UNIT.fullmatch(self.text)))

    def cut(self, is_border: Callable[[float, float], bool]) -> Iterator["Phrase"]:
        """Its parts in reading order, if `is_border` holds for some of the gaps between its words."""
        gaps = [(before.right, after.left) for before, after in pairwise(self.placed)]
        gaps = [(-right, -left) for left, right in gaps] if self.right_to_left else gaps
        cuts = [at for at, gap in enumerate(gaps, 1) if is_border(*gap)]
        runs = (self.placed[start:end] for start, end in pairwise([0, *cuts, len(self.placed)]))
        parts = [Phrase(run, self.page, self.right_to_left) for run in runs] if cuts else [self]
        return reversed(parts) if self.right_to_left else iter(parts)

    def cut_at_rules(self, page_image: PageImage) -> Iterator["Phrase"]:
        """The cells of a ruled table may stand as close together as words do."""
        top, bottom = self.baseline - ASCENT * self.size, self.baseline + DESCENT * self.size
        least = PLAIN_SPACE * self.size
        return self.cut(
            lambda left, right: right - left > least and page_image.has_upright(left, top, right, bottom)
        )


Line: TypeAlias = list[Phrase]  # phrases at one height, in reading order


def phrases_of(words: Iterable[Word], frame: PageFrame, page: int, right_to_left: bool) -> list[Phrase]:
    runs: list[list[_Placed]] = []
    growing: list[list[_Placed]] = []
    for placed in _once_each(sorted(_level(words, frame), key=lambda placed: placed.left)):
        size = placed.word.size
        growing = [run for run in growing if placed.left - run[-1].right <= _WIDEST_SPACE * run[-1].word.size]
        run = min(growing, key=lambda run: abs(run[-1].baseline - placed.baseline), default=None)
        if run and abs(run[-1].baseline - placed.baseline) < _SAME_LINE * min(run[-1].word.size, size):
            run.append(placed)
        else:
            runs.append([placed])
            growing.append(runs[-1])
    return [Phrase(run, page, right_to_left) for run in runs]


def _level(words: Iterable[Word], frame: PageFrame) -> Iterator[_Placed]:
    for word in words:
        left, baseline = frame.from_page(word.x, word.y)
        yield _Placed(word, left, left + word.width, baseline)


def _once_each(words: Iterable[_Placed]) -> Iterator[_Placed]:
    """Some programs make bold by printing a word twice."""
    last: dict[tuple[str, ...], list[_Placed]] = defaultdict(list)
    for word in words:
        near = LEVEL * word.word.size
        same = last[word.word.units] = [
            other for other in last[word.word.units] if word.left - other.left < near
        ]
        if not any(abs(other.baseline - word.baseline) < near for other in same):
            same.append(word)
            yield word


def lines_of(phrases: Iterable[Phrase]) -> list[Line]:
    lines: list[Line] = []
    for phrase in sorted(phrases, key=lambda phrase: phrase.baseline):
        first = lines[-1][0] if lines else None
        if first and phrase.baseline - first.baseline < _SAME_LINE * min(phrase.size, first.size):
            lines[-1].append(phrase)
        else:
            lines.append([phrase])
    return [sorted(line, key=lambda phrase: phrase.left) for line in lines]


def baseline_of(line: Line) -> float:
    return sum(phrase.baseline for phrase in line) / len(line)


def distance(upper: Line, lower: Line) -> float:
    """From one baseline to the next, in multiples of the font size."""
    return (baseline_of(lower) - baseline_of(upper)) / max(upper[0].size, lower[0].size)


def rules_between(lines: Sequence[Line], page_image: PageImage) -> list[bool]:
    """For the gap above each line, and that below the last, whether a rule runs across it."""
    left = min(line[0].left for line in lines)
    right = max(phrase.right for line in lines for phrase in line)
    tops = [baseline_of(line) - 0.6 * line[0].size for line in lines]
    bottoms = [baseline_of(line) + 0.1 * line[0].size for line in lines]
    margin = 1.6 * lines[0][0].size
    gaps = zip([tops[0] - margin, *bottoms], [*tops, bottoms[-1] + margin], strict=True)
    return [page_image.has_rule(left, top, right, bottom) for top, bottom in gaps]


def columns_of(
    phrases: Iterable[Phrase], known: Iterable[tuple[float, float]] = ()
) -> list[tuple[float, float]]:
    """The stretches of the page's width that the phrases and the `known` columns cover."""
    columns: list[tuple[float, float]] = []
    for left, right in sorted([*known, *((phrase.left, phrase.right) for phrase in phrases)]):
        if columns and left < columns[-1][1]:
            columns[-1] = columns[-1][0], max(right, columns[-1][1])
        else:
            columns.append((left, right))
    return columns


def touched(phrase: Phrase, columns: Sequence[tuple[float, float]]) -> list[int]:
    return [at for at, (left, right) in enumerate(columns) if phrase.left < right and left < phrase.right]
