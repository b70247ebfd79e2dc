"""A run in progress: its records as they come, and its report."""

from collections.abc import Generator, Iterable, Iterator
from time import perf_counter
from typing import Any, Protocol

from constrain.documents import Document, Problem
from constrain.jobs.stream import Work, in_order
from constrain.results import Record, Tally
from constrain.runtime.engine import Engine
from constrain.runtime.generation import Generation


class Task(Protocol):
    """What one kind of job does before and after the model."""

    def start(self, position: int, document: Document) -> Generation | Problem: ...

    def record(self, work: Work) -> Record: ...

    def description(self) -> dict[str, Any]:
        """Its part of the report."""


class Job(Iterator[Record]):
    """Records, made as they are asked for. Closing or dropping it gives up the documents in progress."""

    def __init__(self, engine: Engine, task: Task, documents: Iterable[str | Document]) -> None:
        self._engine, self._task, self._tally = engine, task, Tally()
        self.vocabulary = engine.checkpoint.vocabulary  # what the tokens in `steps` spell
        # Not a method: a generator that held `self` would outlive the last user of the job.
        self._records = _records(engine, task, documents, self._tally)

    def __next__(self) -> Record:
        return next(self._records)

    def close(self) -> None:
        self._records.close()

    def report(self) -> dict[str, Any]:
        """Validity and speed of the records so far; see docs/records.md."""
        return self._tally.report() | self._task.description() | self._engine.description()


def _records(
    engine: Engine, task: Task, documents: Iterable[str | Document], tally: Tally
) -> Generator[Record]:
    loop = engine.loop()
    start = perf_counter()
    for work in in_order(loop, documents, task.start):
        record = task.record(work)
        tally.add(record)
        tally.seconds = perf_counter() - start
        if isinstance(work.outcome, Generation):
            tally.mask_seconds += work.outcome.mask_seconds
        yield record
