"""The words of a PDF page, from where its glyphs stand. The order in which it draws them is unreliable."""

from collections import defaultdict
from collections.abc import Iterator
from ctypes import c_double, create_string_buffer
from itertools import groupby, pairwise
from math import atan2, cos, degrees, hypot, radians, sin
from statistics import median_low
from typing import Any, NamedTuple
from unicodedata import category

from pypdfium2 import raw

from constrain.documents.layout.direction import has_right_to_left
from constrain.documents.layout.marks import SYMBOL_CODES, symbol_of, with_ticks
from constrain.documents.layout.words import Word

UNKNOWN = "\ufffd"  # a glyph whose font does not say which letter it draws

# Gaps that end a word, in heights of the letters. In Arabic, PDFium puts spaces in the wrong places.
_APART, _TOUCHING = 0.5, 0.2
_WIDEST_SPACING = 0.22  # between the letters of a word; a narrow font's space is hardly wider
_GUESSED = "\t"  # stands for a space that PDFium has put in
_SQUARES = frozenset("☐□▢◻❏❐❑❒")
_TURNS = {angle: (cos(radians(angle)), sin(radians(angle))) for angle in range(0, 360, 15)}
_LAM, _ALEFS = "\u0644", "\u0627\u0622\u0623\u0625"


class Display(NamedTuple):
    """Maps a page's own coordinates, which count upwards, to those of the page as it is displayed."""

    crop: tuple[float, float, float, float]
    rotation: int

    def point(self, x: float, y: float) -> tuple[float, float]:
        left, bottom, right, top = self.crop
        distances = (x - left, top - y, right - x, y - bottom)  # from each edge, clockwise
        return distances[-(self.rotation // 90)], distances[(1 - self.rotation // 90) % 4]


class Glyph(NamedTuple):
    text: str
    left: float = 0
    right: float = 0
    baseline: float = 0
    size: float = 0
    angle: float = 0
    square: tuple[float, float, float, float] | None = None  # the bounds of an empty box, on the page


Glyphs = dict[int, list[Glyph]]  # by the rough direction of their text, each group rotated to be level


def levelled(x: Any, y: Any, direction: int) -> tuple[Any, Any]:
    """From the page to a glyph's left and baseline, and also back. It takes numbers or arrays."""
    across, up = _TURNS[direction]
    return x * across + y * up, x * up - y * across


def words_of(by_direction: Glyphs, display: Display) -> Iterator[Word]:
    for direction, spaced in by_direction.items():
        glyphs = [*_with_true_spaces(spaced)]
        is_mixed = has_right_to_left("".join(glyph.text for glyph in glyphs))
        for run, follows_space in _runs(glyphs, _TOUCHING if is_mixed else _APART):
            units = _as_drawn(run) if is_mixed else ["".join(glyph.text for glyph in run)]
            baseline, size, angle = max(run, key=lambda glyph: glyph.size)[3:6]
            left, right = min(glyph.left for glyph in run), max(glyph.right for glyph in run)
            x, y = display.point(*levelled(left, baseline, direction))
            angle, is_spaced = display.rotation - angle, follows_space and not is_mixed
            yield Word(tuple(map(_readable, units)), x, y, right - left, size, angle, is_spaced)


def _readable(unit: str) -> str:
    if unit.isascii():
        return unit
    # Characters beyond the basic plane may come in two halves.
    return with_ticks(unit.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))


def glyphs_on(page: Any) -> Glyphs:
    by_direction: Glyphs = defaultdict(list)
    matrix, x, y, direction = raw.FS_MATRIX(), c_double(), c_double(), 0
    for index in range(page.count_chars()):
        text = chr(raw.FPDFText_GetUnicode(page, index))
        if text.isspace():
            by_direction[direction].append(
                Glyph(_GUESSED if raw.FPDFText_IsGenerated(page, index) == 1 else " ")
            )
            continue
        if raw.FPDFText_IsHyphen(page, index) == 1:
            text = "-"
        elif text in SYMBOL_CODES and (symbol := symbol_of(_font_name(page, index), text)):
            text = symbol
        elif category(text) in ("Cc", "Co") or raw.FPDFText_HasUnicodeMapError(page, index) == 1:
            text = text if text.isprintable() and text.isascii() else UNKNOWN
        raw.FPDFText_GetMatrix(page, index, matrix)
        raw.FPDFText_GetCharOrigin(page, index, x, y)
        angle = round(degrees(atan2(matrix.b, matrix.a)), 2)
        direction = round(angle / 15) * 15 % 360
        across, up = _TURNS[direction]
        x0, y0, x1, y1 = page.get_charbox(index, loose=True)
        left, right = sorted((x0 * across + y0 * up, x1 * across + y1 * up))
        height = abs((y1 - y0) * across - (x1 - x0) * up) or 1.0
        size = raw.FPDFText_GetFontSize(page, index) * hypot(matrix.c, matrix.d)
        size = size if height / 4 < size < height * 4 else height  # a Type 3 font has its own units
        square = page.get_charbox(index) if text in _SQUARES else None
        glyph, earlier = (
            Glyph(text, left, right, x.value * up - y.value * across, size, angle, square),
            by_direction[direction],
        )
        earlier += [] if earlier and _is_shadow(glyph, earlier[-1]) else [glyph]
    return by_direction


def _font_name(page: Any, index: int) -> str:
    raw.FPDFText_GetFontInfo(page, index, name := create_string_buffer(128), len(name), None)
    return name.value.decode("latin-1")


def _is_shadow(glyph: Glyph, before: Glyph) -> bool:
    """The two letters of a ligature have exactly one place, and a shadow is a little off."""
    offset = hypot(glyph.left - before.left, glyph.baseline - before.baseline)
    return glyph.text == before.text and 0 < offset < min(
        _TOUCHING * glyph.size, (glyph.right - glyph.left) * 0.6
    )


def _with_true_spaces(glyphs: list[Glyph]) -> Iterator[Glyph]:
    """PDFium guesses spaces where a file has none, even between letters that are merely set wide."""
    places = [at for at, glyph in enumerate(glyphs) if not glyph.text.isspace()]
    gaps = [(glyphs[after].left - glyphs[at].right) / glyphs[at].size for at, after in pairwise(places)]
    for number, at in enumerate(places):
        if number and (between := glyphs[places[number - 1] + 1 : at]):
            usual = max(median_low(gaps[max(number - 4, 0) : number + 3]), 0)
            is_tight = -_APART < gaps[number - 1] < min(0.1 + 1.5 * usual, _WIDEST_SPACING)
            if not is_tight or any(character.text == " " for character in between):
                yield Glyph(" ")
        if number and _is_raised(glyphs[at], before := glyphs[places[number - 1]]):
            yield before._replace(text="^", left=before.right)
        yield glyphs[at]


def _is_raised(glyph: Glyph, before: Glyph) -> bool:
    """As the cents of a price may be, which would otherwise join its other digits."""
    rise, gap = (before.baseline - glyph.baseline) / before.size, (glyph.left - before.right) / before.size
    are_digits = glyph.text.isdecimal() and before.text.isdecimal()
    return are_digits and glyph.size < 0.9 * before.size and 0.15 < rise <= 0.5 and abs(gap) < 0.1


def _runs(glyphs: list[Glyph], widest_gap: float) -> Iterator[tuple[list[Glyph], bool]]:
    """Glyphs that are drawn one after another and stand together, and whether a space came before them."""
    for is_space, group in groupby(glyphs, lambda glyph: glyph.text == " "):
        if is_space:
            continue
        first, *rest = group
        run, left, right, follows_space = [first], first.left, first.right, True
        for glyph in rest:
            gap, step = max(glyph.left - right, left - glyph.right), abs(glyph.baseline - run[0].baseline)
            if (gap > glyph.size * widest_gap or step > max(glyph.size, run[0].size) / 2) and category(
                glyph.text
            ) != "Mn":
                yield run, follows_space
                run, left, right, follows_space = [], glyph.left, glyph.right, False
            run.append(glyph)
            left, right = min(left, glyph.left), max(right, glyph.right)
        yield run, follows_space


def _as_drawn(run: list[Glyph]) -> list[str]:
    """The glyphs from left to right. PDFium reverses some Arabic words and ligatures, but not others."""

    def place(glyph: Glyph) -> float:
        return (glyph.left + glyph.right) / 2 if category(glyph.text) == "Mn" else glyph.right

    units: list[str] = []
    for _, ligature in groupby(sorted(run, key=place), lambda glyph: (glyph.left, glyph.right)):
        letters = [glyph.text for glyph in ligature]
        is_lam_alef = len(letters) == 2 and letters[0] == _LAM and letters[1] in _ALEFS
        units += reversed(letters) if is_lam_alef else letters
    if len(units) > 1 and category(units[-1]) == "Mn":  # a vowel sign that overhangs the first letter
        units[-2:] = reversed(units[-2:])
    return units
