"""The habits that one document keeps to: its language, notation and flaws."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import date
from decimal import ROUND_HALF_UP, Decimal
from functools import cache
from pathlib import Path
from random import Random
from typing import TypeVar

from ruamel.yaml import YAML

from ..locales import date_pattern, printed_date, seeded_faker, some_locale

T = TypeVar("T")

ARABIC_DIGITS = str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩")
WIDE_DIGITS = str.maketrans("0123456789,.", "０１２３４５６７８９，．")
SLIPS = {"O": "0", "o": "0", "l": "1", "I": "l", "S": "5", "m": "rn", " ": "", "e": "c", "ة": "ه", "أ": "ا"}
FACTS = YAML(typ="safe").load(Path(__file__).parent / "countries.yaml")
MORE_WORDS = YAML(typ="safe").load(Path(__file__).parent / "more_words.yaml")
LABEL_SLIPS = SLIPS | {"i": "l", "n": "m", "a": "o", "t": "f", "c": "e", "r": "n", "E": "F", "D": "O"}
# By how often a document that may be in any language is in each.
LANGUAGES = {"en": 40, "fr": 14, "de": 9, "es": 7, "nl": 5, "it": 5, "ar": 9, "pl": 3, "pt": 2}
LANGUAGES |= {"tr": 1.5, "id": 2, "ja": 1, "zh": 1.5}


@cache
def words_of(language: str) -> dict[str, list[str]]:
    entries = YAML(typ="safe").load(Path(__file__).parent / "words" / f"{language}.yaml")
    for key, words in MORE_WORDS.get(language, {}).items():
        entries[key] = f"{entries[key]}|{words}" if key in entries else words
    return {key: [word.strip() for word in words.split("|")] for key, words in entries.items()}


class Style:
    def __init__(self, random: Random, languages: set[str]) -> None:
        self.random = random
        languages = languages or set(random.choices(list(LANGUAGES), list(LANGUAGES.values())))
        self.locale = some_locale(random, languages)
        self.language, self.country = self.locale.split("_")
        self.customs: dict[str, str] = FACTS["countries"][self.country]
        self.fake = seeded_faker(random, self.locale)
        self.is_arabic = self.language == "ar"
        self.is_bilingual = self.chance(0.3 if self.is_arabic else 0.03) and self.language != "en"
        self.has_arabic_digits = self.is_arabic and not self.is_bilingual and self.chance(0.35)
        self.gap = random.choices(["  ", " ", "\t", "pad", "|"], [62, 20, 4, 8, 6])[0]
        self.is_scanned = self.chance(0.4 if self.gap == " " else 0.08)
        self.is_upper = self.chance(0.05)
        self.has_upper_labels = self.chance(0.15)
        self.colon = self.pick([": ", ": ", ":  ", "  ", "  ", " ", " : ", ":"])
        self.pattern = date_pattern(random, self.locale)
        self.currency = self.pick(self.customs["currencies"].split())
        if self.country == "GB" and self.currency == "USD":  # a reader would take the month to be first
            self.pattern = self.pick(["long", "medium", "dd-MMM-yyyy", "yyyy-MM-dd"])
        signs, self.decimals, self.scale = FACTS["currencies"][self.currency]
        self.sign = self.currency if self.chance(0.22) else self.pick(signs.split())
        sign_first = self.chance(0.92 if self.language in ("en", "id", "pt", "nl") else 0.12)
        space = " " if self.chance(0.85 if self.sign[-1].isalpha() or not sign_first else 0.2) else ""
        self.money_form = f"{self.sign}{space}{{}}" if sign_first else f"{{}}{space}{self.sign}"
        self.shows_currency = False
        self.thousands, self.point = self._notation()
        self.is_costly = self.language in ("ar", "ja", "zh")  # in tokens
        self.loses_spaces = self.thousands == " " and self.chance(0.25)
        self.prints_floats = self.decimals == 2 and self.chance(0.3 if not self.thousands else 0.04)
        self.is_large = self.scale < 100 and self.chance(0.7 if self.thousands in (" ", "'") else 0.25)
        self.has_label_slips = self.chance(0.2)
        self.is_cluttered = not self.is_costly and self.chance(0.38)
        self.has_wide_digits = self.language in ("ja", "zh") and self.chance(0.3)
        self.has_spaced_labels = self.language in ("ja", "zh") and self.chance(0.3)
        self.has_lakhs = self.country == "IN" and self.thousands == "," and self.chance(0.9)
        self.is_large |= self.has_lakhs and self.chance(0.6)
        # Only the currency tells whether 60.000 is sixty or sixty thousand.
        self.needs_sign = self.decimals == 3 or (self.currency == "IDR" and self.language != "id")
        self._labels: dict[str, str] = {}

    def _notation(self) -> tuple[str, str]:
        if self.currency == "CHF":
            return "'", "."
        if self.currency == "IDR":
            return self.pick([(".", ","), (",", ".")])
        if self.has_arabic_digits and self.chance(0.5):
            return "٬", "٫"
        if self.decimals == 2 and self.language not in ("ar", "ja", "zh") and self.chance(0.2):
            commas = 0.4 if self.language == "en" else 0.8
            return ("'", ".") if self.chance(0.25) else (" ", "," if self.chance(commas) else ".")
        if self.language in ("en", "ar", "ja", "zh") or self.chance(0.08):
            is_continental = self.currency == "EUR" and self.chance(0.4)
            return (self.pick(". "), ",") if is_continental else (self.pick([",", ",", ",", ""]), ".")
        return self.pick([" ", " ", ""] if self.language in ("fr", "pl") else [".", ".", ".", ""]), ","

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def pick(self, options: Sequence[T]) -> T:
        return self.random.choice(options)

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return self.random.sample(items, len(items))

    def row_count(self) -> int:
        if self.is_costly:
            return self.pick([1, 1, 2, 2, 3, 4])
        return self.random.randint(6, 12) if self.chance(0.25) else self.pick([1, 1, 2, 2, 3, 3, 4, 5, 6])

    def code(self, patterns: str) -> str:
        """Fills one of the patterns: `#` is a digit, `%` one that is not 0, and `?` a letter."""
        return self.filled(self.pick(patterns.split("|")))

    def filled(self, pattern: str) -> str:
        pools = {"#": "0123456789", "%": "123456789", "?": "ABCDEFGHJKLMNPRSTUVWXYZ"}
        return "".join(self.pick(pools[char]) if char in pools else char for char in pattern)

    def word(self, key: str, language: str = "") -> str:
        """One of a pool, in English if the language lacks it. `{other}` draws on another pool."""
        language = language or self.language
        word = self.pick(words_of(language).get(key) or words_of("en")[key])
        return re.sub(r"\{(\w+)\}", lambda match: self.word(match[1], language), word)

    def label(self, key: str) -> str:
        if key not in self._labels:
            label = self.word(key)
            if self.has_spaced_labels and len(label) < 5 and not label.isascii():
                label = " ".join(label)
            if self.is_bilingual and key in words_of(self.language):
                label = self.pick([" / ", " "]).join(self.shuffled([label, self.word(key, "en")]))
            label = label.upper() if self.has_upper_labels else label
            self._labels[key] = self.printed(self._slipped(label) if self.has_label_slips else label)
        return self._labels[key]

    def _slipped(self, label: str) -> str:
        """Without accents, and often with one letter misread or lost."""
        if self.is_costly:
            return label
        label = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", label))
        if len(label) < 5 or self.chance(0.5):
            return label
        at = self.random.randrange(len(label))
        return label[:at] + LABEL_SLIPS.get(label[at], "") + label[at + 1 :]

    def printed(self, text: str) -> str:
        """With the flaws of this document. Both the page and the label take the result."""
        text = " ".join((text.upper() if self.is_upper else text).split())
        if self.is_scanned and text and self.chance(0.3):
            at = self.random.randrange(len(text))
            text = text[:at] + SLIPS.get(text[at], text[at]) + text[at + 1 :]
            text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
        return unicodedata.normalize("NFC", text)

    def digits(self, text: str) -> str:
        if self.has_wide_digits:
            return text.translate(WIDE_DIGITS)
        return text.translate(ARABIC_DIGITS) if self.has_arabic_digits else text

    def date(self, day: date) -> str:
        text = self.digits(printed_date(day, self.pattern, self.locale))
        return text.upper() if self.is_upper else text

    def rounded(self, amount: Decimal | int) -> Decimal:
        return Decimal(amount).quantize(Decimal(10) ** -self.decimals, ROUND_HALF_UP)

    def price(self, low: float, high: float) -> Decimal:
        """Between two amounts in dollars, with small ones as likely as large ones."""
        amount = low * (high / low) ** self.random.random() * self.scale
        if self.scale > 1000:
            return Decimal(max(1, round(amount / 500)) * 500)
        if amount > 2 and self.chance(0.55):
            whole = round(amount / 5) * 5 if amount > 40 else round(amount)
            return self.rounded(whole - Decimal(self.pick(["0", "0", "0", "0.01", "0.05", "0.1", "0.5"])))
        return self.rounded(Decimal(str(amount)))

    def number(self, value: Decimal | int) -> str:
        thousands = "" if self.loses_spaces and self.chance(0.35) else self.thousands
        text = f"{Decimal(value):,f}"
        if self.has_lakhs:
            text = re.sub(r"(?<=\d)(?=(\d\d)*\d{3}(\.|$))", ",", text.replace(",", ""))
        if self.prints_floats:
            text = re.sub(r"(\.\d)0$", r"\1", text)
        return self.digits(text.translate({ord(","): thousands, ord("."): self.point}))

    def money(self, value: Decimal, with_sign: bool = True) -> str:
        if not with_sign:
            return self.number(value)
        self.shows_currency = True
        return ("-" if value < 0 else "") + self.money_form.format(self.number(abs(value)))

    def minus_form(self) -> str:
        """How an amount that is taken off is marked."""
        own = {"en": ["{} CR", "{}CR", "({})"], "ja": ["▲{}", "△{}"]}.get(self.language, [])
        return self.pick(["-{}", "-{}", "\N{MINUS SIGN}{}", "{}-", "{}-", "({})", *own])

    def percent(self, rate: Decimal) -> str:
        return self.number(rate) + (" %" if self.language in ("de", "fr") and self.colon != ": " else "%")

    def currency_values(self) -> dict[str, str]:
        return {"currency": self.currency, "currency_symbol": self.sign} if self.shows_currency else {}
