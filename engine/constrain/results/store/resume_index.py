"""The records that a resumed run finds in its journal, and which document each belongs to."""

import filecmp
import os
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from constrain.documents import Document, Source
from constrain.documents.paths import is_named_by_path, path_in
from constrain.documents.stacks.parts import whole_id
from constrain.results.duplicates import DUPLICATE, Name
from constrain.results.record import Record, kept_json


class Place(NamedTuple):
    key: str  # the id, with any path in it resolved, so that `a.txt` and `/home/me/a.txt` are one document
    file: str | None
    row: int | None

    @classmethod
    def of(cls, identifier: str, path: str | None, row: int | None, resolve: Callable[[str], str]) -> "Place":
        file = resolve(path) if path else None
        if path and is_named_by_path(identifier, path):
            identifier = f"{file}{path_in(identifier).removeprefix(path)}"
        return cls(identifier, file, row)

    @property
    def is_named_by_path(self) -> bool:
        return bool(self.file and self.key.startswith(self.file))

    @property
    def whole(self) -> tuple[str, str | None]:
        """The key and the file of the stack that it is part of, or else its own."""
        return whole_id(self.key), self.file

    def name(self, sha256: str | None) -> Name:
        shifts = self.is_named_by_path and self.key != self.file  # as a row, a page or a part of a stack does
        return Name(f"{self.file} {self.key}", sha256 if shifts else None)

    def content(self, sha256: str | None) -> tuple[object, str | None]:
        """What a document is known by. An id counts only if the user gave it."""
        return (self.row is None) if sha256 and self.is_named_by_path else self.key, sha256


class ResumeEntry(NamedTuple):
    """What is held in memory about a record."""

    offset: int
    sha256: str | None
    status: str
    location: int  # see `location_of`
    place: Place
    is_page: bool
    is_duplicate: bool

    @property
    def content(self) -> tuple[object, str | None]:
        return self.place.content(self.sha256)

    @property
    def is_set_aside(self) -> bool:
        return self.place.key.endswith(aside_suffix(self.sha256))


def aside_suffix(sha256: str | None) -> str:
    """It ends the id of a record whose name another document has taken."""
    return f"@{(sha256 or '')[:8]}"


def replaces(status: str, earlier_status: str, is_same_content: bool) -> bool:
    """Whether a document's later record counts. A failure does not undo finished work."""
    if status == "error":
        return earlier_status == "error"
    return not (status == "rejected" and is_same_content and earlier_status in ("ok", "shortened"))


