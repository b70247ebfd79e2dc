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


def as_read(units: Sequence[str], right_to_left: bool) -> str:
    """A line in reading order. `units` are its glyphs or words from left to right, each already readable."""
    text = "".join(units)
    if has_right_to_left(text):
        if right_to_left or is_right_to_left(text):
            text = _from_the_right(units)
        else:
            text, done = "", 0
            for run in _RIGHT_TO_LEFT.finditer("".join(map(_class, units))):
                text += "".join(units[done : run.start()]) + _from_the_right(units[slice(*run.span())])
                done = run.end()
            text += "".join(units[done:])
    return _SHAPED.sub(lambda found: normalize("NFKC", found[0]), text)


def _from_the_right(units: Sequence[str]) -> str:
    ordered = list(units)
    for run in _LEFT_TO_RIGHT.finditer("".join(map(_class, units))):
        ordered[slice(*run.span())] = reversed(ordered[slice(*run.span())])
    text = "".join(reversed(ordered))
    # Programs differ on whether a mirrored bracket is stored as it looks or as it is meant.
    return text.translate(_MIRRORED) if _CLOSES_FIRST.match(text) else text


def _class(unit: str) -> str:
    found = {_CLASSES.get(bidirectional(character)) for character in unit}
    return next((name for name in "RLD" if name in found), "s" if unit in ".,:/-" else " ")
