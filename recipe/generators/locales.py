"""Names, numbers and dates as each country writes them."""

from datetime import date, timedelta
from functools import cache
from random import Random

from babel.dates import format_date
from faker import Faker

# By how often a document is in each.
LOCALES = {
    "en_US": 22,
    "en_GB": 14,
    "en_IN": 6,
    "ar_SA": 7,
    "ar_EG": 6,
    "de_DE": 9,
    "fr_FR": 9,
    "es_ES": 6,
    "it_IT": 3,
    "nl_NL": 4,
    "pt_BR": 3,
    "pl_PL": 2,
    "tr_TR": 2,
    "id_ID": 2,
    "ja_JP": 1,
    "zh_CN": 2,
}


def some_locale(random: Random, languages: set[str] | None = None) -> str:
    names = [name for name in LOCALES if not languages or name[:2] in languages]
    return random.choices(names, [LOCALES[name] for name in names])[0]


def seeded_faker(random: Random, locale: str) -> Faker:
    fake = _faker("ar_AA" if locale.startswith("ar") else locale)
    fake.seed_instance(random.getrandbits(32))
    return fake


@cache
def _faker(locale: str) -> Faker:
    return Faker(locale)


def some_date(random: Random, first_year: int = 2012, last_year: int = 2027) -> date:
    return date(first_year, 1, 1) + timedelta(random.randrange(365 * (last_year - first_year + 1)))


def date_pattern(random: Random, locale: str) -> str:
    """For `printed_date`. A document keeps to one."""
    if locale[:2] in ("ja", "zh"):
        return random.choice(["long", "yyyy/MM/dd", "yyyy-MM-dd"])
    if locale == "en_US":
        figures = ["MM/dd/yyyy", "M/d/yyyy", "MM/dd/yy", "MM-dd-yyyy"]
    elif locale[:2] in ("de", "pl", "tr"):
        figures = ["dd.MM.yyyy", "dd.MM.yyyy", "d.M.yyyy", "dd.MM.yy"]
    else:
        figures = ["dd/MM/yyyy", "dd/MM/yyyy", "dd-MM-yyyy", "dd/MM/yy", "d/M/yyyy"]
    return random.choice([*figures, "yyyy-MM-dd", "long", "medium", "d MMM yyyy", "dd-MMM-yyyy"])


def printed_date(day: date, pattern: str, locale: str) -> str:
    return format_date(day, pattern, locale).replace("\u200f", "").replace("\u202f", " ")
