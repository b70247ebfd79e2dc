"""JSON Schema and Pydantic: loading, normalising, lowering to a grammar, and the independent judge."""

from constrain.schema.json_schema import JsonSchema
from constrain.schema.load import SchemaSource, load_schema, ready_made_schemas

__all__ = ["JsonSchema", "SchemaSource", "load_schema", "ready_made_schemas"]
