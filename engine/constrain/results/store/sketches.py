"""Telling a revised document from another one under the same name, once its earlier text is gone.

A sketch holds short hashes of some of a text's words and numbers. The text cannot be made from it.
"""

import json
import re
from contextlib import suppress
from functools import cached_property
from heapq import nsmallest
from pathlib import Path
from threading import Lock
from typing import NamedTuple
from zlib import crc32

from constrain.extraction.mentions.dates import dates_in

_KEPT = 64  # hashes of each sort
_LONGEST, _HEAD = 200_000, 5000  # characters that are looked at, for words and for dates
_LEAST_SHARED = 0.75  # of the shorter text's words
_WORD = re.compile(r"[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]{1,2}|[^\W\d_]+")  # some scripts have no spaces
_NUMBER = re.compile(r"\d+(?:[-/.,:']\d+)*")
_AMOUNT = re.compile(r"(?:\d+|\d{1,3}(?:[.,']\d{3})+)[.,]\d\d")


class Sketch(NamedTuple):
    words: list[int]  # the smallest hashes, which are a fair sample
    marks: list[int]  # numbers that may identify the document, such as its own number and date
    amounts: list[int]  # and quantities
    dates: list[int]

    @classmethod
    def of(cls, text: str) -> "Sketch":
        text, marks, amounts = text[:_LONGEST].strip(), dict[int, None](), dict[int, None]()
        for at, line in enumerate(text.splitlines()):
            numbers = _NUMBER.findall(line)
            is_item = at > 0 and any(map(_AMOUNT.fullmatch, numbers))
            for number in numbers:
                is_amount = _AMOUNT.fullmatch(number) or (is_item and len(number) <= 2)
                (amounts if is_amount else marks)[_hash(number)] = None
        words = {*map(_hash, {*_WORD.findall(text.casefold())})}
        dates = dict.fromkeys(_hash(str(mention.day)) for mention in dates_in(text[:_HEAD], "dmy"))
        return cls(nsmallest(_KEPT, words), *([*hashes][:_KEPT] for hashes in (marks, amounts, dates)))

    def is_revised_in(self, later: "Sketch") -> bool:
        """Text may be added or taken out, and either the amounts or one word or number may change.

        A supplier's next invoice has much the same words too, so anything more makes it another document.
        """
        limit = min((words[-1] for words in (self.words, later.words) if len(words) == _KEPT), default=2**16)
        old, new = ([word for word in words if word <= limit] for words in (self.words, later.words))
        is_alike = len({*old} & {*new}) >= _LEAST_SHARED * min(len(old), len(new)) and bool(old) == bool(new)
        changes = (
            _replaced(old, new)
            + _replaced(self.marks, later.marks)
            + bool(_replaced(self.amounts, later.amounts))
        )
        return is_alike and changes <= 1 and not _replaced(self.dates, later.dates)


class Sketches:
    """Those of a run, by the hash of each document. They are read only once a name has been used twice."""

    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, Lock()
        self._waiting: list[str] = []  # documents are read ahead, before the run may write
        self._is_open = False

    def open(self) -> None:
        self._is_open = True
        self._flush()

    def add(self, sha256: str, text: str) -> None:
        if text.strip():
            self._waiting.append(json.dumps([sha256[:16], *Sketch.of(text)], separators=(",", ":")) + "\n")
            self._flush()

    def close(self) -> None:
        self._is_open = False

    def _flush(self) -> None:
        # A sketch that cannot be written costs no record, and the journal will report a full disk.
        with self._lock, suppress(OSError):
            if self._is_open and (count := len(self._waiting)):
                with self._path.open("a") as file:
                    file.writelines(self._waiting[:count])
                del self._waiting[:count]

    def get(self, sha256: str | None) -> Sketch | None:
        line = self._all.get((sha256 or "")[:16])
        with suppress(ValueError, TypeError):  # a kill may have cut the line
            return Sketch(*json.loads(line)[1:]) if line else None
        return None

    def is_revision(self, earlier: str | None, later: str | None) -> bool | None:
        """None if either has no sketch."""
        if earlier == later:
            return True
        old, new = self.get(earlier), self.get(later)
        return old.is_revised_in(new) if old and new else None

    @cached_property
    def _all(self) -> dict[str, str]:
        with suppress(FileNotFoundError), self._path.open(errors="replace") as lines:
            return {line[2:18]: line for line in lines}
        return {}


def _hash(word: str) -> int:
    return crc32(word.encode(errors="replace")) & 0xFFFF


def _replaced(old: list[int], new: list[int]) -> int:
    return min(len({*old} - {*new}), len({*new} - {*old}))
