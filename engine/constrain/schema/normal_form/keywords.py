"""What each keyword asserts, as a term."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from fractions import Fraction
from math import inf
from typing import Any, Protocol

from constrain.ecma import ecma_regex
from constrain.grammar.expression import ANY_TEXT, Expr, complement, either
from constrain.grammar.numbers import Bound
from constrain.grammar.pattern import strings_matching
from constrain.schema.limits import MOST_MAGNITUDE
from constrain.schema.normal_form.constants import one_of_values
from constrain.schema.normal_form.formats import FORMATS
from constrain.schema.normal_form.shapes import (
    WHOLE_KIND,
    Array,
    Boolean,
    Contains,
    Keys,
    Kind,
    Leaf,
    Null,
    Number,
    Object,
    Shape,
    Shapes,
    String,
    within_kind,
)
from constrain.schema.normal_form.terms import (
    TRUE,
    AllOf,
    Between,
    Conditional,
    Either,
    Every,
    ExactlyOne,
    KeysAre,
    Term,
    joined,
)
from constrain.schema.subschema import SchemaDocument, Subschema

DECIMAL_PLACES = "x-decimal-places"  # our own keyword, for Pydantic's Decimal

_TYPES: dict[str, tuple[Kind, Shapes]] = {
    "null": (Null, WHOLE_KIND[Null]),
    "boolean": (Boolean, WHOLE_KIND[Boolean]),
    "integer": (Number, (Number(step=Fraction(1)),)),
    "number": (Number, WHOLE_KIND[Number]),
    "string": (String, WHOLE_KIND[String]),
    "array": (Array, WHOLE_KIND[Array]),
    "object": (Object, WHOLE_KIND[Object]),
}


class BadValueError(Exception):
    """A keyword's value cannot be used. The caller adds the keyword and its path to the message."""


class KeywordContext(Protocol):
    """One keyword of one subschema."""

    document: SchemaDocument
    subschema: Subschema
    keyword: str
    value: Any
    portable: bool  # strings must also match a pattern as Python's `re` reads it

    def inside(self, *path: str | int) -> Term:
        """The term of a child schema that describes an item, a property or a key."""

    def beside(self, child: Subschema) -> Term:
        """The term of a child schema that describes the same value, as under `allOf` or `$ref`."""


def of_type(*names: str) -> Leaf:
    return Leaf(dict(entry for name, entry in _TYPES.items() if name in names))


def has_key(key: str) -> Term:
    return Leaf({Object: (Object(required=(_text(key),)),)})


def key_pattern(pattern: str) -> Expr:
    return _regular(pattern, portable=False)


def _type(context: KeywordContext) -> Term:
    names = context.value if isinstance(context.value, list) else [context.value]
    for name in names:
        if name is None:
            raise BadValueError('the type "null" needs its quotes')
        if not isinstance(name, str) or name not in _TYPES:
            raise BadValueError(f"{name!r} is not one of {', '.join(_TYPES)}")
    return of_type(*names)


def _values(values: list[Any]) -> Term:
    todo = list(values)
    for value in todo:
        if isinstance(value, dict | list):
            todo += [*value, *value.values()] if isinstance(value, dict) else value
        elif isinstance(value, str):
            _text(value)
        elif not (value is None or isinstance(value, bool)):
            _decimal(value)
    return one_of_values(values)


def _branch(context: KeywordContext, *path: str | int) -> Term:
    return context.beside(context.document.child(context.subschema, *path))


def _options(context: KeywordContext) -> tuple[Term, ...]:
    indices = range(len(_expect(context.value, list, "a list of schemas")))
    return tuple(_branch(context, context.keyword, index) for index in indices)


def _if(context: KeywordContext) -> Term:
    branches = (
        _branch(context, key) if key in context.subschema.contents else TRUE for key in ("if", "then", "else")
    )
    return Conditional(*branches)


def _dependencies(context: KeywordContext) -> Term:
    def consequence(key: str, value: Any) -> Term:
        if context.keyword == "dependentSchemas" or (
            context.keyword == "dependencies" and type(value) is not list
        ):
            return _branch(context, context.keyword, key)
        return _required(value)

    pairs = _expect(context.value, dict, "an object").items()
    return Every(tuple(Conditional(has_key(key), consequence(key, value), TRUE) for key, value in pairs))


