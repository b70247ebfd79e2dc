"""The subschemas of a schema file: their JSON Pointers, their draft, and where `$ref` leads."""

import json
import posixpath
import reprlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import count
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urldefrag, urljoin, urlsplit

from jsonschema_specifications import REGISTRY as METASCHEMAS
from referencing import Registry, Resource, Specification
from referencing.exceptions import Unresolvable
from referencing.jsonschema import DRAFT4, DRAFT6, DRAFT7, DRAFT201909, DRAFT202012

from constrain.errors import ConstraintError
from constrain.schema.files import read_json_or_yaml
from constrain.schema.limits import MOST_NESTING, MOST_VALUE_SETS, MOST_VALUES
from constrain.schema.normal_form.terms import Term

SPECIFICATIONS: dict[int, Specification[Any]] = {
    4: DRAFT4,
    6: DRAFT6,
    7: DRAFT7,
    2019: DRAFT201909,
    2020: DRAFT202012,
}
_SHORT = 80
_DRAFT_NAMES = {"draft-03": 3, "draft-04": 4, "draft-06": 6, "draft-07": 7, "2019-09": 2019}

# The dynamic anchors on the way to a schema: for each name, where it came first. `$recursiveAnchor` is True.
_Anchors = frozenset[tuple[str | bool, str]]


@dataclass(frozen=True, eq=False)
class Subschema(Term):
    """One schema within a document. As a term, it holds where all of its keywords do."""

    contents: Any
    pointer: str
    resolver: Any = None
    keywords: dict[str, Term] = field(default_factory=dict)  # what each one asserts, once it is read
    anchors: _Anchors = frozenset()

    def error(self, keyword: str, cause: str) -> ConstraintError:
        return ConstraintError(f'"{keyword}" at {self.pointer}/{escape(keyword)}: {cause}')


