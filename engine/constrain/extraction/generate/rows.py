"""Whether a list still moves forward through the document."""

from collections import Counter
from typing import Any

from constrain.extraction.mentions.document import Mentions
from constrain.results.values import leaves
from constrain.schema.subschema import json_text
from constrain.schema.verbatim import SchemaNode


class RowTracker:
    """Is shown the items of one list, in order."""

    def __init__(self, document: Mentions) -> None:
        self._document = document
        self._items: Counter[str] = Counter()
        self._values: Counter[object] = Counter()
        self.stalled = 0  # how many of the latest items in a row took nothing new from the document
        self.repeats = 0  # how many of them came before, and more often than the document has them

    def add(self, item: Any, node: SchemaNode) -> None:
        copies = [value for path, value in leaves(item) if node.at(path).copies(value)]
        self._values.update(copies)
        self._items[spelled := json_text(item)] += 1
        counts = {value: len(self._document.spans(value)) for value in copies}
        is_new = not copies or any(self._values[value] <= count for value, count in counts.items())
        self.stalled = 0 if is_new else self.stalled + 1
        # A number may be printed once for many items, so only a text shows a repeat.
        most = max((count for value, count in counts.items() if isinstance(value, str)), default=None)
        self.repeats = self.repeats + 1 if most is not None and self._items[spelled] > max(most, 1) else 0
