"""A run in progress: its records as they come, and its report."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from dataclasses import replace
from time import perf_counter
from typing import Any, Protocol

from constrain.automaton import Vocabulary
from constrain.documents import Document, Problem
from constrain.jobs.stream import P, Pipeline, Work, in_order
from constrain.results import Record, Review, Tally
from constrain.runtime.engine import Engine


class Task(Protocol[P]):
    """What one kind of job does before and after the model."""

    def loop(self) -> Pipeline[P]:
        """The first call loads the weights."""

    def start(self, position: int, document: Document) -> P | Problem: ...

    def record(self, work: Work[P]) -> Record: ...

    def description(self) -> dict[str, Any]:
        """Its part of the report."""


class Job(Iterator[Record]):
    """Records, made as they are asked for. Closing or dropping it gives up the documents in progress."""

    def __init__(self, engine: Engine, task: Task[Any], documents: Iterable[str | Document]) -> None:
        self._engine, self._task, self._tally = engine, task, Tally()
        self._pending: deque[Work[Any]] = deque()
        # Not a method: a generator that held `self` would outlive the last user of the job.
        self._records = _records(task, documents, self._tally, self._pending)

    @property
    def vocabulary(self) -> Vocabulary:
        """What the tokens in `steps` spell."""
        return self._engine.checkpoint.vocabulary

    def prepare(self) -> None:
        """Load now what the first record would have to."""
        self._task.loop()

    def __next__(self) -> Record:
        return next(self._records)

    def close(self) -> None:
        self._records.close()

    def abandon(self) -> list[Record]:
        """Close it, and take the records that were finished but waiting for an earlier one."""
        self.close()
        done = [work for work in self._pending if work.is_finished]
        self._pending.clear()
        records = [_record(self._task, work) for work in done]
        for record in records:
            self._tally.add(record)
        return records

    def report(self) -> dict[str, Any]:
        """Validity and speed of the records so far; see docs/records.md."""
        return self._tally.report() | self._task.description()

    def report_page(self, report: dict[str, Any] | None = None) -> str:
        """The report as one HTML file, with charts."""
        return self._tally.page(report or self.report())


def blank_record(position: int, document: Document, model: str) -> Record:
    source, columns = document.source(position), document.kept or {}
    return Record(id=document.id, status="error", source=source, model=model, columns=columns)


def _record(task: Task[P], work: Work[P]) -> Record:
    record = task.record(work)
    is_partial = record.source.unread and not record.error
    return replace(record, review=[*record.review, Review("", "partly_read")]) if is_partial else record


def with_error(record: Record, document: Document, problem: Problem) -> Record:
    return replace(record, error=Problem(problem.code, f"{document.place}: {problem.message}"))


def _records(
    task: Task[P], documents: Iterable[str | Document], tally: Tally, pending: deque[Work[P]]
) -> Generator[Record]:
    loop = task.loop()
    start = perf_counter()
    for work in in_order(loop, documents, task.start, pending):
        record = _record(task, work)
        tally.seconds = perf_counter() - start
        tally.add(record)
        if not isinstance(work.outcome, Problem):
            tally.mask_seconds += work.outcome.mask_seconds
        yield record
