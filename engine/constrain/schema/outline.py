"""A schema as a short list of fields, and an answer as the model should write it.

Small models echo a raw JSON Schema back, so the prompt has this list in its place.
"""

import json
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from typing import Any

from constrain.grammar.expression import Words
from constrain.schema.normal_form.normalise import Normaliser
from constrain.schema.normal_form.shapes import ANY_VALUE, Array, Boolean, Null, Number, Object, Shape, String
from constrain.schema.normal_form.terms import AllOf
from constrain.schema.verbatim import VERBATIM

_MOST_OPTIONS = 60  # values of an enum that are listed; the mask still allows them all
_MOST_LISTED = 300  # fields; after this many, nested fields are no longer listed
_FORMAT_NAMES = {
    "date": "date as YYYY-MM-DD",
    "date-time": "date and time as YYYY-MM-DDTHH:MM:SSZ",
    "time": "time as HH:MM:SSZ",
    "iban": "IBAN",
    "vat": "VAT number",
    "phone": "phone number",
    "currency": "three-letter currency code",
}


class Outline:
    def __init__(self, schema: Normaliser, root: AllOf | None = None) -> None:
        self._schema = schema
        self._root = schema.root if root is None else root
        self._shapes = cache(schema.shapes)

    @property
    def is_object(self) -> bool:
        return all(isinstance(shape, Object) and shape.members() for shape in self._shapes(self._root))

    @property
    def kind(self) -> str:
        return self._kind(self._root)

    @property
    def description(self) -> str:
        return self._annotation(self._root, "description")

    def fields(self) -> list[str]:
        lines: list[str] = []

        def add(place: AllOf, indent: str, above: frozenset[Object]) -> None:
            objects = [shape for shape in self._objects(place, set()) if shape not in above]
            members: dict[str, list[AllOf]] = {}
            for shape in objects:
                for key, inner in shape.members().items():
                    members.setdefault(key, []).append(inner)
            for key, places in members.items():
                if kind := self._kind(*places):
                    description = self._annotation(places[0], "description")
                    lines.append(f"{indent}- {key} ({kind}){': ' if description else ''}{description}")
                    if len(lines) < _MOST_LISTED:
                        add(places[0], indent + "  ", above | {*objects})

        add(self._root, "", frozenset())
        return lines

    def answer(self, data: Any, place: AllOf | None = None) -> str:
        """`data` in the fixed layout: keys in the schema's order, and plain decimals."""
        shapes = self._shapes(self._root if place is None else place)
        if isinstance(data, dict):
            options = [shape.members() for shape in shapes if isinstance(shape, Object)]
            members = max(options, key=lambda keys: len(keys.keys() & data.keys()), default={})
            keys = [key for key in {**members, **data} if key in data]
            pairs = (
                f"{self.answer(key, ())}: {self.answer(data[key], members.get(key, ()))}" for key in keys
            )
            return "{" + ", ".join(pairs) + "}"
        if isinstance(data, list):
            array = next((shape for shape in shapes if isinstance(shape, Array)), Array())
            return "[" + ", ".join(self.answer(item, array.item(i)) for i, item in enumerate(data)) + "]"
        return f"{data:f}" if isinstance(data, Decimal) else json.dumps(data, ensure_ascii=False)

    def _objects(self, place: AllOf, seen: set[AllOf]) -> Iterator[Object]:
        """The objects that the schema allows at `place`, including those inside lists and maps."""
        if place in seen:
            return
        seen.add(place)
        for shape in self._shapes(place):
            if isinstance(shape, Object):
                if shape.members():
                    yield shape
                else:
                    yield from (inner for _, value in shape.rules for inner in self._objects((value,), seen))
            elif isinstance(shape, Array):
                for item in (*shape.prefix, shape.rest):
                    yield from self._objects(item, seen)

    def _kind(self, *places: AllOf, nested: bool = False) -> str:
        names: list[str] = []
        for place in places:
            shapes = self._shapes(place)
            if shapes == ANY_VALUE:
                return "any value"
            names += (self._name(shape, place, nested) for shape in sorted(shapes, key=lambda s: s == Null()))
        return " or ".join(_listed(list(dict.fromkeys(names))))

    def _name(self, shape: Shape, place: AllOf, nested: bool) -> str:
        match shape:
            case String(text=Words(words=options)):
                return ", ".join(_listed([json.dumps(option, ensure_ascii=False) for option in options]))
            case String():
                form = self._annotation(place, "format") or self._annotation(place, "x-format")
                is_written = self._schema.annotation(place, VERBATIM) is False
                return _FORMAT_NAMES.get(form, form) or ("text in your own words" if is_written else "string")
            case Number(low=low, high=high) if low and low == high:
                return f"{low.value:f}"
            case Number():
                return "integer" if shape.is_integer else "number"
            case Array() if shape.prefix and not nested:
                return f"list: {'; '.join(self._kind(item, nested=True) for item in shape.prefix)}"
            case Array():
                items = "" if nested else self._kind(shape.rest, nested=True)
                return f"list of {items}" if items else "list"
        return {Null: "null", Boolean: "boolean", Object: "object"}[type(shape)]

    def _annotation(self, place: AllOf, keyword: str) -> str:
        text = self._schema.annotation(place, keyword)
        return " ".join(text.split()) if isinstance(text, str) else ""


def _listed(names: list[str]) -> list[str]:
    return names if len(names) <= _MOST_OPTIONS else [*names[:_MOST_OPTIONS], "..."]
