"""From a request's documents to its records, which are stored if they belong to the server's run."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from constrain.documents import Document, Inputs, Problem, ReadOptions
from constrain.documents.own_files import DOCUMENTS_SUFFIX
from constrain.documents.paths import name_of
from constrain.errors import ModelError
from constrain.jobs.job import by_page
from constrain.jobs.options import ClassifyOptions
from constrain.jobs.task import Task
from constrain.results import Record
from constrain.serve.forms import Text, Upload
from constrain.serve.limits import MOST_DOCUMENTS, MOST_WAITING_FILES
from constrain.serve.metrics import Metrics
from constrain.serve.refusal import RefusalError
from constrain.serve.review_session import ReviewSession
from constrain.serve.task_cache import TaskCache
from constrain.serve.uploads import documents_in, saved
from constrain.serve.worker import Worker

_READERS = 2  # files that are read at once, since each may take much memory


class Service:
    def __init__(
        self, worker: Worker, task_cache: TaskCache, reading: ReadOptions, session: ReviewSession | None
    ) -> None:
        self.worker, self.task_cache, self.session, self._reading = worker, task_cache, session, reading
        self.metrics = Metrics()
        self._readers = asyncio.Semaphore(_READERS)
        self._dropped: dict[Path, None] = {}  # the page's files that are not done yet, in order
        self._has_dropped = asyncio.Event()

    async def records(
        self, task: Task, texts: Sequence[Text | str], uploads: Sequence[Upload]
    ) -> list[Record]:
        if not texts and not uploads:
            raise RefusalError(422, "bad_request", "the request has no documents and no files", "documents")
        _check_count(len(texts) + len(uploads))
        session = self.session if self.task_cache.is_main(task) else None
        if not session and not uploads:
            return await self.run(task, _at_once(self._parts(task, _texts(texts, None))), None)
        with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            folder = self._folder("sent") if session else Path(scratch)
            paths = await asyncio.to_thread(lambda: [saved(upload, folder) for upload in uploads])
            count = await asyncio.to_thread(lambda: Inputs(paths, self._reading).count(MOST_DOCUMENTS + 1))
            _check_count(len(texts) + (count or 0))

            def documents() -> Iterator[Document]:
                yield from _texts(texts, folder if session else None)
                for upload, path in zip(uploads, paths, strict=True):
                    for document in documents_in(path, upload.name, self._reading_for(task)):
                        yield document if session else replace(document, path=upload.name)

            return await self.run(task, self._in_background(self._parts(task, documents())), session)

    async def run(
        self, task: Task, documents: AsyncIterator[Document], session: ReviewSession | None
    ) -> list[Record]:
        """It submits at most a batch of documents at a time, so that other requests get their turn."""

        async def record_of(document: Document, position: int) -> Record:
            try:
                record = await self.worker.record(task, document, position)
            finally:
                places.release()
            if error := record.error:  # the client knows the document by its id, and not by our folder
                message = document.id + error.message.removeprefix(document.place)
                record = replace(record, error=replace(error, message=message))
            self.metrics.count(record)
            if session:
                await asyncio.to_thread(session.add, record)
            return record

        places = asyncio.Semaphore(self.task_cache.model.engine.batch_size)
        started: list[asyncio.Task[Record]] = []
        try:
            async for document in documents:
                await places.acquire()
                started.append(asyncio.create_task(record_of(document, len(started))))
            return await asyncio.gather(*started)
        finally:
            for pending in started:
                pending.cancel()

    @property
    def waiting_files(self) -> int:
        return len(self._dropped)

    async def take_dropped(self, uploads: Sequence[Upload]) -> None:
        """They are saved at once and read in the background, so neither a reload nor a kill loses them."""
        if len(self._dropped) + len(uploads) > MOST_WAITING_FILES:
            raise RefusalError(429, "busy", f"{len(self._dropped):,} files are waiting already")
        for upload in uploads:
            path = await asyncio.to_thread(saved, upload, self._folder("dropped"))
            self._dropped[path] = None
        self._has_dropped.set()

    async def work_through_dropped(self) -> None:
        """Runs for as long as the server does. It begins with what an earlier server left undone."""
        session, task = self.session, self.task_cache.main
        assert session
        assert task
        self._dropped |= dict.fromkeys(sorted(self._folder("dropped").glob("*/[!.]*")))
        while True:
            self._has_dropped.clear()
            paths, done = [*self._dropped], session.subjects()

            def is_done(document: Document) -> bool:
                return (document.id, document.sha256) in done  # noqa: B023

            found = (
                document
                for path in paths
                for document in documents_in(path, path.name, self._reading_for(task), is_done)
            )
            try:
                await self.run(
                    task,
                    self._in_background(part for part in self._parts(task, found) if not is_done(part)),
                    session,
                )
            except (ModelError, OSError) as error:
                logging.getLogger(__name__).warning("Some dropped files wait for the next start: %s", error)
            for path in paths:
                del self._dropped[path]
            await self._has_dropped.wait()

    def _folder(self, name: str) -> Path:
        assert self.session
        return Path(f"{self.session.run.output}{DOCUMENTS_SUFFIX}") / name

    def _reading_for(self, task: Task) -> ReadOptions:
        return (
            replace(self._reading, pictures=False)
            if isinstance(task.options, ClassifyOptions)
            else self._reading
        )

    @staticmethod
    def _parts(task: Task, documents: Iterable[Document]) -> Iterator[Document]:
        return by_page(documents) if task.options.splits_pages else iter(documents)

    async def _in_background(self, documents: Iterator[Document]) -> AsyncIterator[Document]:
        while True:
            async with self._readers:
                document = await asyncio.to_thread(next, documents, None)
            if document is None:
                return
            yield document


async def _at_once(documents: Iterable[Document]) -> AsyncIterator[Document]:
    for document in documents:
        yield document


def _texts(texts: Sequence[Text | str], folder: Path | None) -> Iterator[Document]:
    """With a `folder`, each is saved there, so that it can be reviewed and learned from."""
    for position, text in enumerate(texts):
        given = Text(text=text) if isinstance(text, str) else text
        if not isinstance(given.text, str):
            problem = Problem("bad_row", '"text" is not a string')
            yield Document(str(position) if given.id is None else given.id, "", problem=problem)
            continue
        data = given.text.encode(errors="surrogatepass")
        name = sha256(data).hexdigest()[:16] if folder else str(position)
        path = name_of(saved(Upload("text.txt", data), folder)) if folder else None
        yield Document(name if given.id is None else given.id, given.text, path)


def _check_count(documents: int) -> None:
    if documents > MOST_DOCUMENTS:
        raise RefusalError(413, "too_large", f"a request may have {MOST_DOCUMENTS:,} documents")
