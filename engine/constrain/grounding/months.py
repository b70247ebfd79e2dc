"""The names of the months, in every language of CLDR and in the Hijri calendar."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

import babel
from babel.localedata import locale_identifiers
from hijridate import Hijri

from constrain.automaton.vocabulary import cache_folder
from constrain.documents.document import Span
from constrain.grounding.number_words import ANY_ALEF
from constrain.results.atomic import replacing

# Egypt and the Gulf, the Levant, and the Maghreb each have their own Arabic names.
_COMMON = ("en", "en_GB", "ar", "ar_SY", "ar_IQ", "ar_MA", "ar_TN", "de", "es", "fr", "it", "nl", "pt")
_SHORTEST_RARE = 3  # letters
_MOST_WORDS = 2
# Not `\w`, which leaves out the vowel signs of Indian scripts.
_WORD = re.compile(r"[^\s!-@\[-`{-~،’“”«»–—\d\u200e\u200f\u061c]+")


class Month(NamedTuple):
    number: int
    is_hijri: bool = False
    is_rare: bool = False  # one of thousands of names, which may well be another word
    is_sure: bool = True  # English, or written out in a common language. "Set" and "out" are not.


def months_in(text: str) -> Iterator[tuple[Month, Span]]:
    names, words = _names(), list(_WORD.finditer(text))
    for at, first in enumerate(words):
        for last in reversed(words[at : at + _MOST_WORDS]) if _begins_name(first[0]) else ():
            if months := names.get(_key(text[first.start() : last.end()])):
                yield from ((month, (first.start(), last.end())) for month in months)
                break


@lru_cache(maxsize=16_384)
def _begins_name(word: str) -> bool:
    return _key(word) in _first_words()


@cache
def _first_words() -> set[str]:
    return {found[0] for name in _names() if (found := _WORD.match(name))}


def _key(name: str) -> str:
    # By way of upper case, so that Turkish's dotted and dotless i are one letter.
    return name.upper().lower().replace("\u0307", "").translate(ANY_ALEF).replace("-", " ").rstrip(".")


@cache
def _names() -> dict[str, list[Month]]:
    names: dict[str, list[Month]] = {}
    for name, number in _rare_names():
        names.setdefault(name, []).append(Month(number, is_rare=True, is_sure=False))
    for language, number in product(("ar", "en"), range(1, 13)):
        names[_key(Hijri(1440, number, 1).month_name(language))] = [Month(number, is_hijri=True)]  # type: ignore[arg-type]
    for width, locale in reversed([*product(("wide", "abbreviated"), _COMMON)]):  # so that the first one wins
        for number, name in babel.Locale.parse(locale).months["format"][width].items():
            names[_key(name)] = [Month(number, is_sure=width == "wide" or locale.startswith("en"))]
    return names


def _rare_names() -> Iterable[tuple[str, int]]:
    """Reading every locale takes seconds, so the result is kept in the cache folder."""
    file = cache_folder() / f"months-{babel.__version__}.json"
    with suppress(OSError, ValueError):
        return [(name, number) for name, number in json.loads(file.read_bytes())]
    locales = (babel.Locale.parse(name) for name in locale_identifiers() if "_" not in name)
    forms = [*product(("format", "stand-alone"), ("wide", "abbreviated"))]
    listed = (one for locale in locales for use, width in forms for one in locale.months[use][width].items())
    names = sorted({(_key(name), number) for number, name in listed if len(_key(name)) >= _SHORTEST_RARE})
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        with replacing(file) as temporary:
            temporary.write_text(json.dumps(names))
    return names
