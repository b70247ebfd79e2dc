"""Whether a schema asks about one document, or about a whole file however many it holds."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import islice

from constrain.documents.stacks.wording import CARRIED, DOCUMENTS, folded
from constrain.extraction.mentions.labels import words_of
from constrain.schema import JsonSchema
from constrain.schema.normal_form.shapes import Array, String
from constrain.schema.verbatim import SchemaNode

_LEVELS, _MOST_KEYS = 3, 100  # that are looked at
# A file's number of pages is often asked beside an invoice's own fields, so that alone tells nothing.
_OF_THE_FILE = re.compile(
    rf"\b(?:(?:number of|num|how many|count of|anzahl(?: der)?|nombre de|numero de) (?!pages){DOCUMENTS}"
    r"|(?:invoice|receipt|document|bill) count|(?:whole|entire) (?:file|pdf|scan|stack|batch|bundle)"
    rf"|all (?:the )?(?:{DOCUMENTS}) in)\b"
)


class Scope(Enum):
    DOCUMENT = auto()
    FILE = auto()
    MIXED = auto()  # it asks about the whole file, and also for a name that each document may have


def scope_of(schema: object) -> Scope:
    if not isinstance(schema, JsonSchema):
        return Scope.DOCUMENT
    nodes = _keys_of(schema)
    lists = {key: node for key, node in nodes if _is_list(node)}
    values = [node for key, node in nodes if key not in lists and not node.keys]
    if lists and not values:  # the lists take in what every document has
        return Scope.FILE
    lists_documents = any(re.search(rf"\b(?:{DOCUMENTS})(?: list)?$", key) for key in lists)
    asks_about_file = any(_OF_THE_FILE.search(f"{key}, {folded(node.description)}") for key, node in nodes)
    if not lists_documents and not asks_about_file:
        return Scope.DOCUMENT
    return Scope.MIXED if any(String in node.copied for node in values) else Scope.FILE


def asks_for_rows(schema: object) -> bool:
    """Whether it has a list, and no field for a sum that is carried forward."""
    nodes = _keys_of(schema) if isinstance(schema, JsonSchema) else []
    asks_for_sum = any(
        re.search(CARRIED, f"{key}, {folded(node.description)}") for key, node in nodes if not _is_list(node)
    )
    return any(_is_list(node) for _, node in nodes) and not asks_for_sum


def _is_list(node: SchemaNode) -> bool:
    return any(isinstance(shape, Array) for shape in node.shapes)


def _keys_of(schema: JsonSchema) -> list[tuple[str, SchemaNode]]:
    return [*islice(_outside_lists(SchemaNode.root(schema.normal_form), "", _LEVELS), _MOST_KEYS)]


def _outside_lists(node: SchemaNode, key: str, levels: int) -> Iterator[tuple[str, SchemaNode]]:
    yield folded(" ".join(words_of(key))), node
    for inner in node.keys if levels else ():
        yield from _outside_lists(node.child(inner), inner, levels - 1)
