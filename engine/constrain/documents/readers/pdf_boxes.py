"""Tick boxes that a PDF only draws. Shapes and glyphs say where they may be, and the ink what they hold."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from constrain.documents.readers.pdf_shapes import CONTRAST, Bounds, Print, Shape
from constrain.documents.readers.pdf_words import UNKNOWN, Glyph, Glyphs, levelled

_SMALLEST, _LARGEST = 6, 22  # points; a bullet is smaller
_MOST = 1500  # on a page; more make a pattern
_MARKS = frozenset("xX×✓✔✕✖✗✘√•●■" + UNKNOWN)
# Shares of the inside that have ink.
_SPECK, _MARKED, _FULL = 0.02, 0.06, 0.97
_CORNERS = np.array([-0.5, 0.5])
_INKED = 100  # levels of grey from the paper's; less is a shade, as a field to be filled in has

_State = Literal["empty", "faint", "marked", "shaded", "full"]
_UNCLEAR = ("faint", "shaded")


class _Square(NamedTuple):
    bounds: Bounds
    is_plain: bool  # a square outline, or a ballot box. A circle or a "□" is as often an ornament
    is_glyph: bool = False

    @property
    def side(self) -> float:
        return self.bounds[2] - self.bounds[0]

    @property
    def centre(self) -> tuple[float, float]:
        return (self.bounds[0] + self.bounds[2]) / 2, (self.bounds[1] + self.bounds[3]) / 2

    def is_like(self, other: "_Square") -> bool:
        return abs(self.side / other.side - 1) < 0.1

    def is_in_line(self, other: "_Square") -> bool:
        return (
            self.is_like(other)
            and min(abs(a - b) for a, b in zip(self.centre, other.centre, strict=True)) < 2
        )


class _Box(NamedTuple):
    square: _Square
    state: _State
    has_tick: bool  # a glyph or a slanting stroke, which is no part of an icon
    inside: list[Glyph]
    direction: int
    label: Glyph  # the nearest on its line


def with_boxes_apart(
    glyphs: Glyphs, shapes: Sequence[Shape], page: Print
) -> tuple[Glyphs, Glyphs, list[str]]:
    """The glyphs that are outside the boxes, one for each box, and what is in doubt."""
    boxes, ticks, doubts = _without_keys([*_boxes(glyphs, shapes, page)], page), Glyphs(), []
    taken = set[int]()
    for box in boxes:
        square, is_empty = box.square, box.state == "empty"
        like = [other for other in boxes if other.square.is_like(square)]
        # Alone, a full square is a bullet or the key of a chart. Beside an empty one, it is an answer.
        has_opposite = any(
            (other.state == "empty") != is_empty and other.state not in _UNCLEAR for other in like
        )
        is_sure = has_opposite or box.has_tick or (is_empty and square.is_plain)
        if box.state in _UNCLEAR or not is_sure:
            is_doubt = (
                has_opposite
                if box.state == "shaded"
                else square.is_plain and box.state in ("faint", "marked")
            )
            doubts += [f"the box beside {_word_at(box, glyphs)!r} may be ticked"] * is_doubt
        elif not (square.is_glyph and square.is_plain and is_empty):  # the text has that one already
            middle, side = levelled(*square.centre, box.direction)[0], square.side
            tick = box.label._replace(
                text="☐" if is_empty else "☒", left=middle - side / 2, right=middle + side / 2
            )
            ticks.setdefault(box.direction, []).extend([tick, Glyph(" ")])
            taken.update(map(id, box.inside))
    rest = {direction: [g for g in run if id(g) not in taken] for direction, run in glyphs.items()}
    return rest if taken else glyphs, ticks, doubts


def _without_keys(boxes: list[_Box], page: Print) -> list[_Box]:
    """A form is ticked in one colour. Squares of several, and white ones among them, are a chart's key."""
    filled = [box.square for box in boxes if box.state in ("shaded", "full")]
    # Off the centre, where a solid box may have a light tick.
    colours = [np.median(page.colour(*_places(one, _CORNERS, _CORNERS[:, None])), (0, 1)) for one in filled]
    keys = [
        one
        for one, colour in zip(filled, colours, strict=True)
        if any(
            abs(colour - its).max() > CONTRAST and one.is_in_line(other)
            for other, its in zip(filled, colours, strict=True)
        )
    ]
    return [box for box in boxes if box.has_tick or not any(map(box.square.is_in_line, keys))]


