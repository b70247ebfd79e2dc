"""Word: headers, the body with its tables and text boxes, footnotes, and footers.

python-docx opens the package. Its own `text` leaves out form fields, tracked insertions and text boxes.
"""

import re
from collections.abc import Container, Iterator
from io import BytesIO
from itertools import islice
from typing import Any

import docx
from docx.oxml import parse_xml

from constrain.documents.chunks import PAGE_BREAK
from constrain.documents.readers import read_inside
from constrain.documents.readers.layout import TICKS, table_row
from constrain.documents.readers.word_lists import list_numbers
from constrain.documents.readers.word_xml import W, is_on, setting
from constrain.documents.reading import Content, Reading

_CHARACTERS = {"p": "\n", "tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_WINGDINGS = {"F0FC": "✓", "F0FB": "✗", "F0FE": "[x]", "F0FD": "[x]", "F0A8": "[ ]", "F06F": "[ ]"}
_CAPTION = 100  # a body with fewer characters is taken for the captions of pasted scans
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

    page_ends = _page_ends(document.element.body)
    body = _text(document.element.body, page_ends)
    has_only_captions = len(body.strip()) < _CAPTION
    for numbering in parts("numbering"):
        if numbers := list(
            list_numbers(document.element.body, parse_xml(numbering.blob), document.styles.element)
        ):
            for paragraph, number in numbers:
                _put_first(paragraph, f"{number} ")
            body = _text(document.element.body, page_ends)
    blocks = [*texts("header"), body.strip("\n"), *texts("footnotes", "endnotes"), *texts("footer")]
    contents = [Content(re.sub(r"\n{3,}", "\n\n", "\n\n".join(filter(None, blocks))))]
    if has_only_captions:  # scans that were pasted in
        shown = dict.fromkeys(document.element.body.xpath(".//a:blip/@r:embed"))
        for image in (document.part.related_parts[link] for link in shown):
            scan = read_inside(image.partname, image.blob, reading)
            contents += [scan._replace(text=f"\n{scan.text}" if scan.text else "")]
    return Content.joined(contents)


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
    if name in _UNSEEN or (name == "r" and is_on(element, "rPr", "vanish")):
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
        text = (
            _WINGDINGS.get(element.get(f"{W}char", "").upper(), "")
            if "Wingdings" in str(element.attrib)
            else ""
        )
    elif name == "tr" and not _is_layout(element):
        cells = (cell for cell in element.iter(f"{W}tc") if next(cell.iterancestors(f"{W}tr")) is element)
        text = table_row(map(_text, cells)) + "\n"
    else:
        text = "".join(_text(child, page_ends) for child in element) + _CHARACTERS.get(name, "")
    return PAGE_BREAK + text if element in page_ends else text


def _is_layout(row: Any) -> bool:
    """Whether a table row only sets blocks side by side, such as two addresses or a CV's columns."""
    lines = [len(cell.findall(f".//{W}p")) + len(cell.findall(f".//{W}br")) for cell in row.iter(f"{W}tc")]
    return row.find(f".//{W}tbl") is not None or sum(count > 2 for count in lines) * 2 > len(lines)
