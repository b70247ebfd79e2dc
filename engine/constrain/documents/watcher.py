"""Watching a folder for files that have been written to their end."""

import os
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from constrain.documents.paths import Selection
from constrain.errors import InputError

_LOOK_EVERY, _STILL_FOR = 0.5, 2  # seconds
_UNFINISHED = ("*.part", "*.partial", "*.crdownload", "*.download", "*.filepart", "*.tmp", "*~")

_State = tuple[int, int]  # a file's size and time


def watch_folder(
    folder: Path, include: Sequence[str] = (), exclude: Sequence[str] = ()
) -> Iterator[list[Path]]:
    """The files that are new or have changed, each time that there are some. It never ends."""
    given: dict[Path, _State] = {}
    seen: dict[Path, tuple[_State, float]] = {}  # since when each has been as it is
    while True:
        states, now = dict(_states(folder, include, exclude)), time.monotonic()
        seen = {
            path: seen[path] if seen.get(path, [None])[0] == state else (state, now)
            for path, state in states.items()
        }
        still = [
            path
            for path, (state, since) in seen.items()
            if given.get(path) != state and now - since >= _STILL_FOR
        ]
        being_written = _open_for_writing() if still else set()
        if ready := [path for path in still if os.path.realpath(path) not in being_written]:
            given |= {path: states[path] for path in ready}
            yield ready
        time.sleep(_LOOK_EVERY)


def _states(folder: Path, include: Sequence[str], exclude: Sequence[str]) -> Iterator[tuple[Path, _State]]:
    selection = Selection(include, [*exclude, *_UNFINISHED])
    with suppress(InputError):  # it is empty, or something was moved while it was listed
        selection.add(str(folder))
        for path in selection.paths():
            with suppress(OSError):
                found = path.stat()
                yield path, (found.st_size, found.st_mtime_ns)


def _open_for_writing() -> set[str]:
    """A writer may pause for longer than we wait. Only Linux tells quickly which files are open."""
    processes = psutil.process_iter(["open_files"]) if sys.platform == "linux" else ()
    return {
        file.path for process in processes for file in process.info["open_files"] or () if file.mode != "r"
    }
