"""A position in the JSON that is being written, with the candidates that are left for its value."""

import json
from bisect import bisect_left
from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from constrain.grounding.candidates import Candidate
from constrain.schema.normal_form.shapes import Number, String
from constrain.schema.verbatim import Site

_QUOTE, _BACKSLASH = b'"\\'
_NUMERALS = b"-.0123456789"


class Inside(Enum):
    STRUCTURE = auto()
    KEY = auto()
    STRING = auto()
    NUMBER = auto()


class Frame(NamedTuple):
    """An object or list that is open. The outermost one, which has no parent, holds all that is written."""

    parent: "Frame | None"
    site: Site
    key: str | int | None  # None while an object waits for one

    @property
    def next_site(self) -> Site:
        return self.site if self.key is None else self.site.child(self.key)


# For a frame's next value: the candidates of each type that is grounded.
Offer = Callable[[Frame], dict[type, list[Candidate]]]


class Cursor:
    """It remembers where each byte leads, since masks and drafts try the same bytes."""

    __slots__ = ("_by_next_byte", "_escaped", "_moves", "candidates", "frame", "inside", "text")

    def __init__(
        self,
        frame: Frame,
        inside: Inside = Inside.STRUCTURE,
        candidates: list[Candidate] | None = None,
        text: bytes = b"",
        escaped: bool = False,
    ) -> None:
        self.frame, self.inside, self._escaped = frame, inside, escaped
        self.candidates = candidates  # None if the value is free
        self.text = text  # of the key or the grounded value so far
        self._moves: dict[int, Cursor | None] = {}
        self._by_next_byte: dict[int, list[Candidate]] | None = None

    def after(self, byte: int, offer: Offer) -> "Cursor | None":
        """None if the byte leaves every candidate. The automaton has already checked the syntax."""
        if byte not in self._moves:
            self._moves[byte] = self._move(byte, offer)
        return self._moves[byte]

    def freed(self) -> "Cursor":
        """The same position, in a value that need not be any candidate."""
        return Cursor(self.frame, self.inside, None, self.text, self._escaped)

    def complete(self) -> list[Candidate]:
        """The candidates that can end here."""
        done = len(self.text)
        return [
            one
            for one in self.candidates or ()
            if one.ends[bisect_left(one.ends, one.start + done)] == one.start + done
        ]

    def may_end(self) -> bool:
        return self.candidates is None or bool(self.complete())

    def is_ended_by(self, byte: int) -> bool:
        """Whether the byte comes after the outermost value."""
        return byte in b",}]" and not self.frame.parent and self.inside in (Inside.STRUCTURE, Inside.NUMBER)

    def by_next_byte(self) -> dict[int, list[Candidate]]:
        if self._by_next_byte is None:
            self._by_next_byte, done = {}, len(self.text)
            for one in self.candidates or ():
                if one.start + done < one.ends[-1]:
                    self._by_next_byte.setdefault(one.data[one.start + done], []).append(one)
        return self._by_next_byte

    def next_bytes(self) -> list[int] | None:
        """In a grounded string, the only bytes that are worth trying. Elsewhere None."""
        if self.candidates is None or self.inside is not Inside.STRING:
            return None
        return [*{_QUOTE, *self.by_next_byte()}]

    def _move(self, byte: int, offer: Offer) -> "Cursor | None":
        frame, inside = self.frame, self.inside
        if inside is Inside.STRUCTURE:
            return self._move_in_structure(byte, offer)
        if inside is Inside.NUMBER and byte not in _NUMERALS:
            return Cursor(frame).after(byte, offer) if self.may_end() else None
        if byte == _QUOTE and not self._escaped:
            if inside is Inside.KEY:
                return Cursor(Frame(frame.parent, frame.site, json.loads(f'"{self.text.decode()}"')))
            return Cursor(frame) if self.may_end() else None
        left = None if self.candidates is None else self.by_next_byte().get(byte, [])
        if left == []:
            return None
        text = self.text + bytes([byte]) if left or inside is Inside.KEY else b""
        return Cursor(frame, inside, left, text, byte == _BACKSLASH and not self._escaped)

    def _move_in_structure(self, byte: int, offer: Offer) -> "Cursor | None":
        frame = self.frame
        if byte in b"{[":
            return Cursor(Frame(frame, frame.next_site, 0 if byte in b"[" else None))
        if frame.parent and byte in b"}]":
            return Cursor(frame.parent)
        if frame.parent and byte in b",":
            return Cursor(
                Frame(frame.parent, frame.site, frame.key + 1 if isinstance(frame.key, int) else None)
            )
        if byte == _QUOTE and frame.parent and frame.key is None:
            return Cursor(frame, Inside.KEY)
        if byte == _QUOTE:
            candidates = offer(frame).get(String)
            return None if candidates == [] else Cursor(frame, Inside.STRING, candidates)
        if byte in _NUMERALS:
            return Cursor(frame, Inside.NUMBER, offer(frame).get(Number)).after(byte, offer)
        return Cursor(frame)
