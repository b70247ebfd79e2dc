"""PDF: the words of each page, and whether it shows more than they say."""

import atexit
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from threading import RLock
from typing import Any

import pypdfium2 as pdfium
from PIL import Image
from pypdfium2 import raw

from constrain.documents.readers import e_invoice, suffix_by_content
from constrain.documents.readers.pages import Page, content_of, shrinking, uncovered
from constrain.documents.readers.pdf_boxes import with_boxes_apart
from constrain.documents.readers.pdf_forms import notes_on, strike_outs_on, ticks_on
from constrain.documents.readers.pdf_shapes import Print, may_draw_a_code, shapes_of
from constrain.documents.readers.pdf_struck import without_struck
from constrain.documents.readers.pdf_words import UNKNOWN, Display, glyphs_on, words_of
from constrain.documents.reading import MEGA, Content, ReadOptions, UnreadableError, read_as

_SCALE = 300 / 72  # dots per inch, over points per inch
_STAMP = 400  # a scan may carry this many characters from a scanner or a signing service
_SMALLEST_SCAN = 0.03  # as a share of the page; most logos are smaller
_OUTLINED_CURVES = 900  # points on curves, as in some fifty letters that are drawn as shapes
_LETTER_POINTS = 12  # fewer make a rule or a box
_DYNAMIC_FORM = "it is a dynamic XFA form, of which only the placeholder page can be read; print it to PDF"

# PDFium serves one thread at a time, and must not be shut down under one that is reading ahead.
_pdfium_in_use = RLock()
atexit.register(_pdfium_in_use.acquire)


def read(data: bytes, reading: ReadOptions) -> Content:
    with _opened(data) as document:
        with _pdfium_in_use:
            count, is_dynamic = len(document), document.get_formtype() == raw.FORMTYPE_XFA_FULL
            files = (document.get_attachment(at) for at in range(document.count_attachments()))
            attached = Content.joined([_attached(file, reading) for file in files])
        try:
            content = content_of(".pdf", data, count, partial(_page, document, reading), reading)
        except UnreadableError as error:
            if error.problem.code != "no_text" or not attached.invoices:
                raise
            return attached._replace(unread=(f"its pages: {error}", *attached.unread))
    form = [_DYNAMIC_FORM] if is_dynamic else []
    own = (one._replace(origin="attachment", span=(0, len(content.text))) for one in attached.invoices)
    return content._replace(
        unread=(*form, *content.unread, *attached.unread), invoices=(*own, *content.invoices)
    )


def _attached(file: Any, reading: ReadOptions) -> Content:
    """Only the XML of an e-invoice is read."""
    name, cause = file.get_name(), ""
    try:
        with read_as("an e-invoice"):
            if name.lower().endswith(".xml") and suffix_by_content(data := bytes(file.get_data())) == ".ubl":
                return e_invoice.read(data, reading)
    except UnreadableError as error:
        cause = f": {error}"
    return Content("", unread=(f"the attached file {name}{cause}",))


def picture_of(data: bytes, number: int, pixels: int, reading: ReadOptions) -> Image.Image:
    with _opened(data) as document:
        return _page(document, reading, number).picture(pixels)


@contextmanager
def _opened(data: bytes) -> Iterator[Any]:
    with _pdfium_in_use:
        try:
            document = pdfium.PdfDocument(data)
        except pdfium.PdfiumError as error:
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise UnreadableError("encrypted", "it needs a password; save a copy without one") from None
            raise
        if document.get_formtype() != raw.FORMTYPE_XFA_FULL:
            document.init_forms()
    try:
        yield document
    finally:
        with _pdfium_in_use:
            document.close()


def _page(document: Any, reading: ReadOptions, number: int) -> Page:
    with _pdfium_in_use:
        page = document[number]
        size, display = page.get_size(), Display(page.get_bbox(), page.get_rotation())
        ticks, notes = list(ticks_on(page, document.formenv, display)), list(notes_on(page, display))
        marked = list(strike_outs_on(page))
        if raw.FPDFPage_GetAnnotCount(page):  # form values join the page's text only when it is flattened
            page.set_mediabox(*display.crop)  # flattening would replace an inherited size with US Letter
            raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
            page.close()
            page = document[number]
        glyphs = glyphs_on(text_page := page.get_textpage())
        objects = list(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_PATH]))
        images = [image for image in objects if image.type == raw.FPDF_PAGEOBJ_IMAGE]
        pixels = max((width * height for width, height in (i.get_px_size() for i in images)), default=0)
        bare = sum(_bare_share(image.get_bounds(), text_page, size[0] * size[1]) for image in images)
        curves = sum(_curve_points(path) for path in objects if path.type == raw.FPDF_PAGEOBJ_PATH)
        shapes = [shape for drawn in objects for shape in shapes_of(drawn)] if glyphs else []
        is_blank = not raw.FPDFPage_CountObjects(page)
        may_have_code = not is_blank and (not glyphs or may_draw_a_code(objects, shapes))
        page.close()

    def picture(most_pixels: int, mode: str = "RGB") -> Image.Image:
        reading.check_limit("max_megapixels", pixels / MEGA, "megapixels")
        with _pdfium_in_use:
            page = document[number]
            bitmap = page.render(scale=min(_SCALE, shrinking(size, most_pixels)), grayscale=mode == "L")
            image: Image.Image = bitmap.to_pil().convert(mode)
            bitmap.close()
            page.close()
        return image

    printed = Print(picture, size, display)
    glyphs, boxes, box_doubts = with_boxes_apart(glyphs, shapes, printed)
    glyphs, gone, doubts = without_struck(glyphs, shapes, marked, printed)
    words, struck = list(words_of(glyphs, display)), list(words_of(gone, display))
    ticks += uncovered(list(words_of(boxes, display)), ticks)
    text = "".join(unit for word in words + struck for unit in word.units)
    is_garbled = text.count(UNKNOWN) * 4 > len(text)
    is_all_scan = not is_blank and (not text or is_garbled or curves > _OUTLINED_CURVES)
    scanned = 1.0 if is_all_scan else bare if bare > _SMALLEST_SCAN else 0.0
    # An unknown glyph that stands alone is a bullet from a font of symbols.
    words = [word._replace(units=("•",)) if word.units == (UNKNOWN,) else word for word in words]
    undrawn = [note for note in notes if "".join(note.units[0].split()) not in text]
    words = undrawn if is_garbled else words + undrawn
    doubts = [*dict.fromkeys(doubts + box_doubts)]
    code_picture = partial(picture, mode="L") if may_have_code else None  # grey is several times faster
    return Page(size, picture, words, ticks, scanned, struck, doubts, code_picture)


def _bare_share(bounds: tuple[float, float, float, float], text_page: Any, area: float) -> float:
    """The share of the page that an image covers, if it has hardly any text over it. Otherwise 0."""
    share = (bounds[2] - bounds[0]) * (bounds[3] - bounds[1]) / area
    return share if share > 0.005 and len(text_page.get_text_bounded(*bounds)) < _STAMP * share else 0.0


def _curve_points(path: Any) -> int:
    """Of a shape that might be a letter. A box with round corners has only twelve."""
    count = raw.FPDFPath_CountSegments(path)
    points = (raw.FPDFPath_GetPathSegment(path, at) for at in range(min(count, 5 * _OUTLINED_CURVES)))
    curved = (
        sum(raw.FPDFPathSegment_GetType(point) == raw.FPDF_SEGMENT_BEZIERTO for point in points)
        if count > _LETTER_POINTS
        else 0
    )
    return curved if curved > _LETTER_POINTS else 0