class ResumeIndex:
    """It holds the records that no document has claimed yet. `resolve` gives the file of a stored path."""

    def __init__(self, resolve: Callable[[str], str]) -> None:
        # Every row of a table has the same path.
        self._stored, self._given = lru_cache(64)(resolve), lru_cache(64)(os.path.realpath)
        self._is_copy = lru_cache(64)(_is_copy)
        self._by_content: dict[object, OrderedDict[Place, ResumeEntry]] = defaultdict(OrderedDict)
        self._by_place: dict[Place, dict[str | None, ResumeEntry]] = defaultdict(dict)
        self._keys: set[str] = set()  # the parts of a stack go by that of the whole
        # What the inputs have turned out to hold.
        self._occupants: dict[object, str | None] = {}  # by key and file, the hash of the document there
        self._parts: dict[object, list[str | None]] = defaultdict(list)  # by `whole`, of all that were read
        self._found_in: dict[object, dict[str | None, None]] = defaultdict(dict)  # by content, its files
        self._pages: dict[str | None, list[str | None]] = {}  # by file, the hashes of its pages

    def entry_of(self, record: Record, offset: int, is_stored: bool) -> ResumeEntry:
        source, resolve = record.source, self._stored if is_stored else self._given
        place, location = (
            Place.of(record.id, source.path, source.row, resolve),
            location_of(record.id, source, record.columns),
        )
        marks = source.page is not None, DUPLICATE in record.review
        return ResumeEntry(offset, source.sha256, record.status, location, place, *marks)

    def add(self, entry: ResumeEntry) -> None:
        same = self._by_place[entry.place].get(entry.sha256)
        if not same or replaces(entry.status, same.status, is_same_content=True):
            self._by_place[entry.place].pop(entry.sha256, None)  # so that the later one comes last
            self._by_place[entry.place][entry.sha256] = entry
            self._by_content[entry.content][entry.place] = entry
            self._keys.add(entry.place.whole[0])

    def take(self, entry: ResumeEntry) -> None:
        del (self._by_place[entry.place][entry.sha256], self._by_content[entry.content][entry.place])

    def take_all(self, place: Place) -> list[ResumeEntry]:
        entries = [*self._by_place.get(place, {}).values()]
        for entry in entries:
            self.take(entry)
        return entries

    def of_content(self, document: Document) -> ResumeEntry | None:
        """The record of this document: at its place, or at one that it has moved from."""
        place = self._place(document)
        same = self._by_content.get(place.content(document.sha256)) or OrderedDict()
        moved = (entry for entry in same.values() if self._may_move(entry, place.file))
        return same.get(place) or next(moved, None)

    def name_of(self, identifier: str, source: Source) -> Name:
        return Place.of(identifier, source.path, source.row, self._given).name(source.sha256)

    def knows_name(self, document: Document) -> bool:
        return self._place(document).whole[0] in self._keys

    def see(self, document: Document, entry: ResumeEntry | None) -> None:
        """`entry` is the one that the document has claimed."""
        place = self._place(document)
        self._pages.setdefault(place.file, []).extend([document.sha256] if document.page else ())
        if place.whole[0] in self._keys:
            self._occupants[place[:2]] = document.sha256
            self._parts[place.whole] += [] if document.problem else [document.sha256]
        if entry and not entry.is_duplicate and self._by_content.get(entry.content):
            self._found_in[entry.content][place.file] = None

    def has_moved(self, entry: ResumeEntry) -> bool:
        """Whether its document has another record at a new place, as after a run that was stopped."""
        files = self._found_in.get(entry.content, ()) if entry.place.is_named_by_path else ()
        return not entry.is_duplicate and any(self._may_move(entry, file) for file in files)

    def successors(self, entry: ResumeEntry) -> list[str | None]:
        """The hashes of the documents that stand where this one stood. A page or a part may have moved."""
        pieces = self._pages.get(entry.place.file) if entry.is_page else None
        if not entry.is_page and (entry.place.whole != entry.place[:2] or not self.is_occupied(entry)):
            pieces = self._parts.get(entry.place.whole)
        return pieces or ([self._occupants[entry.place[:2]]] if self.is_occupied(entry) else [])

    def is_occupied(self, entry: ResumeEntry) -> bool:
        return entry.place[:2] in self._occupants

    def was_read(self, file: str | None) -> bool:
        return file in self._pages

    def unclaimed(self) -> Iterator[list[ResumeEntry]]:
        """Those of each place, oldest first."""
        return ([*entries.values()] for entries in self._by_place.values() if entries)

    def _place(self, document: Document) -> Place:
        return Place.of(document.id, document.path, document.row, self._given)

    def _may_move(self, entry: ResumeEntry, file: str | None) -> bool:
        """A file that is still there keeps its record. Of a row or a page, there is no cheap way to tell."""
        old = entry.place.file
        if not entry.place.is_named_by_path or old == file:
            return True
        if entry.status == "error" or not old or not file:  # its message names the file
            return False
        is_whole = whole_id(entry.place.key.removesuffix(aside_suffix(entry.sha256))) == old
        return entry.is_set_aside or not os.path.lexists(old) or (is_whole and not self._is_copy(old, file))


def _is_copy(old: str, new: str) -> bool:
    with suppress(OSError):
        return filecmp.cmp(old, new, shallow=False)
    return True


def location_of(identifier: str, source: Source, columns: Any) -> int:
    """A hash of the parts of a record that can change while its document's text stays the same."""
    return hash((identifier, source.index, source.path, source.row, kept_json(columns or {})))
