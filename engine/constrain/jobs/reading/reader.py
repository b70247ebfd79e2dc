"""What all documents of one schema share when they are read, and how a group of slots is decided."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from math import log
from typing import cast

import numpy as np
import regex

from constrain.grounding.candidates import Candidates
from constrain.grounding.mentions import Mentions
from constrain.grounding.scoring.looks import Look
from constrain.grounding.scoring.naming import Column, names_in
from constrain.grounding.scoring.offers import Offer
from constrain.grounding.scoring.parts import COPIED, FieldPath, Kind, Part, parts_of
from constrain.grounding.scoring.rows import is_mid_table
from constrain.grounding.scoring.scorer import Scorer, Verdict
from constrain.grounding.scoring.slots import Odds, Option, Sheet, Slot
from constrain.jobs.prompts.chat import Chat
from constrain.jobs.reading.asker import Asker
from constrain.jobs.reading.belonging import EMPTY_SUBJECTS, Belongings
from constrain.jobs.reading.openings import Opening, Openings, Question
from constrain.jobs.reading.runs import Runs
from constrain.jobs.reading.script import keys_to, values_in_part
from constrain.jobs.task import Plan
from constrain.runtime.decoding.jump_forward import JumpForward
from constrain.runtime.decoding.probe import Probe
from constrain.runtime.engine import Engine
from constrain.schema.verbatim import Site

_SAYS_SOMETHING = regex.compile(r"[\p{L}\p{N}\p{S}]")
_NO_DOCUMENT = "N/A"
_MOST_PLACES = 4  # that are followed for one slot
_WORTH_A_LOOK, _WORTH_ITS_OWN = log(0.06), log(0.15)  # below the second, a slot shares another's run


class Reader:
    def __init__(
        self,
        engine: Engine,
        root: Site,
        chat: Chat,
        spelling: JumpForward,
        scorer: Scorer,
        looks: Mapping[FieldPath, Sequence[Look]],
    ) -> None:
        self.root, self.scorer, self.spelling = parts_of(root), scorer, spelling
        self._engine, self._chat, self._looks = engine, chat, looks
        self._names, self.belongings = names_in(self.root), Belongings(self.root, spelling)
        self.blank_odds: dict[Part, Odds] = {}
        self.groups: dict[str, list[list[Slot]]] | None = None  # if set, it keeps them by text, for fitting
        self._is_prepared = False

    def sheet(self, found: Candidates) -> Sheet:
        return Sheet(found, self.root, self._names, self._looks)

    def asker(self, prompt: list[int]) -> Asker:
        loop = self._engine.loop()
        return Asker(prompt, loop.context, loop.capacity)

    def prepare(self) -> None:
        """Learns the model's bias from an empty document. Every plan needs that, so it blocks, once."""
        loop = self._engine.loop()
        for requests in () if self._is_prepared else self._read_blank():
            for probe in cast(Sequence[Probe], requests):
                loop.submit(probe, probe.follows)
                while not probe.stop:
                    loop.step()
                if probe.failure:  # the document's own request will fail too, and say why
                    return
        self._is_prepared = True

    def _read_blank(self) -> Plan[None]:
        asker, sheet = (
            self.asker(self._chat.tokens(_NO_DOCUMENT)),
            self.sheet(Candidates(Mentions(_NO_DOCUMENT))),
        )
        questions = {
            Slot(sheet, part, (), is_optional, np.arange(len(part.listed))): Question(keys_to(part.path))
            for part, is_optional in values_in_part(self.root)
            if part.kind is not Kind.LIST and (is_optional or part.listed)
        }
        yield from Openings(asker, self.spelling).ask(questions)
        if self.belongings.is_useful and (
            questions or any(one.kind is Kind.LIST for one in sheet.outer_parts)
        ):
            scores = yield from self.belongings.scores(asker, EMPTY_SUBJECTS)
            self.belongings.blank = np.mean(list(scores.values()), 0)
        self.blank_odds = {slot.part: slot.odds for slot in questions}