def _reference(context: KeywordContext) -> Term:
    _expect(context.value, str, "a string")
    if context.keyword == "$recursiveRef" and context.value != "#":
        raise BadValueError('it can only be "#"; use $ref')
    find = context.document.target if context.keyword == "$ref" else context.document.dynamic_target
    return context.beside(find(context.subschema, context.keyword))


def _bound(side: str, flag: str | None = None) -> Callable[[KeywordContext], Term]:
    """A reader for a number bound.

    `flag` names the draft 4 boolean that can make the bound exclusive. Without a `flag`, the bound is always
    exclusive.
    """

    def read(context: KeywordContext) -> Term:
        if flag is None and isinstance(context.value, bool):
            return TRUE  # draft 4's boolean; `minimum` or `maximum` reads it
        bound = Bound(_decimal(context.value), flag is None or context.subschema.contents.get(flag) is True)
        return within_kind(Number(low=bound) if side == "low" else Number(high=bound))

    return read


def _multiple_of(context: KeywordContext) -> Term:
    if _decimal(context.value) <= 0:
        raise BadValueError(f"must be above 0, not {context.value}")
    return within_kind(Number(step=Fraction(context.value)))


def _counted(shape: Callable[[int], Shape]) -> Callable[[KeywordContext], Term]:
    return lambda context: within_kind(shape(_count(context.value)))


def _regular(pattern: Any, portable: bool) -> Expr:
    try:
        form = strings_matching(_text(_expect(pattern, str, "a string")), portable)
        ecma_regex(pattern)  # the validator must be able to check it too
    except ValueError as error:
        raise BadValueError(str(error)) from None
    return form


def _pattern(context: KeywordContext) -> Term:
    narrow, exact = _regular(context.value, context.portable), _regular(context.value, False)
    term = within_kind(String(exact))
    return term if narrow is exact else Between(within_kind(String(narrow)), term)


def _format(context: KeywordContext) -> Term:
    known = FORMATS.get(_expect(context.value, str, "a string"))
    if known is None:
        return TRUE
    narrow = String(strings_matching(f"^(?:{known.narrow})$"), most=known.longest)
    return Between(within_kind(narrow), within_kind(String(strings_matching(known.wide))))


def _inner_terms(context: KeywordContext, *path: str | int) -> AllOf:
    return joined((), (context.inside(*path),))


def _prefix(context: KeywordContext) -> tuple[AllOf, ...]:
    indices = range(len(_expect(context.value, list, "a list of schemas")))
    return tuple(_inner_terms(context, context.keyword, index) for index in indices)


def _items(context: KeywordContext) -> Term:
    contents = context.subschema.contents
    if isinstance(context.value, list):
        rest = _inner_terms(context, "additionalItems") if "additionalItems" in contents else ()
        return within_kind(Array(_prefix(context), rest))
    prefix = contents.get("prefixItems")
    exempt = len(prefix) if isinstance(prefix, list) and context.document.draft == 2020 else 0
    return within_kind(Array(((),) * exempt, _inner_terms(context, "items")))


def _contains(context: KeywordContext) -> Term:
    contents = context.subschema.contents
    least = _count(contents.get("minContains", 1))
    most = _count(contents["maxContains"]) if "maxContains" in contents else inf
    return within_kind(Array(contains=(Contains(context.inside("contains"), least, most),)))


def _unique_items(context: KeywordContext) -> Term:
    if not _expect(context.value, bool, "true or false"):
        return TRUE
    return Between(within_kind(Array(unique=True)), TRUE)


def _properties(context: KeywordContext) -> Term:
    keys = _expect(context.value, dict, "an object")
    return within_kind(Object(tuple((_text(key), _inner_terms(context, "properties", key)) for key in keys)))


def _key_rules(rules: Iterator[tuple[Keys, Term]]) -> Term:
    return within_kind(Object(rules=tuple((keys, value) for keys, value in rules if value is not TRUE)))


def _pattern_properties(context: KeywordContext) -> Term:
    patterns = _expect(context.value, dict, "an object")
    return _key_rules((Keys(key_pattern(p)), context.inside("patternProperties", p)) for p in patterns)


