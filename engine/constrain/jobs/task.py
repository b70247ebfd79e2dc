"""A task says how a document becomes a record. It writes that as a plan, which the driver runs."""

from typing import Any

from constrain.documents import Document, Problem
from constrain.extraction.scope import asks_for_rows, scope_of
from constrain.jobs.options import ClassifyOptions, ExtractOptions, Options
from constrain.results import Record
from constrain.runtime.plans import Plan


class Task:
    """One job with one set of options, for any number of documents.

    Creating a task raises for whatever would fail every document, and loads no weights.
    """

    def __init__(self, model: str, constraint: Any, options: Options) -> None:
        self.model, self.constraint, self.options = model, constraint, options
        schema = constraint if isinstance(options, ExtractOptions) else None
        self.scope, self.asks_for_rows = scope_of(schema), asks_for_rows(schema)
        self.notices: list[str] = []  # warnings for the user
        has_validators = getattr(constraint, "model_class", None)
        if isinstance(options, ExtractOptions) and options.repair and not has_validators:
            self.notices.append("there is nothing to repair: only a Pydantic class has validators of its own")

    def prepare(self) -> None:
        """Loads what the plans need, if that is not loaded yet."""

    def plan(self, document: Document, blank: Record) -> Plan[Record | Problem]:
        """Fills in `blank`, which has the document's id and source. The document has passed its `check`."""
        raise NotImplementedError

    def description(self) -> dict[str, Any]:
        """The task's entries in the report."""
        entries = {"schema_sha256": self.constraint and self.constraint.sha256}
        if isinstance(self.options, ClassifyOptions):
            entries |= {"labels": len(self.constraint), "ranker": self.options.ranker}
        elif isinstance(self.options, ExtractOptions) and self.options.schema_column:
            entries["schema_column"] = self.options.schema_column
        return entries
