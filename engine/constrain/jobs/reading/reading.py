"""Reading one document: first the values outside lists, all together, and then each list, item by item."""

from collections.abc import Mapping, Sequence
from math import prod
from typing import Protocol

import numpy as np

from constrain.documents.page_model import Span
from constrain.grounding.candidates import Candidates
from constrain.grounding.evidence import Decision
from constrain.grounding.guide import Passage
from constrain.grounding.scoring.page import Indices
from constrain.grounding.scoring.parts import COPIED, Kind, Part
from constrain.grounding.scoring.rows import is_mid_table, next_in_series
from constrain.grounding.scoring.scorer import Verdict
from constrain.grounding.scoring.slots import Claim, Option, Row, Slot
from constrain.jobs.reading.openings import Question
from constrain.jobs.reading.reader import Reader
from constrain.jobs.reading.script import LEFT_OUT, NULL, keys_to, passages, pieces, values_in_part
from constrain.jobs.task import Plan
from constrain.results.values import Path
from constrain.runtime.decoding.generation import Decoding

_LARGEST_GROUP = 48  # slots
_ROW_REACH = 12  # lines from an anchor to the item's other values, unless they are a labelled block
_NEXT_ROW_REACH = 80  # lines from an anchor to the next


class Decider(Protocol):
    """An `Inquiry` of the model. In training, the known answer takes its place."""

    def focus(self, trunk: Sequence[int]) -> None: ...

    def decide(self, questions: Mapping[Slot, Question]) -> Plan[list[Verdict]]: ...


