"""The JSONL file that a run appends its records to, and resumes from."""

import os
from array import array
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from io import FileIO
from pathlib import Path
from time import monotonic
from typing import Any

from constrain.documents import Document, Source
from constrain.documents.document import Part
from constrain.documents.paths import is_named_by_path
from constrain.errors import InputError
from constrain.results.atomic import replacing
from constrain.results.duplicates import Duplicates, Name
from constrain.results.record import LaterFormatError, Record
from constrain.results.store.corrections import Subject, read_corrections, rename_corrections
from constrain.results.store.divisions import Divisions
from constrain.results.store.resume_index import ResumeEntry, ResumeIndex, aside_suffix, location_of
from constrain.results.store.settings import corrections_of, sketches_of
from constrain.results.store.settling import Settlement
from constrain.results.store.sketches import Sketch, Sketches
from constrain.results.values import leaves

_SYNC_SECONDS = 2  # the most work that a power cut can cost
_AWAITED = -1  # stands for the offset of a record that has not been appended yet


@dataclass
class Counts:
    """What became of the lines that a resumed run found in the journal. `finish` completes them."""

    kept: int = 0  # the document is unchanged
    dropped: int = 0  # a new record has taken its place
    orphans: int = 0  # the document is not among the inputs, and its record stays
    displaced: int = 0  # another document has its name, and the record stays under a new id
    damaged: int = 0  # the line is not a record
    failures: list[str] = field(default_factory=list)  # of documents whose earlier record therefore stays


