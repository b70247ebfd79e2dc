"""What an encoder fills in: a column for each value of the schema, and a table for each list."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

Key = tuple[str | None, ...]  # a path with None for each list's index


@dataclass(frozen=True)
class Column:
    """Its value is a place in the document, one of its constants, or null.

    A column of the kind "set" stands for a list of choices, and takes any number of its constants.
    """

    key: Key
    kind: Literal["text", "number", "date", "choice", "set"]
    constants: tuple[Any, ...] = ()
    longest: int = 0  # words of a place. A number or a date is known by its first word
    # For each way to read a number or a date, the share of the times when it was the right one of several.
    habits: Mapping[str, float] = field(default_factory=dict)
    holds_dates: bool = False  # as text, in the document's own spelling


@dataclass(frozen=True)
class Table:
    """A list. Each of its items is known by one word, its anchor, to which the item's values are linked."""

    key: Key  # of an item
    anchor: int  # the column whose value the anchor usually begins
    repeats: bool = True  # whether two items may be the same


@dataclass(frozen=True)
class Form:
    columns: tuple[Column, ...]
    tables: tuple[Table, ...]  # an outer one comes before those inside it
    reach: int = 0  # words between an anchor and the farthest value of its item
    apart: frozenset[tuple[int, int]] = frozenset()  # pairs of columns that never share a word
    leftover: float = 1.0  # the odds that a word is in no value, where most words are in one

    @cached_property
    def members(self) -> dict[Key, list[int]]:
        """The columns of each table's items. Those outside all lists are under the empty key."""
        members: dict[Key, list[int]] = {(): []} | {table.key: [] for table in self.tables}
        for number, column in enumerate(self.columns):
            members[owner_of(column.key)].append(number)
        return members

    @cached_property
    def constants(self) -> list[tuple[int, Any]]:
        """Of all the columns, each with its column's number."""
        return [(number, value) for number, column in enumerate(self.columns) for value in column.constants]

    @cached_property
    def spellings(self) -> dict[int, re.Pattern[str]]:
        """Of the constants that are words, by their number."""
        words = {
            number: re.findall(r"[^\W_]+", value)
            for number, (_, value) in enumerate(self.constants)
            if isinstance(value, str)
        }
        return {
            number: re.compile(
                r"(?<!\w)" + r"[\W_]?".join(own) + (r"\b" if len(own[-1]) < 4 else ""), re.IGNORECASE
            )
            for number, own in words.items()
            if own
        }


def owner_of(key: Key) -> Key:
    """The key of the innermost item that it is in."""
    return key[: max((depth for depth, part in enumerate(key, 1) if part is None), default=0)]


def first_of(key: Key) -> tuple[str | int, ...]:
    """The path that it has in each list's first item."""
    return tuple(0 if part is None else part for part in key)


def field_of(path: tuple[str | int | None, ...]) -> tuple[str, ...]:
    """A field is a value outside all lists, or an outermost list with all that it holds."""
    keys = []
    for part in path:
        if not isinstance(part, str):
            break
        keys.append(part)
    return tuple(keys)
