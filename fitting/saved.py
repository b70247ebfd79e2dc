"""Sets of known answers, and the files in which a model's readings of them are kept."""

import json
import pickle
from collections.abc import Iterator
from dataclasses import fields
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import constrain
from constrain.documents import read_examples
from constrain.grounding.candidates import Candidates
from constrain.grounding.mentions import Mentions
from constrain.grounding.scoring.naming import names_in
from constrain.grounding.scoring.parts import Part, parts_of
from constrain.grounding.scoring.slots import Sheet, Slot
from constrain.schema.verbatim import Site

ROOT = Path(__file__).parents[1]


class Known(NamedTuple):
    schema: constrain.JsonSchema
    answers: dict[str, Any]  # by the document's text


class Saved(NamedTuple):
    """One document as one model read it."""

    name: str  # of the set
    model: str
    text: str
    groups: list[list[Slot]]


@cache
def known(name: str) -> Known:
    """`name` is `sample:FOLDER`, a YAML file of made-up documents, or a JSONL file beside its schema.json."""
    if name.startswith("sample:"):
        schema = name.removeprefix("sample:")
        examples = read_examples(ROOT / "sample_data" / schema)
        return Known(constrain.load_schema(schema), {one.text: one.data for one in examples})
    path = Path(name)
    if path.suffix == ".yaml":
        from ruamel.yaml import YAML

        schema, *documents = YAML(typ="safe").load_all(path)
        return Known(constrain.JsonSchema(schema), {one.pop("text").rstrip("\n"): one for one in documents})
    rows = map(json.loads, path.read_text("utf-8").splitlines())
    return Known(
        constrain.load_schema(path.with_name("schema.json")), {one["text"]: one["data"] for one in rows}
    )


@cache
def root_of(name: str) -> Part:
    return parts_of(Site.root(known(name).schema.normal_form))


class _Writer(pickle.Pickler):
    """Keeps only what the model said. Pages and parts are made anew, so that their features can change."""

    def persistent_id(self, one: object) -> object:
        return one.path if isinstance(one, Part) else "sheet" if isinstance(one, Sheet) else None

    def reducer_override(self, one: object) -> Any:
        if isinstance(one, Slot):  # without its cached properties
            return Slot, tuple(getattr(one, field.name) for field in fields(one))
        return NotImplemented


def append(file: Path, saved: Saved) -> None:
    with file.open("ab") as stream:
        pickle.dump(saved[:3], stream)
        _Writer(stream).dump(saved.groups)


def load(file: Path) -> Iterator[Saved]:
    """This runs pickle, so open only files that you made."""
    with file.open("rb") as stream:
        while stream.peek(1):
            name, model, text = pickle.load(stream)
            root = root_of(name)
            sheet = Sheet(Candidates(Mentions(text)), root, names_in(root), {})
            yield Saved(name, model, text, _Reader(stream, {"sheet": sheet} | _by_path(root)).load())


class _Reader(pickle.Unpickler):
    def __init__(self, stream: Any, objects: dict[Any, Any]) -> None:
        super().__init__(stream)
        self._objects = objects

    def persistent_load(self, key: object) -> object:
        return self._objects[key]


def _by_path(part: Part) -> dict[Any, Part]:
    return {part.path: part} | {
        path: one for member in part.members for path, one in _by_path(member).items()
    }
