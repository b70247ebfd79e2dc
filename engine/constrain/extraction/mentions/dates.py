"""The dates in a text, however they are written."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import Literal, NamedTuple

from hijridate import Hijri

from constrain.documents.page_model import Span
from constrain.extraction.mentions.months import Month, months_in

DateOrder = Literal["dmy", "mdy", "ymd"]

ISO_DATE = re.compile(r"(\d{4})-(\d\d)-(\d\d)")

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
_EAST_ASIAN = re.compile(r"(?<!\d)(?P<year>\d{4}) ?[年년] ?(?P<month>\d\d?) ?[月월] ?(?P<day>\d\d?) ?[日일]")
_VIETNAMESE = re.compile(
    r"(?<!\d)(?P<day>\d\d?) tháng (?P<month>\d\d?)(?:,| năm) (?P<year>\d{4})(?!\d)", re.IGNORECASE
)
_IN_ERA = re.compile(rf"({'|'.join(_ERAS)}) ?(\d{{1,3}}|元) ?[年./] ?(\d\d?) ?[月./] ?(\d\d?)(?: ?日|(?!\d))")

# The parts of a date around the name of its month, and the words for "of" and "year" that may stand between.
_GAP = rf"(?:[-\s/.,،'’»{_MARK}]|\b(?:day|of|del?|d|m|gada|ж|من)\b|[พค]\.ศ){{0,8}}"
_DAY = r"(?<!\d)(?P<day>\d\d?)(?!\d)(?:st|nd|rd|th|er|[º°])?"
_YEAR, _LEADING_YEAR = r"(?<!\d)(?P<year>\d{4}|\d\d)(?!\d|:\d)", r"(?<!\w)(?P<year>\d{4})"
_ORDERS = [  # what comes before the name, and what comes after it
    (re.compile(rf"{before}\Z", re.IGNORECASE), re.compile(after, re.IGNORECASE))
    for before, after in (
        (rf"(?:(?<!\w)|(?<=[^\W\d]{{3}})){_DAY}{_GAP}", _GAP + _YEAR),  # after a label, but not in "A7"
        ("", _GAP + _DAY + _GAP + _YEAR),
        (_LEADING_YEAR + _GAP, _GAP + _DAY),
        (rf"{_LEADING_YEAR}\.?\s(?:gada|ж\.)\s{_DAY}{_GAP}", ""),
    )
]
_CENTS = re.compile(r"[.,]\d\d(?![-/.,:]?\d)")
_LIKELY_YEARS = range(1900, 2700)
_FULL_YEAR, _MONTH = r"(?P<year>(?:19|20)\d\d|[^\D0-9]{4})", r"(?P<month>\d\d?)"
_NUMERIC_MONTHS = [
    re.compile(rf"(?<!\d)(?<!\d[./]){body}(?!\d|[./]\d)")
    for body in (
        rf"{_MONTH} ?[/.] ?{_FULL_YEAR}",
        rf"(?P<month>\d\d)-{_FULL_YEAR}",
        rf"{_FULL_YEAR}[-/.](?P<month>\d\d)",
        rf"{_FULL_YEAR} ?[年년] ?{_MONTH} ?[月월]",
    )
]
# In "May to June 2019", the first month has the second one's year.
_YEAR_OF_MONTH = re.compile(
    rf"(?:\.? ?(?:[-–—/]|\w{{1,3}} ) ?(?P<later>[^\W\d]{{3,}}))??{_GAP}"
    rf"(?:(?<=['’])(?P<short>\d\d)|{_FULL_YEAR})(?!\d)"
)
_DAY_BEFORE, _DAY_AFTER = re.compile(rf"{_DAY}\.? (?:of )?\Z"), re.compile(rf"\.? {_DAY}(?![.,:]\d)")
_REACH = 24  # characters before the month's name


class Mention(NamedTuple):
    day: date
    span: Span
    is_ambiguous: bool = False  # day and month could be the other way round
    is_sure: bool = True  # if not, it may be no date at all, and its numbers are amounts too


def dates_in(text: str, order: DateOrder | None = None) -> Iterator[Mention]:
    """Without an `order`, it is that of the dates with the same separator that have only one reading."""
    numeric = [(found, _readings(found[1], found[3], found[4], order)) for found in _NUMERIC.finditer(text)]
    evident = {
        (found[2], reading) for found, readings in numeric if len(readings) == 1 for reading in readings
    }
    for found, readings in numeric:
        preferred = (
            {order} if order else {field_order for mark, field_order in evident if mark == found[2]} - {"ymd"}
        )
        kept = {
            *(
                [days for field_order, days in readings.items() if field_order in preferred]
                or readings.values()
            )
        }
        yield from (Mention(day, found.span(), len(kept) > 1) for days in kept for day in days)
    for found in _COMPACT.finditer(text):
        yield from (Mention(day, found.span()) for day in _days(found[1], found[2], found[3]))
    for found in (*_EAST_ASIAN.finditer(text), *_VIETNAMESE.finditer(text)):
        yield from (Mention(day, found.span()) for day in _days(*found.group("year", "month", "day")))
    for found in _IN_ERA.finditer(text):
        year = str(_ERAS[found[1]] + int(found[2].replace("元", "1")))
        yield from (Mention(day, found.span()) for day in _days(year, found[3], found[4]))
    for month, span in months_in(text):
        yield from _around(text, month, span)


def months_of_years_in(text: str) -> Iterator[Mention]:
    """Each as its first day. Some are parts of whole dates."""
    for found in (match for form in _NUMERIC_MONTHS for match in form.finditer(text)):
        yield from (Mention(day, found.span()) for day in _gregorian(found["year"], found["month"], "1"))
    for month, (start, end) in months_in(text):
        after = None if month.is_hijri else _YEAR_OF_MONTH.match(text, end)
        if after and (not after["later"] or any(months_in(after["later"]))):
            span = (start, end if after["later"] else after.end())
            days = _gregorian(after["year"] or after["short"], str(month.number), "1")
            yield from (Mention(day, span) for day in days if day.year in _LIKELY_YEARS)


def days_of_months_in(text: str) -> Iterator[Span]:
    """The names of months that have a day beside them. Most are parts of whole dates."""
    for month, (start, end) in months_in(text):
        if month.is_sure and (
            _DAY_BEFORE.search(text, max(start - _REACH, 0), start) or _DAY_AFTER.match(text, end)
        ):
            yield start, end


def _around(text: str, month: Month, span: Span) -> Iterator[Mention]:
    """The dates that have this name of a month in them."""
    start, end = span
    for leading, following in _ORDERS:
        before, after = leading.search(text, max(start - _REACH, 0), start), following.match(text, end)
        if not before or not after:
            continue
        year, day = map((before.groupdict() | after.groupdict()).__getitem__, ("year", "day"))
        may_be_amount = bool(_CENTS.match(text, after.end()))
        if len(year) == 2 and (month.is_rare or month.is_hijri):
            continue
        # A doubtful name needs a clear date around it, which "2 SET 45.00" and "4 out of 10" are not.
        is_unlikely = " of " in after[0].lower() or (len(year) == 4 and int(year) not in _LIKELY_YEARS)
        if not month.is_sure and (may_be_amount or is_unlikely):
            continue
        for converted in (_from_hijri if month.is_hijri else _gregorian)(year, str(month.number), day):
            yield Mention(
                converted, (before.start(), after.end()), is_sure=month.is_sure and not may_be_amount
            )


def _readings(first: str, second: str, third: str, order: DateOrder | None) -> dict[str, tuple[date, ...]]:
    parts = {"dmy": (third, second, first), "mdy": (third, first, second)}
    if len(first) == 4 or (order == "ymd" and len(third) < 4):
        parts = {"ymd": (first, second, third)}
    return {field_order: days for field_order, three in parts.items() if (days := _days(*three))}


def _days(year: str, month: str, day: str) -> tuple[date, ...]:
    """For a date in digits, whose year alone can tell its calendar."""
    return *_gregorian(year, month, day), *_from_hijri(year, month, day)


def _gregorian(year: str, month: str, day: str) -> Iterator[date]:
    """As it is written, and converted too if the year is a Buddhist one."""
    century = {2: 2000 if int(year) <= _LAST_YEAR_IN_THIS_CENTURY else 1900, 4: 0}.get(len(year))
    if century is not None:
        full = century + int(year)
        for candidate in (full, full - _BUDDHIST_LEAD) if full in _BUDDHIST_YEARS else (full,):
            with suppress(ValueError):
                yield date(candidate, int(month), int(day))


def _from_hijri(year: str, month: str, day: str) -> Iterator[date]:
    with suppress(ValueError, OverflowError):  # the Umm al-Qura calendar covers the years 1343 to 1500
        yield date(*Hijri(int(year), int(month), int(day)).to_gregorian().datetuple())
