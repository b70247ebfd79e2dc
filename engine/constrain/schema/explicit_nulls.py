"""A schema in which the model answers for every key, with null for one that is to be left out.

A model judges a field far better once its key is written than when it has to choose which key comes next.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from math import inf
from typing import Any

from constrain.schema.json_schema import JsonSchema
from constrain.schema.normal_form.keywords import of_type
from constrain.schema.normal_form.normalise import Normaliser
from constrain.schema.normal_form.shapes import Array, Null, Object, Shape, Shapes
from constrain.schema.normal_form.terms import AllOf, Either, as_term
from constrain.schema.verbatim import SchemaNode

_MOST_KEYS = 100  # of one object. With more, most would be null
_MOST_NODES = 1000


@dataclass(frozen=True, eq=False)
class _OrNull(Either):
    parts: AllOf


class ExplicitNulls(JsonSchema):
    """It is the same as `original` if a null could not always be told from a key that is left out."""

    def __init__(self, original: JsonSchema) -> None:
        vars(self).update(original.__getstate__())
        self.original, self._root = original, SchemaNode.root(original.normal_form)
        self._is_changed = _has_plain_optional_keys(self._root)

    @cached_property
    def normal_form(self) -> Normaliser:
        own = self.original.normal_form
        return _NullableNormaliser(own) if self._is_changed else own

    @cached_property
    def sha256(self) -> str:
        return self.original.sha256 + (" with nulls" if self._is_changed else "")

    def restored(self, data: Any, node: SchemaNode | None = None) -> Any:
        """Without the nulls that `original` does not allow, and optional objects with nothing else."""
        node = node or self._root
        if not self._is_changed or not isinstance(data, dict | list):
            return data
        if isinstance(data, list):
            return [self.restored(item, node.child(at)) for at, item in enumerate(data)]
        required = {key for shape in node.shapes if isinstance(shape, Object) for key in shape.required}
        kept = {}
        for key, value in data.items():
            inner = self.restored(value, node.child(key))
            is_emptied = inner == {} and value != {} and key not in required
            if not is_emptied and (value is not None or Null() in node.child(key).shapes):
                kept[key] = inner
        return kept

    def filled(self, data: Any, node: SchemaNode | None = None) -> Any:
        """An answer that fits `original`, as the model should write it."""
        node = node or self._root
        if not self._is_changed or not isinstance(data, dict | list):
            return data
        if isinstance(data, list):
            return [self.filled(item, node.child(at)) for at, item in enumerate(data)]
        keys = (key for key in (*node.keys, *data) if node.child(key).shapes)
        return {key: self.filled(data.get(key), node.child(key)) for key in keys}


class _NullableNormaliser(Normaliser):
    def __init__(self, original: Normaliser) -> None:
        vars(self).update(vars(original))
        self._objects: dict[Shape, Shape] = {}

    def shapes(self, parts: AllOf) -> Shapes:
        return tuple(
            self._asked(shape) if isinstance(shape, Object) else shape for shape in super().shapes(parts)
        )

    def annotation(self, terms: AllOf, keyword: str) -> Any:
        return super().annotation(
            terms[0].parts if terms and isinstance(terms[0], _OrNull) else terms, keyword
        )

    def _asked(self, shape: Object) -> Shape:
        if shape not in self._objects:
            keys = [
                key
                for key, parts in shape.properties
                if key not in shape.required and self.algebra.shapes(parts)
            ]
            nullable = {
                key: (_OrNull((as_term(shape.declared[key]), of_type("null")), shape.declared[key]),)
                for key in keys
            }
            properties = tuple((shape.declared | nullable).items())
            self._objects[shape] = replace(shape, properties=properties, required=(*shape.required, *keys))
        return self._objects[shape]


def _has_plain_optional_keys(root: SchemaNode) -> bool:
    """Whether some keys are optional, and nothing else in the schema depends on which of them are there."""
    nodes, has_optional = [root], False
    for node in nodes:
        objects = [shape for shape in node.shapes if isinstance(shape, Object)]
        arrays = [shape for shape in node.shapes if isinstance(shape, Array)]
        if len(objects) > 1 or len(arrays) > 1 or len(nodes) > _MOST_NODES:
            return False
        inner = [node.child(key) for key in node.keys]
        for shape in objects:
            is_counted = shape.clauses or shape.least or shape.most < inf or len(shape.declared) > _MOST_KEYS
            is_map = any(node.allows(value) for _, value in shape.rules)
            if is_counted or is_map or any(shape.member(key) != parts for key, parts in shape.properties):
                return False
            has_optional |= bool(shape.declared.keys() - {*shape.required})
        for array in arrays:
            inner += [node.child(at) for at in range(len(array.prefix) + 1)]
            if array.contains or (
                array.unique and any(node.child(at).keys for at in range(len(array.prefix) + 1))
            ):
                return False
        nodes += [shape for shape in dict.fromkeys(inner) if shape not in nodes]
    return has_optional
