"""Reading in the background, so that neither the model nor finished work waits for a slow source."""

from collections import deque
from collections.abc import Iterable
from threading import Condition, Thread

from constrain.documents.document import Document

_MOST_DOCUMENTS, _MOST_BYTES = 256, 64_000_000


class ReadAhead:
    """An iterator that can say whether its next document is ready."""

    def __init__(self, documents: Iterable[Document]) -> None:
        self._arrived: deque[Document] = deque()
        self._bytes = 0
        self._end: Exception | None = None
        self._changed = Condition()
        self._reader = Thread(target=self._read, args=(documents,), daemon=True)

    def start(self) -> None:
        """Otherwise reading starts at the first `next`."""
        if self._reader.ident is None:
            self._reader.start()

    def is_ready(self) -> bool:
        return bool(self._arrived or self._end)

    def close(self) -> None:
        self._finish(StopIteration())

    def __iter__(self) -> "ReadAhead":
        return self

    def __next__(self) -> Document:
        self.start()
        with self._changed:
            self._changed.wait_for(self.is_ready)
            if not self._arrived:
                assert self._end
                raise self._end
            self._bytes -= self._arrived[0].size
            self._changed.notify_all()
            return self._arrived.popleft()

    def _has_room(self) -> bool:
        return len(self._arrived) < _MOST_DOCUMENTS and self._bytes < _MOST_BYTES

    def _read(self, documents: Iterable[Document]) -> None:
        try:
            for document in documents:
                with self._changed:
                    self._arrived.append(document)
                    self._bytes += document.size
                    self._changed.notify_all()
                    self._changed.wait_for(lambda: self._end or self._has_room())
                if self._end:
                    return
            self._finish(StopIteration())
        except Exception as error:  # raised again in the consumer's thread
            self._finish(error)

    def _finish(self, end: Exception) -> None:
        with self._changed:
            self._end = self._end or end
            self._changed.notify_all()
