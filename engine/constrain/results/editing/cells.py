"""What a cell means after a spreadsheet has saved it, or a person has typed into it."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from decimal import Decimal, InvalidOperation
from typing import Any, NamedTuple

from constrain.documents.tables.grids import Gap, cell_text
from constrain.extraction.mentions.dates import DateOrder, dates_in
from constrain.extraction.mentions.typed import typed_date, typed_number
from constrain.results.answer_tree import comparable
from constrain.results.values import parsed

# Ticks, and the words that spreadsheets in other languages save for true and false.
_TICKS = "x v y ok done checked ✓ ✔ ☑ ☒ ✅ √"
_YES = f"{_TICKS} true 1 yes wahr ja vrai oui verdadero sí si vero waar verdadeiro sim نعم"
_NO = "false 0 n no ☐ falsch nein faux non falso onwaar nee não لا"
_TRUTHS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)
_PLAIN = re.compile(r"-?(?:0|[1-9]\d*)(?:\.\d+)?")
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_ROUNDED = re.compile(r"-?\d(?:[.,](\d+))?E[+-]\d+")  # as a spreadsheet saves a long number
_DIGITS = 15  # that a spreadsheet keeps of a number
_CUT_AT = 16_383  # characters; a longer text may not have fitted in Excel's cell


class Notation(NamedTuple):
    """How one file spells its numbers and dates."""

    is_untyped: bool  # as a CSV is, in which a spreadsheet respells whatever looks like a number or a date
    date_order: DateOrder | None = None
    has_decimal_comma: bool = False

    def shown_by(self, pairs: Iterable[tuple[Any, str, str]]) -> "Notation":
        """Each has a cell, what was written in it, and its kind. Most have not been edited."""
        orders, has_comma = Counter[DateOrder](), False
        for cell, written, kind in pairs:
            if isinstance(cell, str) and cell != written and kind == "date":
                fits = [order for order in _ORDERS if [written] == _days(cell, order)]
                orders.update(fits if len(fits) == 1 else ())
            has_comma = has_comma or (kind == "number" and bool(re.fullmatch(r"-?\d+,\d\d?", text_of(cell))))
        order = max(orders, key=orders.__getitem__, default=self.date_order)
        return self._replace(date_order=order, has_decimal_comma=has_comma)

    def is_same(self, cell: Any, written: str, kind: str) -> bool:
        """Whether the cell still holds what was written, in any spelling."""
        if cell == written:
            return True
        if isinstance(cell, Gap):
            return False
        text, written = text_of(cell), text_of(written)
        if text == written or (len(text) >= _CUT_AT and written.startswith(text)):
            return True
        if not text or not written:
            return False
        if kind == "json":
            with suppress(ValueError):
                return comparable(parsed(text)) == comparable(parsed(written))
        if kind == "text" and not self.is_untyped:
            return False
        if written.lower() in ("true", "false"):
            return truth_of(cell) == (written.lower() == "true")
        if kind == "date" or _ISO_DATE.fullmatch(written):
            return written in _days(text, self.date_order)
        return _is_same_number(text, written, kind) or (self.is_untyped and _is_respelled(text, written))

    def value(self, cell: Any, kind: str) -> Any:
        """Raises ValueError if it is not of that kind, or could mean two things."""
        if isinstance(cell, Gap):
            raise ValueError(f"it is {cell.value}")
        if not (text := text_of(cell)):
            return None
        if re.search("[\ud800-\udfff]", text):
            raise ValueError("it is not UTF-8; save the file as CSV UTF-8")
        if kind in ("json", "mixed"):
            with suppress(ValueError):
                return parsed(text)
            if kind == "json":
                raise ValueError(f'{text!r:.60} is not JSON, such as ["a", "b"]')
        readings = self._readings(cell, text, kind)
        if len(readings) != 1:
            words = {"boolean": "true or false", "integer": "a number"}.get(kind, f"a {kind}")
            cause = f"could be {' or '.join(map(str, readings))}" if readings else f"is not {words}"
            raise ValueError(f"{text!r:.60} {cause}")
        return readings[0]

    def _readings(self, cell: Any, text: str, kind: str) -> list[Any]:
        if kind == "boolean":
            return [] if truth_of(cell) is None else [truth_of(cell)]
        if kind == "date":
            return (
                [cell.date().isoformat()] if isinstance(cell, datetime) else typed_date(text, self.date_order)
            )
        if kind not in ("number", "integer"):
            return [text]
        is_plain = _PLAIN.fullmatch(text) and not (isinstance(cell, str) and self.has_decimal_comma)
        numbers = [Decimal(text)] if is_plain else typed_number(text)
        whole = [Decimal(int(number)) for number in numbers if number == int(number)]
        return whole if kind == "integer" and whole else numbers


_ORDERS: tuple[DateOrder, ...] = ("dmy", "mdy")


def text_of(cell: Any) -> str:
    """Without the space around it, which includes the tab that keeps a CSV's text from being a formula."""
    if isinstance(cell, float):  # a formula's result may be 0.30000000000000004
        cell = float(f"{cell:.{_DIGITS}g}")
    text = cell_text(cell).strip()
    return re.sub("\r\n?", "\n", text) if "\r" in text else text


def truth_of(cell: Any) -> bool | None:
    return _TRUTHS.get(text_of(cell).casefold().removesuffix("\ufe0f"))


def _days(text: str, order: DateOrder | None) -> list[str]:
    return [mention.day.isoformat() for mention in dates_in(text, order)] if len(text) < 40 else []


def _is_same_number(text: str, written: str, kind: str) -> bool:
    try:
        number = Decimal(written)
    except InvalidOperation:
        return False
    if not number.is_finite():
        return False
    if rounded := _ROUNDED.fullmatch(text):
        return Decimal(text.replace(",", ".")) == Decimal(f"{number:.{len(rounded[1] or '')}E}")
    kept, plain = {number, Decimal(f"{number:.{_DIGITS}g}")}, text.replace(",", ".")
    if _PLAIN.fullmatch(plain) and Decimal(plain) in kept:
        return True
    # A number may have got separators or a currency. A text has not, and no spreadsheet puts zeros in front.
    return kind != "text" and not _PLAIN.fullmatch(text) and not kept.isdisjoint(typed_number(text))


def _is_respelled(text: str, written: str) -> bool:
    """Whether a spreadsheet has taken the text for a date or a time, or saved it in Windows' own encoding."""
    if len(written) <= 10 and re.fullmatch(r"\d+(?:[-/.:]\d+)+", written) and not _PLAIN.fullmatch(text):
        days = {*_days(written, None)}
        return bool(days & {*_days(text, None)}) or text.lstrip("0") == f"{written.lstrip('0')}:00"
    return not written.isascii() and written.encode("cp1252", "replace") == text.encode(
        errors="surrogateescape"
    )
