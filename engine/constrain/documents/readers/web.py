"""HTML as a browser would lay it out, without its scripts and styles."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from inscriptis.css_profiles import CSS_PROFILES
from inscriptis.html_engine import Inscriptis
from inscriptis.model.config import ParserConfig
from lxml.html import HTMLParser, document_fromstring
from w3lib.encoding import html_body_declared_encoding

from constrain.documents.layout.marks import (
    CELL_GAP,
    EMPTY_CELL,
    TICKS,
    first_total,
    sets_blocks_apart,
    with_ticks,
)
from constrain.documents.readers import plain
from constrain.documents.reading import Content, ReadOptions

_ENDS = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)  # browsers read on after these, and lxml does not
_STRUCK = re.compile(r"text-decoration[^;]*line-through", re.IGNORECASE)
_BREAKS = ("br", "p", "div", "li")


def read(data: bytes, reading: ReadOptions) -> Content:
    reading = replace(reading, encoding=html_body_declared_encoding(data) or reading.encoding)
    html = f"{_ENDS.sub('', plain.read(data, reading).text)}<p>"
    parser = HTMLParser(encoding="utf-8", huge_tree=True)
    tree = document_fromstring(html.encode(), parser)
    struck = {name for style in tree.iter("style") for name in _struck_classes(style.text or "")}
    for element in list(tree.iter("*")):
        _show(element, struck)
    laid_out = Inscriptis(tree, ParserConfig(css=CSS_PROFILES["strict"])).get_text()
    # Columns are padded with spaces, each of which would cost the model time.
    lines = (re.sub(" {2,}", CELL_GAP, line.replace("\xa0", " ").strip()) for line in laid_out.split("\n"))
    gave_up = any(error.level_name == "FATAL" for error in parser.error_log)
    unread = ("the rest of the page, whose tags are nested too deeply",) if gave_up else ()
    return Content(re.sub(r"\n{3,}", "\n\n", with_ticks("\n".join(lines))).strip(), unread=unread)


def _struck_classes(css: str) -> Iterator[str]:
    for selectors, _, declarations in (rule.rpartition("{") for rule in css.split("}")):
        if _STRUCK.search(declarations):
            yield from re.findall(r"\.([\w-]+)\s*(?:,|$)", selectors)


def _show(element: Any, struck_classes: set[str]) -> None:
    """Write into the element's text what only a browser would show, such as a form's values."""
    kind = element.get("type", "").lower()
    is_struck = element.tag in ("s", "strike", "del") or bool(_STRUCK.search(element.get("style", "")))
    is_struck = is_struck or not struck_classes.isdisjoint(element.get("class", "").split())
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
    elif element.tag == "table":
        _mark_empty_cells(element.xpath("tr | */tr"))
    elif element.tag == "tr":
        _set_row(element)


def _mark_empty_cells(rows: Sequence[Any]) -> None:
    grid = [[cell for merged in row.iterchildren("td", "th") for cell in _unmerged(merged)] for row in rows]
    filled = [[at for at, cell in enumerate(cells) if _is_filled(cell)] for cells in grid]
    has_header = bool(filled) and len(filled[0]) > 2
    items = first_total(filled[1:]) + 1 if has_header else 0
    for number, (cells, places) in enumerate(zip(grid, filled, strict=True)):
        if len(places) > (1 if number < items else 2):
            for cell in cells[places[0] : places[-1]]:
                cell.text = cell.text if _is_filled(cell) or cell.tag == "th" else EMPTY_CELL


def _unmerged(cell: Any) -> list[Any]:
    """The cell, and a new empty one for each further column that it spans."""
    span = cell.attrib.pop("colspan", "")
    more = [
        cell.makeelement(cell.tag) for _ in range(int(span) - 1 if span.isdecimal() and len(span) < 3 else 0)
    ]
    for extra in reversed(more):
        cell.addnext(extra)
    return [cell, *more]


def _is_filled(cell: Any) -> bool:
    return bool("".join(cell.itertext()).strip()) or cell.find(".//input") is not None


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
    for inner in list(row.iter(*_BREAKS)) if sum(map(_is_filled, cells)) > 1 else ():
        inner.tag, inner.text, inner.tail = "span", f" {inner.text or ''}", f" {inner.tail or ''}"


def _lines_in(cell: Any) -> str:
    pieces = (
        ("\n" if element.tag in _BREAKS else "")
        + " ".join(f"{element.text or ''} {element.tail or ''}".split())
        for element in cell.iter()
    )
    return "".join(pieces)
