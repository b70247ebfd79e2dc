"""Records, the evidence in them, and the report of a run."""

from constrain.results.record import Alternative, Field, Record, Review, Status, Tokens
from constrain.results.report import Tally

__all__ = ["Alternative", "Field", "Record", "Review", "Status", "Tally", "Tokens"]
