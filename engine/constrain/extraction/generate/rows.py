"""Whether a list still moves forward through the document."""

from collections import Counter
from typing import Any, NamedTuple

from constrain.extraction.mentions.document import Mentions
from constrain.results.values import leaves
from constrain.schema.subschema import json_text
from constrain.schema.verbatim import SchemaNode


class Rows(NamedTuple):
    """The items of one list so far."""

    items: Counter[str]
    values: Counter[object]
    stalled: int = 0  # how many of the latest items in a row took nothing new from the document
    repeats: int = 0  # how many of the latest came before, and more often than the document has them
    is_copied: bool = False  # some item has a text that the document prints

    def then(self, item: Any, node: SchemaNode, document: Mentions) -> "Rows":
        copies = [value for path, value in leaves(item) if node.at(path).copies(value)]
        items, values = self.items.copy(), self.values.copy()
        items[spelled := json_text(item)] += 1
        values.update(copies)
        counts = {value: len(document.spans(value)) for value in copies}
        is_new = not copies or any(values[value] <= count for value, count in counts.items())
        # Rows may share a name that is printed once, or a number. Only a printed text shows a repeat.
        texts = max((count for value, count in counts.items() if isinstance(value, str)), default=0)
        numbers = min(
            (count for value, count in counts.items() if count and not isinstance(value, str)), default=0
        )
        is_spent = not is_new or max(texts, numbers) < items[spelled]
        is_repeat = texts > 0 and items[spelled] > 1 and is_spent
        stalled, repeats = 0 if is_new else self.stalled + 1, self.repeats + 1 if is_repeat else 0
        return Rows(items, values, stalled, repeats, self.is_copied or texts > 0)


NO_ROWS = Rows(Counter(), Counter())
