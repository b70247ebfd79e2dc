"""Where each value lies in a generated JSON text."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from constrain.schema.subschema import escape

_PIECE = re.compile(rb'(?P<scalar>"(?:[^"\\]|\\.)*"|[\w.+-]+)(?P<colon>\s*:)?|(?P<open>[\[{])|[\]}]')


class Value(NamedTuple):
    pointer: str
    start: int  # in bytes
    end: int
    is_leaf: bool  # a scalar, or a container with nothing in it


@dataclass
class _Open:
    pointer: str
    start: int
    count: int = 0
    key: str | None = None


def values_in(text: bytes) -> Iterator[Value]:
    """Every value of valid JSON, each container after its contents."""
    stack: list[_Open] = []
    for piece in _PIECE.finditer(text):
        if piece["colon"]:
            stack[-1].key = escape(json.loads(piece["scalar"]))
        elif piece["scalar"] or piece["open"]:
            pointer = ""
            if stack:
                parent = stack[-1]
                pointer = f"{parent.pointer}/{parent.count if parent.key is None else parent.key}"
                parent.count += 1
            if piece["open"]:
                stack.append(_Open(pointer, piece.start()))
            else:
                yield Value(pointer, *piece.span(), True)
        else:
            closed = stack.pop()
            yield Value(closed.pointer, closed.start, piece.end(), closed.count == 0)
