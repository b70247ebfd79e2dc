"""What becomes of each page of a PDF or an image: its own text, OCR, or a picture for the model."""

from collections.abc import Callable
from io import BytesIO
from typing import NamedTuple

from PIL import Image

from constrain.documents.parts import PAGE_BREAK
from constrain.documents.readers.ocr import recognise
from constrain.documents.reading import Content, Reading, UnreadableError

_LONGEST_SIDE = 2048  # pixels; models shrink a larger picture anyway


class Page(NamedTuple):
    text: str
    is_scan: bool  # it shows something that its text does not cover
    picture: Callable[[], Image.Image]


def content_of(count: int, page_at: Callable[[int], Page], reading: Reading) -> Content:
    reading.check_limit("max_pages", count, "pages")
    texts, pictures, unread = [], [], []
    for number in range(count):
        text, is_scan, picture = page_at(number)
        if reading.ocr == "always" or (is_scan and reading.ocr == "auto" and not reading.pictures):
            text = recognise(picture(), reading.ocr_lang) or text
        elif is_scan:
            unread.append(f"page {number + 1} is a scan, and OCR is off")
        texts.append(text)
        if reading.pictures:
            pictures.append(_encoded(picture()))
    whole = "".join(f"{text}\n{PAGE_BREAK}" for text in texts)
    if pictures:  # the text of only some pages would ground values in those alone
        return Content("" if unread or not whole.strip() else whole, tuple(pictures))
    if not whole.strip():
        raise UnreadableError(
            "no_text",
            "it has no text of its own, and OCR is off; try --ocr auto"
            if reading.ocr == "never"
            else f"no text was found in it with --ocr-lang {reading.ocr_lang}; a photo needs a vision model",
        )
    return Content(whole, unread=tuple(unread))


def _encoded(picture: Image.Image) -> bytes:
    picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    file = BytesIO()
    picture.save(file, "JPEG", quality=95)
    return file.getvalue()
