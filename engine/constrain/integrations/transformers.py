"""A logits processor for transformers' `generate`."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from torch import Tensor
from transformers import LogitsProcessor

from constrain.automaton import Vocabulary, compile
from constrain.errors import InputError
from constrain.integrations.masking import MaskCursor, masked
from constrain.jobs.sources import ConstraintSource, as_constraint


class ConstraintProcessor(LogitsProcessor):  # type: ignore[misc]
    """Keeps every row of a batch valid, under greedy choice, sampling and beam search.

    It serves one `generate` at a time, and any number one after another. A prompt that is the last one plus
    some of an answer counts as that answer going on. `end_tokens` adds to the tokenizer's own end token.
    """

    def __init__(self, constraint: ConstraintSource, tokenizer: Any, end_tokens: Iterable[int] = ()) -> None:
        automaton = compile(as_constraint(constraint), Vocabulary.from_tokenizer(tokenizer, end_tokens))
        if not automaton.vocabulary.end_tokens:
            raise InputError("the tokenizer has no end token; name one in end_tokens")
        self._start = MaskCursor(automaton, automaton.start)
        self._prompts, self._width = np.empty((0, 0), np.int64), 0
        self._cursors: dict[bytes, MaskCursor] = {}  # keyed by output, since beam search reorders the rows

    def __call__(self, input_ids: Tensor, scores: Tensor) -> Any:
        rows = input_ids.cpu().numpy()
        if not self._goes_on(rows):
            self._prompts = rows.copy()
        self._width, outputs = rows.shape[1], rows[:, self._prompts.shape[1] :]
        self._cursors = {output.tobytes(): self._cursor(output) for output in outputs}
        return masked(scores, [self._cursors[output.tobytes()] for output in outputs])

    def texts(self, sequences: Tensor) -> list[str]:
        """The answers in what `generate` returned. One that ran out of tokens is closed, so all are valid."""
        automaton, texts = self._start.automaton, []
        for output in sequences[:, self._prompts.shape[1] :].tolist():
            cursor, text = self._start, b""
            for token in output:
                cursor = cursor.after([token])
                text += automaton.vocabulary.spelling(token) if cursor.is_open else b""
            texts.append((text + automaton.ending(cursor.state)).decode())
        return texts

    def _goes_on(self, rows: np.ndarray) -> bool:
        """Whether the rows continue the last call's: by one token, or from before a rejected draft token."""
        prompts, outputs = np.hsplit(rows, [self._prompts.shape[1]])
        if rows.shape[1] > self._width + 1 or not np.array_equal(prompts, self._prompts):
            return False
        return all(
            output[:-1].tobytes() in self._cursors or self._cursor(output).is_open for output in outputs
        )

    def _cursor(self, output: np.ndarray) -> MaskCursor:
        before = self._cursors.get(output[:-1].tobytes()) if len(output) else None
        return before.after(output[-1:].tolist()) if before else self._start.after(output.tolist())
