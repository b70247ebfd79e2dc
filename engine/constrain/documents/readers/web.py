"""HTML as a browser would lay it out, without its scripts and styles."""

import re

from inscriptis import get_text
from inscriptis.css_profiles import CSS_PROFILES
from inscriptis.model.config import ParserConfig

from constrain.documents.readers import plain
from constrain.documents.readers.layout import CELL_GAP
from constrain.documents.reading import Content, Reading


def read(data: bytes, reading: Reading) -> Content:
    return Content(text_of(plain.read(data, reading).text))


def text_of(html: str) -> str:
    laid_out = get_text(html, ParserConfig(css=CSS_PROFILES["strict"]))
    # Columns are padded with spaces, each of which would cost the model time.
    lines = (re.sub(" {2,}", CELL_GAP, line.replace("\xa0", " ").strip()) for line in laid_out.split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
