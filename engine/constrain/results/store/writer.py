"""Keeps a run's own table up to date while a server adds records and corrections."""

import logging
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread
from time import monotonic

from constrain.results.store.exports import write_output
from constrain.results.store.settings import corrections_of
from constrain.results.store.stored import StoredRun

_LOOK_EVERY, _LONGEST_RETRY = 0.5, 5  # seconds
_PAUSE_FOR_MODEL = 10  # times the last write's duration, when only the model has added records

_log = logging.getLogger(__name__)


class OutputWriter:
    """It sees changes by the files' times, so those of other programs count too."""

    def __init__(self, run: StoredRun) -> None:
        self.trouble = ""  # why the output is out of date, while it cannot be written
        self._run, self._is_closed, self._told = run, Event(), list[str]()
        self._thread = Thread(target=self._keep_current, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._is_closed.set()
        self._thread.join()

    def _keep_current(self) -> None:
        run, is_last = self._run, False
        by_people = corrections_of(run.journal), run.output, Path(f"{run.output}-wal")
        written, seconds, ended = None, 0.0, 0.0
        while not is_last:
            is_last = self._is_closed.is_set()  # first, so that the last look sees every change
            stamps = [stamp(run.journal), *map(stamp, by_people)]
            is_urgent = not written or written[1:] != stamps[1:]
            pause = 0 if is_urgent else _PAUSE_FOR_MODEL * seconds
            if self.trouble and seconds > 1:
                pause = _LONGEST_RETRY
            if stamps != written and (is_last or monotonic() - ended >= pause):
                start = monotonic()
                written = [*stamps[:2], *map(stamp, by_people[1:])] if self._write() else None
                seconds = (ended := monotonic()) - start
            self._is_closed.wait(_LOOK_EVERY)

    def _write(self) -> bool:
        try:
            notices = write_output(self._run.reopened())
        except Exception as error:  # whatever it is, the next try may succeed
            trouble = f"{self._run.output} could not be brought up to date: {error}"
            if trouble != self.trouble:
                _log.warning(trouble)
            self.trouble = trouble
            return False
        for notice in notices if notices != self._told else ():
            self._run.tell(notice)
        self.trouble, self._told = "", notices or self._told
        return True


def stamp(path: Path) -> tuple[int, int]:
    with suppress(OSError):
        return (found := path.stat()).st_mtime_ns, found.st_size
    return 0, 0
