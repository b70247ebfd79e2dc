"""A run on disk: its journal of records, its settings and its lock. Nothing here prints."""

from constrain.results.store.run_store import RunStore
from constrain.results.store.stored import convert_records, is_run, read_records, records_with_documents

__all__ = ["RunStore", "convert_records", "is_run", "read_records", "records_with_documents"]
