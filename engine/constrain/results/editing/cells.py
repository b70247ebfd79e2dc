"""What a cell means after a spreadsheet has saved it, or a person has typed into it."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from decimal import Decimal, InvalidOperation
from typing import Any, NamedTuple

from constrain.documents.tables.grids import Gap, cell_text
from constrain.extraction.mentions.dates import ISO_DATE, DateOrder, dates_in
from constrain.extraction.mentions.typed import typed_date, typed_number
from constrain.results.answer_tree import comparable
from constrain.results.values import parsed

# Ticks, and the words that spreadsheets in other languages save for true and false.
_TICKS = "x v y ok done checked ✓ ✔ ☑ ☒ ✅ √"
_YES = f"{_TICKS} true 1 yes wahr ja vrai oui verdadero sí si vero waar verdadeiro sim نعم"
_NO = "false 0 n no ☐ falsch nein faux non falso onwaar nee não لا"
_TRUTHS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)
_PLAIN = re.compile(r"-?(?:0|[1-9]\d*)(?:\.\d+)?")
_ROUNDED = re.compile(r"-?\d(?:[.,](\d+))?E[+-]\d+")  # as a spreadsheet saves a long number
_GROUPED = re.compile(r"-?\d{1,3}\.\d{3}")  # in thousands, to a spreadsheet with a decimal comma
_FIGURES = re.compile(r"[^\w]*\d[\d\W]{,30}")
_DIGITS = 15  # that a spreadsheet keeps of a number
_CUT_AT = 16_383  # characters; a longer text may not have fitted in Excel's cell


class Notation(NamedTuple):
    """How one file spells its numbers and dates."""

    is_untyped: bool  # as a CSV is, in which a spreadsheet respells whatever looks like a number or a date
    date_order: DateOrder | None = None
    has_decimal_comma: bool = False
    keeps_decimal_point: bool = False
    keeps_iso_dates: bool = False

    def shown_by(self, pairs: Iterable[tuple[Any, str, str]]) -> "Notation":
        """Each has a cell, what was written in it, and its kind. Most have not been edited."""
        orders, has_comma, has_point, has_iso = Counter[DateOrder](), False, False, False
        for cell, written, kind in pairs:
            text = text_of(cell)
            if kind == "date" and text == written:
                has_iso = True
            elif kind == "date":
                fits = [order for order in _ORDERS if [written] == typed_date(text, order)]
                orders.update(fits if len(fits) == 1 else ())
            elif kind == "number" and "." in written:
                has_comma = has_comma or bool(re.fullmatch(r"-?\d+,\d\d?", text))
                # A German spreadsheet leaves "2.50" alone as a text, so that one shows nothing.
                is_telling = text != written or _GROUPED.fullmatch(written)
                has_point = has_point or bool(
                    is_telling and "." in text and text.rstrip("0") == written.rstrip("0")
                )
        order = self.date_order if has_iso else max(orders, key=orders.__getitem__, default=self.date_order)
        return Notation(self.is_untyped, order, has_comma, has_point, has_iso)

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
        if kind == "date" or ISO_DATE.fullmatch(written):
            days = typed_date(text, self.date_order)
            return written in days and (len(days) == 1 or (self.is_untyped and not self.keeps_iso_dates))
        return _is_same_number(text, written, kind) or (self.is_untyped and _is_same_text(text, written))

    def value(self, cell: Any, written: str, kind: str) -> Any:
        """Raises ValueError if it is not of that kind, could mean two things, or may be nobody's doing."""
        if isinstance(cell, Gap):
            raise ValueError(f"it is {cell.value}")
        if not (text := text_of(cell)):
            return None
        if re.search("[\ud800-\udfff]", text):
            raise ValueError("it is not UTF-8; save the file as CSV UTF-8")
        if self.is_untyped and self._may_be_respelled(text, text_of(written), kind):
            raise ValueError(f"the spreadsheet may have made {text!r} of {written!r} by itself")
        if kind in ("json", "mixed"):
            with suppress(ValueError):
                return parsed(text)
            if kind == "json":
                raise ValueError(f'{text!r:.60} is not JSON, such as ["a", "b"]')
        readings = self._readings(cell, text, kind)
        if len(readings) != 1:
            words = {"boolean": "true or false", "integer": "a whole number"}.get(kind, f"a {kind}")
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
        return whole if kind == "integer" else numbers

    def _may_be_respelled(self, text: str, written: str, kind: str) -> bool:
        """Whether the text is what a spreadsheet in some language reads into what was written."""
        if kind == "number":
            is_grouped = _GROUPED.fullmatch(written) and not self.keeps_decimal_point
            return bool(is_grouped) and Decimal(written) * 1000 in typed_number(text)[:1]
        if kind not in ("text", "mixed") or not _FIGURES.fullmatch(written) or re.match(r"0\d+$", text):
            return False
        old, new = ([int(run) for run in re.findall(r"\d+", one)] for one in (written, text))
        is_date_or_time = len(old) > 1 and len(new) > len(old) and {*old} <= {*new}
        is_date_or_time = is_date_or_time or (
            len(old) == 2 and bool(re.fullmatch(r"\d+-[^\W\d]+|[^\W\d]+-\d+", text))
        )
        return is_date_or_time or not {*map(abs, typed_number(written))}.isdisjoint(
            map(abs, typed_number(text))
        )


_ORDERS: tuple[DateOrder, ...] = ("dmy", "mdy")


def text_of(cell: Any) -> str:
    """Without the space around it, which includes the tab that keeps a CSV's text from being a formula."""
    if isinstance(cell, float):  # a formula's result may be 0.30000000000000004
        cell = float(f"{cell:.{_DIGITS}g}")
    text = cell_text(cell).strip()
    return re.sub("\r\n?", "\n", text) if "\r" in text else text


def truth_of(cell: Any) -> bool | None:
    return _TRUTHS.get(text_of(cell).casefold().removesuffix("\ufe0f"))


def _days(text: str) -> set[str]:
    """If it is nothing but a date."""
    found = dates_in(text) if len(text) < 20 else ()
    return {mention.day.isoformat() for mention in found if mention.span == (0, len(text))}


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
        return not re.search(r",\d\d0$", text) or plain == written  # 10,500 could be in thousands
    # A number may have got separators or a currency. A text has not, and no spreadsheet puts zeros in front.
    return kind != "text" and not _PLAIN.fullmatch(text) and not kept.isdisjoint(typed_number(text))


def _is_same_text(text: str, written: str) -> bool:
    """Whether it is the same date or time in another spelling, or the same text in Windows' own encoding."""
    if text.lstrip("0") == f"{written.lstrip('0')}:00" or not _days(written).isdisjoint(_days(text)):
        return True
    return not written.isascii() and written.encode("cp1252", "replace") == text.encode(
        errors="surrogateescape"
    )
