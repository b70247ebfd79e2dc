"""JSON Schema and Pydantic classes as constraints.

`load` finds a schema, `normal_form/` works out which values it allows, and `lowering/` turns those into
grammar rules. `validator` is the independent validator that checks each finished record.
"""

from constrain.schema.json_schema import Json, JsonSchema
from constrain.schema.load import SchemaSource, load_schema, ready_made_schemas
from constrain.schema.tools import Tools

__all__ = ["Json", "JsonSchema", "SchemaSource", "Tools", "load_schema", "ready_made_schemas"]
