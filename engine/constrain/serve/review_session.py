"""A stored run that is open for review. Any thread may use it, and other processes may write to the run."""

import logging
from collections import deque
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from threading import RLock
from typing import Any
from uuid import uuid4

from constrain.documents import Document, ReadOptions
from constrain.documents.chunks import pages
from constrain.documents.own_files import DOCUMENTS_SUFFIX
from constrain.documents.reading import UnreadableError
from constrain.documents.stacks.parts import parts_of
from constrain.errors import InputError
from constrain.evaluation.review import SERVED_PIXELS, described, detail_of, offer_for, page_of
from constrain.results import Record
from constrain.results.pages.review import answer_of, doubtful_first, entry_of, key_of
from constrain.results.store import RunStore, StoredRun
from constrain.results.store.corrections import Correction, Subject, instant, now
from constrain.results.store.divisions import Divisions
from constrain.results.store.exports import write_copy
from constrain.results.store.guards import in_turn
from constrain.results.store.learning_files import keep_first_answers, question_of
from constrain.results.store.merging import ConflictError
from constrain.results.store.own_table import take_in_edits
from constrain.results.store.rereading import read_again
from constrain.results.store.resume_index import replaces
from constrain.results.store.run_store import reopened
from constrain.results.store.settings import corrections_of
from constrain.results.store.stored import subject_of
from constrain.results.store.writer import OutputWriter, stamp
from constrain.serve.refusal import RefusalError

_DOCUMENTS_KEPT, _NOTICES_KEPT = 8, 20

_Parts = dict[str | None, tuple[Document, Document]]  # by its hash, each part of a document, after the whole


