"""The types at each path in the data, which decide the columns. They come from the schema and the records."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from itertools import count
from typing import Any

from constrain.results.values import Path
from constrain.schema import JsonSchema
from constrain.schema.normal_form import shapes
from constrain.schema.verbatim import SchemaNode

MOST_MEMBERS = 300  # an object with more keys is a map, and stays JSON
_DEEPEST = 6
_MOST_PLACES = 1500  # paths in an outline; a recursive schema has infinitely many
_KINDS = {
    shapes.Boolean: "boolean",
    shapes.Number: "number",
    shapes.String: "text",
    shapes.Array: "list",
    shapes.Object: "object",
}


@dataclass
class Profile:
    kinds: set[str] = field(default_factory=set)  # a value of _KINDS, "integer" or "date"
    members: dict[str, "Profile"] = field(default_factory=dict)
    item: "Profile | None" = None
    whole_digits: int = 0  # the most digits seen before the decimal point
    scale: int = 0  # the most digits seen after it
    match: dict[str, None] = field(default_factory=dict)  # the other columns of its list of known names

    @classmethod
    def from_outline(cls, outline: Any) -> "Profile":
        outline = outline or {}
        members = {key: cls.from_outline(inner) for key, inner in outline.get("members", {}).items()}
        item = cls.from_outline(outline["item"]) if "item" in outline else None
        return cls(
            set(outline.get("kinds", ())), members, item, match=dict.fromkeys(outline.get("match", ()))
        )

    def observe(self, value: Any, depth: int = 0) -> None:
        """Widen the profile to hold this value, whose numbers must be ints or Decimals."""
        if isinstance(value, dict):
            self.kinds.add("object")
            for key, inner in value.items() if depth < _DEEPEST else ():
                if key in self.members or len(self.members) <= MOST_MEMBERS:
                    self.members.setdefault(key, Profile()).observe(inner, depth + 1)
        elif isinstance(value, list):
            self.kinds.add("list")
            self.item = self.item or Profile()
            for inner in value if depth < _DEEPEST else ():
                self.item.observe(inner, depth + 1)
        elif isinstance(value, bool):
            self.kinds.add("boolean")
        elif isinstance(value, int | Decimal):
            number = Decimal(value)
            self.kinds.add("integer" if isinstance(value, int) else "number")
            self.whole_digits = max(self.whole_digits, number.adjusted() + 1)
            self.scale = max(self.scale, -int(number.as_tuple().exponent))
        elif value is not None and not ("date" in self.kinds and _is_date(value)):
            self.kinds.add("text")

    def observe_match(self, path: Path, columns: Iterable[str]) -> None:
        if not path:
            self.match |= dict.fromkeys(columns)
        elif inner := self.members.get(path[0]) if isinstance(path[0], str) else self.item:
            inner.observe_match(path[1:], columns)

    def fitting(self, value: Any) -> Any:
        """The value, with null for each part of it that would change a column's type."""
        kinds = self.kinds
        if kinds and isinstance(value, dict) and "object" in kinds and self.members:
            return {
                key: self.members[key].fitting(member) for key, member in value.items() if key in self.members
            }
        if kinds and isinstance(value, list) and self.item:
            return [*map(self.item.fitting, value)]
        (widened := Profile({*kinds})).observe(value)
        return value if not kinds or widened.kind == self.kind else None

    @property
    def kind(self) -> str:
        """The type of a column that holds these values: one of `kinds`, "mixed" or "json"."""
        if self.kinds & {"object", "list"}:
            return "json"
        for wider, narrower in (("number", "integer"), ("text", "date")):
            if self.kinds == {wider, narrower}:
                return wider
        return "mixed" if len(self.kinds) > 1 else next(iter(self.kinds), "text")

    @property
    def is_record(self) -> bool:
        return self.kinds == {"object"} and 0 < len(self.members) <= MOST_MEMBERS


def outline_of(schema: JsonSchema) -> dict[str, Any]:
    """The schema's fields and types as JSON. A run stores it, so that `convert` needs no schema."""
    places = count()

    def outline(node: SchemaNode, above: tuple[SchemaNode, ...]) -> dict[str, Any]:
        if tuple(node.shapes) == tuple(shapes.ANY_VALUE):
            return {}
        result: dict[str, Any] = {"kinds": kinds_at(node)}
        if node in above or len(above) >= _DEEPEST or next(places) > _MOST_PLACES:
            return result
        keys = [key for shape in node.shapes if isinstance(shape, shapes.Object) for key in shape.members()]
        if keys:
            result["members"] = {key: outline(node.child(key), (*above, node)) for key in dict.fromkeys(keys)}
        if "list" in result["kinds"]:
            result["item"] = outline(node.child(0), (*above, node))
        return result

    return outline(SchemaNode.root(schema.normal_form), ())


def kinds_at(node: SchemaNode) -> list[str]:
    """Null is left out. None are listed if any value will do."""
    is_open = tuple(node.shapes) == tuple(shapes.ANY_VALUE)
    return [] if is_open else sorted({_kind(shape, node) for shape in node.shapes} - {""})


def _kind(shape: shapes.Shape, node: SchemaNode) -> str:
    if isinstance(shape, shapes.Number) and shape.is_integer:
        return "integer"
    return "date" if isinstance(shape, shapes.String) and node.is_date else _KINDS.get(type(shape), "")


def _is_date(text: str) -> bool:
    try:
        return date.fromisoformat(text).isoformat() == text
    except ValueError:
        return False
