"""Pydantic classes from a JSON Schema, written by datamodel-code-generator."""

import json
import re
import warnings
from pathlib import Path
from typing import Any

from datamodel_code_generator import DataModelType, InputFileType, generate

from constrain.errors import ConstraintError
from constrain.schema.json_schema import RULES, JsonSchema
from constrain.schema.verbatim import VERBATIM


def to_pydantic(schema: JsonSchema) -> str:
    """The source code of a module. Its classes may allow more, since Pydantic lacks some keywords."""
    document = schema.normal_form.document
    contents = document.root.contents
    has_title = isinstance(contents, dict) and "title" in contents
    stem = re.sub(r"[\W_]+", " ", Path(schema.name or "").name.split(".")[0]).title().replace(" ", "")
    options: dict[str, Any] = {
        "input_file_type": InputFileType.JsonSchema,
        "output_model_type": DataModelType.PydanticV2BaseModel,
        "class_name": stem if stem.isidentifier() and not has_title else None,
        "use_annotated": True,
        "field_constraints": True,
        "use_schema_description": True,
        "disable_timestamp": True,
        "allow_remote_refs": False,
        "model_extra_keys": {RULES},
        "field_extra_keys": {VERBATIM},
    }
    # Only from a path can the generator follow references to other files.
    source = schema.path if schema.path and len(document.files) > 1 else json.dumps(contents, default=float)
    with schema.named_errors(), warnings.catch_warnings(action="ignore"):
        try:
            code = generate(source, input_filename=schema.name and Path(schema.name).name, **options)
        except Exception as error:  # the generator has no exception class of its own for most faults
            # The generator's message recommends a flag of its own command, which ours does not have.
            cause = "it refers to a file outside its folder" if "remote-refs" in str(error) else error
            raise ConstraintError(f"no classes could be made of it: {cause}") from None
        if not isinstance(code, str):
            raise ConstraintError("it needs several modules, since some of its names have dots in them")
    return code.rstrip() + "\n"
