"""Reading a slow source in the background, so that waiting for it does not hold up finished work."""

from collections.abc import Iterable
from queue import Queue
from threading import Thread

from constrain.documents.document import Document


class ReadAhead:
    """An iterator that can say whether its next document has arrived."""

    def __init__(self, documents: Iterable[Document], distance: int = 256) -> None:
        self._queue: Queue[Document | Exception] = Queue(distance)
        Thread(target=self._read, args=(documents,), daemon=True).start()

    def is_ready(self) -> bool:
        return not self._queue.empty()

    def __iter__(self) -> "ReadAhead":
        return self

    def __next__(self) -> Document:
        arrived = self._queue.get()
        if isinstance(arrived, Exception):
            self._queue.put(arrived)  # it stays ended
            raise arrived
        return arrived

    def _read(self, documents: Iterable[Document]) -> None:
        try:
            for document in documents:
                self._queue.put(document)
            self._queue.put(StopIteration())
        except Exception as error:  # raised again in the reader's thread
            self._queue.put(error)
