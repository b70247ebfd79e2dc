"""From keywords to shapes. Every asserting keyword is enforced here, or refused by name and path."""

from collections.abc import Callable, Iterable
from decimal import Decimal
from math import inf
from typing import Any

from constrain.errors import ConstraintError
from constrain.grammar.expression import words
from constrain.grammar.numbers import Bound
from constrain.grammar.pattern import strings_matching
from constrain.schema.formats import FORMAT_LENGTHS, FORMAT_PATTERNS, UNSUPPORTED_FORMATS
from constrain.schema.judge import ecma_regex
from constrain.schema.shapes import (
    ANY_VALUE,
    SHAPES_OF_TYPE,
    AllOf,
    Array,
    Boolean,
    Null,
    Number,
    Object,
    Shape,
    Shapes,
    String,
    intersect,
    within_type,
)
from constrain.schema.subschema import SchemaDocument, Subschema, escape

DECIMAL_PLACES = "x-decimal-places"  # our own keyword, for Pydantic's Decimal
REFUSED_KEYWORDS = frozenset(
    {
        *("allOf", "oneOf", "not", "if", "then", "else", "$dynamicRef", "$recursiveRef"),
        *("dependencies", "dependentRequired", "dependentSchemas", "patternProperties"),
        *("propertyNames", "minProperties", "maxProperties", "unevaluatedProperties"),
        *("contains", "minContains", "maxContains", "uniqueItems", "unevaluatedItems"),
        "multipleOf",
    }
)
_TYPING_KEYWORDS = {"type", "enum", "const", "anyOf", "$ref"}
_MOST_PAIRS = 200_000
_MOST_MAGNITUDE = 400


class _BadValueError(Exception):
    """A keyword's value cannot be used. The caller knows the keyword and its path."""


