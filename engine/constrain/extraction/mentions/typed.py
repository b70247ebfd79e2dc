"""A number or a date that a person has typed, read as it would be in a document."""

import re
from decimal import Decimal

from constrain.documents.page_model import Span
from constrain.extraction.mentions.dates import DateOrder
from constrain.extraction.mentions.document import Mentions

_NO_CENTS = re.compile(r"(?<=\d)[.,][-–—]{1,2}(?!\d)")  # as in 1.290,-
# A currency or a unit, such as "US$", "ج.م" or "dollars". A dash or a bracket that no reading took is none.
_UNIT = re.compile(r"[^\w()−–—-]*(?:[^\W\d]{1,8}(?:\.[^\W\d]{1,3})*)?[^\w()−–—-]*")
_CREDIT_OR_DEBIT = re.compile(r"(?<![a-z])[cd]r$", re.IGNORECASE)


def typed_number(text: str) -> list[Decimal]:
    """Its readings, likeliest first. There are two where a mark may be a decimal one or not."""
    text = _NO_CENTS.sub(lambda found: f"{found[0][0]}00", text.strip())
    readings = [(value, span) for value, span in Mentions(text).number_readings if _is_all(text, span)]
    longest = max((end - start for _, (start, end) in readings), default=0)  # with its sign and its scale
    values = dict.fromkeys(value for value, (start, end) in readings if end - start == longest)
    if _CREDIT_OR_DEBIT.search(text):  # which of the two is negative depends on whose books they are
        values |= dict.fromkeys(map(abs, [*values]))
    # Money seldom has three decimals, so "12.500 €" is in thousands. A bare "12.500" is as JSON has it.
    is_bare = re.fullmatch(r"-?\d+\.\d+", text)
    return [Decimal(f"{value:f}") for value in sorted(values, key=abs, reverse=not is_bare)]


def typed_date(text: str, date_order: DateOrder | None = None) -> list[str]:
    """Its readings as YYYY-MM-DD, likeliest first. Nobody puts the month first in a date with dots."""
    order = "dmy" if "." in text and date_order != "ymd" else date_order
    readings = (
        mention for mention in Mentions(text, order).date_readings if _has_all_digits(text, mention.span)
    )
    return [*dict.fromkeys(mention.day.isoformat() for mention in readings)]


def _is_all(text: str, span: Span) -> bool:
    """Whether only a currency or a unit is left over."""
    return all(_UNIT.fullmatch(rest) for rest in (text[: span[0]], text[span[1] :]))


def _has_all_digits(text: str, span: Span) -> bool:
    return not re.search(r"\d", text[: span[0]] + re.sub(r"^[ T]\d\d?:\d\d.*", "", text[span[1] :]))