class ReviewSession:
    def __init__(self, run: StoredRun, store: RunStore | None = None) -> None:
        """With a `store`, records can be added."""
        self.run, self._store, self._lock = run, store, RLock()
        self.description: dict[str, Any] = described(run) | {"takes_files": bool(store)}
        self._records: dict[str, tuple[Record, Correction | None]] = {}  # the model's own, by key
        self._changed: dict[str, int] = {}  # when each key last changed, by a count of changes
        self._stamps: list[tuple[int, int]] = []  # of the files, when they were last read
        self._count, self._start = 0, uuid4().hex[:8]
        self.uploads = Path(f"{run.output}{DOCUMENTS_SUFFIX}")
        self._used_uploads: set[str] = set()
        self.divisions = Divisions()
        self._documents = deque[_Parts](maxlen=_DOCUMENTS_KEPT)
        self.notices: list[str] = []  # about the table, with the latest first
        run.tell = self.tell
        self._load()
        self.writer = OutputWriter(run)

    def changes(self, cursor: str) -> dict[str, Any]:
        """The entries that have changed since an earlier call gave this cursor. Any other gives all."""
        with self._lock:
            self._refresh()
            start, _, count = cursor.partition("-")
            since = int(count) if start == self._start and count.isdecimal() else 0
            keys = [key for key, at in self._changed.items() if at > since]
            present = sorted(
                (key for key in keys if key in self._records),
                key=lambda key: doubtful_first(self._record(key)),
            )
            gone = [key for key in keys if key not in self._records]
            return {
                "records": [*map(self._entry, present)],
                "gone": gone,
                "cursor": f"{self._start}-{self._count}",
            }

    def detail(self, key: str) -> dict[str, Any]:
        with self._lock:
            self._refresh()
            record, entry = self._record(key), self._entry(key)
            offer = offer_for(self.run, record)
        return entry | detail_of(record, *self._document(record)) | {"offer": offer}

    def texts(self, keys: Sequence[str]) -> dict[str, str]:
        """By key, for these records and for all others that come from the same files."""
        with self._lock:
            paths = {self._records[key][0].source.path for key in keys if key in self._records}
            records = {
                key: record for key, (record, _) in self._records.items() if record.source.path in paths
            }
        texts: dict[str | None, str] = {
            digest: part.text for digest, _, part in read_again(self.run, [*records.values()])
        }
        return {key: texts.get(record.source.sha256, "") for key, record in records.items()}

    def page(self, key: str, number: int) -> dict[str, Any]:
        try:
            if document := self._document(self._record(key))[0]:
                return page_of(document, number, SERVED_PIXELS, ReadOptions(**self.run.settings.reading))
        except (LookupError, UnreadableError):
            pass
        raise RefusalError(404, "no_page", f"page {number} cannot be shown")

    def correct(self, key: str, line: bytes) -> dict[str, Any]:
        with self._lock:
            if self._stamps != self._current_stamps():
                self._load()
            record, current = self._found(key)
            try:
                given = replace(Correction.from_json(line.decode()), time=now())
                correction = self.run.fitted(given, record, current)
            except ConflictError as error:
                sides = {"mine": error.mine, "theirs": error.theirs}
                answers = {
                    name: answer_of(side.applied_to(record)) | {"checked": side.is_checked}
                    for name, side in sides.items()
                }
                more: dict[str, Any] = answers | {"conflicts": error.conflicts, "stored": self._entry(key)}
                raise RefusalError(409, "conflict", str(error), **more) from None
            except ValueError as error:
                raise RefusalError(422, "bad_correction", str(error)) from None
            with self._writing():
                self.run.save([correction])
            self._keep(key, record, correction)
            return self._entry(key)

    def add(self, record: Record) -> Record:
        """Returns it with the flags that the run gives it."""
        with self._lock:
            earlier, correction = self._records.get(key := key_of(record), (None, None))
            if earlier and not replaces(record.status, earlier.status, is_same_content=True):
                return record
            source = earlier.source if earlier else replace(record.source, index=len(self._records))
            assert self._store
            with self._writing():
                stored = self._store.add(Record.from_json(replace(record, source=source).to_json()))
            self._keep(key, stored, correction)
            return replace(record, review=stored.review)

    @contextmanager
    def replacing(self) -> Iterator[Callable[[Iterable[Record], Container[str]], int]]:
        """Raises BusyError while another run writes the output.

        It gives a function that stores new answers, by their documents' hashes, and counts them. Records that
        a person has edited or removed stay as they are, and so do those with the keys that it is given.
        """

        def store(answers: Iterable[Record], held: Container[str]) -> int:
            by_hash, path = {answer.source.sha256: answer for answer in answers}, self.run.journal
            for notice in take_in_edits(self.run.reopened(), is_about_to_change=True):
                self.tell(notice)
            with self._lock, in_turn(corrections_of(path)):  # so that no correction comes in between
                if self._stamps != self._current_stamps():
                    self._load()
                leaving = [
                    record
                    for key, (record, fix) in self._records.items()
                    if record.text and record.source.sha256 in by_hash
                    if key not in held and not (fix and (fix.text or fix.removed))
                ]
                keep_first_answers(path, leaving)
                journal.replace({subject_of(old): by_hash[old.source.sha256] for old in leaving})
                self._load()
            return len(leaving)

        with nullcontext(self._store) if self._store else reopened(self.run) as journal:
            if question_of(self.run.reopened().settings) != question_of(self.run.settings):
                raise InputError("the run has another schema by now, so start the review again")
            yield store

    def version(self) -> int:
        """It grows with each change to a record."""
        with self._lock:
            self._refresh()
            return self._count

    def valid_records(self) -> dict[str, Record]:
        """By key, with their corrections. Those that were removed are left out."""
        with self._lock:
            found = {
                key: self._record(key) for key, (_, fix) in self._records.items() if not (fix and fix.removed)
            }
        return {key: record for key, record in found.items() if record.is_valid}

    def check_times(self) -> list[datetime]:
        """When each checked record was last changed."""
        with self._lock:
            self._refresh()
            fixes = (fix for _, fix in self._records.values() if fix and fix.is_checked and not fix.removed)
            return [instant(fix.time) for fix in fixes]

    def subjects(self) -> set[Subject]:
        with self._lock:
            return {subject_of(record) for record, _ in self._records.values()}

    def has_upload(self, path: Path) -> bool:
        """Whether a record comes from this file in the folder of uploads."""
        return path.parent.name in self._used_uploads

    def workbook(self) -> bytes:
        with TemporaryDirectory() as folder:
            (run := StoredRun(self.run.journal)).tell = self.tell
            write_copy(run, path := Path(folder) / "records.xlsx", overwrite=True)
            return path.read_bytes()

    def close(self) -> None:
        self.writer.close()

    def tell(self, notice: str) -> None:
        logging.getLogger(__name__).warning(notice)
        with self._lock:
            self.notices = [*dict.fromkeys([notice, *self.notices])][:_NOTICES_KEPT]

    @contextmanager
    def _writing(self) -> Iterator[None]:
        was_current = self._stamps == self._current_stamps()
        yield
        if was_current:  # or the next look at the changes loads what the other process wrote
            self._stamps = self._current_stamps()

    def _keep(self, key: str, record: Record, correction: Correction | None) -> None:
        self._records[key] = record, correction
        self._used_uploads.add(upload_of(record))
        self.divisions.add(record)
        self._note(key)

    def _refresh(self) -> None:
        if self._stamps != self._current_stamps():
            with suppress(InputError):  # another process is in the middle of a line
                self._load()

    def _load(self) -> None:
        stamps, earlier = self._current_stamps(), self._records
        self._records = {key_of(record): (record, fix) for record, fix in self.run.with_corrections()}
        for record, _ in self._records.values():
            self._used_uploads.add(upload_of(record))
            self.divisions.add(record)
        self._stamps = stamps
        for key in {**self._records, **earlier}:
            if earlier.get(key) != self._records.get(key):
                self._note(key)

    def _note(self, key: str) -> None:
        self._count += 1
        self._changed[key] = self._count

    def _current_stamps(self) -> list[tuple[int, int]]:
        return [stamp(self.run.journal), stamp(corrections_of(self.run.journal))]

    def _found(self, key: str) -> tuple[Record, Correction | None]:
        if key not in self._records:
            raise RefusalError(404, "no_record", "the run has no such record; its document may have changed")
        return self._records[key]

    def _record(self, key: str) -> Record:
        record, correction = self._found(key)
        return correction.applied_to(record) if correction else record

    def _entry(self, key: str) -> dict[str, Any]:
        return entry_of(self._record(key), self._found(key)[1])

    def _document(self, record: Record) -> tuple[Document, Document] | tuple[None, None]:
        """The whole, and the record's part of it. A file that was split is read once for all its pages."""
        digest = record.source.sha256
        for parts in [*self._documents]:
            if digest in parts:
                return parts[digest]
        for _, whole, part in read_again(self.run, [record]):
            siblings = (
                pages(whole) if record.source.page else [part, *parts_of(whole, self.divisions.parts(whole))]
            )
            self._documents.append({sibling.sha256: (whole, sibling) for sibling in siblings})
            return whole, part
        return None, None


def upload_of(record: Record) -> str:
    """The name of its file's folder, which is all that tells one upload from another."""
    return PurePath(record.source.path or "").parent.name
