"""Helping Tesseract with tables: it takes their rules for pictures, and drops the text between them."""

from collections.abc import Sequence
from statistics import median
from typing import Any

import cv2
import numpy as np
from PIL import Image

from constrain.documents.layout.words import Word

_SHORTEST_RULE = 0.06  # as a share of the page's longer side
_THICKEST_RULE = 0.003


def without_rules(picture: Image.Image) -> Image.Image:
    grey, side = np.array(picture), max(picture.size)
    ink, long, thick = _ink(grey), int(side * _SHORTEST_RULE) + 1, int(side * _THICKEST_RULE) + 2
    solid = _opened(ink, thick, thick)  # such as a dark band under white text
    thin = cv2.dilate(ink & ~solid, np.ones((2, 2), np.uint8))
    rules = cv2.dilate(_opened(thin, 1, long) | _opened(thin, long // 2 + 1, 1), np.ones((3, 3), np.uint8))
    grey[rules > 0] = np.median(grey)
    return Image.fromarray(grey)


def uncovered(picture: Image.Image, words: Sequence[Word]) -> tuple[Image.Image, float]:
    """A picture of only the marks of a letter's size that no word covers, and their share of all such ink."""
    grey, covered = np.asarray(picture), np.zeros(picture.size[::-1], bool)
    for left, top, right, bottom in np.array([word.box for word in words], int).clip(0):
        covered[top:bottom, left:right] = True
    size = median([word.size for word in words] or [0])
    count, marks, found, _ = cv2.connectedComponentsWithStats(_ink(grey))
    is_new = np.bincount(marks[covered], minlength=count) == 0
    is_small = (found[:, 3] < 2 * size) & (found[:, 2] < 6 * size)
    areas = found[:, 4] * (is_small & (found[:, 3] > size / 3))
    is_kept = cv2.dilate((is_new & is_small)[marks].astype(np.uint8), np.ones((3, 3), np.uint8)) > 0
    return Image.fromarray(np.where(is_kept, grey, 255).astype(np.uint8)), areas[is_new].sum() / max(
        areas.sum(), 1
    )


def _ink(grey: Any) -> Any:
    return cv2.adaptiveThreshold(grey, 255, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, 51, 30)


def _opened(ink: Any, height: int, width: int) -> Any:
    """The ink into which a rectangle of this size fits."""
    return cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones((height, width), np.uint8))
