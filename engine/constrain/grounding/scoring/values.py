"""The features of a whole value. They decide which value a field gets, and how sure that is."""

import re
from collections.abc import Sequence
from functools import lru_cache
from math import log, log1p

import numpy as np

from constrain.documents.page_model import Span
from constrain.grounding.scoring import scopes
from constrain.grounding.scoring.looks import look_at
from constrain.grounding.scoring.naming import Column
from constrain.grounding.scoring.offers import COMMAS, GLUED_LABEL, IS_LABEL, Features, as_columns, is_short
from constrain.grounding.scoring.page import AMOUNT, NUMBER, Page
from constrain.grounding.scoring.parts import COPIED, Kind
from constrain.grounding.scoring.slots import Claim, Option, Slot
from constrain.grounding.scoring.starts import LEAST_LOG, absence, by_place, lead_chances, word_evidence
from constrain.grounding.scoring.table import Table

_CLOSES_CELL = re.compile(r"""[.)>"”»]*(?:\t| {2}| ?\||(?=\s*$))|\.? (?=[(<][^()\n]*[)>]?\s*$)""")
_GAP = re.compile(r"\t| {2}|\|")
_WORD_AFTER = re.compile(r" (\w+)")
_NEARBY = 2  # lines


def value_table(slot: Slot, starts: Column) -> Table:
    """`starts` are the log-chances of the slot's candidates, and then of its absence.

    The table's last two rows are for absence, and for a value that is none of the options.
    """
    kind, role, options = slot.part.kind, slot.role, slot.options
    rows = [_option(slot, option, starts) for option in options]
    features = as_columns(rows)
    if kind in COPIED and (own := [at for at, one in enumerate(options) if one.start is not None]):
        for name, column in _beside_each_other(slot, [options[at] for at in own]).items():
            features[name] = np.zeros(len(options))
            features[name][own] = column
    absent = absence(slot) | {"start.chance": max(starts[-1], LEAST_LOG)} if slot.may_be_absent else None
    left_out = np.delete(starts[:-1], [one.start for one in options if one.start is not None])
    rest = max(np.logaddexp.reduce(left_out), LEAST_LOG / 2)
    present = max(np.logaddexp.reduce(starts[:-1]), LEAST_LOG / 2)
    other = {
        f"other.{kind}": 1,
        f"other.{role}": 1,
        "other.starts left out": rest,
        "other.any start": present,
    }
    if slot.sheet.page.is_foreign_to(slot.part.key):  # a small model is as sure there, and less often right
        features["start.chance in another script"] = features.get("start.chance", np.zeros(len(options)))
        other |= {"other.page in another script": 1, "other.any start in another script": present}
        absent = absent and absent | {"start.chance in another script": absent["start.chance"]}
    return Table(len(options), features, [absent, other if kind in COPIED else None], scopes.scope_of(slot))


def is_from_schema(slot: Slot, option: Option) -> bool:
    """Small models are very sure of the examples in a field's description."""
    return option.value.decode().strip('"').casefold() in slot.part.site.description.casefold()


def with_rivals(table: Table, slot: Slot, claims: Sequence[Claim]) -> Table:
    """Adds what the other fields' values say."""
    absent, other = table.more
    if absent and slot.words:  # a short document has few words that mean nothing
        taken = [
            sum(one.chance for one in claims if one.span[0] < end and start < one.span[1])
            for (start, end), _ in slot.words
        ]
        free = 1 - np.minimum(taken, 1)
        absent = {
            **absent,
            "rival.words left over": log1p(free.sum()),
            "model.word left over": free @ word_evidence(slot)[:, 1],
        }
    return table._replace(features=table.features | _rivalry(slot, claims), more=[absent, other])


