"""The one thread that runs the model. All clients' documents go through its driver, and so share a batch."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import Future
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

from constrain.documents import Document
from constrain.errors import ModelError, first_line
from constrain.jobs.model import Model
from constrain.jobs.task import Task
from constrain.results import Record

T = TypeVar("T")


class Worker:
    def __init__(self, model: Model) -> None:
        self._driver, self._is_closed = model.driver(), False
        self._calls: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()
        self._thread = Thread(target=self._work, name="model", daemon=True)
        self._thread.start()

    def call(self, function: Callable[[], T]) -> Future[T]:
        """Runs it between two steps. The tokenizer and the compiled schemas belong to this thread."""
        self._calls.put((function, future := Future[T]()))
        return future

    async def record(self, task: Task, document: Document, position: int) -> Record:
        """Cancelling this stops the work on the document."""
        future = self._driver.submit(task, document, position)
        self.call(lambda: None)  # wakes it
        try:
            return await asyncio.wrap_future(future)
        except Exception as error:
            raise ModelError(f"the model failed: {first_line(error)}") from error

    def close(self) -> None:
        self._is_closed = True
        self.call(lambda: None)
        self._thread.join(timeout=30)

    def _work(self) -> None:
        while not self._is_closed:
            if self._driver.is_idle or not self._calls.empty():
                _run(*self._calls.get())
            try:
                self._driver.step()
            except Exception:  # the documents in progress have failed, and later ones may still succeed
                logging.getLogger(__name__).exception("The model failed.")
        self._driver.close()


def _run(function: Callable[[], T], future: Future[T]) -> None:
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(function())
        except Exception as error:
            future.set_exception(error)
