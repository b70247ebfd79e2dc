"""What a run was started with, kept beside its records."""

import hashlib
import json
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from decimal import Decimal
from pathlib import Path
from typing import Any

from constrain.documents.own_files import SETTINGS_SUFFIX
from constrain.errors import InputError
from constrain.grammar.text import Choices, Regex
from constrain.results.atomic import replacing
from constrain.schema import JsonSchema
from constrain.schema.load import earlier_hashes
from constrain.schema.subschema import exact, json_text

FORMAT_VERSION = 1

_JOURNAL_SUFFIX = ".journal.jsonl"
_ADDED_LATER = ("schema", "confidences", "folders", "earlier_outlines", "lists", "repeat_fields", "labels")
_MOST_LABELS = 200_000


@dataclass(frozen=True)
class Settings:
    run: Mapping[str, Any]  # see `fingerprint`
    reading: Mapping[str, Any] = field(default_factory=dict)  # the latest options of `read_documents`
    outline: Any = None  # the fields of the data; see tables/profile.py
    schema: Any = None  # what corrections are checked against; see `JsonSchema.stored`
    confidences: bool = False  # the tables have a column for each value's confidence
    folders: Sequence[str] = ()  # the working folders that the documents' paths count from, latest first
    earlier_outlines: Sequence[
        tuple[str, Any]
    ] = ()  # of the schemas before this one, each with its last time
    lists: Mapping[str, Any] = field(default_factory=dict)  # by field; see `matches.described`
    repeat_fields: bool = False  # the tables of items have their record's own fields too
    labels: Mapping[str, str] = field(default_factory=dict)  # those that have a description, with it

    def succeeding(self, earlier: "Settings | None", output: Path, time: str) -> "Settings":
        """With what has to be remembered of the output's earlier runs."""
        here = [str(Path.cwd())]
        with suppress(ValueError):  # on Windows, another drive has no relative path
            here.append(os.path.relpath(here[0], output.resolve().parent))  # for when both move together
        earlier = earlier or self
        changed = [(time, earlier.outline)] if exact(earlier.outline) != exact(self.outline) else []
        folders = [*dict.fromkeys([*here, *earlier.folders])]
        return replace(self, folders=folders, earlier_outlines=[*earlier.earlier_outlines, *changed])

    def places(self, path: str, output: Path) -> list[Path]:
        """The files that exist and that a record's path may mean."""
        folders = [*(output.resolve().parent / folder for folder in self.folders), Path.cwd(), output.parent]
        found = (Path(os.path.realpath(folder / path)) for folder in folders)
        return [file for file in dict.fromkeys(found) if os.path.isfile(file)]  # noqa: PTH113  # never raises

    def differences(self, run: Mapping[str, Any], constraint: Any = None) -> list[str]:
        """A missing option counts as off, so that adding an option does not strand stored runs."""
        old, new = exact(self.run), exact(run)
        if isinstance(constraint, JsonSchema) and old.get("schema_sha256") in earlier_hashes(constraint):
            old = {**old, "schema_sha256": new["schema_sha256"]}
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
            later = {name: stored[name] for name in _ADDED_LATER if name in stored}
            return cls(dict(stored["run"]), stored["reading"], stored["outline"], **later)
        except InputError:
            raise
        except (ValueError, LookupError, TypeError):
            raise InputError(f"{path}: it is damaged, or does not hold the settings of a run") from None


def fingerprint(options: Mapping[str, Any], constraint: Any) -> dict[str, Any]:
    """What a resumed run must share with the first one. Bulky values are stored as hashes."""
    run = dict(options)
    run["examples"] = [(example.text, example.data) for example in run.get("examples", ())]
    # A list of suppliers changes from week to week, which must not strand a run.
    run["match"] = sorted(listed.key for listed in run.get("match", ()))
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


def answer_schema(options: Mapping[str, Any], constraint: Any) -> JsonSchema | None:
    """What the data of every record fit. None for a grammar, or if the rows bring their own schemas."""
    if isinstance(constraint, JsonSchema):
        return None if options.get("schema_column") else constraint
    if isinstance(constraint, Regex):
        return JsonSchema({"type": "string", "pattern": f"^(?:{constraint.pattern})$"})
    labels = constraint.labels if isinstance(constraint, Choices) else options.get("labels", [()])[0]
    if not 0 < len(labels) <= _MOST_LABELS:
        return None
    label = {"enum": list(labels)}
    return JsonSchema(
        {"type": "array", "items": label, "uniqueItems": True} if options.get("multi") else label
    )


def journal_beside(output: Path) -> Path:
    return output.parent / (output.name + _JOURNAL_SUFFIX)


def output_of(records: Path) -> Path:
    """Given the output or its journal, as those below are."""
    return records.parent / records.name.removesuffix(_JOURNAL_SUFFIX)


def settings_of(records: Path) -> Path:
    return Path(f"{output_of(records)}{SETTINGS_SUFFIX}")


def corrections_of(records: Path) -> Path:
    return Path(f"{output_of(records)}.corrections.jsonl")


def sketches_of(records: Path) -> Path:
    return Path(f"{output_of(records)}.sketches.jsonl")


def written_of(records: Path) -> Path:
    return Path(f"{output_of(records)}.written.jsonl")


def _shown(value: Any) -> str:
    return "not set" if value is None else f"{value!r:.80}" if isinstance(value, str) else json_text(value)
