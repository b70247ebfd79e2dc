"""Tool calls as a constraint: `{"name", "arguments"}`, with the arguments valid for that tool."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any, Literal

from constrain.errors import ConstraintError
from constrain.schema.files import read_json_or_yaml
from constrain.schema.json_schema import JsonSchema
from constrain.schema.load import checked_schema
from constrain.schema.normal_form.keywords import KEYWORDS
from constrain.schema.subschema import draft_of

_SCHEMA_KEYS = ("parameters", "input_schema", "inputSchema")  # OpenAI, Anthropic, MCP and Bedrock
_LAST_WITH_ITEMS_LIST = "https://json-schema.org/draft/2019-09/schema"
_NO_ARGUMENTS = {"properties": {}, "additionalProperties": False}


class Tools(JsonSchema):
    """A call to one of some tools. `definitions` is a list in OpenAI's or Anthropic's form, or a file."""

    def __init__(self, definitions: Any, layout: Literal["fixed", "any"] = "fixed") -> None:
        path = Path(definitions) if isinstance(definitions, str | PathLike) else None
        self.descriptions: dict[str, str] = {}
        self.parameters: dict[str, JsonSchema] = {}  # what each tool's arguments must fit
        arguments: dict[str, Any] = {}
        try:
            for number, entry in enumerate(_listed(read_json_or_yaml(path) if path else definitions), 1):
                name, description, schema = _tool(entry, number)
                # Compile each tool alone, so that one which can never be called is refused by name.
                alone = JsonSchema({**schema, "type": "object"}, name=f"the tool {name!r}", path=path)
                alone.lower()
                if name in arguments:
                    raise ConstraintError(f"two tools are named {name!r}")
                self.parameters[name] = alone
                # An id of its own keeps "#/$defs/..." pointing into the tool's schema.
                arguments[name], self.descriptions[name] = {**schema, "$id": f"tool-{number}"}, description
        except ConstraintError as error:
            raise ConstraintError(f"{path}: {error}" if path else str(error)) from None
        calls = [
            {
                "properties": {
                    "name": {"const": name},
                    "arguments": {"type": "object", "$ref": schema["$id"]},
                },
                "required": ["name", "arguments"],
                "additionalProperties": False,
            }
            for name, schema in arguments.items()
        ]
        whole = {"type": "object", "anyOf": calls, "$defs": arguments}
        if _has_list(arguments, "items"):  # an older draft's tuple; the tools are all read in one draft
            if _has_list(arguments, "prefixItems"):
                cause = 'the tools give tuples both as "items" and as "prefixItems"; use one of the two'
                raise ConstraintError(f"{path}: {cause}" if path else cause)
            whole["$schema"] = _LAST_WITH_ITEMS_LIST
        super().__init__(whole, layout, name=str(path) if path else None, path=path)


def _has_list(value: Any, keyword: str) -> bool:
    if isinstance(value, Mapping):
        inner = [inner for key, inner in value.items() if key not in ("const", "default", "enum", "examples")]
        return isinstance(value.get(keyword), list | tuple) or _has_list(inner, keyword)
    return isinstance(value, list | tuple) and any(_has_list(inner, keyword) for inner in value)


def _listed(definitions: Any) -> list[Any]:
    if isinstance(definitions, Mapping):  # a whole request, or a single tool
        definitions = definitions.get("tools", definitions.get("functions", [definitions]))
    if not isinstance(definitions, list | tuple) or not definitions:
        raise ConstraintError("expected a list of at least one tool")
    return list(definitions)


def _tool(entry: Any, number: int) -> tuple[str, str, dict[str, Any]]:
    tool = entry.get("function", entry.get("toolSpec", entry)) if isinstance(entry, Mapping) else None
    if not isinstance(tool, Mapping) or not isinstance(tool.get("name"), str) or not tool["name"]:
        raise ConstraintError(f'tool {number} has no "name"')
    name, schema = tool["name"], next((tool[key] for key in _SCHEMA_KEYS if tool.get(key) is not None), None)
    if schema is None:
        if tool.get("type", "function") not in ("function", "custom"):
            raise ConstraintError(f"the tool {name!r} is built into its provider, and has no schema here")
        for key, value in tool.items():
            if isinstance(value, Mapping) and value.keys() & {"properties", "required"}:
                raise ConstraintError(f'the schema of {name!r} belongs under "parameters", not "{key}"')
    if not isinstance(schema, Mapping | None):
        raise ConstraintError(f"the parameters of {name!r} must be a JSON Schema object")
    own = dict(schema or {})
    own = dict(own["json"]) if own.keys() == {"json"} and "toolSpec" in entry else own
    try:
        draft_of(own)
        checked_schema(
            {key: value for key, value in own.items() if isinstance(value, Mapping) or key in KEYWORDS}
        )
    except ConstraintError as error:
        raise ConstraintError(f"the parameters of {name!r}: {error}") from None
    if "object" not in str(own.get("type", "object")):
        raise ConstraintError(f"the parameters of {name!r} must have the type object, not {own['type']}")
    own.pop("$schema", None)
    # Providers take an empty schema, or empty `properties`, to mean a tool without arguments.
    asserting = {key for key in KEYWORDS & own.keys() if own[key] or key not in ("properties", "required")}
    return name, str(tool.get("description") or ""), own | _NO_ARGUMENTS if asserting <= {"type"} else own
