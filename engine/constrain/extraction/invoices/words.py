"""Reading a key word by word, with the vocabulary of roles."""

import re
from functools import lru_cache

from constrain.extraction.rules.roles import plain, vocabulary

Word = frozenset[str]  # its tags; it has none if it is unknown

_LINKS = ("", "s", "es", "n", "en", "e")  # between the parts of a compound, or at its end
_LONGEST_PHRASE, _LONGEST_WORD, _LONGEST_ENDING = 3, 40, 3
_FIRST_UNSPACED = "\u0e00"  # from Thai on, a part may be a single letter
_ARABIC_ARTICLE = "ال"


def tags_by_word(text: str) -> list[Word]:
    """Of each word, phrase or part of a compound."""
    tags, found, words = vocabulary(True, is_term=True)[0], list[Word](), plain(text).split()
    while words:
        phrases = (words[:count] for count in range(min(len(words), _LONGEST_PHRASE), 1, -1))
        phrase = next((phrase for phrase in phrases if " ".join(phrase) in tags), words[:1])
        found += (
            _parts(word := " ".join(phrase)) or _parts(re.sub("(?<=[aou])e", "", word)) or [frozenset()]
        )  # ae is ä
        words = words[len(phrase) :]
    return found


@lru_cache(4096)
def _parts(word: str) -> tuple[Word, ...]:
    """Rechnungsdatum is Rechnung and Datum. There are none if more than a link or an ending is left over."""
    tags, stems = vocabulary(True, is_term=True)
    is_unspaced = word >= _FIRST_UNSPACED
    for length in range(len(word), 0, -1) if len(word) <= _LONGEST_WORD else ():
        start, rest = word[:length], word[length:]
        own = frozenset(tags.get(start, ()))
        if own and not rest:
            return (own,)
        if not own or (not is_unspaced and (length < 3 or own == {"filler"})):
            continue
        for link in _LINKS:
            end = rest.removeprefix(link)
            if (is_unspaced or len(end) > 1) and (later := _parts(end)) and later[-1] != {"filler"}:
                return (own, *later)
        if not is_unspaced and (rest in _LINKS or (stems.fullmatch(start) and len(rest) <= _LONGEST_ENDING)):
            return (own,)
    return _parts(word.removeprefix(_ARABIC_ARTICLE)) if word.startswith(_ARABIC_ARTICLE) else ()
