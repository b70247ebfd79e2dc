"""Short blocks that stand side by side, such as two addresses, or an address and an invoice's details."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import pairwise

from constrain.documents.layout.columns import are_level
from constrain.documents.layout.page_image import PageImage
from constrain.documents.layout.phrases import (
    PARAGRAPH,
    Line,
    baseline_of,
    columns_of,
    distance,
    lines_of,
    rules_between,
    touched,
)

_MOST_LINES = 16
_ADDRESS_LINES = 3
_MOST_SKIPPED = 2  # lines of its neighbour, between two lines of one block
_WIDE_GAP = 4  # in multiples of the font size
_WORD = re.compile(r"[^\W\d_]{3}|[\u3040-\u9fff]{2}")
# A house number, a postcode or an e-mail address. A label has at most a digit at its end, or a percentage.
_OF_AN_ADDRESS = re.compile(r"^\d+\w? |\d\d(?![\d.,]* ?%)|\d[A-Z]|\w@\w")
_AMOUNT = re.compile(r"\d[.,]\d\d$")
_DATE = re.compile(r"\b\d{1,4}[./-]\d\d?[./-]\d{2,4}\b")
_PHONE = re.compile(r"(?:\.\d\d){3}")  # as the French write one
_LABELLED = re.compile(r"[^\d:：]{2,30}[:：] *\S")


class _Kind(Enum):
    ADDRESS = auto()
    TEXT = auto()
    PAIRS = auto()  # labels that end in a colon, with their values
    BARE_PAIRS = auto()


def with_stacks_apart(lines: list[Line], page_image: PageImage) -> Iterator[list[Line]]:
    """The lines in blocks, so that blocks which stand side by side come one after the other."""
    done = first = 0
    while first < len(lines):
        for end in sorted(_ends(lines, first, done), reverse=True):
            stacks = None if _heads_a_table(lines[end - 1 : end + 1]) else _stacks(lines[first:end])
            if stacks and _stand_side_by_side(stacks) and not _is_ruled(lines[first:end], page_image):
                yield from filter(None, [lines[done:first]])
                for stack in stacks:  # a title across two blocks may have held them together
                    yield from with_stacks_apart(stack, page_image)
                done, first = end, end - 1
                break
        first += 1
    yield from filter(None, [lines[done:]])


def _ends(lines: Sequence[Line], first: int, floor: int) -> Iterator[int]:
    """The ends of the runs from `first` whose columns go on neither above nor below them."""

    def stops(own: int, other: int) -> bool:
        if (
            not floor <= other < len(lines)
            or distance(lines[min(own, other)], lines[max(own, other)]) > PARAGRAPH
        ):
            return True
        closes_a_gap = any(len(touched(phrase, columns)) > 1 for phrase in lines[other])
        return closes_a_gap or len(lines[other]) > len(columns)

    columns: list[tuple[float, float]] = []
    for last in range(first, min(first + _MOST_LINES, len(lines))):
        if last > first and distance(lines[last - 1], lines[last]) > PARAGRAPH:
            return
        columns = columns_of(lines[last], columns)
        if len(columns) > 1 and last > first and stops(last, last + 1) and stops(first, first - 1):
            yield last + 1


def _heads_a_table(lines: Sequence[Line]) -> bool:
    """Whether the first of two lines names the columns of the second."""
    if len(lines) < 2 or len(lines[0]) < 3 or distance(*lines) > PARAGRAPH:
        return False
    return (
        not any(phrase.is_figure for phrase in lines[0]) and sum(phrase.is_figure for phrase in lines[1]) > 1
    )


def _stand_side_by_side(stacks: Sequence[list[Line]]) -> bool:
    """None has a hole that its neighbour fills, and none is only the next words of a line."""
    for left, right in pairwise(stacks):
        for stack, other in ((left, right), (right, left)):
            for upper, lower in pairwise(stack):
                between = sum(baseline_of(upper) < baseline_of(line) < baseline_of(lower) for line in other)
                if between > _MOST_SKIPPED:
                    return False
        gap = min(line[0].left for line in right) - max(line[-1].right for line in left)
        if min(len(left), len(right)) == 1 and gap < _WIDE_GAP * right[0][0].size:
            return False
    return True


def _is_ruled(lines: Sequence[Line], page_image: PageImage) -> bool:
    return sum(rules_between(lines, page_image)[1:-1]) > 1


def _stacks(lines: Sequence[Line]) -> list[list[Line]] | None:
    """The blocks, if each makes sense without the others. The columns of a table do not."""
    phrases = [phrase for line in lines for phrase in line]
    spans = columns_of(phrases)
    columns = [lines_of(phrase for phrase in phrases if left <= phrase.left < right) for left, right in spans]
    stacks, kinds = list[list[Line]](), list[_Kind]()
    while columns:
        column = columns.pop(0)
        if columns and (kind := _as_labels(column, columns[0], stacks)):
            column = lines_of(phrase for line in column + columns.pop(0) for phrase in line)
        elif not column or not (kind := _alone(column)):
            return None
        stacks.append(column)
        kinds.append(kind)
    return stacks if len(stacks) > 1 and _are_apart(stacks, kinds) else None


def _are_apart(stacks: Sequence[list[Line]], kinds: Sequence[_Kind]) -> bool:
    texts = [at for at, kind in enumerate(kinds) if kind is _Kind.TEXT]
    headings = [_text(stack[0]) for stack in stacks]
    if min(map(len, stacks)) >= _ADDRESS_LINES and all(map(_ends_in_colon, headings)):
        return not {*kinds} & {_Kind.PAIRS, _Kind.BARE_PAIRS} or bool(texts) or _Kind.ADDRESS in kinds
    if _Kind.ADDRESS not in kinds:
        return len(texts) == 1 and kinds[-1] is _Kind.PAIRS and min(map(len, stacks)) > 1
    address = kinds.index(_Kind.ADDRESS)

    def stands_alone(at: int) -> bool:
        """A title does, and so does a block that is headed like the address, as "Ship to" and "Bill to"."""
        is_title = len(stacks[at]) == 1 or (at > address and 2 * len(stacks[at]) <= len(stacks[address]))
        return is_title or bool({*headings[at].lower().split()} & {*headings[address].lower().split()})

    return all(map(stands_alone, texts))


def _as_labels(column: list[Line], values: list[Line], before: Sequence[list[Line]]) -> _Kind | None:
    labels = [*map(_text, column)]
    if (
        not labels
        or len(values) < 0.7 * len(labels)
        or len(lines_of(_first(column + values))) > len(values) + 1
    ):
        return None
    if 2 * sum(map(_ends_in_colon, labels)) > len(labels) or all(_text(line)[0] in ":：" for line in values):
        return _Kind.PAIRS
    if len(labels) < 2 or len({*labels}) < len(labels) or any(map(_OF_AN_ADDRESS.search, labels)):
        return None
    is_named = all(
        _WORD.search(label) or (label.isupper() and label[:2].isalpha()) for label in labels
    )  # as "PO"
    if not is_named or not are_level(column, values):
        return None
    if before and not are_level(before[-1], column):
        return _Kind.PAIRS
    # Below its header, the column of a table has values of one shape.
    shapes = Counter(_shape(_text(line)) for line in (values[1:] if len(values) > 2 else values))
    has_figures = any(map(str.isdigit, _text(values[0])))
    return _Kind.BARE_PAIRS if has_figures and 2 * max(shapes.values()) <= shapes.total() + 1 else None


def _alone(column: list[Line]) -> _Kind | None:
    texts = [*map(_text, column)]
    pairs = sum(
        bool(_LABELLED.match(text) or (len(line) == 2 and not line[0].is_figure)) and not _ends_in_colon(text)
        for text, line in zip(texts, column, strict=True)
    )
    if len(texts) > 1 and pairs >= 0.6 * len(texts):
        return _Kind.PAIRS
    if sum(bool(_WORD.search(text)) for text in texts) < 0.6 * len(texts) or all(map(_AMOUNT.search, texts)):
        return None
    is_mixed = len({*map(_shape, texts[1:])}) > 1 and 2 * sum(map(_ends_in_colon, texts)) <= len(texts)
    has_place = any(_OF_AN_ADDRESS.search(_DATE.sub("", text)) for text in texts[1:])
    has_prices = any(_AMOUNT.search(_DATE.sub("", text)) and not _PHONE.search(text) for text in texts)
    is_address = len(texts) >= _ADDRESS_LINES and is_mixed and has_place and not has_prices
    return _Kind.ADDRESS if is_address else _Kind.TEXT


def _first(lines: Sequence[Line]) -> Line:
    return [line[0] for line in lines]


def _text(line: Line) -> str:
    return " ".join(phrase.text for phrase in line)


def _ends_in_colon(text: str) -> bool:
    return text.endswith((":", "："))


def _shape(text: str) -> str:
    """Such as "0 a" for "14 Quay Street", and "0/0/0" for a date."""
    return re.sub(r"\d+(?:,\d{3})*", "0", re.sub(r"[^\W\d]+(?:[ ,.'’&-]+[^\W\d]+)*\.?", "a", text))
