"""Schemas for a kind of document, in the many ways in which users write them."""

from collections.abc import Callable, Sequence
from datetime import date
from random import Random
from typing import Any, NamedTuple

from recipe.generators.fields import DocumentKind, FieldSpec, Values

Schema = dict[str, Any]

_KEY_STYLES: dict[Callable[[list[str]], str], int] = {
    "_".join: 80,
    lambda words: words[0] + "".join(map(str.capitalize, words[1:])): 12,
    lambda words: " ".join(words).capitalize(): 5,
    lambda words: "".join(map(str.capitalize, words)): 3,
}
_JSON_TYPES = {"text": "string", "date": "string", "choice": "string"}


class Question(NamedTuple):
    schema: Schema
    answer: Callable[[Any], Any]  # from a document's values


class _Style(NamedTuple):
    """What stays the same within one user's schema."""

    random: Random
    key: Callable[[list[str]], str]
    synonyms: float  # the chance of each, for a field
    descriptions: float
    shuffles: bool
    breadth: float


def question(kind: DocumentKind, random: Random) -> Question:
    style = _Style(
        random,
        key=random.choices(list(_KEY_STYLES), list(_KEY_STYLES.values()))[0],
        synonyms=random.choice([0.2, 0.5, 0.8]),
        descriptions=random.choice([0, 0, 0.4, 1, 1]),
        shuffles=random.random() < 0.3,
        breadth=random.uniform(0.7, 1.25),
    )
    schema, answer = _object(kind.fields, style)
    if kind.descriptions and random.random() < 0.2 + 0.6 * style.descriptions:
        schema["description"] = random.choice(kind.descriptions)
    return Question(schema, answer)


def _object(fields: Sequence[FieldSpec], style: _Style) -> Question:
    random = style.random
    asked = [field for field in fields if random.random() < field.chance * style.breadth]
    asked = asked or random.choices(fields, [field.chance for field in fields])
    of_group = {field.group: field for field in random.sample(asked, len(asked))}
    asked = [field for field in asked if not field.group or of_group[field.group] is field]
    if style.shuffles:
        random.shuffle(asked)
    members: dict[str, tuple[str, Question]] = {}
    for field in asked:
        name = random.choice(field.keys) if field.keys and random.random() < style.synonyms else field.name
        members.setdefault(style.key(name.split("_")), (field.name, _field(field, style)))

    def answer(values: Values | None) -> Any:
        return {key: member.answer((values or {}).get(name)) for key, (name, member) in members.items()}

    properties = {key: member.schema for key, (_, member) in members.items()}
    return Question({"type": "object", "properties": properties, "required": [*properties]}, answer)


def _field(field: FieldSpec, style: _Style) -> Question:
    schema, answer = _object(field.fields, style) if field.type == "object" else _scalar(field, style.random)
    if field.is_list:
        item = answer
        schema, answer = {"type": "array", "items": schema}, lambda values: [*map(item, values or ())]
    elif field.type == "object" and style.random.random() < 0.4:
        whole = answer
        schema["type"], answer = ["object", "null"], lambda values: _unless_empty(whole(values))
    if (field.type != "object" and not field.is_list) or (field.is_list and style.random.random() < 0.1):
        schema["type"] = [schema["type"], "null"]
        schema |= {"enum": [*schema["enum"], None]} if "enum" in schema else {}
    if field.descriptions and (field.needs_description or style.random.random() < style.descriptions):
        schema["description"] = style.random.choice(field.descriptions)
    return Question(schema, answer)


def _unless_empty(answer: Values) -> Values | None:
    return None if all(value in (None, []) for value in answer.values()) else answer


def _scalar(field: FieldSpec, random: Random) -> Question:
    schema: Schema = {"type": _JSON_TYPES.get(field.type, field.type)}
    if field.type == "choice":
        # The same place in each list of spellings keeps them in one style. A description names the first.
        place = 0 if field.needs_description or random.random() < 0.5 else random.randrange(1, 60)
        spelled = {name: [name, *more][place % (len(more) + 1)] for name, more in field.choices.items()}
        names = list(dict.fromkeys(spelled.values()))
        schema["enum"] = random.sample(names, len(names)) if random.random() < 0.4 else names
        return Question(schema, lambda value: None if value is None else spelled[value])
    if field.type == "date":
        schema["format"] = "date"
    if field.type == "text" and random.random() < 0.4:
        schema["x-verbatim"] = False
    return Question(schema, lambda value: value.isoformat() if isinstance(value, date) else value)


def without_some_nulls(schema: Schema, answers: list[Any], random: Random, chance: float) -> Schema:
    """The schema as the prompt shows it. Users forget to allow null, mostly for what is seldom absent.

    The answer is still null there, so that a value which the mask forces on the model gets a low probability.
    """
    if "properties" in schema:
        properties = {
            key: without_some_nulls(inner, [one.get(key) for one in answers if one], random, chance)
            for key, inner in schema["properties"].items()
        }
        return schema | {"properties": properties}
    if "items" in schema:
        items = [item for one in answers for item in one or ()]
        return schema | {"items": without_some_nulls(schema["items"], items, random, chance)}
    if isinstance(schema.get("type"), list) and random.random() < chance * (0.3 if None in answers else 1):
        return schema | {"type": schema["type"][0]}
    return schema


def fields_of(schema: Schema) -> list[FieldSpec]:
    """The fields of a public set's schema, so that it can be varied like a generator's."""
    fields = []
    for key, outer in schema["properties"].items():
        inner = outer.get("items", outer)
        kind = inner["type"] if isinstance(inner["type"], str) else inner["type"][0]
        fields.append(
            FieldSpec(
                key,
                "choice" if "enum" in inner else "date" if inner.get("format") == "date" else kind,
                descriptions=[outer["description"]] if "description" in outer else (),
                is_list="items" in outer,
                fields=fields_of(inner) if kind == "object" else (),
                choices={choice: () for choice in inner.get("enum", ()) if choice is not None},
                chance=0.8,
            )
        )
    return fields