class Reading:
    def __init__(self, reader: Reader, found: Candidates, decider: Decider, decoding: Decoding) -> None:
        self._reader, self._decoding, self._sheet = reader, decoding, reader.sheet(found)
        self._decider = decider
        self.decided: dict[Path, Decision] = {}
        self._claims: list[Claim] = []
        self._random = np.random.default_rng(decoding.seed)

    def script(self) -> Plan[list[Passage]]:
        root = self._reader.root
        yield from self._read(root, (), b"", None, (0, len(self._sheet.page.text)))
        return passages(root, self.decided)

    def _read(self, part: Part, path: Path, before: bytes, row: Row | None, scope: Span) -> Plan[None]:
        """Decides the record, or what an item has beside its anchor. `before` is the JSON up to there."""
        questions, lists, verdicts = {}, [], {}
        for inner, is_optional in values_in_part(part):
            keys = inner.path[len(part.path) :]
            own, lead = (*path, *map(str, keys)), before + keys_to(keys)[bool(row) :]
            if inner.kind is Kind.LIST:
                lists.append((inner, own, lead, is_optional))
            elif own not in self.decided:
                slot = Slot(self._sheet, inner, own, is_optional, self._within(inner, scope), row=row)
                # With nothing to choose from, a value that has to be there is left to the model.
                if is_optional or (len(slot.within) and inner.kind is not Kind.WRITTEN):
                    slot.blank_odds = self._reader.blank_odds.get(inner)
                    questions[slot] = Question(lead)
        for first in range(0, len(questions), _LARGEST_GROUP):
            for verdict in (
                yield from self._decide(dict([*questions.items()][first : first + _LARGEST_GROUP]))
            ):
                verdicts[verdict.slot.path] = verdict
                self._keep(verdict, *self._choose(verdict))
        for one in lists:
            yield from self._read_list(*one, scope if not row else (row.anchors[-1][1], scope[1]))
        self._settle_absence(part, path, verdicts)

    def _read_list(self, part: Part, path: Path, before: bytes, is_optional: bool, scope: Span) -> Plan[None]:
        item = part.members[0]
        anchor = item.anchor
        assert anchor
        keys = anchor.path[len(item.path) :]
        row, text, is_complete = Row(item, (), {}, 0), before + b"[", 1.0
        while row.number < part.most:
            trunk = self._reader.spelling.tokenise(text)
            if len(trunk) > self._decoding.max_tokens:  # the answer will be cut before this
                break
            self._decider.focus(trunk[:-2])  # the last tokens may yet merge with what follows
            own, lead = (*path, row.number), text + b", " * bool(row.number) + keys_to(keys)
            may_end = row.number >= part.least or (is_optional and not row.number)
            within = self._next_anchors(path, row, scope)
            slot = Slot(self._sheet, anchor, (*own, *map(str, keys)), may_end, within, row=row)
            if part.is_unique and item is anchor:
                slot.used = {self.decided[(*path, at)].value for at in range(row.number)}
            (verdict,) = yield from self._decide({slot: Question(lead, text + b'], "')})
            option, chance = self._choose(verdict)
            if not option and is_mid_table(slot) and slot.options:
                option, chance = verdict.best_present()
            if not option:
                is_complete *= chance
                break
            is_item, is_next = _row_chances(verdict, option)
            is_complete *= is_next
            self._keep(verdict, option, min(chance / is_next, 1.0))
            row = row._replace(anchors=(*row.anchors, option.span) if option.span else row.anchors)
            if item is not anchor and option.span:
                lead += option.value + b"}" * (len(keys) - 1) + b", "
                row = yield from self._read_item(own, lead, row, is_item)
            written = pieces(item, own, self.decided, has_gaps=False)
            text += b", " * bool(row.number) + b"".join(one for one in written if isinstance(one, bytes))
            row = row._replace(number=row.number + 1)
        if row.number >= part.least or (is_optional and not row.number):
            self.decided[path] = Decision(None if row.number else b"[]", is_complete, None)

    def _read_item(self, path: Path, before: bytes, row: Row, is_item: float) -> Plan[Row]:
        page, known = self._sheet.page, len(self.decided)
        line = page.line_number(row.anchors[-1][0])
        reach = _NEXT_ROW_REACH if page.lines[line].has_label else _ROW_REACH
        has_lists = any(part.kind is Kind.LIST for part in row.item.outside_lists())
        end = page.block_end(row.anchors[-1][0], _NEXT_ROW_REACH, by_indent=has_lists)
        first, last = max(line - _ROW_REACH, 0), min(end - 1 if end else line + reach, len(page.lines) - 1)
        yield from self._read(row.item, path, before, row, (page.lines[first].start, page.lines[last].end))
        for own in list(self.decided)[known:]:  # no value of a row is right if the row is no item
            self.decided[own] = self.decided[own]._replace(chance=self.decided[own].chance * is_item)
        members = {
            part: (*path, *map(str, part.path[len(row.item.path) :])) for part in row.item.outside_lists()
        }
        return row._replace(
            previous={part: self.decided[at].span for part, at in members.items() if at in self.decided}
        )

    def _within(self, part: Part, scope: Span) -> Indices:
        offer = self._sheet.offer(part)
        return np.flatnonzero(
            ((offer.starts >= scope[0]) & (offer.starts < scope[1])) | (part.kind not in COPIED)
        )

    def _next_anchors(self, path: Path, row: Row, scope: Span) -> Indices:
        """A table's rows come in order, and in other lists no place serves twice. So every list ends."""
        anchor, page = row.item.anchor, self._sheet.page
        assert anchor
        if anchor is not row.item and row.anchors:
            last = min(page.line_number(row.anchors[-1][1]) + _NEXT_ROW_REACH, len(page.lines) - 1)
            return self._within(anchor, (row.anchors[-1][1], min(page.lines[last].end, scope[1])))
        within, offer = self._within(anchor, scope), self._sheet.offer(anchor)
        if anchor.kind is Kind.LISTED:
            used = {self.decided[(*path, at)].value for at in range(row.number)}
            again = next_in_series(self._sheet, row)
            return np.flatnonzero([value not in used or value == again for value in anchor.listed])
        for start, end in row.anchors:
            within = within[(offer.ends[within] <= start) | (offer.starts[within] >= end)]
        return within

    def _decide(self, questions: Mapping[Slot, Question]) -> Plan[list[Verdict]]:
        for slot in questions:
            slot.claims = tuple(self._claims)
        return (yield from self._decider.decide(questions))

    def _choose(self, verdict: Verdict) -> tuple[Option | None, float]:
        if not (temperature := self._decoding.temperature):
            return verdict.best()
        return verdict.best(self._random.gumbel(size=len(verdict.chances) + 1), 1 / temperature)

    def _keep(self, verdict: Verdict, option: Option | None, chance: float) -> None:
        slot = verdict.slot
        if option and slot.part.kind is not Kind.WRITTEN:
            self.decided[slot.path] = Decision(option.value, chance, option.span)
            if option.span:
                self._claims.append(Claim(option.span, chance, slot.part))
        elif not option and slot.may_be_absent:
            self.decided[slot.path] = Decision(
                LEFT_OUT if slot.part.absence == "left out" else NULL, chance, None
            )

    def _settle_absence(self, part: Part, path: Path, verdicts: Mapping[Path, Verdict]) -> None:
        """An optional object with nothing in it is absent. Any other must have its required values."""
        inner = [(*path, *map(str, one.path[len(part.path) :])) for one in part.outside_lists()]
        is_empty = all(
            at in self.decided and self.decided[at].value in (NULL, LEFT_OUT, b"[]") for at in inner
        )
        if part.kind is Kind.OBJECT and not (part.absence and is_empty):
            for member in part.members:
                self._settle_absence(member, (*path, member.key), verdicts)
        elif (
            is_empty and part.absence and (part.kind is not Kind.LIST or part.absence == "null" or part.least)
        ):
            chance = prod(self.decided.pop(at).chance for at in inner)
            self.decided[path] = Decision(NULL if part.absence == "null" else LEFT_OUT, chance, None)
        elif is_empty and (part.kind is not Kind.LIST or part.least):
            del self.decided[path]
            if path in verdicts and (present := verdicts[path].best_present())[0]:
                self._keep(verdicts[path], *present)


def _row_chances(verdict: Verdict, chosen: Option) -> tuple[float, float]:
    """The chance that the chosen line is an item, and that no item comes before it."""
    if verdict.slot.role != "row" or not chosen.span:
        return 1.0, 1.0
    page = verdict.slot.sheet.page
    lines = page.line_numbers([(option.span or chosen.span)[0] for option in verdict.slot.options])
    line = page.line_number(chosen.span[0])
    is_next = 1 - float(verdict.chances[lines < line].sum())
    return min(float(verdict.chances[lines == line].sum()) / max(is_next, 1e-9), 1.0), max(is_next, 1e-9)
