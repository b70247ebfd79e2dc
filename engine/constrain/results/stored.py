"""Reading records back from a JSONL file."""

from os import PathLike
from typing import Any

from constrain.documents import read_documents
from constrain.errors import InputError


def read_results(file: str | PathLike[str]) -> dict[str, Any]:
    """The data of each record that has an answer, by id. For "no_match", the answer is None."""
    results, seen = {}, set()
    for row in read_documents(file, text_columns=(), id_column="id", input_format="jsonl"):
        if row.problem or "data" not in (row.columns or {}):
            cause = row.problem.message if row.problem else 'there is no "data"'
            raise InputError(f"{row.place}: {cause}; give records as a run writes them, without --bare")
        if row.id in seen:
            raise InputError(f"{row.place}: a second record has the id {row.id!r}")
        seen.add(row.id)
        if row.columns and row.columns.get("status") not in ("error", "rejected"):
            results[row.id] = row.columns["data"]
    return results
