"""The features of lists that stand under headings, and of items that are blocks of lines, as in a CV."""

import re
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from constrain.documents.page_model import Span
from constrain.grounding.scoring.naming import Column
from constrain.grounding.scoring.offers import Features
from constrain.grounding.scoring.outline import BULLET, YEAR
from constrain.grounding.scoring.page import Indices
from constrain.grounding.scoring.parts import COPIED, Kind, Part
from constrain.grounding.scoring.slots import Row, Sheet, Slot
from constrain.schema.normal_form.shapes import Number

_Columns = dict[str, ArrayLike]

_WORDS_OF_TIME = {"date", "year", "start", "end", "from", "to", "since", "until", "period", "when"}
_NAMED = 0.4
_NEAR, _MANY_WORDS = 200, 30  # characters to an entry, beyond which the words between are not counted
_DASH = r"(?:[-–—~]|to\b|until\b|till\b|bis\b|à\b|a\b|إلى|حتى)"
_OPENS_RANGE, _CLOSES_RANGE = re.compile(rf" ?{_DASH}"), re.compile(rf"(?<=\w) ?{_DASH} ?(?:[^\W\d]+\.? )?\Z")
_SINCE = r"(?i:\b(?:since|from|starting|seit|ab|depuis|desde|dal|sinds|منذ)\b:? (?:[^\W\d]+\.? )?)"
_AFTER_SINCE = re.compile(rf"{_SINCE}\Z")
_OPEN_RANGE = re.compile(
    rf"(?:{YEAR.pattern}) ?{_DASH} ?(?![^\W\d]*\.? ?[\d'])|{_SINCE}[\d/.]*\d{{4}}(?! ?{_DASH}|\d)"
)
_SEPARATORS = {
    "a dash": re.compile(r" [-–—] | ?[|•·;] ?| {2}|\t"),
    "a comma": re.compile(r"[,،] "),
    "a bracket": re.compile(r" \("),
    "a small word": re.compile(r" (?:at|@|bei|chez|en|في) "),
    "a colon": re.compile(r": "),
}
_ENDS_ENTRY = re.compile(r" ?(?:[,،;|•·(:\n\t]| [-–—] |  )")


def scope_of(slot: Slot) -> str:
    return _scope(slot.sheet, slot.row.item) if slot.row and slot.sheet.page.lines else ""


@lru_cache(maxsize=8)
def _scope(sheet: Sheet, item: Part) -> str:
    """It is "block" for an item that is no row of amounts, and "section" for a plain list under a heading."""
    has_section = bool(_naming(sheet, item)[0].max() > _NAMED)
    if item.kind is not Kind.OBJECT:
        return "section" if has_section and item.kind is Kind.TEXT else ""
    members = [one for one in item.outside_lists() if one.kind in COPIED]
    amounts = sum(
        any(isinstance(shape, Number) and not shape.is_integer for shape in one.site.shapes)
        for one in members
    )
    return "block" if not amounts or (has_section and 3 * amounts <= len(members)) else ""


@lru_cache(maxsize=8)
def _naming(sheet: Sheet, item: Part) -> tuple[Column, Column]:
    """For each line, how well the heading above it names this item's list, and how well another field."""
    own = [part for part in sheet.outer_parts if part.path == item.path[: len(part.path)]]
    others = [part for part in sheet.outer_parts if part not in own]
    return sheet.outline.named_by(own), sheet.outline.named_by(others)


