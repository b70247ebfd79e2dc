"""The dates in a text, however they are written."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import Literal, NamedTuple

from hijridate import Hijri

from constrain.documents.document import Span
from constrain.grounding.months import Month, months_in

DateOrder = Literal["dmy", "mdy", "ymd"]

_LAST_YEAR_IN_THIS_CENTURY = 68  # as in POSIX
_BUDDHIST_YEARS, _BUDDHIST_LEAD = range(2400, 2700), 543
# The year before each era's first: Japan's five, and the Republic of China's in both scripts.
_ERAS = {"明治": 1867, "大正": 1911, "昭和": 1925, "平成": 1988, "令和": 2018, "民國": 1911, "民国": 1911}

_MARK = "\u200e\u200f\u061c"  # of direction, which Arabic software puts between the parts
_NUMERIC = re.compile(
    rf"(?<!\d)(?<!\d\.)(\d{{1,4}})[ {_MARK}]?([-/.])[ {_MARK}]?(\d\d?)[ {_MARK}]?\2[ {_MARK}]?(\d{{1,4}})"
    r"(?!\d|\2\d)"  # a longer run is a telephone number or the like
)
_COMPACT = re.compile(r"(?<!\d)((?:19|20)\d\d)(\d\d)(\d\d)(?!\d)")
_EAST_ASIAN = re.compile(
    rf"(?:(?<!\d)(\d{{4}})|({'|'.join(_ERAS)}) ?(\d{{1,3}}|元)) ?[年년] ?(\d\d?) ?[月월] ?(\d\d?) ?[日일]"
)

# The parts of a date around the name of its month.
_GAP = rf"(?:[-\s/.,،'’{_MARK}]|\b(?:day|of|del?|من)\b|พ\.ศ){{0,8}}"
_DAY = r"(?<!\d)(?P<day>\d\d?)(?!\d)(?:st|nd|rd|th|er|[º°])?"
_YEAR = r"(?<!\d)(?P<year>\d{4}|\d\d)(?!\d|:\d|[.,]\d\d(?![-/.,:]?\d))"  # not a time or an amount
_DAY_BEFORE, _YEAR_AFTER, _YEAR_BEFORE, _DAY_AFTER, _BOTH_AFTER = (
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"(?<!\w){_DAY}{_GAP}\Z",
        _GAP + _YEAR,
        rf"(?<!\w)(?P<year>\d{{4}}){_GAP}\Z",
        _GAP + _DAY,
        _GAP + _DAY + _GAP + _YEAR,
    )
)
_NOTHING = re.compile("")
_REACH = 24  # characters before the month's name


class Mention(NamedTuple):
    day: date
    span: Span
    is_ambiguous: bool = False  # day and month could be the other way round
    is_sure: bool = True  # if not, it may be no date at all, and its numbers are amounts too


def dates_in(text: str, order: DateOrder | None = None) -> Iterator[Mention]:
    """Without an `order`, it is that of the dates with the same separator that have only one reading."""
    numeric = [(found, _readings(found[1], found[3], found[4], order)) for found in _NUMERIC.finditer(text)]
    evident = {(found[2], one) for found, readings in numeric if len(readings) == 1 for one in readings}
    for found, readings in numeric:
        preferred = {order} if order else {one for mark, one in evident if mark == found[2]} - {"ymd"}
        kept = {*([days for one, days in readings.items() if one in preferred] or readings.values())}
        yield from (Mention(day, found.span(), len(kept) > 1) for days in kept for day in days)
    for found in _COMPACT.finditer(text):
        yield from (Mention(day, found.span()) for day in _days(found[1], found[2], found[3]))
    for found in _EAST_ASIAN.finditer(text):
        year = found[1] or str(_ERAS[found[2]] + int(found[3].replace("元", "1")))
        yield from (Mention(day, found.span()) for day in _days(year, found[4], found[5]))
    for month, span in months_in(text):
        yield from _around(text, month, span)


def _around(text: str, month: Month, span: Span) -> Iterator[Mention]:
    """The dates that have this name of a month in them."""
    (start, end), reach = span, max(span[0] - _REACH, 0)
    orders = [
        (_DAY_BEFORE.search(text, reach, start), _YEAR_AFTER.match(text, end)),
        (_YEAR_BEFORE.search(text, reach, start), _DAY_AFTER.match(text, end)),
        (_NOTHING.match(text, start), _BOTH_AFTER.match(text, end)),
    ]
    for before, after in orders:
        if not before or not after:
            continue
        parts = before.groupdict() | after.groupdict()
        if len(parts["year"]) == 2 and (month.is_rare or month.is_hijri):
            continue
        if not month.is_sure and re.search(r"\bof\b", after[0], re.IGNORECASE):  # "4 out of 10"
            continue
        for day in _days(parts["year"], str(month.number), parts["day"], month.is_hijri):
            yield Mention(day, (before.start(), after.end()), is_sure=month.is_sure)


def _readings(first: str, second: str, third: str, order: DateOrder | None) -> dict[str, tuple[date, ...]]:
    parts = {"dmy": (third, second, first), "mdy": (third, first, second)}
    if len(first) == 4 or (order == "ymd" and len(third) < 4):
        parts = {"ymd": (first, second, third)}
    return {one: days for one, three in parts.items() if (days := _days(*three))}


def _days(year: str, month: str, day: str, is_hijri: bool = False) -> tuple[date, ...]:
    """The date as it is written, and as a Gregorian one if its year belongs to another calendar."""
    century = {2: 2000 if int(year) <= _LAST_YEAR_IN_THIS_CENTURY else 1900, 4: 0}.get(len(year))
    if century is None:
        return ()
    full, rest, days = century + int(year), (int(month), int(day)), []
    years = [full, full - _BUDDHIST_LEAD] if full in _BUDDHIST_YEARS else [full]
    for one in () if is_hijri else years:
        with suppress(ValueError):
            days.append(date(one, *rest))
    with suppress(ValueError, OverflowError):  # the Umm al-Qura calendar covers the years 1343 to 1500
        days.append(date(*Hijri(full, *rest).to_gregorian().datetuple()))
    return tuple(days)
