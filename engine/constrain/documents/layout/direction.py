"""Right-to-left text: from the order in which it is drawn to the order in which it is read."""

import re
from collections.abc import Sequence
from unicodedata import bidirectional, normalize

# Each unit gets a class: R or L for a letter of that direction, D for a digit, and s for a separator that may
# stand inside a number.
_CLASSES = {"R": "R", "AL": "R", "L": "L", "EN": "D", "AN": "D"}
_LEFT_TO_RIGHT = re.compile(r"L(?:[^R]*[LD])?|D+(?:sD+)*(?:s?L(?:[^R]*[LD])?)?")
_RIGHT_TO_LEFT = re.compile(r"R(?:[^L]*R)?")
_SHAPED = re.compile("[\ufb00-\ufdff\ufe70-\ufefc]+")  # ligatures, and a letter's form for its position
_MIRRORED = str.maketrans("()[]", ")(][")
_CLOSES_FIRST = re.compile(r"[^()\[\]]*[)\]].*[(\[]")


def is_right_to_left(text: str) -> bool:
    """Whether most of its letters are of a right-to-left script."""
    if text.isascii():
        return False
    classes = "".join(map(_class, text))
    return classes.count("R") > classes.count("L")


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and any(_class(character) == "R" for character in text)


def as_read(units: Sequence[str], right_to_left: bool) -> list[tuple[int, str]]:
    """Each unit in reading order, with its number. `units` are a line's glyphs or words, from the left."""
    text, ordered = "".join(units), list(enumerate(units))
    if text.isascii():
        return ordered
    if has_right_to_left(text) and (right_to_left or is_right_to_left(text)):
        ordered = _from_the_right(ordered)
    elif has_right_to_left(text):
        for run in _RIGHT_TO_LEFT.finditer("".join(map(_class, units))):
            ordered[slice(*run.span())] = _from_the_right(ordered[slice(*run.span())])
    return [(at, _SHAPED.sub(lambda found: normalize("NFKC", found[0]), unit)) for at, unit in ordered]


def _from_the_right(units: list[tuple[int, str]]) -> list[tuple[int, str]]:
    for run in _LEFT_TO_RIGHT.finditer("".join(_class(unit) for _, unit in units)):
        units[slice(*run.span())] = reversed(units[slice(*run.span())])
    units.reverse()
    # Programs differ on whether a mirrored bracket is stored as it looks or as it is meant.
    is_mirrored = _CLOSES_FIRST.match("".join(unit for _, unit in units))
    return [(at, unit.translate(_MIRRORED)) for at, unit in units] if is_mirrored else units


def _class(unit: str) -> str:
    found = {_CLASSES.get(bidirectional(character)) for character in unit}
    return next((name for name in "RLD" if name in found), "s" if unit in ".,:/-" else " ")