def _additional_properties(context: KeywordContext) -> Term:
    names, patterns = (
        context.subschema.contents.get(keyword) for keyword in ("properties", "patternProperties")
    )
    form = complement(either(map(key_pattern, patterns))) if isinstance(patterns, dict) else ANY_TEXT
    keys = Keys(form, frozenset(names if isinstance(names, dict) else ()))
    return _key_rules(iter([(keys, context.inside("additionalProperties"))]))


def _required(value: Any) -> Term:
    keys = [_expect(key, str, "a list of keys") for key in _expect(value, list, "a list of keys")]
    return within_kind(Object(required=tuple(dict.fromkeys(map(_text, keys)))))


def _expect(value: Any, kind: type, description: str) -> Any:
    if not isinstance(value, kind):
        raise BadValueError(f"must be {description}, not {value!r}")
    return value


def _text(value: str) -> str:
    if not value.isascii() and any("\ud800" <= character <= "\udfff" for character in value):
        raise BadValueError(f"{value!r} holds a lone surrogate, which UTF-8 cannot write")
    return value


def _decimal(value: Any) -> Decimal:
    if isinstance(value, bool) or not isinstance(value, int | Decimal):
        raise BadValueError(f"must be a number, not {value!r}")
    number = Decimal(value)
    if not number.is_finite() or abs(number.adjusted()) > MOST_MAGNITUDE:
        raise BadValueError(f"{number} is not within {MOST_MAGNITUDE} powers of ten of 1")
    if len(number.as_tuple().digits) > MOST_MAGNITUDE + 1:
        raise BadValueError(f"it has more than {MOST_MAGNITUDE} digits")
    return number


def _count(value: Any) -> int:
    if _decimal(value) < 0 or value != int(value):
        raise BadValueError(f"must be a whole number from 0 up, not {value}")
    return min(int(value), 2**62)


READERS: dict[str, Callable[[KeywordContext], Term]] = {
    "type": _type,
    "enum": lambda context: _values(_expect(context.value, list, "a list")),
    "const": lambda context: _values([context.value]),
    "allOf": lambda context: Every(_options(context)),
    "anyOf": lambda context: Either(_options(context)),
    "oneOf": lambda context: ExactlyOne(_options(context)),
    "not": lambda context: _branch(context, "not").negation,
    "if": _if,
    "$ref": _reference,
    "$dynamicRef": _reference,
    "$recursiveRef": _reference,
    "minimum": _bound("low", "exclusiveMinimum"),
    "maximum": _bound("high", "exclusiveMaximum"),
    "exclusiveMinimum": _bound("low"),
    "exclusiveMaximum": _bound("high"),
    "multipleOf": _multiple_of,
    DECIMAL_PLACES: _counted(lambda n: Number(step=Fraction(1, 10 ** min(n, MOST_MAGNITUDE)))),
    "minLength": _counted(lambda n: String(least=n)),
    "maxLength": _counted(lambda n: String(most=n)),
    "pattern": _pattern,
    "format": _format,
    "prefixItems": lambda context: within_kind(Array(_prefix(context))),
    "items": _items,
    "minItems": _counted(lambda n: Array(least=n)),
    "maxItems": _counted(lambda n: Array(most=n)),
    "contains": _contains,
    "uniqueItems": _unique_items,
    "properties": _properties,
    "patternProperties": _pattern_properties,
    "additionalProperties": _additional_properties,
    "propertyNames": lambda context: KeysAre(context.inside("propertyNames")),
    "required": lambda context: _required(context.value),
    "minProperties": _counted(lambda n: Object(least=n)),
    "maxProperties": _counted(lambda n: Object(most=n)),
    "dependencies": _dependencies,
    "dependentRequired": _dependencies,
    "dependentSchemas": _dependencies,
}
# Each of these is read by the keyword that it maps to, and means nothing without that keyword.
COMPANIONS = {
    "then": "if",
    "else": "if",
    "additionalItems": "items",
    "minContains": "contains",
    "maxContains": "contains",
}
UNEVALUATED = ("unevaluatedItems", "unevaluatedProperties")
KEYWORDS = frozenset({*READERS, *COMPANIONS, *UNEVALUATED})
