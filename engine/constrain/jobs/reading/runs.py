"""Following a candidate through the model, to learn how likely it is and where it would end."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from math import exp, log, log1p

import numpy as np

from constrain.grammar.expression import matches
from constrain.grounding.candidates import Candidate, escaped, spelled_number
from constrain.grounding.scoring.offers import COMMAS
from constrain.grounding.scoring.page import AMOUNT
from constrain.grounding.scoring.parts import Kind
from constrain.grounding.scoring.scorer import essence
from constrain.grounding.scoring.slots import Option, Slot
from constrain.grounding.tokens import token_index
from constrain.jobs.reading.asker import Asker, any_log_prob, path_log_prob
from constrain.jobs.reading.openings import Opening
from constrain.jobs.task import Plan
from constrain.runtime.decoding.jump_forward import JumpForward
from constrain.runtime.decoding.probe import Text
from constrain.schema.normal_form.shapes import Number, String

# These bound the search, and the scorer then chooses among what it found.
_PROSE_STRIDE, _LONGEST_STRIDE = 3, 24  # ends of words that a run first takes in
_MOST_ENDS = 6  # that a run offers, beside the ends of its strides
_PASSED_IN_PROSE, _PASSED_AT_A_BREAK, _HOPE, _LOST = -2.5, -0.7, -4.3, -14.0  # nats; below, a run stops
_MERGED = 3  # bytes of a string that may share a token with its closing quote
_WANTED = log(0.5)  # a value that is no candidate has to be this likely to be an option
_LONGEST_WANTED = 64  # tokens

_PAUSE = re.compile(r"[\n\r\f\t]|  | ?\||\s*\Z")
_SCALAR = re.compile(rb'"(?:[^"\\]|\\.)*"|-?(?:0|[1-9]\d*)(?:\.\d+)?(?=[,}\]\s])')


class Runs:
    def __init__(self, asker: Asker, spelling: JumpForward) -> None:
        self._asker, self._spelling = asker, spelling
        self._tokens = token_index(spelling.automaton.vocabulary)

    def follow(self, slot: Slot, start: int, opening: Opening, hope: float) -> Iterator[list[Option]]:
        """Yields the options so far, each time that its questions have to be answered before it goes on.

        `hope` is the log-chance that the value begins here. The less of it, the sooner the run stops.
        """
        candidate = slot.offer.candidates[slot.within[start]]
        if slot.part.kind is Kind.NUMBER:
            return self._number(candidate, start, opening)
        return self._string(slot, candidate, start, opening, hope)

    def _number(self, candidate: Candidate, start: int, opening: Opening) -> Iterator[list[Option]]:
        stem, joint = opening
        printed, least = candidate.data[: candidate.ends[-1]], candidate.data[: candidate.ends[0]]
        path = self._spelling.tokenise(joint + printed)
        ends = self._spelling.ends(path)
        path = path[: sum(end < len(joint + least) for end in ends) + 1]
        same = (b"0", b"00", b"000") if b"." in least else (b".",)  # 1.5 goes on as 1.50, and 2 as 2.00
        closers = [*self._tokens.after_number, *(one for text in same for one in self._tokens.spelling(text))]
        self._asker.want_path(stem, path)
        self._asker.want(stem.then(path), closers)
        yield []
        lead = sum(end <= len(joint) for end in ends) + 1
        copied = path_log_prob(stem.then(path[:lead]), path[lead:]) if path[lead:] else 0.0
        yield [Option(start, printed, candidate.place, copied, any_log_prob(stem.then(path), closers))]

    def _string(
        self, slot: Slot, candidate: Candidate, start: int, opening: Opening, hope: float
    ) -> Iterator[list[Option]]:
        stem, joint = opening
        reach, pauses, options = 0, [], list[Option]()
        while True:
            reach = self._stride(slot, candidate, reach)
            pauses.append(reach - 1)
            data = joint + candidate.data[candidate.start : candidate.ends[reach - 1]]
            path = self._spelling.tokenise(data)
            ends = [len(joint) + end - candidate.start for end in candidate.ends[:reach]]
            texts, bounds = stem.then(path).lineage()[stem.length :], [0, *self._spelling.ends(path)]
            self._asker.want_path(stem, path)
            closings = [self._closings(data, end, bounds, len(joint)) for end in ends]
            for at, closers in (closing for some in closings for closing in some):
                self._asker.want(texts[at], closers)
            yield options
            every = list(_endings(candidate, start, texts, bisect_right(bounds, len(joint)), closings))
            likeliest = sorted(range(reach), key=lambda at: -every[at].ended - every[at].passed)[:_MOST_ENDS]
            options = [every[at] for at in sorted({*likeliest, *pauses})]
            if reach == len(candidate.ends) or not _goes_on(slot, every[-1], hope):
                yield options
                return

    def _closings(self, data: bytes, end: int, bounds: list[int], joint: int) -> list[tuple[int, list[int]]]:
        """The ways to close the string at `end`: after how many tokens, and with which ones."""
        last = bisect_right(bounds, end) - 1
        near = (at for at in range(last, max(last - _MERGED, -1), -1) if at == last or bounds[at] > joint)
        return [
            (at, self._tokens.ending_with(data[bounds[at] : end]))
            for at in near
            if at == last or end - bounds[at] <= _MERGED
        ]

    def _stride(self, slot: Slot, candidate: Candidate, reach: int) -> int:
        """How many of the candidate's ends the run covers next: to the end of a cell, or some more words."""
        page, count = slot.sheet.page, len(candidate.ends)
        if count == 1 or not (span := candidate.span(candidate.ends[reach])):
            return count
        if page.line_at(span[1] - 1).is_prose:
            return min(2 * reach + _PROSE_STRIDE, count)
        for at in range(reach, min(reach + _LONGEST_STRIDE, count)):
            end = candidate.origins[candidate.ends[at] - 1] + 1
            if _PAUSE.match(page.text, end) or (slot.row and AMOUNT.match(page.text, end + 1)):
                break
        return at + 1

    def wanted(self, openings: Mapping[Slot, Opening]) -> Plan[None]:
        """Adds the value that the model would write by itself, where it is likely and is no option yet."""
        going = {slot: (opening.stem, b"", 0.0) for slot, opening in openings.items()}
        for _ in range(_LONGEST_WANTED):
            for slot, state in list(going.items()):
                del going[slot]
                if further := self._favourites(slot, openings[slot].joint.rstrip(b'"'), *state):
                    going[slot] = further
                    self._asker.want(further[0])
            if not going:
                return
            yield from self._asker.answers()

    def _favourites(
        self, slot: Slot, joint: bytes, text: Text, written: bytes, log_prob: float
    ) -> tuple[Text, bytes, float] | None:
        """Takes the likeliest token while that is known. None once the value has ended or is unlikely."""
        while (token := text.favourite) is not None:
            log_prob += text.log_probs[token]
            text, written = text.then([token]), written + self._spelling.automaton.vocabulary.spelling(token)
            body = written[len(joint) :]
            opens_well = body[:1] in (b"-0123456789" if slot.part.kind is Kind.NUMBER else b'"')
            if log_prob < _WANTED or not joint.startswith(written[: len(joint)]) or not opens_well:
                return None
            if found := _SCALAR.match(body):
                if value := _admitted(slot, found[0]):
                    slot.options.append(Option(None, value, None, log_prob))
                return None
        body = written[len(joint) :].lower()
        is_option = len(body) > 1 and any(option.value.lower().startswith(body) for option in slot.options)
        return None if is_option or not written else (text, written, log_prob)