def _boxes(glyphs: Glyphs, shapes: Sequence[Shape], page: Print) -> Iterator[_Box]:
    typed = (_Square(g.square, g.text == "☐", True) for run in glyphs.values() for g in run if g.square)
    if not (squares := _apart([*typed, *_squares(shapes)])):
        return
    letters = [(direction, glyph) for direction, run in glyphs.items() for glyph in run if glyph.size]
    if not letters:
        return
    directions, sizes = np.array([(direction, glyph.size) for direction, glyph in letters]).T
    xs, ys = np.array(
        [levelled((g.left + g.right) / 2, g.baseline - 0.35 * g.size, direction) for direction, g in letters]
    ).T
    strokes = np.array([shape.bounds for shape in shapes if _is_slanting(shape)]).reshape(-1, 4)
    everything = np.array([shape.bounds for shape in shapes]).reshape(-1, 4)
    for square in squares:
        (x, y), side = square.centre, square.side
        is_inside = (np.maximum(abs(xs - x), abs(ys - y)) < side / 2) & (sizes < 3 * side)
        inside = [letters[at][1] for at in np.flatnonzero(is_inside)]
        written = [glyph for glyph in inside if not glyph.square]
        off_line = abs(np.where(directions % 180 == 90, xs - x, ys - y))
        beside = np.flatnonzero(~is_inside & (off_line < 0.7 * side) & (sizes < 3 * side))
        if not len(beside) or any(glyph.text not in _MARKS for glyph in written):
            continue
        if not (found := _state(square, page)):
            continue
        if square.is_glyph and not written and not _has_near(square, everything):
            found = "empty"  # any ink is the glyph's own, or that of a font that stands in for its own
        has_tick = found == "marked" and bool(
            written or ((square.is_plain or square.is_glyph) and _has_near(square, strokes))
        )
        label = letters[beside[np.hypot(xs[beside] - x, ys[beside] - y).argmin()]]
        is_solid = found == "marked" and not has_tick and _is_solid(square, page)
        yield _Box(square, "full" if is_solid else found, has_tick, inside, *label)


def _has_near(square: _Square, bounds: np.ndarray) -> bool:
    return bool((np.abs(bounds - square.bounds).max(1, initial=0) < 0.8 * square.side).any())


def _squares(shapes: Sequence[Shape]) -> Iterator[_Square]:
    rules = defaultdict[tuple[int, int], list[Bounds]](list)
    for shape in shapes:
        left, bottom, right, top = shape.bounds
        if not _SMALLEST <= (width := right - left) <= _LARGEST or shape.is_image:
            continue
        if top - bottom < 1.5:
            rules[round(left), round(right)].append(shape.bounds)
        elif 0.8 < (top - bottom) / width < 1.25 and len(points := shape.points) > 3:
            area = sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in pairwise([*points, points[0]])) / 2
            share = abs(area) / width / (top - bottom)
            is_on_edges = all(min(x - left, right - x, y - bottom, top - y) < 0.1 * width for x, y in points)
            if is_on_edges and share > 0.95:
                yield _Square(shape.bounds, True)
            elif shape.is_curved and shape.is_stroked and 0.75 < share < 0.95:  # a letter would be filled
                yield _Square(shape.bounds, False)
    for same in rules.values():  # a box of four separate lines
        for (left, bottom, right, _), upper in pairwise(sorted({*same}, key=lambda bounds: bounds[1])):
            if 0.8 < (upper[3] - bottom) / (right - left) < 1.25:
                yield _Square((left, bottom, right, upper[3]), True)


