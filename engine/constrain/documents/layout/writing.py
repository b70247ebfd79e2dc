"""From the rows of a page to its text, with the place of every word."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import count

import numpy as np

from constrain.documents.layout.marks import CELL_GAP, EMPTY_CELL
from constrain.documents.layout.phrases import PARAGRAPH, Phrase, distance
from constrain.documents.layout.rows import PageRow, wraps
from constrain.documents.layout.tables import PageTable
from constrain.documents.page_model import WORD, Layout


class PageWriter:
    """Writes one page. `sizes` has the width and height of each page that its rows come from."""

    def __init__(self, sizes: Mapping[int, tuple[float, float]]) -> None:
        self._sizes, self._lines, self._length = sizes, count(), 0
        self._pieces: list[str] = []
        self._words: list[tuple[float, ...]] = []

    def page(self, rows: Sequence[PageRow]) -> tuple[str, Layout]:
        for above, row in zip([None, *rows], rows, strict=False):
            if above:
                self._write("\n\n" if _begins_a_block(above, row) else "\n")
            for number, phrases in enumerate(_cells(row)):
                self._write(CELL_GAP if number else "")
                self._cell(phrases)
        words = np.array(self._words, WORD)
        for edge in ("left", "top", "right", "bottom"):
            words[edge] = words[edge].clip(0, 1)
        return "".join(self._pieces), Layout(words)

    def _cell(self, phrases: Sequence[Phrase]) -> None:
        self._write("" if phrases else EMPTY_CELL)
        for before, phrase in zip([None, *phrases], phrases, strict=False):
            at, line = self._write(_joint(before.text, phrase.text) if before else ""), next(self._lines)
            width, height = self._sizes[phrase.page]
            for (start, end), word in phrase.spelling[1]:
                left, top, right, bottom = word.box
                box = left / width, top / height, right / width, bottom / height
                self._words.append((at + start, at + end, phrase.page, line, *box, word.confidence))
            self._write(phrase.text)

    def _write(self, text: str) -> int:
        self._pieces.append(text)
        self._length += len(text)
        return self._length


def _begins_a_block(above: PageRow, row: PageRow) -> bool:
    return row.begins_a_block or distance(above.lines[-1], row.lines[0]) > PARAGRAPH


def _cells(row: PageRow) -> Iterator[list[Phrase]]:
    """The phrases of each cell. An empty one has none."""
    if not (table := row.table):
        yield from ([phrase] for line in row.lines for phrase in line)
        return
    columns: dict[int, list[Phrase]] = defaultdict(list)
    for line in row.lines:
        for at, phrase in zip(table.places(line) or (), line, strict=True):
            columns[at].append(phrase)
    is_item = len(columns) > 2 or (row.lines[0] in table.lines and row.lines[0] not in table.totals)
    for at in range(min(columns), max(columns) + 1) if is_item else sorted(columns):
        yield from _paragraphs(columns[at], table)


def _paragraphs(phrases: Sequence[Phrase], table: PageTable) -> list[list[Phrase]]:
    """Lines that were broken on purpose stay apart, as a name and the description below it."""
    parts = [list(phrases[:1])]
    for phrase in phrases[1:]:
        before = parts[-1][-1]
        is_below = before.page != phrase.page or phrase.baseline - before.baseline > phrase.size / 2
        is_name = any(phrase in line for line in table.lines[: table.header_lines])
        if is_below and (is_name or wraps(before, phrase, table)):
            parts[-1].append(phrase)
        else:
            parts.append([phrase])
    return parts


def _joint(upper: str, lower: str) -> str:
    is_hyphenated = upper[-1] == "-" and upper[-2:-1].isalnum()
    is_unspaced = all("\u3040" <= letter <= "\u9fff" for letter in (upper[-1], lower[0]))
    return "" if is_hyphenated or is_unspaced else " "
