"""Word: headers, the body with its tables and text boxes, footnotes, and footers.

python-docx opens the package. Its own `text` leaves out form fields, tracked insertions and text boxes.
"""

import re
from collections.abc import Container, Iterator
from dataclasses import replace
from io import BytesIO
from itertools import islice
from typing import Any

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.package import Unmarshaller
from docx.opc.part import Part, PartFactory
from docx.opc.pkgreader import PackageReader
from docx.oxml import parse_xml
from docx.package import Package

from constrain.documents.layout.marks import TICKS, row_text, symbol_of, with_ticks
from constrain.documents.page_model import PAGE_BREAK
from constrain.documents.readers import read_inside, with_pasted_scans
from constrain.documents.readers.word_lists import list_numbers
from constrain.documents.readers.word_xml import W, is_on, setting
from constrain.documents.reading import Content, ReadOptions

_CHARACTERS = {"p": "\n", "tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_CANCELLED = ("vanish", "strike", "dstrike")
# The extensions of the files that may be inserted whole, by their media types.
_INSERTED = {
    "html": ".html",
    "rfc822": ".mht",
    "multipart": ".mht",
    "rtf": ".rtf",
    "wordprocessingml": ".docx",
}
_NOT_XML = re.compile("[\0-\x08\x0b-\x1f]")
_LINK = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
# Deleted text, properties (which hold tab stops), and the second copy of each text box.
_UNSEEN = {"del", "moveFrom", "pPr", "rPr", "Fallback"}


def read(data: bytes, reading: ReadOptions) -> Content:
    file = BytesIO(data)
    reading.check_office_file(file, is_loaded_whole=True)
    Unmarshaller.unmarshal(PackageReader.from_file(file), package := Package(), _part)
    document: Any = package.main_document_part.document
    links = [link for link in document.part.rels.values() if not link.is_external]

    def parts(*kinds: str) -> list[Any]:
        return [link.target_part for link in links if link.reltype.rpartition("/")[2] in kinds]

    def texts(*kinds: str) -> Iterator[str]:
        return iter(dict.fromkeys(_text(parse_xml(part.blob)).strip() for part in parts(*kinds)))

    unread = [
        cause
        for chunk in list(document.element.body.iter(f"{W}altChunk"))
        for cause in _fill(chunk, document, reading)
    ]
    page_ends = _page_ends(document.element.body)
    body = unnumbered = _text(document.element.body, page_ends)
    for numbering in parts("numbering"):
        if numbers := list(
            list_numbers(document.element.body, parse_xml(numbering.blob), document.styles.element)
        ):
            for paragraph, number in numbers:
                _put_first(paragraph, f"{number} ")
            body = _text(document.element.body, page_ends)
    blocks = [*texts("header"), body.strip("\n"), *texts("footnotes", "endnotes"), *texts("footer")]
    text = with_ticks(re.sub(r"\n{3,}", "\n\n", "\n\n".join(filter(None, blocks))))
    shown = dict.fromkeys(document.element.body.xpath(".//a:blip/@r:embed"))
    images = (document.part.related_parts[link] for link in shown)
    content = with_pasted_scans(text, unnumbered, ((image.partname, image.blob) for image in images), reading)
    return content._replace(unread=(*unread, *content.unread))


def _part(name: Any, media_type: str, link_type: str, blob: bytes, package: Any) -> Any:
    """An inserted Word file has the media type of a body, and python-docx would parse it as one."""
    if link_type == RELATIONSHIP_TYPE.A_F_CHUNK:
        return Part(name, media_type, blob, package)
    return PartFactory(name, media_type, link_type, blob, package)


def _fill(chunk: Any, document: Any, reading: ReadOptions) -> tuple[str, ...]:
    """Gives an altChunk the text of the file that it stands for. Returns what could not be read."""
    part = document.part.related_parts.get(chunk.get(_LINK))
    if part is None:
        return ("an inserted file, which is missing",)
    suffix = next((name for word, name in _INSERTED.items() if word in part.content_type.lower()), "")
    # They share the limit, or files inside files could grow without end.
    share = replace(reading, max_unpacked_mb=reading.max_unpacked_mb / (len(document.part.rels) + 1))
    content = read_inside(part.partname.removesuffix(suffix) + suffix, part.blob, share)
    chunk.append(text := chunk.makeelement(f"{W}t"))
    text.text = _NOT_XML.sub("\n", f"{content.text}\n")
    return content.unread


def _put_first(paragraph: Any, text: str) -> None:
    """Put text at the start of a paragraph, but after any page break that the paragraph begins with."""
    paragraph.insert(0, run := paragraph.add_r())
    run.text = text
    marks = paragraph.iter(f"{W}t", f"{W}lastRenderedPageBreak")
    for mark in list(islice(marks, 1, 2)):
        if mark.tag != f"{W}t":
            run.insert(0, mark)


def _page_ends(body: Any) -> set[Any]:
    """The elements that begin a new page.

    Word notes where pages ended when it saved the file. Other programs leave only the typed page breaks.
    """
    noted = list(body.iter(f"{W}lastRenderedPageBreak"))
    typed = [mark for mark in body.iter(f"{W}br") if mark.get(f"{W}type") == "page"]
    # Every cell of a table row notes the same break, so count the row once.
    return {[mark, *mark.iterancestors(f"{W}tr")][-1] for mark in noted or typed}


def _text(element: Any, page_ends: Container[Any] = ()) -> str:
    name = str(element.tag).rpartition("}")[2]
    if name in _UNSEEN or (name == "r" and _is_cancelled(element)):
        return ""
    if name == "t":
        text: str = element.text or ""
        is_raised = setting(element.getparent(), "rPr", "vertAlign") == "superscript"
        text = f"^{text}" if is_raised and text[:1].isdigit() else text
    elif name == "checkBox":
        text = TICKS[is_on(element, "checked" if setting(element, "checked") else "default")]
    elif name == "ddList":
        entries = [entry.get(f"{W}val") for entry in element.iter(f"{W}listEntry")]
        text = "".join(entries[int(setting(element, "result") or 0) :][:1])
    elif name == "sym":
        code = chr(int(element.get(f"{W}char") or "0", 16))
        text = with_ticks(symbol_of(element.get(f"{W}font", ""), code) or "")
    elif name == "tr" and element.find(f".//{W}tbl") is None:
        spans = ((cell, int(setting(cell, "tcPr", "gridSpan") or 1)) for cell in element.iter(f"{W}tc"))
        text = (
            row_text(text for cell, span in spans for text in [_text(cell), *[""] * min(span - 1, 63)]) + "\n"
        )
    else:
        text = "".join(_text(child, page_ends) for child in element) + _CHARACTERS.get(name, "")
    return PAGE_BREAK + text if element in page_ends else text


def _is_cancelled(run: Any) -> bool:
    """Whether it is hidden or struck through."""
    return run.find(f"{W}rPr") is not None and any(is_on(run, "rPr", name) for name in _CANCELLED)
