"""IBANs and VAT numbers: whether one is valid, and where a document prints them."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from itertools import pairwise
from typing import NamedTuple
from unicodedata import decimal

from constrain.documents.page_model import Span
from constrain.extraction.rules.codes import country_of

# The countries whose VAT numbers are printed with their code in front.
_VAT_PREFIX = "AT|BE|BG|CHE|CY|CZ|DE|DK|EE|EL|ES|FI|FR|GB|HR|HU|IE|IT|LT|LU|LV|MT|NL|NO|PL|PT|RO|SE|SI|SK|XI"
_VAT = re.compile(
    rf"(?:{_VAT_PREFIX})(?:[A-Z]{{0,2}}\d{{5,12}}(?:B\d\d|[A-Z]{{1,2}}|MWST|TVA|IVA|MVA)?|\d[A-Z]\d{{9}})"
)
_VAT_START = re.compile(rf"(?<![A-Za-z])(?:{_VAT_PREFIX})(?=[ -]?[A-Z]{{0,2}} ?\d)")
_IBAN_START = re.compile(r"(?:(?<![A-Za-z])|(?<=IBAN))[A-Za-z]{2}(?=[ \u00a0-]?(?:\d[\dOIl]|[OIl]\d))")
_IBAN = re.compile(r"[A-Z]{2}(?:\d[\dOIL]|[OIL]\d)[A-Z\d]{8,32}")
_GROUP = re.compile(r"[A-Za-z\d]+")
_NEXT_GROUP = re.compile(r"(?:[ \u00a0\u202f]{0,2}|[.-])([A-Za-z\d]+)")
_AS_DIGITS = str.maketrans("OQDILSBZ", "00011582")
_LONGEST_VAT, _SHORTEST_UNLISTED = 17, 20
_LONGEST_GLUED = 14  # characters after an IBAN with no space between, such as a BIC with its label
_LINES_BELOW = re.compile(r"(?:\n.{0,200}){1,2}")  # where the rest of a broken IBAN is sought


class Printed(NamedTuple):
    number: str  # compact
    span: Span
    is_valid: bool


def compact(text: str) -> str:
    """Its letters, as capitals, and its digits, as ASCII."""
    text = text if text.isascii() else re.sub(r"\d", lambda digit: str(decimal(digit[0])), text)
    return re.sub(r"[\W_]", "", text).upper()


def as_iban(text: str) -> str | None:
    """Compact, and with digits for the letters that OCR has put in their place. None if it is no IBAN."""
    number = compact(text).removeprefix("IBAN")
    if not _IBAN.fullmatch(number):
        return None
    if not (kinds := _iban_kinds(number[:2])):
        return number if is_valid_iban(number) else None
    mended = "".join(
        letter.translate(_AS_DIGITS) if kind == "n" else letter
        for letter, kind in zip(number, kinds.ljust(len(number)), strict=False)
    )
    is_mostly_words = 3 * sum(map(str.isdigit, number)) < len(number)
    return mended if is_valid_iban(mended) else None if is_mostly_words else number


def is_valid_iban(number: str) -> bool:
    from stdnum import iban
    from stdnum.iso7064 import mod_97_10

    if not _iban_kinds(number[:2]):  # Morocco, Senegal and others have IBANs that the registry does not list
        is_shaped = len(number) >= _SHORTEST_UNLISTED and _IBAN.fullmatch(number) and country_of(number[:2])
        return bool(is_shaped and mod_97_10.is_valid(number[4:] + number[:4]))
    return iban.is_valid(number, check_country=False)  # that would refuse a bank that the library lacks


def as_vat(text: str) -> str | None:
    """Compact. None if it has no country's code in front, so that there is no telling its checksum."""
    number = compact(text)
    mended = number[:2] + number[2:].replace("O", "0").replace("I", "1").replace("L", "1")
    fitting = [one for one in (number, mended) if _VAT.fullmatch(one)]
    return next(filter(is_valid_vat, fitting), number if number in fitting else None)