def _rivalry(slot: Slot, claims: Sequence[Claim]) -> Features:
    page, kind = slot.sheet.page, "text" if slot.part.kind is Kind.TEXT else "figure"
    if not claims or not slot.options:
        return {}
    starts, ends = np.array([option.span or (-1, -1) for option in slot.options]).T[:, :, None]
    firsts, lasts = np.array([claim.span for claim in claims]).T
    chances = np.array([claim.chance for claim in claims])
    shared = (np.minimum(ends, lasts) - np.maximum(starts, firsts)).clip(0)
    taken = ((shared > 0) @ chances).clip(max=1)
    features = {f"rival.takes a {kind}": taken, "rival.surely takes it": np.log(1.01 - taken)}
    lines, other_lines = page.line_numbers(starts), page.line_numbers(lasts - 1)
    is_placed = starts[:, 0] >= 0
    if slot.part.kind is Kind.TEXT:
        is_own = np.array([claim.part is slot.part for claim in claims])
        follows = (starts >= lasts) & (lines - other_lines <= _NEARBY) & (lines > other_lines)
        precedes = (firsts >= ends) & (firsts - ends <= 2)
        features["rival.ends just above"] = (follows @ (chances * ~is_own)).clip(max=1) * (
            slot.role == "field"
        )
        features["rival.begins right after"] = (precedes @ chances).clip(max=1) * is_placed
        texts = np.array([hash(page.text[slice(*claim.span)].casefold()) for claim in claims])
        own = np.array([hash(page.text[slice(*option.span or (0, 0))].casefold()) for option in slot.options])
        repeats = (own[:, None] == texts) & (shared == 0)
        features[f"rival.has the same text as a {slot.role}"] = (repeats @ chances).clip(max=1)
    elif slot.part.kind is Kind.NUMBER and not slot.row:
        on_line = (lines == other_lines) & (shared == 0)
        features["rival.is on the line"] = (on_line @ chances).clip(max=1) * is_placed * (len(page.lines) > 1)
    if not slot.row and len(page.lines) > 1:  # people list a schema's fields as their documents do
        turns = slot.sheet.turns
        comes_later = np.array([turns[claim.part] > turns[slot.part] for claim in claims])
        agrees = ((firsts > starts) == comes_later) & (shared == 0)
        features[f"rival.against the order of a {kind}"] = np.log1p(~agrees @ chances) * is_placed
        features[f"rival.next to a {kind} in order"] = (
            (agrees & (abs(lines - other_lines) == 1)) @ chances * is_placed
        )
    if not slot.row and len(slot.part.path) > 1:
        is_sibling = np.array([claim.part.path[:-1] == slot.part.path[:-1] for claim in claims])
        is_near = abs(lines - other_lines) <= _NEARBY
        features["rival.sibling nearby"] = (is_near @ (chances * is_sibling)).clip(max=1) * is_placed
    return features


def _option(slot: Slot, option: Option, starts: Column) -> dict[str, float]:
    page, kind = slot.sheet.page, slot.part.kind
    if option.start is None:
        return {
            "outside": 1,
            "outside.is in the description": is_from_schema(slot, option),
            "model.odds of an outside value": option.copied - log(1.001 - np.exp(option.copied)),
        }
    found: dict[str, float] = {"start.chance": max(starts[option.start], LEAST_LOG)}
    if kind not in COPIED or not option.span:
        return found | {f"start.{kind} chance": found["start.chance"]}
    if option.belonging:
        prefix = f"model.belongs {'text' if kind is Kind.TEXT else 'figure'} in a {slot.role}"
        share, plain_share, any_field = (max(one, LEAST_LOG / 2) for one in option.belonging[:3])
        found |= {
            prefix: share,
            "model.belongs plainly": plain_share,
            "model.belongs anywhere": any_field,
            "model.belongs asked": 1,
            "model.belongs chance": option.belonging.chance,
        }
    if examples := slot.sheet.looks.get(slot.part.path):
        look = look_at(page, option.span[0])
        found["example.distance"] = min(map(look.distance, examples)) * (not slot.row)
        found["example.difference"] = min(map(look.difference, examples))
    found |= scopes.value_features(slot, option.span)
    if kind is Kind.TEXT:
        found |= _extent(page, option.span, slot.role == "row")
        found["text.mended"] = option.value.count(b" ") < len(page.text[slice(*option.span)].split()) - 1
        found["text.drops a hyphen"] = option.value.count(b"-") < page.text.count("-", *option.span)
        found["text.borrowed"] = option.is_borrowed
    return found


def _beside_each_other(slot: Slot, options: Sequence[Option]) -> Features:
    """The model's view of each whole value."""
    kind = slot.part.kind
    numbers, copied, ended, passed = np.array(
        [(one.start, one.copied, one.ended, one.passed) for one in options]
    ).T
    numbers = numbers.astype(int)
    whole = (slot.odds.leads[numbers] + copied + ended).clip(2 * LEAST_LOG)
    if kind is not Kind.TEXT:
        place = by_place(whole, slot.offer.places[slot.within[numbers]])
        return {
            f"model.whole {kind} in a {slot.role}": place.clip(LEAST_LOG),
            "model.chance of a whole figure": np.exp(place),
            "model.reading": (whole - place).clip(LEAST_LOG / 2),
        }
    both, starts = ended + passed, slot.offer.starts[slot.within]
    firsts, lasts = np.array([one.span or (0, 0) for one in options]).T[:, :, None]
    words = slot.sheet.page.words_in(np.hstack([firsts, lasts]))
    inside = ((starts > firsts) & (starts < lasts)) @ lead_chances(slot)
    return _words_inside(slot, firsts, lasts) | {
        "text.fits its description": slot.sheet.naming.match(slot.part, words).overall,
        "model.other starts inside": np.sqrt(inside),
        "model.copied": copied.clip(LEAST_LOG),
        "model.ended": ended.clip(LEAST_LOG),
        "model.passed": passed.clip(LEAST_LOG),
        "model.best end": (both == by_place(both, numbers)).astype(float),
        "model.chance of the end": np.exp(both),
        "model.chance of a whole text": np.exp(whole) * np.array([not one.is_borrowed for one in options]),
    }


