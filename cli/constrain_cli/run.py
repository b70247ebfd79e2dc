"""Running a job to its exit status."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from decimal import Decimal
from typing import TYPE_CHECKING, NamedTuple, NoReturn

import typer

from constrain.errors import ConstrainError, InputError
from constrain_cli.destination import Destination
from constrain_cli.display import progress_bar, say, show_summary
from constrain_cli.explain import show_steps

if TYPE_CHECKING:
    from constrain.jobs.job import Job

SOME_FAILED, COULD_NOT_START, BROKE_OFF, INTERRUPTED = 1, 2, 3, 130

_ERRORS_SHOWN = 10


class Allowance(NamedTuple):
    """How many records may be other than ok in a run that still counts as a success."""

    amount: Decimal
    is_percent: bool

    @classmethod
    def parse(cls, text: str) -> "Allowance":
        if not re.fullmatch(r"\d+|\d*\.?\d+%", text):
            raise InputError(f"--max-failures takes a count such as 3 or a share such as 1%, not {text!r}")
        return cls(Decimal(text.rstrip("%")), text.endswith("%"))

    def covers(self, failures: int, documents: int) -> bool:
        return failures <= (self.amount * documents / 100 if self.is_percent else self.amount)


def _fail(message: str, status: int) -> NoReturn:
    say(f"Error: {message}", "red")
    raise typer.Exit(status)


@contextmanager
def starting() -> Iterator[None]:
    try:
        with redirect_stdout(sys.stderr):  # a schema module may print as it is imported
            yield
    except (ConstrainError, OSError) as error:
        _fail(str(error), COULD_NOT_START)
    except KeyboardInterrupt:
        raise typer.Exit(INTERRUPTED) from None


def run(job: "Job", total: int | None, destination: Destination, allowance: Allowance, quiet: bool) -> None:
    try:
        destination.open()
        try:
            with redirect_stdout(sys.stderr):  # a validator's print() must not land among the records
                _write_records(job, total, destination, quiet)
        finally:
            destination.close(job.report())
    except KeyboardInterrupt:
        say(f"Interrupted after {job.report()['documents']:,} records.")
        raise typer.Exit(INTERRUPTED) from None
    except BrokenPipeError:  # the reader has had enough, as `head` does
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise typer.Exit(BROKE_OFF) from None
    except Exception as error:  # whatever it was, the status must not say that the run finished
        _fail(f"the run broke off: {type(error).__name__}: {error}", BROKE_OFF)
    report = job.report()
    if not quiet:
        show_summary(report)
    failures = report["documents"] - report["status"]["ok"] - report["status"]["no_match"]
    if not allowance.covers(failures, report["documents"]):
        raise typer.Exit(SOME_FAILED)


def _write_records(job: "Job", total: int | None, destination: Destination, quiet: bool) -> None:
    errors = 0
    with progress_bar(quiet) as progress:
        task = progress.add_task("", total=total)
        for record in job:
            shares_screen = destination.is_terminal and not progress.disable
            if shares_screen:
                progress.stop()
            if record.steps:
                show_steps(record, job.vocabulary)
            destination.write(record)
            if shares_screen:
                progress.start()
            progress.advance(task)
            errors += record.error is not None
            if record.error and errors <= _ERRORS_SHOWN and not quiet and not destination.bare:
                say(f"{record.status}: {record.error.message}", "yellow")
