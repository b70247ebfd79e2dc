"""One value that is to be decided, with all that is known about it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from math import exp
from typing import NamedTuple

import numpy as np

from constrain.documents.page_model import Span
from constrain.grounding.candidates import Candidate, Candidates, names_a_date, whole
from constrain.grounding.scoring.looks import Look
from constrain.grounding.scoring.naming import Column, Name, Naming, best_of
from constrain.grounding.scoring.offers import Offer
from constrain.grounding.scoring.outline import Outline
from constrain.grounding.scoring.page import Indices, Page
from constrain.grounding.scoring.parts import FieldPath, Kind, Part
from constrain.results.values import Path
from constrain.schema.normal_form.shapes import Null


class Sheet:
    """One document, as the fields of one schema see it."""

    def __init__(
        self,
        found: Candidates,
        root: Part,
        names: dict[Part, Name],
        looks: Mapping[FieldPath, Sequence[Look]],
    ) -> None:
        """`looks` are those of each field's values in the worked examples."""
        self.page, self.looks, self._found = Page(found.mentions), looks, found
        self.naming = Naming(self.page, names)
        self.outer_parts = list(root.outside_lists())
        self.turns = {part: number for number, part in enumerate(names)}  # the schema's order
        self._offers: dict[object, Offer] = {}
        self._line_naming = cache(lambda part: self.naming.match(part, self._line_labels).overall)
        self.headers, self.places_of = cache(self._headers), cache(self._places_of)

    def offer(self, part: Part) -> Offer:
        site = part.site
        shapes = tuple(shape for shape in site.shapes if shape != Null())
        key = (part.kind, shapes, site.is_date, site.mark, names_a_date(part.path[-1:] and part.path[-1]))
        if key not in self._offers:
            self._offers[key] = Offer(self.page, self.naming, self._found, part.kind, self._candidates(part))
        return self._offers[key]

    def _candidates(self, part: Part) -> list[Candidate]:
        match part.kind:
            case Kind.NUMBER:
                return self._found.numbers(part.site)
            case Kind.TEXT | Kind.DATE:
                return self._found.strings(part.site, part.path[-1:] and part.path[-1])
            case Kind.LISTED:
                places = (next(iter(self.places_of(value)), None) for value in part.listed)
                return [
                    Candidate(one, 0, [len(one)], at) for one, at in zip(part.listed, places, strict=True)
                ]
        return [whole("")]  # it stands for whatever the model will write

    def _places_of(self, listed: bytes) -> list[Span]:
        """Where a value of an enum is printed."""
        return list(self.page.mentions.spans(listed.decode().strip('"').replace("_", " ")))

    @cached_property
    def outline(self) -> Outline:
        return Outline(self.page, self.naming, self.outer_parts)

    @cached_property
    def _line_labels(self) -> Indices:
        return self.page.words_in([(line.start, line.end) for line in self.page.lines])

    def lines_naming(self, parts: Sequence[Part]) -> Column:
        """For each line, how well its first words name one of these fields."""
        return best_of(map(self._line_naming, parts), len(self.page.lines))

    @cached_property
    def sum_lines(self) -> Column:
        """For each line, how much it looks like a total. The schema need not have a field for one."""
        page, words = self.page, self._line_labels
        likeness = self.naming.likeness("total", False)[words]
        named = (likeness.sum(1) + likeness[:, 0]) / np.maximum((words >= 0).sum(1), 1)
        only_amounts = [0 < len(line.numbers) <= line.amounts for line in page.lines]  # a dated row is none
        sums: Column = (named * only_amounts + page.adds_up).clip(max=1)
        return sums

    def _headers(self, item: Part) -> Column:
        """For each line, how much it looks like the header of a table of these items."""
        page, members = self.page, list(item.outside_lists())
        words, named = np.arange(len(page.words))[:, None], np.zeros((len(members), len(page.lines)))
        for own, part in zip(named, members, strict=True):
            np.maximum.at(own, page.word_lines, self.naming.match(part, words).nearest)
        in_columns = np.array([len(line.cells) > 2 and not line.numbers for line in page.lines])
        is_plain = (1 - page.by_line("has_amounts") - page.by_line("is_prose"))[:-1].clip(0)
        likeness: Column = np.maximum(named.sum(0) / 2, in_columns).clip(max=1) * is_plain
        return likeness


class Claim(NamedTuple):
    """The chance that a span is the value of a field."""

    span: Span
    chance: float
    part: Part


class Row(NamedTuple):
    """Where a list has got to."""

    item: Part
    anchors: Sequence[Span]  # of the items so far. Once the present item has one, that is the last
    previous: Mapping[Part, Span | None]  # the places of the previous item's values
    number: int  # of the present item, from 0


class Belonging(NamedTuple):
    """What the model says when it is shown a span and asked which field that is. All are in nats."""

    share: float  # of this field among all, beside its share for a span that says nothing
    plain_share: float
    any_field: float
    fields: int  # how many it could name

    @property
    def chance(self) -> float:
        """That the model names this field."""
        return min(exp(self.plain_share + self.any_field) / self.fields, 1.0)


class Option(NamedTuple):
    """A whole value, and the model's log-probabilities for it."""

    start: int | None  # among the slot's candidates. None for a value that is no candidate
    value: bytes  # as JSON
    span: Span | None
    copied: float = 0.0  # of its tokens after the first
    ended: float = 0.0  # of ending after them
    passed: float = 0.0  # of not ending earlier
    is_borrowed: bool = False  # these were measured for another field
    belonging: Belonging | None = None


class Odds(NamedTuple):
    """What the model thinks where a value begins."""

    leads: Column  # for each candidate, the log-probability of its first token, if there is a value
    absent: float  # the log-odds that there is none


@dataclass(eq=False)
class Slot:
    sheet: Sheet
    part: Part
    path: Path
    may_be_absent: bool  # for a list's anchor, this is the end of the list
    within: Indices  # the candidates of the offer that are in the running
    claims: Sequence[Claim] = ()  # of the values that were decided earlier
    row: Row | None = None
    used: Collection[bytes | None] = ()  # the values that a list of unique items already has
    odds: Odds = field(default_factory=lambda: Odds(np.zeros(0), 0.0))
    sharing: Column = field(default_factory=lambda: np.zeros(0))  # how many candidates have each lead
    blank_odds: Odds | None = None  # for an empty document
    options: list[Option] = field(default_factory=list)
    words: Sequence[tuple[Span, Belonging]] = ()  # in a short document, the model is asked about each word

    @cached_property
    def offer(self) -> Offer:
        return self.sheet.offer(self.part)

    @property
    def candidates(self) -> list[Candidate]:
        candidates = self.offer.candidates
        return [candidates[number] for number in self.within.tolist()]

    def place_of(self, listed: Candidate) -> Span | None:
        """An enum's value may be printed for many items, and each has its own place."""
        if not (self.row and self.row.anchors and listed.place):
            return listed.place
        places, page, (start, end) = self.sheet.places_of(listed.data), self.sheet.page, self.row.anchors[-1]
        if self.is_anchor:
            return next((one for one in places if one[0] >= end), listed.place)
        line = page.line_number(start)
        return min(places, key=lambda one: abs(page.line_number(one[0]) - line - 0.4))  # below before above

    @cached_property
    def is_anchor(self) -> bool:
        return self.row is not None and self.part is self.row.item.anchor

    @property
    def role(self) -> str:
        """A "field" outside lists, an "entry" of a list of scalars, the anchor of a "row", or a "cell"."""
        if not self.row:
            return "field"
        return "cell" if not self.is_anchor else "entry" if self.row.item is self.part else "row"
