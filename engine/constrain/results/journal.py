"""The JSONL file that a run appends its records to, and carries on from."""

import os
from array import array
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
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
    path: str | None
    is_page: bool


class Journal:
    """While a run goes on, a record may follow one that it replaces. `finish` leaves one for each document.

    `remaining` may run in another thread than `append`.
    """

    def __init__(self, path: Path, resume: bool = False, redo: Collection[str] = ()) -> None:
        self.path, self._redo = path, redo
        self.kept = self.orphans = self.damaged = 0
        self._earlier: dict[str, list[_Entry]] = {}
        self._size = self._index() if resume and path.exists() else 0
        self._earlier_size, self._is_resumed = self._size, self._size > 0
        self._order = array("q")  # by position: where the document's record is
        self._moved: dict[int, tuple[Source, Any]] = {}  # by offset
        self._seen_paths: set[str | None] = set()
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
                    source, place = record.source, _place(record.source, record.columns)
                    entry = _Entry(size, source.sha256, record.status, place, source.path, bool(source.page))
                    self._earlier.setdefault(record.id, []).append(entry)
                size += len(line)
        return size

    def has(self, document: Document) -> bool:
        """Whether its record can stay."""
        entry = self._match(document, None)
        return entry is not None and entry.status not in self._redo

    def remaining(self, documents: Iterable[Document]) -> Iterator[Document]:
        """Those that are new, changed or to be done again, each with its position among all."""
        if not self._is_resumed:
            yield from documents
            return
        replaced = set()
        for position, document in enumerate(documents):
            source = document.source(position)
            place = _place(source, document.kept)
            self._seen_paths.add(document.path)
            if document.id in self._earlier:
                replaced.add(document.id)
            if entry := self._match(document, place):
                self._earlier[document.id].remove(entry)
            if entry and entry.status not in self._redo:
                self._order.append(entry.offset)
                self.kept += 1
                if entry.place != place:
                    self._moved[entry.offset] = source, document.kept
            else:
                self._order.append(_TO_COME)
                yield replace(document, position=position)
        for identifier in replaced:
            del self._earlier[identifier]

    def _match(self, document: Document, place: int | None) -> _Entry | None:
        """The latest record of this content. Of several documents that are alike, each prefers its own."""
        same = [entry for entry in self._earlier.get(document.id, ()) if entry.sha256 == document.sha256]
        if place is not None and len(same) > 1 and document.row:
            same = [entry for entry in same if entry.place == place] or same
        return same[-1] if same else None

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
            self._order[record.source.index] = self._size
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
            (
                entry.offset
                for entries in self._earlier.values()
                for entry in {entry.place: entry for entry in entries}.values()
                # A file that could not be read has other ids now that it can, and may have lost pages.
                if entry.path not in self._seen_paths or not (entry.status == "error" or entry.is_page)
            ),
            reverse=True,
        )
        self.orphans = len(orphans)
        for offset in self._order:
            is_anchor = offset < self._earlier_size or not self.kept
            while is_anchor and orphans and orphans[-1] < offset:
                yield orphans.pop()
            yield offset
        yield from reversed(orphans)


def _place(source: Source, columns: Any) -> int:
    return hash((source.index, source.path, source.row, kept_json(columns or {})))


def _placed(record: Record, source: Source, columns: Any) -> Record:
    moved = replace(record.source, index=source.index, path=source.path, row=source.row)
    return replace(record, source=moved, columns=columns or {})
