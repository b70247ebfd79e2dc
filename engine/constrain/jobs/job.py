"""A job keeps the driver full while its records leave in input order, and counts them for the report."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future
from time import perf_counter
from typing import Any

from constrain.automaton import Vocabulary
from constrain.documents import Document, Problem
from constrain.documents.chunks import pages
from constrain.documents.read_ahead import ReadAhead
from constrain.jobs.driver import Driver
from constrain.jobs.splitting import Splitter
from constrain.jobs.task import Task
from constrain.results import Record, Tally
from constrain.results.duplicates import Duplicates

_MOST_PENDING = 2048  # records that may wait behind one slow document, so that memory stays bounded


class Job(Iterator[Record]):
    """Records, made as they are asked for. Closing or dropping it gives up the documents in progress."""

    def __init__(
        self,
        driver: Driver,
        task: Task,
        documents: Iterable[str | Document],
        splitter: Splitter | None = None,
    ) -> None:
        """Without a `splitter`, each of the documents gets one record."""
        self.task, self._tally, self._driver = task, Tally(), driver
        self._pending: deque[Future[Record]] = deque()
        is_ready = documents.is_ready if isinstance(documents, ReadAhead) else lambda: True
        given = (as_document(*entry) for entry in enumerate(documents))
        source = splitter.placed(given) if splitter else given
        # A method would hold `self`, and then dropping the job would not close the generator at once.
        self._records = _in_order(driver, task, source, is_ready, self._pending, self._tally)

    @property
    def vocabulary(self) -> Vocabulary:
        """The vocabulary of the tokens in `record.steps`. Only a job on a local model has one."""
        vocabulary: Vocabulary = self.task.vocabulary  # type: ignore[attr-defined]
        return vocabulary

    @property
    def finished(self) -> int:
        """How many documents have their record, which may be waiting for an earlier one."""
        return self._driver.finished

    @property
    def progress(self) -> float:
        """The same, with an estimated share for each document that has begun. Any thread may ask."""
        return self._driver.progress

    def prepare(self) -> None:
        """Load the weights now, and not when the first record is asked for."""
        self.task.prepare()

    def __next__(self) -> Record:
        return next(self._records)

    def close(self) -> None:
        self._records.close()

    def abandon(self) -> list[Record]:
        """Close the job, and return the records that were finished but waiting for an earlier one."""
        self.close()
        records = self._take_finished()
        for record in records:
            self._tally.add(record)
        return records

    def _take_finished(self) -> list[Record]:
        done = [future for future in self._pending if future.done() and not future.cancelled()]
        self._pending.clear()
        return [future.result() for future in done if not future.exception()]

    def report(self) -> dict[str, Any]:
        """Validity and speed of the records so far; see docs/records.md."""
        return self._tally.report() | self.task.description()

    def report_page(self, report: dict[str, Any] | None = None) -> str:
        """The report as one HTML file, with charts."""
        return self._tally.page(report or self.report())


def _in_order(
    driver: Driver,
    task: Task,
    inputs: Iterable[Document],
    is_ready: Callable[[], bool],
    pending: deque[Future[Record]],
    tally: Tally,
) -> Generator[Record]:
    """Reads an input only when the driver has room for it, and closes the driver at the end.

    `pending` holds the documents that have been submitted and not yet yielded.
    """
    task.prepare()
    source, exhausted, start = enumerate(inputs), False, perf_counter()
    duplicates = Duplicates(task.constraint)

    def can_read() -> bool:
        return len(pending) < _MOST_PENDING and driver.has_room() and is_ready()

    try:
        while pending or not exhausted:
            if pending and pending[0].done():
                record = duplicates.flagged(pending.popleft().result())
                tally.seconds, tally.mask_seconds = perf_counter() - start, driver.mask_seconds
                tally.add(record)
                yield record
            elif exhausted or (pending and not can_read()):
                driver.step()
            elif entry := next(source, None):
                pending.append(driver.submit(task, entry[1], position=entry[0]))
            else:
                exhausted = True
    finally:  # the caller may stop early, and the model goes on to serve other jobs
        driver.close()


def as_document(position: int, given: object) -> Document:
    if isinstance(given, Document):
        return given
    if isinstance(given, str):
        return Document(str(position), given)
    cause = f"a document is a str, a Path, bytes or a Document, not {type(given).__name__}"
    return Document(str(position), "", problem=Problem("unreadable", cause))


def by_page(documents: Iterable[str | Document]) -> Iterator[Document]:
    return (page for position, given in enumerate(documents) for page in pages(as_document(position, given)))
