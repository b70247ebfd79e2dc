"""Keeping a request to the values that its document contains. No tensors.

The guide runs beside the shared automaton and only ever narrows its mask. It gives way rather than
leave no token, so validity never rests on it.
"""

import json
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from math import exp, log, log1p, sqrt
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import ArrayLike, NDArray

from constrain.automaton import Vocabulary, kernels
from constrain.automaton.masks import token_ids
from constrain.automaton.scanner import Mask
from constrain.grounding.candidates import Candidates, Clues, Run
from constrain.grounding.cells import Look, words_of
from constrain.grounding.mentions import Mentions
from constrain.schema.normal_form.shapes import Number, String
from constrain.schema.verbatim import Site

_QUOTE, _BACKSLASH = b'"\\'
_NUMERALS = b"-.0123456789"
_LONGEST_COPIED_TOKEN = 32  # bytes; longer tokens are runs of one character
_SHORTEST_TAKEN = 4  # bytes
_MOST_GAIN = 3.0  # nats

FieldPath = tuple[str | None, ...]  # None for any item of a list


class TokenIndex:
    """What all guides need to know of a vocabulary."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.spellings = vocabulary.token_bytes
        self.quoting = np.array([t for t, data in enumerate(self.spellings) if _QUOTE in data], np.int32)
        self.first_bytes = np.array([data[0] if data else 0 for data in self.spellings], np.uint8)
        self.by_spelling: dict[bytes, list[int]] = defaultdict(list)
        self.longest: dict[bytes, int] = {}  # of the tokens that begin with these two bytes
        for token, data in enumerate(self.spellings):
            self.by_spelling[data].append(token)
            self.longest[data[:2]] = max(self.longest.get(data[:2], 1), len(data))


_INDEXES: WeakKeyDictionary[Vocabulary, TokenIndex] = WeakKeyDictionary()


def _index_of(vocabulary: Vocabulary) -> TokenIndex:
    if vocabulary not in _INDEXES:
        _INDEXES[vocabulary] = TokenIndex(vocabulary)
    return _INDEXES[vocabulary]


class _In(Enum):
    STRUCTURE = auto()
    KEY = auto()
    STRING = auto()
    NUMBER = auto()


class _Frame(NamedTuple):
    parent: "_Frame | None"
    site: Site
    key: str | int | None  # None while an object waits for one


class _Cursor(NamedTuple):
    frame: _Frame | None = None
    inside: _In = _In.STRUCTURE
    text: bytes = b""  # of the key or value so far
    runs: list[Run] | None = None  # that the value may still become; None if it is free
    escaped: bool = False
    released: bool = False  # the next value is free


class Guide:
    """A shallow copy goes on by itself."""

    def __init__(
        self,
        root: Site,
        mentions: Mentions,
        vocabulary: Vocabulary,
        everywhere: bool,
        example_looks: Mapping[FieldPath, Sequence[Look]] | None = None,
    ) -> None:
        """Unless `everywhere`, only for the fields that are marked verbatim."""
        self._root, self._tokens, self._everywhere = root, _index_of(vocabulary), everywhere
        self._candidates = Candidates(mentions)
        self._example_looks = example_looks or {}
        self._offers: dict[FieldPath, tuple[Site, dict[type, list[Run]]]] = {}
        self._sorted: tuple[list[Run], dict[int, list[Run]]] = [], {}
        self._taken: tuple[bytes, ...] = ()
        self._cursor = _Cursor()

    def narrow(self, mask: Mask) -> Mask:
        cursor, index = self._cursor, self._tokens
        if cursor.inside in (_In.KEY, _In.STRING):  # only a quote leads out of a string
            doubtful = index.quoting[mask[index.quoting >> 5] >> (index.quoting & 31) & 1 > 0]
            narrowed = mask & ~_mask_of(doubtful, mask)
            if cursor.runs is not None:
                narrowed &= _mask_of(self._copies(cursor), mask)
                doubtful = doubtful[_next_bytes(cursor)[index.first_bytes[doubtful]]]
        else:
            narrowed, doubtful = np.zeros_like(mask), token_ids(mask)
        reached: dict[bytes, _Cursor | None] = {b"": cursor}  # many tokens begin alike

        def after(data: bytes) -> _Cursor | None:
            if data not in reached:
                before = after(data[:-1])
                reached[data] = before and self._step(before, data[-1])
            return reached[data]

        def fits(data: bytes) -> bool:  # an end token has no bytes, and ends a bare number too
            return bool(after(data[:1]) and after(data)) if data else _may_end(cursor)

        narrowed |= _mask_of([token for token in doubtful.tolist() if fits(index.spellings[token])], mask)
        return narrowed if narrowed.any() else mask

    def advance(self, data: bytes) -> None:
        for byte in data:
            cursor = self._cursor
            after = self._step(cursor, byte) or self._step(cursor._replace(runs=None, released=True), byte)
            assert after
            is_closed = cursor.inside is _In.STRING and after.inside is _In.STRUCTURE
            if is_closed and len(cursor.text) >= _SHORTEST_TAKEN and None not in _path(cursor.frame):
                self._taken += (cursor.text,)
            self._cursor = after

    def rerank(self, scores: Mapping[int, float]) -> dict[int, float]:
        """For some allowed tokens, the model's scores with what the layout says of each."""
        cursor = self._cursor
        leads = {token: self._leads_to(self._tokens.spellings[token]) for token in scores}
        is_first = (
            cursor.inside is _In.STRING and not cursor.text and any(run.cost for run in cursor.runs or ())
        )
        gains = _with_later_lines(scores, leads) if is_first else {}

        def worth(token: int) -> float:
            runs = leads[token]
            # A token that would begin many values says less about each.
            spread = log(len(runs)) / 2 if is_first and runs else 0.0
            return (
                scores[token] - spread - min((run.cost - gains.get(run.start, 0) for run in runs), default=0)
            )

        return {token: worth(token) for token in scores}

    def _leads_to(self, data: bytes) -> list[Run]:
        """The candidates that are left after these bytes. If they end the value, with the cost of that."""
        cursor = self._cursor
        for byte in data:
            after = self._step(cursor, byte)
            if not after or (cursor.runs and not after.runs):
                break
            cursor = after
        else:
            if data:
                return cursor.runs or []
        ended = (run for run in cursor.runs or () if _ends_at(run, len(cursor.text)))
        return [
            run._replace(cost=run.cost + run.end_cost(run.start + len(cursor.text))) if run.end_cost else run
            for run in ended
        ]

    def _copies(self, cursor: _Cursor) -> list[int]:
        done = len(cursor.text)
        ahead = {
            data[start + done : min(start + done + _LONGEST_COPIED_TOKEN, ends[-1])]
            for data, start, ends, *_ in cursor.runs or ()
        }
        longest = self._tokens.longest
        pieces = {text[: last + 1] for text in ahead for last in range(longest.get(text[:2], 1)) if text}
        return [token for piece in pieces for token in self._tokens.by_spelling.get(piece, ())]

    def _step(self, cursor: _Cursor, byte: int) -> _Cursor | None:
        """The automaton has seen to the syntax."""
        frame, inside, text, runs, escaped, _ = cursor
        if inside is _In.STRUCTURE:
            return self._step_in_structure(cursor, byte)
        if inside is _In.NUMBER and byte not in _NUMERALS:
            return self._step(_Cursor(frame), byte) if _may_end(cursor) else None
        if byte == _QUOTE and not escaped:
            if inside is _In.KEY and frame:
                return _Cursor(frame._replace(key=json.loads(b'"%s"' % text)))
            return _Cursor(frame) if _may_end(cursor) else None
        if runs is not None:
            done = len(text)
            runs = runs if done else self._by_first_byte(runs).get(byte, [])
            runs = [
                run for run in runs if run.start + done < run.ends[-1] and run.data[run.start + done] == byte
            ]
            if not runs:
                return None
        kept = text + bytes([byte]) if runs or inside is _In.KEY else b""
        return _Cursor(frame, inside, kept, runs, byte == _BACKSLASH and not escaped)

    def _by_first_byte(self, runs: list[Run]) -> Mapping[int, list[Run]]:
        """A value may begin at any word, and many tokens are tried on the same offer."""
        if self._sorted[0] is not runs:
            self._sorted = runs, {}
            for run in runs:
                if run.start < run.ends[-1]:
                    self._sorted[1].setdefault(run.data[run.start], []).append(run)
        return self._sorted[1]

    def _step_in_structure(self, cursor: _Cursor, byte: int) -> _Cursor | None:
        frame = cursor.frame
        if byte in b"{[":
            return _Cursor(_Frame(frame, self._site(frame), 0 if byte in b"[" else None))
        if frame and byte in b"}]":
            return _Cursor(frame.parent)
        if frame and byte in b",":
            return _Cursor(frame._replace(key=frame.key + 1 if isinstance(frame.key, int) else None))
        if byte == _QUOTE and frame and frame.key is None:
            return _Cursor(frame, _In.KEY)
        if byte != _QUOTE and byte not in _NUMERALS:
            return cursor
        runs = None if cursor.released else self._offer(frame).get(String if byte == _QUOTE else Number)
        if byte == _QUOTE:
            return None if runs == [] else _Cursor(frame, _In.STRING, runs=runs)
        return self._step(_Cursor(frame, _In.NUMBER, runs=runs), byte)

    def _site(self, frame: _Frame | None) -> Site:
        return self._root if frame is None or frame.key is None else frame.site.child(frame.key)

    def _offer(self, frame: _Frame | None) -> dict[type, list[Run]]:
        """The candidates for the next value, for each kind that is grounded."""
        site, path = self._site(frame), _path(frame)
        name = words_of(path[-1] or "") if path else []
        if path not in self._offers or self._offers[path][0] is not site:
            self._offers[path] = site, self._find(site, name, path)
        offer = self._offers[path][1]
        can_be_left_out = frame is not None and isinstance(frame.key, int)
        return offer if can_be_left_out or any(offer.get(type(s), True) for s in site.shapes) else {}

    def _find(self, site: Site, name: list[str], path: FieldPath) -> dict[type, list[Run]]:
        found = self._candidates
        is_date = (name[-1:] == ["date"] or name[:2] == ["date", "of"]) and "time" not in name
        find = {String: found.printed_dates if is_date else found.strings, Number: found.numbers}
        kinds = site.copied if self._everywhere or site.mark else frozenset()
        offer: dict[type, list[Run]] = {kind: runs(site) for kind, runs in find.items() if kind in kinds}
        if None in path:  # the items of a list share their lines, and follow one another instead
            return offer
        clues = Clues(name, self._example_looks.get(path, ()), self._taken)
        weigh: dict[type, Any] = {String: found.weighed_strings, Number: found.weighed_numbers}
        return {kind: weigh[kind](runs, clues) for kind, runs in offer.items()}


