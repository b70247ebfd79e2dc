"""Knowing Vietnamese in what RapidOCR has read. It lacks most of the vowels, and drops them with no doubt."""

import re
from collections.abc import Iterable
from unicodedata import normalize

_TONES = re.compile("[\u0300-\u0303\u0306\u0309\u031b\u0323]")  # and the other marks that its vowels take
_SYLLABLE = re.compile(r"(ngh?|[cgknpt]h|tr|gi|qu|[bcdđghklmnprstvx])?[aeiouy]{0,3}(n[gh]|ch|[cmnpt])?")
_ITS_OWN = re.compile("[ơưồạ]|^nguyn$")
_TELLING = re.compile("^[^aeiouy]{2,}$|n[gh]$")  # short words of French or Portuguese are neither
_LEAST, _STRETCH = 4, 8  # words


def is_vietnamese(texts: Iterable[str]) -> bool:
    """By a letter that only it has, or by a stretch of words that are all shaped like its syllables."""
    words = re.findall(r"[^\W\d_]{2,}", " ".join(texts).lower())
    bare = [_TONES.sub("", normalize("NFD", word)) for word in words]
    fits = [bool(_SYLLABLE.fullmatch(word)) for word in bare]
    if any(fit and _ITS_OWN.search(word) for word, fit in zip(words, fits, strict=True)):
        return True
    stretches = (slice(at, at + _STRETCH) for at in range(max(len(words) - _STRETCH, 0) + 1))
    return len(words) >= _LEAST and any(
        all(fits[part])
        and sum(not word.isascii() for word in words[part]) > 1
        and any(map(_TELLING.search, bare[part]))
        for part in stretches
    )