def start_features(slot: Slot, row: Row) -> Features:
    page, outline = slot.sheet.page, slot.sheet.outline
    starts, lines = slot.offer.starts[slot.within], slot.offer.lines[slot.within]
    own, others = _naming(slot.sheet, row.item)
    features: _Columns = {
        "section.is its own": own[lines],
        "section.is another's": (others - own).clip(0)[lines],
        "section.its own is elsewhere": own.max() - own[lines],
        "section.in a heading": starts < outline.heading_ends[lines],
        "section.opens a paragraph": outline.opens_paragraph[lines],
        "section.after a bullet": [
            bool(BULLET.fullmatch(page.text, page.lines[n].start, at))
            for at, n in zip(starts, lines, strict=True)
        ],
        "section.in brackets": [
            page.text.rfind("(", page.lines[n].start, at) > page.text.rfind(")", 0, at)
            for at, n in zip(starts, lines, strict=True)
        ],
        "section.on a line with a bullet": outline.has_bullet[lines],
    }
    for name, mark in _SEPARATORS.items():
        ends = {found.end() for found in mark.finditer(page.text)}
        features[f"section.after {name}"] = [at in ends for at in starts.tolist()]
    if row.anchors:
        last = page.line_number(row.anchors[-1][0])
        features["section.past a heading"] = outline.numbers[lines] != outline.numbers[last]
    else:
        features["section.its first line"] = outline.is_first[lines] * own[lines]
    if slot.role == "entry":
        features |= _entry(slot, row, starts)
    else:
        features |= _anchor(slot, row, starts, lines) if slot.is_anchor else _detail(slot, row, starts, lines)
    return {name: np.asarray(column, float) for name, column in features.items()}


def _words_between(text: str, start: int, end: int) -> int:
    """Remarks in brackets do not count."""
    return len(re.findall(r"\w+", re.sub(r"\([^()\n]*\)", "", text[start:end])))


def _entry(slot: Slot, row: Row, starts: Indices) -> _Columns:
    if not row.anchors:
        return {}
    text, after = slot.sheet.page.text, row.anchors[-1][1]
    skipped = np.array(
        [
            _words_between(text, after, at) if 0 <= at - after < _NEAR else _MANY_WORDS
            for at in starts.tolist()
        ]
    )
    opens = np.array([text[at].isalnum() for at in starts.tolist()])
    return {"section.comes next": (skipped == 0) * opens, "section.words skipped": np.log1p(skipped)}


def _is_time(part: Part) -> bool:
    return part.kind is Kind.DATE or not _WORDS_OF_TIME.isdisjoint(part.name[-1:])


def _times(item: Part) -> list[Part]:
    return [one for one in item.outside_lists() if one.kind in COPIED and _is_time(one)]


def _anchor(slot: Slot, row: Row, starts: Indices, lines: Indices) -> _Columns:
    page, outline = slot.sheet.page, slot.sheet.outline
    dated, features = outline.nearest_dated[lines], _Columns()
    if has_times := bool(_times(row.item)):
        features = {
            f"block.dates {away} lines on": (dated - lines == away) & (dated >= 0) for away in (-1, 0, 1, 2)
        }
        features["block.has no dates"] = dated < 0
    if not row.anchors:
        return features
    before = row.anchors[-1][0]
    last = page.line_number(before)
    features |= {
        "block.opens like the previous": (outline.opens_paragraph[lines] == outline.opens_paragraph[last])
        & (outline.has_bullet[lines] == outline.has_bullet[last]),
        "block.in the previous paragraph": outline.paragraphs[lines] == outline.paragraphs[last],
        "block.on a line of the previous": np.isin(
            lines, [page.line_number(one[0]) for one in row.previous.values() if one]
        ),
    }
    if has_times and (earlier := outline.nearest_dated[last]) >= 0:
        counts = np.cumsum(outline.is_dated)
        features |= {
            "block.dates as in the previous": (dated - lines == earlier - last) & (dated > earlier),
            "block.has the next dates": (dated >= 0) & (counts[dated] - counts[earlier] == 1),
            "block.has the previous dates": dated == earlier,
        }
    return features


