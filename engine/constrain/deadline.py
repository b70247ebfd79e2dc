"""A limit on the time that compiling may take, for a server, where one schema would hold up every client."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import thread_time

_end: ContextVar[float | None] = ContextVar("end", default=None)


class OutOfTimeError(Exception):
    """Not a ConstraintError, which the compiler may catch and remember as a fact about the schema."""


@contextmanager
def deadline(seconds: float) -> Iterator[None]:
    """In processor time, so that a busy machine refuses no more than an idle one."""
    token = _end.set(thread_time() + seconds)
    try:
        yield
    finally:
        _end.reset(token)


def check_deadline() -> None:
    if (end := _end.get()) is not None and thread_time() > end:
        raise OutOfTimeError
