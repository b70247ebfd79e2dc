"""The JSONL file that a run appends its records to, and resumes from."""

import os
from array import array
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from io import FileIO
from pathlib import Path
from time import monotonic
from typing import Any

from constrain.documents import Document, Source
from constrain.results.atomic import replacing
from constrain.results.record import LaterFormatError, Record
from constrain.results.store.resume_index import ResumeEntry, ResumeIndex, location_of

_SYNC_SECONDS = 2  # the most work that a power cut can cost
_AWAITED = -1  # stands for the offset of a record that has not been appended yet


@dataclass
class Counts:
    """What became of the lines that a resumed run found in the journal. `finish` completes them."""

    kept: int = 0  # the document is unchanged
    dropped: int = 0  # a new record has taken its place, or the document has left this shard
    orphans: int = 0  # the document is not among the inputs, and its record stays
    damaged: int = 0  # the line is not a record
    failures: list[str] = field(default_factory=list)  # of documents whose earlier record therefore stays


class Journal:
    """A resumed run appends new records after the ones they replace; `finish` leaves one per document.

    `remaining` and `append` may run in different threads.
    """

    def __init__(self, path: Path, resume: bool = False, redo: Collection[str] = ()) -> None:
        self._path, self._redo = path, redo
        self.counts, self._resume_index, self._is_complete = Counts(), ResumeIndex(), False
        self._size = self._earlier_size = self._index() if resume else 0
        self._order = array("q")  # the offset of each document's record, in input order
        self._awaited: dict[int, int] = {}  # a running document's position -> its index in `_order`
        self._new: dict[int, tuple[ResumeEntry, str]] = {}  # by that index, with the message of its error
        self._redone: dict[
            int, ResumeEntry
        ] = {}  # by that index, the earlier record of an unchanged document
        self._moved: dict[int, tuple[str, Source, Any]] = {}  # a kept record's offset -> its new location
        self.outdated: set[str | None] = set()  # the earlier hashes of documents that have changed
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
                    self._resume_index.add(ResumeEntry.of(record, size))
                size += len(line)
        return size

    def has(self, document: Document) -> bool:
        entry = self._resume_index.of_content(document)
        return entry is not None and entry.status not in self._redo

    def discard(self, document: Document) -> None:
        if entry := self._resume_index.of_content(document):
            self._resume_index.take(entry)
        self.counts.dropped += 1 if entry else self._resume_index.take_all_at(document)

    def remaining(self, documents: Iterable[Document], complete: bool) -> Iterator[Document]:
        if not self._earlier_size:
            yield from documents
            return
        for count, document in enumerate(documents):
            position = count if document.position is None else document.position
            self._resume_index.see(document)
            if entry := self._resume_index.of_content(document):
                self._resume_index.take(entry)
                source = document.source(position)
                if entry.location != location_of(document.id, source, document.kept):
                    self._moved[entry.offset] = document.id, source, document.kept
            if entry and entry.status not in self._redo:
                self._order.append(entry.offset)
                self.counts.kept += 1
            else:
                self._redone |= {len(self._order): entry} if entry else {}
                self._awaited[position] = len(self._order)
                self._order.append(_AWAITED)
                yield replace(document, position=position)
        self._is_complete = complete

    def append(self, record: Record) -> None:
        if self._file and self._earlier_size and record.source.index not in self._awaited:
            raise RuntimeError(f"{record.id}: a resumed run takes only the documents that `remaining` gave")
        offset = self._size
        self.add(record)
        if self._earlier_size:
            self._order[at := self._awaited.pop(record.source.index)] = offset
            self._new[at] = ResumeEntry.of(record, offset), record.error.message if record.error else ""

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
        self._settle()
        with replacing(self._path) as temporary, temporary.open("wb") as new, self._path.open("rb") as old:
            for offset in self._order_with_orphans():
                old.seek(offset)
                line = old.readline().removeprefix(b"\xef\xbb\xbf")
                if offset in self._moved:
                    record = _relocated(Record.from_json(line.decode()), *self._moved[offset])
                    line = f"{record.to_json()}\n".encode()
                new.write(line)

    def _settle(self) -> None:
        """Decides between each new record and the earlier ones in its place."""
        for at, (new, failure) in self._new.items():
            rivals = [*self._resume_index.take_all(new.place), *filter(None, [self._redone.get(at)])]
            best = self._resume_index.best_of(rivals, new) or new
            self._order[at] = best.offset
            self.counts.dropped += len(rivals) if best is new else len(rivals) - 1
            self.outdated |= {rival.sha256 for rival in rivals if rival.sha256 != best.sha256}
            if best is not new:
                self.counts.failures.append(failure)

    def _order_with_orphans(self) -> Iterator[int]:
        """Each orphan goes before the kept record that used to follow it, or first if none was kept."""
        leftovers = [*self._resume_index.leftovers(self._is_complete)]
        orphans = sorted((entry.offset for entry, stays in leftovers if stays), reverse=True)
        self.counts.orphans = len(orphans)
        self.counts.dropped += len(leftovers) - len(orphans)
        for offset in self._order:
            is_anchor = offset < self._earlier_size or not self.counts.kept
            while is_anchor and orphans and orphans[-1] < offset:
                yield orphans.pop()
            yield offset
        yield from reversed(orphans)


def _relocated(record: Record, identifier: str, source: Source, columns: Any) -> Record:
    moved = replace(record.source, index=source.index, path=source.path, row=source.row)
    return replace(record, id=identifier, source=moved, columns={**record.columns, **(columns or {})})
