"""A run on disk: its journal of records, its corrections, its settings and its lock. Nothing here prints."""

from constrain.results.store.exports import convert_records
from constrain.results.store.run_store import RunStore
from constrain.results.store.stored import StoredRun, is_run, read_records

__all__ = ["RunStore", "StoredRun", "convert_records", "is_run", "read_records"]