class Inquiry:
    """The questions about one document."""

    def __init__(self, reader: Reader, prompt: list[int]) -> None:
        self._reader, self.asker = reader, reader.asker(prompt)
        self._openings, self._runs = Openings(self.asker, reader.spelling), Runs(self.asker, reader.spelling)

    def focus(self, trunk: Sequence[int]) -> None:
        """The coming questions all begin with these tokens."""
        self.asker.focus(self.asker.start.then(trunk))

    def decide(self, questions: Mapping[Slot, Question]) -> Plan[list[Verdict]]:
        group, scorer = list(questions), self._reader.scorer
        if self._reader.groups is not None:
            self._reader.groups.setdefault(group[0].sheet.page.text, []).append(group)
        openings = yield from self._openings.ask(questions)
        yield from self._reader.belongings.ask_each_word(self.asker, group)
        starts = dict(zip(group, scorer.starts(group), strict=True))
        copied = {slot: opening for slot, opening in openings.items() if slot.part.kind in COPIED}
        for slot in (slot for slot in group if slot not in copied):
            slot.options = [
                Option(at, one.data, slot.place_of(one)) for at, one in enumerate(slot.candidates)
            ]
        yield from self._follow_shortlist(copied, starts)
        yield from self._reader.belongings.ask(self.asker, starts)
        # An item is known by the place of its anchor, so that has to be a candidate.
        yield from self._runs.wanted(
            {s: one for s, one in copied.items() if not (s.part.site.mark or s.is_anchor)}
        )
        for slot in group:
            slot.options = [one for one in slot.options if _is_worth_keeping(slot, one)]
        return scorer.settle(group, list(starts.values()))[0]

    def _follow_shortlist(
        self, openings: Mapping[Slot, Opening], starts: Mapping[Slot, Column]
    ) -> Plan[None]:
        """A candidate that is followed for one slot becomes an option for all that have it."""
        wishes = [
            (starts[slot][start], slot, start)
            for slot in openings
            for start in _shortlist(slot, starts[slot])
        ]
        followers: dict[tuple[Offer, int], tuple[Slot, int]] = {}
        going: dict[tuple[Slot, int], Iterator[list[Option]]] = {}
        for chance, slot, start in sorted(wishes, key=lambda wish: -wish[0]):
            first = followers.setdefault((slot.offer, slot.within[start]), (slot, start))
            if first == (slot, start) or chance > _WORTH_ITS_OWN:
                hope = max(chance, slot.odds.leads[start] - log(slot.sharing[start]))
                going[slot, start] = self._runs.follow(slot, start, openings[slot], hope)
        found: dict[tuple[Slot, int], list[Option]] = {}
        while latest := {key: options for key, run in going.items() for options in islice(run, 1)}:
            found |= latest
            yield from self.asker.answers()
        for slot in openings:
            for (offer, number), follower in followers.items():
                for start in np.flatnonzero(slot.within == number).tolist() if offer is slot.offer else ():
                    borrowed = (one._replace(start=start, is_borrowed=True) for one in found[follower])
                    slot.options += found.get((slot, start)) or borrowed


def _is_worth_keeping(slot: Slot, option: Option) -> bool:
    """A lone mark says nothing, so it is a value only where there has to be one."""
    is_mark = slot.part.kind is Kind.TEXT and not _SAYS_SOMETHING.search(option.value.decode())
    return option.value not in slot.used and not (is_mark and slot.may_be_absent)


def _shortlist(slot: Slot, starts: Column) -> list[int]:
    """The candidates at the likeliest places, and at the one that the model would take by itself."""
    if not len(slot.within):
        return []
    places, numbers = np.unique(slot.offer.places[slot.within], return_inverse=True)
    chances = np.bincount(numbers, np.exp(starts[:-1]), len(places))
    best = np.argsort(-chances, kind="stable")[:_MOST_PLACES]
    least = int(not slot.may_be_absent or is_mid_table(slot))
    kept = [at for at in best if chances[at] > np.exp(_WORTH_A_LOOK)] or list(best[:least])
    if (leads := slot.odds.leads).max() > log(0.8) and (slot.odds.absent <= 0 or not slot.may_be_absent):
        kept.append(numbers[np.argmax(np.where(leads == leads.max(), starts[:-1], -np.inf))])
    return list(map(int, np.flatnonzero(np.isin(numbers, kept))))
