"""Keeping the driver full while records leave in input order."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future

from constrain.documents import Document, Problem
from constrain.documents.chunks import pages
from constrain.documents.read_ahead import ReadAhead
from constrain.jobs.driver import Driver
from constrain.jobs.task import Task
from constrain.results import Record

# How many records may wait behind one slow document. The limit keeps memory bounded.
_MOST_PENDING = 2048


def in_order(
    driver: Driver, task: Task, inputs: Iterable[str | Document], pending: deque[Future[Record]]
) -> Generator[Record]:
    """Reads an input only when the driver has room for it, and closes the driver at the end.

    `pending` holds the documents that have been submitted and not yet yielded.
    """
    is_ready = inputs.is_ready if isinstance(inputs, ReadAhead) else lambda: True
    source = enumerate(inputs)
    exhausted = False

    def can_read() -> bool:
        return len(pending) < _MOST_PENDING and driver.has_room() and is_ready()

    try:
        while pending or not exhausted:
            if pending and pending[0].done():
                yield pending.popleft().result()
            elif exhausted or (pending and not can_read()):
                driver.step()
            elif entry := next(source, None):
                pending.append(driver.submit(task, as_document(*entry), position=entry[0]))
            else:
                exhausted = True
    finally:  # the caller may stop early, and the model goes on to serve other jobs
        driver.close()


def as_document(position: int, given: object) -> Document:
    if isinstance(given, Document):
        return given
    if isinstance(given, str):
        return Document(str(position), given)
    cause = f"a document is a str or a Document, not {type(given).__name__}; read_documents reads files"
    return Document(str(position), "", problem=Problem("unreadable", cause))


def by_page(documents: Iterable[str | Document]) -> Iterator[Document]:
    return (page for position, given in enumerate(documents) for page in pages(as_document(position, given)))
