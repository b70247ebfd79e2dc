"""Finding a schema from what the user typed: a file, a class, a ready-made name or the schema itself."""

import importlib
import importlib.util
import os
import re
import sys
from collections.abc import Mapping
from difflib import get_close_matches
from importlib.resources import files
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import Any, TypeAlias

from pydantic import BaseModel

from constrain.errors import ConstraintError
from constrain.schema.files import parse_json, read_json_or_yaml
from constrain.schema.json_schema import JsonSchema
from constrain.schema.normal_form.keywords import KEYWORDS
from constrain.schema.one_line import one_line_schema

SchemaSource: TypeAlias = JsonSchema | Mapping[str, Any] | bool | type[BaseModel] | str | PathLike[str]

_READY_MADE = "constrain_schemas"
# A single word is taken for a name, or a mistyped name would pass as a schema of one field.
_OF_FIELDS = re.compile(r"[\s,?\[(]")
_OF_A_FILE = re.compile(r"\.(json|ya?ml|py)(:\w+|#/\S*)?$", re.IGNORECASE)

# The hashes of a ready-made schema's earlier forms. It has gained only optional keys since.
_EARLIER = {"invoice": ("d67a8bac2c99639cc2ad21ad69c9548f302fee771bbb698acf50230c97de89c1",)}

users_modules: set[str] = set()  # that this process has been asked to import


def ready_made_schemas() -> list[str]:
    names = (entry.name for entry in files(_READY_MADE).iterdir())
    return sorted(name.removesuffix(".json") for name in names if name.endswith(".json"))


def ready_made_text(name: str) -> str:
    if name not in ready_made_schemas():
        raise ConstraintError(f"no ready-made schema {name!r}; there are: {', '.join(ready_made_schemas())}")
    return (files(_READY_MADE) / f"{name}.json").read_text(encoding="utf-8")


def earlier_hashes(schema: JsonSchema) -> tuple[str, ...]:
    """A run that was begun with one of these, or a model that learned one, goes on with this schema."""
    return () if schema.path or schema.model_class else _EARLIER.get(schema.name or "", ())


def load_schema(source: SchemaSource) -> JsonSchema:
    """Raises ConstraintError, naming the file and the cause."""
    if isinstance(source, JsonSchema):
        return source
    if not isinstance(source, str | PathLike):
        return JsonSchema(source)
    name, path = str(source), Path(os.path.expanduser(source))  # noqa: PTH111  # pathlib's can raise
    is_file = os.path.exists(path) and not path.is_dir()  # noqa: PTH110  # pathlib's raises on a long name
    is_written_out = name.lstrip().startswith("{") or (
        _OF_FIELDS.search(name) and not _OF_A_FILE.search(name)
    )
    if not is_file and isinstance(source, str) and (is_written_out or name in ready_made_schemas()):
        return schema_in_text(name)
    try:
        if is_file and path.suffix != ".py":
            return JsonSchema(checked_schema(read_json_or_yaml(path)), name=name, path=path)
        if "#/" in name:
            raise ConstraintError(f'for a part of a file, write a schema with only {{"$ref": "{name}"}}')
        if path.suffix.lower() in (".json", ".yaml", ".yml"):  # importing "x.json" would run x.py
            raise ConstraintError("no such file")
        model_class = _pydantic_class(str(path))
    except (OSError, ValueError) as error:
        raise ConstraintError(f"{name}: {error}") from None
    return JsonSchema(model_class, name=name)


def schema_in_text(text: str) -> JsonSchema:
    """From a ready-made schema's name, JSON, or a one-line schema. It never opens a file of the user's."""
    if text in ready_made_schemas():
        return JsonSchema(parse_json(ready_made_text(text)), name=text)
    try:
        if text.lstrip().startswith("{") or text in ("true", "false"):
            return JsonSchema(checked_schema(parse_json(text)))
        if not _OF_FIELDS.search(text) or _OF_A_FILE.search(text):
            names = ", ".join(ready_made_schemas())
            raise ConstraintError(f"{text!r:.80} is not JSON, a list of fields or a known name ({names})")
        return JsonSchema(one_line_schema(text))
    except ConstraintError as error:
        raise ConstraintError(f"the schema: {error}") from None


def checked_schema(schema: Any) -> Any:
    """Return `schema`, or raise ConstraintError if it is clearly not a JSON Schema."""
    # A data record that is passed by mistake has no keywords, so it would allow any value. Such records often
    # have a list under "items", which therefore does not count as a keyword.
    keys = set(schema) if isinstance(schema, dict) else set()
    if keys and isinstance(schema.get("items"), list):
        keys.remove("items")
    if keys and not keys & {*KEYWORDS, "$schema"}:
        raise ConstraintError('it has no keyword such as "type" or "properties": is it a JSON Schema?')
    return schema


def _pydantic_class(name: str) -> type[BaseModel]:
    found = re.fullmatch(r"(.+?)(?::(\w+))?", name)
    module_name, class_name = found.groups() if found else ("", None)
    module = _import(module_name)
    models = {
        key: value
        for key, value in vars(module).items()
        if isinstance(value, type) and issubclass(value, BaseModel)
    }
    own = {key: model for key, model in models.items() if model.__module__ == module.__name__}
    if class_name in models:
        return models[class_name]
    if class_name:
        raise ConstraintError(f"no Pydantic class {class_name}; there are: {', '.join(own) or 'none'}")
    tops = [key for key, model in own.items() if not any(_uses(other, model) for other in own.values())]
    if not own:
        raise ConstraintError("the module defines no Pydantic class")
    if len(tops) != 1:
        raise ConstraintError(f"name the class, as in {name}:CLASS; there are: {', '.join(own)}")
    return own[tops[0]]


def _uses(user: type[BaseModel], model: type[BaseModel]) -> bool:
    def mentions(annotation: Any) -> bool:
        return annotation is model or any(map(mentions, getattr(annotation, "__args__", ())))

    user.model_rebuild(raise_errors=False)  # resolves classes named before they were defined
    annotations = (field.annotation for field in user.model_fields.values())
    return user is not model and (issubclass(user, model) or any(map(mentions, annotations)))


def _import(name: str) -> ModuleType:
    path = Path(name)
    is_file = path.suffix == ".py" and path.is_file()
    folder = str(path.resolve().parent if is_file else Path.cwd())
    users_modules.add(name)
    sys.path.insert(0, folder)  # as Python does for a script, so that it can import its neighbours
    try:
        return _run_file(path) if is_file else importlib.import_module(name)
    except (Exception, SystemExit) as error:  # the user's code may raise anything
        missing = isinstance(error, ImportError) and f"{name}.".startswith(f"{error.name}.")
        if not is_file and (missing or not all(map(str.isidentifier, name.split(".")))):
            names = ", ".join(ready_made_schemas())
            near = get_close_matches(name, ready_made_schemas(), 1, 0.8)
            advice = f"did you mean {near[0]}?" if near else "for one field, add its type"
            raise ConstraintError(f"no such file, module or ready-made schema ({names}); {advice}") from None
        raise ConstraintError(f"importing it failed with {type(error).__name__}: {error}") from None
    finally:
        sys.path.remove(folder)


def _run_file(path: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location(f"_constrain_schema_{path.stem}", path)
    assert spec
    assert spec.loader
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
