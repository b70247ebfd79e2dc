"""Whether the text before a value names its field, as "Total due:" does for `total_due`."""

import re
from collections.abc import Collection

_CAMEL_CASE_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])")
_WORD = re.compile(r"[^\W\d_]+")
_REACH = 80  # characters


def words_of(text: str) -> list[str]:
    """In lower case. It also splits `dueDate` and `due_date`."""
    return _WORD.findall(_CAMEL_CASE_BREAK.sub(" ", text).casefold())


def label_before(text: str, at: int) -> str:
    """The end of the line up to `at`."""
    return text[max(at - _REACH, 0) : at].rpartition("\n")[2]


def words_named(name: Collection[str], label: str) -> int:
    """How many words of a field's name are in the label."""
    return len({*name}.intersection(words_of(label)))
