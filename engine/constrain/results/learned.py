"""The folder that `learn` writes. Reading it needs no model."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Literal

from constrain.errors import ModelError
from constrain.results.atomic import replacing
from constrain.schema import JsonSchema, load_schema
from constrain.schema.load import earlier_hashes
from constrain.schema.subschema import json_text

FORMAT_VERSION = 2

MANIFEST, SCHEMA, CARD, REPORT = "constrain.json", "schema.json", "README.md", "report.json"
ADAPTER_CONFIG, ADAPTER, HEAD = "adapter_config.json", "adapter_model.safetensors", "head.safetensors"
ENCODER_SETTINGS, ENCODER_WEIGHTS = "encoder.json", "encoder.safetensors"
EMBEDDERS = "embedders"  # a folder with the tuned weights of each, by its number. In format 1, its adapter
TRAINING_STATE = "training.safetensors"  # beside an adapter, until learning has finished
UNFINISHED = ".unfinished"  # the folder inside, in which `learn` works


@dataclass(frozen=True, kw_only=True)
class Learned:
    folder: Path
    job: Literal["extract", "classify"]
    bases: Mapping[str, str | None]  # what it builds on, each with its revision. A language model comes first
    min_confidence: float | None = None
    labels: Mapping[str, str] = field(default_factory=dict)  # with their descriptions
    tuned_embedders: Sequence[int] = ()  # the numbers of those bases
    schema_hashes: Sequence[str] = ()
    lists_fields: bool = True  # whether the prompt that it was trained on has the field list
    rules: Sequence[str] = ()  # that the known answers obey
    has_encoder: bool = False
    validated_by: str | None = (
        None  # the Pydantic class, if that has validators which the stored schema lacks
    )

    @classmethod
    def read(cls, model: str | PathLike[str] | None) -> "Learned | None":
        """None for any other kind of model. Raises ModelError."""
        if model is None:
            return None
        folder = Path(model).expanduser() if str(model).startswith("~/") else Path(model)
        if not (path := folder / MANIFEST).is_file():
            if (folder / UNFINISHED).is_dir():
                raise ModelError(f"{model}: its learning was stopped; run the same `learn` again to finish")
            return None
        try:
            stored = json.loads(path.read_bytes())
            if (version := stored.pop("format_version")) > FORMAT_VERSION:
                raise ModelError(f"{path}: a later version of constrain wrote it; upgrade to open it")
            if version == 1:
                stored.pop("scorer", None)
                if stored["job"] == "extract":  # its threshold was chosen for confidences of another kind
                    stored["min_confidence"] = None
            return cls(folder=folder, **stored)
        except ModelError:
            raise
        except (ValueError, LookupError, TypeError, AttributeError):
            raise ModelError(f"{path}: it is damaged, or `learn` did not write it") from None

    def write(self) -> None:
        stored = {field.name: getattr(self, field.name) for field in fields(self) if field.name != "folder"}
        with replacing(self.folder / MANIFEST) as temporary:
            temporary.write_text(json.dumps({"format_version": FORMAT_VERSION, **stored}, indent=1) + "\n")

    def require(self, job: str) -> None:
        if job != self.job:
            raise ModelError(
                f"{self.folder}: this model was learned for `{self.job}`, so use it with that command"
            )

    def knows(self, schema: JsonSchema) -> bool:
        return not {schema.lasting_sha256, outline_hash(schema), *earlier_hashes(schema)}.isdisjoint(
            self.schema_hashes
        )

    @cached_property
    def schema(self) -> JsonSchema | None:
        """None if the schema has several files."""
        return load_schema(self.folder / SCHEMA) if (self.folder / SCHEMA).is_file() else None


def outline_hash(schema: JsonSchema) -> str:
    """It stays the same if the schema's keys are put in another order, or its descriptions are reworded."""

    def bare(value: object) -> object:
        if isinstance(value, Mapping):
            is_prose = {key for key in ("title", "description") if isinstance(value.get(key), str)}
            return {key: bare(value[key]) for key in sorted(value.keys() - is_prose)}
        return [*map(bare, value)] if isinstance(value, list) else value

    return hashlib.sha256(json_text(bare(schema.files_without_rules())).encode()).hexdigest()


def digest_of(folder: Path) -> str:
    """Stands for the revision of a learned model or an adapter, and changes when that is trained again."""
    digest = hashlib.sha256()
    for name in (MANIFEST, ADAPTER_CONFIG, ADAPTER, HEAD, ENCODER_SETTINGS, ENCODER_WEIGHTS):
        for path in sorted([*folder.glob(name), *folder.glob(f"{EMBEDDERS}/*/{name}")]):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:40]
