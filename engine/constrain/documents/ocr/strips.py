"""Finding the lines of text in a picture, with RapidOCR's detector."""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files
from math import cos, radians, sin, sqrt
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from rapidocr import RapidOCR

from constrain.documents.layout.words import PageFrame, turn
from constrain.documents.ocr import THREADS

MODELS = files("rapidocr") / "models"

_FIRST_PIXELS, _MOST_PIXELS = 800_000, 5_000_000  # at which lines are sought
_SMALL_LINE, _GOOD_LINE = 20, 26  # heights in pixels; a page with small lines is searched again, larger
_MARGIN = 16  # pixels; it lets the detector find text at the very edge
_GRAIN = 12  # levels of grey. On a spotless white page, the detector may miss a lone line
_MOST_STRAYS = 200

Pixels = NDArray[np.uint8]


class Strip(NamedTuple):
    """The box around one line of text."""

    x: float  # its middle
    y: float
    length: float
    height: float
    angle: float  # of its reading direction, in degrees clockwise

    def turned(self, angle: float) -> "Strip":
        """The same box, read in the direction nearest to `angle`."""
        quarters = round(float(turn(angle, self.angle)) / 90)
        length, height = (self.height, self.length) if quarters % 2 else (self.length, self.height)
        return Strip(self.x, self.y, length, height, self.angle + 90 * quarters)

    def cut_from(self, pixels: Pixels) -> Any:
        size = np.maximum(np.round([self.length, self.height]), 1).astype(int)
        across, down = cos(radians(self.angle)), sin(radians(self.angle))
        rotation = np.array([[across, -down], [down, across]])
        matrix = np.column_stack([rotation, [self.x, self.y] - rotation @ (size - 1) / 2])
        flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(pixels, matrix, size.tolist(), flags=flags, borderMode=cv2.BORDER_REPLICATE)


def resized(pixels: Any, scale: float) -> Any:
    size = [max(round(scale * length), 1) for length in pixels.shape[1::-1]]
    return cv2.resize(pixels, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)


def strips_in(pixels: Pixels) -> list[Strip]:
    """Each with its longer side as its length."""
    area = pixels.shape[0] * pixels.shape[1]
    scale = min(sqrt(_FIRST_PIXELS / area), 3)
    strips = _strips_at(pixels, scale)
    small = float(np.quantile([strip.height for strip in strips], 0.2)) if strips else _GOOD_LINE / scale / 2
    closer = min(_GOOD_LINE / small, sqrt(_MOST_PIXELS / area), 3)
    return _strips_at(pixels, closer) if small * scale < _SMALL_LINE and closer > 1.2 * scale else strips


def _strips_at(pixels: Pixels, scale: float) -> list[Strip]:
    small = resized(pixels, scale)
    below, beside = (_MARGIN + -length % 32 for length in small.shape[:2])  # it takes only multiples of 32
    framed = cv2.copyMakeBorder(small, _MARGIN, below, _MARGIN, beside, cv2.BORDER_REPLICATE)
    grain = np.random.default_rng(0).integers(0, _GRAIN, (*framed.shape[:2], 1), np.uint8)
    boxes = _detector()(cv2.convertScaleAbs(framed, alpha=0.9) + grain).boxes
    corners = () if boxes is None else np.asarray((boxes - _MARGIN) / scale, np.float32)
    rectangles = map(cv2.minAreaRect, corners)
    strips = (
        Strip(x, y, side, other, angle) for (x, y), (side, other), angle in rectangles if side and other
    )
    return [strip if strip.length >= strip.height else strip.turned(strip.angle + 90) for strip in strips]


def strays_in(pixels: Pixels, known: Sequence[Strip], angle: float, height: float) -> Iterator[Strip]:
    """Marks of a letter's size that no `known` strip covers, though one stands in line with them.

    The detector often misses a lone digit in a table, or takes a column of them for one upright line.
    """
    scale = min(_GOOD_LINE / height, 1)
    grey = cv2.cvtColor(resized(pixels, scale), cv2.COLOR_BGR2GRAY)
    ink = cv2.adaptiveThreshold(
        grey, 1, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, 2 * _GOOD_LINE + 1, 30
    )
    covered = np.zeros_like(ink)
    for x, y, length, own_height, own_angle in known:
        corners = cv2.boxPoints(((scale * x, scale * y), (scale * length, scale * own_height), own_angle))
        cv2.fillConvexPoly(covered, corners.round().astype(np.int32), 1)
    frame, marks = PageFrame(angle), []
    rows = frame.from_page(*np.array([strip[:2] for strip in known]).T)[1]
    for left, top, across, down, _ in cv2.connectedComponentsWithStats(ink)[2][1:].tolist():
        width, tall = np.array((across, down) if abs(turn(angle, 0, 180)) < 45 else (down, across)) / scale
        if 0.35 * height < tall < 0.9 * height and width < 1.5 * height:
            x, y = frame.from_page((left + across / 2) / scale, (top + down / 2) / scale)
            if np.abs(rows - y).min() < 0.8 * height and not covered[top + down // 2, left + across // 2]:
                marks.append((x - width / 2, x + width / 2, y))
    runs: list[list[float]] = []
    for left, right, y in sorted(marks) if len(marks) <= _MOST_STRAYS else ():
        if run := next(
            (run for run in runs if left - run[1] < height / 2 and abs(y - run[2]) < height / 4), None
        ):
            run[1] = right
        else:
            runs.append([left, right, y])
    return (
        Strip(*frame.to_page((a + b) / 2, y), b - a + height / 3, 0.9 * height, angle) for a, b, y in runs
    )


@cache
def _detector() -> Any:
    unused = ("use_cls", "use_rec", "use_preprocess_img", "use_vertical_padding")
    return RapidOCR(
        params={f"Global.{name}": False for name in unused}
        | {
            "Global.log_level": "critical",
            "Det.model_path": str(MODELS / "PP-OCRv6_det_small.onnx"),
            "Det.limit_side_len": 32,  # so that it leaves the size as it is
            "Det.max_candidates": 100_000,  # by default it drops all lines after a thousand
            "EngineConfig.onnxruntime.intra_op_num_threads": max(THREADS // 2, 1),
            "EngineConfig.onnxruntime.enable_cpu_mem_arena": True,  # it halves the time
        }
    )
