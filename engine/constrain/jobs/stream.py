"""Keeping the loop full while records leave in input order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Generic, NamedTuple, Protocol, TypeVar

from constrain.documents import Document, Problem
from constrain.documents.chunks import pages
from constrain.documents.read_ahead import ReadAhead

# Results that may wait behind one slow document, so that memory stays bounded.
_MOST_PENDING = 2048


class Pending(Protocol):
    """What a job makes of a document, for the model to work on."""

    mask_seconds: float

    @property
    def stop(self) -> str | None: ...

    def cancel(self) -> None: ...


P = TypeVar("P", bound=Pending)
_Taken = TypeVar("_Taken", contravariant=True)


class Pipeline(Protocol[_Taken]):
    def has_room(self) -> bool: ...

    def submit(self, request: _Taken, /) -> None: ...

    def step(self) -> None: ...


class Work(NamedTuple, Generic[P]):
    position: int
    document: Document
    outcome: P | Problem

    @property
    def is_done(self) -> bool:
        return isinstance(self.outcome, Problem) or self.outcome.stop is not None

    @property
    def is_finished(self) -> bool:
        return isinstance(self.outcome, Problem) or self.outcome.stop == "finished"


def in_order(
    loop: Pipeline[P],
    inputs: Iterable[str | Document],
    start: Callable[[int, Document], P | Problem],
    pending: deque[Work[P]],
) -> Iterator[Work[P]]:
    """Run what `start` makes of each document. Inputs are read only as the loop has room for them.

    `pending` holds those that are begun and not yet yielded.
    """
    is_ready = inputs.is_ready if isinstance(inputs, ReadAhead) else lambda: True
    source = enumerate(inputs)
    exhausted = False

    def can_read() -> bool:
        return len(pending) < _MOST_PENDING and loop.has_room() and is_ready()

    try:
        while pending or not exhausted:
            if pending and pending[0].is_done:
                yield pending.popleft()
            elif exhausted or (pending and not can_read()):
                loop.step()
            elif entry := next(source, None):
                document = as_document(*entry)
                position = entry[0] if document.position is None else document.position
                work = Work(position, document, start(position, document))
                pending.append(work)
                if not isinstance(work.outcome, Problem) and not work.is_done:
                    loop.submit(work.outcome)
            else:
                exhausted = True
    finally:  # the caller may stop early, and the loop outlives this run
        for work in pending:
            if not isinstance(work.outcome, Problem):
                work.outcome.cancel()


def as_document(position: int, given: object) -> Document:
    if isinstance(given, Document):
        return given
    if isinstance(given, str):
        return Document(str(position), given)
    cause = f"a document is a str or a Document, not {type(given).__name__}; read_documents reads files"
    return Document(str(position), "", problem=Problem("unreadable", cause))


def by_page(documents: Iterable[str | Document]) -> Iterator[Document]:
    return (page for position, given in enumerate(documents) for page in pages(as_document(position, given)))
