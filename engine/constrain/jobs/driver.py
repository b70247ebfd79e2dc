"""The driver takes documents as they come, runs their plans on an executor, and gives back records."""

from collections import deque
from collections.abc import Iterable, Sequence
from concurrent.futures import Future
from dataclasses import replace
from itertools import count
from queue import Empty, SimpleQueue
from time import perf_counter
from typing import Any, Protocol

from constrain.documents import Document, Problem
from constrain.extraction.carried import without_carried_lines
from constrain.jobs.pace import Pace
from constrain.jobs.splitting import Splitter
from constrain.jobs.task import Task
from constrain.results import Record, Review, Tokens
from constrain.runtime.plans import Plan, Request, can_resume
from constrain.runtime.scheduling.recovery import problem_of


class Executor(Protocol):
    """Where requests run: on the local model, or over HTTP."""

    def has_room(self) -> bool:
        """Whether one more request would start soon."""

    def submit(self, request: Any, after: Any) -> None:
        """`after` is the same document's previous request, or None. Its prompt may still be cached."""

    def step(self) -> Iterable[Request]:
        """Works or waits briefly, and returns the requests that have stopped, each once.

        It raises if no request can succeed any more, as when the device is lost or the key is refused.
        """

    def cost(self, request: Any) -> tuple[int, int, float]:
        """The prompt tokens, output tokens and seconds of masking that a stopped request took."""


class _Work:
    """One document, from `submit` until it has its record."""

    def __init__(self, task: Task, document: Document, position: int) -> None:
        self.future: Future[Record] = Future()
        self._document, self.characters = document, len(document.text)
        source, columns = document.source(position), document.kept or {}
        self._blank = Record(id=document.id, status="error", source=source, model=task.model, columns=columns)
        self.plan = self._plan(task)
        self.requests: Sequence[Request] = ()  # what the plan yielded last
        self.prompt_tokens = self.output_tokens = self.computed = 0

    def _plan(self, task: Task) -> Plan[Record | Problem]:
        self._started = perf_counter()
        task.prepare()
        if problem := self._document.check():
            return problem
        if task.options.splits_pages and self._document.page is None:
            raise ValueError("with split, submit the pages that `by_page` gives: a future holds one record")
        self._document = Splitter(task.options, task.scope).whole(self._document)
        shown = without_carried_lines(self._document) if task.asks_for_rows else self._document
        return (yield from task.plan(shown, self._blank))

    def resume(self) -> Record | None:
        """Runs the plan up to its next requests. Returns the record if the plan has ended."""
        if failure := next((request.failure for request in self.requests if request.failure), None):
            return self._record(failure)
        try:
            self.requests = next(self.plan)
        except StopIteration as end:
            return self._record(end.value)
        except Exception as error:  # one document must not end the run
            return self._record(problem_of(error))
        except BaseException:  # Ctrl-C has ended the generator, so the next step drops this document
            self.future.cancel()
            raise
        return None

    def _record(self, result: Record | Problem) -> Record:
        """Adds what every record has, whichever task made it."""
        record = replace(self._blank, error=result) if isinstance(result, Problem) else result
        error, review = record.error, record.review
        if error:
            error = Problem(error.code, f"{self._document.place}: {error.message}")
        else:
            marks = {"partly_read": record.source.unread, "several_documents": self._document.holds_several}
            review = [*review, *(Review("", reason) for reason, holds in marks.items() if holds)]
        tokens, seconds = Tokens(self.prompt_tokens, self.output_tokens), perf_counter() - self._started
        return replace(record, error=error, review=review, tokens=tokens, latency_ms=round(1e3 * seconds))


