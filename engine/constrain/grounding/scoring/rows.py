"""The features that keep a list to its rows, and each value to its column."""

import re
from collections.abc import Sequence
from functools import lru_cache
from math import log

import numpy as np

from constrain.documents.page_model import Span
from constrain.grounding.scoring.naming import Column, best_of
from constrain.grounding.scoring.offers import Features
from constrain.grounding.scoring.page import Indices, Line, Page
from constrain.grounding.scoring.parts import COPIED, Kind, Part
from constrain.grounding.scoring.slots import Row, Sheet, Slot

_COUNT = re.compile(r"\d+ ?[xX×]?\s")
_VERY_NAME = 0.95  # a match of words that is as good as exact
_SURELY = 0.95
_NAMED = 0.6  # a line whose words match a field this well is about that field
_SURE_ROWS, _LONG_TABLE = 4, 50  # rows
_HEADER_REACH = 4  # lines above the first row


def anchor_features(slot: Slot, row: Row) -> Features:
    """Of the value that begins the next item."""
    sheet, page, role = slot.sheet, slot.sheet.page, slot.role
    starts, lines = slot.offer.starts[slot.within], slot.offer.lines[slot.within]
    (others, claimed), is_header = _taken_lines(slot), sheet.headers(row.item)
    heading = np.maximum(is_header, sheet.lines_naming(_own_list(slot)))
    features = {
        f"{role}.line of another field": others[lines],
        f"{role}.is a header": is_header[lines],
        f"{role}.under a header": np.append(heading, 0)[lines - 1],
    }
    last = page.line_number(row.anchors[-1][0]) if row.anchors else -1
    is_row = page.by_line("has_words")[:-1] * (others < _NAMED) * (is_header < _NAMED)
    if any(part.kind is Kind.NUMBER for part in row.item.outside_lists()) and role == "row":
        amounts, words = page.by_line("has_amounts"), page.by_line("has_words")
        below = amounts[1:] * (1 - words[1:]) * (1 - amounts[:-1])
        is_row *= np.maximum(amounts[:-1], below)
        features |= {
            "row.has an amount": amounts[lines],
            "row.has a number": page.by_line("has_numbers")[lines],
            "row.has its amounts below": below[lines],
            "row.has a label": page.by_line("has_label")[lines],
        }
        features["row.begins with a count"] = np.array(
            [bool(_COUNT.match(page.text, at)) for at in starts], float
        )
        features["row.rows skipped"] = np.log1p(_between(is_row, last, lines))
        features["row.sums further down"] = _between(claimed, lines, len(page.lines)).clip(max=1)
        if row.anchors:
            features["row.past a sum"] = _between(claimed, last, lines).clip(max=1)
            features["row.past other fields"] = _between(others, last, lines).clip(max=2)
        else:
            features["row.header further down"] = _between(is_header, lines, len(page.lines)).clip(max=1)
    else:
        features[f"{role}.lines skipped"] = np.log1p(abs(lines - last)) * bool(row.anchors)
    if row.anchors:
        before = row.anchors[-1]
        text = page.text
        features |= {
            f"{role}.on the same line": (lines == last) * (1.0 - page.lines[last].is_prose),
            f"{role}.after a separator": np.array(
                [
                    0 < at - before[1] < 7 and any(mark in text[before[1] : at] for mark in ",;،&/•")
                    for at in starts
                ],
                float,
            ),
            f"{role}.goes on with the table": _goes_on(slot, row)[lines],
            f"{role}.goes back": (starts < before[0]).astype(float),
            f"{role}.line like the previous": np.array(
                [one.shape == page.lines[last].shape for one in page.lines]
            )[lines]
            * (lines != last),
            f"{role}.indent like the previous": np.array(
                [_indent(page, at) == _indent(page, before[0]) for at in starts]
            )
            * (lines != last),
        }
    return features


def end_features(slot: Slot, row: Row) -> dict[str, float]:
    """Of the end of a list."""
    if not row.anchors:
        return {}
    if slot.part.kind is Kind.LISTED:
        return {"entry.end inside a series": next_in_series(slot.sheet, row) is not None}
    goes_on = float(_goes_on(slot, row).max())
    return {
        f"{slot.role}.end inside a table": goes_on,
        f"{slot.role}.end inside a long table": goes_on * log(min(row.number, _LONG_TABLE)),
    }


