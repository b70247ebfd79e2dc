"""Constraints on plain text: a regular expression, or a list of choices."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from functools import cached_property

from constrain.ecma import ecma_regex
from constrain.errors import ConstraintError
from constrain.grammar.expression import Expr
from constrain.grammar.label_trie import label_set
from constrain.grammar.pattern import whole_strings_matching
from constrain.grammar.rules import ALL_BYTES, LARGEST_MINIMUM, Symbol
from constrain.grammar.search import is_alive
from constrain.grammar.spelling import in_utf8


def digest(*parts: str) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


class Regex:
    """Text that matches an ECMA-262 pattern from its first character to its last."""

    def __init__(self, pattern: str) -> None:
        if not isinstance(pattern, str):
            raise ConstraintError(f"a pattern is a str, not {type(pattern).__name__}")
        self.pattern = pattern
        self.sha256 = digest("regex", pattern)

    def lower(self, alphabet: frozenset[int] = ALL_BYTES) -> tuple[Symbol, ...]:
        text = whole_strings_matching(self.pattern)
        try:
            ecma_regex(self._anchored)
        except ValueError as error:
            raise ConstraintError(str(error)) from None
        if text.shortest > LARGEST_MINIMUM:
            raise ConstraintError(
                f"the shortest match of /{self.pattern}/ is over {LARGEST_MINIMUM:,} characters"
            )
        if not is_alive(text):
            raise ConstraintError(f"no text was found that matches /{self.pattern}/")
        return (in_utf8(text),)

    def objection(self, text: str) -> str | None:
        """Why the text does not fit, by an engine that shares nothing with the automaton."""
        return None if ecma_regex(self._anchored).find(text) else f"it does not match /{self.pattern}/"

    @property
    def _anchored(self) -> str:
        return f"^(?:{self.pattern})$"


ANY_REPLY = Regex(r"[\s\S]*")


class Choices:
    """Exactly one of some labels. A mapping gives each a description, for the prompt."""

    def __init__(self, labels: Iterable[str]) -> None:
        if isinstance(labels, str):
            raise ConstraintError("the choices are a list of labels, not one str")
        self._listed = list(labels)
        if not (all(issubclass(kind, str) for kind in set(map(type, self._listed))) and all(self._listed)):
            wrong = next(label for label in self._listed if not isinstance(label, str) or not label)
            raise ConstraintError(f"a label is text of at least one character, not {wrong!r}")
        self.descriptions: dict[str, str] = dict(labels) if isinstance(labels, Mapping) else {}

    def __getstate__(self) -> dict[str, object]:
        return {"_listed": self._listed, "descriptions": self.descriptions}

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """The labels without duplicates, in the order given."""
        return tuple(dict.fromkeys(self._listed))

    def lower(self, alphabet: frozenset[int] = ALL_BYTES) -> tuple[Symbol, ...]:
        return (self._lexeme,)

    def objection(self, text: str) -> str | None:
        return None if text in self._known else "it is not one of the labels"

    @cached_property
    def sha256(self) -> str:
        return digest("choices", *self.labels)

    @cached_property
    def _known(self) -> frozenset[str]:
        return frozenset(self._listed)

    @cached_property
    def _lexeme(self) -> Expr:
        if not self._listed:
            raise ConstraintError("there are no labels to choose from")
        try:
            return label_set(map(str.encode, self._listed))
        except UnicodeEncodeError as error:
            raise ConstraintError(f"the label {error.object!r} holds a lone surrogate") from None