class Journal:
    """A resumed run appends new records after the ones they replace; `finish` leaves one per document.

    `remaining` and `append` may run in different threads.
    """

    def __init__(
        self,
        path: Path,
        resolve: Callable[[str], str],
        resume: bool,
        redo: Collection[str],
        divisions: Divisions,
        constraint: object,
    ) -> None:
        """`resolve` gives the file that the path in an earlier record means."""
        self._path, self._redo, self._divisions = path, redo, divisions
        self.counts, self._resume_index, self._is_complete = Counts(), ResumeIndex(resolve), False
        self._duplicates, self._sketches = Duplicates(constraint), Sketches(sketches_of(path))
        self._names: dict[Subject, Name] = {}  # by which `_duplicates` knows the records
        self._corrections_size = 0
        self._size = self._earlier_size = self._index() if resume else 0
        self._order = array("q")  # the offset of each document's record, in input order
        # By a running document's position and part, its index in `_order`.
        self._awaited: dict[tuple[int, Part | None], int] = {}
        # These two go by that index.
        self._new: dict[int, tuple[ResumeEntry, str]] = {}  # with the message of its error
        self._redone: dict[int, ResumeEntry] = {}  # the earlier record of an unchanged document
        self._moved: dict[int, tuple[str, Source, Any]] = {}  # an earlier record's offset -> its new location
        self.outdated: set[str | None] = set()  # the earlier hashes of documents that have been revised
        self._file: FileIO | None = None
        self._synced = monotonic()

    def open(self) -> None:
        """A resumed journal loses only a half-written last line. Any other is emptied."""
        self._file = FileIO(self._path, "a")
        self._file.truncate(self._size)
        self._sketches.open()

    def _flagged(self, record: Record, name: Name) -> Record:
        if self._duplicates.knows_invoices:
            self._names[record.id, record.source.sha256] = name
        return self._duplicates.flagged(record, name)

    def _note_corrections(self) -> None:
        """An invoice is known by the supplier and the number that a person has given it."""
        path = corrections_of(self._path)
        if not self._names or not path.exists() or (size := path.stat().st_size) == self._corrections_size:
            return
        self._corrections_size = size
        with suppress(InputError):  # a damaged file is reported when the output is written
            lines = read_corrections(path)
            for subject, last in {correction.subject: correction for _, correction in lines}.items():
                if subject in self._names and (last.text or last.removed):
                    text = "null" if last.removed else last.text or "null"
                    self._duplicates.note(self._names[subject], last.id, text)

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
                    self._divisions.add(record)
                    self._resume_index.add(entry := self._resume_index.entry_of(record, size, is_stored=True))
                    self._flagged(record, entry.place.name(entry.sha256))
                size += len(line)
        return size

    def has(self, document: Document) -> bool:
        entry = self._resume_index.of_content(document)
        return entry is not None and entry.status not in self._redo

    def knows_name(self, document: Document) -> bool:
        return self._resume_index.knows_name(document)

    def remaining(
        self, documents: Iterable[Document], complete: bool, is_ours: Callable[[Document], bool]
    ) -> Iterator[Document]:
        for count, document in enumerate(documents):
            position = count if document.position is None else document.position
            if entry := self._earlier_size and self._resume_index.of_content(document):
                self._claim(entry, document, position)
            if self._earlier_size:
                self._resume_index.see(document, entry or None)
            if entry and entry.status not in self._redo:
                self._order.append(entry.offset)
                self.counts.kept += 1
                continue
            is_run = entry or is_ours(document)
            if (
                document.sha256
                and is_named_by_path(document.id, document.path)
                and (is_run or self.knows_name(document))
            ):
                self._sketches.add(document.sha256, document.text)
            if is_run and self._earlier_size:
                self._redone |= {len(self._order): entry} if entry else {}
                self._awaited[position, document.part] = len(self._order)
                self._order.append(_AWAITED)
                document = replace(document, position=position)
            if is_run:
                yield document
        self._is_complete = complete

    def _claim(self, entry: ResumeEntry, document: Document, position: int) -> None:
        self._resume_index.take(entry)
        source = document.source(position)
        if entry.location != location_of(document.id, source, document.kept):
            self._moved[entry.offset] = document.id, source, document.kept
            name = self._resume_index.name_of(document.id, source)
            self._duplicates.rename(entry.place.name(entry.sha256), name, document.id)
        if not entry.is_duplicate and document.sha256 in self._duplicates.originals:
            self._duplicates.originals[document.sha256] = document.id

    def append(self, record: Record) -> None:
        key = record.source.index, record.source.part
        if self._file and self._earlier_size and key not in self._awaited:
            raise RuntimeError(f"{record.id}: a resumed run takes only the documents that `remaining` gave")
        offset = self._size
        self.add(record)
        if self._earlier_size:
            self._order[at := self._awaited.pop(key)] = offset
            self._new[at] = (
                self._resume_index.entry_of(record, offset, is_stored=False),
                record.error.message if record.error else "",
            )

    def add(self, record: Record) -> Record:
        """Unlike `append`, it gives the record no place in the order that `finish` writes.

        Returns it as it is stored, flagged if it is a duplicate.
        """
        if not self._file:
            raise RuntimeError("the store is not open for writing")
        self._note_corrections()
        record = self._flagged(record, self._resume_index.name_of(record.id, record.source))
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
        return record

    def replace(self, records: Mapping[Subject, Record]) -> None:
        """Each takes the line of the answer that it replaces, all at once. Do not `finish` afterwards."""
        if not self._file:
            raise RuntimeError("the store is not open for writing")
        self._note_corrections()
        try:
            with (
                replacing(self._path) as temporary,
                self._path.open("rb") as old,
                temporary.open("wb") as new,
            ):
                self._file.close()  # or Windows would not replace it
                for line in old:
                    with suppress(ValueError):  # a damaged line stays
                        earlier = Record.from_json(line.decode("utf-8-sig"))
                        if earlier.text and (record := records.get((earlier.id, earlier.source.sha256))):
                            line = f"{self._in_place_of(earlier, record).to_json()}\n".encode()
                    new.write(line)
        finally:
            self._file, self._size = FileIO(self._path, "a"), self._path.stat().st_size

    def _in_place_of(self, earlier: Record, record: Record) -> Record:
        flags = [flag for flag in record.review if flag.reason != "duplicate"]  # only the run can tell
        record = replace(record, id=earlier.id, source=earlier.source, columns=earlier.columns, review=flags)
        return self._flagged(
            record, self._resume_index.entry_of(record, 0, True).place.name(record.source.sha256)
        )

    def close(self) -> None:
        if self._file and not self._file.closed:
            with self._file, suppress(OSError):
                os.fsync(self._file.fileno())
        self._sketches.close()

    def finish(self) -> None:
        """Rewrite a resumed journal in input order, without the records that were replaced."""
        if not self._file or self._file.closed:
            raise RuntimeError("the store is not open for writing")
        if _AWAITED in self._order:
            raise RuntimeError("some documents have no record yet; close the store to resume it later")
        self.close()
        if not self._earlier_size:
            return
        with self._path.open("rb") as old:

            def line_at(offset: int) -> str:
                old.seek(offset)
                return old.readline().decode("utf-8-sig")

            record_at = lru_cache(4)(lambda offset: Record.from_json(line_at(offset)))
            orphans, renamed = self._settle(record_at), dict[Subject, str]()
            for offset, (identifier, *_) in self._moved.items():
                if (record := record_at(offset)).id != identifier:
                    renamed[record.id, record.source.sha256] = identifier
            with replacing(self._path) as temporary, temporary.open("w", encoding="utf-8", newline="") as new:
                for offset in self._order_with(orphans):
                    moved = self._moved.get(offset)
                    new.write(
                        f"{_relocated(record_at(offset), *moved).to_json()}\n" if moved else line_at(offset)
                    )
                old.close()  # or Windows would not replace it
        rename_corrections(corrections_of(self._path), renamed)

    def _settle(self, record_at: Callable[[int], Record]) -> list[int]:
        """Decides between new and earlier records. Returns the offsets of the unclaimed ones that stay."""
        new_offsets = {entry.sha256: entry.offset for entry, _ in self._new.values()}

        def is_revised(entry: ResumeEntry, sha256: str | None) -> bool:
            if (verdict := self._sketches.is_revision(entry.sha256, sha256)) is not None:
                return verdict
            # With no sketch, as of a picture, the two records' values have to do.
            offsets = (entry.offset, new_offsets[sha256]) if sha256 in new_offsets else ()
            answers = [data for offset in offsets if isinstance(data := record_at(offset).data, dict)]
            sketches = [Sketch.of("\n".join(str(value) for _, value in leaves(data))) for data in answers]
            return len(sketches) == 2 and sketches[0].is_revised_in(sketches[1])

        settlement = Settlement(self._resume_index, is_revised)
        for at, (new, failure) in self._new.items():
            best = settlement.winner(new, self._redone.get(at))
            self._order[at] = best.offset
            self.counts.failures += [] if best is new else [failure]
        settlement.close(self._is_complete)
        for entry in settlement.displaced:
            record = record_at(entry.offset)
            self._moved[entry.offset] = record.id + aside_suffix(entry.sha256), record.source, None
        self.outdated = {entry.sha256 for entry in settlement.revised}
        self.counts.dropped, self.counts.displaced = settlement.dropped, len(settlement.displaced)
        self.counts.orphans = len(settlement.orphans)
        return [entry.offset for entry in (*settlement.orphans, *settlement.displaced)]

    def _order_with(self, others: list[int]) -> Iterator[int]:
        """Each other record goes before the kept one that used to follow it, or first if none was kept."""
        others = sorted(others, reverse=True)
        for offset in self._order:
            is_anchor = offset < self._earlier_size or not self.counts.kept
            while is_anchor and others and others[-1] < offset:
                yield others.pop()
            yield offset
        yield from reversed(others)


def _relocated(record: Record, identifier: str, source: Source, columns: Any) -> Record:
    moved = replace(record.source, index=source.index, path=source.path, row=source.row)
    return replace(record, id=identifier, source=moved, columns={**record.columns, **(columns or {})})
