"""Columns of running text, as in a newspaper or a CV, which are read one after the other."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from statistics import median, quantiles

from constrain.documents.layout.page_image import PageImage
from constrain.documents.layout.phrases import LEVEL, Line, Phrase, lines_of, rules_between

_LEAST_LINES = 5
_LABEL_SPACING = 1.45
_PROSE_WORDS = 5  # words in a typical line of running text
_MOST_CUTS = 8  # how deeply columns may be nested
_TABLE_RULES = 3  # so many rules across both sides make them a table
_WORD = re.compile(r"[^\W\d_]{2,}")
_AMOUNT = re.compile(r"\d[.,٫]\d\d(?![\d.])")

_Sides = tuple[list[Phrase], list[Phrase]]


def in_columns(phrases: list[Phrase], page_image: PageImage, cuts: int = _MOST_CUTS) -> Iterator[list[Line]]:
    """Split the page at the longest gap between two columns of text, and then each piece likewise."""
    lines = lines_of(phrases)
    pairs = (pair for at in _edges(phrases) for pair in _beside(lines, at) if cuts and _are_columns(*pair))
    longest_first = sorted(pairs, key=lambda pair: -len(pair[0]) - len(pair[1]))
    sides = next((pair for pair in longest_first if not _is_ruled(pair, page_image)), None)
    if sides is None:
        yield from [lines] if lines else ()
        return
    inside = {*sides[0], *sides[1]}
    top = min(phrase.baseline for phrase in inside)
    above = [phrase for phrase in phrases if phrase not in inside and phrase.baseline <= top]
    below = [phrase for phrase in phrases if phrase not in inside and phrase.baseline > top]
    for piece in (above, *sides, below):
        yield from in_columns(piece, page_image, cuts - 1)


def are_level(some: Sequence[Line], others: Sequence[Line]) -> bool:
    """Whether most lines of the shorter side have a line of the other side at their own height."""
    fewer, more = sorted(([line[0] for line in side] for side in (some, others)), key=len)
    level = sum(any(abs(a.baseline - b.baseline) < LEVEL * a.size for b in more) for a in fewer)
    return level >= 0.6 * len(fewer)


def _edges(phrases: Sequence[Phrase]) -> list[float]:
    """Where a gap between columns might be: just outside where several phrases begin or end."""
    step = median([phrase.size for phrase in phrases] or [1]) / 2
    places = Counter(at for p in phrases for at in (p.left // step - 0.5, p.right // step + 1.5))
    return [at * step for at, times in places.most_common(40) if times > 1]


def _beside(lines: Sequence[Line], at: float) -> Iterator[_Sides]:
    """The phrases to the left and to the right of `at`, for each run of lines that does not cross it."""
    for crosses, stretch in groupby(lines, lambda line: any(p.left < at < p.right for p in line)):
        if not crosses:
            band = [phrase for line in stretch for phrase in line]
            yield [p for p in band if p.right <= at], [p for p in band if p.right > at]


def _is_ruled(sides: _Sides, page_image: PageImage) -> bool:
    return sum(rules_between(lines_of([*sides[0], *sides[1]]), page_image)[1:-1]) >= _TABLE_RULES


def _are_columns(left: list[Phrase], right: list[Phrase]) -> bool:
    """Both sides must be mostly words. Also, their lines must be long or must not line up."""
    if min(len(left), len(right)) < _LEAST_LINES:
        return False
    sides, lengths = [], []
    for side in (left, right):
        phrases = [phrase for phrase in side if sum(map(str.isalnum, phrase.text)) > 1]  # no bullets
        lines, texts = lines_of(phrases), [phrase.text for phrase in phrases]
        if len(lines) < _LEAST_LINES or len(texts) > 1.4 * len(lines) or not _is_text(lines):
            return False
        sides.append(lines)
        ended = sum(text[-1] in ".?:؟" for text in texts)
        begun = sum(text[0].isupper() for text in texts)
        runs_on = ended < 0.4 * len(texts) and begun < 0.8 * len(texts)
        lengths.append(median(len(_WORD.findall(text)) for text in texts) if runs_on else 0)
    close, wide = sorted(
        quantiles(b[0].baseline - a[0].baseline for a, b in pairwise(side))[0] for side in sides
    )
    if wide > _LABEL_SPACING * close:  # one side is labels, beside cells of several lines
        return False
    return min(lengths) >= _PROSE_WORDS or not are_level(*sides)


def _is_text(lines: Sequence[Line]) -> bool:
    """An amount with no word beside it belongs to a row that begins on the other side."""
    whole = "".join(phrase.text for line in lines for phrase in line)
    figures = (line for line in lines if all(phrase.is_figure for phrase in line))
    bare_amounts = sum(any(_AMOUNT.search(phrase.text) for phrase in line) for line in figures)
    return sum(map(str.isalpha, whole)) > 3 * sum(map(str.isdigit, whole)) and bare_amounts < 2
