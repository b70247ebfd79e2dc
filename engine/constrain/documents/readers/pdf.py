"""PDF text, ordered by where its characters stand. The order in which a file draws them is unreliable."""

import atexit
import re
from collections import defaultdict
from collections.abc import Iterator
from ctypes import c_double, c_ushort
from functools import partial
from itertools import groupby
from math import atan2, cos, degrees, hypot, radians, sin, sqrt
from threading import RLock
from typing import Any, NamedTuple
from unicodedata import category

import pypdfium2 as pdfium
from PIL import Image
from pypdfium2 import raw

from constrain.documents.readers.direction import has_right_to_left
from constrain.documents.readers.layout import Word, page_text
from constrain.documents.readers.pages import MOST_PIXELS, Page, content_of
from constrain.documents.reading import MEGA, Content, Reading, UnreadableError

_SCALE = 300 / 72  # dots per inch, over points per inch
_SYMBOL = re.compile(r"^\ufffd(?= )", re.MULTILINE)  # a bullet from a font of symbols
_STAMP = 400  # a scan may carry this many characters from a scanner or a signing service
_SMALLEST_SCAN = 0.06  # as a share of the page; logos and portraits are smaller
# Gaps that end a word, in heights of the letters. In Arabic, PDFium puts spaces in the wrong places.
_APART, _TOUCHING = 0.5, 0.2
_LAM, _ALEFS = "\u0644", "\u0627\u0622\u0623\u0625"

# PDFium serves one thread at a time, and must not be shut down under one that is reading ahead.
_pdfium_in_use = RLock()
atexit.register(_pdfium_in_use.acquire)


class _Glyph(NamedTuple):
    text: str
    left: float
    right: float
    baseline: float
    size: float


def read(data: bytes, reading: Reading) -> Content:
    with _pdfium_in_use:
        try:
            document = pdfium.PdfDocument(data)
        except pdfium.PdfiumError as error:
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise UnreadableError("encrypted", "it needs a password; save a copy without one") from None
            raise
        document.init_forms()
        count = len(document)
    try:
        return content_of(count, partial(_page, document, reading), reading)
    finally:
        with _pdfium_in_use:
            document.close()


