"""From words and their places on a page to text in reading order.

A row stays on one line, so that a label stays beside its value. Only columns of running text are read
one after the other.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import count, groupby, pairwise
from statistics import median
from typing import NamedTuple

from constrain.documents.readers.direction import as_read, is_right_to_left

CELL_GAP = "  "  # two spaces, since one could be read as a thousands separator
EMPTY_CELL = "-"  # without it, a debit and a credit would look alike
TICKS = {False: "[ ]", True: "[x]"}

# Distances, in multiples of the letter height.
_TOUCHING, _WIDEST_SPACE, _SAME_ROW, _LEVEL, _PARAGRAPH = 0.1, 1.0, 0.5, 0.15, 2.5
_COLUMN_ROWS = 5
_LABEL_SPACING = 1.45
_PROSE_WORDS = 5  # words in a typical line of running text
_MOST_COLUMN_CUTS = 8  # how deeply columns may be nested
_WORD = re.compile(r"[^\W\d_]{2,}")


class Word(NamedTuple):
    units: tuple[str, ...]  # from left to right
    left: float
    right: float
    baseline: float  # measured down from the top
    size: float
    is_spaced: bool = False  # a space comes before it, however close the word before is


def table_row(cells: Iterable[str]) -> str:
    """One row, for formats that mark their cells. An empty cell keeps its place between the bars."""
    texts = [" ".join(cell.split()) for cell in cells]
    while texts and not texts[-1]:
        texts.pop()
    return " | ".join(texts)


def page_text(words: Iterable[Word]) -> str:
    phrases = _phrases(words)
    right_to_left = is_right_to_left("".join(unit for phrase in phrases for unit in phrase.units))
    blocks = _blocks(phrases, right_to_left, _MOST_COLUMN_CUTS)
    return "\n\n".join(_block_text(block, right_to_left) for block in blocks if block)


def _phrases(words: Iterable[Word]) -> list[Word]:
    """Join words into phrases wherever no more than a space lies between them."""
    ended: list[Word] = []
    growing: list[Word] = []
    # Some programs make bold by printing a word twice.
    last: dict[tuple[str, ...], list[Word]] = defaultdict(list)
    for word in sorted(words, key=lambda word: word.left):
        near = _LEVEL * word.size
        same = last[word.units] = [one for one in last[word.units] if word.left - one.left < near]
        if any(abs(one.baseline - word.baseline) < near for one in same):
            continue
        same.append(word)
        ended += (phrase for phrase in growing if word.left - phrase.right > _WIDEST_SPACE * phrase.size)
        growing = [phrase for phrase in growing if word.left - phrase.right <= _WIDEST_SPACE * phrase.size]
        before = min(growing, key=lambda phrase: abs(phrase.baseline - word.baseline), default=None)
        if before and abs(before.baseline - word.baseline) < _SAME_ROW * min(before.size, word.size):
            growing.remove(before)
            touches = word.left - before.right < _TOUCHING * word.size and not word.is_spaced
            units = (*before.units, *(() if touches else " "), *word.units)
            word = max(before, word, key=lambda one: one.size)._replace(
                units=units, left=before.left, right=max(before.right, word.right)
            )
        growing.append(word)
    return sorted(ended + growing, key=lambda phrase: phrase.baseline)


def _rows(phrases: Sequence[Word]) -> list[list[Word]]:
    rows: list[list[Word]] = []
    for phrase in phrases:
        if rows and phrase.baseline - rows[-1][0].baseline < _SAME_ROW * min(phrase.size, rows[-1][0].size):
            rows[-1].append(phrase)
        else:
            rows.append([phrase])
    return rows


def _block_text(phrases: Sequence[Word], right_to_left: bool) -> str:
    rows = _rows(phrases)
    lines: list[str] = []
    header: list[Word] = []
    for above, row in pairwise([rows[0], *rows]):
        if row[0].baseline - above[0].baseline > _PARAGRAPH * max(row[0].size, above[0].size):
            lines.append("")
        cells = sorted(row, key=lambda phrase: phrase.left, reverse=right_to_left)
        columns = _columns_of(cells, header)
        if columns is None and len(cells) > 2:
            header = cells
        texts = dict(
            zip(columns or count(), (as_read(cell.units, right_to_left) for cell in cells), strict=False)
        )
        lines.append(CELL_GAP.join(texts.get(at, EMPTY_CELL) for at in range(min(texts), max(texts) + 1)))
    return "\n".join(lines)


def _columns_of(cells: Sequence[Word], header: Sequence[Word]) -> list[int] | None:
    """The column of each cell, or None if the cells are not a row of the table under `header`."""
    if not 2 < len(cells) <= len(header):
        return None

    def apart(cell: Word, at: int) -> float:
        return max(cell.left - header[at].right, header[at].left - cell.right)

    columns = [min(range(len(header)), key=partial(apart, cell)) for cell in cells]
    are_close = all(apart(cell, at) < 2 * cell.size for cell, at in zip(cells, columns, strict=True))
    return columns if are_close and len({*columns}) == len(cells) else None


def _blocks(phrases: list[Word], right_to_left: bool, cuts: int) -> Iterator[list[Word]]:
    """Split the page at the longest gap between two columns of text, and then each piece likewise."""
    sides = (pair for at in _edges(phrases) for pair in _beside(phrases, at) if _are_columns(*pair))
    columns = max(sides, key=lambda pair: len(pair[0]) + len(pair[1]), default=None) if cuts else None
    if columns is None:
        yield phrases
        return
    inside = {*columns[0], *columns[1]}
    top = min(phrase.baseline for phrase in inside)
    above = [phrase for phrase in phrases if phrase not in inside and phrase.baseline <= top]
    below = [phrase for phrase in phrases if phrase not in inside and phrase.baseline > top]
    for piece in (above, *(reversed(columns) if right_to_left else columns), below):
        yield from _blocks(piece, right_to_left, cuts - 1)


def _edges(phrases: Sequence[Word]) -> list[float]:
    """Where a gap between columns might be: just outside where several phrases begin or end."""
    step = median([phrase.size for phrase in phrases] or [1]) / 2
    places = Counter(at for p in phrases for at in (p.left // step - 0.5, p.right // step + 1.5))
    return [at * step for at, times in places.most_common(40) if times > 1]


def _beside(phrases: Sequence[Word], at: float) -> Iterator[tuple[list[Word], list[Word]]]:
    """The phrases to the left and to the right of `at`, for each run of rows that does not cross it."""
    for crosses, stretch in groupby(_rows(phrases), lambda row: any(p.left < at < p.right for p in row)):
        if not crosses:
            band = [phrase for row in stretch for phrase in row]
            yield [p for p in band if p.right <= at], [p for p in band if p.right > at]


def _are_columns(left: list[Word], right: list[Word]) -> bool:
    """Whether to read these as two columns, and not row by row.

    Both must be mostly words, not numbers. Also, their lines must be long or must not line up.
    """
    lines, lengths = [], []
    for side in (left, right):
        texts = {p: text for p in side if sum(map(str.isalnum, text := "".join(p.units))) > 1}  # no bullets
        rows, whole = _rows(list(texts)), "".join(texts.values())
        is_text = sum(map(str.isalpha, whole)) > 3 * sum(map(str.isdigit, whole))
        if len(rows) < _COLUMN_ROWS or len(texts) > 1.4 * len(rows) or not is_text:
            return False
        lines.append([row[0] for row in rows])
        ended = sum(text[-1] in ".?:" or text[0] in ".؟" for text in texts.values())
        begun = sum(text[0].isupper() for text in texts.values())
        runs_on = ended < 0.4 * len(texts) and begun < 0.8 * len(texts)
        lengths.append(runs_on * median(len(_WORD.findall(text)) for text in texts.values()))
    close, wide = sorted(median(b.baseline - a.baseline for a, b in pairwise(side)) for side in lines)
    if wide > _LABEL_SPACING * close:  # one side is labels, beside cells of several lines
        return False
    fewer, more = sorted(lines, key=len)
    level = sum(any(abs(a.baseline - b.baseline) < _LEVEL * a.size for b in more) for a in fewer)
    return min(lengths) >= _PROSE_WORDS or level < 0.6 * len(fewer)
