"""The standard codes of currencies, countries and languages, and phone numbers, from what people write."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from unicodedata import category

from babel import Locale
from babel.core import get_global

from constrain.extraction.rules.names import words_in

# Names are known in these languages.
_LANGUAGES = "en ar de es fr it nl pt pl tr ru cs sv da fi el ro hu id vi hi ja ko zh"
_MORE_COUNTRIES = {
    "US": "United States of America, America",
    "GB": "Great Britain, England, Scotland, Wales, Northern Ireland",
    "NL": "Holland",
    "AE": "UAE",
    "SA": "KSA, السعودية",
    "TR": "Turkey",
    "CZ": "Czech Republic",
    "HK": "Hong Kong",
}
_MORE_CURRENCIES = {"CNY": "RMB", "IDR": "Rp", "GBP": "Sterling, Pounds Sterling"}
_SHARED_SIGNS = ("$", "¥", "Rs", "₨")  # several large currencies use each
_CAPITALS = re.compile(r"[A-Z][A-Za-z]*")
_PHONE_LABEL = re.compile(r"^\D*?(?=\(?\+)")


def currency_of(text: str) -> set[str]:
    """The codes that a code, a sign or a name may stand for."""
    if (text := text.strip()).upper() in _currencies():
        return {text.upper()}
    return _signs().get(text.rstrip("."), set()) or _currency_names().get(_key(text), set())


@lru_cache(256)
def usual_currency(sign: str) -> str | None:
    """What a sign means where nothing says otherwise."""
    return next((code for code, own in Locale("en").currency_symbols.items() if own == sign), None)


def currencies_in(text: str) -> tuple[set[str], set[str]]:
    """The codes that it prints, and its currency signs."""
    return {*_CAPITALS.findall(text)} & _currencies_in_use(), {
        sign for sign in {*text} if category(sign) == "Sc"
    }


@lru_cache(1024)
def has_sign(code: str, sign: str) -> bool:
    english = Locale("en")
    is_dollar = english.currencies.get(code, "").endswith(("Dollar", "Peso"))
    return sign in english.currency_symbols.get(code, "") or (sign == "$" and is_dollar)


def is_shared(sign: str) -> bool:
    return sign.rstrip(".") in _SHARED_SIGNS


def country_of(text: str) -> str | None:
    """ISO 3166's two letters."""
    code, known = re.sub(r"[. ]", "", text).upper(), Locale("en").territories
    code = next(iter(get_global("territory_aliases").get(code, [code]))) if code not in known else code
    return code if code.isalpha() and code in known else _only(_country_names().get(_key(text)))


def language_of(text: str) -> str | None:
    """ISO 639's shortest code. A region stays, as in pt-BR."""
    code, _, region = text.strip().replace("_", "-").partition("-")
    known = Locale("en").languages
    code = code.lower() if code.lower() in known else get_global("language_aliases").get(code.lower(), "")
    if code in known and re.fullmatch(r"(?:[A-Za-z]{2}|\d{3}|Hans|Hant|Latn|Cyrl)?", region):
        return "-".join(filter(None, [code, region.upper() if len(region) == 2 else region]))
    return _only(_language_names().get(_key(text)))


def is_phone(text: str) -> bool:
    """Whether it holds a number that could be dialled. Without its country, only the length can tell."""
    if (digits := len(re.findall(r"\d", text))) < 3 or "@" in text:
        return False
    is_one = (
        text.count("+") == 1 and digits <= 15 and not re.search(r"[,;/]|[^\W\d].*\d", text.partition("+")[2])
    )
    return not is_one or international(text) is not None


def international(text: str) -> str | None:
    """As E.164 writes it, if the text has its country's code."""
    import phonenumbers

    try:
        number = phonenumbers.parse(re.sub(r"^\s*00(?=[1-9])", "+", _PHONE_LABEL.sub("", text)))
    except phonenumbers.NumberParseException:
        return None
    if phonenumbers.is_possible_number_with_reason(number) != phonenumbers.ValidationResult.IS_POSSIBLE:
        return None
    extension = f" ext. {number.extension}" if number.extension else ""
    return phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164) + extension


@cache
def _currencies() -> set[str]:
    return {*get_global("all_currencies")}


@cache
def _currencies_in_use() -> set[str]:
    periods = (period for own in get_global("territory_currencies").values() for period in own)
    return {code for code, _, end, is_tender in periods if is_tender and not end}


@cache
def _signs() -> dict[str, set[str]]:
    found = defaultdict[str, set[str]](set)
    for locale in _locales():
        for code, sign in locale.currency_symbols.items():
            found[sign.strip("\u200f.")] |= {code} & _currencies_in_use()
    return found


@cache
def _currency_names() -> dict[str, set[str]]:
    from babel.numbers import get_currency_name

    def names(locale: Locale) -> Iterator[tuple[str, str]]:
        for code in _currencies_in_use():
            yield from ((code, get_currency_name(code, count, locale)) for count in (None, 1, 2))

    return _by_name(names, _MORE_CURRENCIES)


@cache
def _country_names() -> dict[str, set[str]]:
    return _by_name(lambda locale: locale.territories.items(), _MORE_COUNTRIES)


@cache
def _language_names() -> dict[str, set[str]]:
    return _by_name(lambda locale: locale.languages.items(), {})


def _by_name(
    names: Callable[[Locale], Iterable[tuple[str, str]]], more: dict[str, str]
) -> dict[str, set[str]]:
    """Where languages disagree about a name, the first that has it decides."""
    found = {_key(name): {code} for code, listed in more.items() for name in listed.split(",")}
    for locale in _locales():
        own = defaultdict[str, set[str]](set)
        for code, name in names(locale):
            if not code.isdigit():  # a continent
                own[_key(name)].add(code.replace("_", "-"))
        found = own | found
    return dict(found)


def _locales() -> Iterator[Locale]:
    return map(Locale, _LANGUAGES.split())


def _key(name: str) -> str:
    return "".join(words_in(name))


def _only(codes: set[str] | None) -> str | None:
    return next(iter(codes)) if codes and len(codes) == 1 else None
