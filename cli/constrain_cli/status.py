"""Exit statuses, and which failures lead to each."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from typing import NoReturn

import typer

from constrain.errors import ConstrainError
from constrain_cli.display import say

SOME_FAILED, COULD_NOT_START, BROKE_OFF, INTERRUPTED, TERMINATED = 1, 2, 3, 130, 143


class _Terminated(KeyboardInterrupt):
    pass


def _terminate(*_: object) -> NoReturn:
    raise _Terminated


@contextmanager
def starting() -> Iterator[None]:
    try:
        with redirect_stdout(sys.stderr):  # a schema module may print as it is imported
            yield
    except (ConstrainError, OSError) as error:
        say(f"Error: {error}", "red")
        raise typer.Exit(COULD_NOT_START) from None
    except KeyboardInterrupt:
        raise typer.Exit(INTERRUPTED) from None


@contextmanager
def running(after_stop: Callable[[], None] = lambda: None) -> Iterator[None]:
    """`after_stop` says what was kept, if the work does not finish."""
    previous = signal.signal(signal.SIGTERM, _terminate)
    try:
        yield
    except typer.Exit:
        raise
    except KeyboardInterrupt as stop:
        after_stop()
        raise typer.Exit(TERMINATED if isinstance(stop, _Terminated) else INTERRUPTED) from None
    except BrokenPipeError:  # the reader has had enough, as `head` does
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise typer.Exit(BROKE_OFF) from None
    except Exception as error:  # whatever it was, the status must not say that the run finished
        kind = "" if isinstance(error, OSError | ConstrainError) else f"{type(error).__name__}: "
        say(f"Error: the run broke off: {kind}{error}", "red")
        after_stop()
        raise typer.Exit(BROKE_OFF) from None
    finally:
        signal.signal(signal.SIGTERM, previous)
