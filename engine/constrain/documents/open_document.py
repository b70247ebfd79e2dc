"""What OpenDocument's texts and spreadsheets share."""

from io import BytesIO
from typing import Any, BinaryIO

from odfdo import Document

from constrain.documents.reading import ReadOptions, UnreadableError

# LibreOffice may write either one alone. Text is struck out if one is set and neither is "none".
LINE_THROUGH = "@*[name() = 'style:text-line-through-style' or name() = 'style:text-line-through-type']"

_MANIFEST = "META-INF/manifest.xml"


def opened(file: BinaryIO, reading: ReadOptions) -> Any:
    reading.check_office_file(file, is_loaded_whole=True)
    document = Document(BytesIO(file.read()))
    if _MANIFEST in document.container.parts and b"encryption-data" in document.container.get_part(_MANIFEST):
        raise UnreadableError("encrypted", "it has a password; save a copy without one")
    return document


def repeats(element: Any, what: str) -> int:
    """How many equal "rows" or "columns" the element stands for."""
    return max(int(element.get_attribute_string(f"table:number-{what}-repeated") or 1), 1)
