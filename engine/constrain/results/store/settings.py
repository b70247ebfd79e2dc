"""What a run was started with, kept beside its records."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path
from typing import Any

from constrain.documents.paths import SETTINGS_SUFFIX
from constrain.errors import InputError
from constrain.results.atomic import replacing
from constrain.schema import JsonSchema
from constrain.schema.subschema import exact, json_text

FORMAT_VERSION = 1

_JOURNAL_SUFFIX = ".journal.jsonl"


@dataclass(frozen=True)
class Settings:
    run: Mapping[str, Any]  # see `fingerprint`
    reading: Mapping[str, Any] = field(default_factory=dict)  # the latest options of `read_documents`
    outline: Any = None  # the fields of the data; see tables/profile.py

    def differences(self, run: Mapping[str, Any]) -> list[str]:
        """A missing option counts as off, so that adding an option does not strand stored runs."""
        old, new = exact(self.run), exact(run)
        return [
            f"{name.removesuffix('_sha256')} differs"
            if name.endswith("_sha256")
            else f"{name} was {_shown(old.get(name))} and is now {_shown(new.get(name))}"
            for name in {**old, **new}
            if (old.get(name) or None) != (new.get(name) or None)
        ]

    def write(self, path: Path) -> None:
        with replacing(path) as temporary:
            temporary.write_text(json_text({"format_version": FORMAT_VERSION, **vars(self)}) + "\n", "utf-8")

    @classmethod
    def read(cls, path: Path) -> "Settings":
        try:
            stored = json.loads(path.read_bytes(), parse_float=Decimal)
            if stored["format_version"] > FORMAT_VERSION:
                raise InputError(f"{path}: a later version of constrain wrote it; upgrade to open it")
            return cls(dict(stored["run"]), stored["reading"], stored["outline"])
        except InputError:
            raise
        except (ValueError, LookupError, TypeError):
            raise InputError(f"{path}: it is damaged, or does not hold the settings of a run") from None


def fingerprint(options: Mapping[str, Any], constraint: Any) -> dict[str, Any]:
    """What a resumed run must share with the first one. Bulky values are stored as hashes."""
    run = dict(options)
    run["examples"] = [(example.text, example.data) for example in run.get("examples", ())]
    for name in ("examples", "labels"):
        if bulky := run.pop(name, None):
            run[f"{name}_sha256"] = hashlib.sha256(json.dumps(bulky, default=str).encode()).hexdigest()
    if isinstance(constraint, JsonSchema):
        run["schema_sha256"] = constraint.lasting_sha256
    elif constraint is not None:
        run["constraint_sha256"] = constraint.sha256
    if run.get("model") and Path(run["model"]).is_dir():
        run["model"] = str(Path(run["model"]).resolve())
    return run


def journal_beside(output: Path) -> Path:
    return output.with_name(output.name + _JOURNAL_SUFFIX)


def settings_of(records: Path) -> Path:
    """The settings file of an output, given the output or its journal."""
    return records.with_name(records.name.removesuffix(_JOURNAL_SUFFIX) + SETTINGS_SUFFIX)


def _shown(value: Any) -> str:
    return "not set" if value is None else f"{value!r:.80}" if isinstance(value, str) else json_text(value)
