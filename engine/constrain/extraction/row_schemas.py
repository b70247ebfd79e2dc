"""The schema that each row brings, set up once for all rows that share it."""

from collections.abc import Callable
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from typing import Generic, TypeVar

from constrain.documents import Document, Problem
from constrain.documents.tables.rows import column
from constrain.errors import ConstrainError, ConstraintError
from constrain.schema import JsonSchema, load_schema, ready_made_schemas
from constrain.schema.files import parse_json
from constrain.schema.load import checked_schema
from constrain.schema.subschema import exact, json_text

_MOST_KEPT = 64

T = TypeVar("T")


class RowSchemas(Generic[T]):
    def __init__(self, name: str | None, default: T | None, set_up: Callable[[JsonSchema], T]) -> None:
        """`name` is the column's, and `default` serves the rows that bring no schema."""
        self._name, self._default, self._set_up = name, default, set_up
        self._of_cell = lru_cache(maxsize=_MOST_KEPT)(self._set_up_cell)

    def of(self, document: Document) -> T | Problem:
        """The setup of the document's schema, or why it has no schema that can be used."""
        cell, cause = None, f"the column {self._name!r} is empty"
        try:
            cell = None if self._name is None else column(document.columns or {}, self._name)
        except ValueError as error:
            is_misspelt = get_close_matches(self._name or "", list(document.columns or ()), cutoff=0.8)
            if is_misspelt:
                return Problem("bad_schema", str(error))
            cause = str(error) if document.columns else "only a row can bring its own schema"
        text = "" if cell is None else cell.strip() if isinstance(cell, str) else json_text(exact(cell))
        return self._of_cell(text) if text else self._default or Problem("bad_schema", cause)

    def _set_up_cell(self, text: str) -> T | Problem:
        """A refusal is returned and not raised, so that it is cached too: refusing can be slow."""
        try:
            # A cell cannot name a Python module, because rows are data and must not run code.
            is_file = Path(text).suffix.lower() in (".json", ".yaml", ".yml") and not text.startswith("{")
            if is_file or text in ready_made_schemas():
                return self._set_up(load_schema(text))
            if not text.startswith(("{", "true", "false")):
                raise ConstraintError(f"{text[:80]!r} is not a schema, a schema's file or a ready-made name")
            return self._set_up(JsonSchema(checked_schema(parse_json(text))))
        except ConstrainError as error:
            return Problem("bad_schema", f"the column {self._name!r}: {error}")
