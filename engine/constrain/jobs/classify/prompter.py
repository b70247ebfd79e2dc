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
from constrain.jobs.classify.labels import LabelSet
from constrain.jobs.options import ClassifyOptions
from constrain.jobs.prompts.chat import Chat
from constrain.runtime.decoding.label_search import Goal, LabelSearch
from constrain.runtime.decoding.label_tree import LabelTree
from constrain.runtime.engine import Engine

_TASK = "Classify the message. Reply with exactly one of these labels and nothing else."
_TASK_WITHOUT_LIST = "Classify the message. Reply with its label and nothing else."
# The prompt ends with the start of the answer. Without it, a small model replies to the message.
_LEAD, _QUOTE = 'The label is "', '"'

_LONGEST_PREFIX = 8192  # tokens of labels and examples, or half the context if that is less
_TURN_MARKS = 12  # roughly the tokens that a chat template adds to a question and its answer
_NO_DOCUMENT = "N/A"
_BIAS_REMOVED = 0.7


class LabelPrompter:
    """Makes the label search for a text. Creating it needs the tokenizer, and no weights."""

    def __init__(self, engine: Engine, labels: LabelSet, options: ClassifyOptions) -> None:
        self._engine, self._checkpoint, self._labels = engine, engine.checkpoint, labels
        spellings = enumerate(self._checkpoint.vocabulary.token_bytes)
        self._ends = [token for token, spelling in spellings if spelling.startswith(_QUOTE.encode())]
        self.notices: list[str] = []
        room = min(_LONGEST_PREFIX, self._checkpoint.context // 2)
        # Each label takes at least one token, so a list with too many is not worth tokenising.
        listing = self._listing(range(len(labels))) if len(labels) < room else ""
        size = len(self._checkpoint.encode(listing))
        self._is_listed = 0 < size <= room
        has_shortlist = options.ranker != "none"
        if not self._is_listed and not has_shortlist:
            self.notices.append(
                f"The {len(labels):,} labels do not fit in the prompt, so the model is not shown them. "
                "The ranker `both` would show it a shortlist."
            )
        lines = [
            _TASK if self._is_listed or has_shortlist else _TASK_WITHOUT_LIST,
            listing if self._is_listed else None,
            None if labels.other is None else f'If no label fits, reply "{labels.phrases[labels.other]}".',
            options.instructions,
        ]
        examples = self._examples_within(room - size if self._is_listed else room)
        if len(examples) < len(labels.examples) and not has_shortlist:
            self.notices.append(
                f"Only {len(examples):,} of the {len(labels.examples):,} examples fit in the prompt."
            )
        self._chat = Chat(self._checkpoint, "\n".join(filter(None, lines)), examples, ("Message", "Answer"))
        self._chat.check_prefix("the labels, instructions and examples")

    def search(self, text: str, goal: Goal) -> LabelSearch | Problem:
        """A search over all labels."""
        return self._search(text, self._whole_tree, goal)

    def search_among(
        self, shortlist: Sequence[int], scores: NDArray[np.float32], text: str, goal: Goal
    ) -> LabelSearch | Problem:
        """A search over these labels. The model's log-probabilities, times `goal.weight`, add to `scores`."""
        if not self._is_listed:
            text = f"{text}\n\nLabels:\n{self._listing(shortlist)}"
        bonuses = scores - goal.weight * self._bias[shortlist]
        return self._search(text, LabelTree(self._spell(shortlist), bonuses, shortlist), goal)

    def _search(self, text: str, tree: LabelTree, goal: Goal) -> LabelSearch | Problem:
        loop = self._engine.loop()
        loop.keep(self._chat.prefix)
        prompt = self._chat.prompt([text], loop.context, tree.longest, _LEAD)
        if isinstance(prompt, Problem):
            return prompt
        return LabelSearch(prompt, tree, self._ends, replace(goal, room=loop.capacity - len(prompt)))

    @cached_property
    def _whole_tree(self) -> LabelTree:
        return LabelTree(self._spell(range(len(self._labels))), -self._bias)

    @cached_property
    def _bias(self) -> NDArray[np.float64]:
        """What is taken off each label's score, because the model favours some labels for any message.

        It is measured once, on an empty message, and only if the prompt lists the labels.
        """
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
        """Runs the search at once. It belongs to no document, and every document has to wait for it."""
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

    def _examples_within(self, room: int) -> list[tuple[str, str]]:
        """As many examples as fit in `room` tokens. The labels take turns, since files are often sorted."""
        seen: Counter[int] = Counter()
        rounds = []
        for text, (label, *_) in self._labels.examples:
            seen[label] += 1
            rounds.append((seen[label], text, f"{_LEAD}{self._labels.phrases[label]}{_QUOTE}."))
        examples = []
        for _, text, answer in sorted(rounds, key=itemgetter(0)):
            size = len(self._checkpoint.encode(text + answer)) + _TURN_MARKS
            if size <= room:
                room -= size
                examples.append((text, answer))
        return examples
