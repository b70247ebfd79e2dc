"""A run in progress: its records as they come, and its report."""

import json
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from dataclasses import replace
from time import perf_counter
from typing import Any, Protocol

from constrain.automaton import Vocabulary
from constrain.documents import Document, Problem
from constrain.documents.chunks import Part
from constrain.jobs.stream import P, Pipeline, Work, in_order
from constrain.results import Record, Review, Tally
from constrain.results.merge import Answer, placed
from constrain.results.record import validator_message
from constrain.schema import JsonSchema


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

    def __init__(self, task: Task[Any], documents: Iterable[str | Document]) -> None:
        self._task, self._tally = task, Tally()
        self._pending: deque[Work[Any]] = deque()
        # Not a method: a generator that held `self` would outlive the last user of the job.
        self._records = _records(task, documents, self._tally, self._pending)

    @property
    def vocabulary(self) -> Vocabulary:
        """What the tokens in `steps` spell. Only a job that can have steps has one."""
        vocabulary: Vocabulary = self._task.vocabulary  # type: ignore[attr-defined]
        return vocabulary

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
        records = self._take_finished()
        for record in records:
            self._tally.add(record)
        return records

    def _take_finished(self) -> list[Record]:
        done = [work for work in self._pending if work.is_finished]
        self._pending.clear()
        return [_record(self._task, work) for work in done]

    def report(self) -> dict[str, Any]:
        """Validity and speed of the records so far; see docs/records.md."""
        return self._tally.report() | self._task.description()

    def report_page(self, report: dict[str, Any] | None = None) -> str:
        """The report as one HTML file, with charts."""
        return self._tally.page(report or self.report())


def blank_record(position: int, document: Document, model: str) -> Record:
    source, columns = document.source(position), document.kept or {}
    return Record(id=document.id, status="error", source=source, model=model, columns=columns)


def checked(constraint: object, draft: Answer | Problem, blank: Record) -> Record:
    """The record of a valid answer, once the user's own validators have seen it."""
    if isinstance(draft, Problem):
        return replace(blank, error=draft)
    text, fields, review, is_complete, thinking, steps = draft
    record = replace(blank, text=text, fields=fields, review=review, thinking=thinking, steps=steps)
    model_class = constraint.model_class if isinstance(constraint, JsonSchema) else None
    try:
        data = model_class.model_validate_json(text) if model_class else json.loads(text)
    except Exception as error:  # the user's validators may raise anything
        return replace(record, status="rejected", error=Problem("validator_failed", validator_message(error)))
    return replace(record, status="ok" if is_complete else "shortened", data=data)


def on_its_page(record: Record, document: Document) -> Record:
    """For one page of a document: with the spans that its values have in the whole."""
    if document.page is None:
        return record
    page = Part((document.offset, document.offset + len(document.text)))
    return replace(record, fields=placed(record.fields, page, lambda _: document.page))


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
