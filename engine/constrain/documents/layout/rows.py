"""From the printed lines of a table to its rows, which may take several lines or run on to the next page."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile
from statistics import median

from constrain.documents.layout.page_image import PageImage
from constrain.documents.layout.phrases import Line, Phrase, distance, rules_between, touched
from constrain.documents.layout.tables import PageTable

_WIDEST_LEADING = 1.8  # between the lines of one cell, in multiples of the font size
_HALF_A_LINE = 0.7
_CLEARLY = 1.15  # one gap is clearly wider than another
_FULLY_RULED = 4  # with fewer rules, only the header and the ends may have one
_FOOTER_ROWS, _HEADER_ROWS = 4, 8  # what may stand between the two parts of a table
_LABEL = re.compile(r"[^\s:]+(?: [^\s:]+){0,2}: ")


@dataclass(eq=False)
class PageRow:
    """It becomes one line of the text."""

    lines: list[Line]
    table: PageTable | None = None  # if all its lines keep to that table's columns
    begins_a_block: bool = False


def rows_of(table: PageTable, page_image: PageImage) -> Iterator[PageRow]:
    for lines in _grouped(table, page_image):
        yield PageRow(lines, table if all(map(table.places, lines)) else None)


def wraps(upper: Phrase, lower: Phrase, table: PageTable) -> bool:
    """Whether the lower phrase goes on with the upper one, as it would if the column had no room for it."""
    if lower.text[0].islower() or upper.text[-1] in ",-&/":
        return True
    if _LABEL.match(lower.text) or (upper.is_figure and lower.is_figure):
        return False
    at = touched(upper, table.columns)[0]
    (left, right), following = table.columns[at], table.columns[at + 1 : at + 2]
    word = lower.spelling[1][0][1].width + lower.size / 4
    is_full = not following or right + word - left > 0.6 * (following[0][0] - left)
    return upper.right + word > right and is_full


def _grouped(table: PageTable, page_image: PageImage) -> Iterator[list[Line]]:
    """Rules tell best where a row ends. Where there are none, the spacing and the words do."""
    lines, header = _with_figures_together(table), table.header_lines
    are_rows = [_begins_a_row(line, table) for line in lines[header:]]
    if header < 2 and all(map(table.is_full, lines[header:])):
        yield from ([line] for line in lines)  # which spares drawing the page
        return
    rules = rules_between(lines, page_image)
    is_ruled = sum(rules) >= (2 if table.figure_columns and header else _FULLY_RULED)
    if len(table.columns) < 3 and not is_ruled and not (header and table.figure_columns):
        yield from ([line] for line in lines)  # labels and their values
        return
    yield from filter(None, [lines[:header]])
    spacing = _Spacing(table, lines[header:], are_rows)
    cuts = [header, *(at for at in range(header + 1, len(lines)) if rules[at]), len(lines)]
    for first, end in pairwise(cuts):
        between = lines[first:end]
        is_boxed = is_ruled and rules[first] and rules[end] and all(map(table.places, between))
        if (
            is_boxed
            and between
            and sum(table.is_full(middle) or table.names_figures(middle) for middle in between) <= 1
        ):
            yield between
        else:
            yield from spacing.grouped(first - header, end - header)


def _with_figures_together(table: PageTable) -> list[Line]:
    """Figures that are set halfway between two lines of text may have been taken partly for each."""
    lines = table.lines[:1]
    for lower in table.lines[1:]:
        above, below = table.figures_of(lines[-1]), table.figures_of(lower)
        gaps = [
            (low.baseline - high.baseline) / low.size for high in above.values() for low in below.values()
        ]
        if gaps and not above.keys() & below.keys() and min(gaps) < _HALF_A_LINE:
            lines[-1] = sorted([*lines[-1], *below.values()], key=lambda phrase: phrase.left)
            lower = [phrase for phrase in lower if phrase not in below.values()]
        lines += [lower] if lower else []
    return lines


def _begins_a_row(line: Line, table: PageTable) -> bool:
    """Whether it is the main line of a row. Each row has one, and it need not be the first."""
    places = table.places(line)
    if not places:
        return True
    if table.figure_columns:
        figures, runs_on = table.figures_of(line), any(phrase.text[0].islower() for phrase in line)
        is_end_of_a_code = runs_on and [*figures] == [0]
        has_word_for_amount = len(places) > 1 and places[-1] == max(table.figure_columns) > 0 and not runs_on
        return (bool(figures) and not is_end_of_a_code) or has_word_for_amount  # such as "Free"
    return len(places) > 1 and places[0] == 0 and not line[0].text[0].islower()


class _Spacing:
    """Decides to which main line each other line belongs."""

    def __init__(self, table: PageTable, lines: Sequence[Line], are_main: Sequence[bool]) -> None:
        self._table, self._lines, self._are_main = table, lines, are_main
        self._gaps = [0.0, *map(distance, lines, lines[1:])]  # above each line
        mains = [at for at, is_main in enumerate(are_main) if is_main and table.places(lines[at])]
        widest = [max(self._gaps[upper + 1 : lower + 1]) for upper, lower in pairwise(mains)]
        self._pitch = median(widest) if widest else None  # the gap between two rows
        self._last = mains[-1] if mains else 0
        # If the first row begins with its main line, the table has no headings, and no text above figures.
        self._is_set_at_top = mains[:1] == [0] and bool(table.header_lines)

    def grouped(self, first: int, end: int) -> Iterator[list[Line]]:
        joins = {at for at in range(first + 1, end) if self._joins(at)}
        mains = [at for at in range(first, end) if self._are_main[at]]
        for upper, lower in pairwise(mains):
            if joins.issuperset(between := range(upper + 1, lower + 1)):
                joins.remove(max(between, key=self._as_an_end))
        cuts = [*(at for at in range(first, end) if at not in joins), end]
        return (list(self._lines[start:stop]) for start, stop in pairwise(cuts))

    def _as_an_end(self, at: int) -> tuple[bool, float, int]:
        return not self._lines[at][0].text[0].islower(), round(self._gaps[at], 1), at

    def _joins(self, at: int) -> bool:
        """Whether this line and the one above it are of one row."""
        (upper, lower), gap, table = self._lines[at - 1 : at + 1], self._gaps[at], self._table
        over, under = table.places(upper), table.places(lower)
        if not over or not under or gap > _WIDEST_LEADING or all(self._are_main[at - 1 : at + 1]):
            return False
        if gap < 1 or (self._pitch and gap * _CLEARLY < self._pitch):
            return True
        if self._pitch and gap > self._pitch * _CLEARLY:
            return False
        above = dict(zip(over, upper, strict=True))
        pairs = [
            (above[column], phrase) for column, phrase in zip(under, lower, strict=True) if column in above
        ]
        if self._are_main[at]:  # its figures stand beside the last line of its text, or below that
            is_below = not pairs and not self._is_set_at_top and not table.figure_columns & {*over}
            return is_below or any(
                phrase.text[0].islower() and not above.is_figure for above, phrase in pairs
            )
        if len(pairs) < len(lower) or (table.figure_columns.issuperset(under) and len(lower) == 1):
            return False
        is_inside = self._is_set_at_top and at < self._last and not lower[0].text.endswith(":")
        return is_inside or any(wraps(above, phrase, table) for above, phrase in pairs)


def carry_over(earlier: Sequence[PageRow], later: list[PageRow]) -> None:
    """If a table runs on to the later page, give its rows there their columns, and mend the cut one."""
    last = next((row for row in earlier[: -_FOOTER_ROWS - 2 : -1] if _is_of_a_table(row)), None)
    if not last or not (table := last.table):
        return
    repeated = {_without_digits(row) for row in earlier if not any(map(table.figures_of, row.lines))}
    heading = (at for at, row in enumerate(later[:_HEADER_ROWS]) if _without_digits(row) not in repeated)
    first = next(heading, len(later))
    # A single row shows no columns, so the later page has not joined its lines.
    loose = [*takewhile(lambda row: not row.table and all(map(table.places, row.lines)), later[first:])]
    lines = [line for row in loose for line in row.lines]
    spacing = _Spacing(table, lines, [_begins_a_row(line, table) for line in lines])
    later[first : first + len(loose)] = map(PageRow, spacing.grouped(0, len(lines))) if lines else ()
    for row in later[first:]:
        if not all(map(table.places, row.lines)):
            return
        if any(map(table.figures_of, row.lines)):
            row.table = table
            last = None
        elif last and _goes_on(last, row, table):
            last.lines += row.lines
            later.remove(row)
        else:
            return


def _is_of_a_table(row: PageRow) -> bool:
    return bool(row.table and len(row.table.columns) > 2 and any(map(row.table.figures_of, row.lines)))


def _goes_on(last: PageRow, row: PageRow, table: PageTable) -> bool:
    ends = {
        at: phrase for line in last.lines for at, phrase in zip(table.places(line) or (), line, strict=False)
    }
    return all(
        at in ends and abs(ends[at].left - phrase.left) < phrase.size and wraps(ends[at], phrase, table)
        for at, phrase in zip(table.places(row.lines[0]) or (), row.lines[0], strict=True)
    )


def _without_digits(row: PageRow) -> str:
    return re.sub(r"\d", "", "".join(phrase.text for line in row.lines for phrase in line))
