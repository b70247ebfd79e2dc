"""Exit statuses, and which failures lead to each."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from typing import Any, NoReturn

import typer
from typer.core import TyperGroup

from constrain.errors import ConstrainError

SOME_FAILED, COULD_NOT_START, BROKE_OFF, INTERRUPTED, TERMINATED = 1, 2, 3, 130, 143


class _Signals:
    """Remembers a signal, since a library may turn the interrupt into an error of its own."""

    status: int | None = None

    def stop(self, number: int, _: object) -> NoReturn:
        self.status = TERMINATED if number == signal.SIGTERM else INTERRUPTED
        raise KeyboardInterrupt


@contextmanager
def starting(stops: bool = True) -> Iterator[None]:
    """Without `stops`, Ctrl-C is left to the caller."""
    try:
        with redirect_stdout(sys.stderr):  # a schema module may print as it is imported
            yield
    except (ConstrainError, OSError) as error:
        _say_error(str(error))
        raise typer.Exit(COULD_NOT_START) from None
    except KeyboardInterrupt:
        if not stops:
            raise
        raise typer.Exit(INTERRUPTED) from None


@contextmanager
def running(after_stop: Callable[[], None] = lambda: None) -> Iterator[None]:
    """`after_stop` says what was kept, if the work does not finish."""
    signals = _Signals()
    heeded = [
        signum for signum in (signal.SIGINT, signal.SIGTERM) if signal.getsignal(signum) != signal.SIG_IGN
    ]
    previous = {number: signal.signal(number, signals.stop) for number in heeded}
    try:
        yield
    except typer.Exit as end:  # under `--watch`, a signal may come while the next run is starting
        raise typer.Exit(signals.status or end.exit_code) from None
    except BrokenPipeError:  # the reader closed the pipe, as `head` does
        _give_up_output()
        raise typer.Exit(BROKE_OFF) from None
    except (KeyboardInterrupt, Exception) as error:  # the status must not say that the run finished
        status = signals.status or (BROKE_OFF if isinstance(error, Exception) else INTERRUPTED)
        if status == BROKE_OFF:
            kind = "" if isinstance(error, OSError | ConstrainError) else f"{type(error).__name__}: "
            _say_error(f"the run broke off: {kind}{error}")
        _give_up_output()
        after_stop()
        raise typer.Exit(status) from None
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)


class Commands(TyperGroup):
    """Any command may find that its standard output is on a full disk."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        with _writing_output():  # `--help` and `--version` print here
            return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        with _writing_output():
            return super().invoke(ctx)


@contextmanager
def _writing_output() -> Iterator[None]:
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except OSError as error:
        _give_up_output()
        if not isinstance(error, BrokenPipeError):
            _say_error(f"the output cannot be written: {error}")
        raise typer.Exit(BROKE_OFF) from None


def _give_up_output() -> None:
    """If it cannot be written, Python would try once more as it exits, and print a traceback."""
    try:
        sys.stdout.flush()
    except OSError:
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _say_error(message: str) -> None:
    from constrain_cli.display import say  # it imports Rich, which `--help` does without

    say(f"Error: {message}", "red")
