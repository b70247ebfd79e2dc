"""Reads the YAML files of words and field wordings."""

from functools import cache
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from ..fields import FieldSpec

# The order of the columns in a row of words. A row may stop early.
LANGUAGES = ["en", "de", "fr", "es", "ar", "it", "nl", "pt", "pl", "tr", "id", "zh"]
TYPES = {
    "int": "integer",
    "count": "integer",
    "year": "integer",
}
TYPES |= {"money": "number", "decimal": "number", "bool": "boolean"}
TYPES |= {name: name for name in ("text", "date", "choice", "object")}


@cache
def load(name: str) -> dict[str, Any]:
    return YAML(typ="safe").load(Path(__file__).with_name(f"{name}.yaml").read_text(encoding="utf-8"))


def split(text: str, separator: str = ";") -> list[str]:
    return [part.strip() for part in text.split(separator) if part.strip()]


@cache
def by_language(row: str) -> dict[str, list[str]]:
    return {language: split(cell) for language, cell in zip(LANGUAGES, row.split("|"), strict=False)}


def field_spec(name: str, row: str, rows: dict[str, str], chance: float) -> FieldSpec:
    """From "maker and its arguments | keys | descriptions | options". `rows` has an object's members."""
    maker, keys, descriptions, options = (*row.split("|"), "")[:4]
    kind, *arguments = maker.split()
    settings = dict(option.partition("=")[::2] for option in options.split())
    members = arguments if kind == "object" else []
    choices = [choice.split("/") for choice in arguments] if kind == "choice" else []
    return FieldSpec(
        name,
        TYPES.get(kind, "string"),
        keys=[key for key in keys.split() if key != name],
        descriptions=split(descriptions),
        needs_description="described" in settings,
        is_list="list" in settings,
        fields=[field_spec(member, rows[member], rows, 0.8) for member in members],
        choices={value: others for value, *others in choices},
        group=settings.get("group", ""),
        chance=float(settings.get("chance", chance)),
    )
