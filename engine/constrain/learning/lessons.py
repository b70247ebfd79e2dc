"""What the model is taught about one document: the reader's own questions, with the known answers."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import reduce
from typing import NamedTuple

import numpy as np

from constrain.automaton import State
from constrain.automaton.scanner import Mask
from constrain.grounding.candidates import Candidates
from constrain.grounding.mentions import Mentions
from constrain.grounding.scoring.parts import Kind
from constrain.grounding.scoring.scorer import Verdict
from constrain.grounding.scoring.slots import Option, Slot
from constrain.jobs.extract.task import SchemaSetup
from constrain.jobs.prompts.outline import Outline
from constrain.jobs.reading.openings import Question
from constrain.jobs.reading.reading import Reading
from constrain.jobs.task import Plan
from constrain.learning.excerpts import Excerpt
from constrain.learning.labelling import right_option, value_at
from constrain.results.values import Path, values_in
from constrain.runtime.decoding.generation import Decoding
from constrain.runtime.decoding.jump_forward import JumpForward

_NO_LIMIT = Decoding(max_tokens=2**31)


class Choice(NamedTuple):
    """One token that the model has to get right."""

    at: int  # in its branch
    allowed: Mask | None  # None if only `rivals` are, or without those every token
    rivals: Sequence[int] = ()


class Branch(NamedTuple):
    """Tokens that follow the prompt."""

    tokens: Sequence[int]
    choices: Sequence[Choice]


class Lesson(NamedTuple):
    prompt: list[int]
    branches: list[Branch]


def lesson_for(setup: SchemaSetup, example: Excerpt) -> Lesson:
    assert setup.reader
    record = Outline(setup.constraint.normal_form).answer(example.data).encode()
    teacher = _Teacher(setup.jump_forward, example, record)
    reading = Reading(setup.reader, Candidates(Mentions(example.text)), teacher, _NO_LIMIT)
    for _ in reading.script():
        pass
    written = teacher.what_is_written(
        {path[:depth] for path in reading.decided for depth in range(len(path) + 1)}
    )
    branches = [branch for branch in (*teacher.branches, written) if branch.choices]
    return Lesson(setup.chat.tokens(setup.shown(example.text)), branches)


class _Teacher:
    """Takes the model's place in a reading. It answers from the known record, and notes each answer."""

    def __init__(self, spelling: JumpForward, example: Excerpt, record: bytes) -> None:
        self._spelling, self._example, self._record = spelling, example, record
        self._values = {value.path: value for value in values_in(record)}
        self._states: dict[int, State] = {0: spelling.automaton.start}  # by offset in the record
        self.branches: list[Branch] = []

    def focus(self, trunk: Sequence[int]) -> None:
        """There is no cache to look after."""

    def decide(self, questions: Mapping[Slot, Question]) -> Plan[list[Verdict]]:
        yield from ()
        return [self._verdict(slot, question) for slot, question in questions.items()]

    def _verdict(self, slot: Slot, question: Question) -> Verdict:
        value, known = value_at(self._example.data, slot.path), self._values.get(slot.path)
        if value is not None and known:
            as_given = Option(None, self._record[known.start : known.end], None)
            slot.options = [right_option(slot, value) or as_given._replace(span=_after_last_row(slot))]
        if self._example.knows(slot.path):
            self.branches += self._branches(slot, question, known and known.start)
        return Verdict(slot, np.ones(len(slot.options)), float(not slot.options))

    def _branches(self, slot: Slot, question: Question, start: int | None) -> Iterator[Branch]:
        spelling, (stem, joint) = self._spelling, question.opening(self._spelling)
        rivals: Sequence[int] = ()
        if slot.may_be_absent:
            shared, absent, present = question.fork(spelling, slot.part)
            if question.ended is None:
                rivals = absent
            elif present:
                yield Branch(
                    [*shared, *(present if slot.options else absent)],
                    [Choice(len(shared), None, [*absent, *present])],
                )
        if not slot.options and question.ended is not None:
            return
        tokens = spelling.tokenise(joint + slot.options[0].value + b",") if slot.options else rivals
        if slot.part.kind is Kind.WRITTEN:  # only whether there is a value
            tokens = tokens[:1]
        state = None if start is None else self._state_at(start - len(joint))
        choices = self._choices(state, tokens, rivals)
        yield Branch([*stem, *tokens], [one._replace(at=one.at + len(stem)) for one in choices])

    def what_is_written(self, decided: set[Path]) -> Branch:
        """The whole record, with a choice wherever the model writes a value by itself."""
        gaps = [
            value
            for path, value in self._values.items()
            if path not in decided
            and (not path or path[:-1] in decided)
            and self._example.knows(path)
            and value.read(self._record) is not None
        ]
        tokens = self._spelling.tokenise(self._record) if gaps else []
        bounds = [0, *self._spelling.ends(tokens)]
        choices = [
            one
            for one in self._choices(self._spelling.automaton.start, tokens)
            if any(gap.start < bounds[one.at + 1] and bounds[one.at] <= gap.end for gap in gaps)
        ]
        return Branch(tokens[: choices[-1].at + 1] if choices else (), choices)

    def _choices(
        self, state: State | None, tokens: Sequence[int], rivals: Sequence[int] = ()
    ) -> Iterator[Choice]:
        """Where the schema's mask leaves a choice. `rivals` are allowed too, at the first token."""
        for at, token in enumerate(tokens):
            if state is None:
                yield Choice(at, None)
            elif (rivals and not at) or not self._spelling.forced(state).tokens:
                yield Choice(at, self._spelling.automaton.mask(state), () if at else rivals)
            state = self._after(state, [token])

    def _state_at(self, offset: int) -> State | None:
        known = max(at for at in self._states if at <= offset)
        tokens = self._spelling.tokenise(self._record[known:offset])
        if known < offset:
            self._states[offset] = self._after(self._states[known], tokens) if tokens else None
        return self._states[offset]

    def _after(self, state: State | None, tokens: Sequence[int]) -> State | None:
        """None once the record has left what the automaton writes, which can be less than what is valid."""
        with suppress(ValueError):
            return None if state is None else reduce(self._spelling.automaton.advance, tokens, state)
        return None


def _after_last_row(slot: Slot) -> tuple[int, int] | None:
    """An item needs a place, even if the document spells its anchor in another way."""
    if not (slot.row and slot.is_anchor):
        return None
    end = slot.row.anchors[-1][1] if slot.row.anchors else 0
    return end, end + 1
