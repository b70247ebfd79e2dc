"""The names of the months, in every language of CLDR and in the Hijri calendar."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from itertools import product
from typing import Literal, NamedTuple

import babel
import regex
from babel.localedata import locale_identifiers
from hijridate import Hijri

from constrain.cache import cache_folder
from constrain.documents.page_model import Span
from constrain.results.atomic import replacing

# Egypt and the Gulf, the Levant, and the Maghreb each have their own Arabic names.
_COMMON = (
    "en",
    "en_GB",
    "ar",
    "ar_SY",
    "ar_IQ",
    "ar_MA",
    "ar_TN",
    "de",
    "de_AT",
    "es",
    "fr",
    "it",
    "nl",
    "pt",
)
_HIJRI: tuple[Literal["ar", "en"], ...] = ("ar", "en")
_LOOKALIKES = {"ago", "gen", "mag", "out", "set"}  # abbreviations that are also English words
_SHORTEST_LATIN = 3  # letters in a rare name
_MORE_HIJRI = {"ربيع الآخر": 4, "جمادى الثانية": 6, "ذي القعدة": 11, "ذي الحجة": 12}
_WORD = regex.compile(r"[\p{L}\p{M}]+")
_ACCENT = re.compile("[\u0300-\u036f\u0653-\u0655]")  # and the marks that tell Arabic's alefs apart


class Month(NamedTuple):
    number: int
    is_hijri: bool = False
    is_rare: bool = False  # one of thousands of names
    is_sure: bool = True  # if not, it may well be another word


def months_in(text: str) -> Iterator[tuple[Month, Span]]:
    """Where names overlap, such as those that begin with the same word, the longest."""
    words, longest = list(_WORD.finditer(text)), _most_words()
    keys = [_folded(word[0]) for word in words]
    for at, key in enumerate(keys):
        for count in range(min(longest.get(key, 0), len(keys) - at), 0, -1):
            if months := _names().get(" ".join(keys[at : at + count])):
                yield from ((month, (words[at].start(), words[at + count - 1].end())) for month in months)
                break


@lru_cache(maxsize=16_384)
def _folded(word: str) -> str:
    # By way of upper case, so that Turkish's dotted and dotless i are one letter.
    return _ACCENT.sub("", unicodedata.normalize("NFD", word.upper().casefold()))


def _key(name: str) -> str:
    return " ".join(map(_folded, _WORD.findall(name)))


@cache
def _most_words() -> dict[str, int]:
    """For each word that begins a name, how many words such a name can have."""
    return {words[0]: len(words) for words in sorted(map(str.split, _names()), key=len)}


@cache
def _names() -> dict[str, list[Month]]:
    names: dict[str, list[Month]] = {}
    for name, number in _rare_names():
        names.setdefault(name, []).append(Month(number, is_rare=True, is_sure=False))
    hijri = {Hijri(1440, at, 1).month_name(language): at for language in _HIJRI for at in range(1, 13)}
    names |= {_key(name): [Month(number, is_hijri=True)] for name, number in (hijri | _MORE_HIJRI).items()}
    for width, locale in reversed([*product(("wide", "abbreviated"), _COMMON)]):  # so that the first one wins
        for number, name in babel.Locale.parse(locale).months["format"][width].items():
            names[_key(name)] = [Month(number, is_sure=_key(name) not in _LOOKALIKES)]
    return names


def _rare_names() -> Iterable[tuple[str, int]]:
    """Reading every locale takes seconds, so the result is kept in the cache folder."""
    file = cache_folder() / f"month-names-{babel.__version__}.json"
    with suppress(OSError, ValueError, TypeError):
        return [(name, number) for name, number in json.loads(file.read_bytes())]
    locales = (babel.Locale.parse(name) for name in locale_identifiers() if "_" not in name)
    forms = [*product(("format", "stand-alone"), ("wide", "abbreviated"))]
    listed = {
        item for locale in locales for use, width in forms for item in locale.months[use][width].items()
    }
    # Hebrew attaches its word for "in" to the name.
    listed |= {(number, f"ב{name}") for number, name in babel.Locale("he").months["format"]["wide"].items()}
    keyed = {(_key(name), number) for number, name in listed if not re.search(r"\d", name)}
    names = sorted(pair for pair in keyed if len(pair[0]) >= _SHORTEST_LATIN or not pair[0].isascii())
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        with replacing(file) as temporary:
            temporary.write_text(json.dumps(names))
    return names
