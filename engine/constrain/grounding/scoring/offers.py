"""A field's candidates, with the features that depend only on the page."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import cache, cached_property
from itertools import pairwise
from math import log, log1p
from typing import NamedTuple

import numpy as np

from constrain.documents.page_model import Span
from constrain.grounding.candidates import Candidate, Candidates
from constrain.grounding.scoring.naming import Column, Match, Naming
from constrain.grounding.scoring.page import AMOUNT, NUMBER, Indices, Page
from constrain.grounding.scoring.parts import COPIED, Kind, Part

Features = dict[str, Column]

IS_LABEL = re.compile(r"[^\W\d][^\s:]*(?: [^\s:]+){0,3} ?[:：](?!\d\d\b|//)")
GLUED_LABEL = re.compile(r"[A-Z][a-z]+(?=\d\d)")  # as in "No20418"; a code is in one letter case
_OPENS_CELL = re.compile(r"""(?:[\t:：#(<"“«|]|[:#|•] | {2}|\s[-–—] |^\s*[-*•] ?)\Z""", re.MULTILINE)
_NEXT_WORD, _LAST_WORD = re.compile(r"\w*"), re.compile(r"(\w*)(\W*)\Z")
_SAYS_NONE = re.compile(
    r"(?i:n/?a|none|nil|null|unknown|tb[cd]|not \w+|-+)\.?(?:$|\t| {2}| ?\|)", re.MULTILINE
)
_REACH = 24  # characters before a candidate that are looked at
COMMAS = (",", "،", "，")


class Labels(NamedTuple):
    """How the words around each candidate name one field."""

    before: Match
    above: Match
    near: Match  # of a text, its own first word; of a figure, the words after it


class Offer:
    """Each array has a row for each candidate. Fields of the same type share an offer."""

    def __init__(
        self, page: Page, naming: Naming, found: Candidates, kind: Kind, candidates: list[Candidate]
    ) -> None:
        self._naming, self.labels = naming, cache(self._labels)
        self._page, self._found, self._kind, self.candidates = page, found, kind, candidates
        self.starts, self.ends = (
            np.array([one.place or (0, 0) for one in candidates], np.int64).reshape(-1, 2).T
        )

    @cached_property
    def lines(self) -> Indices:
        return self._page.line_numbers(self.starts)

    @cached_property
    def sizes(self) -> Column:
        """Of numbers, without their signs."""
        return np.abs([float(one.data) for one in self.candidates])

    @cached_property
    def places(self) -> Indices:
        """The readings of one number or date have the same place, with its sign or without."""
        if self._kind is not Kind.NUMBER:
            return self.starts
        digits = (NUMBER.search(self._page.text, *span) for span in zip(self.starts, self.ends, strict=True))
        return np.array(
            [one.start() if one else at for one, at in zip(digits, self.starts, strict=True)], int
        )

    def _labels(self, part: Part) -> Labels:
        return Labels(*(self._naming.match(part, words) for words in self._words_around))

    @cached_property
    def _words_around(self) -> tuple[Indices, Indices, Indices]:
        page = self._page
        if self._kind is Kind.TEXT:
            near = page.words_in(np.stack([self.starts, self.ends], 1))[:, :1]
        else:
            near = page.words_in(np.stack([self.ends, [page.lines[line].end for line in self.lines]], 1))[
                :, :2
            ]
        return page.words_before(self.starts), self._words_above(), near

    def _words_above(self) -> Indices:
        """Only where no label stands before the candidate in its own cell."""
        page, spans = self._page, []
        for at, number in zip(self.starts.tolist(), self.lines.tolist(), strict=True):
            cells = page.lines[number].cells
            is_first = number and cells and len(page.text[cells[page.cell_at(at)][0] : at].strip()) <= 3
            above = page.cell_over(at, page.lines[number - 1]) if is_first else (0, 0)
            spans.append((0, 0) if AMOUNT.search(page.text[slice(*above)]) else above)
        return page.words_in(spans)

    @cached_property
    def features(self) -> Features:
        if self._kind not in COPIED:
            return {}
        spans = list(zip(self.starts.tolist(), self.ends.tolist(), strict=True))
        if self._kind is Kind.TEXT:
            dates = {one.span for one in self._page.mentions.date_readings}
            return as_columns(self._text(span) | {"text.is a date": span in dates} for span in spans)
        values = [one.data.decode() for one in self.candidates]
        times = Counter(values)
        if self._kind is Kind.DATE:
            return as_columns({"date.times printed": log(times[value])} for value in values)
        longest = dict.fromkeys(self.places.tolist(), (0, 0))
        for place, span in zip(self.places.tolist(), spans, strict=True):
            longest[place] = max(longest[place], span, key=lambda one: one[1] - one[0])
        amounts = [
            Decimal(value)
            for value, span in zip(values, spans, strict=True)
            if AMOUNT.match(self._page.text, span[0])
        ]
        differences = {one - other for one, other in pairwise(amounts) if one > other >= 0}
        sums = {one + other for one, other in pairwise(amounts) if one and other}
        covered = {at for start, end in spans for at in range(start + 1, end) if at in longest}
        return as_columns(
            self._number(span, value)
            | {
                "number.times printed": log(times[value]),
                "number.is a difference": Decimal(value) in differences,
                "number.is a sum": Decimal(value) in sums,
                "number.drops its sign": longest[place][0] < span[0],
                "number.drops its ending": longest[place][1] > span[1],
                "number.inside another": place in covered and place == longest[place][0],
            }
            for span, value, place in zip(spans, values, self.places.tolist(), strict=True)
        )

    def _text(self, span: Span) -> dict[str, float]:
        page, at = self._page, span[0]
        text, number = page.text, page.line_number(at)
        line, before = page.lines[number], text[max(at - _REACH, 0) : at]
        word, earlier = _NEXT_WORD.match(text, at), _LAST_WORD.search(before)
        assert word
        assert earlier
        opens_line, is_capital = at == line.start, word[0][:1].isupper()
        is_glued = any(one.end() == at for one in GLUED_LABEL.finditer(text, at - len(before), at + 2))
        found: dict[str, float] = {
            "text.opens with a mark": not word[0],
            "text.inside a word": bool(before[-1:].strip()) and not (_OPENS_CELL.search(before) or is_glued),
            "text.after a glued label": is_glued,
            "text.says that there is none": bool(_SAYS_NONE.match(text, at)),
            "text.is a label": bool(IS_LABEL.match(text, at)),
        }
        if line.is_prose:
            opens_sentence = not earlier[1] or any(mark in earlier[2] for mark in ".!?")
            is_name = is_capital and not opens_sentence
            return found | {
                "prose.opens a sentence": opens_sentence,
                "prose.opens a name": is_name and not (earlier[1][:1].isupper() and earlier[2] == " "),
                "prose.inside a name": is_name and earlier[1][:1].isupper() and earlier[2] == " ",
                "prose.short word": is_short(word[0]) and not is_name,
                "prose.after a short word": is_short(earlier[1]),
                "prose.opens with a digit": word[0][:1].isdigit(),
                "prose.other script": bool(word[0]) and word[0].isascii() != text[line.start].isascii(),
            }
        opens_cell = not opens_line and bool(_OPENS_CELL.search(before) or is_glued)
        runs_on = before.rstrip().endswith(COMMAS)
        is_after_number = not opens_cell and not re.search(r"[^\W\d]{2}", text[line.start : at])
        return found | {
            "text.opens a line": opens_line,
            "text.opens a cell": opens_cell,
            "text.first word after a number": is_after_number and not opens_line and word[0][:1].isalpha(),
            "text.inside a cell": not opens_line and not opens_cell,
            "text.goes on from a comma": opens_line and runs_on,
            "text.line without words": not line.has_words,
            "text.line with a label": opens_line and line.has_label,
            "text.first line of several": opens_line and text[line.end - 1] in COMMAS and not runs_on,
            "text.under a line of its sort": opens_line
            and number > 0
            and page.lines[number - 1].sort == line.sort > 2,
            "text.line of digits": sum(map(str.isdigit, text[line.start : line.end]))
            > (line.end - line.start) / 3,
            "text.under a line of digits": opens_line
            and number > 0
            and page.lines[number - 1].longest_number > 5,
            "text.line with an amount": bool(line.amounts),
        }

    def _number(self, span: Span, value: str) -> dict[str, float]:
        page, (start, end) = self._page, span
        text, line = page.text, page.line_at(start)
        printed, after = text[start:end], text[end : line.end]
        is_spelled, has_three = not NUMBER.search(printed), len(value.partition(".")[2]) >= 3
        return {
            "number.in words": is_spelled,
            "number.one in words": is_spelled and value == "1",
            "number.three decimals": has_three,
            "number.is zero": not Decimal(value),
            "number.has a space": not is_spelled and bool(re.search(r"\d \d", printed)),
            "number.after a letter": text[start - 1 : start].isalpha(),
            "number.before a letter": after[:1].isalpha(),
            "number.is a rate": after.lstrip().startswith(("%", "٪")),
            "number.in a date": start in self._found.in_dates,
            "number.in a code or time": bool(
                re.match(r"[:/-]\w", after) or re.search(r"\d[:/-]\Z", text[:start][-2:])
            ),
            "number.last on its line": not line.is_prose and not NUMBER.search(after),
            "number.beside another amount": line.amounts > 1,
            "number.many digits in a row": bool(re.search(r"\d{7}", printed)),
            "number.three decimals before a unit": has_three and bool(re.match(r" ?[^\W\d]", after)),
            "number.size": log1p(len(value.partition(".")[0])),
        }


def is_short(word: str) -> bool:
    """Like "in" or "the". Scripts with larger letters have shorter words."""
    return word.isalpha() and len(word) <= (3 if word.isascii() else 2)


def as_columns(rows: Iterable[Mapping[str, float]]) -> Features:
    """A feature that a row does not name is 0 there."""
    listed = list(rows)
    names = dict.fromkeys(name for row in listed for name in row)
    return {name: np.array([row.get(name, 0.0) for row in listed], float) for name in names}