class SchemaDocument:
    """A schema and the files that it refers to. All of them are read in the first file's draft."""

    def __init__(self, schema: Any, path: Path | None = None, stored: Mapping[str, Any] = {}) -> None:
        """`path` is the schema's file. Without it, the schema cannot refer to other files.

        `stored` has copies of those by URI, to use in their place.
        """
        self._stored = stored
        self.draft = draft_of(schema)
        self._specification = SPECIFICATIONS[self.draft]
        self._id_keyword = "id" if self.draft == 4 else "$id"
        self._path = path and path.resolve()
        self._pointers: dict[int, str] = {}
        self._subschemas: dict[tuple[str, _Anchors], Subschema] = {}
        self._anchored: dict[str, tuple[Any, Any]] = {}  # by pointer: a dynamic anchor's schema and resolver
        self._has_inner_ids = self._has_dynamic_anchors = False
        self._variants = 0
        self._with_ids: dict[str, Any] = {}  # by pointer
        self._drafts: dict[str, int] = {}  # by the name of each file that states one
        self._check(schema, "#")
        location = self._path.as_uri() if self._path else ""
        own_id = self._specification.id_of(schema) if isinstance(schema, dict) else None
        try:
            self.uri = urldefrag(urljoin(location, own_id or "")).url
        except ValueError as error:
            raise ConstraintError(f"the id of the schema is not a URI: {error}") from None
        self.files: dict[str, Any] = {}  # by URI
        root = self._add(self.uri, schema, "")
        registry: Registry[Any] = Registry(retrieve=self._retrieve).with_resource(self.uri, root)  # type: ignore[call-arg]
        if self._has_inner_ids:  # index them once, or every lookup would do it again
            with suppress(AttributeError, TypeError, ValueError):  # a later lookup reports the error
                registry = registry.crawl()
        self.root = self._reached(None, schema, "#", registry.resolver(self.uri))

    def child(self, parent: Subschema, *path: str | int) -> Subschema:
        contents, pointer = parent.contents, parent.pointer
        for key in path:
            contents, pointer = contents[key], f"{pointer}/{escape(str(key))}"
        self._check(contents, pointer)
        resolver = parent.resolver
        if isinstance(contents, dict) and ("$id" in contents or "id" in contents):
            try:
                resolver = resolver.in_subresource(self._specification.create_resource(contents))
            except ValueError as error:
                raise ConstraintError(f"the id of {pointer} is not a URI: {error}") from None
        return self._reached(parent, contents, pointer, resolver)

    def target(self, source: Subschema, keyword: str = "$ref") -> Subschema:
        """Where a reference of `source` leads."""
        reference = source.contents[keyword]
        try:
            found = source.resolver.lookup(reference)
        # `referencing` raises the last three when a pointer runs into something that is no schema.
        except (Unresolvable, AttributeError, TypeError, ValueError) as error:
            cause = error.__cause__ and error.__cause__.__cause__
            why = cause if isinstance(cause, ConstraintError) else "is not a place in this schema"
            raise source.error(keyword, f"{reference!r} {why}") from None
        if reference.startswith("#") and self._has_a_namesake(source):
            raise source.error(keyword, f"{reference!r} is ambiguous: two different schemas have the same id")
        pointer = self._pointers.get(id(found.contents), f"{source.pointer}/{escape(keyword)}")
        self._check(found.contents, pointer)
        return self._reached(source, found.contents, pointer, found.resolver)

    def dynamic_target(self, source: Subschema, keyword: str) -> Subschema:
        """Like `target`, for `$dynamicRef` and `$recursiveRef`. The outermost anchor wins."""
        target, fragment = self.target(source, keyword), urldefrag(source.contents[keyword]).fragment
        marker, name = (
            ("$dynamicAnchor", fragment) if keyword == "$dynamicRef" else ("$recursiveAnchor", True)
        )
        is_dynamic = isinstance(target.contents, dict) and target.contents.get(marker) == name
        pointer = dict(source.anchors).get(name) if is_dynamic else None
        if pointer is None:
            return target
        contents, resolver = self._anchored[pointer]
        return self._reached(source, contents, pointer, resolver)

    def _reached(self, source: Subschema | None, contents: Any, pointer: str, resolver: Any) -> Subschema:
        """A schema is read anew for each set of dynamic anchors with which it can be reached."""
        anchors = dict(source.anchors if source else ())
        if self._has_dynamic_anchors and (not source or resolver is not source.resolver):
            for name, inner in _dynamic_anchors(self._specification, resolver.lookup("#").contents):
                anchors.setdefault(name, self._pointers[id(inner)])
                self._anchored.setdefault(self._pointers[id(inner)], (inner, resolver))
        key = pointer, frozenset(anchors.items())
        if key not in self._subschemas:
            self._variants += bool(anchors)
            if self._variants > MOST_VALUE_SETS:
                raise ConstraintError("its dynamic anchors can be combined in too many ways")
            self._subschemas[key] = Subschema(contents, pointer, resolver, anchors=key[1])
        return self._subschemas[key]

    def stated_draft(self, subschema: Subschema) -> int:
        """The draft that the subschema's own file names, or else the document's draft."""
        return self._drafts.get(subschema.pointer.partition("#")[0], self.draft)

    def _has_a_namesake(self, subschema: Subschema) -> bool:
        """Whether the nearest enclosing schema with an id shares that id with a different schema."""
        pointer = subschema.pointer
        while "/" in pointer and pointer not in self._with_ids:
            pointer = pointer.rpartition("/")[0]
        if pointer not in self._with_ids:
            return False
        meant, found = self._with_ids[pointer], subschema.resolver.lookup("#").contents
        return bool(found != meant and found.get(self._id_keyword) == meant[self._id_keyword])

    def _retrieve(self, uri: str) -> Resource[Any]:
        if uri in self.files:
            return self._specification.create_resource(self.files[uri])
        if uri in METASCHEMAS:
            return self._add(uri, exact(METASCHEMAS.contents(uri)), uri)
        # A schema that calls itself https://example.com/a.json finds b.json beside its file.
        here, there = urlsplit(self.uri), urlsplit(uri)
        if self._path is None or here[:2] != there[:2]:
            advice = "save it beside the schema's file and refer to it by its name"
            raise ConstraintError(f"is outside this schema, and nothing is downloaded: {advice}")
        name = posixpath.relpath(unquote(there.path), posixpath.dirname(unquote(here.path)) or "/")
        try:
            found = self._stored[uri] if uri in self._stored else read_json_or_yaml(self._path.parent / name)
            return self._add(uri, exact(found), name)
        except ConstraintError as error:
            raise ConstraintError(f"cannot be read from {self._path.parent / name}: {error}") from None

    def _add(self, uri: str, schema: Any, name: str) -> Resource[Any]:
        self.files[uri] = schema
        if isinstance(schema, dict):
            self._note_pointers(schema, f"{name}#")
            if "$schema" in schema:
                self._drafts[name] = draft_of(schema)
        return self._specification.create_resource(schema)

    def _check(self, contents: Any, pointer: str) -> None:
        if not isinstance(contents, dict | bool):
            raise ConstraintError(
                f"{pointer} is {reprlib.repr(contents)}, but a schema is an object or a boolean"
            )
        if isinstance(contents, dict) and not isinstance(contents.get(self._id_keyword, ""), str):
            raise Subschema(contents, pointer).error(self._id_keyword, "must be a string")

    def _note_pointers(self, value: Any, pointer: str) -> None:
        self._pointers[id(value)] = pointer
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(inner, dict | list):
                self._note_pointers(inner, f"{pointer}/{escape(str(key))}")
            elif key in ("$dynamicAnchor", "$recursiveAnchor"):
                self._has_dynamic_anchors = True
            elif key in ("$id", "id", "$anchor") and pointer != "#":
                self._has_inner_ids = True
                if key == self._id_keyword and str(inner).partition("#")[0]:
                    self._with_ids[pointer] = value


