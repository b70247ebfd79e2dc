"""Asking the other way round: the model is shown a span, and says which field that is.

A small model fills any field that it is asked for. It is much better at saying that "Oman" is a country.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import islice
from math import exp, log

import numpy as np

from constrain.grounding.scoring.naming import Column
from constrain.grounding.scoring.offers import is_short
from constrain.grounding.scoring.parts import Kind, Part
from constrain.grounding.scoring.slots import Belonging, Option, Slot
from constrain.jobs.reading.asker import Asker, path_log_prob, telling_paths
from constrain.jobs.task import Plan
from constrain.runtime.decoding.jump_forward import JumpForward

EMPTY_SUBJECTS = ("N/A", "it", "X 1")
_MOST_NAMES = 64
_LONGEST_SUBJECT = 40  # characters
_MOST_SUBJECTS, _SLIGHTEST = 12, 0.04  # in one round, and the least chance of being some field's value
_MOST_WORDS = 18  # of a short document
_WHOLE_WORD = re.compile(r"\w(?:\S{0,39}\w)?")
_WORD_BEFORE, _WORD_AFTER = re.compile(r"\S*\s*\S*\Z"), re.compile(r"\S*(?: \S+)?")


class Belongings:
    """The fields outside lists, and the lists, as the model would name them."""

    def __init__(self, root: Part, spelling: JumpForward) -> None:
        outer = list(root.outside_lists())
        anchors = [part.members[0].anchor for part in outer if part.kind is Kind.LIST]
        parts = [part for part in (*outer, *anchors) if part and part.name]
        names = list(dict.fromkeys(" ".join(part.name) for part in parts))
        self._numbers = {part: names.index(" ".join(part.name)) for part in parts}
        self._spelling = spelling
        self._paths = telling_paths([spelling.tokenise(f" {name}.".encode()) for name in names[:_MOST_NAMES]])
        self.is_useful = 1 < len(names) <= _MOST_NAMES
        self.blank = np.zeros(len(self._paths))  # the scores of a subject that says nothing

    def scores(self, asker: Asker, subjects: Collection[str]) -> Plan[dict[str, Column]]:
        """For each subject, the log-probability of each name."""
        leads = {one: f'"{one}" is the'.encode(errors="replace") for one in subjects}
        texts = {one: asker.start.then(self._spelling.tokenise(lead)) for one, lead in leads.items()}
        for text in texts.values():
            for path in self._paths:
                asker.want_path(text, path)
        yield from asker.answers()
        return {
            one: np.array([path_log_prob(text, path) for path in self._paths]) for one, text in texts.items()
        }

    def ask(self, asker: Asker, starts: Mapping[Slot, Column]) -> Plan[None]:
        """Fills in `belonging` for the likeliest options. Those that begin at the same place share it."""
        slots = [slot for slot in starts if slot.part in self._numbers]
        if not self.is_useful or not any(slot.may_be_absent for slot in slots):
            return
        weights: dict[str, float] = {}
        subjects = {slot: [_subject(slot, option) for option in slot.options] for slot in slots}
        for slot in slots:
            for subject, weight in zip(subjects[slot], _weights(slot, starts[slot]), strict=True):
                weights[subject] = max(weights.get(subject, 0.0), weight * bool(subject))
        best = sorted(weights, key=lambda one: -weights[one])[:_MOST_SUBJECTS]
        scores = yield from self.scores(asker, [one for one in best if weights[one] > _SLIGHTEST])
        for slot in slots:
            found = {one: self._belonging(scores[one], slot.part) for one in scores}
            pairs = list(zip(slot.options, subjects[slot], strict=True))
            asked = sorted((pair for pair in pairs if pair[1] in found), key=lambda pair: weights[pair[1]])
            by_start = {option.start: found[subject] for option, subject in asked}
            slot.options = [
                one._replace(belonging=found.get(subject) or by_start.get(one.start))
                for one, subject in pairs
            ]

    def ask_each_word(self, asker: Asker, group: Sequence[Slot]) -> Plan[None]:
        """Fills in `words`, if the document is short. This finds values that the model would never begin."""
        slots = [one for one in group if one.part in self._numbers and one.part.kind is Kind.TEXT]
        if not self.is_useful or not any(slot.may_be_absent for slot in slots):
            return
        words = list(islice(_WHOLE_WORD.finditer(slots[0].sheet.page.text), _MOST_WORDS + 1))
        telling = [word for word in words if word[0].istitle() or word[0].isupper() or not is_short(word[0])]
        if len(words) <= _MOST_WORDS:
            scores = yield from self.scores(asker, [word[0] for word in telling])
            for slot in slots:
                slot.words = [(word.span(), self._belonging(scores[word[0]], slot.part)) for word in telling]

    def _belonging(self, scores: Column, part: Part) -> Belonging:
        """An item's anchor belongs to its list too."""
        own = sorted({at for one, at in self._numbers.items() if one.path == part.path[: len(one.path)]})

        def share(among: Column) -> float:
            return float(np.logaddexp.reduce(among[own]) - np.logaddexp.reduce(among) + log(len(among)))

        return Belonging(
            share(scores - self.blank), share(scores), float(np.logaddexp.reduce(scores)), len(scores)
        )


def _weights(slot: Slot, starts: Column) -> list[float]:
    """A first guess at each option's chance."""
    ends = [exp((option.ended + option.passed) / 2) for option in slot.options]
    totals = dict.fromkeys((option.start for option in slot.options), 1e-30)
    for option, end in zip(slot.options, ends, strict=True):
        totals[option.start] += end
    return [
        0.0 if option.start is None else exp(starts[option.start]) * end / totals[option.start]
        for option, end in zip(slot.options, ends, strict=True)
    ]


def _subject(slot: Slot, option: Option) -> str:
    """A text stands for itself. A number or a date says little without the words around it."""
    if not option.span or slot.part.kind is Kind.LISTED:
        return ""
    page, (start, end) = slot.sheet.page, option.span
    if slot.part.kind is Kind.TEXT:
        return " ".join(page.text[start:end].split())[:_LONGEST_SUBJECT]
    number = page.line_number(start)
    line = page.lines[number]
    if line.is_prose:
        before = _WORD_BEFORE.search(page.text, max(start - _LONGEST_SUBJECT, line.start), start)
        after = _WORD_AFTER.match(page.text, end)
        assert before
        assert after
        return " ".join(page.text[before.start() : after.end()].split())[:_LONGEST_SUBJECT]
    has_label = line.has_words or not number or page.lines[number - 1].amounts
    words = page.text[line.start if has_label else page.lines[number - 1].start : end].split()
    return " ".join(words[-4:])[-_LONGEST_SUBJECT:]
