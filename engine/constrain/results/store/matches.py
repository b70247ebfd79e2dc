"""What a run remembers of its lists of known names, so that their columns follow a corrected name."""

import logging
from collections import defaultdict
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from constrain.documents.list_fields import column_for, has_field
from constrain.documents.name_lists import NameList, name_list
from constrain.errors import InputError
from constrain.results.answer_tree import TYPED_IN
from constrain.results.record import Match, Record
from constrain.results.store.corrections import Correction
from constrain.results.values import column_of, leaves, parsed, pointer
from constrain.schema import JsonSchema
from constrain.schema.verbatim import SchemaNode


def described(listed: NameList) -> dict[str, Any]:
    """For the run's settings."""
    return {name: getattr(listed, name) for name in ("key", "path", "encoding", "sha256", "columns")}


def changes(earlier: Mapping[str, Any], now: Mapping[str, Any]) -> list[str]:
    return [
        f"The list for {key} has changed. Finished records keep their matches; --overwrite matches all again"
        for key, stored in now.items()
        if key in earlier and earlier[key]["sha256"] != stored["sha256"]
    ]


class StoredLists:
    def __init__(self, lists: Mapping[str, Any], schema: JsonSchema | None) -> None:
        root = schema and SchemaNode.root(schema.normal_form)
        self._lists = {
            column_for(root, key): own for key, own in lists.items() if root and has_field(root, key)
        }

    def with_columns(self, outline: Any) -> Any:
        """So that a table has the same columns whether or not any name is matched."""
        outline = deepcopy(outline) if self._lists else outline
        for column, stored in self._lists.items():
            inner = outline or {}
            for key in column:
                inner = inner.get("item", {}) if key is None else inner.get("members", {}).get(key, {})
            inner["match"] = stored["columns"]
        return outline

    def rematched(self, correction: Correction, record: Record) -> Correction:
        """A name that is unchanged keeps its match. Another is looked up as it is spelled."""
        if not (correction.text and (self._lists or any(own.match for own in correction.fields.values()))):
            return correction
        known = {
            (column_of(path), value): own.match
            for path, value in leaves(parsed(record.text or "null"))
            if (own := record.fields.get(pointer(path))) and own.match is not None
        }
        fields = {at: replace(own, match=None) for at, own in correction.fields.items()}
        for path, value in leaves(parsed(correction.text)):
            match, stored = known.get((column_of(path), value)), self._lists.get(column_of(path))
            if match is None and stored and stored["path"] and isinstance(value, str):
                match = _looked_up(stored, value)
            if match is not None:
                fields[pointer(path)] = replace(fields.get(pointer(path), TYPED_IN), match=match)
        return replace(correction, fields=fields)


def _looked_up(stored: Mapping[str, Any], name: str) -> Match | None:
    try:
        modified = Path(stored["path"]).stat().st_mtime_ns
    except OSError:
        modified = 0
    return _by_name(stored["key"], stored["path"], stored["encoding"], modified).get(_plain(name))


@lru_cache(4)
def _by_name(key: str, path: str, encoding: str, _modified: int) -> dict[str, Match]:
    try:
        listed = name_list(key, path, encoding)
    except InputError as error:
        logging.getLogger(__name__).warning(f"{error}; so a corrected {key} gets none of its columns")
        return {}
    rows = defaultdict[str, list[int]](list)
    for at, (name, *_) in enumerate(listed.rows):
        rows[_plain(name)].append(at)
    return {name: listed.details(own) for name, own in rows.items()}


def _plain(name: str) -> str:
    return " ".join(name.casefold().split())
