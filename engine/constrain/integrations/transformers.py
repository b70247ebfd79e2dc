"""A logits processor for transformers' `generate`."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from torch import Tensor
from transformers import LogitsProcessor

from constrain.automaton import Vocabulary, compile
from constrain.errors import InputError
from constrain.integrations.masking import Place, masked
from constrain.jobs.sources import ConstraintSource, as_constraint


class ConstraintProcessor(LogitsProcessor):
    """Keeps every row of a batch valid, under greedy choice, sampling and beam search.

    It serves one `generate` at a time, and any number one after another. A prompt that is the last one plus
    some of an answer counts as that answer going on. `end_tokens` adds to the tokenizer's own end token.
    """

    def __init__(self, constraint: ConstraintSource, tokenizer: Any, end_tokens: Iterable[int] = ()) -> None:
        automaton = compile(as_constraint(constraint), Vocabulary.from_tokenizer(tokenizer, end_tokens))
        if not automaton.vocabulary.end_tokens:
            raise InputError("the tokenizer has no end token; name one in end_tokens")
        self._start = Place(automaton, automaton.start)
        self._prompts, self._width = np.empty((0, 0), np.int64), 0
        self._places: dict[bytes, Place] = {}  # by output, since beams change rows

    def __call__(self, input_ids: Tensor, scores: Tensor) -> Any:
        rows = input_ids.cpu().numpy()
        if not self._goes_on(rows):
            self._prompts = rows.copy()
        self._width, outputs = rows.shape[1], rows[:, self._prompts.shape[1] :]
        self._places = {output.tobytes(): self._place(output) for output in outputs}
        return masked(scores, [self._places[output.tobytes()] for output in outputs])

    def texts(self, sequences: Tensor) -> list[str]:
        """The answers in what `generate` returned. One that ran out of tokens is closed, so all are valid."""
        automaton, texts = self._start.automaton, []
        for output in sequences[:, self._prompts.shape[1] :].tolist():
            place, text = self._start, b""
            for token in output:
                place = place.after([token])
                text += automaton.vocabulary.spelling(token) if place.is_open else b""
            texts.append((text + automaton.ending(place.state)).decode())
        return texts

    def _goes_on(self, rows: np.ndarray) -> bool:
        """By one token, or from an earlier place, as after a draft that was turned down."""
        prompts, outputs = np.hsplit(rows, [self._prompts.shape[1]])
        if rows.shape[1] > self._width + 1 or not np.array_equal(prompts, self._prompts):
            return False
        return all(output[:-1].tobytes() in self._places or self._place(output).is_open for output in outputs)

    def _place(self, output: np.ndarray) -> Place:
        before = self._places.get(output[:-1].tobytes()) if len(output) else None
        return before.after(output[-1:].tolist()) if before else self._start.after(output.tolist())