def _apart(squares: Sequence[_Square]) -> list[_Square]:
    """Each once, without those in an unbroken row: the cells for a date's digits, a table or a rating."""
    if len(squares) > _MOST:
        return []
    kept: list[_Square] = []
    places = np.empty((len(squares), 3))
    for square in sorted(squares, key=lambda square: -square.side):
        if not (
            np.abs(places[: len(kept), :2] - square.centre).max(1, initial=0) < places[: len(kept), 2] / 2
        ).any():
            places[len(kept)] = *square.centre, square.side
            kept.append(square)
    x, y, side = places[: len(kept)].T
    across, down = abs(x - x[:, None]) / side, abs(y - y[:, None]) / side
    is_drawn = np.array([not square.is_glyph for square in kept], bool)
    touches = ((across < 1.6) & (down < 0.3)) | ((across < 0.3) & (down < 1.03) & is_drawn)
    return [square for square, count in zip(kept, touches.sum(0), strict=True) if count == 1]


def _is_slanting(shape: Shape) -> bool:
    """As a tick is, or one stroke of a cross."""
    if (
        shape.is_image
        or max(shape.bounds[2] - shape.bounds[0], shape.bounds[3] - shape.bounds[1]) > 2 * _LARGEST
    ):
        return False
    steps = [(abs(x1 - x0), abs(y1 - y0)) for (x0, y0), (x1, y1) in pairwise(shape.points)]
    slanting = sum(max(step) for step in steps if min(step) > 0.3 * max(step))
    return slanting > 0.7 * sum(map(max, steps))


def _places(square: _Square, across: np.ndarray, down: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """They count from its centre, and its edges are at 1."""
    x, y = square.centre
    return x + square.side / 2 * across, y + (square.bounds[3] - square.bounds[1]) / 2 * down


def _ink(
    square: _Square, page: Print, across: np.ndarray, down: np.ndarray, least: int = CONTRAST
) -> np.ndarray:
    turn = np.linspace(0, 2 * np.pi, 40)
    paper = np.median(page.grey(*_places(square, 1.6 * np.cos(turn), 1.6 * np.sin(turn))))
    grey = page.grey(*_places(square, across, down))
    return np.asarray((paper - grey if paper > 100 else grey - paper) > least)


def _state(square: _Square, page: Print) -> _State | None:
    """None if it does not show."""
    edge, middle, inner = (
        np.linspace(0.75, 1.15, 12),
        np.linspace(-0.2, 0.2, 5)[:, None],
        np.linspace(-0.5, 0.5, 15),
    )
    sides = ((edge, middle), (-edge, middle), (middle, edge), (middle, -edge))
    if not all(_ink(square, page, *side).any(1).all() for side in sides):
        return None
    share = _ink(square, page, inner, inner[:, None]).mean()
    if share >= _FULL:
        dark = _ink(square, page, inner, inner[:, None], _INKED).mean()
        return "shaded" if dark < _MARKED else "marked" if dark < _FULL else "full"
    return "empty" if share < _SPECK else "faint" if share < _MARKED else "marked"


def _is_solid(square: _Square, page: Print) -> bool:
    """With a light sign on it, as a logo has."""
    ring, along = np.array([-0.7, 0.7]), np.linspace(-0.7, 0.7, 15)[:, None]
    return bool(np.mean([_ink(square, page, ring, along), _ink(square, page, along, ring)]) > 0.7)


def _word_at(box: _Box, glyphs: Glyphs) -> str:
    run = glyphs[box.direction]
    at = run.index(box.label)
    before, after = (
        "".join(glyph.text for glyph in part) for part in (run[max(at - 20, 0) : at], run[at : at + 20])
    )
    return f"{before}|".split()[-1][:-1] + after.split()[0]
