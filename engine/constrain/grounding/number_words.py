"""Numbers that are written in words, and the words that scale a number, such as "million"."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import cache, lru_cache

from babel import Locale
from text_to_num import Token, alpha2digit, find_numbers
from unicode_rbnf import RbnfEngine

from constrain.documents.document import Span

# text2num parses any number in these languages.
_PARSED = ("en", "de", "es", "fr", "it", "nl", "pt")
# In other scripts, we look for CLDR's spellings of the small and the round numbers.
_BY_SCRIPT = {
    "ARABIC": ("ar", "fa"),
    "CJK": ("zh",),
    "CYRILLIC": ("ru", "uk"),
    "DEVANAGARI": ("hi",),
    "GREEK": ("el",),
    "HEBREW": ("he",),
    "THAI": ("th",),
}
_SPELLED = (*range(100), *range(100, 1000, 100), *range(1000, 11_000, 1000))
_SCALE_LOCALES = (*_PARSED, "ar", "en_IN", "hi", "id", "ja", "ko", "pl", "ru", "tr", "zh", "zh_Hant")
_MORE_SCALES = {"bn": 9, "mn": 6, "lakhs": 5, "crores": 7}  # common in finance, and not in CLDR

_ENGLISH = re.compile(
    r"\b(?:the|and|for|with|from|this|your?|amount|payment|invoice|please)\b", re.IGNORECASE
)
_LONGEST_LOOKALIKE = 5  # letters
_PIECE = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*|\n|\S")
ANY_ALEF = str.maketrans("أإآ", "ااا")


class _Piece(Token):  # type: ignore[misc]  # text2num has no type hints
    def __init__(self, found: re.Match[str]) -> None:
        self.found = found

    def text(self) -> str:
        return self.found[0].replace("\n", ".").lower()  # a number does not go on in the next line


def spelled_numbers_in(text: str) -> Iterator[tuple[Decimal, Span]]:
    """Every reading in every language. In other scripts than Latin, a match may be part of a word."""
    languages = {language for word in {*_PIECE.findall(text.lower())} for language in _languages_of(word)}
    pieces = [_Piece(found) for found in _PIECE.finditer(text)] if languages else []
    is_english = bool(languages and _ENGLISH.search(text))
    for language in sorted(languages):
        for number in find_numbers(pieces, language, 0):
            span = pieces[number.start].found.start(), pieces[number.end - 1].found.end()
            # English has "none", "due" and "once", which elsewhere mean ninth, two and eleven.
            may_be_english = number.is_ordinal or (is_english and span[1] - span[0] <= _LONGEST_LOOKALIKE)
            if language == "en" or not may_be_english:
                yield Decimal(repr(number.value)).normalize(), span
    scripts = {unicodedata.name(letter, "").partition(" ")[0] for letter in {*text} if letter.isalpha()}
    for script in sorted(scripts & _BY_SCRIPT.keys()):
        values, form = _spellings(script)
        for found in form.finditer(text.translate(ANY_ALEF)):
            if (value := values.get(found[0].lower())) is not None:
                yield Decimal(value), found.span()


@lru_cache(maxsize=16_384)
def _languages_of(word: str) -> list[str]:
    return [language for language in _PARSED if alpha2digit(word, language, 0) != word]


@cache
def _spellings(script: str) -> tuple[dict[str, int], re.Pattern[str]]:
    values: dict[str, int] = {}
    for language in _BY_SCRIPT[script]:
        engine = RbnfEngine.for_language(language)
        for value in _SPELLED:
            for spelling in engine.format_number(value).text_by_ruleset.values():
                plain = spelling.translate(ANY_ALEF).replace("\u00ad", "").lower()
                # CLDR lacks Arabic's other gender, and the case endings that are usual in running text.
                for form in (plain, re.sub(r"ة\b", "", plain), re.sub(r"(?<=\w{3})[وا]ن\b", "ين", plain)):
                    values.setdefault(form, value)
    return values, re.compile(_any_of(values), re.IGNORECASE)


def scales_after(text: str, at: int) -> Iterator[tuple[int, int]]:
    """For a number that ends at `at`: each power of ten that the next word may mean, and that word's end."""
    powers, form = _scales()
    # A single letter has to touch the number: "5k" is a salary, but "5 m" is a length.
    if (found := form.match(text, at)) and (
        len(found[1]) > 1 or found[0] == found[1] or not found[1].isascii()
    ):
        yield from ((power, found.end()) for power in sorted(powers.get(found[1].lower(), ())))


@cache
def _scales() -> tuple[dict[str, set[int]], re.Pattern[str]]:
    powers = defaultdict(set, {word: {power} for word, power in _MORE_SCALES.items()})
    for locale in _SCALE_LOCALES:
        for by_plural in Locale.parse(locale).compact_decimal_formats.values():
            for by_size in by_plural.values():
                for size, form in by_size.items():
                    word = " ".join(form.pattern.replace("'.'", "").split()).removeprefix("0").strip().lower()
                    # Of the single Latin letters, only English's are widely understood.
                    if word and "0" not in word and (len(word) > 1 or not word.isascii() or locale == "en"):
                        powers[word].add(len(size) - 1)
    # No letter may follow, except in Chinese and Japanese, which put no space there.
    return dict(powers), re.compile(
        rf"[ \u00a0\u202f]?({_any_of(powers)})(?![^\W\u3040-\ud7af])", re.IGNORECASE
    )


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
