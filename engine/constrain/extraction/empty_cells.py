"""A table's empty cell is null. A model may fill it from the cell beside it, or take its dash for a sign."""

import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from constrain.documents import Document
from constrain.documents.layout.marks import CELL_GAP, EMPTY_CELL
from constrain.extraction.draft import Draft
from constrain.extraction.evidence import Answer
from constrain.extraction.mentions.labels import words_of
from constrain.results.values import Path
from constrain.schema.verbatim import SchemaNode

_SURE = 0.95


def with_empty_cells(root: SchemaNode, answer: Answer, document: Document) -> Answer:
    if "[" not in answer.text or CELL_GAP + EMPTY_CELL not in document.text:
        return answer
    draft, headings = Draft(answer, document), dict(_empty_headings(document.text))
    for path, item in [*_items(draft.data, ())]:
        starts = (span[0] for key in item if (span := draft.field((*path, key)).span))
        lines = Counter(_line_start(document.text, start) for start in starts)
        empty = headings.get(lines.most_common(1)[0][0], []) if lines else []
        sizes = Counter(abs(value) for value in item.values() if isinstance(value, Decimal))
        for key, value in [*item.items()] if empty else ():
            at = (*path, key)
            # A number that is printed and has no other taker may stand in a cell that has slipped.
            is_spare = isinstance(value, Decimal) and (sizes[abs(value)] > 1 or not draft.field(at).span)
            if is_spare and _names_one(key, empty) and root.at(at).takes(None):
                draft.set(at, None, _SURE)
    return draft.answer()


def _names_one(key: str, headings: list[list[str]]) -> bool:
    """As `debit` names "Debit (EUR)", and `debit_amount` names "Debit"."""
    words = words_of(key)
    return any(words and own and all(a == b for a, b in zip(words, own, strict=False)) for own in headings)


def _empty_headings(text: str) -> Iterator[tuple[int, list[list[str]]]]:
    """For each row with empty cells, where it starts and the words of their headings."""
    headers: dict[int, list[str]] = {}  # the latest with each number of cells
    for line in re.finditer(r"[^\n\f]+", text):
        cells = line[0].strip().split(CELL_GAP)
        if EMPTY_CELL in cells:
            pairs = zip(headers.get(len(cells), ()), cells, strict=False)
            yield line.start(), [words_of(heading) for heading, cell in pairs if cell == EMPTY_CELL]
        elif not re.search(r"\d", line[0]):
            headers[len(cells)] = cells


def _line_start(text: str, at: int) -> int:
    start = text.rfind("\n", 0, at) + 1
    return text.rfind("\f", start, at) + 1 or start


def _items(data: Any, path: Path) -> Iterator[tuple[Path, dict[str, Any]]]:
    if isinstance(data, dict) and path and isinstance(path[-1], int):
        yield path, data
    if isinstance(data, dict | list):
        for key, inner in data.items() if isinstance(data, dict) else enumerate(data):
            yield from _items(inner, (*path, key))
