"""Where training documents come from. Each source draws some documents that share a schema."""

import json
import lzma
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from importlib import import_module
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from constrain.extraction.mentions.document import Mentions
from constrain.learning.alignment import as_printed
from constrain.schema import JsonSchema
from constrain.schema.subschema import json_text
from constrain.schema.verbatim import SchemaNode
from recipe.choices import ChoiceMaker
from recipe.generators.fields import DocumentKind
from recipe.schemas import Schema, fields_of, question, without_some_nulls

_MOST_DOCUMENTS = 8  # that share a schema
_ENOUGH_CHARACTERS = 1500  # of their texts and answers. More would spend less on schemas, and show fewer
_LONGEST_PUBLIC = 3600  # characters


class Group(NamedTuple):
    schema: Schema  # that the answers fit
    shown: Schema  # in the prompt
    documents: list[tuple[str, Any]]  # each text with its answer


Source = Callable[[Random], Group]
_Draw = Callable[[Random], tuple[Schema, list[tuple[str, Any]]]]


def source(name: str, data: Path, seed: str) -> Source:
    """`name` is `generated/PACKAGE`, `known/SET` or `training/FILE`. The last two are in `data`."""
    folder, _, own = name.partition("/")
    if folder == "generated":
        draw = _generated(import_module(f"recipe.generators.{own}").KINDS)
    elif folder == "known":
        draw = _known(data / name, Random(seed))
    else:
        draw = _with_own_schemas(data / f"{name}.jsonl.xz", Random(seed))
    maker = ChoiceMaker()

    def group(random: Random) -> Group:
        schema, documents = draw(random)
        texts, answers = map(list, zip(*documents, strict=True))
        if folder != "known":  # their few documents are better spent on copying
            schema, answers = maker.vary(schema, answers, random)
        chance = 0 if folder == "training" else random.choice([0, 0, 0, 0.4, 1])
        shown = without_some_nulls(schema, answers, random, chance)
        return Group(schema, shown, list(zip(texts, answers, strict=True)))

    return group


def read_lines(path: Path) -> list[dict[str, Any]]:
    with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8") as file:
        return [json.loads(line, parse_float=Decimal) for line in file]


def _generated(kinds: Sequence[DocumentKind]) -> _Draw:
    return lambda random: _varied(random.choices(kinds, [kind.weight for kind in kinds])[0], random)


def _varied(kind: DocumentKind, random: Random) -> tuple[Schema, list[tuple[str, Any]]]:
    schema, answer = question(kind, random)
    written = (kind.write(random) for _ in range(_MOST_DOCUMENTS))
    return schema, _enough((text, answer(values)) for text, values in written)


def _known(folder: Path, order: Random) -> _Draw:
    """The `train` part of a public set, half of the time with its own schema."""
    schema = json.loads((folder / "schema.json").read_bytes())
    root, rows = (
        SchemaNode.root(JsonSchema(schema).normal_form),
        _in_passes(_short(folder / "train.jsonl"), order),
    )
    documents = ((row["text"], as_printed(row["data"], root, Mentions(row["text"]))) for row in rows)
    descriptions = [schema["description"]] if "description" in schema else []
    kind = DocumentKind(folder.name, descriptions, fields_of(schema), lambda _: next(documents))

    return lambda random: _varied(kind, random) if random.random() < 0.5 else (schema, _enough(documents))


def _with_own_schemas(path: Path, order: Random) -> _Draw:
    by_schema = defaultdict(list)
    for row in order.sample(rows := _short(path), len(rows)):
        by_schema[json_text(row["schema"])].append(row)
    groups = _in_passes(
        [same[at : at + 4] for same in by_schema.values() for at in range(0, len(same), 4)], order
    )

    def draw(_: Random) -> tuple[Schema, list[tuple[str, Any]]]:
        same = next(groups)
        return same[0]["schema"], _enough((row["text"], row["data"]) for row in same)

    return draw


def _short(path: Path) -> list[dict[str, Any]]:
    return [row for row in read_lines(path) if len(row["text"]) <= _LONGEST_PUBLIC]


def _in_passes(rows: list[Any], order: Random) -> Iterator[Any]:
    while True:
        yield from order.sample(rows, len(rows))


def _enough(documents: Iterator[tuple[str, Any]]) -> list[tuple[str, Any]]:
    taken, size = [], 0
    for text, data in islice(documents, _MOST_DOCUMENTS):
        taken.append((text, data))
        size += len(text) + len(json.dumps(data, ensure_ascii=False, default=float))
        if size > _ENOUGH_CHARACTERS:
            break
    return taken
