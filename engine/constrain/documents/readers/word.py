"""Word: headers, the body with its tables and text boxes, footnotes, and footers.

python-docx opens the package. Its own `text` leaves out form fields, tracked insertions and text boxes.
"""

import re
from collections.abc import Container, Iterator
from io import BytesIO
from typing import Any

import docx
from docx.oxml import parse_xml

from constrain.documents.parts import PAGE_BREAK
from constrain.documents.readers import read_file
from constrain.documents.readers.layout import table_row
from constrain.documents.reading import Content, Reading

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_CHARACTERS = {"p": "\n", "tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Deleted text, properties (which hold tab stops), and the second copy of each text box.
_UNSEEN = {"del", "moveFrom", "pPr", "rPr", "Fallback"}


def read(data: bytes, reading: Reading) -> Content:
    file = BytesIO(data)
    reading.check_office_file(file)
    document = docx.Document(file)
    links = [link for link in document.part.rels.values() if not link.is_external]

    def parts(*kinds: str) -> list[Any]:
        return [link.target_part for link in links if link.reltype.rpartition("/")[2] in kinds]

    def texts(*kinds: str) -> Iterator[str]:
        return iter(dict.fromkeys(_text(parse_xml(part.blob)).strip() for part in parts(*kinds)))

    body = _text(document.element.body, _page_ends(document.element.body))
    if not body.strip() and (images := parts("image")):  # a scan that was pasted in
        scans = [read_file(image.partname, image.blob, reading) for image in images]
        pictures = tuple(picture for scan in scans for picture in scan.pictures)
        return Content("".join(scan.text for scan in scans), pictures)
    blocks = [*texts("header"), body.strip("\n"), *texts("footnotes", "endnotes"), *texts("footer")]
    return Content(re.sub(r"\n{3,}", "\n\n", "\n\n".join(filter(None, blocks))))


def _page_ends(body: Any) -> set[Any]:
    """Word notes where pages ended when it saved. Other programs leave only the breaks that were typed."""
    noted = list(body.iter(f"{_W}lastRenderedPageBreak"))
    typed = [mark for mark in body.iter(f"{_W}br") if mark.get(f"{_W}type") == "page"]
    # Each cell of a row has a note of its own.
    return {[mark, *mark.iterancestors(f"{_W}tr")][-1] for mark in noted or typed}


def _text(element: Any, page_ends: Container[Any] = ()) -> str:
    name = str(element.tag).rpartition("}")[2]
    if name in _UNSEEN:
        return ""
    if name == "t":
        text: str = element.text or ""
    elif name == "tr":
        cells = (cell for cell in element.iter(f"{_W}tc") if next(cell.iterancestors(f"{_W}tr")) is element)
        text = table_row(map(_text, cells)) + "\n"
    else:
        text = "".join(_text(child, page_ends) for child in element) + _CHARACTERS.get(name, "")
    return PAGE_BREAK + text if element in page_ends else text
