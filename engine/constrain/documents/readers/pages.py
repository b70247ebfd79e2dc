"""What becomes of each page of a PDF or an image: its own words, OCR, or a picture for the model."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from hashlib import sha256
from io import BytesIO
from math import sqrt
from typing import NamedTuple

import numpy as np
import zxingcpp
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from constrain.documents.invoices.codes import invoice_in_code
from constrain.documents.invoices.data import InvoiceData
from constrain.documents.layout.order import PageContent, laid_out
from constrain.documents.layout.words import Word
from constrain.documents.ocr.engines import can_read_vietnamese, engine_for, recognise
from constrain.documents.ocr.scan import OcrResult
from constrain.documents.page_model import PAGE_BREAK, Layout, PagedFile
from constrain.documents.reading import Content, ReadOptions, UnreadableError, install_hint

_OCR_PIXELS = 25_000_000  # more does not help
_RULE_PIXELS = 2_000_000  # enough to see a table's rules
_CODE_PIXELS = 9_000_000  # an A4 page at 300 dots per inch
_LONGEST_SIDE = 2048  # pixels; models shrink a larger picture anyway
# Shares of a page. Pictures that cover less than the first may be logos, and less than the second, photos.
_ORNAMENT, _ILLUSTRATED = 0.06, 0.4
_COVERED = 0.3  # of a word's box


class Page(NamedTuple):
    size: tuple[float, float]
    picture: Callable[[int], Image.Image]  # with at most so many pixels
    words: Sequence[Word] = ()
    ticks: Sequence[Word] = ()  # a form's boxes, which OCR tells no better
    scanned: float = 1.0  # the share of the page that may show more than its own words say
    struck: Sequence[Word] = ()  # which OCR must not bring back
    doubts: Sequence[str] = ()  # marks that may change what the words say
    code_picture: Callable[[int], Image.Image] | None = None  # if it may show a QR code


def content_of(
    suffix: str, data: bytes, count: int, page_at: Callable[[int], Page], reading: ReadOptions
) -> Content:
    reading.check_limit("max_pages", count, "pages")
    digest, pictures, unread = sha256(data).hexdigest(), [], []
    codes: list[list[InvoiceData]] = []

    def prints() -> Iterator[PageContent]:
        for number in range(count):
            page = page_at(number)
            words, cause = _words_of(page, f"{digest} {number}", reading)
            unread.extend([f"page {number + 1}{cause}"] if cause else [])
            if page.doubts and not reading.pictures:  # a model that sees the page judges for itself
                more = f" (and {len(page.doubts) - 1} more such marks)" * (len(page.doubts) > 1)
                unread.append(f"page {number + 1}: {page.doubts[0]}{more}")
            pictures.extend([_encoded(page.picture(_OCR_PIXELS))] if reading.pictures else [])
            codes.append(_codes_on(page))
            yield PageContent(_over(page.ticks, words), page.size, cache(partial(_grey, page)))

    # These layouts have their page numbers already, so `Content.joined` would not do.
    texts, layouts, invoices, length = [], [], list[InvoiceData](), 0
    for number, (text, layout) in enumerate(laid_out(prints())):
        texts.append(f"{text}\n{PAGE_BREAK}")
        layouts.append(layout.moved(length))
        invoices += (code._replace(span=(length, length + len(texts[-1]))) for code in codes[number])
        length += len(texts[-1])
    files = (PagedFile(suffix, data, range(1, count + 1)),)
    content = Content(
        "".join(texts), tuple(pictures), tuple(unread), Layout.joined(layouts), files, tuple(invoices)
    )
    if pictures:  # give all the text or none, or values could come only from the pages with text
        bare = Content("", content.pictures, files=files, invoices=content.invoices)
        return bare if unread or not content.layout else content
    if not content.layout:
        raise UnreadableError(
            "no_text",
            "it has no text of its own, and OCR is off; try --ocr auto"
            if reading.ocr == "never"
            else f"no text was found in it with --ocr-lang {reading.ocr_lang}; a photo needs a vision model",
        )
    return content


def _codes_on(page: Page) -> list[InvoiceData]:
    if not page.code_picture:
        return []
    try:
        picture = page.code_picture(_CODE_PIXELS)
    except UnreadableError:  # the page's own words can still be read
        return []
    found = zxingcpp.read_barcodes(
        picture, zxingcpp.BarcodeFormats(zxingcpp.QRCode), try_invert=False, text_mode=zxingcpp.Plain
    )
    return [invoice for code in found if (invoice := invoice_in_code(code.text))]


def _words_of(page: Page, key: str, reading: ReadOptions) -> tuple[Sequence[Word], str | None]:
    """Also what is left unread, as the end of a sentence that begins with the page's number."""
    if reading.ocr != "always" and not page.scanned:
        return page.words, None
    words, cause = _with_scan(page, key, reading)
    return words, cause if page.scanned > _ORNAMENT or reading.ocr == "always" else None


def _with_scan(page: Page, key: str, reading: ReadOptions) -> tuple[Sequence[Word], str | None]:
    if reading.ocr == "never" or (reading.ocr == "auto" and reading.pictures):
        return page.words, " has a scan, and OCR is off"

    is_illustrated = reading.ocr != "always" and page.scanned <= _ILLUSTRATED

    def read() -> OcrResult:
        picture = page.picture(_OCR_PIXELS)
        for word in (*page.words, *page.struck) if is_illustrated else ():  # which spares reading them again
            ImageDraw.Draw(picture).rectangle(word.scaled(picture.width / page.size[0]).box, "white")
        try:
            scan = recognise(picture, reading)
        except ImportError as error:  # the extra `pdf` has no OCR
            raise UnreadableError("missing_tool", install_hint(error, "images")) from error
        return OcrResult([]) if is_illustrated and not scan.words else scan

    try:
        key += f" {is_illustrated} {engine_for(reading)} {reading.ocr_lang} {can_read_vietnamese(reading)}"
        scan = reading.scans.get(key, read) if reading.scans and reading.ocr_cache else read()
    except UnreadableError as error:
        if not page.words or reading.ocr == "always":
            raise
        return page.words, f": {error}"
    found = uncovered([word.scaled(page.size[0]) for word in scan.words], page.struck)
    cause = scan.unread and f": {scan.unread}"
    return ((found or page.words) if reading.ocr == "always" else _over(page.words, found)), cause


def _over(upper: Sequence[Word], lower: Sequence[Word]) -> list[Word]:
    return [*upper, *uncovered(lower, upper)]


def uncovered(lower: Sequence[Word], upper: Sequence[Word]) -> list[Word]:
    if not upper:
        return list(lower)
    left, top, right, bottom = np.array([word.box for word in upper]).T

    def is_covered(box: tuple[float, float, float, float]) -> bool:
        width, height = (
            np.minimum(right, box[2]) - left.clip(box[0]),
            np.minimum(bottom, box[3]) - top.clip(box[1]),
        )
        return bool(width.clip(0) @ height.clip(0) > _COVERED * (box[2] - box[0]) * (box[3] - box[1]))

    return [word for word in lower if not is_covered(word.box)]


def shrinking(size: tuple[float, float], pixels: int) -> float:
    """The factor that leaves so many pixels."""
    return sqrt(pixels / (size[0] * size[1]))


def _grey(page: Page) -> tuple[NDArray[np.uint8], float]:
    picture = page.picture(_RULE_PIXELS)
    return np.asarray(picture.convert("L")), picture.width / page.size[0]


def _encoded(picture: Image.Image) -> bytes:
    picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    file = BytesIO()
    picture.save(file, "JPEG", quality=95)
    return file.getvalue()