def _page(document: Any, reading: Reading, number: int) -> Page:
    with _pdfium_in_use:
        page = document[number]
        typed = list(_typed_notes(page))
        if raw.FPDFPage_GetAnnotCount(page):  # form values join the page's text only when it is flattened
            raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
            page.close()
            page = document[number]
        by_angle = _glyphs(text_page := page.get_textpage())
        images = list(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
        pixels = max((width * height for width, height in (i.get_px_size() for i in images)), default=0)
        area, is_blank = page.get_width() * page.get_height(), not raw.FPDFPage_CountObjects(page)
        bare = sum(_bare_share(image.get_bounds(), text_page, area) for image in images)
        page.close()
    # The main text first, and then what runs along a margin or across the page.
    text = "\n\n".join(
        page_text(_words(glyphs)) for glyphs in sorted(by_angle, key=len, reverse=True)
    ).strip()
    is_garbled = text.count("\ufffd") * 4 > len(text)  # its fonts do not say which letters they draw
    is_scan = not is_blank and (not text or is_garbled or bare > _SMALLEST_SCAN)
    text = "\n".join([text, *(note for note in typed if note.split()[0] not in text)])

    def picture() -> Image.Image:
        reading.check_limit("max_megapixels", pixels / MEGA, "megapixels")
        with _pdfium_in_use:
            page = document[number]
            bitmap = page.render(scale=min(_SCALE, sqrt(MOST_PIXELS / area)))
            image: Image.Image = bitmap.to_pil().convert("RGB")
            bitmap.close()
            page.close()
        return image

    return Page("" if is_garbled else _SYMBOL.sub("•", text), is_scan, picture)


def _bare_share(bounds: tuple[float, float, float, float], text_page: Any, area: float) -> float:
    """The share of the page that an image covers, if it has hardly any text over it. Otherwise 0."""
    share = (bounds[2] - bounds[0]) * (bounds[3] - bounds[1]) / area
    return share if share > 0.005 and len(text_page.get_text_bounded(*bounds)) < _STAMP * share else 0.0


def _typed_notes(page: Any) -> Iterator[str]:
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        note = raw.FPDFPage_GetAnnot(page, index)
        size = raw.FPDFAnnot_GetStringValue(note, b"Contents", None, 0)
        raw.FPDFAnnot_GetStringValue(note, b"Contents", buffer := (c_ushort * (size // 2))(), size)
        text = bytes(buffer).decode("utf-16-le", "replace").replace("\0", "").strip()
        if text and raw.FPDFAnnot_GetSubtype(note) == raw.FPDF_ANNOT_FREETEXT:
            yield text
        raw.FPDFPage_CloseAnnot(note)


def _glyphs(page: Any) -> list[list[_Glyph]]:
    """The glyphs, grouped by the angle of their text, each group rotated to be level."""
    by_angle: dict[int, list[_Glyph]] = defaultdict(list)
    matrix, x, y, angle = raw.FS_MATRIX(), c_double(), c_double(), 0
    for index in range(page.count_chars()):
        text = chr(raw.FPDFText_GetUnicode(page, index))
        if text.isspace():
            by_angle[angle].append(_Glyph(" ", 0, 0, 0, 0))
            continue
        if raw.FPDFText_IsHyphen(page, index) == 1:
            text = "-"
        elif category(text) in ("Cc", "Co") or raw.FPDFText_HasUnicodeMapError(page, index) == 1:
            text = text if text.isprintable() and text.isascii() else "\ufffd"
        raw.FPDFText_GetMatrix(page, index, matrix)
        raw.FPDFText_GetCharOrigin(page, index, x, y)
        angle = round(degrees(atan2(matrix.b, matrix.a)) / 15) * 15 % 360
        across, up = cos(radians(angle)), sin(radians(angle))
        x0, y0, x1, y1 = page.get_charbox(index, loose=True)
        left, right = sorted((x0 * across + y0 * up, x1 * across + y1 * up))
        height = abs((y1 - y0) * across - (x1 - x0) * up) or 1.0
        size = raw.FPDFText_GetFontSize(page, index) * hypot(matrix.c, matrix.d)
        size = size if height / 4 < size < height * 4 else height  # a Type 3 font has its own units
        by_angle[angle].append(_Glyph(text, left, right, x.value * up - y.value * across, size))
    return list(by_angle.values())


def _words(glyphs: list[_Glyph]) -> Iterator[Word]:
    is_mixed = has_right_to_left("".join(glyph.text for glyph in glyphs))
    for run, follows_space in _runs(glyphs, _TOUCHING if is_mixed else _APART):
        units = _as_drawn(run) if is_mixed else ["".join(glyph.text for glyph in run)]
        # Characters beyond the basic plane may come in two halves.
        whole = (unit.encode("utf-16", "surrogatepass").decode("utf-16", "replace") for unit in units)
        _, _, _, baseline, size = max(run, key=lambda glyph: glyph.size)
        left, right = min(glyph.left for glyph in run), max(glyph.right for glyph in run)
        yield Word(tuple(whole), left, right, baseline, size, follows_space and not is_mixed)


def _runs(glyphs: list[_Glyph], widest_gap: float) -> Iterator[tuple[list[_Glyph], bool]]:
    """Glyphs that are drawn one after another and stand together, and whether a space came before them."""
    for is_space, group in groupby(glyphs, lambda glyph: glyph.text == " "):
        if is_space:
            continue
        first, *rest = group
        run, left, right, follows_space = [first], first.left, first.right, True
        for glyph in rest:
            gap, step = max(glyph.left - right, left - glyph.right), abs(glyph.baseline - run[0].baseline)
            if (gap > glyph.size * widest_gap or step > glyph.size / 2) and category(glyph.text) != "Mn":
                yield run, follows_space
                run, left, right, follows_space = [], glyph.left, glyph.right, False
            run.append(glyph)
            left, right = min(left, glyph.left), max(right, glyph.right)
        yield run, follows_space


def _as_drawn(run: list[_Glyph]) -> list[str]:
    """The glyphs from left to right. PDFium reverses some Arabic words and ligatures, but not others."""

    def place(glyph: _Glyph) -> float:
        return (glyph.left + glyph.right) / 2 if category(glyph.text) == "Mn" else glyph.right

    units: list[str] = []
    for _, ligature in groupby(sorted(run, key=place), lambda glyph: (glyph.left, glyph.right)):
        letters = [glyph.text for glyph in ligature]
        is_lam_alef = len(letters) == 2 and letters[0] == _LAM and letters[1] in _ALEFS
        units += reversed(letters) if is_lam_alef else letters
    if len(units) > 1 and category(units[-1]) == "Mn":  # a vowel sign that overhangs the first letter
        units[-2:] = reversed(units[-2:])
    return units
