"""Where each value lies in a generated JSON text."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, NamedTuple

from constrain.schema.subschema import escape

_PIECE = re.compile(rb'(?P<scalar>"(?:[^"\\]|\\.)*"|[\w.+-]+)(?P<colon>\s*:)?|(?P<open>[\[{])|[\]}]')


Path = tuple[str | int, ...]


class Value(NamedTuple):
    path: Path
    start: int  # in bytes
    end: int
    is_leaf: bool  # a scalar, or an empty list or object

    @property
    def pointer(self) -> str:
        return pointer(self.path)

    def read(self, text: bytes) -> Any:
        return parsed(text[self.start : self.end])


def parsed(text: str | bytes) -> Any:
    """Each number is a Decimal with the digits that it was written with."""
    return json.loads(text, parse_float=Decimal, parse_int=Decimal)


def leaves(data: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """Each value in `data` that is no list, no object and not null."""
    if isinstance(data, dict | list):
        for key, inner in data.items() if isinstance(data, dict) else enumerate(data):
            yield from leaves(inner, (*path, key))
    elif data is not None:
        yield path, data


def column_of(path: Path) -> tuple[str | None, ...]:
    """What the same value of each item of a list has in common."""
    return tuple(key if isinstance(key, str) else None for key in path)


def pointer(path: Path) -> str:
    return "".join(f"/{escape(str(key))}" for key in path)


@dataclass
class _Open:
    path: Path
    start: int
    count: int = 0
    key: str | None = None


def values_in(text: bytes) -> Iterator[Value]:
    """Every value in a valid JSON text. A list or an object comes after its contents."""
    stack: list[_Open] = []
    for piece in _PIECE.finditer(text):
        if piece["colon"]:
            stack[-1].key = json.loads(piece["scalar"])
        elif piece["scalar"] or piece["open"]:
            path: Path = ()
            if stack:
                parent = stack[-1]
                path = (*parent.path, parent.count if parent.key is None else parent.key)
                parent.count += 1
            if piece["open"]:
                stack.append(_Open(path, piece.start()))
            else:
                yield Value(path, *piece.span(), True)
        else:
            closed = stack.pop()
            yield Value(closed.path, closed.start, piece.end(), closed.count == 0)
