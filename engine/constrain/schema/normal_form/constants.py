"""JSON values as terms: for `const`, for `enum`, and for the items already used in a unique array."""

from collections.abc import Hashable, Iterable
from decimal import Decimal
from functools import lru_cache
from typing import Any

from constrain.grammar.expression import words
from constrain.grammar.numbers import Bound
from constrain.schema.normal_form.shapes import (
    Array,
    Boolean,
    Keys,
    Kind,
    Leaf,
    Null,
    Number,
    Object,
    Shape,
    String,
)
from constrain.schema.normal_form.terms import FALSE, AllOf


def one_of_values(values: Iterable[Any]) -> Leaf:
    texts: list[str] = []
    shapes: dict[Kind, list[Shape]] = {}
    for value in values:
        if isinstance(value, str):
            texts.append(value)
        else:
            shape = _shape(value)
            shapes.setdefault(type(shape), []).append(shape)
    if texts:
        shapes[String] = [String(words(texts))]
    return Leaf({kind: tuple(dict.fromkeys(listed)) for kind, listed in shapes.items()})


def identity(value: Any) -> Hashable:
    """A key that is equal for values that JSON Schema calls equal: 1 and 1.0, but not 1 and true."""
    if isinstance(value, dict):
        return frozenset((key, identity(inner)) for key, inner in value.items())
    if isinstance(value, list):
        return tuple(map(identity, value))
    return Boolean(value) if isinstance(value, bool) else value


def _shape(value: Any) -> Shape:
    if value is None:
        return Null()
    if isinstance(value, bool):
        return Boolean(value)
    if isinstance(value, list):
        return Array(tuple(map(_terms, value)), (), len(value), len(value))
    if isinstance(value, dict):
        properties = tuple((key, _terms(inner)) for key, inner in value.items())
        return Object(properties, ((Keys(but=frozenset(value)), FALSE),), tuple(value))
    return Number(Bound(Decimal(value)), Bound(Decimal(value)))


def _terms(value: Any) -> AllOf:
    return (one_of_values([value]) if isinstance(value, list | dict) else _scalar(value, str(value)),)


@lru_cache(maxsize=4096, typed=True)
def _scalar(value: Any, spelling: str) -> Leaf:
    """Cached, so that equal constants are one term and share their results.

    `spelling` is only part of the cache key, where it keeps 1.0 apart from 1.00.
    """
    return one_of_values([value])
