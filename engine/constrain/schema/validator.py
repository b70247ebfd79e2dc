"""The independent validator. It shares no code with the automaton, so a fault there shows here."""

import json
from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

import jsonschema
from jsonschema.exceptions import ValidationError, best_match
from referencing import Registry
from referencing.jsonschema import lookup_recursive_ref

from constrain.ecma import ecma_regex
from constrain.schema.files import unique_members
from constrain.schema.subschema import SPECIFICATIONS, SchemaDocument, escape

_STOCK = {
    4: jsonschema.Draft4Validator,
    6: jsonschema.Draft6Validator,
    7: jsonschema.Draft7Validator,
    2019: jsonschema.Draft201909Validator,
    2020: jsonschema.Draft202012Validator,
}
_LATEST = jsonschema.Draft202012Validator
_Errors = Iterator[ValidationError]


class Objection(NamedTuple):
    keyword: str
    message: str


class _NoOptionError(ValidationError):
    first_errors: Iterable[ValidationError] = ()  # the first error of each option, computed only if asked for

    def nearest(self) -> ValidationError | None:
        """The most useful error: that of the only option with the value's type, if there is one."""
        errors = list(self.first_errors)
        fitting = [error for error in errors if error.validator != "type" or error.path]
        return fitting[0] if len(fitting) == 1 else errors[0] if errors and not fitting else None


