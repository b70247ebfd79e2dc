"""Choosing a value's span when the document has the value more than once."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping
from decimal import Decimal

from constrain.documents.page_model import Span
from constrain.extraction.mentions.document import Mentions
from constrain.extraction.mentions.labels import label_before, words_named, words_of
from constrain.results.values import Path, column_of

_LOOK_AHEAD = 4  # places of an item's text; further on, it would take the line of a later item


class SpanLocator:
    """A single value tends to follow its label. A list's items come in order, each on its own line."""

    def __init__(self, document: Mentions, values: Mapping[Path, object]) -> None:
        self._text = document.text
        self._values = {path: value for path, value in values.items() if isinstance(value, str | Decimal)}
        self._spans = document.spans
        self._items: dict[Path, list[Path]] = defaultdict(list)
        for path in self._values:
            self._items[_item(path)].append(path)
        self._column_ends: dict[tuple[str | None, ...], int] = defaultdict(int)
        self._item_starts: dict[Path, int] = {}

    def choose(self, path: Path) -> Span | None:
        """The value's span. Call it for each path in the order of the record."""
        if path not in self._values or not (spans := self._spans(self._values[path])):
            return None
        if not (item := _item(path)):
            name = {*words_of(str(path[-1]))} if path else set()
            return max(spans, key=lambda span: words_named(name, label_before(self._text, span[0])))
        if item not in self._item_starts:
            self._item_starts[item] = self._start_of(self._items[item])
        span = (self._later(path, self._item_starts[item]) or spans[-1:])[0]
        self._column_ends[column_of(path)] = span[1]
        return span

    def _later(self, path: Path, least: int) -> list[Span]:
        spans = self._spans(self._values[path])
        first = bisect_left(spans, (max(least, self._column_ends[column_of(path)]), 0))
        return spans[first : first + _LOOK_AHEAD]

    def _start_of(self, paths: list[Path]) -> int:
        """Where an item's line starts: the line with its text and the most of its other values.

        Its numbers alone would match too many lines.
        """

        def company(start: int) -> int:
            end = self._text.find("\n", start) % (len(self._text) + 1)
            return sum(any(span[0] < end for span in self._later(path, start)) for path in paths)

        texts = (self._later(path, 0) for path in paths if isinstance(self._values[path], str))
        starts = (self._text.rfind("\n", 0, span[0]) + 1 for span in next(filter(None, texts), ()))
        return max(starts, key=company, default=0)


def _item(path: Path) -> Path:
    """The innermost item of a list that it is in, if any."""
    return path[: max((depth for depth, key in enumerate(path, 1) if isinstance(key, int)), default=0)]
