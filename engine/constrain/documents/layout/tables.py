"""Finding the tables among the lines of a page, and their columns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from constrain.documents.layout.marks import first_total
from constrain.documents.layout.phrases import (
    LEVEL,
    PARAGRAPH,
    PLAIN_SPACE,
    Line,
    Phrase,
    columns_of,
    distance,
    touched,
)

Columns = list[tuple[float, float]]

_FARTHEST_ROW = 4.5  # from one line to the next, in multiples of the font size
_MOST_NOTES = 3  # lines in a row that run across the columns
_HEADER_LINES = 3


@dataclass(eq=False)
class PageTable:
    lines: list[Line]
    columns: Columns
    header_lines: int  # how many of its first lines name the columns

    def places(self, line: Line) -> list[int] | None:
        """The column of each phrase. None for a note or a heading, which does not keep to the columns."""
        found = [touched(phrase, self.columns) for phrase in line]
        return [covered[0] for covered in found] if all(len(covered) == 1 for covered in found) else None

    def figures_of(self, line: Line) -> dict[int, Phrase]:
        """The line's figure in each column of figures."""
        cells = zip(self.places(line) or (), line, strict=False)
        return {at: phrase for at, phrase in cells if phrase.is_figure and at in self.figure_columns}

    def is_full(self, line: Line) -> bool:
        """Whether the line has most of a row's figures."""
        return 2 * len(self.figures_of(line)) > len(self.figure_columns)

    def names_figures(self, line: Line) -> bool:
        """Whether the line has words over several columns of figures, as the header of another table does."""
        cells = zip(self.places(line) or (), line, strict=False)
        named = {at for at, phrase in cells if phrase.text[0].isupper() and not phrase.is_figure}
        return len(named & self.figure_columns) > 1

    @cached_property
    def totals(self) -> list[Line]:
        """Without a header, any line of two cells may be a total and its label."""
        body = self.lines[self.header_lines :]
        return body[first_total([self.places(line) or [] for line in body]) :] if self.header_lines else body

    @cached_property
    def figure_columns(self) -> set[int]:
        votes = [0] * len(self.columns)
        for line in (line for line in self.lines[self.header_lines :] if len(line) > 1):
            for at, phrase in zip(self.places(line) or (), line, strict=False):
                votes[at] += 1 if phrase.is_figure else -1
        return {at for at, vote in enumerate(votes) if vote > 0}


def with_tables(lines: list[Line]) -> Iterator[PageTable | Line]:
    """The tables, and the lines between them. Each table is grown from the line with the most phrases."""
    taken: dict[int, PageTable] = {}
    for seed in sorted(range(len(lines)), key=lambda at: -len(lines[at])):
        if seed not in taken and len(lines[seed]) > 1:
            first, end, table = _grown(lines, seed, taken)
            taken |= dict.fromkeys(range(first, end), table)
    for at, line in enumerate(lines):
        if at not in taken or len(taken[at].lines) == 1:
            yield line
        elif taken.get(at - 1) is not taken[at]:
            yield taken[at]


def _grown(lines: list[Line], seed: int, taken: dict[int, PageTable]) -> tuple[int, int, PageTable]:
    columns, ends = columns_of(lines[seed]), {-1: seed, 1: seed}
    has_figures = _has_figures(lines[seed])
    for step in (1, -1):
        at = seed + step
        while 0 <= at < len(lines) and at not in taken and abs(at - ends[step]) <= _MOST_NOTES + 1:
            line, gap = (
                _cut_between(columns, lines[at]),
                distance(*lines[min(at, at - step) : max(at, at - step) + 1]),
            )
            is_past_header = step < 0 and has_figures and _is_header(lines[at + 1], columns)
            if gap > (PARAGRAPH if len(line) == 1 and step < 0 else _FARTHEST_ROW):
                break
            if step > 0 and has_figures and gap > PARAGRAPH and _is_header(line, columns):
                break
            if is_past_header and (gap > 1.5 or _has_figures(line) or line[-1].right < columns[1][0]):
                break
            if _fits(line, columns):
                columns = columns_of(line, columns) if len(line) > 1 else _widened(columns, line[0])
                lines[at], ends[step], has_figures = line, at, has_figures or _has_figures(line)
            elif is_past_header:
                break
            at += step
    own = list(lines[ends[-1] : ends[1] + 1])
    header = _header_lines(own, columns) if has_figures else 0
    return ends[-1], ends[1] + 1, PageTable(own, _under_their_names(columns, own, header), header)


def _cut_between(columns: Columns, line: Line) -> Line:
    """A long cell may come as close to the next column as words do to each other."""

    def parts(phrase: Phrase) -> Iterator[Phrase]:
        starts = [columns[at][0] for at in touched(phrase, columns)[1:]]

        def is_border(left: float, right: float) -> bool:
            is_wide = right - left > PLAIN_SPACE * phrase.size
            return is_wide and any(left < start < right + reach * phrase.size for start in starts)

        return phrase.cut(is_border) if starts else iter([phrase])

    reach = 0.5 if len(line) > 1 else LEVEL  # a line of one phrase is more likely a note
    return [part for phrase in line for part in parts(phrase)]


def _fits(line: Line, columns: Columns) -> bool:
    """It closes no gap between columns. It may open a column, if its other phrases keep to known ones."""
    found = [touched(phrase, columns) for phrase in line]
    if any(len(covered) > 1 for covered in found):
        return False
    known = {covered[0] for covered in found if covered}
    return len(known) >= min(len(line), 2) or (len(line) == len(columns) > 1 and bool(known))


def _widened(columns: Columns, phrase: Phrase) -> Columns:
    """A lone phrase widens its column only if it begins or ends with it. Otherwise it may be a title."""
    left, right = columns[touched(phrase, columns)[0]]
    is_flush = min(abs(phrase.left - left), abs(phrase.right - right)) < phrase.size
    return columns_of([phrase], columns) if is_flush else columns


def _has_figures(line: Line) -> bool:
    return any(phrase.is_figure for phrase in line)


def _is_header(line: Line, columns: Columns) -> bool:
    names = [phrase for phrase in line if not phrase.text[0].islower()] or line
    return len(names) > max(1, len(columns) / 3) and not _has_figures(line)


def _header_lines(lines: Sequence[Line], columns: Columns) -> int:
    """A header may take several lines. Unlike a row's first line, each has a word over a later column."""
    count = 0
    for line in lines[:_HEADER_LINES]:
        is_close = not count or distance(lines[count - 1], line) < 1.5
        is_named = any(_is_header(line, columns) for line in lines[:count])
        if _has_figures(line) or not is_close or (is_named and line[-1].right <= columns[1][0]):
            break
        count += 1
    return count if any(_is_header(line, columns) for line in lines[:count]) else 0


def _under_their_names(columns: Columns, lines: Sequence[Line], header_lines: int) -> Columns:
    """Joins a name to the nameless column beside it: a name may be set left, and its figures right."""

    def used_by(some: Sequence[Line]) -> set[int]:
        found = (touched(phrase, columns) for line in some for phrase in line)
        return {covered[0] for covered in found if len(covered) == 1}

    named, filled = used_by(lines[:header_lines]), used_by(lines[header_lines:])
    nameless, joined = filled - named, list(columns)
    for at in sorted(named - filled):
        beside = [other for other in (at + 1, at - 1) if other in nameless]
        if beside:
            other = min(
                beside, key=lambda neighbour: columns[max(at, neighbour)][0] - columns[min(at, neighbour)][1]
            )
            nameless.remove(other)
            joined.append((columns[min(at, other)][0], columns[max(at, other)][1]))
    return columns_of((), joined)
