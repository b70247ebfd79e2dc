"""An answer that is being changed: its values, their evidence and their flags."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

from constrain.documents import Document
from constrain.documents.chunks import page_at
from constrain.documents.page_model import Span
from constrain.extraction.evidence import Answer
from constrain.extraction.mentions.document import Mentions
from constrain.results.record import Field, Review
from constrain.results.values import Path, parsed, pointer
from constrain.schema.subschema import json_text


class Draft:
    """A copy of an answer. `data` has a Decimal for each number, and is changed only through `set`."""

    def __init__(self, answer: Answer, document: Document) -> None:
        self.data, self.mentions = parsed(answer.text), answer.mentions or Mentions(document.text)
        self._given, self._text, self._is_changed = answer, document.text, False
        self._fields, self._alternatives = dict(answer.fields), dict(answer.alternatives)
        self._review: dict[str, list[Review]] = {}
        for entry in answer.review:
            self._review.setdefault(entry.pointer, []).append(entry)

    def answer(self) -> Answer:
        return self._given._replace(
            text=json_text(self.data) if self._is_changed else self._given.text,
            fields=self._fields,
            review=[entry for entries in self._review.values() for entry in entries],
            alternatives=self._alternatives,
        )

    def value(self, path: Path) -> Any:
        """None if there is nothing at the path."""
        try:
            found = self.data
            for key in path:
                found = None if isinstance(found, str) else found[key]
        except (LookupError, TypeError):
            return None
        return found

    def field(self, path: Path) -> Field:
        return self._fields.get(pointer(path)) or Field(None, None)

    def alternatives(self, path: Path) -> list[tuple[Any, float]]:
        """The values that the extractor thought next most likely, each with its probability."""
        return [(parsed(text), chance) for text, chance in self._alternatives.get(pointer(path), ())]

    def reasons(self, path: Path) -> list[str]:
        return [entry.reason for entry in self._review.get(pointer(path), ())]

    def set(self, path: Path, value: Any, confidence: float | None, span: Span | None = None) -> None:
        """Puts a value in a list or an object that exists. The old one's evidence and flags go with it."""
        at, parent = pointer(path), self.value(path[:-1])
        if isinstance(self.value(path), dict | list):
            for table in (self._fields, self._alternatives, self._review):
                for inner in [inner for inner in table if inner.startswith(f"{at}/")]:
                    del table[inner]
        if not path:
            self.data = value
        elif isinstance(parent, list) and path[-1] == len(parent):
            parent.append(value)
        else:
            parent[path[-1]] = value
        self._is_changed = True
        self._alternatives.pop(at, None)
        self.unflag(path)
        self.rate(path, confidence)
        self.place(path, span)

    def remove(self, path: Path, indexes: Collection[int]) -> None:
        """Takes items out of a list. The evidence and flags of the others move up with them."""
        if not indexes:
            return
        items, prefix = self.value(path), f"{pointer(path)}/"
        kept = {str(old): new for new, old in enumerate(at for at in range(len(items)) if at not in indexes)}
        items[:], self._is_changed = [items[int(old)] for old in kept], True

        def moved(table: dict[str, Any]) -> Iterator[tuple[str, Any]]:
            for at, entry in table.items():
                old, slash, rest = at.removeprefix(prefix).partition("/")
                if not at.startswith(prefix) or old in kept:
                    yield f"{prefix}{kept[old]}{slash}{rest}" if at.startswith(prefix) else at, entry

        self._fields, self._alternatives = dict(moved(self._fields)), dict(moved(self._alternatives))
        self._review = {
            at: [replace(flag, pointer=at) for flag in flags] for at, flags in moved(self._review)
        }

    def rate(self, path: Path, confidence: float | None) -> None:
        rounded = None if confidence is None else round(confidence, 4)
        self._fields[pointer(path)] = replace(self.field(path), confidence=rounded)

    def place(self, path: Path, span: Span | None) -> None:
        page = page_at(self._text, span[0]) if span else None
        self._fields[pointer(path)] = replace(self.field(path), span=span, page=page)

    def flag(self, path: Path, reason: str, message: str | None = None) -> None:
        entries = self._review.setdefault(pointer(path), [])
        if (entry := Review(pointer(path), reason, message)) not in entries:
            entries.append(entry)

    def unflag(self, path: Path, *reasons: str) -> None:
        """Takes these reasons off the value, or all of them if none is named."""
        if entries := self._review.get(pointer(path)):
            entries[:] = [entry for entry in entries if reasons and entry.reason not in reasons]
