"""What every extractor gives. Flags, merging and the record are written once, after it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from constrain.documents import Document, Problem
from constrain.documents.chunks import Chunk
from constrain.documents.page_model import Span
from constrain.extraction.mentions.document import Mentions
from constrain.results.values import Path
from constrain.runtime.plans import Plan


class Prediction(NamedTuple):
    chance: float | None  # that the value is right, or that a list lacks no item. None if there is no telling
    span: Span | None = None
    alternatives: Sequence[tuple[str, float]] = ()  # each as JSON, with its probability
    reason: str | None = None  # for review, if the extractor knows one, such as "cut"
    features: Mapping[str, float] = {}  # what the chance was worked out from


class Extracted(NamedTuple):
    text: str  # JSON that fits the schema
    predictions: Mapping[Path, Prediction]  # for each value, each list, and each key that is left out
    mentions: Mentions  # of the text that the spans count in
    is_complete: bool = True
    thinking: str | None = None


class Extractor(Protocol):
    """Reads documents for one schema."""

    def chunks(self, document: Document) -> list[Chunk] | Problem:
        """The stretches in which it reads the document."""

    def extract(self, document: Document, seed: int, turns: Sequence[str] = ()) -> Plan[Extracted | Problem]:
        """`document` is one such stretch. `turns` are earlier answers, each with what was wrong with it."""
