"""A word as a reader finds it, and turning a page's words so that their lines run level."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import cos, radians, sin
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

ASCENT, DESCENT = 0.95, 0.3  # how far a word's box reaches from its baseline, in multiples of its size

_SAME_DIRECTION = 8  # degrees
_MOST_BEND = 4  # degrees by which a line of a photo may differ from the page's direction
_WATERMARK = 3  # times the usual size
_LEAST_LINES = 5  # from which to tell a bend

_Place = TypeVar("_Place", float, NDArray[np.float64])


class Word(NamedTuple):
    """Places are on the page as it is displayed, from its top left corner, in any one unit."""

    units: tuple[str, ...]  # its glyphs from left to right, or the whole word if that is readable as it is
    x: float  # the left end of its baseline
    y: float
    width: float
    size: float  # of its font
    angle: float = 0.0  # of its baseline, in degrees clockwise
    is_spaced: bool = True  # a space comes before it, however close the word before is
    confidence: float = 1.0
    angle_weight: float = 1.0  # OCR measures the angle well only on a long line

    @property
    def box(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom."""
        across, down = cos(radians(self.angle)), sin(radians(self.angle))
        xs = (self.x + ASCENT * self.size * down, self.x - DESCENT * self.size * down)
        ys = (self.y - ASCENT * self.size * across, self.y + DESCENT * self.size * across)
        dx, dy = self.width * across, self.width * down
        return min(xs) + min(dx, 0), min(ys) + min(dy, 0), max(xs) + max(dx, 0), max(ys) + max(dy, 0)

    def scaled(self, factor: float) -> "Word":
        x, y, width, size = (factor * length for length in self[1:5])
        return self._replace(x=x, y=y, width=width, size=size)


class PageFrame(NamedTuple):
    """Coordinates in which the lines of a page run level."""

    angle: float
    # In a photo that was taken at a slant, the lines fan out. Their slope is `slope + fan * y`.
    slope: float = 0.0
    fan: float = 0.0
    middle: float = 0.0

    def from_page(self, x: _Place, y: _Place) -> tuple[_Place, _Place]:
        across, down = cos(radians(self.angle)), sin(radians(self.angle))
        x, y = x * across + y * down, y * across - x * down
        return x, y - (self.slope + self.fan * y) * (x - self.middle)

    def to_page(self, x: _Place, y: _Place) -> tuple[_Place, _Place]:
        across, down = cos(radians(self.angle)), sin(radians(self.angle))
        y = (y + self.slope * (x - self.middle)) / (1 - self.fan * (x - self.middle))
        return x * across - y * down, x * down + y * across


def in_layers(words: Sequence[Word]) -> tuple[list[Word], list[Word]]:
    """The text, and any watermark: very large words that lie across it."""
    least = _WATERMARK * float(np.median([word.size for word in words] or [0]))
    large, small = (
        [word for word in words if word.size > least],
        [word for word in words if word.size <= least],
    )
    if large:
        left, top, right, bottom = np.array([word.box for word in small]).T
        x, y = (left + right) / 2, (top + bottom) / 2
        # A word's box has room above and below its letters, in which the line under a title may stand.
        inner = ((word, *word.box[::2], word.y - 0.7 * word.size) for word in large)
        sizes = {
            word.size for word, x0, x1, y0 in inner if ((x0 < x) & (x < x1) & (y0 < y) & (y < word.y)).any()
        }
        large = [word for word in large if word.size in sizes]
    marked = {*map(id, large)}
    return [word for word in words if id(word) not in marked], large


def by_direction(words: Sequence[Word]) -> Iterator[tuple[PageFrame, list[Word]]]:
    """The main text first, and then what runs along a margin or across the page."""
    while words:
        letters: Counter[float] = Counter()
        for word in words:
            letters[word.angle] += sum(map(len, word.units))
        angle = main_angle(list(letters), list(letters.values()))
        offsets = turn([word.angle for word in words], angle)
        is_near = np.abs(offsets) <= _SAME_DIRECTION
        near = [word for word, chosen in zip(words, is_near, strict=True) if chosen]
        yield _frame(near, angle, offsets[is_near]), near
        words = [word for word, chosen in zip(words, is_near, strict=True) if not chosen]


def turn(angles: ArrayLike, start: float, period: int = 360) -> NDArray[np.float64]:
    """The shortest turn from `start` to each angle."""
    return np.asarray((np.subtract(angles, start) + period / 2) % period - period / 2, float)


def main_angle(angles: Sequence[float], weights: Sequence[float], period: int = 360) -> float:
    """The weighted median of the largest group of like angles."""
    heft = np.asarray(weights, float)
    rough = max(
        sorted({round(angle) for angle in angles}),
        key=lambda candidate: heft[np.abs(turn(angles, candidate, period)) <= _SAME_DIRECTION].sum(),
    )
    offsets = turn(angles, rough, period)
    order = [at for at in np.argsort(offsets) if abs(offsets[at]) <= _SAME_DIRECTION]
    sums = np.cumsum(heft[order])
    return angles[int(order[np.searchsorted(sums, sums[-1] / 2)])]


def _frame(words: Sequence[Word], angle: float, offsets: NDArray[np.float64]) -> PageFrame:
    weights = np.array([word.angle_weight * word.width for word in words]) * (np.abs(offsets) <= _MOST_BEND)
    if len({*offsets[weights > 0]}) < _LEAST_LINES:
        return PageFrame(angle)
    x, y = PageFrame(angle).from_page(*np.array([(word.x, word.y) for word in words]).T)
    weights, slopes = weights / weights.sum(), np.tan(np.radians(offsets))
    centre, slope = weights @ y, weights @ slopes
    # The last term keeps a few lines that stand close together from deciding for the whole page.
    fan = weights @ ((y - centre) * slopes) / (weights @ (y - centre) ** 2 + (np.ptp(y) / 20) ** 2 + 1)
    return PageFrame(angle, float(slope - fan * centre), float(fan), float(x.mean()))
