"""Whether the text before a value names its field, as "Total due:" does for `total_due`."""

import re
from collections.abc import Collection

_CAMEL_CASE_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])")
_WORD = re.compile(r"[^\W\d_]+")


def words_of(text: str) -> list[str]:
    """In lower case. It also splits `dueDate` and `due_date`."""
    return _WORD.findall(_CAMEL_CASE_BREAK.sub(" ", text).casefold())


def label_before(text: str, at: int, reach: int = 80) -> str:
    """The end of the line up to `at`, with at most `reach` characters."""
    return text[max(at - reach, 0) : at].rpartition("\n")[2]


def words_named(name: Collection[str], label: str, last: int = 0) -> int:
    """How many words of a field's name are in the label, or among its `last` words."""
    if not any(map(label.casefold().__contains__, name)):  # far cheaper than finding the words
        return 0
    return len({*name}.intersection(words_of(label)[-last:]))
