"""The fields of forms, worded from their printed labels."""

import re
import unicodedata
from dataclasses import replace

from ..fields import FieldSpec
from .wording import by_language, field_spec, load

MAKERS = {name: maker for maker, names in load("forms")["makers"].items() for name in names.split()}
TABLES = {name: columns.split() for name, columns in load("forms")["tables"].items()}
PARTS = ["first_name", "last_name", "street", "city", "postal_code", "phone", "email", "date_of_birth"]


def labels(name: str, language: str) -> list[str]:
    return by_language(load("labels")[name]).get(language, [])


def _key(label: str) -> str:
    plain = unicodedata.normalize("NFKD", label.lower().replace("ß", "ss")).encode("ascii", "ignore")
    return "_".join(re.findall(r"[a-z0-9]+", plain.decode().replace("'", "")))


def form_field(name: str, chance: float) -> FieldSpec:
    english = labels(name, "en")
    foreign = [label for language in ("de", "fr", "es") for label in labels(name, language)[:1]]
    keys = " ".join(map(_key, english * 3 + foreign))  # most users write English keys
    maker = MAKERS.get(name, "code")
    descriptions = ";".join([*english, f"{english[0]}, if given", f"{english[-1]} on the document"])
    spec = field_spec(name, f"{maker}|{keys}|{descriptions}", {}, chance)
    if name in TABLES:
        columns = [form_field(column, 0.9) for column in TABLES[name]]
        return replace(spec, type="object", is_list=True, fields=columns, chance=0.9)
    return replace(spec, is_list=maker.split()[0] in ("some", "people"))


def person_fields(role: str, whole: bool, nested: bool) -> list[FieldSpec]:
    """A whole name or address can be asked only of forms that print it in one piece."""
    parts = [form_field(name, 0.15 if whole else 0.3) for name in PARTS]
    if whole:
        parts = [form_field("name", 0.8), form_field("address", 0.3), *parts]
    if role == "holder":
        return parts
    roles = labels(role, "en")
    if nested:
        members = [replace(part, chance=min(1, part.chance * 1.6)) for part in parts]
        return [replace(form_field(role, 0.9), type="object", fields=members)]
    return [
        replace(
            part,
            name=f"{role}_{part.name}",
            keys=[_key(f"{who} {what}") for who in roles for what in labels(part.name, "en")],
            descriptions=[
                f"{what} of the {who.lower()}" for who in roles for what in labels(part.name, "en")
            ],
            chance=part.chance * 0.8,
        )
        for part in parts
    ]