def _words_inside(slot: Slot, firsts: Column, lasts: Column) -> Features:
    if not slot.words:
        return {}
    starts, ends = np.array([span for span, _ in slot.words]).T
    inside, (share, chance) = (starts < lasts) & (ends > firsts), word_evidence(slot).T
    return {
        "model.words inside belong": inside @ share,
        "model.least word inside": np.where(inside, chance, 1).min(1) * inside.any(1),
        "model.best word inside": (inside * chance).max(1),
        "model.word left behind": (starts - 1 == lasts) @ chance,
    }


@lru_cache(maxsize=256)  # the fields of one document share their spans
def _extent(page: Page, span: Span, is_row: bool) -> dict[str, float]:
    (start, end), text = span, page.text
    value, number = text[start:end], page.line_number(end - 1)
    line, breaks = page.lines[number], number - page.line_number(start)
    after, words = text[end : line.end], value.split()
    following = _WORD_AFTER.match(after)
    found: dict[str, float] = {
        "end.inside a word": after[:1].isalnum() or bool(re.match(r"[^\s\w]\w", after)),
        "end.with a comma": value.endswith((*COMMAS, ":", ";", "-")),
        "end.open bracket": value.count("(") != value.count(")"),
        "text.holds a label": bool(re.search(r"[^\W\d] ?[:：]", value)),
        "text.holds a glued label": bool(GLUED_LABEL.search(value)),
    }
    if line.is_prose:
        return found | {
            "prose.words": log(len(words)),
            "prose.one word": len(words) == 1,
            "prose.ends with a mark": not value[-1].isalnum(),
            "prose.ends before a mark": not following,
            "prose.ends with a short word": is_short(words[-1]) and not words[-1][0].isupper(),
            "prose.ends before a short word": bool(following and is_short(following[1])),
            "prose.ends inside a name": bool(
                following and following[1][0].isupper() and words[-1][0].isupper()
            ),
            "prose.changes case": len({word[0].isupper() for word in words}) > 1,
            "prose.changes script": len({word.isascii() for word in words}) > 1,
            "prose.whole line": len(value) > 0.8 * (line.end - line.start),
        }
    closes = bool(_CLOSES_CELL.match(after))
    below = page.lines[number + 1] if not after and number + 1 < len(page.lines) else None
    next_line = text[below.start : below.end] if below else ""
    is_number_next = bool(re.fullmatch(r"\W*(?:[^\W\d]{0,3}\W*\d[\d.,]*\W*)+[^\W\d]{0,3}", after[:40]))
    return found | {
        "text.words": log(len(words)),
        "text.lines": min(breaks, 4) * (not is_row),
        "text.several lines": breaks > 0 and not is_row,
        "row.lines": min(breaks, 4) * is_row,
        "text.crosses a gap": bool(_GAP.search(value.replace("\n", "x"))),
        "text.holds an amount": bool(AMOUNT.search(f"{value} ")) or (is_row and bool(AMOUNT.search(value))),
        "row.ends with a number": is_row and bool(NUMBER.fullmatch(words[-1])),
        "row.leaves words behind": is_row and not closes and bool(re.match(r"[^\d\t]*[^\W\d]", after)),
        "end.of a line": not after,
        "end.of a cell": closes,
        "end.before numbers": is_number_next and not closes,
        "end.before a comma": after.startswith(COMMAS),
        "end.before a label": bool(IS_LABEL.match(after.strip() or next_line))
        and after[:1].isspace() != bool(below),
        "end.before a blank line": bool(below and text.count("\n", end, below.start) > 1),
        "end.before a line of words": bool(
            below and below.has_words and ":" not in next_line and not below.amounts
        ),
        "end.before a line with commas": any(mark in next_line for mark in COMMAS)
        and not (below and below.amounts),
        "end.before a long number": bool(below and below.longest_number > 5),
        "text.holds a long number": bool(re.search(r"\d{6}", value)),
        "text.holds a web address": bool(
            re.search(r"\S\s.*(?:www\.|@\w+\.)", value, re.IGNORECASE | re.DOTALL)
        ),
        "end.before a line of its sort": bool(below and below.sort == line.sort > 2),
        "end.before words and figures": bool(below and below.sort == 3),
        "text.sorts of lines": len({one.sort for one in page.lines[number - breaks : number + 1]}) - 1,
        "text.ends with a line of words": breaks > 0
        and line.sort == 4
        and not value.rpartition("\n")[0].endswith(COMMAS),
        "text.breaks after commas": min(len(re.findall(r"[,،，]\s*\n", value)), 3),
        "end.in brackets": value.endswith(")") and not value.startswith("(") and not is_row,
        "end.on a line of digits": breaks > 0 and sum(map(str.isdigit, text[line.start : end])) > 6,
    }