def is_mid_table(slot: Slot) -> bool:
    """Whether the page plainly has another row, and the model agrees. A wrong end would lose the rest."""
    if slot.role != "row" or not slot.row or not slot.row.anchors or slot.odds.absent > 0:
        return False
    is_table = (
        slot.row.number >= _SURE_ROWS or len(slot.sheet.page.line_at(slot.row.anchors[-1][0]).cells) > 2
    )
    return is_table and bool(_goes_on(slot, slot.row).max() > _SURELY)


def next_in_series(sheet: Sheet, row: Row) -> bytes | None:
    """For a list of an enum's values: the one that follows the last in the same enumeration or column."""
    if not row.anchors:
        return None
    page, end = sheet.page, row.anchors[-1][1]
    later = ((at[0], value) for value in row.item.listed for at in sheet.places_of(value) if at[0] >= end)
    start, value = min(later, default=(end, None))
    is_below = page.line_number(start) == page.line_number(end - 1) + 1 and not page.line_at(start).is_prose
    return value if is_below or not re.search(r"[^\W\d]", page.text[end:start]) else None


def _own_list(slot: Slot) -> list[Part]:
    return [part for part in slot.sheet.outer_parts if part.path == slot.part.path[: len(part.path)]]


@lru_cache(maxsize=1)  # several features of one slot need it
def _taken_lines(slot: Slot) -> tuple[Column, Column]:
    """For each line, how surely it belongs to a field outside the list, and how surely it is a sum."""
    sheet, page, own = slot.sheet, slot.sheet.page, _own_list(slot)
    named = sheet.lines_naming([part for part in sheet.outer_parts if part not in own])
    claimed = np.zeros(len(page.lines))
    for claim in slot.claims:
        if None not in claim.part.path and claim.part.kind is Kind.NUMBER:
            claimed[page.line_number(claim.span[0])] += claim.chance
    sums, is_set_out = np.maximum(claimed.clip(max=1), sheet.sum_lines), 1 - page.by_line("is_prose")[:-1]
    return np.maximum(named, sums) * is_set_out, sums * is_set_out


def _goes_on(slot: Slot, row: Row) -> Column:
    """For each line, how surely it is where the next row is due, and is laid out like the last."""
    page = slot.sheet.page
    before, last = (page.line_number(at) for at, _ in (row.anchors[-2:][0], row.anchors[-1]))
    own, (others, sums), found = page.lines[last], _taken_lines(slot), np.zeros(len(page.lines))
    for at in {last + 1, 2 * last - before} & {*range(last + 1, len(page.lines))}:
        line = page.lines[at]
        has_same_cells = len(line.cells) == len(own.cells) > 2
        if (line.shape == own.shape or has_same_cells) and line.sort == own.sort and not line.is_prose:
            found[at] = (1 - others[at]) * (1 - sums[last:at].max())
    return found


