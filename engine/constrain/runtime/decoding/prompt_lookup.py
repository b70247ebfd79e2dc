"""Prompt lookup. Values are mostly copies, so we draft the text that comes next in the document."""

import json
import re
from bisect import bisect_left
from functools import cached_property

from constrain.runtime.scheduling.prefixes import common_length

_LONGEST_MATCH = 48  # bytes
_NO_ACCIDENT = 10  # bytes; a shorter match counts only where it opens a value
_MOST_PLACES = 8
_VALUE_OPENING = re.compile(rb'["\[:] ?\Z')
_WORD_END = re.compile(rb" |\Z")


class PromptLookup:
    def __init__(self, document: str) -> None:
        self._document = document

    @cached_property
    def _lines(self) -> bytes:
        """The document's lines, escaped as in a JSON string."""
        lines = (" ".join(line.split()) for line in self._document.splitlines())
        return "\n".join(json.dumps(line, ensure_ascii=False)[1:-1] for line in lines if line).encode()

    @cached_property
    def _folded(self) -> bytes:
        return self._lines.replace(b"\n", b" ")

    def guess(self, written: bytes | bytearray) -> bytes:
        """The text that is likely to follow `written`.

        A wrong token costs as much as a right one saves. So the guess stops at the end of the line, or at
        the first end of a word after it is as long as the matched text.
        """
        lengths = range(1, min(len(written), _LONGEST_MATCH) + 1)
        length = bisect_left(lengths, True, key=lambda n: written[-n:] not in self._folded)
        opens_value = _VALUE_OPENING.search(written[-length - 2 : -length])
        if not length or (length < _NO_ACCIDENT and not opens_value):
            return b""
        sequels: list[bytes] = []
        at = -1
        while len(sequels) < _MOST_PLACES and (at := self._folded.find(written[-length:], at + 1)) >= 0:
            sequels.append(self._lines[at + length : at + length + 2 * _LONGEST_MATCH].partition(b"\n")[0])
        agreed = sequels[0][: common_length(min(sequels), max(sequels))]
        end = _WORD_END.search(agreed, min(length, len(agreed)))
        assert end
        return agreed[: end.start()]
