"""A known answer as tokens, with the places at which the schema leaves the model a choice."""

import re
from collections.abc import Callable
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

from constrain.automaton import State
from constrain.automaton.scanner import allows
from constrain.extraction.mentions.document import Mentions
from constrain.results.values import Path, Value, values_in
from constrain.runtime.decoding.jump_forward import JumpForward

_WHOLE_PART, _GROUP = re.compile(rb"-?(\d+)"), re.compile(r"[0-9]+|\d")


class TrainingExample(NamedTuple):
    tokens: list[int]  # the prompt and then the answer
    choices: list[int]  # the indices of the tokens that the model has to choose


def training_example(
    jump_forward: JumpForward,
    prompt: list[int],
    answer: bytes,
    document: Mentions,
    knows: Callable[[Path], bool] = lambda _: True,
) -> TrainingExample:
    """Nothing is taught about a value for which `knows` is false."""
    automaton, values = jump_forward.automaton, list(values_in(answer))
    cuts = [0, *(cut for value in values for cut in _group_ends(value, answer, document)), len(answer)]
    pieces = [jump_forward.tokenise(answer[start:end]) for start, end in pairwise(cuts)]
    tokens = [*chain(*pieces)] if all(pieces) else []
    unknown = [value for value in values if not knows(value.path)]
    bounds, choices = [0, *jump_forward.ends(tokens)], []
    state: State | None = automaton.start
    for at, token in enumerate(tokens):
        is_unknown = any(value.start <= bounds[at + 1] and bounds[at] <= value.end for value in unknown)
        if not is_unknown and (state is None or not jump_forward.forced(state).tokens):
            choices.append(len(prompt) + at)
        # An answer may leave what the automaton writes, as when a chunk lacks a required value.
        state = (
            automaton.advance(state, token)
            if state is not None and allows(automaton.mask(state), token)
            else None
        )
    return TrainingExample([*prompt, *tokens][: max(choices, default=0) + 1], choices)


def _group_ends(value: Value, answer: bytes, document: Mentions) -> list[int]:
    """Where to cut a number into tokens so that they are the document's.

    A tokenizer makes "2", "060" of "2,060", but "206", "0" of "2060". Copying is far easier to learn.
    """
    if not (found := _WHOLE_PART.match(answer, value.start, value.end)):
        return []
    for start, end in document.spans(value.read(answer)):
        lengths = list(accumulate(map(len, _GROUP.findall(document.text, start, end))))
        if len(found[1]) in lengths:
            return [found.start(1) + length for length in lengths if length < len(found[1])]
    return []