def _dynamic_anchors(specification: Specification[Any], resource: Any) -> Iterator[tuple[str | bool, Any]]:
    """Each name with its schema. Those of the resources inside it do not count."""
    if isinstance(resource, dict) and resource.get("$recursiveAnchor") is True:
        yield True, resource
    schemas = [resource]
    for schema in (schema for schema in schemas if isinstance(schema, dict)):
        if isinstance(name := schema.get("$dynamicAnchor"), str):
            yield name, schema
        with suppress(AttributeError, TypeError):  # reading a malformed keyword will say what is wrong
            inner = specification.subresources_of(schema)
            schemas += [
                child for child in inner if isinstance(child, dict) and not specification.id_of(child)
            ]


def escape(key: str) -> str:
    """A key as one step of a JSON Pointer."""
    return key.replace("~", "~0").replace("/", "~1")


def draft_of(schema: Any) -> int:
    named = str(schema.get("$schema", "")) if isinstance(schema, dict) else ""
    draft = next((draft for name, draft in _DRAFT_NAMES.items() if name in named), 2020)
    if draft not in SPECIFICATIONS:
        raise Subschema(schema, "#").error("$schema", "drafts before 4 are not supported")
    return draft


def exact(data: Any) -> Any:
    """A copy of JSON data in which each float is a Decimal, with the digits it was written with."""
    counted = count(1)

    def copy(value: Any, path: tuple[str | int, ...]) -> Any:
        if next(counted) > MOST_VALUES:  # YAML's aliases can pack billions into a few lines
            raise ConstraintError(f"the schema holds more than {MOST_VALUES:,} values")
        if value is None or isinstance(value, str | int | Decimal):
            return value
        if isinstance(value, float):
            return Decimal(repr(value))
        if len(path) >= MOST_NESTING:
            raise ConstraintError(f"the schema is nested too deeply: more than {MOST_NESTING} levels")
        if isinstance(value, list | tuple):
            return [copy(inner, (*path, index)) for index, inner in enumerate(value)]
        if not isinstance(value, Mapping):
            raise ConstraintError(f"{_pointer(path)} is {value!r}, which is not JSON")
        for key in value:
            if not isinstance(key, str) and (type(key) is not int or str(key) in value):
                raise ConstraintError(f"the key {key!r} at {_pointer(path)} must be a string: quote it")
        return {
            str(key) if type(key) is int else key: copy(inner, (*path, key)) for key, inner in value.items()
        }

    return copy(data, ())


def json_text(data: Any) -> str:
    """JSON in which each decimal keeps its digits."""
    if isinstance(data, Mapping):
        return "{" + ", ".join(f"{json_text(key)}: {json_text(value)}" for key, value in data.items()) + "}"
    if isinstance(data, list | tuple):
        return "[" + ", ".join(map(json_text, data)) + "]"
    return str(data) if isinstance(data, Decimal) else json.dumps(data)


def indented(data: Any, margin: str = "") -> str:
    """Like `json_text`, for people to read. What is short stays on one line."""
    inner = f"{margin}  "
    if isinstance(data, Mapping):
        parts, ends = [f"{indented(key)}: {indented(value, inner)}" for key, value in data.items()], "{}"
    elif isinstance(data, list | tuple):
        parts, ends = [indented(value, inner) for value in data], "[]"
    else:
        return str(data) if isinstance(data, Decimal) else json.dumps(data, ensure_ascii=False)
    if len(line := ", ".join(parts)) <= _SHORT and "\n" not in line:
        return ends[0] + line + ends[1]
    return f"{ends[0]}\n{inner}" + f",\n{inner}".join(parts) + f"\n{margin}{ends[1]}"


def _pointer(path: tuple[str | int, ...]) -> str:
    return "/".join(["#", *(escape(str(key)) for key in path)])
