"""What the model thinks where a value begins: whether there is one, and how it starts."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import exp, log
from typing import NamedTuple

import numpy as np

from constrain.grounding.candidates import Candidate
from constrain.grounding.scoring.offers import Offer
from constrain.grounding.scoring.page import Indices
from constrain.grounding.scoring.parts import Kind, Part
from constrain.grounding.scoring.slots import Odds, Slot
from constrain.jobs.reading.asker import Asker, path_log_prob, telling_paths
from constrain.jobs.task import Plan
from constrain.runtime.decoding.jump_forward import JumpForward
from constrain.runtime.decoding.probe import Text
from constrain.runtime.scheduling.prefixes import common_length

_JOINT = re.compile(rb" ?\[*\Z")  # a tokenizer may join this with the value that follows
_FIRST_WORD = 16  # bytes that are enough to find a value's first token
_LEAST_CHANCE = 1e-6

_Lead = tuple[tuple[int, ...], ...]  # the paths to a candidate's first token, one for each letter case


class Question(NamedTuple):
    """The JSON before a value. For an item of a list, also the JSON if the list ends instead."""

    before: bytes
    ended: bytes | None = None

    def opening(self, spelling: JumpForward) -> tuple[list[int], bytes]:
        """The tokens before the value, and then the bytes that may share a token with it."""
        joint = _JOINT.search(self.before)
        assert joint
        return spelling.tokenise(self.before[: joint.start()]), joint[0]

    def fork(self, spelling: JumpForward, part: Part) -> tuple[list[int], list[int], list[int]]:
        """The tokens up to where absence shows, then its token, and for a list that of another item."""
        if self.ended is None:
            stem, joint = self.opening(spelling)
            return stem, spelling.tokenise(joint + b"null")[:1], []
        ended, going = spelling.tokenise(self.ended), spelling.tokenise(self.before + _quote(part))
        at = common_length(ended, going)
        return ended[:at], ended[at : at + 1], going[at : at + 1]


class Opening(NamedTuple):
    stem: Text
    joint: bytes  # between the stem and the value, with a string's opening quote


class _Absence(NamedTuple):
    fork: Text
    absent: Sequence[int]
    present: Sequence[int]  # empty for any other way to go on


class Openings:
    def __init__(self, asker: Asker, spelling: JumpForward) -> None:
        self._asker, self._spelling = asker, spelling
        self._leads: dict[tuple[Offer, bytes], tuple[list[_Lead], Indices]] = {}

    def ask(self, questions: Mapping[Slot, Question]) -> Plan[dict[Slot, Opening]]:
        """Fills in each slot's odds."""
        asker, asked = self._asker, []
        for slot, question in questions.items():
            opening = self._opening(slot, question)
            absence = self._absence(slot, question) if slot.may_be_absent else None
            if absence:
                asker.want_path(absence.fork, absence.absent)
                asker.want_path(absence.fork, absence.present)
            leads, numbers = self._leads_of(slot, opening.joint)
            used, numbers, counts = np.unique(numbers[slot.within], return_inverse=True, return_counts=True)
            leads, slot.sharing = [leads[at] for at in used], counts[numbers].astype(float)
            for path in (path for lead in leads for path in lead):
                asker.want_path(opening.stem, path)
            asked.append((slot, opening, absence, leads, numbers))
        yield from asker.answers()
        for slot, opening, absence, leads, numbers in asked:
            odds, present = _odds(absence) if absence else (0.0, 0.0)
            totals = [sum(exp(path_log_prob(opening.stem, path)) for path in lead) for lead in leads]
            slot.odds = Odds((np.log(np.add(totals, 1e-30)) - present).clip(max=0)[numbers], odds)
        return {slot: opening for slot, opening, *_ in asked}

    def _opening(self, slot: Slot, question: Question) -> Opening:
        stem, joint = question.opening(self._spelling)
        return Opening(self._asker.start.then(stem), joint + _quote(slot.part))

    def _absence(self, slot: Slot, question: Question) -> _Absence:
        shared, absent, present = question.fork(self._spelling, slot.part)
        return _Absence(self._asker.start.then(shared), absent, present)

    def _leads_of(self, slot: Slot, joint: bytes) -> tuple[list[_Lead], Indices]:
        """The distinct leads, and for each candidate of the slot's offer, the number of its own."""
        offer = slot.offer
        if (offer, joint) not in self._leads:
            if slot.part.kind is Kind.LISTED:
                paths = [self._spelling.tokenise(joint + one.data + b",") for one in offer.candidates]
                leads: list[_Lead] = [(tuple(path),) for path in telling_paths(paths)]
            else:
                leads = [_lead(self._spelling, joint, _first_word(one)) for one in offer.candidates]
            numbers = {lead: number for number, lead in enumerate(dict.fromkeys(leads))}
            self._leads[offer, joint] = list(numbers), np.array([numbers[lead] for lead in leads], np.int64)
        return self._leads[offer, joint]


def _quote(part: Part) -> bytes:
    return b'"' * (part.kind in (Kind.TEXT, Kind.DATE))


def _odds(absence: _Absence) -> tuple[float, float]:
    """The log-odds of absence, and the log-probability of a value where the two compete for one token."""
    absent = path_log_prob(absence.fork, absence.absent)
    if absence.present:
        return absent - path_log_prob(absence.fork, absence.present), 0.0
    present = log(max(1 - exp(absent), _LEAST_CHANCE))
    return absent - present, present


def _first_word(candidate: Candidate) -> bytes:
    data, start, ends = candidate[:3]
    return data[start : min(start + _FIRST_WORD, ends[-1])].partition(b" ")[0]


@lru_cache(maxsize=65_536)
def _lead(spelling: JumpForward, joint: bytes, word: bytes) -> _Lead:
    """A model may want "Nile" where the document has "NILE", and that says as much about the place."""
    paths = []
    for form in dict.fromkeys((word, word.capitalize(), word.lower()) if word else ()):
        tokens = spelling.tokenise(joint + form)
        paths.append(tuple(tokens[: sum(end <= len(joint) for end in spelling.ends(tokens)) + 1]))
    return tuple(dict.fromkeys(paths))
