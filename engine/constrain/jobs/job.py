"""A run in progress: its records in input order, and its report."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future
from contextlib import closing
from time import perf_counter
from typing import Any

from constrain.automaton import Vocabulary
from constrain.documents import Document
from constrain.jobs.driver import Driver
from constrain.jobs.stream import in_order
from constrain.jobs.task import Task
from constrain.results import Record, Tally


class Job(Iterator[Record]):
    """Records, made as they are asked for. Closing or dropping it gives up the documents in progress."""

    def __init__(self, driver: Driver, task: Task, documents: Iterable[str | Document]) -> None:
        self.task, self._tally = task, Tally()
        self._pending: deque[Future[Record]] = deque()
        # A method would hold `self`, and then dropping the job would not close the generator at once.
        self._records = _counted(driver, task, in_order(driver, task, documents, self._pending), self._tally)

    @property
    def vocabulary(self) -> Vocabulary:
        """The vocabulary of the tokens in `record.steps`. Only a job on a local model has one."""
        vocabulary: Vocabulary = self.task.vocabulary  # type: ignore[attr-defined]
        return vocabulary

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


def _counted(driver: Driver, task: Task, records: Generator[Record], tally: Tally) -> Generator[Record]:
    task.prepare()
    start = perf_counter()
    with closing(records):
        for record in records:
            tally.seconds, tally.mask_seconds = perf_counter() - start, driver.mask_seconds
            tally.add(record)
            yield record