class Normaliser:
    def __init__(self, document: SchemaDocument, generating: bool) -> None:
        """If `generating`, the schema is narrowed to what its author will have meant."""
        self.document = document
        self._portable = generating  # generated text is likely to meet a Python validator next
        self._shapes: dict[Subschema, Shapes | None] = {}  # None while it is being read
        self._unread: list[Subschema] = [document.root]
        self._conflicts: dict[Subschema, str] = {}
        # Also what no value can reach, since a refusal must not depend on luck.
        while self._unread:
            self._read(self._unread.pop())
        self.root: AllOf = (document.root,)
        keywords = set(document.root.contents) if isinstance(document.root.contents, dict) else set()
        if generating and "properties" in keywords and not keywords & _TYPING_KEYWORDS:
            self.root += (Subschema({"type": "object"}, "#"),)  # `properties` with the type left out

    def shapes(self, parts: AllOf) -> Shapes:
        result = self._read(parts[0]) if parts else ANY_VALUE
        for part in parts[1:]:
            try:
                result = _meet(result, self._read(part))
            except _BadValueError as error:
                raise ConstraintError(f"{part.pointer}: {error}") from None
        return result

    def conflict(self, parts: AllOf) -> ConstraintError:
        """Why `parts` has no shapes."""
        for part in parts:
            if part.contents is False:
                return ConstraintError(f"{part.pointer} is false, but a value is required there")
            if keyword := self._conflicts.get(part):
                return part.error(keyword, "no value satisfies it and the keywords beside it")
        places = " and ".join(part.pointer for part in parts)
        return ConstraintError(f"no value satisfies the keywords at both {places}")

    def _read(self, place: Subschema) -> Shapes:
        if place in self._shapes:
            known = self._shapes[place]
            if known is None:
                raise _BadValueError("it leads back to itself without entering an object or array")
            return known
        if isinstance(place.contents, bool):
            return ANY_VALUE if place.contents else ()
        self._shapes[place] = None
        keywords = sorted(place.contents, key=lambda keyword: keyword != "type")
        if "$ref" in keywords and self.document.draft <= 7:  # there, `$ref` replaces its siblings
            keywords = ["$ref"]
        result = ANY_VALUE
        for keyword in keywords:
            try:
                result = _meet(result, self._keyword(place, keyword, place.contents[keyword]))
            except _BadValueError as error:
                raise place.error(keyword, str(error)) from None
            if not result:
                self._conflicts.setdefault(place, keyword)
        self._shapes[place] = result
        return result

    def _keyword(self, place: Subschema, keyword: str, value: Any) -> Shapes:
        if keyword in REFUSED_KEYWORDS and (keyword, value) != ("uniqueItems", False):
            raise _BadValueError("this keyword is not supported")
        reader = _READERS.get(keyword)
        return reader(self, place, value) if reader else ANY_VALUE

    def _child(self, place: Subschema, *path: str | int) -> AllOf:
        child = self.document.child(place, *path)
        self._unread.append(child)
        return () if child.contents is True else (child,)

    def _type(self, place: Subschema, value: Any) -> Shapes:
        names = value if isinstance(value, list) else [value]
        for name in names:
            if name is None:
                raise _BadValueError('the type "null" needs its quotes')
            if not isinstance(name, str) or name not in SHAPES_OF_TYPE:
                raise _BadValueError(f"{name!r} is not one of {', '.join(SHAPES_OF_TYPE)}")
        return tuple(shape for name in names for shape in SHAPES_OF_TYPE[name])

    def _enum(self, place: Subschema, value: Any) -> Shapes:
        options = _expect(value, list, "a list")
        strings = String(words(_text(option) for option in options if isinstance(option, str)))
        others = (
            _constant(option, f"{place.pointer}/enum/{index}")
            for index, option in enumerate(options)
            if not isinstance(option, str)
        )
        return (strings, *others)

    def _any_of(self, place: Subschema, value: Any) -> Shapes:
        indices = range(len(_expect(value, list, "a list of schemas")))
        options = (self._read(self.document.child(place, "anyOf", index)) for index in indices)
        return tuple(shape for option in options for shape in option)

    def _reference(self, place: Subschema, value: Any) -> Shapes:
        _expect(value, str, "a string")
        return self._read(self.document.target(place))

    def _pattern(self, place: Subschema, value: Any) -> Shapes:
        try:
            form = strings_matching(_text(_expect(value, str, "a string")), self._portable)
            ecma_regex(value)  # the judge must be able to check it too
        except ValueError as error:
            raise _BadValueError(str(error)) from None
        return within_type(String(form))

    def _format(self, place: Subschema, value: Any) -> Shapes:
        if _expect(value, str, "a string") in UNSUPPORTED_FORMATS:
            raise _BadValueError(f"the format {value!r} is not supported")
        if value not in FORMAT_PATTERNS:
            return ANY_VALUE
        form = strings_matching(f"^(?:{FORMAT_PATTERNS[value]})$")
        return within_type(String(form, most=FORMAT_LENGTHS.get(value, inf)))

    def _properties(self, place: Subschema, value: Any) -> Shapes:
        keys = _expect(value, dict, "an object")
        declared = tuple((_text(key), self._child(place, "properties", key)) for key in keys)
        return within_type(Object(declared))

    def _additional_properties(self, place: Subschema, value: Any) -> Shapes:
        keys = place.contents.get("properties")
        exempt = tuple((key, ()) for key in keys) if isinstance(keys, dict) else ()
        return within_type(Object(exempt, self._child(place, "additionalProperties")))

    def _required(self, place: Subschema, value: Any) -> Shapes:
        keys = [_expect(key, str, "a list of keys") for key in _expect(value, list, "a list of keys")]
        return within_type(Object(required=tuple(map(_text, keys))))

    def _prefix(self, place: Subschema, keyword: str) -> tuple[AllOf, ...]:
        indices = range(len(_expect(place.contents[keyword], list, "a list of schemas")))
        return tuple(self._child(place, keyword, index) for index in indices)

    def _items(self, place: Subschema, value: Any) -> Shapes:
        if isinstance(value, list):
            more = "additionalItems" in place.contents
            rest = self._child(place, "additionalItems") if more else ()
            return within_type(Array(self._prefix(place, "items"), rest))
        prefix = place.contents.get("prefixItems")
        exempt = len(prefix) if isinstance(prefix, list) and self.document.draft == 2020 else 0
        return within_type(Array(((),) * exempt, self._child(place, "items")))


