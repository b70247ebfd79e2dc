"""From one file to its text or its pictures, by its extension. Each library is imported on first use."""

import re
from collections.abc import Iterable
from importlib import import_module
from io import BytesIO
from math import inf
from pathlib import PurePath
from typing import NamedTuple

import filetype

from constrain.documents.decoding import decoded
from constrain.documents.document import is_text
from constrain.documents.invoices.parsing import SIGNATURE_LENGTH, is_e_invoice
from constrain.documents.page_model import PagedFile
from constrain.documents.reading import Content, ReadOptions, UnreadableError, read_as


class _FileFormat(NamedTuple):
    module: str  # has `read(data, reading)`
    kind: str
    extra: str | None = None


_IMAGES = (
    ".png",
    ".jpg",
    ".jpeg",
    ".jfif",
    ".gif",
    ".bmp",
    ".tif",
    ".tiff",
    ".webp",
    ".avif",
    ".heic",
    ".heif",
)
_FORMATS = {
    ".pdf": _FileFormat("pdf", "a PDF", "pdf"),
    ".ubl": _FileFormat("e_invoice", "an e-invoice"),
    ".docx": _FileFormat("word", "a Word file", "office"),
    ".odt": _FileFormat("open_text", "an OpenDocument text", "office"),
    ".rtf": _FileFormat("rich_text", "RTF", "office"),
    ".msg": _FileFormat("outlook", "an Outlook message", "office"),
    **dict.fromkeys((".eml", ".mht", ".mhtml"), _FileFormat("mail", "an e-mail")),
    **dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods"), _FileFormat("workbook", "a workbook", "office")),
    **dict.fromkeys((".html", ".htm", ".xhtml"), _FileFormat("web", "HTML", "html")),
    **dict.fromkeys(_IMAGES, _FileFormat("image", "an image", "images")),
}
_PAPER = ("pdf", "image", "word", "open_text", "rich_text", "plain")
# Formats that are refused, with advice. Read as plain text, some would give the model raw markup.
_UNSUPPORTED = {
    **dict.fromkeys((".doc", ".pages"), "save it as .docx or PDF"),
    ".numbers": "save it as .xlsx or CSV",
    **dict.fromkeys((".ppt", ".pptx", ".odp", ".epub", ".xps"), "save it as PDF"),
    ".svg": "save it as JPEG or PNG",
    **dict.fromkeys((".gz", ".tgz", ".tar", ".xz", ".bz2", ".7z", ".rar"), "unpack it first"),
    **dict.fromkeys((".zip", ".mbox"), "it holds several documents, so name it as an input"),
    ".parquet": "it is a table, with a document in each row",
}
_BINARY = re.compile("[\0-\x08\x0e-\x19]")  # text has none of these, in any encoding of one byte
_WEBP_SIDE = 16_383  # the most pixels that the format allows
_LEAST_SCAN_BYTES = 20_000  # most logos and icons are smaller
_CAPTION = 100  # a body with fewer characters is taken for the captions of pasted scans


def read_file(name: str, data: bytes, reading: ReadOptions) -> Content:
    """Raises UnreadableError."""
    suffix = PurePath(name).suffix.lower() if is_known(name) else suffix_by_content(data)
    if suffix in _UNSUPPORTED:
        raise UnreadableError("unsupported_format", f"a {suffix} file cannot be read: {_UNSUPPORTED[suffix]}")
    if not data:
        raise UnreadableError("empty", "the file is empty")
    if suffix not in _FORMATS:
        _check_is_text(name, data, reading)
    module, kind, extra = _FORMATS.get(suffix, _FileFormat("plain", "text"))
    with read_as(kind, extra):
        content: Content = import_module(f"{__name__}.{module}").read(data, reading)
    return content._replace(is_paper=module in _PAPER)


def _check_is_text(name: str, data: bytes, reading: ReadOptions) -> None:
    """No encoding would help a file that is binary, so its message must not ask for one."""
    start = decoded(data[:1024], reading.encoding, "replace")
    is_utf_16 = re.fullmatch("\0?([^\0]\0)+[^\0]?", start)  # without a byte-order mark
    if is_utf_16 or not _BINARY.search(start) or name.lower().endswith((".txt", ".md")):
        return
    if not is_text(decoded(data, reading.encoding)):
        guess = f", perhaps .{suffix}" if (suffix := filetype.guess_extension(data)) else ""
        advice = "give it its right extension, or save it as PDF, a picture or UTF-8 text"
        raise UnreadableError("unsupported_format", f"it is a file of an unknown kind{guess}; {advice}")


def page_picture(file: PagedFile, page: int, pixels: int, reading: ReadOptions) -> bytes:
    """A page as WebP, by its number in the document. Raises UnreadableError."""
    module, kind, extra = _FORMATS[file.suffix]
    with read_as(kind, extra):
        picture = import_module(f"{__name__}.{module}").picture_of(
            file.data, file.pages.index(page), pixels, reading
        )
        picture.thumbnail((_WEBP_SIDE, _WEBP_SIDE))
        picture.save(encoded := BytesIO(), "WEBP", quality=70, method=1)
    return encoded.getvalue()


def suffix_by_content(start: bytes) -> str:
    """The extension of a PDF, a picture, an e-invoice or a word processor's file that begins so, if any."""
    if is_e_invoice(decoded(start[:SIGNATURE_LENGTH], "utf-8", "replace")):
        return ".ubl"
    suffix = f".{filetype.guess_extension(start)}"
    # Text may begin as a picture does, with "BM" or "GIF", but it has no NUL.
    return (
        suffix
        if suffix in (".pdf", ".docx", ".odt", ".rtf") or (suffix in _IMAGES and b"\0" in start[:1024])
        else ""
    )


def read_inside(name: str, data: bytes, reading: ReadOptions, may_be_bare: bool = True) -> Content:
    """Read an attachment or an embedded image. A failure is noted in `unread` and not raised.

    A picture that `may_be_bare`, such as a logo, is not missing anything if it has no text.
    """
    try:
        content = read_file(name, data, reading)
    except UnreadableError as error:
        code, is_picture = error.problem.code, PurePath(name).suffix.lower() in _IMAGES
        is_bare = code == "no_text" and may_be_bare and is_picture and reading.ocr != "never"
        return Content("", unread=() if is_bare or code == "empty" else (f"{name}: {error}",))
    return content._replace(unread=tuple(f"{name}: {cause}" for cause in content.unread))


def with_pasted_scans(
    text: str, body: str, pictures: Iterable[tuple[str, bytes]], reading: ReadOptions
) -> Content:
    """The text of a word processor's file, then that of its large pictures, or of all if it has little."""
    parts = [Content(text)]
    least = 0 if len(body.strip()) < _CAPTION else _LEAST_SCAN_BYTES if reading.ocr != "never" else inf
    for name, data in (picture for picture in pictures if len(picture[1]) >= least):
        scan = read_inside(name, data, reading)
        parts += [
            Content("\n" if scan.text else ""),
            scan._replace(layout=scan.layout.without_boxes(), files=()),
        ]
    return Content.joined(parts)


def is_known(name: str) -> bool:
    return PurePath(name).suffix.lower() in _FORMATS.keys() | _UNSUPPORTED.keys()
