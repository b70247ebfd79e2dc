"""Watching a folder for files that have been written to their end.

It polls, because the system's notices of changes miss what other machines write to a network share.
"""

import os
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from stat import S_ISDIR

import psutil

from constrain.documents.paths import Selection

_SHORTEST_PAUSE, _STILL_FOR = 0.5, 2  # seconds
_SHARE_OF_A_CORE = 0.02  # in a large folder, the pauses grow to keep to this
_UNFINISHED = ("*.part", "*.partial", "*.crdownload", "*.download", "*.filepart", "*.tmp", "*~")

_State = tuple[int, int, int]  # size, time and inode; the last tells two files apart that have swapped names


def watch_folder(
    folder: Path, include: Sequence[str] = (), exclude: Sequence[str] = ()
) -> Iterator[list[Path]]:
    """The files that are new, changed or renamed, each time that there are some. It never ends."""
    watcher = Watcher(folder, include, exclude)
    while True:
        start = time.thread_time()
        if ready := watcher.look(time.monotonic()):
            yield ready
        cost = 0 if ready else time.thread_time() - start
        time.sleep(max(_SHORTEST_PAUSE, cost / _SHARE_OF_A_CORE))


class Watcher:
    """An idle file costs one `stat` a look. It is opened, and matched to patterns, only when it changes."""

    def __init__(self, folder: Path, include: Sequence[str] = (), exclude: Sequence[str] = ()) -> None:
        self._folder, self._selection = str(folder), Selection(include, [*exclude, *_UNFINISHED])
        self._settled: dict[str, _State] = {}  # handed on, or skipped
        self._changed: dict[str, tuple[_State, float]] = {}  # since when each has been as it is
        self._folders: dict[str, tuple[_State, str | None]] = {}  # the real path of each, unless skipped

    def look(self, now: float) -> list[Path]:
        """The files that are ready, and have not been handed on as they are."""
        states, earlier = self._states(), self._changed
        self._changed = {
            name: earlier[name] if name in earlier and earlier[name][0] == state else (state, now)
            for name, state in states.items()
            if self._settled.get(name) != state
        }
        still = {name for name, (_, since) in self._changed.items() if now - since >= _STILL_FOR}
        wanted = {name for name in still if self._is_wanted(name)}
        being_written = _open_for_writing() if wanted else set()
        busy = {name for name in wanted if os.path.realpath(name) in being_written}
        if ready := wanted - busy:
            # A name that is gone may come back by a renaming. A share that was only away brings no news.
            self._settled = {name: state for name, state in self._settled.items() if name in states}
        self._settled |= {name: states[name] for name in still - busy}
        return sorted(map(Path, ready))

    def _is_wanted(self, name: str) -> bool:
        with suppress(OSError):
            return not self._selection.cause_to_skip(Path(name), is_named=False)
        return False

    def _states(self) -> dict[str, _State]:
        """Paths are strings here, since making `Path`s would take longer than all the rest."""
        files: dict[str, _State] = {}
        earlier, self._folders = self._folders, {}
        waiting, visited = [self._folder], {os.path.realpath(self._folder)}
        while waiting:
            for name, state, is_folder in _entries(waiting.pop()):
                if not is_folder:
                    files[name] = state
                    continue
                known, real = earlier.get(name, (None, None))
                if known != state:
                    real = os.path.realpath(name) if self._is_wanted(name) else None
                self._folders[name] = state, real
                if real and real not in visited:  # a link may lead back up the tree
                    visited.add(real)
                    waiting.append(name)
        return files


def _entries(folder: str) -> Iterator[tuple[str, _State, bool]]:
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            try:
                found = os.stat(entry.path)  # noqa: PTH116  # on Windows, the entry's own size lags behind
            except OSError:  # it has gone meanwhile
                continue
            yield entry.path, (found.st_size, found.st_mtime_ns, found.st_ino), S_ISDIR(found.st_mode)


def _open_for_writing() -> set[str]:
    """A writer may pause for longer than we wait. Only Linux tells quickly which files are open."""
    processes = psutil.process_iter(["open_files"]) if sys.platform == "linux" else ()
    return {
        file.path for process in processes for file in process.info["open_files"] or () if file.mode != "r"
    }
