"""The rules and shading of a table, as they show in a picture of its page."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from constrain.documents.layout.words import PageFrame

# Gives the page in shades of grey, and the pixels in a unit of length. It is called only when needed.
Picture: TypeAlias = Callable[[], tuple[NDArray[np.uint8], float]]

_PIECES = 12  # a rule is sought piece by piece, since that of a scan is not quite straight
_FAINTEST_EDGE, _FAINTEST_UPRIGHT = 6, 25  # in levels of grey, of 255


class PageImage:
    def __init__(self, picture: Picture, frame: PageFrame, is_mirrored: bool) -> None:
        self._picture, self._frame, self._sign = picture, frame, -1 if is_mirrored else 1

    def has_rule(self, left: float, top: float, right: float, bottom: float) -> bool:
        """Whether a line, or the edge of a shaded row, runs through this rectangle from side to side."""
        grey = self._sample(np.linspace(left, right, 15 * _PIECES), self._steps(top, bottom))
        if len(grey) < 3:
            return False
        shades = np.median(grey.reshape(len(grey), _PIECES, -1), 2)
        has_edge = np.abs(shades[2:] - shades[:-2]).max(0) >= _FAINTEST_EDGE
        return bool(has_edge.sum() >= _PIECES - 1)

    def has_upright(self, left: float, top: float, right: float, bottom: float) -> bool:
        """Whether a line runs through this rectangle from top to bottom."""
        grey = self._sample(self._steps(left, right), np.linspace(top, bottom, 12))
        if grey.shape[1] < 3:
            return False
        darker = np.minimum(grey[:, 1:], grey[:, :-1])  # a line may drift by a pixel
        return bool(darker.max(0).min() < np.median(grey) - _FAINTEST_UPRIGHT)

    def _steps(self, start: float, end: float) -> NDArray[np.float64]:
        return np.arange(start, end, 1 / self._picture()[1], dtype=float)

    def _sample(self, xs: NDArray[np.float64], ys: NDArray[np.float64]) -> NDArray[np.float64]:
        grey, scale = self._picture()
        x, y = self._frame.to_page(self._sign * xs[None, :], ys[:, None])
        rows, columns = (y * scale).astype(int), (x * scale).astype(int)
        return np.array(grey[rows.clip(0, grey.shape[0] - 1), columns.clip(0, grey.shape[1] - 1)], float)