class Driver:
    """Documents of any number of tasks share the executor, and finish in any order.

    Any thread may call `submit` or cancel a future. One thread calls `step` in a loop, and that thread alone
    runs the model, the plans and the user's validators.
    """

    def __init__(self, executor: Executor) -> None:
        self._executor = executor
        self._waiting: SimpleQueue[_Work] = SimpleQueue()
        self._in_progress: dict[Future[Record], _Work] = {}
        self._owners: dict[Request, _Work] = {}  # of the requests that are with the executor
        self._cancelled: deque[Future[Record]] = deque()
        self._count = count()
        self._pace, self.finished = Pace(), 0
        self.mask_seconds = 0.0

    def submit(self, task: Task, document: Document, position: int | None = None) -> Future[Record]:
        """The document's record. Cancelling the future stops the work on it.

        `position` becomes `source.index`, and seeds the sampling. By default, submissions are counted.
        A bad document gets an error record. The future has an exception only if the executor broke down.
        """
        position = next(self._count) if position is None else position
        work = _Work(task, document, position if document.position is None else document.position)
        work.future.add_done_callback(self._note_if_cancelled)
        self._waiting.put(work)
        return work.future

    def has_room(self) -> bool:
        """Whether a document would start at once. `submit` takes it either way."""
        return self._waiting.empty() and self._executor.has_room()

    @property
    def is_idle(self) -> bool:
        return self._waiting.empty() and not self._in_progress

    @property
    def progress(self) -> float:
        """The documents that have finished, with a share for each that has begun. Any thread may ask."""
        return self.finished + sum(
            self._pace.share(
                work.characters, work.computed + sum(request.computed for request in work.requests)
            )
            for work in list(self._in_progress.values())
        )

    def step(self, timeout: float = 0.0) -> None:
        """Starts a waiting document if there is room, or else lets the executor work.

        An idle driver waits up to `timeout` seconds for a document. If the executor raises, the documents in
        progress fail with that error, and it is raised here too. Those that are still waiting stay.
        """
        while self._cancelled:
            if work := self._in_progress.get(self._cancelled.popleft()):
                for request in work.requests:
                    request.cancel()
                self._advance(work)  # which drops it once the executor has let go of its requests
        try:
            if self._in_progress and (self._waiting.empty() or not self._executor.has_room()):
                owners = [self._owners.pop(request, None) for request in self._executor.step()]
                for work in dict.fromkeys(filter(None, owners)):
                    self._advance(work)
            elif work := self._take(timeout):
                self._advance(work)
        except Exception as error:
            for work in list(self._in_progress.values()):
                if self._drop(work):
                    work.future.set_exception(error)
            raise

    def close(self) -> None:
        """Cancels every document that has no record yet. It must not run during this driver's `step`."""
        while self._take(timeout=0):
            pass
        for work in list(self._in_progress.values()):
            work.future.cancel()
            self._drop(work)

    def _take(self, timeout: float) -> _Work | None:
        try:
            work = self._waiting.get(timeout=timeout)
        except Empty:
            return None
        self._in_progress[work.future] = work
        return work

    def _advance(self, work: _Work) -> None:
        """Resumes the plan until it has to wait for the executor, or ends."""
        while can_resume(work.requests):
            if work.future.cancelled():
                if self._owners.keys().isdisjoint(work.requests):
                    self._drop(work)
                return
            done = [request for request in work.requests if request.stop]
            for request in done:
                self._owners.pop(request, None)
                work.computed, request.computed = work.computed + request.computed, 0
            for prompt_tokens, output_tokens, mask_seconds in map(self._executor.cost, done):
                work.prompt_tokens += prompt_tokens
                work.output_tokens += output_tokens
                self.mask_seconds += mask_seconds
            if record := work.resume():
                self._pace.note(work.characters, work.computed)
                self.finished += 1
                if self._drop(work):
                    work.future.set_result(record)
                return
            for request in work.requests:
                # Jump-forward may have written the whole answer already.
                if not request.stop and request not in self._owners:
                    self._owners[request] = work
                    self._executor.submit(request, done[0] if done else None)

    def _drop(self, work: _Work) -> bool:
        """Forgets the document. True if its future was not cancelled, which from now on it cannot be."""
        del self._in_progress[work.future]
        for request in work.requests:
            request.cancel()
            self._owners.pop(request, None)
        work.plan.close()
        return work.future.set_running_or_notify_cancel()

    def _note_if_cancelled(self, future: Future[Record]) -> None:
        """This runs in the thread that cancels, so the requests are left for `step` to stop."""
        if future.cancelled():
            self._cancelled.append(future)