def cell_features(slot: Slot, row: Row) -> Features:
    """Of an item's other values."""
    page, offer, part = slot.sheet.page, slot.offer, slot.part
    starts, lines, anchor = offer.starts[slot.within], offer.lines[slot.within], row.anchors[-1]
    first, last = page.line_number(anchor[0]), page.line_number(anchor[1] - 1)
    away, words = (
        np.where(lines > last, lines - last, np.minimum(lines - first, 0)),
        page.by_line("has_words"),
    )
    is_labelled = page.by_line("has_label") > 0
    in_block = (away > 0) * is_labelled[first] * is_labelled[lines]  # which ends where the next item begins
    has_own = page.lines[last].amounts > 0
    members = sorted(
        (one for one in row.item.outside_lists() if one.kind in COPIED), key=slot.sheet.turns.__getitem__
    )
    comes_first = members.index(part) < members.index(row.item.anchor or part)
    is_before, kind = starts < anchor[0], "text" if part.kind is Kind.TEXT else "figure"
    features = {
        "cell.on the row": away == 0,
        f"cell.{kind} on the next line": away == 1,
        "cell.on the line before": away == -1,
        f"cell.lines away from a {kind}": np.log1p(abs(away)) * ~in_block,
        "cell.in a labelled block": in_block,
        "cell.figure on a line with other words": (away != 0) * ~in_block * words[lines] * (kind == "figure"),
        "cell.below a row with amounts": (away > 0) * has_own,
        "cell.inside the anchor": (starts >= anchor[0]) & (starts < anchor[1]),
        "cell.on its side of the anchor": is_before == comes_first,
        "cell.distance in prose": np.log1p(np.minimum(abs(starts - anchor[1]), abs(anchor[0] - starts)))
        * page.lines[first].is_prose,
    }
    ranks = _ranks_from_right(page, starts)
    if part.kind is Kind.NUMBER:
        numbers = [one for one in members if one.kind is Kind.NUMBER]
        turn = len(numbers) - 1 - numbers.index(part)
        is_small = offer.features["number.size"][slot.within] < np.log(3.5)
        sizes, marks = offer.sizes[slot.within], [_marks(page, at) for at in starts.tolist()]
        line_total = np.zeros(len(page.lines))
        np.maximum.at(line_total, lines[ranks == 0], sizes[ranks == 0])
        features |= {
            "cell.larger than the line's last number": (sizes > line_total[lines]) * ~is_small,
            "cell.marked as a count": np.equal(marks, "x") * is_small * (1 if part is numbers[0] else -1),
            "cell.marked as a rate": np.equal(marks, "@") * (1 if 0 < turn < len(numbers) - 1 else -1),
            "cell.number in its turn": ranks == turn,
            "cell.last number for an earlier field": (ranks == 0) * (turn > 0) * ~is_small,
            "cell.earlier number for the last field": (ranks > 0) * (turn == 0),
            "cell.small number for the first field": is_small * (part is numbers[0]) * (len(numbers) > 1),
            "cell.small number for a later field": is_small * (part is not numbers[0]),
            "cell.large number for the first of three": ~is_small * (part is numbers[0]) * (len(numbers) > 2),
        }
    if header := _header_of(slot, row):
        labels = page.words_in([page.cell_over(at, header) for at in starts.tolist()])
        own = slot.sheet.naming.match(part, labels).overall
        others = best_of(
            (slot.sheet.naming.match(one, labels).overall for one in members if one is not part), len(own)
        )
        features |= {"cell.under its header": own, "cell.under another header": (others - own).clip(0)}
        features["cell.under another field's very name"] = (others > _VERY_NAME) * (own < _NAMED)
    if place := row.previous.get(part):
        features |= _like_previous(page, starts, lines - first, ranks, place, row.anchors[-2])
    return {name: np.asarray(column, float) for name, column in features.items()}


def _like_previous(
    page: Page, starts: Indices, offsets: Indices, ranks: Indices, place: Span, anchor: Span
) -> Features:
    is_level = offsets == page.line_number(place[0]) - page.line_number(anchor[0])
    cells = np.array([page.column_at(at) for at in starts.tolist()])
    has_cells = len(page.line_at(place[0]).cells) > 1
    return {
        "cell.line as in the previous row": is_level,
        "cell.rank as in the previous row": is_level * (ranks == _ranks_from_right(page, [place[0]])[0]),
        "cell.column as in the previous row": is_level * (cells == page.column_at(place[0])) * has_cells,
    }


def _header_of(slot: Slot, row: Row) -> Line | None:
    page = slot.sheet.page
    first = page.line_number(row.anchors[0][0])
    near, likeness = range(first - 1, max(first - 1 - _HEADER_REACH, -1), -1), slot.sheet.headers(row.item)
    found = (page.lines[at] for at in near if likeness[at] >= _NAMED and len(page.lines[at].cells) > 1)
    return next(found, None)


def _between(by_line: Column, first: Indices | int, last: Indices | int) -> Column:
    """The sum over the lines strictly between."""
    sums = np.concatenate([[0], np.cumsum(by_line)])
    between: Column = (sums[last] - sums[first + 1]).clip(0)
    return between


def _ranks_from_right(page: Page, starts: Sequence[int] | Indices) -> Indices:
    """How many numbers come later on the line. A sign before the digits does not count."""
    return np.array(
        [sum(other > at + 1 for other in page.line_at(at).numbers[1:]) for at in starts], np.int64
    )


def _marks(page: Page, at: int) -> str:
    """ "@" for a number after that sign, and "x" for one beside a times sign."""
    before = page.text[max(at - 3, 0) : at]
    is_count = re.search(r"(?<![^\W\d])[xX×] ?\Z", before) or re.match(
        r"\d+ ?[xX×](?![^\W\d])", page.text[at : at + 8]
    )
    return "@" if "@" in before else "x" if is_count else ""


def _indent(page: Page, at: int) -> int:
    """How many words stand before this place on its line."""
    return len(page.text[page.line_at(at).start : at].split())
