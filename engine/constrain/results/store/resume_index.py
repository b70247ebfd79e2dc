"""The records that a resumed run finds in its journal, and which of them outlive it."""

import os
from collections import OrderedDict, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from constrain.documents import Document, Source
from constrain.documents.paths import path_in
from constrain.results.record import Record, kept_json

_Place = tuple[str, str | None, int | None]  # a key, a file and a row


class ResumeEntry(NamedTuple):
    """What is held in memory about a record."""

    offset: int
    sha256: str | None
    status: str
    location: int  # see `location_of`
    place: _Place
    has_own_id: bool  # False if the id was made from a row, a page or a member
    is_page: bool

    @classmethod
    def of(cls, record: Record, offset: int) -> "ResumeEntry":
        source = record.source
        has_own_id = _is_own(record.id, source.path)
        location, place = (
            location_of(record.id, source, record.columns),
            _place(record.id, source.path, source.row),
        )
        return cls(offset, source.sha256, record.status, location, place, has_own_id, source.page is not None)

    @property
    def content(self) -> tuple[str | None, str | None]:
        return _content(self.place, self.sha256, self.has_own_id)


def replaces(status: str, earlier_status: str, is_same_content: bool) -> bool:
    """Whether a document's later record counts. A failure does not undo finished work."""
    if status == "error":
        return earlier_status == "error"
    return not (status == "rejected" and is_same_content and earlier_status in ("ok", "shortened"))


class ResumeIndex:
    """It holds the records that no document has claimed yet."""

    def __init__(self) -> None:
        self._by_content: dict[object, OrderedDict[_Place, ResumeEntry]] = defaultdict(OrderedDict)
        self._by_place: dict[_Place, dict[str | None, ResumeEntry]] = defaultdict(dict)
        self._hashes: set[str | None] = set()
        self._keys: set[str] = set()
        self._seen: set[tuple[str | None, str, str | None]] = set()  # of each file: what it still has

    def add(self, entry: ResumeEntry) -> None:
        same = self._by_place[entry.place].get(entry.sha256)
        if not same or replaces(entry.status, same.status, is_same_content=True):
            self._by_place[entry.place].pop(entry.sha256, None)  # so that the later one comes last
            self._by_place[entry.place][entry.sha256] = entry
            self._by_content[entry.content][entry.place] = entry
            self._hashes.add(entry.sha256)
            self._keys.add(entry.place[0])

    def take(self, entry: ResumeEntry) -> None:
        del (self._by_place[entry.place][entry.sha256], self._by_content[entry.content][entry.place])

    def of_content(self, document: Document) -> ResumeEntry | None:
        """One with the document's id and content, and if possible from its row."""
        place = _place(document.id, document.path, document.row)
        same = self._by_content.get(_content(place, document.sha256, _is_own(document.id, document.path)))
        return same.get(place) or next(iter(same.values())) if same else None

    def take_all_at(self, document: Document) -> int:
        return len(self.take_all(_place(document.id, document.path, document.row)))

    def take_all(self, place: _Place) -> list[ResumeEntry]:
        entries = [*self._by_place.get(place, {}).values()]
        for entry in entries:
            self.take(entry)
        return entries

    def see(self, document: Document) -> None:
        key, file, _ = _place(document.id, document.path, document.row)
        self._seen |= {(file, "read", None), (file, "page" if document.page else "read", None)}
        self._seen |= {(file, "key", key)} if key in self._keys else set()
        self._seen |= {(file, "hash", document.sha256)} if document.sha256 in self._hashes else set()

    def best_of(self, entries: list[ResumeEntry], new: ResumeEntry | None = None) -> ResumeEntry | None:
        """Among one place's records. A row whose content has moved to another row has a record there."""
        best = None
        for entry in (
            *(
                entry
                for entry in entries
                if not new or entry.sha256 == new.sha256 or not self._has_moved(entry)
            ),
            new,
        ):
            if entry and (not best or replaces(entry.status, best.status, entry.sha256 == best.sha256)):
                best = entry
        return best

    def leftovers(self, is_complete: bool) -> Iterator[tuple[ResumeEntry, bool]]:
        """Each unclaimed record, and whether it stays. If not `is_complete`, files were only partly read."""
        for entries in self._by_place.values():
            best = self.best_of([*entries.values()])
            for entry in entries.values():
                yield entry, entry is best and not (is_complete and self._is_outdated(entry))

    def _has_moved(self, entry: ResumeEntry) -> bool:
        return not entry.has_own_id and (entry.place[1], "hash", entry.sha256) in self._seen

    def _is_outdated(self, entry: ResumeEntry) -> bool:
        """An answer whose row is simply gone is not. Its file may have been cut short."""
        key, file, _ = entry.place
        if entry.status == "error":
            return (file, "read", None) in self._seen
        has_new_pages = entry.is_page and (file, "page", None) in self._seen
        return has_new_pages or (file, "key", key) in self._seen or self._has_moved(entry)


def location_of(identifier: str, source: Source, columns: Any) -> int:
    """A hash of the parts of a record that can change while its document's text stays the same."""
    return hash((identifier, source.index, source.path, source.row, kept_json(columns or {})))


def _is_own(identifier: str, path: str | None) -> bool:
    return not identifier.startswith(path or "\0") or identifier == path


def _content(place: _Place, sha256: str | None, has_own_id: bool) -> tuple[str | None, str | None]:
    """An id that was made from a row number changes when the row moves, so there the file has to do."""
    key, file, row = place
    return key if has_own_id or row is None or sha256 is None or "#page=" in key else file, sha256


_resolved = lru_cache(maxsize=64)(os.path.realpath)  # every row of a table has the same path


def _place(identifier: str, path: str | None, row: int | None) -> _Place:
    """In its key, any path in the id is resolved, so that `a.txt` and `/home/me/a.txt` are one document."""
    file, identifier = path and _resolved(str(Path(path).absolute())), path_in(identifier)
    return (
        f"{file}{identifier[len(path) :]}" if path and identifier.startswith(path) else identifier,
        file,
        row,
    )
