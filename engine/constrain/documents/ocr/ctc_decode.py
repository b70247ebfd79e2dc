"""From the recogniser's probabilities for one line to its words."""

import re
from collections.abc import Sequence
from itertools import pairwise
from math import log
from statistics import median
from typing import NamedTuple
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

_RIVALS = 4
_LEAST_CHANCE = 0.01
_SPACE, _FAINT_SPACE = 0.5, 0.05  # chances; the wider the gap, the fainter a space may be
_WIDE_GAP = 3.5  # times the usual distance; the recogniser may pass over one without a thought of a space
# Where two readings are close, these tip the balance: "FO0D" becomes "FOOD", and "1O5" becomes "105".
_SWITCH, _FOREIGN = log(0.3), log(0.3)
_SWITCHES = {"0A", "A0", "0a", "a0", "aA"}
_ZERO_BEFORE_CENTS = re.compile(r"(?:^|(?<=[A-Z]{2})|(?<=\W))O(?=[.,]\d\d$)")  # not as in "NO.59"
# The recogniser's chance for a word's least sure letter, and how often such a word is right.
_CALIBRATION = ((0, 0.6, 0.9, 0.98, 0.998, 1), (0.3, 0.55, 0.8, 0.9, 0.99, 1))


class Letter(NamedTuple):
    step: float  # where along the line the recogniser saw it
    readings: list[tuple[str, float]]  # with their chances, the likeliest first

    @property
    def text(self) -> str:
        return self.readings[0][0]

    @property
    def chance(self) -> float:
        return self.readings[0][1]


def words_in(chances: NDArray[np.float32], alphabet: Sequence[str]) -> list[list[Letter]]:
    """`chances` has a row for each step. Its first column stands for nothing, and its last for a space."""
    best, letters = chances.argmax(1), []
    for first, end in pairwise(np.flatnonzero(np.diff(best, prepend=-1, append=-1)).tolist()):
        if 0 < best[first] <= len(alphabet):
            row = chances[first + chances[first:end, best[first]].argmax(), 1:-1]
            rivals = np.flatnonzero(row >= min(_LEAST_CHANCE, row.max())).tolist()
            # Doubt about the very step at which a letter stands is no doubt about the letter.
            readings = [(alphabet[at], float(row[at] / row.sum())) for at in rivals]
            letters.append(
                Letter((first + end) / 2, sorted(readings, key=lambda reading: -reading[1])[:_RIVALS])
            )
    letters = _without_rules(letters)
    words, pitch = [letters[:1]], pitch_of(letters)
    for before, letter in pairwise(letters):
        gap = (letter.step - before.step) / pitch
        space = chances[int(before.step) : int(letter.step), -1].max(initial=0)
        is_bound = letter.text in ".," or (letter.text.isdigit() and before.text in "0123456789.,")
        if space > (_SPACE if is_bound else max(_SPACE / max(gap, 1) ** 5, _FAINT_SPACE)) or gap > _WIDE_GAP:
            words.append([])
        words[-1].append(letter)
    return words if letters else []


def _without_rules(letters: list[Letter]) -> list[Letter]:
    """The rule of a table may be read as a bar, or at either end of a line as a lone bracket."""
    text = "".join(letter.text for letter in letters)
    first, last = text.startswith("[") and "]" not in text, text.endswith("]") and "[" not in text
    return [letter for letter in letters[first : len(letters) - last] if letter.text != "|"]


def pitch_of(letters: Sequence[Letter]) -> float:
    """The usual distance from one letter to the next, in steps."""
    distances = [after.step - before.step for before, after in pairwise(letters)]
    return min(median(distances), 6) if len(distances) > 2 else 3


def settled(word: Sequence[Letter], is_ascii_page: bool) -> tuple[str, float]:
    """The likeliest spelling of a word, and the chance that it is right."""
    paths = {" ": (0.0, "", 1.0)}  # by the kind of the last letter
    for letter in word:
        readings = (
            [reading for reading in letter.readings if reading[0].isalnum()] if letter.text.isalnum() else []
        )
        longer: dict[str, tuple[float, str, float]] = {}
        for text, chance in readings or letter.readings[:1]:
            own = log(chance) + (_FOREIGN if is_ascii_page and not text.isascii() else 0)
            # Two readings that differ only in case make the same value.
            sure = sum(share for other, share in readings if other.lower() == text.lower()) or 1.0
            for last, (score, spelled, least) in paths.items():
                kind = _kind(text, last)
                switch = _SWITCH if last + kind in _SWITCHES else 0
                path = (score + own + switch, spelled + text, min(least, sure))
                longer[kind] = max(path, longer.get(kind, path))
        paths = longer
    _, text, least = max(paths.values())
    if is_ascii_page:  # the recogniser is fond of the wide marks of Chinese print
        text = re.sub("[\uff01-\uff5e]", lambda found: normalize("NFKC", found[0]), text)
    return _ZERO_BEFORE_CENTS.sub("0", text), float(np.interp(least, *_CALIBRATION))


def _kind(letter: str, last: str) -> str:
    is_in_number = letter.isdigit() or (letter in ".," and last == "0")
    return "0" if is_in_number else "A" if letter.isupper() else "a" if letter.islower() else " "
