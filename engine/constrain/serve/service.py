"""From a request's documents to its records, which are stored if they belong to the server's run."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from constrain.documents import Document, Inputs, Problem, ReadOptions
from constrain.documents.ocr.scan import KeptScans
from constrain.documents.paths import name_of
from constrain.jobs.options import ClassifyOptions
from constrain.jobs.splitting import Splitter
from constrain.jobs.task import Task
from constrain.results import Record
from constrain.results.duplicates import Duplicates
from constrain.serve.forms import Text, Upload
from constrain.serve.limits import MOST_DOCUMENTS
from constrain.serve.metrics import Metrics
from constrain.serve.refusal import RefusalError
from constrain.serve.review_session import ReviewSession
from constrain.serve.task_cache import TaskCache
from constrain.serve.uploads import Save, UploadFolder, documents_in
from constrain.serve.worker import Worker

_READERS = 2  # files that are read at once, since each may take much memory

T = TypeVar("T")
Store = Callable[[Record], Awaitable[Record]]  # it gives the record with the flags that the run adds


class Service:
    def __init__(
        self, worker: Worker, task_cache: TaskCache, reading: ReadOptions, session: ReviewSession | None
    ) -> None:
        self.worker, self.task_cache, self.session, self._reading = worker, task_cache, session, reading
        self.metrics = Metrics()
        self._readers = asyncio.Semaphore(_READERS)
        self._sent = session and UploadFolder(session.uploads, session.has_upload)

    async def records(
        self, task: Task, texts: Sequence[Text | str], uploads: Sequence[Upload]
    ) -> list[Record]:
        if not texts and not uploads:
            raise RefusalError(422, "bad_request", "the request has no documents and no files", "documents")
        _check_count(len(texts) + len(uploads))
        session, kept = (self.session, self._sent) if self.task_cache.is_main(task) else (None, None)
        duplicates = Duplicates(task.constraint)  # within the request, if no run keeps its records
        if not session and not uploads:
            records = await self._run(task, _at_once(self._parts(task, _texts(texts, None))), None)
            return [*map(duplicates.flagged, records)]

        scans = KeptScans(session.run.output) if session else None
        reading = replace(self.reading_for(task), scans=scans)

        async def store(record: Record) -> Record:
            return await in_thread(session.add, record) if session else duplicates.flagged(record)

        with (
            TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
            (kept or UploadFolder(Path(scratch))).saving() as save,
        ):
            paths = await in_thread(lambda: [save(upload, None) for upload in uploads])
            count = await in_thread(lambda: Inputs(paths, self._reading).count(MOST_DOCUMENTS + 1))
            _check_count(len(texts) + (count or 0))

            def documents() -> Iterator[Document]:
                yield from _texts(texts, save if session else None)
                for upload, path in zip(uploads, paths, strict=True):
                    for document in documents_in(path, upload.name, reading):
                        yield document if session else replace(document, path=upload.name)

            records = await self.run(task, documents(), store)
            if scans:  # only now, so that a client that has left leaves no words behind
                await in_thread(scans.open)
            return records

    async def run(
        self,
        task: Task,
        documents: Iterable[Document],
        store: Store,
        is_done: Callable[[Document], bool] = lambda _: False,
    ) -> list[Record]:
        """The documents are read in a thread, and their records are stored in the same order."""
        parts = (part for part in self._parts(task, documents) if not is_done(part))
        return await self._run(task, self._in_background(parts), store)

    async def _run(self, task: Task, documents: AsyncIterator[Document], store: Store | None) -> list[Record]:
        """It submits at most a batch of documents at a time, so that other requests get their turn."""

        async def record_of(document: Document, position: int) -> Record:
            try:
                record = await self.worker.record(self.task_cache.doing(task), document, position)
            finally:
                places.release()
            if error := record.error:  # the client knows the document by its id, and not by our folder
                message = document.id + error.message.removeprefix(document.place)
                record = replace(record, error=replace(error, message=message))
            self.metrics.count(record)
            if store:
                if position:
                    await asyncio.shield(started[position - 1])
                return await store(record)
            return record

        places = asyncio.Semaphore(self.task_cache.model.engine.batch_size)
        started: list[asyncio.Task[Record]] = []
        try:
            async with asyncio.TaskGroup() as group:
                async for document in documents:
                    await places.acquire()
                    started.append(group.create_task(record_of(document, len(started))))
        except ExceptionGroup as failed:
            raise failed.exceptions[0] from None
        return [done.result() for done in started]

    def _parts(self, task: Task, documents: Iterable[Document]) -> Iterator[Document]:
        divisions = self.session.divisions if self.session and self.task_cache.is_main(task) else None
        return Splitter(task.options, task.scope, divisions).split(documents)

    def reading_for(self, task: Task) -> ReadOptions:
        return (
            replace(self._reading, pictures=False)
            if isinstance(task.options, ClassifyOptions)
            else self._reading
        )

    async def _in_background(self, documents: Iterator[Document]) -> AsyncIterator[Document]:
        while True:
            async with self._readers:
                document = await in_thread(next, documents, None)
            if document is None:
                return
            yield document


async def in_thread(function: Callable[..., T], *arguments: Any) -> T:
    """A thread cannot be cancelled, so a caller that is waits for it. Only then can it tidy up."""
    work = asyncio.ensure_future(asyncio.to_thread(function, *arguments))
    try:
        return await asyncio.shield(work)
    finally:
        await asyncio.wait([work])


async def _at_once(documents: Iterable[Document]) -> AsyncIterator[Document]:
    for document in documents:
        yield document


def _texts(texts: Sequence[Text | str], save: Save | None) -> Iterator[Document]:
    """With `save`, each is kept in a file, so that it can be reviewed and learned from."""
    for position, text in enumerate(texts):
        given = Text(text=text) if isinstance(text, str) else text
        if not isinstance(given.text, str):
            problem = Problem("bad_row", '"text" is not a string')
            yield Document(str(position) if given.id is None else given.id, "", problem=problem)
            continue
        data = given.text.encode(errors="surrogatepass")
        name = sha256(data).hexdigest()[:16] if save else str(position)
        path = name_of(save(Upload("text.txt", data), None)) if save else None
        yield Document(name if given.id is None else given.id, given.text, path)


def _check_count(documents: int) -> None:
    if documents > MOST_DOCUMENTS:
        raise RefusalError(413, "too_large", f"a request may have {MOST_DOCUMENTS:,} documents")
