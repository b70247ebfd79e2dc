"""What a command is doing, and the time left: a bar in a terminal, and elsewhere a line now and then."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import timedelta
from threading import Event, Thread
from time import monotonic
from typing import Self

from rich.filesize import decimal
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.spinner import Spinner
from rich.table import Column, Table
from rich.text import Text

from constrain.runtime.model.downloads import Download, watching
from constrain_cli.display import console, harmless, say

LINE_SECONDS = 30.0
_LEAST_TO_ESTIMATE = 2.0  # seconds


class _Stage:
    def __init__(self, name: Callable[[], str], share: Callable[[], float | None]) -> None:
        self.name, self.share = name, share
        self._began, self._first = monotonic(), share() or 0.0  # it may be taken up halfway

    def state(self, share: float | None) -> str:
        spent = monotonic() - self._began
        if share is None:
            return _clock(spent)
        if share <= self._first or spent < _LEAST_TO_ESTIMATE:
            return f"{share:.0%}, {_clock(spent)}"
        return (
            f"{share:.0%}, {_clock(spent)}, about {_clock(spent * (1 - share) / (share - self._first))} left"
        )


class Stages:
    """Another thread draws it, so it moves while the model works."""

    def __init__(self, quiet: bool, first: str = "Starting") -> None:
        self._quiet, self._held = quiet, ExitStack()
        self._name = first
        self._share: float | None = None
        self._stage = _Stage(lambda: first, lambda: None)
        self._download: Download | None = None
        self._fetching: _Stage | None = None  # shown in place of the stage
        self._spinner, self._ended = Spinner("dots"), Event()
        self._live = Live(
            console=console,
            transient=True,
            redirect_stdout=False,
            refresh_per_second=4,
            get_renderable=self._row,
        )

    def __enter__(self) -> Self:
        if not self._quiet:
            self._held.enter_context(watching(self._note))
            if console.is_interactive:
                self._held.enter_context(self._live)
            else:
                self._held.callback(self._ended.set)
                Thread(target=self._say_lines, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._held.close()

    def show(self, name: str, share: float | None = None) -> None:
        is_new, self._name, self._share = name != self._name, name, share
        if is_new:
            self.follow(lambda: name, lambda: self._share)

    def follow(self, name: Callable[[], str], share: Callable[[], float | None]) -> None:
        """A stage that is asked how far it is, each time that it is drawn."""
        self._stage = _Stage(name, share)

    @contextmanager
    def hidden(self) -> Iterator[None]:
        """For writing to standard output on the same screen."""
        was_shown = self._live.is_started
        self._live.stop()
        yield
        if was_shown:
            self._live.start(refresh=True)

    def _note(self, download: Download) -> None:
        is_new = not self._download or self._download.model != download.model
        self._download = download
        if is_new:
            say(f"Downloading {download.model} ({decimal(download.size)}). It is kept for later runs.")
            self._fetching = _Stage(lambda: "Downloading", self._downloaded)
        if download.done >= download.size:
            self._fetching = None

    def _downloaded(self) -> float | None:
        return self._download and self._download.done / max(self._download.size, 1)

    def _row(self) -> Table:
        stage, row = self._fetching or self._stage, Table.grid("", Column(no_wrap=True), padding=(0, 1))
        share = stage.share()
        bar = [] if share is None else [ProgressBar(1, share, width=24)]
        row.add_row(self._spinner, Text(harmless(stage.name())), *bar, Text(stage.state(share)))
        return row

    def _say_lines(self) -> None:
        while not self._ended.wait(LINE_SECONDS):
            stage = self._fetching or self._stage
            say(f"{stage.name()}: {stage.state(stage.share())}")


def _clock(seconds: float) -> str:
    return str(timedelta(seconds=round(seconds)))
