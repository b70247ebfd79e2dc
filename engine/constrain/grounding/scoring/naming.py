"""How well the words of a page name each field. It compares letters, so it works in any script."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import LCSseq
from rapidfuzz.process import cdist

from constrain.grounding.labels import folded, words_of
from constrain.grounding.scoring.page import Indices, Page
from constrain.grounding.scoring.parts import Kind, Part

Column = NDArray[np.float64]

_UNALIKE = 0.68  # words with a smaller share of their letters in common have nothing to do with each other
_GLUED, _ABBREVIATED, _DESCRIBED = 0.8, 0.6, 0.7  # how such a match counts, if the same word counts 1
_SHORTEST_TELLING = 4  # bytes of a word; "of" and "the" say nothing


class Name(NamedTuple):
    key: dict[str, float]  # each word with its share
    description: dict[str, float]  # each word with its weight, which is less if other fields have it too


class Match(NamedTuple):
    """How each of some labels names a field, from 0 to 1."""

    key: Column  # how much of the key is in the label
    description: Column
    nearest: Column  # the label's first word alone
    overall: Column  # also counts the label's words that do not belong to the field


def best_of(columns: Iterable[Column], size: int) -> Column:
    return reduce(np.maximum, columns, np.zeros(size))


def names_in(root: Part) -> dict[Part, Name]:
    parts = list(_with_parents(root, None))
    keys = {part: [folded(word) for word in part.name] for part, _ in parts}
    described = {part: _telling(part, parent) for part, parent in parts}
    in_keys = Counter(word for words in keys.values() for word in {*words})
    in_descriptions = Counter(word for words in described.values() for word in words)
    names = {}
    for part, words in keys.items():
        shares = {word: min(len(word.encode()), _SHORTEST_TELLING) / in_keys[word] ** 0.5 for word in words}
        names[part] = Name(
            {word: share / sum(shares.values()) for word, share in shares.items()},
            {word: 1 / in_descriptions[word] for word in described[part] if word not in in_keys},
        )
    return names


def _with_parents(part: Part, parent: Part | None) -> Iterator[tuple[Part, Part | None]]:
    if part.kind is not Kind.OBJECT:
        yield part, parent
    for member in part.members:
        yield from _with_parents(member, part)


def _telling(part: Part, parent: Part | None) -> set[str]:
    """The words of its title and description, and of its parent's unless that is a whole record or row."""
    is_group = parent and (parent.kind is Kind.LIST or parent.path[-1:] not in ((), (None,)))
    text = " ".join(one.site.description for one in (part, parent if is_group else None) if one)
    words = (
        word for word in words_of(text) if len(word.encode()) >= _SHORTEST_TELLING or word.upper() in text
    )
    return {folded(word) for word in words if len(word) > 1}


class Naming:
    def __init__(self, page: Page, names: dict[Part, Name]) -> None:
        self._names = names
        self._distinct, self._numbers = np.unique(np.array(page.words, str), return_inverse=True)
        self._pairs = np.array([a + b for a, b in zip(page.words, page.words[1:], strict=False)], str)
        self.likeness, self._by_word = cache(self._likeness), cache(self._word_matches)

    def match(self, part: Part, labels: Indices) -> Match:
        """`labels` has a row of words for each label."""
        key_words, description, either = self._by_word(part)
        key = sum((share * one[labels].max(1) for share, one in key_words), np.zeros(len(labels)))
        belongs = either[labels]
        described, count = description[labels].max(1), np.maximum((labels >= 0).sum(1), 1)
        overall = np.maximum(key, _DESCRIBED * described) * (1 + belongs.sum(1) / count) / 2
        return Match(key, described, belongs[:, 0], overall)

    def anywhere(self, part: Part) -> float:
        """How much of the field's key the page has at all."""
        return float(sum(share * one.max() for share, one in self._by_word(part)[0]))

    def _word_matches(self, part: Part) -> tuple[list[tuple[float, Column]], Column, Column]:
        """The page's words beside each word of the key, beside the description, and beside either."""
        name = self._names[part]
        described = (weight * self.likeness(word, False) for word, weight in name.description.items())
        key_words = [(share, self.likeness(word, True)) for word, share in name.key.items()]
        description = best_of(described, len(self._numbers) + 1)
        return (
            key_words,
            description,
            best_of([description, *(one for _, one in key_words)], len(description)),
        )

    def _likeness(self, sought: str, may_abbreviate: bool) -> Column:
        """For each word of the page, and then a 0 for no word."""
        words, likeness = self._distinct, np.zeros(len(self._numbers) + 1)
        if not len(words):
            return likeness
        common, lengths = cdist([sought], words.tolist(), scorer=LCSseq.similarity)[0], np.char.str_len(words)
        alike = (2 * common / (lengths + len(sought)) - _UNALIKE) / (1 - _UNALIKE)
        is_glued = (np.char.find(words, sought) >= 0) & (len(sought.encode()) >= _SHORTEST_TELLING)
        is_short = (
            (common == lengths) & (lengths > 1) & np.char.startswith(words, sought[:1]) & may_abbreviate
        )
        likeness[:-1] = np.max([np.sqrt(alike.clip(0)), _GLUED * is_glued, _ABBREVIATED * is_short], 0)[
            self._numbers
        ]
        split = np.flatnonzero(self._pairs == sought)  # as in "Sub Total"
        likeness[split] = likeness[split + 1] = 1
        return likeness