class SchemaValidator:
    """`jsonschema` with exact decimals, ECMA-262 patterns, format checks, and no network access.

    A keyword from another draft is enforced too, since the schema's author meant it to be.
    """

    def __init__(self, document: SchemaDocument) -> None:
        self._draft = document.draft
        self._specification = SPECIFICATIONS[self._draft]
        self._verdicts: dict[tuple[int, int], bool] = {}
        keywords = {
            **_LATEST.VALIDATORS,
            "dependencies": _STOCK[7].VALIDATORS["dependencies"],
            "$recursiveRef": _STOCK[2019].VALIDATORS["$recursiveRef"],
            "anyOf": self._any_of,
            "oneOf": self._one_of,
            "pattern": _pattern,
            "multipleOf": _multiple_of,
            "items": self._items,
            "additionalItems": lambda *_: None,  # `_items` checks it
            "uniqueItems": _unique_items,
            "patternProperties": _pattern_properties,
            "additionalProperties": _additional_properties,
            "unevaluatedItems": self._unevaluated(list),
            "unevaluatedProperties": self._unevaluated(dict),
            **_bound("minimum", "exclusiveMinimum"),
            **_bound("maximum", "exclusiveMaximum"),
        }
        stock = _STOCK[self._draft]
        # Not a method: the collector cannot see into the checker's map, so a cycle through it would leak.
        types = stock.TYPE_CHECKER.redefine("integer", partial(_is_integer, self._draft))
        validator = jsonschema.validators.extend(stock, keywords, type_checker=types)  # type: ignore[no-untyped-call]
        registry: Registry[Any] = Registry().with_resources(
            (uri, self._specification.create_resource(_without_dialects(schema)))
            for uri, schema in document.files.items()
        )
        root = {"$ref": document.uri} if document.uri else registry.contents("")
        self._validator = validator(root, registry=registry, format_checker=_LATEST.FORMAT_CHECKER)

    def objection(self, text: str | bytes) -> str | None:
        """Why this JSON text is not valid, or None if it is."""
        try:
            failure = self.failure(text)
        except ValueError as cause:
            return f"not JSON: {cause}"
        return failure.message if failure else None

    def failure(self, text: str | bytes) -> Objection | None:
        """The keyword that the text breaks, or None. Raises ValueError if the text is not JSON."""
        self._verdicts.clear()
        try:
            data = json.loads(
                text, parse_float=Decimal, parse_constant=_no_constant, object_pairs_hook=unique_members
            )
            error, path = best_match(self._validator.iter_errors(data)), []
            while error is not None:
                path += error.absolute_path
                inner = error.nearest() if isinstance(error, _NoOptionError) else None
                if inner is None:
                    pointer = "".join(f"/{escape(str(key))}" for key in path)
                    return Objection(str(error.validator), f"#{pointer}: {error.message}")
                error = inner
        except RecursionError:
            return Objection("", "it is nested too deeply to check")
        return None

    def _fits(self, validator: Any, value: Any, schema: Any) -> bool:
        # Without this cache, options that share a recursive part would check it 2^depth times.
        key = (id(schema), id(value))
        if key not in self._verdicts:
            self._verdicts[key] = next(validator.descend(value, schema), None) is None
        return self._verdicts[key]

    def _any_of(self, validator: Any, options: Any, value: Any, schema: Any) -> _Errors:
        for option in options:
            if self._fits(validator, value, option):
                return
        error = _NoOptionError("the value fits none of the anyOf options")
        error.first_errors = (next(validator.descend(value, option)) for option in options)
        yield error

    def _one_of(self, validator: Any, options: Any, value: Any, schema: Any) -> _Errors:
        fitting = sum(self._fits(validator, value, option) for option in options)
        if fitting != 1:
            yield ValidationError(f"the value fits {fitting or 'none'} of the oneOf options")

    def _item_schemas(self, schema: Any) -> tuple[list[Any], Any]:
        """The schemas of the first items, and the schema of the rest or None."""
        items = schema.get("items")
        if isinstance(items, list):
            return items, schema.get("additionalItems")
        return [True] * len(schema.get("prefixItems", ()) if self._draft == 2020 else ()), items

    def _items(self, validator: Any, items: Any, value: Any, schema: Any) -> _Errors:
        prefix, rest = self._item_schemas(schema)
        for index, item in enumerate(value if isinstance(value, list) else ()):
            if index < len(prefix) or rest is not None:
                yield from validator.descend(item, prefix[index] if index < len(prefix) else rest, path=index)

    def _unevaluated(self, kind: type[Any]) -> Any:
        def check(validator: Any, rest: Any, value: Any, schema: Any) -> _Errors:
            if type(value) is kind:
                others = {key: inner for key, inner in schema.items() if key != _UNEVALUATED[kind]}
                evaluated = set(self._evaluated(validator, value, others))
                for key in _keys(value):
                    if key not in evaluated:
                        yield from validator.descend(value[key], rest, path=key)

        return check

    def _evaluated(self, validator: Any, value: Any, schema: Any) -> Iterator[Any]:
        """The keys or indices of `value` that `schema` evaluates. `value` must satisfy `schema`."""
        if isinstance(schema, bool):
            return
        resolver = validator._resolver  # jsonschema has no public way to follow a reference
        for keyword in ("$ref", "$dynamicRef", "$recursiveRef"):
            if keyword in schema:
                recursive = keyword == "$recursiveRef"
                found = lookup_recursive_ref(resolver) if recursive else resolver.lookup(schema[keyword])
                yield from self._evaluated(validator.evolve(_resolver=found.resolver), value, found.contents)
        if "$ref" in schema and self._draft <= 7:
            return
        yield from self._looked_at(validator, value, schema)
        branches = [inner for keyword in ("allOf", "anyOf", "oneOf") for inner in schema.get(keyword, ())]
        if "if" in schema:
            met = self._fits(validator, value, schema["if"])
            branches += [schema["if"], schema.get("then" if met else "else", True)]
        for keyword in ("dependentSchemas", "dependencies") if isinstance(value, dict) else ():
            branches += [inner for key, inner in schema.get(keyword, {}).items() if key in value]
        for branch in branches:
            if isinstance(branch, dict) and self._fits(validator, value, branch):
                inner = resolver.in_subresource(self._specification.create_resource(branch))
                yield from self._evaluated(validator.evolve(_resolver=inner), value, branch)

    def _looked_at(self, validator: Any, value: Any, schema: Any) -> Iterator[Any]:
        if _UNEVALUATED[type(value)] in schema:
            yield from _keys(value)
        elif isinstance(value, dict):
            yield from (key for key in value if "additionalProperties" in schema or _is_declared(key, schema))
        else:
            prefix, rest = self._item_schemas(schema)
            yield from range(
                max(len(prefix), len(schema.get("prefixItems", ()))) if rest is None else len(value)
            )
            if "contains" in schema and self._draft == 2020:
                yield from (
                    i for i, item in enumerate(value) if self._fits(validator, item, schema["contains"])
                )


