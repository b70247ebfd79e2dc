"""HTML as a browser would lay it out, without its scripts and styles."""

import re
from dataclasses import replace
from typing import Any

from inscriptis.css_profiles import CSS_PROFILES
from inscriptis.html_engine import Inscriptis
from inscriptis.model.config import ParserConfig
from lxml.html import HTMLParser, document_fromstring
from w3lib.encoding import html_body_declared_encoding

from constrain.documents.layout.marks import CELL_GAP, EMPTY_CELL, TICKS, sets_blocks_apart, with_ticks
from constrain.documents.readers import plain
from constrain.documents.reading import Content, Reading

_ENDS = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)  # browsers read on after these, and lxml does not
_STRUCK = re.compile(r"text-decoration[^;]*line-through", re.IGNORECASE)
_BREAKS = ("br", "p", "div", "li")


def read(data: bytes, reading: Reading) -> Content:
    reading = replace(reading, encoding=html_body_declared_encoding(data) or reading.encoding)
    html = f"{_ENDS.sub('', plain.read(data, reading).text)}<p>"
    parser = HTMLParser(encoding="utf-8", huge_tree=True)
    tree = document_fromstring(html.encode(), parser)
    for element in list(tree.iter("*")):
        _show(element)
    laid_out = Inscriptis(tree, ParserConfig(css=CSS_PROFILES["strict"])).get_text()
    # Columns are padded with spaces, each of which would cost the model time.
    lines = (re.sub(" {2,}", CELL_GAP, line.replace("\xa0", " ").strip()) for line in laid_out.split("\n"))
    gave_up = any(error.level_name == "FATAL" for error in parser.error_log)
    unread = ("the rest of the page, whose tags are nested too deeply",) if gave_up else ()
    return Content(re.sub(r"\n{3,}", "\n\n", with_ticks("\n".join(lines))).strip(), unread=unread)


def _show(element: Any) -> None:
    """Write into the element's text what only a browser would show, such as a form's values."""
    kind = element.get("type", "").lower()
    is_struck = element.tag in ("s", "strike", "del") or _STRUCK.search(element.get("style", ""))
    if element.get("hidden") is not None or kind in ("hidden", "password") or is_struck:
        element.set("style", "display: none")
    elif element.tag == "input":
        shown = (
            TICKS["checked" in element.attrib] if kind in ("checkbox", "radio") else element.get("value", "")
        )
        element.text = f" {shown} "
    elif element.tag == "select":
        options = element.xpath(".//option[@selected]") or element.xpath(".//option")[:1]
        element.text, element[:] = " " + ", ".join(option.text_content() for option in options), []
    elif element.tag == "sup" and (element.text or "")[:1].isdigit():
        element.text = f"^{element.text}"
    elif element.tag == "tr":
        _set_row(element)


def _set_row(row: Any) -> None:
    """A row goes on one line, unless it only sets blocks side by side. Those go one after the other."""
    cells = list(row.iterchildren("td", "th"))
    if row.find(".//table") is not None or sets_blocks_apart(map(_lines_in, cells)):
        for cell in cells[1:]:
            cell.insert(0, gap := cell.makeelement("br"))
            gap.tail, cell.text = cell.text, None
            row.addnext(below := row.makeelement("tr"))
            below.append(cell)
            row = below
        return
    filled = [at for at, cell in enumerate(cells) if "".join(cell.itertext()).strip()]
    for at in range(filled[0], filled[-1]) if len(filled) > 2 else ():
        if at not in filled and cells[at].tag == "td":
            cells[at].text = EMPTY_CELL
    for inner in list(row.iter(*_BREAKS)) if len(filled) > 1 else ():
        inner.tag, inner.text, inner.tail = "span", f" {inner.text or ''}", f" {inner.tail or ''}"


def _lines_in(cell: Any) -> str:
    pieces = (
        "\n" * (one.tag in _BREAKS) + " ".join(f"{one.text or ''} {one.tail or ''}".split())
        for one in cell.iter()
    )
    return "".join(pieces)
