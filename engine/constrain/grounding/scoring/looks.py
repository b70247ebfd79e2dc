"""What a value looks like, to compare it with the same field in the worked examples."""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from math import log
from typing import NamedTuple

from constrain.grounding.mentions import Mentions
from constrain.grounding.scoring.page import Page
from constrain.grounding.scoring.parts import FieldPath
from constrain.results.values import values_in

_OPENING = 24  # characters of a value that stand for its make-up
_FARTHEST = 2.0


class Look(NamedTuple):
    line: int
    letters: float  # their share
    digits: float

    def distance(self, other: "Look") -> float:
        return min(abs(log((1 + self.line) / (1 + other.line))), _FARTHEST)

    def difference(self, other: "Look") -> float:
        return abs(self.letters - other.letters) + abs(self.digits - other.digits)


def look_at(page: Page, at: int) -> Look:
    opening = page.text[at : min(at + _OPENING, page.line_at(at).end)]
    letters, digits = (sum(map(test, opening)) / max(len(opening), 1) for test in (str.isalpha, str.isdigit))
    return Look(page.line_number(at), letters, digits)


def values_and_looks(examples: Sequence[tuple[str, str]]) -> tuple[set[object], dict[FieldPath, list[Look]]]:
    """Of the strings and numbers in worked examples, each a text and its answer."""
    values: set[object] = set()
    looks: dict[FieldPath, list[Look]] = defaultdict(list)
    for text, answer in examples:
        page, data = Page(Mentions(text)), answer.encode()
        for value in values_in(data):
            if value.is_leaf and isinstance(scalar := value.read(data), str | Decimal):
                values.add(scalar)
                if span := next(page.mentions.spans(scalar), None):
                    path = tuple(key if isinstance(key, str) else None for key in value.path)
                    looks[path].append(look_at(page, span[0]))
    return values, looks
