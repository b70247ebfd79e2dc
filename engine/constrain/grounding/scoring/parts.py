"""A schema as a tree of parts, each with the way in which its value is decided."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from math import inf
from typing import Literal

from constrain.grammar.expression import Words
from constrain.grounding.labels import words_of
from constrain.grounding.respelling import date_forms
from constrain.schema.normal_form.shapes import ANY_VALUE, Array, Boolean, Null, Number, Object, Shape, String
from constrain.schema.verbatim import Site

_MOST_LISTED = 100  # values of an enum that are scored one by one
_MOST_PARTS = 1000  # shared definitions can multiply a small schema's parts without bound

FieldPath = tuple[str | None, ...]  # None for any item of a list


class Kind(StrEnum):
    TEXT = auto()
    NUMBER = auto()
    DATE = auto()
    LISTED = auto()  # an enum or a boolean
    WRITTEN = auto()  # the scorer decides only whether there is a value, and the model writes it
    OBJECT = auto()
    LIST = auto()


COPIED = (Kind.TEXT, Kind.NUMBER, Kind.DATE)


@dataclass(eq=False)
class Part:
    path: FieldPath
    site: Site
    absence: Literal["null", "left out"] | None  # how it is written if the document does not give it
    kind: Kind = Kind.WRITTEN
    listed: list[bytes] = field(default_factory=list)  # as JSON
    members: list["Part"] = field(default_factory=list)  # of a list, its item
    least: int = 0  # items
    most: float = inf
    is_unique: bool = False

    @property
    def key(self) -> str:
        """For an item of a list, the list's key."""
        return next((key for key in reversed(self.path) if key is not None), "")

    @property
    def name(self) -> list[str]:
        """The words of its keys, from the innermost list on."""
        keys = self.path[-self.path[::-1].index(None) :] if None in self.path else self.path
        return words_of(self.key if self.path[-1:] == (None,) else " ".join(filter(None, keys)))

    def outside_lists(self) -> Iterator["Part"]:
        """The values and the lists in it, down through its objects."""
        if self.kind is Kind.OBJECT:
            yield from (inner for member in self.members for inner in member.outside_lists())
        else:
            yield self

    @property
    def anchor(self) -> "Part | None":
        """Of a list's item: the value that is found first, and that locates the others."""
        if self.kind is Kind.LISTED:
            return self if all(value.startswith(b'"') for value in self.listed) else None
        copied = (part for part in self.outside_lists() if part.kind in COPIED)
        return min(copied, key=lambda part: (part.kind is not Kind.TEXT, bool(part.absence)), default=None)


def parts_of(root: Site) -> Part:
    """Whatever has no plain form, such as a union of objects, a map or a recursion, is WRITTEN as a whole."""
    count = 0

    def part_at(site: Site, path: FieldPath, is_required: bool, above: frozenset[Site]) -> Part:
        nonlocal count
        count += 1
        meant = _meant(site.shapes)
        shapes = [shape for shape in meant if not isinstance(shape, Null)]
        part = Part(path, site, "null" if len(shapes) < len(meant) else None if is_required else "left out")
        match shapes if site not in above and count <= _MOST_PARTS else None:
            case [Object(clauses=(), least=0) as shape] if shape.most == inf and _is_closed(shape, site):
                sites = {key: site.child(key) for key in shape.members() if site.child(key).shapes}
                part.kind, part.members = (
                    Kind.OBJECT,
                    [
                        part_at(one, (*path, key), key in shape.required, above | {site})
                        for key, one in sites.items()
                    ],
                )
            case [Array(prefix=(), contains=()) as shape]:
                item = part_at(site.child(0), (*path, None), True, above | {site})
                if item.anchor:
                    part.kind, part.members = Kind.LIST, [item]
                    part.least, part.most, part.is_unique = shape.least, shape.most, shape.unique
            case [_, *_]:
                part.kind, part.listed = _scalar_kind(site, shapes)
        return part

    return part_at(root, (), True, frozenset())


def _meant(shapes: list[Shape]) -> list[Shape]:
    """`properties` without a `type` allows any number or string too, but its author means an object."""
    described = [shape for shape in shapes if shape not in ANY_VALUE]
    is_untyped = len(described) == 1 and len(shapes) == len(ANY_VALUE)
    return described if is_untyped and isinstance(described[0], Object | Array) else shapes


def _is_closed(shape: Object, site: Site) -> bool:
    return bool(shape.members()) and not any(site.allows(value) for _, value in shape.rules)


def _scalar_kind(site: Site, shapes: Sequence[Shape]) -> tuple[Kind, list[bytes]]:
    values = [_constants(shape) for shape in shapes]
    if all(values) and not site.mark and sum(map(len, values)) <= _MOST_LISTED:
        return Kind.LISTED, [value.encode(errors="backslashreplace") for some in values for value in some]
    # Pydantic lets a Decimal be a number, or a string with a pattern.
    if site.copied == {Number} and all(isinstance(shape, Number | String) for shape in shapes):
        return (Kind.WRITTEN if any(values) and not site.mark else Kind.NUMBER), []
    if String in site.copied and all(isinstance(shape, String) for shape in shapes):
        if any(values) and not site.mark:
            return Kind.WRITTEN, []
        is_date = site.is_date or all(isinstance(one, String) and any(date_forms(one)) for one in shapes)
        return (Kind.DATE if is_date else Kind.TEXT), []
    return Kind.WRITTEN, []


def _constants(shape: Shape) -> list[str]:
    """As JSON. Empty if the shape does not list its values."""
    match shape:
        case String(text=Words(words=words)):
            return [json.dumps(word, ensure_ascii=False) for word in words]
        case Boolean(value=value):
            return [json.dumps(value)]
        case Number(low=low) if low and shape.is_constant:
            return [f"{low.value:f}"]
    return []
