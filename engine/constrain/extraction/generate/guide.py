"""Keeping an unsure model to the document while it writes. This is the runtime's `Steering`.

The model's own token stands unless a copy is going astray, a list has stopped moving forward, or the field is
marked verbatim.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from itertools import accumulate, pairwise
from math import log

from constrain.extraction.generate.candidates import Candidates, CandidateTrie
from constrain.extraction.generate.cursor import Cursor, Inside, OpenContainer
from constrain.extraction.generate.rows import NO_ROWS, Rows
from constrain.results.values import parsed
from constrain.runtime.decoding.steering import Choice
from constrain.schema.normal_form.shapes import Number, String
from constrain.schema.verbatim import SchemaNode

_SURE = log(0.8)
_NEAR = log(0.1)  # a token that stays with the document wins if it has this share of the model's own choice
_MOST_REPEATS, _MOST_STALLED = 2, 4  # items in a row
_YEAR = re.compile(rb"[12]?|1[3-9].*|2[01].*", re.DOTALL)  # how a date can begin


class Guide:
    def __init__(
        self,
        root: SchemaNode,
        candidates: Candidates,
        spellings: Sequence[bytes],
        everywhere: bool,
        has_marks: bool,
    ) -> None:
        """It grounds only the fields that are marked verbatim, unless `everywhere` is set."""
        self._candidates, self._spellings = candidates, spellings
        self._everywhere, self._has_marks = everywhere, has_marks
        self._cursor, self._text = Cursor(OpenContainer(None, root, None)), bytearray()
        self._lists: dict[int, tuple[Rows, int]] = {}  # by offset, each with where its latest item begins

    def advance(self, data: bytes) -> None:
        self._lists |= self._continued_lists(data)
        self._cursor = reduce(Cursor.after, data, self._cursor)
        self._text += data

    def choose(
        self, sampled: Choice, rivals: Sequence[Choice], ranked: Callable[[], Iterable[Choice]]
    ) -> Choice:
        def best(is_fit: Callable[[Choice], bool]) -> Choice:
            return next(filter(is_fit, rivals), None) or next(filter(is_fit, ranked()), sampled)

        if self._runs_on(sampled):
            return best(lambda choice: self._ends_list(choice, sampled))
        if self._has_marks and self._strays(sampled, only_marked=True):
            return best(lambda choice: not self._strays(choice, only_marked=True))
        if not self._everywhere or not self._cursor.in_value:
            return sampled
        if self._copies_notation(sampled) and self._strays(sampled):
            return best(lambda choice: not self._strays(choice))
        # The first token is left alone: with it the model decides whether it copies, judges or counts.
        if (
            sampled.log_prob < _SURE
            and self._cursor.text
            and not self._copies(sampled)
            and self._strays(sampled)
        ):
            near = (rival for rival in rivals if rival.log_prob >= sampled.log_prob + _NEAR)
            return next((option for option in near if not self._strays(option)), sampled)
        return sampled

    def _steps(self, data: bytes) -> Iterator[tuple[Cursor, Cursor]]:
        # An end token has no bytes, and ends a bare number as a space would.
        return pairwise(accumulate(data or b" ", Cursor.after, initial=self._cursor))

    def _continued_lists(self, data: bytes) -> dict[int, tuple[Rows, int]]:
        """The lists in which a token would begin another item, as they would be then."""
        lists: dict[int, tuple[Rows, int]] = {}
        for before, after in self._steps(data) if self._everywhere and b"," in data else ():
            if _opens_item(before, after):
                at = before.frame.start
                rows, start = lists.get(at) or self._lists.get(at, (NO_ROWS, at + 1))
                item = parsed(bytes((self._text + data)[start : before.offset]))
                lists[at] = rows.then(item, before.frame.next_node, self._candidates.mentions), after.offset
        return lists

    def _runs_on(self, choice: Choice) -> bool:
        lists, is_sure = self._continued_lists(self._spellings[choice.token]), choice.log_prob >= _SURE
        return any(
            rows.repeats >= _MOST_REPEATS
            or (rows.stalled >= _MOST_STALLED and not is_sure)
            or (rows.stalled >= 2 * _MOST_STALLED and rows.is_copied)
            for rows, _ in lists.values()
        )

    def _ends_list(self, choice: Choice, sampled: Choice) -> bool:
        """Or stops short of the sampled token's comma, since no one token may close the item and the list."""
        data = self._spellings[choice.token]
        steps = self._steps(data) if b"]" in data else ()  # inside a string, that bracket closes nothing
        closes = (
            isinstance(before.frame.key, int) and after.frame is before.frame.parent
            for before, after in steps
        )
        stops_short = bool(data) and self._spellings[sampled.token].startswith(data)
        return (stops_short or any(closes)) and not self._runs_on(choice)

    def _copies_notation(self, choice: Choice) -> bool:
        """Whether the model copies "1,290" or "03/04/25" as printed, which JSON reads as another value."""
        cursor, data = self._cursor, self._spellings[choice.token]
        if cursor.inside is Inside.STRING:
            is_early = len(cursor.text) < 2 and cursor.frame.next_node.is_date
            return is_early and not _YEAR.fullmatch(cursor.text + data)
        if not data.startswith((b",", b"}")) or cursor.frame.next_node.is_integer:
            return False
        return bool(
            re.search(
                rf"(?<![\d.,]){re.escape(cursor.text.decode())}[, '’\u00a0\u202f]\d",
                self._candidates.mentions.text,
            )
        )

    def _copies(self, choice: Choice) -> bool:
        """A quick test for most tokens of a string: it goes on, or ends, as the document does."""
        more, quote, _ = self._spellings[choice.token].partition(b'"')
        copy = self._cursor.text + more + (b" " if quote else b"")
        return self._cursor.inside is Inside.STRING and copy in self._candidates.running_text

    def _strays(self, choice: Choice, only_marked: bool = False) -> bool:
        """Whether the token leads a value away from its candidates. One that has left them is free."""
        for before, after in self._steps(self._spellings[choice.token]):
            value = after if after.in_value else before
            if not value.in_value or not (trie := self._trie(value, only_marked)):
                continue
            so_far = trie.after(before.text) if before.in_value else trie
            if so_far and not (trie.after(after.text) if after.in_value else so_far.may_end):
                return True
        return False

    def _trie(self, value: Cursor, only_marked: bool) -> CandidateTrie | None:
        node, is_string = value.frame.next_node, value.inside is Inside.STRING
        is_grounded = (node.mark or not only_marked) and (String if is_string else Number) in node.copied
        return self._candidates.of(node, is_string) if is_grounded else None


def _opens_item(before: Cursor, after: Cursor) -> bool:
    is_same_list = isinstance(after.frame.key, int) and after.frame.parent is before.frame.parent
    return is_same_list and after.frame.key != before.frame.key
