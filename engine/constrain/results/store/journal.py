"""The JSONL file that a run appends its records to, and resumes from."""

import os
from array import array
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from io import FileIO
from pathlib import Path
from time import monotonic
from typing import Any, NamedTuple

from constrain.documents import Document, Source
from constrain.results.atomic import replacing
from constrain.results.record import LaterFormatError, Record, kept_json

_SYNC_SECONDS = 2  # the most work that a power cut can cost
_AWAITED = -1  # stands for the offset of a record that has not been appended yet


@dataclass
class Counts:
    """What became of the lines that a resumed run found in the journal."""

    kept: int = 0  # the document is unchanged
    dropped: int = 0  # the document changed, is run again, or has left its file or this shard
    orphans: int = 0  # the document is not among the inputs, and its record stays; set by `finish`
    damaged: int = 0  # the line is not a record


class _Entry(NamedTuple):
    """What is held in memory about an earlier record."""

    offset: int
    sha256: str | None
    status: str
    location: int  # see `_location`
    file: str | None
    row: int | None
    has_own_id: bool  # False if the id was made from a row or page number


class Journal:
    """A resumed run appends new records after the ones they replace; `finish` leaves one per document.

    `remaining` and `append` may run in different threads.
    """

    def __init__(self, path: Path, resume: bool = False, redo: Collection[str] = ()) -> None:
        self._path, self._redo = path, redo
        self.counts = Counts()
        self._earlier: dict[str, list[_Entry]] = {}  # records that no document has claimed yet, by `_key`
        self._size = self._earlier_size = self._index() if resume else 0
        self._order = array("q")  # the offset of each document's record, in input order
        self._awaited: dict[int, int] = {}  # a running document's position -> its index in `_order`
        self._moved: dict[int, tuple[str, Source, Any]] = {}  # a kept record's offset -> its new location
        self._file: FileIO | None = None
        self._synced = monotonic()

    def open(self) -> None:
        """A resumed journal loses only a half-written last line. Any other is emptied."""
        self._file = FileIO(self._path, "a")
        self._file.truncate(self._size)

    def _index(self) -> int:
        """Note each earlier record, and return the length of the file's complete lines."""
        size = 0
        with self._path.open("rb") as lines:
            for line in lines:
                if not line.endswith(b"\n"):
                    break
                try:
                    record = Record.from_json(line.decode("utf-8-sig"))
                except LaterFormatError:
                    raise
                except ValueError:  # its document is run again
                    self.counts.damaged += bool(line.strip())
                else:
                    self._note(record, size)
                size += len(line)
        return size

    def _note(self, record: Record, offset: int) -> None:
        source, key = record.source, _key(record.id, record.source.path)
        has_own_id = not record.id.startswith(source.path or "\0") or record.id == source.path
        location, file = _location(record.id, source, record.columns), _real(source.path)
        entry = _Entry(offset, source.sha256, record.status, location, file, source.row, has_own_id)
        # A later record of a document replaces an earlier one.
        others = [one for one in self._earlier.get(key, ()) if (one.file, one.row) != (file, source.row)]
        self._earlier[key] = [*others, entry]

    def _match(self, document: Document) -> _Entry | None:
        """The earlier record with the document's id and content, or failing that, its id, file and row."""
        place = _real(document.path), document.row
        fits = {
            entry: (entry.sha256 == document.sha256, (entry.file, entry.row) == place)
            for entry in self._earlier.get(_key(document.id, document.path), ())
        }
        return max((entry for entry in fits if any(fits[entry])), key=fits.__getitem__, default=None)

    def has(self, document: Document) -> bool:
        entry = self._match(document)
        return entry is not None and entry.sha256 == document.sha256 and entry.status not in self._redo

    def discard(self, document: Document) -> None:
        if entry := self._match(document):
            self._earlier[_key(document.id, document.path)].remove(entry)
            self.counts.dropped += 1

    def remaining(self, documents: Iterable[Document], complete: bool) -> Iterator[Document]:
        if not self._earlier_size:
            yield from documents
            return
        seen: set[tuple[str | None, str | None]] = set()  # (file, None), and (file, key) for known keys
        for count, document in enumerate(documents):
            position = count if document.position is None else document.position
            key, file = _key(document.id, document.path), _real(document.path)
            seen |= {(file, None), (file, key if key in self._earlier else None)}
            if self.has(document) and (entry := self._match(document)):
                self._earlier[key].remove(entry)
                self._order.append(entry.offset)
                self.counts.kept += 1
                source = document.source(position)
                if entry.location != _location(document.id, source, document.kept):
                    self._moved[entry.offset] = document.id, source, document.kept
            else:
                self.discard(document)
                self._awaited[position] = len(self._order)
                self._order.append(_AWAITED)
                yield replace(document, position=position)
        for key, entries in self._earlier.items() if complete else ():
            # An unclaimed record from a file that was read to its end is out of date. It stays only if it
            # is an answer under the user's own id, and that id has gone from the file.
            self._earlier[key] = [
                entry
                for entry in entries
                if (entry.file, key if entry.has_own_id and entry.status != "error" else None) not in seen
            ]
            self.counts.dropped += len(entries) - len(self._earlier[key])

    def append(self, record: Record) -> None:
        if self._file and self._earlier_size and record.source.index not in self._awaited:
            raise RuntimeError(f"{record.id}: a resumed run takes only the documents that `remaining` gave")
        offset = self._size
        self.add(record)
        if self._earlier_size:
            self._order[self._awaited.pop(record.source.index)] = offset

    def add(self, record: Record) -> None:
        """Unlike `append`, it gives the record no place in the order that `finish` writes."""
        if not self._file:
            raise RuntimeError("the store is not open for writing")
        line = f"{record.to_json()}\n".encode()
        try:
            done = 0
            while done < len(line):
                done += self._file.write(line[done:])
        except BaseException:  # such as a full disk; leave no half line behind
            with suppress(OSError):
                self._file.truncate(self._size)
            raise
        self._size += len(line)
        if monotonic() - self._synced > _SYNC_SECONDS:
            os.fsync(self._file.fileno())
            self._synced = monotonic()

    def close(self) -> None:
        if self._file and not self._file.closed:
            with self._file, suppress(OSError):
                os.fsync(self._file.fileno())

    def finish(self) -> None:
        """Rewrite a resumed journal in input order, without the records that were replaced."""
        if not self._file or self._file.closed:
            raise RuntimeError("the store is not open for writing")
        if _AWAITED in self._order:
            raise RuntimeError("some documents have no record yet; close the store to resume it later")
        self.close()
        if not self._earlier_size:
            return
        with replacing(self._path) as temporary, temporary.open("wb") as new, self._path.open("rb") as old:
            for offset in self._order_with_orphans():
                old.seek(offset)
                line = old.readline().removeprefix(b"\xef\xbb\xbf")
                if offset in self._moved:
                    record = _relocated(Record.from_json(line.decode()), *self._moved[offset])
                    line = f"{record.to_json()}\n".encode()
                new.write(line)

    def _order_with_orphans(self) -> Iterator[int]:
        """Each orphan goes before the kept record that used to follow it, or first if none was kept."""
        orphans = sorted((one.offset for entries in self._earlier.values() for one in entries), reverse=True)
        self.counts.orphans = len(orphans)
        for offset in self._order:
            is_anchor = offset < self._earlier_size or not self.counts.kept
            while is_anchor and orphans and orphans[-1] < offset:
                yield orphans.pop()
            yield offset
        yield from reversed(orphans)


_resolved = lru_cache(maxsize=64)(os.path.realpath)  # every row of a table has the same path


def _real(path: str | None) -> str | None:
    return path and _resolved(str(Path(path).absolute()))


def _key(identifier: str, path: str | None) -> str:
    """The id with any path in it resolved, so that `a.txt` and `/home/me/a.txt` are one document."""
    return f"{_real(path)}{identifier[len(path) :]}" if path and identifier.startswith(path) else identifier


def _location(identifier: str, source: Source, columns: Any) -> int:
    """A hash of the parts of a record that can change while its document's text stays the same."""
    return hash((identifier, source.index, source.path, source.row, kept_json(columns or {})))


def _relocated(record: Record, identifier: str, source: Source, columns: Any) -> Record:
    moved = replace(record.source, index=source.index, path=source.path, row=source.row)
    return replace(record, id=identifier, source=moved, columns={**record.columns, **(columns or {})})
