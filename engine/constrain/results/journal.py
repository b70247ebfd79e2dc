"""The JSONL file that a run appends its records to, and carries on from."""

import os
from array import array
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from io import FileIO
from pathlib import Path
from time import monotonic
from typing import Any, NamedTuple

from constrain.documents import Document, Source
from constrain.results.atomic import replacing
from constrain.results.record import LaterFormatError, Record, kept_json

_SYNC_SECONDS = 2  # the most work that a power cut can cost
_TO_COME = -1


class _Entry(NamedTuple):
    offset: int
    sha256: str | None
    status: str
    place: int  # a hash of what `_placed` sets
    file: str | None
    row: int | None
    has_own_id: bool  # else the id says only where in its file it was


class Journal:
    """While a run goes on, a record may follow one that it replaces. `finish` leaves one for each document.

    `remaining` may run in another thread than `append`.
    """

    def __init__(self, path: Path, resume: bool = False, redo: Collection[str] = ()) -> None:
        self.path, self._redo = path, redo
        self.kept = self.dropped = self.orphans = self.damaged = 0
        self._earlier: dict[str, list[_Entry]] = {}
        self._size = self._index() if resume and path.exists() else 0
        self._earlier_size, self._is_resumed = self._size, self._size > 0
        self._order = array("q")  # where each document's record is
        self._to_come: dict[int, int] = {}  # by position, the place in `_order`
        self._moved: dict[int, tuple[str, Source, Any]] = {}  # by offset
        self._file: FileIO | None = None
        self._synced = monotonic()

    def open(self) -> None:
        """It cuts off a torn last line, or without `resume` everything."""
        self._file = FileIO(self.path, "a")
        self._file.truncate(self._size)

    def _index(self) -> int:
        """The length of the file without a torn last line."""
        size = 0
        with self.path.open("rb") as lines:
            for line in lines:
                if not line.endswith(b"\n"):
                    break
                try:
                    record = Record.from_json(line.decode("utf-8-sig"))
                except LaterFormatError:
                    raise
                except ValueError:  # its document is run again
                    self.damaged += bool(line.strip())
                else:
                    source, key = record.source, _key(record.id, record.source.path)
                    has_own_id = not record.id.startswith(source.path or "\0") or record.id == source.path
                    place, file = _place(record.id, source, record.columns), _real(source.path)
                    entry = _Entry(size, source.sha256, record.status, place, file, source.row, has_own_id)
                    others = (
                        one for one in self._earlier.get(key, ()) if (one.file, one.row) != (file, entry.row)
                    )
                    self._earlier[key] = [
                        *others,
                        entry,
                    ]  # a later record of a document replaces an earlier one
                size += len(line)
        return size

    def has(self, document: Document) -> bool:
        """Whether its record can stay."""
        entry = self._match(document)
        return entry is not None and entry.sha256 == document.sha256 and entry.status not in self._redo

    def give_up(self, document: Document) -> None:
        """It belongs in another output, as when new documents have moved it to another shard."""
        if entry := self._match(document):
            self._earlier[_key(document.id, document.path)].remove(entry)
            self.dropped += 1

    def remaining(self, documents: Iterable[Document], are_all: bool = True) -> Iterator[Document]:
        """Those that are new, changed or to be done again, each with its position among all.

        Unless they `are_all` that their files have, a record is given up only for one of the same document.
        """
        if not self._is_resumed:
            yield from documents
            return
        seen: set[tuple[str | None, str | None]] = set()
        for count, document in enumerate(documents):
            position = count if document.position is None else document.position
            key, file = _key(document.id, document.path), _real(document.path)
            seen |= {(file, None), (file, key if key in self._earlier else None)}
            stays, entry = self.has(document), self._match(document)
            if entry:
                self._earlier[key].remove(entry)
            if entry and stays:
                self._order.append(entry.offset)
                self.kept += 1
                if entry.place != _place(document.id, source := document.source(position), document.kept):
                    self._moved[entry.offset] = document.id, source, document.kept
            else:
                self.dropped += entry is not None
                self._to_come[position] = len(self._order)
                self._order.append(_TO_COME)
                yield replace(document, position=position)
        for key, entries in self._earlier.items() if are_all else ():
            # The file was read to its end, and no longer has this version, this place or this fault.
            self._earlier[key] = [
                entry
                for entry in entries
                if (entry.file, key if entry.has_own_id and entry.status != "error" else None) not in seen
            ]
            self.dropped += len(entries) - len(self._earlier[key])

    def _match(self, document: Document) -> _Entry | None:
        """A record with its id, and with its content or else from its place."""
        entries, place = (
            self._earlier.get(_key(document.id, document.path), ()),
            (_real(document.path), document.row),
        )
        fits = {
            entry: (entry.sha256 == document.sha256, (entry.file, entry.row) == place) for entry in entries
        }
        return max((entry for entry in fits if any(fits[entry])), key=fits.__getitem__, default=None)

    def append(self, record: Record) -> None:
        assert self._file
        line = f"{record.to_json()}\n".encode()
        try:
            done = 0
            while done < len(line):
                done += self._file.write(line[done:])
        except BaseException:  # such as a full disk: what is there stays whole
            with suppress(OSError):
                self._file.truncate(self._size)
            raise
        if self._is_resumed:
            self._order[self._to_come.pop(record.source.index)] = self._size
        self._size += len(line)
        if monotonic() - self._synced > _SYNC_SECONDS:
            os.fsync(self._file.fileno())
            self._synced = monotonic()

    def close(self) -> None:
        if self._file and not self._file.closed:
            with self._file, suppress(OSError):
                os.fsync(self._file.fileno())

    def finish(self) -> None:
        """Once every document has its record: put them in input order, without those that were replaced."""
        self.close()
        if not self._is_resumed:
            return
        assert _TO_COME not in self._order
        with replacing(self.path) as draft, draft.open("wb") as new, self.path.open("rb") as old:
            for offset in self._with_orphans():
                old.seek(offset)
                line = old.readline().removeprefix(b"\xef\xbb\xbf")
                if offset in self._moved:
                    record = _placed(Record.from_json(line.decode()), *self._moved[offset])
                    line = f"{record.to_json()}\n".encode()
                new.write(line)

    def _with_orphans(self) -> Iterator[int]:
        """Records of documents that are no longer among the inputs stay, as near as can be to their place."""
        orphans = sorted(
            (entry.offset for entries in self._earlier.values() for entry in entries), reverse=True
        )
        self.orphans = len(orphans)
        for offset in self._order:
            is_anchor = offset < self._earlier_size or not self.kept
            while is_anchor and orphans and orphans[-1] < offset:
                yield orphans.pop()
            yield offset
        yield from reversed(orphans)


_resolved = lru_cache(maxsize=64)(os.path.realpath)  # every row of a table has the same path


def _real(path: str | None) -> str | None:
    return path and _resolved(str(Path(path).absolute()))


def _key(identifier: str, path: str | None) -> str:
    """An id that is made from a path is the same by whichever way the file was named."""
    return f"{_real(path)}{identifier[len(path) :]}" if path and identifier.startswith(path) else identifier


def _place(identifier: str, source: Source, columns: Any) -> int:
    return hash((identifier, source.index, source.path, source.row, kept_json(columns or {})))


def _placed(record: Record, identifier: str, source: Source, columns: Any) -> Record:
    moved = replace(record.source, index=source.index, path=source.path, row=source.row)
    return replace(record, id=identifier, source=moved, columns={**record.columns, **(columns or {})})
