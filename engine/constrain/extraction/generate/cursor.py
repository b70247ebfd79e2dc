"""A position in the JSON that is being written. The automaton has already checked the syntax."""

import json
from enum import Enum, auto
from typing import NamedTuple

from constrain.schema.verbatim import SchemaNode

_QUOTE, _BACKSLASH = b'"\\'
_NUMERALS = b"-.0123456789"


class Inside(Enum):
    STRUCTURE = auto()
    KEY = auto()
    STRING = auto()
    NUMBER = auto()


class OpenContainer(NamedTuple):
    """An object or list that is open. The outermost one, which has no parent, holds all that is written."""

    parent: "OpenContainer | None"
    node: SchemaNode
    key: str | int | None  # None while an object waits for one
    start: int = 0  # the offset of its bracket

    @property
    def next_node(self) -> SchemaNode:
        return self.node if self.key is None else self.node.child(self.key)


class Cursor(NamedTuple):
    frame: OpenContainer
    offset: int = 0
    inside: Inside = Inside.STRUCTURE
    text: bytes = b""  # of the key or the value so far, without its quote
    is_escaped: bool = False

    @property
    def in_value(self) -> bool:
        return self.inside in (Inside.STRING, Inside.NUMBER)

    def after(self, byte: int) -> "Cursor":
        frame, offset, inside, text, is_escaped = self
        if inside is Inside.STRUCTURE or (inside is Inside.NUMBER and byte not in _NUMERALS):
            return self._in_structure(byte)
        if byte == _QUOTE and not is_escaped:
            key = json.loads(b'"%s"' % text) if inside is Inside.KEY else frame.key
            return Cursor(frame._replace(key=key), offset + 1)
        return Cursor(frame, offset + 1, inside, text + bytes([byte]), byte == _BACKSLASH and not is_escaped)

    def _in_structure(self, byte: int) -> "Cursor":
        frame, offset = self.frame, self.offset + 1
        if byte in b"{[":
            return Cursor(
                OpenContainer(frame, frame.next_node, 0 if byte in b"[" else None, self.offset), offset
            )
        if frame.parent and byte in b"}]":
            return Cursor(frame.parent, offset)
        if byte in b",":
            return Cursor(frame._replace(key=frame.key + 1 if isinstance(frame.key, int) else None), offset)
        if byte == _QUOTE:
            return Cursor(frame, offset, Inside.KEY if frame.parent and frame.key is None else Inside.STRING)
        return (
            Cursor(frame, offset, Inside.NUMBER, bytes([byte]))
            if byte in _NUMERALS
            else Cursor(frame, offset)
        )
