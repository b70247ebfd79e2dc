"""Struck-out text in a PDF. The format has no such style, so a line is drawn over the letters."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from constrain.documents.readers.pdf_shapes import CONTRAST, Point, Print, Shape
from constrain.documents.readers.pdf_words import Glyph, Glyphs, levelled

# These are in multiples of the font's size.
_LOWEST, _HIGHEST = 0.15, 0.5  # above the baseline; an underline is below it, and an overline at 0.7 or more
_THICKEST = 0.2
_SPACE = 0.7
_OVERHANG = 1.5  # a table's rule runs on far beyond the letters that it crosses
_FLUSH, _ONE_SPACE = 0.12, 0.36  # by how much a line that the text's own style draws may miss its edge

_LEVEL = 1  # point by which the ends of a ruled line may differ
_FLAT = 0.4  # height over length, of a stroke by hand
_DASH, _LEAST_DASHES = 12, 3  # the longest in points, and how many make a dashed line
_WATERMARK = 3  # times the usual size
_UNBROKEN = 0.95  # the share of a line that has to show


class _Line(NamedTuple):
    left: float
    right: float
    top: float
    bottom: float
    is_ruled: bool  # straight and level
    gaps: tuple[tuple[float, float], ...] = ()  # between its dashes


class _Letters:
    """The glyphs of one direction, without the spaces."""

    def __init__(self, glyphs: Sequence[Glyph]) -> None:
        self.at = np.array([at for at, glyph in enumerate(glyphs) if glyph.size], int)
        places = np.array([glyphs[at][1:5] for at in self.at]).reshape(-1, 4)
        self.left, self.right, self.baseline, self.size = places.T
        self.middle = (self.left + self.right) / 2
        self._lowest, self._highest = (self.baseline - share * self.size for share in (_LOWEST, _HIGHEST))

    def crossed(self, line: _Line) -> NDArray[np.intp]:
        height = (line.top + line.bottom) / 2
        near = np.flatnonzero((self._highest < height) & (height < self._lowest))
        for left, right in line.gaps:  # a letter that just fills one stands between two that are struck out
            near = near[np.maximum(abs(self.left[near] - left), abs(self.right[near] - right)) > 0.2]
        return np.compress((line.left < self.middle[near]) & (self.middle[near] < line.right), near)

    def are_flush(self, line: _Line, crossed: NDArray[np.intp]) -> bool:
        """Whether the line ends with these letters, or with a space beside them.

        A line to sign on, or a chart's, may cross letters too, but it has a length of its own.
        """
        size = self.size[crossed].max()
        on_line = abs(self.baseline - self.baseline[crossed[0]]) < _SPACE * size
        ends = (
            (self.left[crossed].min() - line.left, self.right[on_line] - line.left),
            (line.right - self.right[crossed].max(), self.left[on_line] - line.right),
        )
        return all(
            -_FLUSH * size < beyond < _ONE_SPACE * size or abs(to_others).min() < _FLUSH * size
            for beyond, to_others in ends
        )


def without_struck(
    glyphs: Glyphs, shapes: Sequence[Shape], marked: Sequence[list[Point]], page: Print
) -> tuple[Glyphs, Glyphs, list[str]]:
    """What stands, what is struck out, and what is in doubt. `marked` has the corners of annotations."""
    standing, struck, doubts = Glyphs(), Glyphs(), list[str]()
    for direction, run in glyphs.items():
        letters, gone, doubtful = _Letters(run), set[int](), list[list[int]]()
        for line in (_line(corners, direction) for corners in marked):
            centre = letters.baseline - 0.3 * letters.size
            is_inside = (line.left < letters.middle) & (letters.middle < line.right)
            gone.update(letters.at[is_inside & (line.top < centre) & (centre < line.bottom)].tolist())
        for line in _with_dashes_joined(_lines(shapes, direction)):
            if not len(crossed := letters.crossed(line)):
                continue
            places, size = letters.at[crossed].tolist(), letters.size[crossed].max()
            start, end = letters.left[crossed].min(), letters.right[crossed].max()
            fits = max(start - line.left, line.right - end) < _OVERHANG * size
            if not any(run[at].text.isalnum() for at in places) and not fits:
                continue
            if not line.is_ruled:
                doubtful += [places] * bool(fits and len(places) > 1 and line.bottom - line.top < 1.5 * size)
            elif line.bottom - line.top < _THICKEST * size and _shows(
                line, start, end, size, direction, page
            ):
                if fits and letters.are_flush(line, crossed):
                    gone.update(places)
                elif size < _WATERMARK * np.median(letters.size):
                    doubtful.append(places)
        standing[direction] = _closed_up(run, letters, gone) if gone else run
        struck[direction] = [g for at, g in enumerate(run) if at in gone or not g.size] if gone else []
        texts = ("".join(g.text for g in run[at[0] : at[-1] + 1]) for at in doubtful if not gone >= {*at})
        doubts += (f"a line through {' '.join(text.split())[:40]!r} may strike it out" for text in texts)
    return standing, struck, doubts


def _closed_up(run: list[Glyph], letters: _Letters, gone: set[int]) -> list[Glyph]:
    """In a sentence, the glyph on the left takes up the gap, which would otherwise part two columns."""
    run, stands = run.copy(), ~np.isin(letters.at, [*gone])
    for is_gone, group in groupby(letters.at.tolist(), gone.__contains__):
        if not is_gone:
            continue
        stretch = [run[at] for at in group]
        start, end = min(glyph.left for glyph in stretch), max(glyph.right for glyph in stretch)
        reach = _SPACE * stretch[0].size
        on_line = stands & (abs(letters.baseline - stretch[0].baseline) < reach)
        before = np.flatnonzero(on_line & (letters.middle < start) & (start - letters.right < reach))
        if len(before) and (on_line & (letters.middle > end) & (letters.left - end < reach)).any():
            at = letters.at[before[letters.right[before].argmax()]]
            run[at] = run[at]._replace(right=end)
    return [glyph for at, glyph in enumerate(run) if at not in gone]


def _line(points: Sequence[Point], direction: int) -> _Line:
    xs, ys = zip(*(levelled(x, y, direction) for x, y in points), strict=True)
    return _Line(min(xs), max(xs), min(ys), max(ys), False)


def _lines(shapes: Sequence[Shape], direction: int) -> Iterator[_Line]:
    """Strokes, and the thin rectangles that many programs draw in their place."""
    for shape in shapes:
        line = _line(shape.points, direction)
        if (height := line.bottom - line.top) < _FLAT * (line.right - line.left):
            is_open = shape.points[0] != shape.points[-1]
            is_bar = not is_open and not shape.is_curved and len(shape.points) >= 4
            if is_bar or not shape.is_stroked or height < _LEVEL:
                yield line._replace(is_ruled=True)
            elif is_open:
                yield line


def _with_dashes_joined(lines: Iterable[_Line]) -> Iterator[_Line]:
    """Alone, each dash would strike out the one letter that it happens to cross."""
    rows = defaultdict[tuple[float, float], list[_Line]](list)
    for line in lines:
        if line.is_ruled and line.right - line.left < _DASH:
            rows[round(line.top, 1), round(line.bottom, 1)].append(line)
        else:
            yield line
    for row in rows.values():
        chains: list[list[_Line]] = []
        for dash in sorted({*row}):
            if chains and _goes_on(chains[-1], dash):
                chains[-1].append(dash)
            else:
                chains.append([dash])
        for chain in chains:
            gaps = tuple((one.right, other.left) for one, other in pairwise(chain))
            is_dashed = len(chain) >= _LEAST_DASHES
            yield from [chain[0]._replace(right=chain[-1].right, gaps=gaps)] if is_dashed else chain


def _goes_on(chain: Sequence[_Line], dash: _Line) -> bool:
    return dash.left - chain[-1].right < min(2.1 * max(one.right - one.left for one in chain[-2:]), _DASH / 2)


def _shows(line: _Line, start: float, end: float, size: float, direction: int, page: Print) -> bool:
    """A rule behind a heading is covered where the letters stand."""
    along = np.linspace(max(start, line.left) + 0.3, min(end, line.right) - 0.3, 200)
    for left, right in line.gaps:
        along = along[(along < left - 0.3) | (along > right + 0.3)]
    if not len(along):
        return False
    along = along[:, None]
    height = (line.top + line.bottom) / 2
    around = page.grey(*levelled(along, height + size * np.linspace(-0.6, 0.4, 11), direction))
    on_it = page.grey(*levelled(along, height + np.linspace(-0.3, 0.3, 3), direction))
    paper = np.bincount(around.astype(int).ravel()).argmax()
    return bool((np.abs(on_it - paper).max(1) > CONTRAST).mean() > _UNBROKEN)
