"""An answer that is being changed: its values, their evidence and their flags."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from constrain.documents import Document
from constrain.documents.chunks import page_at
from constrain.documents.page_model import Span
from constrain.extraction.evidence import Answer
from constrain.extraction.mentions.document import Mentions
from constrain.results import values
from constrain.results.record import Field, Match, Review
from constrain.results.values import Path, parsed
from constrain.schema.subschema import json_text

pointer = lru_cache(16384)(values.pointer)  # the steps ask for the same few paths of every record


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
            self._forget_inside(path)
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
        if indexes:
            self.rearrange(path, [at for at in range(len(self.value(path))) if at not in indexes])

    def rearrange(self, path: Path, items: Sequence["int | tuple[Draft, Path]"]) -> None:
        """Makes a list of its own items, by index, and of items of other drafts. Each brings its evidence."""
        sources = [(self, (*path, item)) if isinstance(item, int) else item for item in items]
        moves = {(id(draft), pointer(own)): pointer((*path, at)) for at, (draft, own) in enumerate(sources)}
        fields, alternatives, review = dict[str, Field](), dict[str, Any](), dict[str, list[Review]]()
        for draft, depth in dict.fromkeys((draft, len(own) + 1) for draft, own in sources):
            for old in {**draft._fields, **draft._review}:
                steps = old.split("/")
                if item := moves.get((id(draft), "/".join(steps[:depth]))):
                    new = "/".join([item, *steps[depth:]])
                    fields |= {new: draft._fields[old]} if old in draft._fields else {}
                    alternatives[new] = draft._alternatives.get(old, ())
                    review[new] = [replace(entry, pointer=new) for entry in draft._review.get(old, ())]
        self.value(path)[:] = [draft.value(own) for draft, own in sources]
        self._forget_inside(path)
        self._fields |= fields
        self._alternatives |= alternatives
        self._review |= review
        self._is_changed = True

    def _forget_inside(self, path: Path) -> None:
        start = f"{pointer(path)}/"
        for table in (self._fields, self._alternatives, self._review):
            for inner in [inner for inner in table if inner.startswith(start)]:
                del table[inner]

    def respell(self, path: Path, text: str) -> None:
        """Puts in another spelling of a value, which keeps its evidence and flags."""
        if path:
            self.value(path[:-1])[path[-1]] = text
        else:
            self.data = text
        self._is_changed = True

    def tie(self, path: Path, match: Match) -> None:
        self._fields[pointer(path)] = replace(self.field(path), match=match)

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
