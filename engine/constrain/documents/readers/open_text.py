"""OpenDocument text, as LibreOffice saves it: headers, the body with its tables and notes, and footers."""

import re
from io import BytesIO
from typing import Any, NamedTuple

from constrain.documents.layout.marks import row_text, with_ticks
from constrain.documents.open_document import LINE_THROUGH, opened, repeats
from constrain.documents.page_model import PAGE_BREAK
from constrain.documents.readers import with_pasted_scans
from constrain.documents.reading import Content, ReadOptions

_CHARACTERS = {
    **dict.fromkeys(("text:p", "text:h", "text:line-break"), "\n"),
    "text:tab": "\t",
    "text:s": " ",
    "text:soft-page-break": PAGE_BREAK,
}
# Deleted text, comments, and what describes a picture.
_UNSEEN = {"text:tracked-changes", "office:annotation", "svg:title", "svg:desc", "office:binary-data"}
_MOST_REPEATS = 50  # of one cell; a few bytes may stand for a billion
_STYLED = "//style:style[style:text-properties[{}]]/@style:name"
_CANCELLED = f"({LINE_THROUGH} and not({LINE_THROUGH} = 'none')) or @text:display = 'none'"
_RAISED = "starts-with(@style:text-position, 'super') or substring-before(@style:text-position, '%') > 0"
_NEW_PAGE = "//style:style[style:paragraph-properties/@fo:break-before = 'page']/@style:name"


class _Styles(NamedTuple):
    """The names of those that change what the text says."""

    cancelled: set[str]
    raised: set[str]
    new_page: set[str]


def read(data: bytes, reading: ReadOptions) -> Content:
    document = opened(BytesIO(data), reading)
    parts = document.container.parts
    styled = [document.content, *([document.styles] if "styles.xml" in parts else [])]
    queries = (_STYLED.format(_CANCELLED), _STYLED.format(_RAISED), _NEW_PAGE)
    styles = _Styles(*({str(name) for part in styled for name in part.xpath(query)} for query in queries))

    def texts(name: str) -> list[str]:
        found = styled[-1].get_elements(f"//style:master-page/*[starts-with(local-name(), '{name}')]")
        return list(dict.fromkeys(_text(element, styles).strip() for element in found))

    body = _text(document.body, styles).strip("\n")
    text = re.sub(r"\n{3,}", "\n\n", "\n\n".join(filter(None, [*texts("header"), body, *texts("footer")])))
    links = dict.fromkeys(map(str, document.body.xpath(".//draw:image/@xlink:href")))
    pictures = ((name, document.container.get_part(name)) for name in links if name in parts)
    return with_pasted_scans(with_ticks(text), body, pictures, reading)


def _text(element: Any, styles: _Styles) -> str:
    tag, style = element.tag, element.get_attribute_string("text:style-name")
    if tag in _UNSEEN or style in styles.cancelled:
        return ""
    if tag == "table:table-row":
        cells = (
            [_text(cell, styles)] * min(repeats(cell, "columns"), _MOST_REPEATS) for cell in element.children
        )
        return row_text(text for same in cells for text in same) + "\n"
    if tag == "text:note":
        return f" [{' '.join(_text(element.children[-1], styles).split())}]"
    # White space in the file is not the document's own, which has elements for that.
    own, *tails = (
        re.sub(r"[ \t\r\n]+", " ", text or "")
        for text in (element.text, *(child.tail for child in element.children))
    )
    inner = "".join(_text(child, styles) + tail for child, tail in zip(element.children, tails, strict=True))
    text = inner if tag in ("text:s", "text:tab", "text:line-break") else own + inner
    mark = (
        "^"
        if style in styles.raised and text[:1].isdigit()
        else PAGE_BREAK
        if style in styles.new_page
        else ""
    )
    return mark + text + _CHARACTERS.get(tag, "")
