"""Keeping a request to the values that its document contains. No tensors.

The guide runs beside the shared automaton and only ever narrows its mask. It gives way rather than
leave no token, so validity never rests on it.
"""

import json
from bisect import bisect_left
from collections import defaultdict
from enum import Enum, auto
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from constrain.automaton import Vocabulary, kernels
from constrain.automaton.masks import token_ids
from constrain.automaton.scanner import Mask
from constrain.documents.mentions import Mentions
from constrain.runtime.candidates import Candidates, Run
from constrain.schema.shapes import Number, String
from constrain.schema.verbatim import Site, names_a_date

_QUOTE, _BACKSLASH = b'"\\'
_NUMERALS = b"-.0123456789"
_LONGEST_COPIED_TOKEN = 32  # bytes; longer tokens are runs of one character


class TokenIndex:
    """What all guides need to know of a vocabulary."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.spellings = vocabulary.token_bytes
        self.quoting = np.array([t for t, data in enumerate(self.spellings) if _QUOTE in data], np.int32)
        self.by_spelling: dict[bytes, list[int]] = defaultdict(list)
        for token, data in enumerate(self.spellings):
            self.by_spelling[data].append(token)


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
    def __init__(self, root: Site, mentions: Mentions, tokens: TokenIndex, everywhere: bool) -> None:
        """Unless `everywhere`, only for the fields that are marked verbatim."""
        self._root, self._tokens, self._everywhere = root, tokens, everywhere
        self._candidates = Candidates(mentions)
        self._offers: dict[tuple[Site, bool], dict[type, list[Run]]] = {}
        self._cursor = _Cursor()

    def narrow(self, mask: Mask) -> Mask:
        cursor, index = self._cursor, self._tokens
        if cursor.inside in (_In.KEY, _In.STRING):  # only a quote leads out of a string
            quoting = _mask_of(index.quoting, mask)
            narrowed, doubtful = mask & ~quoting, token_ids(mask & quoting)
            if cursor.runs is not None:
                narrowed &= _mask_of(self._copies(cursor), mask)
        else:
            narrowed, doubtful = np.zeros_like(mask), token_ids(mask)
        narrowed |= _mask_of([t for t in doubtful.tolist() if self._fits(cursor, index.spellings[t])], mask)
        return narrowed if narrowed.any() else mask

    def advance(self, data: bytes) -> None:
        for byte in data:
            cursor = self._cursor
            after = self._step(cursor, byte) or self._step(cursor._replace(runs=None, released=True), byte)
            assert after
            self._cursor = after

    def _copies(self, cursor: _Cursor) -> list[int]:
        done = len(cursor.text)
        ahead = {
            data[start + done : min(start + done + _LONGEST_COPIED_TOKEN, ends[-1])]
            for data, start, ends in cursor.runs or ()
        }
        pieces = {text[:length] for text in ahead for length in range(1, len(text) + 1)}
        return [token for piece in pieces for token in self._tokens.by_spelling.get(piece, ())]

    def _fits(self, cursor: _Cursor, data: bytes) -> bool:
        if not data:  # an end token, which ends a bare number too
            return _may_end(cursor)
        for byte in data:
            if not (after := self._step(cursor, byte)):
                return False
            cursor = after
        return True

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
            runs = [
                run for run in runs if run.start + done < run.ends[-1] and run.data[run.start + done] == byte
            ]
            if not runs:
                return None
        kept = text + bytes([byte]) if runs or inside is _In.KEY else b""
        return _Cursor(frame, inside, kept, runs, byte == _BACKSLASH and not escaped)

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
        site, is_date = self._site(frame), names_a_date(frame and frame.key)
        if (site, is_date) not in self._offers:
            strings = self._candidates.printed_dates if is_date else self._candidates.strings
            find = {String: strings, Number: self._candidates.numbers}
            kinds = site.copied if self._everywhere or site.mark else frozenset()
            self._offers[site, is_date] = {kind: runs(site) for kind, runs in find.items() if kind in kinds}
        offer = self._offers[site, is_date]
        can_be_left_out = frame is not None and isinstance(frame.key, int)
        return offer if can_be_left_out or any(offer.get(type(s), True) for s in site.shapes) else {}


def _may_end(cursor: _Cursor) -> bool:
    ends = ((run.start + len(cursor.text), run.ends) for run in cursor.runs or ())
    return cursor.runs is None or any(stops[bisect_left(stops, end)] == end for end, stops in ends)


def _mask_of(tokens: ArrayLike, like: Mask) -> Mask:
    mask = np.zeros_like(like)
    kernels.set_bits(mask, np.asarray(tokens, np.int32))
    return mask
