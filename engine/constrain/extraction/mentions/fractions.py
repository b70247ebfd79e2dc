"""Fractions as recipes and measurements have them: "1/2", "1 3/4" and "2½"."""

import re
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from unicodedata import normalize

from constrain.documents.page_model import Span

_FRACTION = re.compile(
    r"(?<![\d/.,])(?:(?P<whole>\d{1,4})(?:[ -]| and |(?=[¼-¾⅐-⅞])))?"
    r"(?P<part>[¼-¾⅐-⅞]|\d\d?[/⁄][1-9]\d?)(?![\d/])"
)
_DENOMINATORS = (2, 3, 4, 5, 6, 8, 16, 32, 64)
_ENDLESS = Decimal("0.001")  # to which thirds and sixths are rounded


def fractions_in(text: str) -> Iterator[tuple[Decimal, Span]]:
    for found in _FRACTION.finditer(text):
        above, below = map(int, re.split("[/⁄]", normalize("NFKC", found["part"])))
        if 0 < above < below and below in _DENOMINATORS and Fraction(above, below).denominator == below:
            value = int(found["whole"] or 0) + Decimal(above) / below
            yield value if below % 3 else value.quantize(_ENDLESS), found.span()
