"""Which OCR engine reads a page, and whether the page shows something that it did not read."""

from importlib.util import find_spec
from typing import TYPE_CHECKING

import numpy as np

from constrain.documents.layout.words import Word
from constrain.documents.ocr import tesseract
from constrain.documents.ocr.scan import OcrResult
from constrain.documents.ocr.vietnamese import is_vietnamese
from constrain.documents.reading import ReadOptions

if TYPE_CHECKING:
    from PIL import Image

# Tesseract's codes for the languages whose letters the models in RapidOCR's wheel know.
_RAPID_LANGUAGES = frozenset(
    """afr aze bos bre cat ces chi_sim chi_tra cos cym dan deu eng epo est eus fao fil fin fra fry gla gle
    glg hat hrv hun ind isl ita jav jpn lat lav lit ltz mlt mri msa nld nor oci pol por que ron slk slv spa
    sqi srp_latn sun swa swe tur uzb""".split()  # noqa: SIM905
)
_NO_VIETNAMESE = (
    "its Vietnamese has lost letters, which only Tesseract reads: "
    "`apt install tesseract-ocr-vie` or `brew install tesseract tesseract-lang`"
)
_LEAST_INK = 0.00015  # as a share of the page; a few words have more, and dust has less
_INK_CONTRAST = 50  # in levels of grey, of 255


def engine_for(reading: ReadOptions) -> str:
    if reading.ocr_engine != "auto":
        return reading.ocr_engine
    is_known = _RAPID_LANGUAGES.issuperset(reading.ocr_lang.split("+"))
    return "rapidocr" if is_known and (find_spec("rapidocr") or not tesseract.is_installed()) else "tesseract"


def check_engine(reading: ReadOptions) -> None:
    """Raises UnreadableError, saying what to install."""
    if engine_for(reading) == "tesseract":
        tesseract.check_languages(reading.ocr_lang)


def recognise(picture: "Image.Image", reading: ReadOptions) -> OcrResult:
    if engine_for(reading) == "tesseract":
        words, unread = tesseract.read(picture, reading.ocr_lang)
    else:
        from constrain.documents.ocr import rapid

        words, unread = rapid.read(picture)
        if is_vietnamese(unit for word in words for unit in word.units):
            words, unread = _in_vietnamese(picture, reading, words)
    if not words and not unread and _has_ink(picture):
        unread = "OCR found no text in it"
    return OcrResult([word.scaled(1 / picture.width) for word in words], unread)


def can_read_vietnamese(reading: ReadOptions) -> bool:
    return reading.ocr_engine == "auto" and tesseract.has_language("vie")


def _in_vietnamese(picture: "Image.Image", reading: ReadOptions, damaged: list[Word]) -> OcrResult:
    if not can_read_vietnamese(reading):
        return OcrResult(damaged, _NO_VIETNAMESE)
    scan = tesseract.read(picture, "vie")  # with English beside it, words lose their marks
    return scan if scan.words and not scan.unread else OcrResult(damaged, "OCR could not read its Vietnamese")


def _has_ink(picture: "Image.Image") -> bool:
    """Shrinking removes specks. The margin is left out, since a scanner may blacken it."""
    grey = np.asarray(picture.convert("L").reduce(max(picture.size) // 1000 + 1), float)
    down, across = (length // 25 for length in grey.shape)
    inner = grey[down : len(grey) - down, across : grey.shape[1] - across]
    return bool((np.abs(inner - np.median(inner)) > _INK_CONTRAST).mean() > _LEAST_INK)
