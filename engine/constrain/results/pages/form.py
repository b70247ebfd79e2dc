"""A schema as the review page needs it. Both forms are lists whose entries refer to each other by number."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from constrain.errors import ConstraintError
from constrain.grammar.expression import Words
from constrain.results.tables.profile import kinds_at
from constrain.schema import JsonSchema
from constrain.schema.normal_form import shapes
from constrain.schema.verbatim import SchemaNode

_MOST_FORMS = 2000
_ONE = ("items", "additionalProperties", "if", "then", "else")
_SEVERAL = ("allOf", "anyOf", "oneOf", "prefixItems")
_UNUSED = ("$defs", "definitions", "description", "title", "examples", "default")


def forms_of(root: SchemaNode, sums: Mapping[SchemaNode, list[Any]]) -> list[dict[str, Any]]:
    """What to offer at each place of a record: its kinds of value, its choices, and what lies inside it.

    `sums` are the rules, such as net + tax = total, of the objects at each place.
    """
    nodes, forms = [root], list[dict[str, Any]]()

    def number(node: SchemaNode) -> int:
        if node not in nodes:
            nodes.append(node)
        return nodes.index(node)

    while len(forms) < min(len(nodes), _MOST_FORMS):
        node = nodes[len(forms)]
        objects = [shape for shape in node.shapes if isinstance(shape, shapes.Object)]
        keys = dict.fromkeys(key for shape in objects for key in shape.members())
        kinds = kinds_at(node)
        forms.append(
            {
                "kinds": kinds,
                "nullable": shapes.Null() in node.shapes,
                "choices": _choices(node),
                "description": node.description,
                "members": [(key, number(node.child(key))) for key in keys],
                "required": [key for key in keys if all(key in shape.required for shape in objects)],
                "sums": sums.get(node, []),
                "item": number(node.child(0)) if "list" in kinds else None,
            }
        )
    return forms


def _choices(node: SchemaNode) -> list[str] | None:
    """As JSON texts, if the schema lists every value."""
    choices: list[str] = []
    for shape in node.shapes:
        if isinstance(shape, shapes.String) and isinstance(shape.form, Words):
            choices += (json.dumps(word, ensure_ascii=False) for word in sorted(shape.form.words))
        elif isinstance(shape, shapes.Number) and shape.low and shape.is_constant:
            choices.append(f"{shape.low.value:f}")
        elif not isinstance(shape, shapes.Null):
            return None
    return list(dict.fromkeys(choices)) or None


def rules_of(schema: JsonSchema) -> list[Any]:
    """Its subschemas, in the words of the latest draft, and with each `$ref` resolved into `allOf`."""
    document = schema.normal_form.document
    found, numbers, rules = [document.root], {document.root: 0}, list[Any]()

    def number(inner: Any) -> int:
        if numbers.setdefault(inner, len(found)) == len(found):
            found.append(inner)
        return numbers[inner]

    for subschema in found:
        if not isinstance(given := subschema.contents, dict):
            rules.append(given)
            continue
        is_only_a_reference = "$ref" in given and document.draft <= 7
        rule = {key: value for key, value in given.items() if key not in _UNUSED and not is_only_a_reference}
        for key, value in [*rule.items()]:
            if key in (*_SEVERAL, "items") and isinstance(value, list):
                del rule[key]
                inner = [number(document.child(subschema, key, at)) for at in range(len(value))]
                rule["prefixItems" if key == "items" else key] = inner
            elif key in _ONE:
                rule[key] = number(document.child(subschema, key))
            elif key == "properties":
                rule[key] = {name: number(document.child(subschema, key, name)) for name in value}
        with suppress(ConstraintError):
            if "$ref" in given:
                rule["allOf"] = [*rule.get("allOf", ()), number(document.target(subschema))]
        rules.append(rule)
    return rules
