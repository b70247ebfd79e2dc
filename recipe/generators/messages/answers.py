"""Fields as the YAML files declare them, and their values given what a text says."""

from collections.abc import Mapping
from datetime import date, timedelta
from decimal import Decimal
from typing import Any

from ..fields import FieldSpec


def field_spec(name: str, entry: Mapping[str, Any]) -> FieldSpec:
    choices = [choice.split("/") for choice in entry.get("choices", "").split(", ") if choice]
    return FieldSpec(
        name,
        "choice" if choices else entry.get("type", "string"),
        keys=entry.get("keys", "").split(),
        descriptions=[text for text in entry.get("says", "").split(" | ") if text],
        needs_description=entry.get("explain", False),
        is_list=entry.get("list", False),
        choices={value: others for value, *others in choices},
        group=entry.get("group", entry.get("from", name)),
        chance=entry.get("chance", 0.35),
    )


def answer(name: str, entry: Mapping[str, Any], facts: Mapping[str, Any], today: date) -> Any:
    value = facts.get(entry.get("from", name))
    if value in (None, "none"):
        return entry.get("default", [] if entry.get("list") else None)
    if "map" in entry:
        value = dict(pair.split(">") for pair in entry["map"].split(", ")).get(value, entry.get("default"))
    elif "below" in entry:
        names = [choice.split("/")[0] for choice in entry["choices"].split(", ")]
        value = names[sum(Decimal(value) >= limit for limit in entry["below"])]
    elif entry.get("unsigned"):
        value = abs(value)
    if not isinstance(value, str):
        return value
    match entry.get("type"):
        case "boolean":
            return {"yes": True, "no": False}[value]
        case "integer":
            return int(value)
        case "number":
            return Decimal(value)
        case "date":
            return _relative_date(value, entry.get("today", today))
    return value


def _relative_date(offset: str, today: date) -> date:
    """An offset counts days from today, or after "w" from this week's Monday."""
    start = today - timedelta(today.weekday()) if offset.startswith("w") else today
    return start + timedelta(int(offset.lstrip("w")))
