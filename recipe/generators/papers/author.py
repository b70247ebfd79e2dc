"""Makes up the names, places and figures of one document, in one locale."""

import re
from datetime import date
from decimal import Decimal
from random import Random
from typing import Any

from babel import Locale
from babel.numbers import format_decimal

from ..locales import date_pattern, printed_date, seeded_faker, some_date, some_locale
from .wording import by_language, load, split

SYMBOLS = {"USD": "$", "GBP": "£", "EUR": "€", "INR": "Rs.", "SAR": "ريال", "EGP": "جنيه", "BRL": "R$"}
# Faker's cities are English in Arabic and Turkish, and in Italian their order changes from run to run.
OWN_PLACES = ("ar", "tr", "it")


class Author:
    def __init__(self, random: Random, languages: set[str]) -> None:
        self.random = random
        self.locale = some_locale(random, languages)
        self.language = self.locale[:2]
        self.fake = seeded_faker(random, self.locale)
        self.pattern = date_pattern(random, self.locale)
        self.currency = {"US": "USD", "GB": "GBP", "IN": "INR", "SA": "SAR", "EG": "EGP", "BR": "BRL"}.get(
            self.locale[3:], {"pl": "PLN", "tr": "TRY", "id": "IDR", "zh": "CNY"}.get(self.language, "EUR")
        )
        self.symbol = self.pick(self.currency, *[SYMBOLS.get(self.currency, self.currency)] * 3)
        self.comma = "، " if self.language == "ar" else ", "

    def maybe(self, chance: float = 0.5) -> bool:
        return self.random.random() < chance

    def pick(self, *options: Any) -> Any:
        return self.random.choice(options)

    def pool(self, key: str) -> list[str]:
        row = by_language(load("words")[key])
        return row.get(self.language) or row["en"]

    def word(self, key: str) -> str:
        return self.random.choice(self.pool(key))

    def some(self, key: str, most: int = 4) -> list[str]:
        pool = self.pool(key)
        return self.random.sample(pool, min(len(pool), self.random.randint(1, most)))

    def name_parts(self) -> tuple[str, str]:
        if self.language == "ar":
            return self.word("given_name"), self.word("family_name")
        fake = self.fake
        if self.language == "en" and self.maybe(0.25):
            if self.maybe(0.4):
                return self.word("given_name"), self.word("family_name")
            fake = seeded_faker(self.random, self.pick("en_IN", "es_ES", "de_DE", "pt_BR", "id_ID", "pl_PL"))
        return fake.first_name(), fake.last_name()

    def full_name(self, first: str, last: str) -> str:
        return last + first if self.language == "zh" else f"{first} {last}"

    def person(self) -> str:
        return self.full_name(*self.name_parts())

    def given(self) -> str:
        return self.name_parts()[0]

    def family(self) -> str:
        return self.name_parts()[1]

    def titled(self) -> str:
        return self.pick("", "On ", "Towards ", "A study of ") + self.fake.catch_phrase()

    def brand(self) -> str:
        if self.language == "ar":
            return self.word(self.pick("brand", "brand", "family_name"))
        if self.language == "zh":
            return self.fake.company_prefix()
        coined = self.word("syllable").title() + self.word("syllable") + self.pick("", "x", "ra", "on", "is")
        return self.pick(coined, self.word("brand"), self.fake.last_name(), self.fake.lexify("???").upper())

    def company(self) -> str:
        if self.language != "ar" and self.maybe(0.3):
            return self.fake.company()
        if self.maybe(0.2):
            return self.word("known_firm")
        return self.word("firm").replace("@", self.brand())

    def club(self) -> str:
        return self.word("club").replace("@", self.city())

    def clock(self) -> str:
        return f"{self.random.randint(8, 19):02}:{self.pick('00', '00', '15', '30', '45')}"

    def party(self) -> str:
        return self.company() if self.maybe() else self.person()

    def place(self) -> tuple[str, str, str]:
        """A city, its region if the country prints one, and the country."""
        if self.language in OWN_PLACES or (self.language == "en" and self.maybe(0.5)):
            city, region, country = self.word("place").split("/")
            return city, region, country
        region = ""
        if self.locale in ("en_US", "en_IN"):
            region = self.fake.state_abbr() if self.locale == "en_US" else self.fake.state()
        return self.fake.city().strip(), region, Locale(self.language).territories[self.locale[3:]]

    def city(self) -> str:
        return self.place()[0]

    def street(self) -> str:
        if self.language == "ar":
            return f"{self.random.randint(1, 240)} {self.pick('شارع', 'طريق')} {self.word('street')}"
        return " ".join(self.fake.street_address().split())

    def address(self) -> str:
        if self.language in OWN_PLACES:
            return self.street() + self.comma + self.city()
        return ", ".join(split(self.fake.address(), "\n"))

    def postal_code(self) -> str:
        return self.code("#####") if self.language in OWN_PLACES else self.fake.postcode()

    def phone(self) -> str:
        if self.language == "ar":
            return self.code(self.pick("05########", "+966 5# ### ####", "010########", "+20 12# ### ####"))
        return self.fake.phone_number().split("x")[0].strip()

    def email(self, name: str = "") -> str:
        user = self.pick(".", "_", "").join(name.lower().split())
        if not re.fullmatch(r"[a-z._]+", user):
            user = self.fake.user_name()
        host = self.pick("gmail.com", "outlook.com", "yahoo.com", self.fake.domain_name())
        return f"{user}{self.pick('', '', self.random.randint(1, 99))}@{host}"

    def job(self) -> str:
        if self.language in ("ar", "it", "nl", "id") or self.maybe(0.55):
            return self.word("job")
        title = re.sub(r"\s*\(.*", "", self.fake.job()).split("/")[0].strip()
        if self.language == "en":  # Faker has "Engineer, civil"
            return " ".join(reversed(title.split(", "))).title().replace("'S", "'s")
        return title[0].upper() + title[1:] if len(title) < 45 else self.word("job")

    def code(self, *patterns: str) -> str:
        usual = ("??-#####", "#######", "???/20##/###", "?########", "####-####", "??##?###", "##-???-##")
        return self.fake.bothify(self.pick(*(patterns or usual)), letters="ABCDEFGHJKLMNPRSTVWXZ")

    def figure(self, number: Decimal | int, pattern: str = "#,##0.##") -> str:
        locale = "en_US" if self.language == "ar" else self.locale
        return " ".join(format_decimal(number, pattern, locale).split())

    def make(self, maker: str) -> tuple[str, Any]:
        """What is printed, and its value, for a maker such as "money 10 500"."""
        kind, *arguments = maker.split()
        if kind in ("int", "year", "decimal", "money"):
            return self._number(kind, int(arguments[0]), int(arguments[1]))
        if kind == "date":
            day = some_date(self.random, *map(int, arguments))
            # Two figures would not show the century.
            pattern = re.sub(r"\byy\b", "yyyy", self.pattern) if day.year < 2000 else self.pattern
            return printed_date(day, pattern, self.locale), day
        if kind == "of":
            text = self.pick(*split(maker.removeprefix("of")))
            return text, text
        if kind == "count":
            text = self.pick(*arguments)
            return text, int(text)
        if kind == "some":
            items = self.some(arguments[0])
            return self.comma.join(items), items
        text = getattr(self, kind)(*arguments)
        return text, text

    def clear_date(self, first_year: int, last_year: int, pattern: str = "") -> tuple[str, date]:
        """For a document too short to show whether the day or the month comes first."""
        day = some_date(self.random, first_year, last_year)
        if self.language == "en":
            day = day.replace(day=self.random.randint(13, 28))
        return printed_date(day, pattern or self.pattern, self.locale), day

    def _number(self, kind: str, low: int, high: int) -> tuple[str, Decimal | int]:
        whole = self.random.randint(low, high)
        if kind == "year":
            return str(whole), whole
        if whole > 300 and self.maybe(0.7):
            whole = round(whole, 2 - len(str(whole)))
        if kind == "int":
            return self.figure(whole, self.pick("0", "#,##0")), whole
        if kind == "decimal":
            number = whole + Decimal(self.random.randrange(10)) / 10
            return self.figure(number), number
        number = Decimal(whole) + (Decimal(self.pick(50, 99, 95, 25, 40)) / 100 if self.maybe(0.2) else 0)
        text = self.figure(number, "#,##0.00" if number % 1 else self.pick("#,##0.00", "#,##0", "#,##0", "0"))
        if self.language in ("en", "nl", "pt"):
            return f"{self.symbol}{' ' * (len(self.symbol) > 1)}{text}", number
        return f"{text} {self.symbol}", number