def _endings(
    candidate: Candidate,
    start: int,
    texts: Sequence[Text],
    lead: int,
    closings: Sequence[list[tuple[int, list[int]]]],
) -> Iterator[Option]:
    """`texts` are the run after each of its tokens, of which the first `lead` make its lead."""
    steps = (path_log_prob(before, [text.token]) for before, text in pairwise(texts))
    totals, passed = np.cumsum([0.0, *steps]), 0.0
    for end, ways in zip(candidate.ends, closings, strict=False):
        last = ways[0][0]
        closed = np.logaddexp.reduce([totals[at] + any_log_prob(texts[at], closers) for at, closers in ways])
        ended, copied = min(closed - totals[last], 0.0), totals[last] - totals[min(lead, last)]
        value = b'"%s"' % candidate.data[candidate.start : end]
        yield Option(start, value, candidate.span(end), float(copied), float(ended), passed)
        passed += log1p(-0.9999 * exp(ended))


def _goes_on(slot: Slot, last: Option, hope: float) -> bool:
    assert last.span
    page, passed = slot.sheet.page, last.passed + log(1.0001 - exp(last.ended))
    if page.line_at(last.span[1] - 1).is_prose:
        return passed > _PASSED_IN_PROSE and last.copied > _LOST / 2
    if page.text[last.span[1] - 1] in COMMAS and hope > _HOPE / 2:
        return last.copied > 2 * _LOST
    number = page.line_number(last.span[1] - 1)
    below = page.lines[number + 1 : number + 2] if last.span[1] == page.lines[number].end else ()
    is_break = slot.row or any(line.has_label or line.amounts for line in below)
    return (passed > _PASSED_AT_A_BREAK or not is_break) and hope + passed > _HOPE and last.copied > _LOST


def _admitted(slot: Slot, written: bytes) -> bytes | None:
    """The value in our spelling, if the schema allows it and no option has it."""
    shapes = slot.part.site.shapes
    try:
        value = json.loads(written)
    except ValueError:
        return None
    if not isinstance(value, str):
        number = spelled_number(written.decode(), [shape for shape in shapes if isinstance(shape, Number)])
        spelled = number and number.data[: number.ends[-1]]
    elif value.strip() and any(isinstance(shape, String) and matches(shape.text, value) for shape in shapes):
        spelled = b'"%s"' % escaped(value)
    else:
        return None
    return (
        spelled if spelled and all(essence(spelled) != essence(one.value) for one in slot.options) else None
    )
