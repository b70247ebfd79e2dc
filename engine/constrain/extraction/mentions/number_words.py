"""Numbers that are written in words, and the words that scale a number, such as "million"."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import cache, lru_cache

from babel import Locale
from text_to_num import Token, alpha2digit, find_numbers
from unicode_rbnf import RbnfEngine

from constrain.documents.page_model import Span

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
_MORE_SCALES = {"bn": 9, "mn": 6, "mm": 6, "lac": 5, "lacs": 5, "lakhs": 5, "crores": 7}  # CLDR lacks these
CURRENCY_SIGN = "[$£¤¥\u20a0-\u20c0]"
_CURRENCY, _RUPEE = rf"(?:{CURRENCY_SIGN}|\b[A-Z]{{3}}\b)", r"(?:₹|\bRs\b\.?|\bINR)"

# Numbers in other languages that are also English words, and the signs of an English text.
_LOOKALIKES = {"cent", "due", "elf", "null", "once", "seize", "sept", "um"}
_ENGLISH = re.compile(r"\b(?:the|and|for|with|from|your?|amount|balance|date|payment|total)\b", re.IGNORECASE)
_PIECE = re.compile(r"([^\W\d_]+(?:-[^\W\d_]+)*)|\n|\S")
_FOLDED = str.maketrans("أإآ", "ااا")


class _Piece(Token):  # type: ignore[misc]  # text2num has no type hints
    def __init__(self, found: re.Match[str]) -> None:
        self.found = found

    def text(self) -> str:
        return (self.found[1] or ".").lower()  # anything but a word ends a number


def spelled_numbers_in(text: str) -> Iterator[tuple[Decimal, Span]]:
    """Every reading in every language. In other scripts than Latin, a match may be part of a word."""
    languages = {language for word in {*_PIECE.findall(text.lower())} for language in _languages_of(word)}
    pieces = [_Piece(found) for found in _PIECE.finditer(text)] if languages else []
    is_english = bool(languages and _ENGLISH.search(text))
    for language in sorted(languages):
        for number in find_numbers(pieces, language, 0):
            span = pieces[number.start].found.start(), pieces[number.end - 1].found.end()
            is_lookalike = number.is_ordinal or (is_english and text[slice(*span)].lower() in _LOOKALIKES)
            if language == "en" or not is_lookalike:  # Italian's ordinals have "none"
                yield Decimal(repr(number.value)).normalize(), span
    scripts = {unicodedata.name(letter, "").partition(" ")[0] for letter in {*text} if letter.isalpha()}
    for script in sorted(scripts & _BY_SCRIPT.keys()):
        values, form = _spellings(script)
        for found in form.finditer(text.translate(_FOLDED)):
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
                plain = spelling.translate(_FOLDED).replace("\u00ad", "").replace("\u200b", "").lower()
                # CLDR lacks Arabic's other gender, and the case endings that are usual in running text.
                for form in (plain, re.sub(r"ة\b", "", plain), re.sub(r"(?<=\w{3})[وا]ن\b", "ين", plain)):
                    values.setdefault(form, value)
    start = "" if script in ("ARABIC", "CJK", "THAI") else r"(?<!\w)"  # where it is safe, this saves time
    return values, re.compile(f"{start}(?:{_any_of(values)})", re.IGNORECASE)


def scale_after(text: str, span: Span) -> tuple[int, int] | None:
    """For the number at `span`: the power of ten that the next word means, and where that word ends."""
    powers, form = _scales()
    if not (found := form.match(text, span[1])) or (word := found[1].lower()) not in powers:
        return None
    before, after = text[max(span[0] - 5, 0) : span[0]], text[found.end() : found.end() + 5]
    if word == "cr":  # on a statement it marks a credit
        is_scale = bool(re.search(rf"{_RUPEE} ?\Z", before))
    elif word == "mm" or (len(word) == 1 and word.isascii()):  # "5 m" is a length, and "4B" a flat
        is_money = re.search(rf"{_CURRENCY} ?\Z", before) or re.match(rf" ?{_CURRENCY}", after)
        is_scale = bool(is_money) or found[0] in ("k", "K", "M")
    else:
        is_scale = True
    return (powers[word], found.end()) if is_scale else None


@cache
def _scales() -> tuple[dict[str, int], re.Pattern[str]]:
    """Where languages disagree, as on "billion", the first one wins."""
    powers = dict(_MORE_SCALES)
    for locale in _SCALE_LOCALES:
        for by_plural in Locale.parse(locale).compact_decimal_formats.values():
            for size, form in (entry for by_size in by_plural.values() for entry in by_size.items()):
                word = " ".join(form.pattern.replace("'.'", "").split()).removeprefix("0").strip().lower()
                if word and "0" not in word:
                    powers.setdefault(word, len(size) - 1)
    # No letter may follow, except in Chinese, Japanese and Korean, which put no space there.
    return powers, re.compile(rf"[ \u00a0\u202f]?({_any_of(powers)})(?![^\W\u3040-\ud7af])", re.IGNORECASE)


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
