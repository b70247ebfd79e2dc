"""Values that a pattern may want in another spelling than the document's: dates, months and long numbers."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from functools import lru_cache
from typing import NamedTuple
from unicodedata import digit

from constrain.documents.page_model import Span
from constrain.schema.normal_form.shapes import String
from constrain.schema.verbatim import is_made_for

_DAY_FORMS = ("%Y-%m-%d", "%Y/%m/%d", *(f"{mark.join(parts)}{mark}{year}"
    for parts in (("%d", "%m"), ("%m", "%d")) for mark in "/.-" for year in ("%Y", "%y")))  # fmt: skip
_MONTH_FORMS = ("%Y-%m", "%Y/%m", "%m/%Y", "%m.%Y", "%m-%Y", "%m/%y")
_SAMPLE = date(2019, 12, 31)
# A telephone, account or tax number, in groups. The zero of "+44 (0)20" is not dialled.
_GROUPED = re.compile(
    r"(?<![\w+])(?:\(?\+|[A-Z]{2}(?:\d\d ?[A-Z]{4})? ?|\()?\d(?:(?:\) ?| ?\(|[ .\-/]| - )?\d){6,}(?!\w)"
)
_FILLER = re.compile(r"(?<=\d) ?\(0\)|[^\w+]")


class DateForms(NamedTuple):
    """For `strftime`."""

    days: Sequence[str]
    months: Sequence[str]


EVERY_FORM = DateForms(_DAY_FORMS, _MONTH_FORMS)


@lru_cache(maxsize=256)
def date_forms(shape: String) -> DateForms:
    """The spellings of a date that the shape's pattern is made for."""
    return DateForms(
        *([form for form in forms if is_made_for(shape, f"{_SAMPLE:{form}}")] for forms in EVERY_FORM)
    )


def joined_numbers_in(text: str) -> Iterator[tuple[str, Span]]:
    """Each long number without its separators. One with a country's code comes with and without the plus."""
    for found in _GROUPED.finditer(text):
        joined = re.sub(r"\d", lambda match: str(digit(match[0])), _FILLER.sub("", found[0]))
        for character in dict.fromkeys([joined, joined.lstrip("+"), re.sub("^00", "+", joined)]):
            yield character, found.span()
