"""The simpler schema that is sent to a model server. Replies are still validated against the original."""

import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from math import inf
from string import punctuation
from typing import Any, TypeVar

from constrain.grammar.expression import ANY_TEXT, Words
from constrain.schema.json_schema import JsonSchema
from constrain.schema.normal_form.normalise import Normaliser
from constrain.schema.normal_form.shapes import ANY_VALUE, Array, Boolean, Null, Number, Object, Shape, String
from constrain.schema.normal_form.terms import AllOf
from constrain.schema.subschema import json_text

_WRAPPER = "value"
_FORMATS = ("date", "date-time", "time", "duration", "email", "hostname", "ipv4", "ipv6", "uuid")
_STRICT_LIMITS = {"properties": 5000, "levels": 10, "enum": 1000, "letters": 120_000}  # OpenAI's
_LONG_ENUM, _LETTERS_OF_A_LONG_ENUM = 250, 15_000
_NOT_IN_STRICT = re.compile(r'["\n\r]')
_NEEDLESS = "-/ _:,@#%&'=<>!;~"  # characters that need no escape outside a class
_CLASSES = {r"\d": "0-9", r"\w": "A-Za-z0-9_", r"\s": r" \t"}

_Branch = TypeVar("_Branch", Array, Object)


class Outbound:
    """A schema rewritten for a server, with `allOf`, `oneOf`, `if` and `$ref`s to other files resolved.

    In the strict form every key is required, and null stands for a key that is left out. A schema that has no
    strict form, or is too large for one, keeps its optional keys. Without `details`, only types and enums are
    sent. Arbitrary keys, tuples, and quotes or line ends in keys or labels have no strict form.
    """

    def __init__(self, source: Normaliser, strict: bool = True, details: bool = True) -> None:
        self._source, self._details, self.is_strict = source, details, strict
        shapes = source.shapes(source.root)
        self._is_wrapped = len(shapes) != 1 or not isinstance(shapes[0], Object)
        self.schema = self._whole()
        if strict and (
            self._cannot_be_strict or any(self._sizes[name] > most for name, most in _STRICT_LIMITS.items())
        ):
            self.is_strict = False
            self.schema = self._whole()

    def wrapped(self, answer: str) -> str:
        return f'{{"{_WRAPPER}": {answer}}}' if self._is_wrapped else answer

    def unwrapped(self, path: tuple[str | int, ...]) -> tuple[str | int, ...]:
        """The path in the answer of a value at this path in the reply."""
        return path[1:] if self._is_wrapped and path[:1] == (_WRAPPER,) else path

    def restored(self, reply: Any) -> Any:
        """A parsed reply without the wrapper, and without the nulls that stand for absent keys."""
        is_wrapped = self._is_wrapped and isinstance(reply, dict) and reply.keys() == {_WRAPPER}
        return self._without_fillers(reply[_WRAPPER] if is_wrapped else reply, self._source.root)

    def _whole(self) -> dict[str, Any]:
        self._names: dict[Shape, str] = {}
        self._definitions: dict[str, Any] = {}
        self._sizes: Counter[str] = Counter()
        self._judges: dict[Shape, JsonSchema] = {}
        self._cannot_be_strict = False
        root = self._source.root
        if self._is_wrapped:
            own = {"properties": {_WRAPPER: self._of(root, 1)}, "required": [_WRAPPER]}
            whole = {"type": "object", **own, "additionalProperties": False}
        else:
            (shape,) = self._source.shapes(root)
            whole = self._container(shape, 1)
        return whole | ({"$defs": self._definitions} if self._definitions else {})

    def _of(self, parts: AllOf, level: int, or_null: bool = False) -> dict[str, Any]:
        shapes = self._source.shapes(parts)
        if shapes == ANY_VALUE:
            self._cannot_be_strict = True
            return {}
        options: list[dict[str, Any]] = []
        for shape in sorted([*shapes, Null()] if or_null else shapes, key=lambda shape: shape == Null()):
            if (option := self._shape(shape, parts, level)) not in options:
                options.append(option)
        return options[0] if len(options) == 1 else {"anyOf": options}

    def _shape(self, shape: Shape, parts: AllOf, level: int) -> dict[str, Any]:
        match shape:
            case Null():
                return {"type": "null"}
            case Boolean():
                is_free = Boolean(not shape.value) in self._source.shapes(parts)
                return {"type": "boolean"} | ({} if is_free else {"enum": [shape.value]})
            case Number():
                return {"type": "integer" if shape.is_integer else "number", **dict(self._number(shape))}
            case String():
                return {"type": "string", **dict(self._string(shape, parts))}
        if shape not in self._names:  # containers go in `$defs`, since they may be recursive
            name = self._names[shape] = f"part{len(self._names) + 1}"
            self._definitions[name] = self._container(shape, level + 1)
        return {"$ref": f"#/$defs/{self._names[shape]}"}

    def _number(self, shape: Number) -> Iterator[tuple[str, Any]]:
        if shape.is_constant and shape.low:
            self._sizes["enum"] += 1
            yield "enum", [_plain(shape.low.value)]
        elif self._details:
            for name, bound in (("Minimum", shape.low), ("Maximum", shape.high)):
                if bound:
                    yield f"exclusive{name}" if bound.exclusive else name.lower(), _plain(bound.value)

    def _string(self, shape: String, parts: AllOf) -> Iterator[tuple[str, Any]]:
        def said(keyword: str) -> Any:
            return None if shape.form is ANY_TEXT else self._source.annotation(parts, keyword)

        if listed := shape.text.words if isinstance(shape.text, Words) else said("enum"):
            self._sizes["enum"] += len(listed)
            texts = [value for value in listed if isinstance(value, str)]
            self._sizes["letters"] += (letters := sum(map(len, texts)))
            is_too_long = len(texts) > _LONG_ENUM and letters > _LETTERS_OF_A_LONG_ENUM
            self._cannot_be_strict |= is_too_long or any(map(_NOT_IN_STRICT.search, texts))
            yield "enum", texts
        elif self._details:
            if said("format") in _FORMATS:
                yield "format", said("format")
            elif pattern := _portable(said("pattern") or ""):
                yield "pattern", pattern
            yield from _counts("Length", shape)

    def _container(self, shape: Shape, level: int) -> dict[str, Any]:
        self._sizes["levels"] = max(self._sizes["levels"], level)
        has_values = self._source.shapes
        if isinstance(shape, Array):
            self._cannot_be_strict |= bool(shape.prefix)
            own: dict[str, Any] = {
                "prefixItems": [self._of(item, level) for item in shape.prefix if has_values(item)]
            }
            own["items"] = self._of(shape.rest, level) if has_values(shape.rest) else None
            counts = _counts("Items", shape) if self._details else ()
            return {"type": "array", **{k: v for k, v in own.items() if v not in (None, [])}, **dict(counts)}
        assert isinstance(shape, Object)
        members = {key: parts for key, parts in shape.members().items() if has_values(parts)}
        self._sizes["properties"] += len(members)
        self._sizes["letters"] += sum(map(len, members))
        self._cannot_be_strict |= any(map(_NOT_IN_STRICT.search, members))
        free = [(value,) for _, value in shape.rules if has_values((value,))]
        others = self._of(free[0], level) if len(free) == 1 else bool(free or not (members or shape.rules))
        self._cannot_be_strict |= others is not False
        return {
            "type": "object",
            "properties": {
                key: self._of(parts, level, self.is_strict and key not in shape.required)
                for key, parts in members.items()
            },
            "required": [key for key in members if self.is_strict or key in shape.required],
            "additionalProperties": others,
        }

    def _without_fillers(self, value: Any, parts: AllOf) -> Any:
        shapes = self._source.shapes(parts)
        if isinstance(value, list):
            array = self._meant([shape for shape in shapes if isinstance(shape, Array)] or [Array()], value)
            return [self._without_fillers(item, array.item(at)) for at, item in enumerate(value)]
        objects = [shape for shape in shapes if isinstance(shape, Object)]
        if not isinstance(value, dict) or not objects:
            return value
        meant = self._meant(
            sorted(objects, key=lambda shape: len(shape.members().keys() ^ value.keys())), value
        )
        optional = meant.members().keys() - set(meant.required)
        return {
            key: self._without_fillers(inner, meant.member(key))
            for key, inner in value.items()
            if inner is not None or key not in optional or Null() in self._source.shapes(meant.member(key))
        }

    def _meant(self, branches: list[_Branch], value: Any) -> _Branch:
        """The first branch that the value fits, in the form in which the server was sent it."""
        for shape in branches if len(branches) > 1 else ():
            if shape not in self._judges and shape in self._names:
                told = self._definitions[self._names[shape]] | {"$defs": self._definitions}
                self._judges[shape] = JsonSchema(told)
            if shape in self._judges and self._judges[shape].objection(json_text(value)) is None:
                return shape
        return branches[0]