def _detail(slot: Slot, row: Row, starts: Indices, lines: Indices) -> _Columns:
    page, outline, (start, end) = slot.sheet.page, slot.sheet.outline, row.anchors[-1]
    text, line = page.text, page.line_number(start)
    earlier = [
        page.line_number(one.span[0]) for one in slot.claims if one.span[0] != start and None in one.part.path
    ]
    features: _Columns = {
        "block.in another paragraph": outline.paragraphs[lines] != outline.paragraphs[line],
        "block.on a line of an earlier item": np.isin(lines, earlier) & (lines != line),
    }
    if not _is_time(slot.part):
        return features | {
            "block.right after the anchor": [
                at >= end
                and at - end < 8
                and _words_between(text, end, at) <= (text[end : end + 2].strip().islower())
                for at in starts.tolist()
            ],
            "block.opens the anchor's line": (starts == page.lines[line].start) & (starts < start),
            "block.text is a figure": [text[at].isdigit() for at in starts.tolist()],
        }
    times, ends = _times(row.item), slot.offer.ends[slot.within]
    opens = np.array([bool(_OPENS_RANGE.match(text, at)) for at in ends.tolist()], bool)
    opens |= np.array([bool(_AFTER_SINCE.search(text, max(at - 20, 0), at)) for at in starts.tolist()], bool)
    closes = np.array(
        [
            bool(_CLOSES_RANGE.search(text, max(at - 20, 0), at))
            and bool(re.search(r"\d", text[max(at - 22, page.line_at(at).start) : at]))
            for at in starts.tolist()
        ]
    )
    side = 0 if len(times) < 2 else 1 if slot.part is times[0] else -1
    dated = outline.nearest_dated[line]
    # Beside "since 2020", a date of another line is as wrong as one from the wrong side of a range.
    is_foreign = (lines != dated) & bool(_OPEN_RANGE.search(_dated_text(slot, line)))
    return features | {
        "block.on its dated line": lines == dated,
        "block.opens a range": np.where(is_foreign, -1, opens * ~closes * side),
        "block.closes a range": closes * side * ~is_foreign,
        "block.date stands alone": ~opens * ~closes * side,
    }


def _dated_text(slot: Slot, line: int) -> str:
    page, dated = slot.sheet.page, slot.sheet.outline.nearest_dated[line]
    return page.text[page.lines[dated].start : page.lines[dated].end] if dated >= 0 else ""


def absence_features(slot: Slot, row: Row) -> dict[str, float]:
    page, outline = slot.sheet.page, slot.sheet.outline
    if not row.anchors:
        return {
            f"section.{slot.role} list is empty under a heading": float(
                _naming(slot.sheet, row.item)[0].max(initial=0)
            )
        }
    line = page.line_number(row.anchors[-1][0])
    dated, last = outline.nearest_dated[line], outline.last_of(line)
    if slot.role == "entry":
        left = _words_between(page.text, row.anchors[-1][1], page.lines[last].end)
        return {"section.ends with words left": left > 0}
    if slot.is_anchor:
        has_dates_left = bool(_times(row.item)) and outline.is_dated[max(dated, line) + 1 : last + 1].any()
        return {
            "block.ends with dates left": has_dates_left,
            "block.ends with paragraphs left": outline.paragraphs[last] > outline.paragraphs[line],
            "block.ends with its section": last - line <= 2 and not has_dates_left,
        }
    if not _is_time(slot.part):
        return {}
    own = _dated_text(slot, line)
    times, years = _times(row.item), len(YEAR.findall(own))
    is_open, is_last = bool(_OPEN_RANGE.search(own)), slot.part is not times[0]
    return {
        "block.time is absent without dates": not own,
        "block.time is absent with enough dates": years >= len(times),
        f"block.{'end' if is_last else 'start'} is absent in an open range": is_open,
        f"block.{'end' if is_last else 'start'} is absent beside one date": years == 1
        and not is_open
        and len(times) > 1,
    }


def value_features(slot: Slot, span: Span) -> dict[str, float]:
    """Of a text's extent. Several values often share a line."""
    text = slot.sheet.page.text
    value = text[slice(*span)]
    found: dict[str, float] = {"section.holds a year": bool(YEAR.search(value)) and not _is_time(slot.part)}
    if slot.role == "entry":
        is_closed = _ENDS_ENTRY.match(f"{text[span[1] : span[1] + 4].lstrip('.')}\n")
        return {
            "section.holds several entries": len(_ENDS_ENTRY.findall(value)),
            "section.ends inside an entry": not is_closed,
        }
    for name, mark in _SEPARATORS.items():
        found[f"section.holds {name}"] = bool(mark.search(value))
        found[f"section.ends before {name}"] = bool(mark.match(text, span[1]))
    return found
