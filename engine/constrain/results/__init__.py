"""Records and reports, how a run stores them, and the tables and pages that are made from them."""

from constrain.results.record import Alternative, Field, Record, Review, Tokens
from constrain.results.report import Tally

__all__ = ["Alternative", "Field", "Record", "Review", "Tally", "Tokens"]
