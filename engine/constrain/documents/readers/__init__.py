"""From one file to its text or its pictures, by its extension. Each library is imported on first use."""

from importlib import import_module
from pathlib import PurePath
from typing import NamedTuple

from constrain.documents.reading import Content, Reading, UnreadableError, read_as


class _Format(NamedTuple):
    module: str  # has `read(data, reading)`
    kind: str
    extra: str | None = None


_IMAGES = (".png", ".jpg", ".jpeg", ".jfif", ".gif", ".bmp", ".tif", ".tiff", ".webp", ".avif")
_FORMATS = {
    ".pdf": _Format("pdf", "a PDF", "pdf"),
    ".docx": _Format("word", "a Word file", "office"),
    ".eml": _Format("mail", "an e-mail"),
    **dict.fromkeys((".xlsx", ".xlsm"), _Format("workbook", "an Excel workbook", "office")),
    **dict.fromkeys((".html", ".htm", ".xhtml"), _Format("web", "HTML", "html")),
    **dict.fromkeys(_IMAGES, _Format("image", "an image", "images")),
}
# Formats that are refused, with advice. Read as plain text, some would give the model raw markup.
_UNSUPPORTED = {
    **dict.fromkeys((".doc", ".odt", ".rtf", ".pages"), "save it as .docx or PDF"),
    **dict.fromkeys((".xls", ".ods", ".numbers"), "save it as .xlsx or CSV"),
    **dict.fromkeys((".ppt", ".pptx", ".odp", ".epub", ".xps"), "save it as PDF"),
    **dict.fromkeys((".msg", ".mbox"), "save each message as .eml"),
    **dict.fromkeys((".heic", ".heif", ".svg"), "save it as JPEG or PNG"),
    **dict.fromkeys((".zip", ".gz", ".tgz", ".tar", ".xz", ".bz2", ".7z", ".rar"), "unpack it first"),
    ".parquet": "it is a table, with a document in each row",
}


def read_file(name: str, data: bytes, reading: Reading) -> Content:
    """Raises UnreadableError."""
    suffix = PurePath(name).suffix.lower()
    if suffix in _UNSUPPORTED:
        raise UnreadableError("unsupported_format", f"a {suffix} file cannot be read: {_UNSUPPORTED[suffix]}")
    if not data:
        raise UnreadableError("empty", "the file is empty")
    module, kind, extra = _FORMATS.get(suffix, _Format("plain", "text"))
    with read_as(kind, extra):
        content: Content = import_module(f"{__name__}.{module}").read(data, reading)
    return content


def read_inside(name: str, data: bytes, reading: Reading) -> Content:
    """Read an attachment or an embedded image. A failure is noted in `unread` and not raised."""
    try:
        content = read_file(name, data, reading)
    except UnreadableError as error:
        # A logo or a photo has no text, so nothing is missing.
        has_nothing = error.problem.code == "empty" or (
            error.problem.code == "no_text" and reading.ocr != "never"
        )
        return Content("", unread=() if has_nothing else (f"{name}: {error}",))
    return content._replace(unread=tuple(f"{name}: {cause}" for cause in content.unread))


def is_known(name: str) -> bool:
    return PurePath(name).suffix.lower() in _FORMATS.keys() | _UNSUPPORTED.keys()