def _portable(pattern: str) -> str | None:
    """The pattern in a form that servers accept, or None if it has no such form.

    Servers match a pattern against the whole string, so it must be anchored at both ends. Shorthand classes
    are spelled out, because llama.cpp drops its whole grammar if it meets one.
    """

    def spelled(found: re.Match[str]) -> str:
        part = found[0]
        if part.startswith("["):
            return re.sub(r"\\.", lambda escape: _in_class(escape[0]), part)
        return f"[{_CLASSES[part]}]" if part in _CLASSES else part[1] if part[1] in _NEEDLESS else part

    plain = re.sub(r"\[(?:\\.|[^\]])*\]|\\.", spelled, pattern)
    is_rare = re.search(r"\\[^\Wnrtx]|\(\?[^:]", plain.replace("\\\\", ""))
    return plain if plain.startswith("^") and plain.endswith("$") and not is_rare else None


def _in_class(escape: str) -> str:
    is_mark = escape[1] in punctuation and escape[1] not in "[]\\"
    return f"\\x{ord(escape[1]):02x}" if is_mark else _CLASSES.get(escape, escape)


def _counts(unit: str, shape: String | Array) -> Iterator[tuple[str, int]]:
    if shape.least:
        yield f"min{unit}", shape.least
    if shape.most < inf:
        yield f"max{unit}", int(shape.most)


def _plain(number: Decimal) -> int | float:
    return int(number) if number == number.to_integral_value() else float(number)
