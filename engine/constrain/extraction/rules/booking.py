"""What an invoice is known by, so that it is not booked twice: its supplier and its number."""

import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import reduce
from itertools import islice
from typing import Any, NamedTuple

from constrain.extraction.rules.checksums import compact
from constrain.extraction.rules.names import parsed_name
from constrain.extraction.rules.roles import key_tags, word_tags
from constrain.schema import JsonSchema
from constrain.schema.normal_form.shapes import Number, String
from constrain.schema.verbatim import SchemaNode

_Keys = tuple[str, ...]
_FIRST_CLAUSE = re.compile(r"[^,;(.]*")
_PLAIN_NUMBERS = ("invoice", "number", "no", "nr", "nummer", "numero")
_DEEPEST, _MOST_FIELDS = 3, 1000


class Identity(NamedTuple):
    """Where a schema has the two."""

    supplier: _Keys
    number: _Keys

    def of(self, data: Any) -> tuple[str, str] | None:
        """The same however the two are spaced or capitalised, and whatever legal form is printed."""
        supplier, number = (reduce(_member, keys, data) for keys in self)
        if not (isinstance(supplier, str) and isinstance(number, str | Decimal)):
            return None
        key = parsed_name(supplier).key, compact(str(number))
        return key if key[0] and any(map(str.isdigit, key[1])) else None  # "n/a" is no number


def identity_in(schema: JsonSchema) -> Identity | None:
    fields = dict(islice(_fields(SchemaNode.root(schema.normal_form), ()), _MOST_FIELDS))
    supplier = _first(fields, _is_supplier) or _first(fields, _is_company)
    number = supplier and _first(fields, _is_number)
    return Identity(supplier, number) if supplier and number else None


def _fields(node: SchemaNode, keys: _Keys) -> Iterator[tuple[_Keys, SchemaNode]]:
    if keys and any(isinstance(shape, String | Number) for shape in node.shapes):
        yield keys, node
    for key in node.keys if len(keys) < _DEEPEST else ():
        yield from _fields(node.child(key), (*keys, key))


def _first(fields: dict[_Keys, SchemaNode], fits: Callable[[str], bool]) -> _Keys | None:
    """By its keys, or else by its description."""
    named = (keys for keys in fields if fits(" ".join(keys)))
    described = (keys for keys, node in fields.items() if fits(_FIRST_CLAUSE.findall(node.description)[0]))
    return next(named, None) or next(described, None)


def _says_only(text: str, *allowed: str) -> bool:
    """Unlike `vendor_address` or `order_number`, it has no word about something else."""
    return all(tags & {*allowed, "filler"} for tags in word_tags(text))


def _is_supplier(text: str) -> bool:
    return (
        "seller" in key_tags(text)
        and _says_only(text, "seller", "name", "issue")
        and "number" not in key_tags(text)
    )


def _is_company(text: str) -> bool:
    return "company" in key_tags(text) and _says_only(text, "company", "name", "issue")


def _is_number(text: str) -> bool:
    is_named = "number" in (tags := key_tags(text)) and bool(tags & {"issue", "document"})
    return text.casefold() in _PLAIN_NUMBERS or (
        is_named and _says_only(text, "number", "issue", "document", "seller")
    )


def _member(data: Any, key: str) -> Any:
    return data.get(key) if isinstance(data, dict) else None
