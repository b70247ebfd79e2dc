"""Log-probabilities along many continuations of one prompt, as one request whose tokens form a tree."""

from collections import deque
from collections.abc import Iterable, Sequence
from itertools import islice
from math import isnan

import numpy as np

from constrain.runtime.decoding.request import NOT_NUMBERS, BaseRequest
from constrain.runtime.scheduling.kv_pool import Slots
from constrain.runtime.scheduling.scheduler import Segment

_FLOOR = -50.0


class Text:
    """A continuation of the prompt, and what is known of the token that follows it."""

    __slots__ = ("_longer", "favourite", "length", "log_probs", "parent", "token")

    def __init__(self, parent: "Text | None" = None, token: int = -1) -> None:
        self.parent, self.token = parent, token
        self.length: int = parent.length + 1 if parent else 0
        self.log_probs: dict[int, float] = {}
        self.favourite: int | None = None  # the likeliest next token, which is in `log_probs` too
        self._longer: dict[int, Text] = {}

    def then(self, tokens: Iterable[int]) -> "Text":
        text = self
        for token in tokens:
            text = text._longer.get(token) or text._longer.setdefault(token, Text(text, token))
        return text

    def lineage(self) -> list["Text"]:
        """From the bare prompt to this text."""
        texts = [self]
        while parent := texts[-1].parent:
            texts.append(parent)
        return texts[::-1]


class Probe(BaseRequest):
    """It stops when its questions are answered. It can then be asked more and submitted again."""

    def __init__(self, prompt: list[int], trunk: Text) -> None:
        """Most questions go on from `trunk`. It counts as prompt, so the next request can share it."""
        lineage = trunk.lineage()
        self.tokens = prompt + [text.token for text in lineage[1:]]
        self.prompt_length, self.stop = len(self.tokens), "finished"
        self._places = {text: len(prompt) - 1 + text.length for text in lineage}  # in `tokens`
        self._parents: list[int] = []  # for each token after the prompt, the place of the one before it
        self._open: deque[tuple[int, Text, list[int]]] = deque()
        self._latest_question = self.prompt_length - 1  # its place

    @property
    def first_output(self) -> int:
        return self._open[0][0] if self._open else len(self.tokens)

    def size_with(self, text: Text) -> int:
        """The most tokens that it would have after a question about `text`."""
        return len(self.tokens) + max(len(self._unplaced(text)), 1)

    def ask(self, text: Text, tokens: Iterable[int]) -> None:
        """Fills in `text.log_probs` for these next tokens. Ask about a text before any that extends it."""
        for one in self._unplaced(text):
            assert one.parent
            self._places[one] = self._append(one.token, self._places[one.parent])
        at = self._places[text]
        if at <= self._latest_question:  # only later tokens can still give scores, so it runs again
            at = self._append(self.tokens[at], self._parent_of(at))
        self._open.append((at, text, list(tokens)))
        self._latest_question, self.stop = at, None

    def segments(self, slots: Slots, start: int) -> list[Segment]:
        asked, segments = {at for at, _, _ in self._open}, []
        first, outputs = start, 0
        for at in range(start, len(slots)):
            outputs += at in asked
            goes_on = at + 1 < len(slots) and self._parent_of(at + 1) == at
            if not goes_on or (outputs and at + 1 not in asked):  # outputs have to come last
                segments.append(Segment(self.tokens[first : at + 1], slots[self._path(at)], outputs))
                first, outputs = at + 1, 0
        return segments

    def questions(self, count: int) -> list[list[int]]:
        """For each of the next `count` outputs, the tokens whose log-probabilities are needed."""
        return [tokens for _, _, tokens in islice(self._open, count)]

    def accept(self, log_probs: Sequence[float], favourite: tuple[int, float]) -> None:
        """The answer to the next question."""
        if isnan(favourite[1]):
            self.fail(NOT_NUMBERS)
        if self.stop:
            return
        _, text, tokens = self._open.popleft()
        text.log_probs |= {token: max(one, _FLOOR) for token, one in zip(tokens, log_probs, strict=True)}
        text.favourite, text.log_probs[favourite[0]] = favourite
        if not self._open:
            self.stop = "finished"

    def _unplaced(self, text: Text) -> list[Text]:
        texts = []
        while text not in self._places:
            texts.append(text)
            assert text.parent
            text = text.parent
        return texts[::-1]

    def _append(self, token: int, parent: int) -> int:
        self.tokens.append(token)
        self._parents.append(parent)
        return len(self.tokens) - 1

    def _parent_of(self, at: int) -> int:
        return at - 1 if at < self.prompt_length else self._parents[at - self.prompt_length]

    def _path(self, at: int) -> Slots:
        """Where in `tokens` the text is that ends with this one."""
        path = []
        while at >= self.prompt_length:
            path.append(at)
            at = self._parent_of(at)
        return np.concatenate([np.arange(at + 1), np.array(path[::-1], np.int64)])
