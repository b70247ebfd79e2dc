"""The labels of a classification and their examples. They are checked here, without a model."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from os import PathLike
from typing import TypeAlias

from constrain.documents import Example
from constrain.documents.document import is_text
from constrain.documents.labels import plain_label, read_labels
from constrain.errors import ConstraintError, InputError
from constrain.grammar.text import Choices
from constrain.jobs.options import ClassifyOptions, as_examples

LabelSource: TypeAlias = Choices | Iterable[str] | PathLike[str]

_WORD_BREAK = re.compile(r"_+|(?<=[a-z]{2})(?=[A-Z][a-z])")


class LabelSet:
    """Other modules refer to a label by its index in `names`."""

    def __init__(self, source: LabelSource, options: ClassifyOptions) -> None:
        self.options = options
        source = read_labels(source) if isinstance(source, PathLike) else source
        if isinstance(source, str) or not isinstance(source, Choices | Iterable):
            raise ConstraintError(
                f"the labels are a list or a mapping, not {source!r:.80}; read_labels reads a file"
            )
        given = source if isinstance(source, Choices) else Choices(source)
        if not given.labels:
            raise ConstraintError("there are no labels to choose from")
        other = options.other and options.other.strip()
        if other and other not in given.labels:  # "other" beside "Other" would split the vote
            other = next((name for name in given.labels if name.casefold() == other.casefold()), other)
        extra = () if other is None else (other,)
        self.choices = Choices(dict.fromkeys([*given.labels, *extra], "") | given.descriptions)
        self.names, self.sha256 = self.choices.labels, self.choices.sha256
        self.descriptions = [" ".join(str(self.choices.descriptions[n] or "").split()) for n in self.names]
        for name, description in zip(self.names, self.descriptions, strict=True):
            if not name.strip() or not is_text(name + description):
                raise ConstraintError(f"the label {name!r} is blank, or holds something that is not text")
        self._indices = {name: index for index, name in enumerate(self.names)}
        self.other = None if other is None else self._indices[other]
        self.examples = [
            (example.text, self._answers(example, number))
            for number, example in enumerate(as_examples(options.examples), 1)
        ]

    def __len__(self) -> int:
        return len(self.names)

    @cached_property
    def phrases(self) -> list[str]:
        """The names as words: models read "card arrival" better than "card_arrival".

        Names that would become the same phrase stay as they are.
        """
        phrases = [" ".join(_WORD_BREAK.sub(" ", name).split()) or name for name in self.names]
        counts = Counter(phrases)
        return [
            phrase if counts[phrase] == 1 else name for name, phrase in zip(self.names, phrases, strict=True)
        ]

    @cached_property
    def wordings(self) -> list[str]:
        """Each label as an embedding model is shown it."""
        described = zip(self.phrases, self.descriptions, strict=True)
        return [f"{phrase}: {description}" if description else phrase for phrase, description in described]

    def numbers_of(self, answer: object) -> list[int]:
        """Of a known answer, which is a label or a list of them. Raises ValueError."""
        given = answer if isinstance(answer, list | tuple) else [answer]
        texts = (
            label if isinstance(label, str) else json.dumps(label) if isinstance(label, bool) else str(label)
            for label in given
        )
        names = [
            next(filter(self._indices.__contains__, (text, text.strip())), plain_label(text))
            for text in texts
        ]
        if not names:
            raise ValueError("it has no label")
        for name in names:
            if name not in self._indices:
                raise ValueError(f"{name!r} is not one of the labels")
        return [self._indices[name] for name in names]

    def _answers(self, example: Example, number: int) -> list[int]:
        where = f"the example {example.name or number}"
        if not isinstance(example.text, str) or not is_text(example.text) or not example.text.strip():
            raise InputError(f"{where} has no text")
        try:
            return self.numbers_of(example.data)
        except ValueError as error:
            raise InputError(f"{where}: {error}") from None