def is_valid_vat(number: str) -> bool:
    from stdnum import vatin

    return vatin.is_valid(number)


def ibans_in(text: str) -> list[Printed]:
    found: list[Printed] = []
    for start in _IBAN_START.finditer(text):
        is_inside = found and found[-1].is_valid and start.start() < found[-1].span[1]
        if not is_inside and (kinds := _iban_kinds(start[0].upper())):
            found += filter(None, [_iban_at(text, start.start(), kinds)])
    return found


def vat_numbers_in(text: str) -> list[Printed]:
    """The valid ones."""
    found = []
    for start in _VAT_START.finditer(text):
        runs = [*_runs(text, start.start(), _LONGEST_VAT)]
        found += [*_valid(runs, start.start(), as_vat, is_valid_vat)][-1:]
    return found


def _iban_at(text: str, start: int, kinds: str) -> Printed | None:
    length = len(kinds)
    runs = [*_runs(text, start, length + _LONGEST_GLUED)]
    whole = [(run[:length], end - len(run) + length) for run, end in runs if _ends_at(run, length)][:1]
    if found := next(_valid(whole, start, as_iban, is_valid_iban), None):
        return found
    fitting = [(run, end) for run, end in runs if not _misfits(run, kinds)]
    # One guess in 97 passes the checksum, so only words, and no figures, may be taken for another column's.
    for (head, end), (longer, _) in reversed([*pairwise([*fitting, ("", 0)])]):
        if len(head) >= length or (longer and longer[len(head) :].isdigit()):
            break
        if found := _joined(text, (start, end), head, length):
            return found
    near = [
        (run, end)
        for run, end in runs
        if abs(len(run) - length) <= 2 and _misfits(run, kinds) <= 2 and not run[-3:].isalpha()
    ]
    run, end = min(near, key=lambda pair: abs(len(pair[0]) - length), default=("", 0))
    return Printed(compact(run), (start, end), False) if run[:2].isupper() else None


def _joined(text: str, span: Span, head: str, length: int) -> Printed | None:
    """With its rest from a line below, which may begin with another column."""
    if not (below := _LINES_BELOW.search(text, span[1])):
        return None
    for group in _GROUP.finditer(text, *below.span()):
        for tail, end in _runs(text, group.start(), length - len(head)):
            if len(head + tail) == length and is_valid_iban(number := compact(head + tail)):
                is_next = not text[span[1] : group.start()].strip("- \t\n")
                return Printed(number, (span[0], end) if is_next else span, True)
    return None


def _misfits(run: str, kinds: str) -> int:
    """How many letters stand where digits belong. An X hides a digit."""
    pairs = zip(run, kinds, strict=False)
    return sum(kind == "n" and not letter.isdigit() and letter != "X" for letter, kind in pairs)


def _ends_at(run: str, length: int) -> bool:
    """OCR may have lost the space before the next word."""
    return len(run) == length or run[length : length + 3].isalpha()


def _runs(text: str, start: int, longest: int) -> Iterator[tuple[str, int]]:
    """The first group of characters, then the first two and so on, each joined and with its end."""
    run, end = "", start
    while (group := _NEXT_GROUP.match(text, end)) and len(run := run + group[1]) <= longest:
        yield run, (end := group.end())


def _valid(
    runs: list[tuple[str, int]],
    start: int,
    read: Callable[[str], str | None],
    is_valid: Callable[[str], bool],
) -> Iterator[Printed]:
    numbers = ((read(run), end) for run, end in runs)
    return (Printed(number, (start, end), True) for number, end in numbers if number and is_valid(number))


@cache
def _iban_kinds(country: str) -> str:
    """For each character of the country's IBANs: n for a digit, a for a letter, c for either."""
    from stdnum import numdb

    with suppress(LookupError):
        structure = numdb.get("iban").info(country)[0][1]["bban"]
        return "aann" + "".join(kind * int(count) for count, kind in re.findall(r"(\d+)!(\w)", structure))
    return ""
