"""Joins the wordings in `fields/` to the functions that write the documents."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from ruamel.yaml import YAML

from ..fields import DocumentKind, FieldSpec, Values
from .style import Style

Wordings = dict[str, dict[str, Any]]


def document_kind(
    name: str, writer: Callable[[Style], tuple[list[str], Values]], weight: float, languages: str = ""
) -> DocumentKind:
    entry = _entries()[name]
    wordings = {key: wording for key, wording in entry["fields"].items() if wording}

    def write(random: Random) -> tuple[str, Values]:
        style = Style(random, set(languages.split()))
        lines, values = writer(style)
        text = "\n".join(line.rstrip() for line in lines).strip("\n")
        return text, _completed(values, wordings, style)

    return DocumentKind(name, entry["about"].split("|"), _specs(wordings), write, weight)


@cache
def _entries() -> dict[str, Any]:
    paths = sorted((Path(__file__).parent / "fields").glob("*.yaml"))
    return {name: entry for path in paths for name, entry in YAML(typ="safe").load(path).items()}


def _specs(wordings: Wordings) -> list[FieldSpec]:
    """A date that names a `printed` twin is also offered as a string, to be copied."""
    specs = []
    for name, wording in wordings.items():
        twin = wording.get("printed")
        chance = wording.get("chance", 0.6)
        shared = {
            "keys": wording.get("keys", "").split(),
            "descriptions": wording["about"].split("|"),
            "needs_description": wording.get("needs_description", False),
            "is_list": wording.get("list", False),
            "fields": _specs(wording.get("fields", {})),
            "choices": {value: others.split("|") for value, others in wording.get("choices", {}).items()},
            "group": wording.get("group", name if twin else ""),
        }
        kind = "object" if shared["fields"] else "choice" if shared["choices"] else "string"
        specs.append(FieldSpec(name, wording.get("type", kind), chance=chance, **shared))
        if twin:
            shared["descriptions"] = [f"{about}, as printed" for about in shared["descriptions"]]
            specs.append(FieldSpec(twin, chance=chance / 4, **shared))
    return specs


def _completed(values: Values, wordings: Wordings, style: Style) -> Values:
    """Gives every field a value, its own or that of the field which it is the `same` as."""
    result = {}
    for name, wording in wordings.items():
        value = values.get(wording.get("same", name))
        if "fields" in wording and isinstance(value, list):
            value = [_completed(row, wording["fields"], style) for row in value]
        elif "fields" in wording and value:
            value = _completed(value, wording["fields"], style)
        result[name] = value
        if "printed" in wording:
            result[wording["printed"]] = value and style.date(value)
    return result
