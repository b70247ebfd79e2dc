"""HTML as a browser would lay it out, without its scripts and styles."""

import re
from typing import Any

from inscriptis.css_profiles import CSS_PROFILES
from inscriptis.html_engine import Inscriptis
from inscriptis.model.config import ParserConfig
from lxml.html import HTMLParser, document_fromstring

from constrain.documents.readers import plain
from constrain.documents.readers.layout import CELL_GAP, EMPTY_CELL, TICKS
from constrain.documents.reading import Content, Reading

_ENDS = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)  # browsers read on after these, and lxml does not


def read(data: bytes, reading: Reading) -> Content:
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
    return Content(re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip(), unread=unread)


def _show(element: Any) -> None:
    """Write into the element's text what only a browser would show, such as a form's values."""
    kind = element.get("type", "").lower()
    if element.get("hidden") is not None or kind in ("hidden", "password"):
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
        filled = [at for at, cell in enumerate(element) if "".join(cell.itertext()).strip()]
        for at in range(filled[0], filled[-1]) if len(filled) > 2 else ():
            if at not in filled and element[at].tag == "td":
                element[at].text = EMPTY_CELL
