"""Turning copied fields into choices, so that real texts teach the model to read an `enum`."""

from collections import defaultdict
from collections.abc import Callable
from random import Random
from typing import Any

from recipe.schemas import Schema

_LONGEST = 28  # characters of a choice
_SHARE = 0.2  # of the fields that could be turned
_SPELLINGS: tuple[Callable[[str], str], ...] = (
    str,
    str.title,
    str.lower,
    lambda text: "_".join(text.lower().split()),
)


class ChoiceMaker:
    """The wrong choices are values that the same key had in earlier documents."""

    def __init__(self) -> None:
        self._seen: dict[str, dict[str, None]] = defaultdict(dict)

    def vary(self, schema: Schema, answers: list[Any], random: Random) -> tuple[Schema, list[Any]]:
        for key, field in schema.get("properties", {}).items():
            own = [answer[key] for answer in answers if answer.get(key) is not None]
            is_plain = field.keys() <= {"type", "description"} and field.get("type") in (
                "string",
                ["string", "null"],
            )
            if not is_plain or not all(map(_could_be_choice, own)):
                continue
            others = [value for value in self._seen[key] if value not in own]
            self._seen[key] |= dict.fromkeys(own)
            if len(others) < 3 or len({*own}) > 5 or random.random() > _SHARE:
                continue
            spell = random.choice(_SPELLINGS)
            choices = [
                *dict.fromkeys(
                    map(spell, [*own, *random.sample(others, min(len(others), random.randint(2, 5)))])
                )
            ]
            random.shuffle(choices)
            listed = field | {"enum": choices if field["type"] == "string" else [*choices, None]}
            schema = schema | {"properties": schema["properties"] | {key: listed}}
            answers = [
                answer | {key: spell(answer[key])} if answer.get(key) else answer for answer in answers
            ]
        return schema, answers


def _could_be_choice(value: str) -> bool:
    return 0 < len(value) <= _LONGEST and value[0].isalpha() and not any(map(str.isdigit, value))
