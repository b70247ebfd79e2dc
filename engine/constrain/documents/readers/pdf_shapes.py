"""The lines and shapes that a PDF page draws, and where it really shows ink. Places are the page's own."""

from collections.abc import Callable, Iterator
from ctypes import c_float, c_int
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image
from pypdfium2 import raw

from constrain.documents.readers.pdf_words import Display

CONTRAST = 40  # in levels of grey, of 255

_LUMA = np.array([0.299, 0.587, 0.114])
_MOST_POINTS = 2000  # a longer path is a drawing
_SCALE, _MOST_PIXELS = 3, 12_000_000  # the first is in pixels for each point
_CODE_POINTS = 300  # fewer cannot draw a QR code that holds an invoice
_MODULE_RUN = 30  # points; a longer bar is a table's rule
_SLIP_PIXELS = 400  # an image with shorter sides is a logo, unless it is square

Point = tuple[float, float]
Bounds = tuple[float, float, float, float]  # left, bottom, right and top


class Shape(NamedTuple):
    """One unbroken piece of a path, or the place of an image."""

    points: list[Point]  # with those that steer its curves
    bounds: Bounds
    is_stroked: bool = False
    is_curved: bool = False
    is_image: bool = False


def shapes_of(path: Any) -> Iterator[Shape]:
    """Of a path or an image."""
    matrix, holder = path.get_matrix(), path
    while holder := holder.container:
        matrix = matrix.multiply(holder.get_matrix())
    if path.type == raw.FPDF_PAGEOBJ_IMAGE:
        yield Shape([matrix.on_point(0, 0), matrix.on_point(1, 1)], matrix.on_rect(0, 0, 1, 1), is_image=True)
        return
    if (count := raw.FPDFPath_CountSegments(path)) > _MOST_POINTS:
        return
    fill, stroke, x, y = c_int(), c_int(), c_float(), c_float()
    raw.FPDFPath_GetDrawMode(path, fill, stroke)
    pieces: list[list[Point]] = []
    curved = set()
    for at in range(count):
        segment = raw.FPDFPath_GetPathSegment(path, at)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        if (kind := raw.FPDFPathSegment_GetType(segment)) == raw.FPDF_SEGMENT_MOVETO or not pieces:
            pieces.append([])
        elif kind == raw.FPDF_SEGMENT_BEZIERTO:
            curved.add(len(pieces))
        pieces[-1].append(matrix.on_point(x.value, y.value))
    for number, points in enumerate(pieces, 1):
        xs, ys = zip(*points, strict=True)
        yield Shape(points, (min(xs), min(ys), max(xs), max(ys)), bool(stroke.value), number in curved)


def may_draw_a_code(objects: list[Any], shapes: list[Shape]) -> bool:
    """Looking for a QR code takes a picture of the page, which would slow the reading of most."""
    for drawn in objects:
        if drawn.type == raw.FPDF_PAGEOBJ_IMAGE:
            short, long = sorted(drawn.get_px_size())
            if short >= _SLIP_PIXELS or (short > 20 and long < 1.3 * short):
                return True
        elif raw.FPDFPath_CountSegments(drawn) > _MOST_POINTS:
            return True
    modules = (
        len(points)
        for points, (left, bottom, right, top), _, is_curved, _ in shapes
        if not is_curved and (len(points) > 5 or max(right - left, top - bottom) < _MODULE_RUN)
    )
    return sum(modules) >= _CODE_POINTS


class Print:
    """The page as it is displayed. A shape may be clipped, covered or of the paper's colour."""

    def __init__(self, picture: Callable[[int], Image.Image], size: Point, display: Display) -> None:
        self._picture, self._size, self._display = picture, size, display

    @cached_property
    def _pixels(self) -> NDArray[np.uint8]:
        pixels = min(round(self._size[0] * self._size[1] * _SCALE**2), _MOST_PIXELS)
        return np.asarray(self._picture(pixels).convert("RGB"))

    def grey(self, x: ArrayLike, y: ArrayLike) -> NDArray[np.float64]:
        return np.asarray((self.colour(x, y) @ _LUMA).round())

    def colour(self, x: ArrayLike, y: ArrayLike) -> NDArray[np.float64]:
        """With one more axis, for red, green and blue."""
        height, width, _ = self._pixels.shape
        places: Any = np.broadcast_arrays(x, y)
        column, row = (
            np.multiply(at, width / self._size[0]).astype(int) for at in self._display.point(*places)
        )
        return np.asarray(self._pixels[row.clip(0, height - 1), column.clip(0, width - 1)], float)
