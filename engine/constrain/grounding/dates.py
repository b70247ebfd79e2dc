"""The dates in a text, however they are written."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from functools import cache
from itertools import product
from typing import Literal, NamedTuple

from babel import Locale

from constrain.documents.document import Span

DateOrder = Literal["dmy", "mdy", "ymd"]

# Egypt and the Gulf, the Levant, and the Maghreb each have their own Arabic names.
_LOCALES = ("en", "en_GB", "ar", "ar_SY", "ar_IQ", "ar_MA", "ar_TN", "de", "es", "fr", "it", "nl", "pt")
_ANY_ALEF = str.maketrans("أإآ", "ااا")
_LAST_YEAR_IN_THIS_CENTURY = 68  # as in POSIX

_MARK = "\u200e\u200f\u061c"  # of direction, which Arabic software puts between the parts
_NUMERIC = re.compile(
    rf"(?<!\d)(?<!\d\.)(\d{{1,4}})[ {_MARK}]?([-/.])[ {_MARK}]?(\d\d?)[ {_MARK}]?\2[ {_MARK}]?(\d{{1,4}})"
    r"(?!\d|\2\d)"  # a longer run is a telephone number or the like
)
_COMPACT = re.compile(r"(?<!\d)((?:19|20)\d\d)(\d\d)(\d\d)(?!\d)")
_EAST_ASIAN = re.compile(r"(?<!\d)(\d{4}) ?[年년] ?(\d\d?) ?[月월] ?(\d\d?) ?[日일]")
_GAP = rf"(?:[-\s/.,،'’{_MARK}]|\b(?:of|de|من)\b){{0,6}}"
_DAY, _YEAR = r"(?<!\d)(?P<day>\d\d?)(?!\d)(?:st|nd|rd|th|er)?", r"(?<!\d)(?P<year>\d{4}|\d\d)(?!\d|:\d)"


class Mention(NamedTuple):
    day: date
    span: Span
    is_ambiguous: bool = False  # day and month could be the other way round


def dates_in(text: str, order: DateOrder | None = None) -> Iterator[Mention]:
    """Without an `order`, it is that of the dates with the same separator that have only one reading."""
    numeric = [(found, _readings(found[1], found[3], found[4], order)) for found in _NUMERIC.finditer(text)]
    evident = {(found[2], one) for found, readings in numeric if len(readings) == 1 for one in readings}
    for found, readings in numeric:
        preferred = {order} if order else {one for mark, one in evident if mark == found[2]} - {"ymd"}
        days = dict.fromkeys([day for one, day in readings.items() if one in preferred] or readings.values())
        yield from (Mention(day, found.span(), len(days) > 1) for day in days)
    for found in (*_COMPACT.finditer(text), *_EAST_ASIAN.finditer(text)):
        if day := _date(*found.groups()):
            yield Mention(day, found.span())
    months, forms = _named_forms()
    folded = text.translate(_ANY_ALEF)
    for form in forms:
        for found in form.finditer(folded):
            month = months.get(found["month"].lower())
            if month and (day := _date(found["year"], str(month), found["day"])):
                yield Mention(day, found.span())


def _readings(first: str, second: str, third: str, order: DateOrder | None) -> dict[str, date]:
    parts = {"dmy": (third, second, first), "mdy": (third, first, second)}
    if len(first) == 4 or (order == "ymd" and len(third) < 4):
        parts = {"ymd": (first, second, third)}
    return {one: day for one, three in parts.items() if (day := _date(*three))}


def _date(year: str, month: str, day: str) -> date | None:
    century = {2: 2000 if int(year) <= _LAST_YEAR_IN_THIS_CENTURY else 1900, 4: 0}.get(len(year))
    with suppress(ValueError):
        return None if century is None else date(century + int(year), int(month), int(day))
    return None


@cache
def _named_forms() -> tuple[dict[str, int], list[re.Pattern[str]]]:
    months: dict[str, int] = {}
    for locale, width in product(_LOCALES, ("wide", "abbreviated")):
        for number, name in Locale.parse(locale).months["format"][width].items():
            months.setdefault(name.rstrip(".").lower().translate(_ANY_ALEF), number)
    names = "|".join(map(re.escape, sorted(months, key=len, reverse=True)))
    month = rf"(?<![^\W\d])(?P<month>{names})(?![^\W\d])"
    orders = ((_DAY, month, _YEAR), (month, _DAY, _YEAR), (r"(?P<year>\d{4})", month, _DAY))
    return months, [re.compile(rf"(?<!\w){_GAP.join(parts)}", re.IGNORECASE) for parts in orders]
