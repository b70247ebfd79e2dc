"""The independent validator. It shares no code with the automaton, so a fault there shows here."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from typing import Any

import jsonschema
import regress
from jsonschema.exceptions import ValidationError, best_match
from referencing import Registry

from constrain.schema.subschema import draft_of, escape, exact

_STOCK = {
    4: jsonschema.Draft4Validator,
    6: jsonschema.Draft6Validator,
    7: jsonschema.Draft7Validator,
    2019: jsonschema.Draft201909Validator,
    2020: jsonschema.Draft202012Validator,
}
_LATEST = jsonschema.Draft202012Validator
_Errors = Iterator[ValidationError]


class Judge:
    """`jsonschema` with exact decimals, ECMA-262 patterns, formats on, and no network."""

    def __init__(self, schema: Any) -> None:
        self._draft = draft_of(schema)
        self._verdicts: dict[tuple[int, int], bool] = {}
        stock = _STOCK[self._draft]
        keywords = {
            "anyOf": self._any_of,
            "pattern": _pattern,
            "items": self._items,
            "additionalItems": lambda *_: None,  # read beside `items`
            **_bound("minimum", "exclusiveMinimum"),
            **_bound("maximum", "exclusiveMaximum"),
            **{name: _LATEST.VALIDATORS[name] for name in ("const", "prefixItems")},
        }
        types = stock.TYPE_CHECKER.redefine("integer", self._is_integer)
        validator = jsonschema.validators.extend(stock, keywords, type_checker=types)  # type: ignore[no-untyped-call]
        self._validator = validator(
            _without_dialects(exact(schema)), registry=Registry(), format_checker=_LATEST.FORMAT_CHECKER
        )

    def objection(self, text: str | bytes) -> str | None:
        """Why this JSON text is not valid, or None if it is."""
        self._verdicts.clear()
        try:
            data = json.loads(
                text, parse_float=Decimal, parse_constant=_no_constant, object_pairs_hook=unique_members
            )
            error = best_match(self._validator.iter_errors(data))
        except RecursionError:
            return "it is nested too deeply to check"
        except ValueError as cause:
            return f"not JSON: {cause}"
        if error is None:
            return None
        return f"#{''.join('/' + escape(str(key)) for key in error.absolute_path)}: {error.message}"

    def _is_integer(self, _: Any, value: Any) -> bool:
        if isinstance(value, Decimal):
            return self._draft > 4 and value == value.to_integral_value()
        return type(value) is int

    def _any_of(self, validator: Any, options: Any, value: Any, schema: Any) -> _Errors:
        # Remembered, since options that share a recursive part would each check it: 2^depth times.
        key = (id(options), id(value))
        if key not in self._verdicts:
            self._verdicts[key] = any(next(validator.descend(value, o), None) is None for o in options)
        if not self._verdicts[key]:
            yield ValidationError("the value fits none of the anyOf options")

    def _items(self, validator: Any, items: Any, value: Any, schema: Any) -> _Errors:
        if isinstance(items, list):
            prefix, rest = items, schema.get("additionalItems", True)
        else:
            prefix, rest = [True] * len(schema.get("prefixItems", ()) if self._draft == 2020 else ()), items
        for index, item in enumerate(value if isinstance(value, list) else ()):
            yield from validator.descend(item, prefix[index] if index < len(prefix) else rest, path=index)


def _bound(inclusive: str, exclusive: str) -> dict[str, Any]:
    """A pair of bound keywords that takes draft 4's boolean flag as well as the later number."""

    def check_inclusive(validator: Any, limit: Any, value: Any, schema: Any) -> _Errors:
        keyword = exclusive if schema.get(exclusive) is True else inclusive
        yield from _LATEST.VALIDATORS[keyword](validator, limit, value, schema)

    def check_exclusive(validator: Any, limit: Any, value: Any, schema: Any) -> _Errors:
        if not isinstance(limit, bool):
            yield from _LATEST.VALIDATORS[exclusive](validator, limit, value, schema)

    return {inclusive: check_inclusive, exclusive: check_exclusive}


def _pattern(validator: Any, pattern: str, value: Any, schema: Any) -> _Errors:
    if isinstance(value, str) and ecma_regex(pattern).find(value) is None:
        yield ValidationError(f"{value!r} does not match {pattern!r}")


@lru_cache(maxsize=1024)
def ecma_regex(pattern: str) -> regress.Regex:
    """Raises ValueError for a pattern that the judge cannot read."""
    # Unicode mode rejects needless escapes such as `\-`, which real schemas are full of.
    strict = re.sub(r"\\([^A-Za-z0-9])", lambda escaped: f"\\u{{{ord(escaped[1]):x}}}", pattern)
    # The older syntax also takes [\w-.] and a lone {, but reads \p{L} as four letters.
    readings = [(strict, "u")] + ([] if re.search(r"\\[pPu]\{", pattern) else [(pattern, "")])
    for text, flags in readings:
        try:
            return regress.Regex(text, flags)
        except regress.RegressError as error:
            cause = error
    raise ValueError(f"/{pattern}/ is not an ECMA-262 pattern: {cause}")


def _without_dialects(schema: Any) -> Any:
    """On meeting `$schema`, jsonschema would go back to its stock validator."""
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


def unique_members(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """An `object_pairs_hook` that does not let a later key replace an earlier one in silence."""
    members = dict(pairs)
    if len(members) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"an object repeats the key {key!r}")
    return members
