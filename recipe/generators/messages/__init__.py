"""Tickets, posts, e-mails, reviews and notes, whose answers are judged or worked out rather than copied."""

import re
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from ruamel.yaml import YAML

from ..fields import DocumentKind, Values
from ..locales import some_locale
from .answers import answer, field_spec
from .draft import SLOT, Draft
from .pools import Meaning, read_pool

FOLDER = Path(__file__).parent


def _load(path: Path) -> dict[str, Any]:
    return YAML(typ="safe").load(path.read_text(encoding="utf-8"))


def _locale(random: Random, languages: set[str]) -> str:
    others = languages - {"en", "ar"}
    shares = [58, 16 * ("ar" in languages), min(75, 8 * len(others))]
    return some_locale(random, random.choices([{"en"}, {"ar"}, others], shares)[0])


def _write(
    languages: set[str], pools: Mapping[str, list[Meaning]], fields: Mapping[str, Any], random: Random
) -> tuple[str, Values]:
    draft = Draft(random, _locale(random, languages), pools)
    text = re.sub(r" *\n *", "\n", re.sub(" +", " ", draft.expand("{text}"))).strip()
    text = re.sub(r"\n{3,}", "\n\n", re.sub(r"(?<!\.)\.\.(?!\.)", ".", text))
    text = re.sub(r"([?!])\.+", r"\1", text)
    facts = {**draft.presumed, **draft.facts}
    values = {name: answer(name, entry, facts, draft.slots.day) for name, entry in fields.items()}
    is_lower = draft.language == "en" and "\n" not in text and random.random() < 0.15
    for name, entry in fields.items():
        value = values[name]
        if name in ("summary", "title") and value:
            values[name] = _written(value, draft, facts)
        elif is_lower and value and entry.keys().isdisjoint({"type", "choices"}):
            values[name] = [item.lower() for item in value] if entry.get("list") else value.lower()
    return text.lower() if is_lower else text, values


def _written(wording: str, draft: Draft, facts: Mapping[str, Any]) -> str:
    """In a written answer "{a}" is a fact of the text, and "{a:b}" is a if it is in English, or else b."""

    def fact(match: re.Match[str]) -> str:
        name, _, stand_in = match[1].partition(":")
        if stand_in and draft.language != "en":
            return stand_in
        return str(draft.printed.get(name, facts.get(name, stand_in)))

    wording = draft.chosen(wording)
    while SLOT.search(wording):
        wording = draft.chosen(SLOT.sub(fact, wording))
    wording = re.sub(r" ([.,])", r"\1", " ".join(wording.split()))
    return wording[0].upper() + wording[1:]


def _kinds() -> list[DocumentKind]:
    common_fields = _load(FOLDER / "fields.yaml")
    common_pools = {name: read_pool(pool) for name, pool in _load(FOLDER / "phrases.yaml").items()}
    kinds = []
    for path in sorted((FOLDER / "kinds").glob("*.yaml")):
        for name, kind in _load(path).items():
            fields = {key: common_fields[key] for key in kind.get("common", "").split()} | kind["fields"]
            pools = common_pools | {key: read_pool(pool) for key, pool in kind["pools"].items()}
            specs = [field_spec(key, entry) for key, entry in fields.items()]
            write = partial(_write, set(kind["languages"].split()), pools, fields)
            kinds.append(DocumentKind(name, kind["about"].split(" | "), specs, write, kind.get("weight", 1)))
    return kinds


KINDS: list[DocumentKind] = _kinds()
