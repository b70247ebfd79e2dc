"""Telling a model that loops from a document that really repeats itself."""

import re
from collections.abc import Iterator, Sequence

# A loop is at least this many repeats over at least this many tokens.
_LEAST_REPEATS, _LEAST_TOKENS = 4, 40
_LONGEST_PERIOD = 160
_MOST_FLAGS = 100  # no document spells out true and false, so a list of them gets the benefit of the doubt

_KEY = re.compile(r'"[^"]*": ')


def repeating_tail(tokens: Sequence[int], start: int) -> tuple[int, int] | None:
    """(period, length) of a long periodic run at the end of `tokens[start:]`."""
    for period, length in _periodic_tails(tokens, start, _LEAST_REPEATS):
        if length >= max(_LEAST_REPEATS * period, _LEAST_TOKENS):
            return period, length
    return None


def repeated_length(tokens: Sequence[int], start: int) -> int:
    """How many of the last tokens may yet turn out to lie past the first round of a loop."""
    return max((length - period for period, length in _periodic_tails(tokens, start, 1)), default=0)


def _periodic_tails(tokens: Sequence[int], start: int, repeats: int) -> Iterator[tuple[int, int]]:
    """Each period that fits `repeats` times into `tokens[start:]`, with the length of its run at the end."""
    last, available = len(tokens) - 1, len(tokens) - start
    for period in range(1, min(available // repeats, _LONGEST_PERIOD) + 1):
        length = period
        while length < available and tokens[last - length] == tokens[last - length + period]:
            length += 1
        yield period, length


def times_in_document(unit: str, document: str) -> int:
    """How often the document has what `unit` says, judged by its most telling word."""
    # The unit may begin in the middle of a word or a key, so it is read among its neighbours.
    words = re.findall(r"\w+", _KEY.sub(" ", unit * 3))
    text = document.casefold()
    inner = words[len(words) // 3 : len(words) * 2 // 3] or re.findall(r"\w+", unit) or [unit]
    if {*inner} <= {"true", "false"}:
        return _MOST_FLAGS
    counts = (text.count(word.casefold()) for word in sorted(inner, key=len, reverse=True))
    return next(filter(None, counts), 0)
