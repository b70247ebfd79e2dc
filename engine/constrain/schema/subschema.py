"""Places in a schema document: their JSON Pointers, their draft, and where `$ref` leads."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from referencing import Registry, Specification
from referencing.exceptions import Unresolvable
from referencing.jsonschema import DRAFT4, DRAFT6, DRAFT7, DRAFT201909, DRAFT202012

from constrain.errors import ConstraintError

SPECIFICATIONS: dict[int, Specification[Any]] = {
    4: DRAFT4,
    6: DRAFT6,
    7: DRAFT7,
    2019: DRAFT201909,
    2020: DRAFT202012,
}
_DRAFT_NAMES = {"draft-03": 3, "draft-04": 4, "draft-06": 6, "draft-07": 7, "2019-09": 2019}


@dataclass(frozen=True, eq=False)
class Subschema:
    contents: Any
    pointer: str
    resolver: Any = None  # None for a part of a constant, which has no references

    def error(self, keyword: str, cause: str) -> ConstraintError:
        return ConstraintError(f'"{keyword}" at {self.pointer}/{escape(keyword)}: {cause}')


class SchemaDocument:
    def __init__(self, schema: Any) -> None:
        self.draft = draft_of(schema)
        self._specification = SPECIFICATIONS[self.draft]
        self._pointers: dict[int, str] = {}
        self._places: dict[str, Subschema] = {}
        self._note_pointers(schema, "#")
        self._check(schema, "#")
        resolver = Registry().resolver_with_root(self._specification.create_resource(schema))
        self.root = self._places["#"] = Subschema(schema, "#", resolver)

    def child(self, parent: Subschema, *path: str | int) -> Subschema:
        contents, pointer = parent.contents, parent.pointer
        for key in path:
            contents, pointer = contents[key], f"{pointer}/{escape(str(key))}"
        if pointer not in self._places:
            self._check(contents, pointer)
            resolver = parent.resolver
            if isinstance(contents, dict):  # it may have an id of its own
                resolver = resolver.in_subresource(self._specification.create_resource(contents))
            self._places[pointer] = Subschema(contents, pointer, resolver)
        return self._places[pointer]

    def target(self, source: Subschema) -> Subschema:
        """Where the `$ref` of `source` leads."""
        reference = source.contents["$ref"]
        try:
            found = source.resolver.lookup(reference)
        # `referencing` raises the last three when a pointer runs into something that is no schema.
        except (Unresolvable, AttributeError, TypeError, ValueError):
            raise source.error("$ref", f"{reference!r} is not a place in this schema") from None
        pointer = self._pointers.get(id(found.contents), reference)
        self._check(found.contents, pointer)
        return self._places.setdefault(pointer, Subschema(found.contents, pointer, found.resolver))

    def _check(self, contents: Any, pointer: str) -> None:
        if not isinstance(contents, dict | bool):
            raise ConstraintError(f"{pointer} is {contents!r}, but a schema is an object or a boolean")
        keyword = "id" if self.draft == 4 else "$id"
        if isinstance(contents, dict) and not isinstance(contents.get(keyword, ""), str):
            raise Subschema(contents, pointer).error(keyword, "must be a string")

    def _note_pointers(self, value: Any, pointer: str) -> None:
        if isinstance(value, dict | list):
            self._pointers[id(value)] = pointer
            for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
                self._note_pointers(inner, f"{pointer}/{escape(str(key))}")


def escape(key: str) -> str:
    """A key as one step of a JSON Pointer."""
    return key.replace("~", "~0").replace("/", "~1")


def draft_of(schema: Any) -> int:
    named = str(schema.get("$schema", "")) if isinstance(schema, dict) else ""
    draft = next((draft for name, draft in _DRAFT_NAMES.items() if name in named), 2020)
    if draft not in SPECIFICATIONS:
        raise Subschema(schema, "#").error("$schema", "drafts before 4 are not supported")
    return draft


def exact(value: Any, pointer: str = "#") -> Any:
    """A copy of JSON data with each float as the decimal it was written as."""
    if isinstance(value, Mapping):
        for key in value:
            if not isinstance(key, str):
                raise ConstraintError(f"the key {key!r} at {pointer} must be a string: quote it")
        return {key: exact(inner, f"{pointer}/{escape(key)}") for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [exact(inner, f"{pointer}/{index}") for index, inner in enumerate(value)]
    if isinstance(value, float):
        return Decimal(repr(value))
    if value is None or isinstance(value, str | int | Decimal):
        return value
    raise ConstraintError(f"{pointer} is {value!r}, which is not JSON")
