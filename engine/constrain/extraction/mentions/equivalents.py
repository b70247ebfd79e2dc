"""Letters that a document spells in parts, such as "e" and an accent. A model may write them composed."""

import re
from collections import defaultdict
from unicodedata import is_normalized, normalize

import regex

_LETTER = regex.compile(r"\X")


class Equivalents:
    def __init__(self, text: str) -> None:
        self._spellings: dict[str, set[str]] = defaultdict(set)
        for letter in () if is_normalized("NFC", text) else {*_LETTER.findall(text)}:
            self._spellings[normalize("NFC", letter)].add(letter)

    def pattern(self, word: str) -> str:
        """It matches the word with each letter in any of the document's spellings."""
        if not self._spellings:
            return re.escape(word)
        choices = (
            {letter, *self._spellings.get(normalize("NFC", letter), ())} for letter in _LETTER.findall(word)
        )
        return "".join(
            f"(?:{'|'.join(map(re.escape, sorted(choice, key=len, reverse=True)))})" for choice in choices
        )
