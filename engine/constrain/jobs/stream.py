"""Keeping the loop full while records leave in input order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from constrain.documents import Document, Problem
from constrain.documents.read_ahead import ReadAhead
from constrain.runtime.generation import Generation
from constrain.runtime.loops import Loop

# Results that may wait behind one slow document, so that memory stays bounded.
_MOST_PENDING = 2048


class Work(NamedTuple):
    position: int
    document: Document
    outcome: Generation | Problem

    @property
    def is_done(self) -> bool:
        return isinstance(self.outcome, Problem) or self.outcome.stop is not None


def in_order(
    loop: Loop, inputs: Iterable[str | Document], start: Callable[[int, Document], Generation | Problem]
) -> Iterator[Work]:
    """Run what `start` makes of each document. Inputs are read only as the loop has room for them."""
    is_ready = inputs.is_ready if isinstance(inputs, ReadAhead) else lambda: True
    source = enumerate(inputs)
    pending: deque[Work] = deque()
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
                position, document = entry[0], _document(*entry)
                work = Work(position, document, start(position, document))
                pending.append(work)
                if isinstance(work.outcome, Generation) and not work.is_done:
                    loop.submit(work.outcome)
            else:
                exhausted = True
    finally:  # the caller may stop early, and the loop outlives this run
        for work in pending:
            if isinstance(work.outcome, Generation):
                work.outcome.cancel()


def _document(position: int, given: object) -> Document:
    if isinstance(given, Document):
        return given
    if isinstance(given, str):
        return Document(str(position), given)
    cause = f"a document is a str or a Document, not {type(given).__name__}; read_documents reads files"
    return Document(str(position), "", problem=Problem("unreadable", cause))