def _path(frame: _Frame | None) -> FieldPath:
    return (*_path(frame.parent), frame.key if isinstance(frame.key, str) else None) if frame else ()


def _next_bytes(cursor: _Cursor) -> NDArray[np.bool_]:
    """For each byte, whether a grounded string might go on with it."""
    done, possible = len(cursor.text), np.zeros(256, bool)
    ahead = (run.data[run.start + done] for run in cursor.runs or () if run.start + done < run.ends[-1])
    possible[[_QUOTE, *ahead]] = True
    return possible


def _may_end(cursor: _Cursor) -> bool:
    return cursor.runs is None or any(_ends_at(run, len(cursor.text)) for run in cursor.runs)


def _ends_at(run: Run, length: int) -> bool:
    return run.ends[bisect_left(run.ends, run.start + length)] == run.start + length


def _with_later_lines(scores: Mapping[int, float], leads: Mapping[int, list[Run]]) -> dict[int, float]:
    """For each start, what it gains from first tokens that point at a later line of the same value."""
    own: dict[int, float] = defaultdict(float)
    later: dict[int, float] = defaultdict(float)
    best = max(scores.values())
    for token, runs in leads.items():
        for run in runs:
            share = exp(max(scores[token] - best, -50)) / sqrt(len(runs))
            own[run.start] += share
            if run.head is not None:
                later[run.head] += share
    return {start: min(log1p(later[start] / own[start]), _MOST_GAIN) for start in own.keys() & later.keys()}


def _mask_of(tokens: ArrayLike, like: Mask) -> Mask:
    mask = np.zeros(len(like), like.dtype)
    kernels.set_bits(mask, np.asarray(tokens, np.int32))
    return mask