_UNEVALUATED: dict[type, str] = {list: "unevaluatedItems", dict: "unevaluatedProperties"}


def _is_integer(draft: int, _: Any, value: Any) -> bool:
    if isinstance(value, Decimal):
        return draft > 4 and value == value.to_integral_value()
    return type(value) is int


def _keys(value: Any) -> Any:
    return value if isinstance(value, dict) else range(len(value))


def _bound(inclusive: str, exclusive: str) -> dict[str, Any]:
    """Checks for a pair of bound keywords. The exclusive one may be a number or draft 4's boolean."""

    def check_inclusive(validator: Any, limit: Any, value: Any, schema: Any) -> _Errors:
        keyword = exclusive if schema.get(exclusive) is True else inclusive
        yield from _LATEST.VALIDATORS[keyword](validator, limit, value, schema)

    def check_exclusive(validator: Any, limit: Any, value: Any, schema: Any) -> _Errors:
        if not isinstance(limit, bool):
            yield from _LATEST.VALIDATORS[exclusive](validator, limit, value, schema)

    return {inclusive: check_inclusive, exclusive: check_exclusive}


def _multiple_of(validator: Any, step: Any, value: Any, schema: Any) -> _Errors:
    if validator.is_type(value, "number") and Fraction(value) % Fraction(step):
        yield ValidationError(f"{value} is not a multiple of {step}")


def _unique_items(validator: Any, unique: bool, value: Any, schema: Any) -> _Errors:
    # jsonschema's own check sorts the items, and so misses repeats of nested arrays that hold 1 and true.
    equals = _LATEST.VALIDATORS["enum"]
    for index, item in enumerate(value if unique and isinstance(value, list) else ()):
        alike = [earlier for earlier in value[:index] if earlier == item]
        if next(equals(validator, alike, item, schema), None) is None:
            yield ValidationError(f"item {index} repeats an earlier one")


def _pattern(validator: Any, pattern: str, value: Any, schema: Any) -> _Errors:
    if isinstance(value, str) and not _is_found(pattern, value):
        yield ValidationError(f"{value!r} does not match {pattern!r}")


def _pattern_properties(validator: Any, patterns: Any, value: Any, schema: Any) -> _Errors:
    for key in value if isinstance(value, dict) else ():
        for pattern, inner in patterns.items():
            if _is_found(pattern, key):
                yield from validator.descend(value[key], inner, path=key)


def _additional_properties(validator: Any, rest: Any, value: Any, schema: Any) -> _Errors:
    for key in value if isinstance(value, dict) else ():
        if not _is_declared(key, schema):
            refusal = [ValidationError(f"the key {key!r} is not allowed")]
            yield from refusal if rest is False else validator.descend(value[key], rest, path=key)


def _is_declared(key: str, schema: Any) -> bool:
    return key in schema.get("properties", ()) or any(
        _is_found(p, key) for p in schema.get("patternProperties", ())
    )


def _is_found(pattern: str, text: str) -> bool:
    return ecma_regex(pattern).find(text) is not None


def _without_dialects(schema: Any) -> Any:
    """Remove `$schema` everywhere. jsonschema drops our keyword checks wherever it meets one."""
    if isinstance(schema, list):
        return [_without_dialects(inner) for inner in schema]
    if not isinstance(schema, dict):
        return schema
    return {
        key: inner if key in ("const", "enum") else _without_dialects(inner)
        for key, inner in schema.items()
        if not (key == "$schema" and isinstance(inner, str))
    }


def _no_constant(name: str) -> None:
    raise ValueError(f"{name} is not a JSON number")