def _meet(left: Shapes, right: Shapes) -> Shapes:
    if right is ANY_VALUE:
        return left
    if min(len(left), len(right)) > len(ANY_VALUE) and len(left) * len(right) > _MOST_PAIRS:
        raise _BadValueError(f"it combines more than {_MOST_PAIRS:,} pairs of alternatives")
    return intersect(left, right)


def _expect(value: Any, kind: type, description: str) -> Any:
    if not isinstance(value, kind):
        raise _BadValueError(f"must be {description}, not {value!r}")
    return value


def _text(value: str) -> str:
    if any("\ud800" <= character <= "\udfff" for character in value):
        raise _BadValueError(f"{value!r} holds a lone surrogate, which UTF-8 cannot write")
    return value


def _decimal(value: Any) -> Decimal:
    if isinstance(value, bool) or not isinstance(value, int | Decimal):
        raise _BadValueError(f"must be a number, not {value!r}")
    number = Decimal(value)
    if not number.is_finite() or abs(number.adjusted()) > _MOST_MAGNITUDE:
        raise _BadValueError(f"{number} is not within {_MOST_MAGNITUDE} powers of ten of 1")
    return number


def _count(value: Any) -> int:
    if _decimal(value) < 0 or value != int(value):
        raise _BadValueError(f"must be a whole number from 0 up, not {value}")
    return min(int(value), 2**62)


def _constant(value: Any, pointer: str) -> Shape:
    def parts(pairs: Iterable[tuple[Any, Any]]) -> tuple[AllOf, ...]:
        return tuple((Subschema({"const": v}, f"{pointer}/{escape(str(k))}"),) for k, v in pairs)

    if value is None:
        return Null()
    if isinstance(value, bool):
        return Boolean(value)
    if isinstance(value, str):
        return String(words([_text(value)]))
    if isinstance(value, list):
        return Array(parts(enumerate(value)), (), len(value), len(value))
    if isinstance(value, dict):
        properties = tuple(zip(map(_text, value), parts(value.items()), strict=True))
        return Object(properties, (Subschema(False, pointer),), tuple(value))
    return Number(Bound(_decimal(value)), Bound(_decimal(value)))


_Reader = Callable[[Normaliser, Subschema, Any], Shapes]


def _bound(side: str, exclusive: str | None = None) -> _Reader:
    """A reader for a number bound. `exclusive` names draft 4's flag; without it the bound is open."""

    def read(_: Normaliser, place: Subschema, value: Any) -> Shapes:
        if exclusive is None and isinstance(value, bool):
            return ANY_VALUE  # the flag, which the bound beside it reads
        bound = Bound(_decimal(value), exclusive is None or place.contents.get(exclusive) is True)
        return within_type(Number(low=bound) if side == "low" else Number(high=bound))

    return read


def _counted(shape: Callable[[int], Shape]) -> _Reader:
    return lambda _, __, value: within_type(shape(_count(value)))


_READERS: dict[str, _Reader] = {
    "type": Normaliser._type,
    "enum": Normaliser._enum,
    "const": lambda _, place, value: (_constant(value, f"{place.pointer}/const"),),
    "anyOf": Normaliser._any_of,
    "$ref": Normaliser._reference,
    "minimum": _bound("low", "exclusiveMinimum"),
    "maximum": _bound("high", "exclusiveMaximum"),
    "exclusiveMinimum": _bound("low"),
    "exclusiveMaximum": _bound("high"),
    DECIMAL_PLACES: _counted(lambda n: Number(places=n)),
    "minLength": _counted(lambda n: String(least=n)),
    "maxLength": _counted(lambda n: String(most=n)),
    "pattern": Normaliser._pattern,
    "format": Normaliser._format,
    "prefixItems": lambda self, place, _: within_type(Array(self._prefix(place, "prefixItems"))),
    "items": Normaliser._items,
    "minItems": _counted(lambda n: Array(least=n)),
    "maxItems": _counted(lambda n: Array(most=n)),
    "properties": Normaliser._properties,
    "additionalProperties": Normaliser._additional_properties,
    "required": Normaliser._required,
}
ENFORCED_KEYWORDS = frozenset(_READERS)
