"""The numbers in a text, however they are written."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cache

from babel.numbers import get_currency_precision, list_currencies

from constrain.documents.page_model import Span
from constrain.extraction.mentions.number_words import CURRENCY_SIGN, scale_after

# `\d` and Decimal both take the digits of every script.
_RUN = re.compile(r"(?:(?<![\w.,])\.)?\d+(?:[.,٫٬،]\d+)*")
_SPACED = re.compile(r"(?<![\d.,])\d{1,3}(?:[ \u00a0\u202f\u2009'’]\d{3})+(?!\d)(?:[.,٫]\d+)?")
# By decimal mark. Groups of two are Indian.
_NOTATIONS = {
    ".": re.compile(r"(?P<whole>(?![0٠])\d{1,3}(?:[,٬،]\d{2,3})*[,٬،]\d{3}|\d*)(?:[.٫](?P<fraction>\d+))?"),
    ",": re.compile(r"(?P<whole>(?![0٠])\d{1,3}(?:\.\d{3})+|\d+)(?:[,،](?P<fraction>\d+))?"),
}
_UNIT = rf"(?:[A-Z]{{0,2}}{CURRENCY_SIGN}|[^\W\d_]{{1,3}}\.?)\s?"
_MINUS = re.compile(rf"(?<![\w)\-])[-−–－▲△](?:{_UNIT}| {CURRENCY_SIGN})?$|(?<=\b[A-Z]{{2}})[-−]$")
_OPENING, _CLOSING = re.compile(rf"\( ?(?:{_UNIT})?$"), re.compile(rf" ?(?:{_UNIT})?\)")
# Statements mark a credit or a debit, and which of the two is negative depends on whose books they are.
_MINUS_AFTER = re.compile(rf"(?: ?{CURRENCY_SIGN})?[-−](?![\w-])|[ \t]*(?:cr|dr)\b", re.IGNORECASE)
# A leading zero or several marks show the decimal mark clearly. Cents may also be a time, such as "10.30".
_CLEAR, _CENTS = re.compile(r"0?\D\d+|\d+\D\d+\D.*"), re.compile(r"\d+\D\d\d")
_CELL_GAP = re.compile(rf"(?: {{2}}|\t|\| ?|: )(?:{CURRENCY_SIGN} ?|-)?$")
_SIGN_REACH, _CELL_REACH = 6, 5
_LONGEST = 40  # characters; a longer run of digits is no quantity


def numbers_in(text: str) -> Iterator[tuple[Decimal, Span]]:
    """Every reading of every number. One that is marked as negative comes with and without its sign."""
    spaced = [found for found in _SPACED.finditer(text) if len(found[0]) <= _LONGEST]
    in_groups = {at for found in spaced if _is_one_number(found) for at in range(*found.span())}
    runs = [(found, _readings(found[0])) for found in _RUN.finditer(text) if len(found[0]) <= _LONGEST]
    marks = _decimal_marks(text, runs)
    for found, readings in (run for run in runs if run[0].start() not in in_groups):
        values = [
            value for mark, value in readings.items() if mark in marks or len({*readings.values()}) == 1
        ]
        for value in dict.fromkeys(values):
            yield from _with_scale(text, value, found.span())
        if not readings:  # a date or a list
            for part in re.finditer(r"\d+", found[0]):
                yield Decimal(part[0]), (found.start() + part.start(), found.start() + part.end())
    for found in spaced:
        digits = re.sub("[,٫]", ".", re.sub(r"[\s'’]", "", found[0]))
        yield from _with_scale(text, Decimal(digits), found.span())


def _is_one_number(found: re.Match[str]) -> bool:
    """Whether "2 500,00" cannot be a quantity and a price, since a wider gap sets it apart."""
    if " " not in found[0]:
        return True
    before = found.string[max(found.start() - _CELL_REACH, 0) : found.start()]
    return "," in found[0] and bool(_CELL_GAP.search(before))


def _decimal_marks(text: str, runs: list[tuple[re.Match[str], dict[str, Decimal]]]) -> set[str]:
    """Those that a number such as "1,290" may have. The other numbers can rule one out, if enough agree."""
    seen: set[str] = set()
    evidence = 0
    for found, readings in runs:
        if len(readings) == 1 and not _is_ip_address(found[0]):
            seen |= readings.keys()
            is_rate = "%" in text[found.end() : found.end() + 2]
            evidence += 2 if _CLEAR.fullmatch(found[0]) else bool(_CENTS.fullmatch(found[0])) and not is_rate
    if _currency_in_thousandths().search(text):
        return {"."}
    doubtful = sum(len({*readings.values()}) > 1 for _, readings in runs)
    return seen if evidence >= max(2, doubtful / 2) else {*_NOTATIONS}


def _is_ip_address(run: str) -> bool:
    parts = run.split(".")
    return len(parts) == 4 and all(part.isdecimal() and int(part) < 256 and part != "000" for part in parts)


@cache
def _currency_in_thousandths() -> re.Pattern[str]:
    """A number with three decimals beside the code of a currency that has them, as in "1.250 KWD"."""
    codes = "|".join(sorted(code for code in list_currencies() if get_currency_precision(code) == 3))
    return re.compile(rf"\d\.\d{{3}} ?(?:{codes})\b|\b(?:{codes}) ?-?[\d,]+\.\d{{3}}\b")


def _readings(run: str) -> dict[str, Decimal]:
    fits = {mark: found for mark, form in _NOTATIONS.items() if (found := form.fullmatch(run))}
    return {
        mark: Decimal(re.sub(r"\D", "", found["whole"]) + "." + (found["fraction"] or ""))
        for mark, found in fits.items()
    }


def _with_scale(text: str, value: Decimal, span: Span) -> Iterator[tuple[Decimal, Span]]:
    yield from _with_sign(text, value, span)
    if scale := scale_after(text, span):
        yield from _with_sign(text, value.scaleb(scale[0]), (span[0], scale[1]))


def _with_sign(text: str, value: Decimal, span: Span) -> Iterator[tuple[Decimal, Span]]:
    yield value, span
    (start, end), negative = span, value.copy_negate()
    reach = max(0, start - _SIGN_REACH)
    if not value:
        return
    if minus := _MINUS.search(text, reach, start):
        yield negative, (minus.start(), end)
    elif (opening := _OPENING.search(text, reach, start)) and (closing := _CLOSING.match(text, end)):
        yield negative, (opening.start(), closing.end())
    elif after := _MINUS_AFTER.match(text, end):
        yield negative, (start, after.end())
