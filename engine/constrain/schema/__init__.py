"""JSON Schema and Pydantic: loading, normalising, lowering to a grammar, and the independent judge."""

from constrain.schema.check import check_schema
from constrain.schema.json_schema import Json, JsonSchema
from constrain.schema.load import SchemaSource, load_schema, ready_made_schemas
from constrain.schema.tools import Tools

__all__ = ["Json", "JsonSchema", "SchemaSource", "Tools", "check_schema", "load_schema", "ready_made_schemas"]
