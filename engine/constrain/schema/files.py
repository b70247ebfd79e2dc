"""Reading JSON and YAML constraint files. Errors here lack the file's name, which the caller adds."""

import json
from collections import Counter
from decimal import Decimal
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.constructor import SafeConstructor
from ruamel.yaml.error import YAMLError

from constrain.errors import ConstraintError


class _CoreSchema(SafeConstructor):
    """Reads 2024-01-31, 2024_01 and = as strings, as YAML 1.2 does. By default ruamel does not."""

    def construct_object(self, node: Any, deep: bool = False) -> Any:
        kind = node.tag.removeprefix("tag:yaml.org,2002:")
        if kind in ("timestamp", "value") or (kind in ("int", "float") and "_" in node.value):
            return node.value
        return super().construct_object(node, deep)


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise ConstraintError(f"not UTF-8 text (byte {error.start}); save it as UTF-8") from None
    except FileNotFoundError:
        raise ConstraintError("no such file") from None
    except (OSError, ValueError) as error:
        raise ConstraintError(str(error)) from None


def read_json_or_yaml(path: Path) -> Any:
    parse = _parse_yaml if path.suffix.lower() in (".yaml", ".yml") else parse_json
    data = parse(read_text(path))
    if data is None:
        raise ConstraintError("the file is empty")
    return data


def parse_json(text: str) -> Any:
    try:
        return json.loads(text, parse_float=Decimal, object_pairs_hook=unique_members)
    except RecursionError:
        raise ConstraintError("it is nested too deeply") from None
    except (ValueError, ArithmeticError) as error:
        raise ConstraintError(f"not valid JSON: {error}") from None


def _parse_yaml(text: str) -> Any:
    yaml = YAML(typ="safe", pure=True)
    yaml.Constructor = _CoreSchema
    return _load(yaml, text)


def parse_yaml_as_text(text: str) -> Any:
    """Every scalar stays as it is written, so that 007 keeps its zeros."""
    return _load(YAML(typ="base", pure=True), text)


def _load(yaml: YAML, text: str) -> Any:
    try:
        return yaml.load(text)
    except RecursionError:
        raise ConstraintError("it is nested too deeply") from None
    except (ValueError, YAMLError) as error:
        raise ConstraintError(str(error)) from None


def unique_members(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """An `object_pairs_hook` that raises ValueError for a repeated key. By default the last one wins."""
    members = dict(pairs)
    if len(members) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"an object repeats the key {key!r}")
    return members
