"""Asking the language model: the prompt, the labels as tokens, and the model's bias towards some."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from math import inf
from operator import itemgetter

import numpy as np
from numpy.typing import NDArray

from constrain.documents import Problem
from constrain.jobs.chat import Chat
from constrain.jobs.classify.labels import LabelSet
from constrain.runtime.decoding.label_search import Goal, LabelSearch
from constrain.runtime.decoding.label_tree import LabelTree
from constrain.runtime.engine import Engine

_TASK = "Classify the message. Reply with exactly one of these labels and nothing else."
_TASK_WITHOUT_LIST = "Classify the message. Reply with its label and nothing else."
# The answer is begun for the model. A small one would rather reply to the message than classify it.
_LEAD, _QUOTE = 'The label is "', '"'

_MOST_SHARED = 8192  # tokens of labels and examples, or half the context if that is less
_TURN_MARKS = 12  # about what a chat template adds to a question and its answer
_NO_DOCUMENT = "N/A"
_BIAS_REMOVED = 0.7


class Asking:
    """Whatever can be refused is refused on creation, which needs no weights."""

    def __init__(self, engine: Engine, labels: LabelSet) -> None:
        self._engine, self._checkpoint, self._labels = engine, engine.checkpoint, labels
        spellings = enumerate(self._checkpoint.vocabulary.token_bytes)
        self._ends = [token for token, spelling in spellings if spelling.startswith(_QUOTE.encode())]
        self.notices: list[str] = []
        room = min(_MOST_SHARED, self._checkpoint.context // 2)
        # No need to spell out a list that could not fit.
        listing = self._listing(range(len(labels))) if len(labels) < room else ""
        size = len(self._checkpoint.encode(listing))
        self._is_listed = 0 < size <= room
        has_shortlist = labels.options.ranker != "none"
        if not self._is_listed and not has_shortlist:
            self.notices.append(
                f"The {len(labels):,} labels do not fit in the prompt, so the model is not shown them. "
                "The ranker `both` would show it a shortlist."
            )
        lines = [
            _TASK if self._is_listed or has_shortlist else _TASK_WITHOUT_LIST,
            listing if self._is_listed else None,
            None if labels.other is None else f'If no label fits, reply "{labels.phrases[labels.other]}".',
            labels.options.instructions,
        ]
        turns = self._turns(room - size * self._is_listed)
        if len(turns) < len(labels.examples) and not has_shortlist:
            self.notices.append(
                f"Only {len(turns):,} of the {len(labels.examples):,} examples fit in the prompt."
            )
        self._chat = Chat(self._checkpoint, "\n".join(filter(None, lines)), turns, ("Message", "Answer"))
        self._chat.check_opening("the labels, instructions and examples")

    def search(self, text: str, goal: Goal) -> LabelSearch | Problem:
        """Over all labels."""
        return self._search(text, self._whole_tree, goal)

    def search_among(
        self, shortlist: Sequence[int], scores: NDArray[np.float32], text: str, goal: Goal
    ) -> LabelSearch | Problem:
        """The model's opinion, at `goal.weight`, is added to the `scores` of these labels."""
        if not self._is_listed:
            text = f"{text}\n\nLabels:\n{self._listing(shortlist)}"
        bonuses = scores - goal.weight * self._bias[shortlist]
        return self._search(text, LabelTree(self._spell(shortlist), bonuses, shortlist), goal)

    def _search(self, text: str, tree: LabelTree, goal: Goal) -> LabelSearch | Problem:
        loop = self._engine.loop()
        prompt = self._chat.prompt([text], loop.context, tree.longest, _LEAD)
        if isinstance(prompt, Problem):
            return prompt
        return LabelSearch(prompt, tree, self._ends, replace(goal, room=loop.capacity - len(prompt)))

    @cached_property
    def _whole_tree(self) -> LabelTree:
        return LabelTree(self._spell(range(len(self._labels))), -self._bias)

    @cached_property
    def _bias(self) -> NDArray[np.float64]:
        """Part of each label's log-probability for a message that says nothing. It needs the list."""
        count = len(self._labels)
        bias = np.zeros(count)
        if self._is_listed:
            tree = LabelTree(self._spell(range(count)))
            search = self._search(_NO_DOCUMENT, tree, Goal(top=count, margin=inf, patience=inf))
            if isinstance(search, LabelSearch) and self._finish(search):
                for label, score in search.scores():
                    bias[label] = _BIAS_REMOVED * score
        return bias

    def _finish(self, search: LabelSearch) -> bool:
        loop = self._engine.loop()
        loop.submit(search)
        try:
            while not search.stop:
                loop.step()
        finally:
            search.cancel()
        return search.stop == "finished"

    def _spell(self, labels: Iterable[int]) -> list[list[int]]:
        return self._checkpoint.encode_in_mid_text([self._labels.phrases[label] for label in labels])

    def _listing(self, labels: Iterable[int]) -> str:
        described = ((self._labels.phrases[label], self._labels.descriptions[label]) for label in labels)
        return "\n".join(f'"{phrase}"' + (f": {text}" if text else "") for phrase, text in described)

    def _turns(self, room: int) -> list[tuple[str, str]]:
        """As many examples as fit, taking the labels in turn: a file is often sorted by label."""
        seen: Counter[int] = Counter()
        rounds = []
        for text, (label, *_) in self._labels.examples:
            seen[label] += 1
            rounds.append((seen[label], text, f"{_LEAD}{self._labels.phrases[label]}{_QUOTE}."))
        turns = []
        for _, text, answer in sorted(rounds, key=itemgetter(0)):
            size = len(self._checkpoint.encode(text + answer)) + _TURN_MARKS
            if size <= room:
                room -= size
                turns.append((text, answer))
        return turns
