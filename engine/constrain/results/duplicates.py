"""Flagging a file that has the same bytes as an earlier one, and an invoice that has come before."""

from dataclasses import replace
from typing import NamedTuple

from constrain.results.record import Record, Review
from constrain.results.values import parsed, pointer
from constrain.schema import JsonSchema

DUPLICATE = Review("", "duplicate")  # of a copy. A second invoice has the flag on its number


class Name(NamedTuple):
    """What the records of one document share, though its text be revised or its path spelled otherwise."""

    place: str
    sha256: str | None = None  # only where documents may take each other's places


class _First(NamedTuple):
    name: Name
    id: str


class Duplicates:
    """`flagged` takes a flag off too, since a run may know more than the job that set it."""

    def __init__(self, constraint: object = None) -> None:
        self.originals: dict[str | None, str] = {}  # by hash, the id of the file that came first
        self._identity = None
        if isinstance(constraint, JsonSchema):
            from constrain.extraction.rules.booking import identity_in

            self._identity = identity_in(constraint)
        self._firsts: dict[tuple[str, str], _First] = {}  # by supplier and number
        self._keys: dict[Name, tuple[str, str]] = {}  # the other way round

    @property
    def knows_invoices(self) -> bool:
        return self._identity is not None

    def flagged(self, record: Record, name: Name | None = None) -> Record:
        """`name` is for a run, in which a document may get several records."""
        record, name = self._as_copy(record), name or Name(f"{record.source.index} {record.id}")
        if not (self._identity and record.is_valid and record.text):
            return record
        at = pointer(self._identity.number)
        others = [flag for flag in record.review if (flag.pointer, flag.reason) != (at, "duplicate")]
        if DUPLICATE in record.review:
            return replace(record, review=others)
        first = self.note(name, record.id, record.text, may_be_first=len(others) == len(record.review))
        if first is None:
            return record
        flags = [Review(at, "duplicate", f"{first.id} has the same supplier and number.")]
        return replace(record, review=others if first.name.place == name.place else others + flags)

    def note(self, name: Name, identifier: str, text: str, may_be_first: bool = True) -> _First | None:
        """Takes this as the document's answer. Returns the first document with its supplier and number."""
        key = self._identity.of(parsed(text)) if self._identity else None
        if self._keys.get(name, key) != key:  # it has been revised or corrected
            del self._firsts[self._keys.pop(name)]
        if key and key not in self._firsts and may_be_first:
            self._firsts[key], self._keys[name] = _First(name, identifier), key
        return self._firsts.get(key) if key else None

    def rename(self, old: Name, name: Name, identifier: str) -> None:
        if name not in self._keys and (key := self._keys.pop(old, None)):
            self._firsts[key], self._keys[name] = _First(name, identifier), key

    def _as_copy(self, record: Record) -> Record:
        """Rows and pages are left alone, since those are often alike."""
        source = record.source
        if not (record.is_valid and source.path and source.sha256) or source.row or source.page:
            return record
        original = self.originals.get(source.sha256)
        if original is None and DUPLICATE not in record.review:
            self.originals[source.sha256] = record.id
        if original is None or (DUPLICATE in record.review) == (original != record.id):
            return record
        others = [flag for flag in record.review if flag != DUPLICATE]
        return replace(record, review=others if original == record.id else [*others, DUPLICATE])
