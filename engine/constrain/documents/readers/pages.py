"""What becomes of each page of a PDF or an image: its own text, OCR, or a picture for the model."""

from collections.abc import Callable
from io import BytesIO
from typing import NamedTuple

from PIL import Image

from constrain.documents.chunks import PAGE_BREAK
from constrain.documents.readers.ocr import recognise
from constrain.documents.reading import Content, Reading, UnreadableError

MOST_PIXELS = 25_000_000  # more does not help OCR
_LEAST_INK = 0.01  # a page with a larger share of dark pixels is not blank
_LONGEST_SIDE = 2048  # pixels; models shrink a larger picture anyway


class Page(NamedTuple):
    text: str
    is_scan: bool  # the page shows something that its own text does not cover
    picture: Callable[[], Image.Image]


def content_of(count: int, page_at: Callable[[int], Page], reading: Reading) -> Content:
    reading.check_limit("max_pages", count, "pages")
    texts, pictures, unread = [], [], []
    for number in range(count):
        text, is_scan, picture = page_at(number)
        if reading.ocr == "always":
            text = recognise(picture(), reading.ocr_lang) or text
        elif is_scan and reading.ocr == "auto" and not reading.pictures:
            text, cause = _with_ocr(text, picture, reading)
            unread += [f"page {number + 1}: {cause}"] if cause else []
        elif is_scan:
            unread.append(f"page {number + 1} has a scan, and OCR is off")
        texts.append(text)
        if reading.pictures:
            pictures.append(_encoded(picture()))
    whole = "".join(f"{text}\n{PAGE_BREAK}" for text in texts)
    if pictures:  # give all the text or none, or values could come only from the pages with text
        return Content("" if unread or not whole.strip() else whole, tuple(pictures))
    if not whole.strip():
        raise UnreadableError(
            "no_text",
            "it has no text of its own, and OCR is off; try --ocr auto"
            if reading.ocr == "never"
            else f"no text was found in it with --ocr-lang {reading.ocr_lang}; a photo needs a vision model",
        )
    return Content(whole, unread=tuple(unread))


def _with_ocr(own: str, picture: Callable[[], Image.Image], reading: Reading) -> tuple[str, str | None]:
    """The page's own text, followed by the lines that only OCR finds. Also the reason, if OCR failed."""
    try:
        found = recognise(image := picture(), reading.ocr_lang)
    except UnreadableError as error:
        if not own:
            raise
        return own, str(error)
    if not own:
        has_ink = sum(image.convert("L").histogram()[:128]) > _LEAST_INK * image.width * image.height
        return found, "OCR found no text in it" if has_ink and not found else None
    known = set(own.split())
    new = (
        line for line in found.split("\n") if 2 * sum(w in known for w in line.split()) < len(line.split())
    )
    return "\n".join([own, *new]), None


def _encoded(picture: Image.Image) -> bytes:
    picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    file = BytesIO()
    picture.save(file, "JPEG", quality=95)
    return file.getvalue()
