"""Making sure that writing a file destroys nothing."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from constrain.errors import InputError

_REPORT = re.compile(rb'\A\{\s+"format_version": \d+,\s+"documents"|<title>Run report</title>')
NOT_WRITTEN = (".html", ".xls", ".ods", ".pdf", ".docx", ".gz", ".zip")


def may_hold_report(path: Path) -> bool:
    if not path.is_file():
        return True
    with path.open("rb") as file:
        start = file.read(600)
    return not start or bool(_REPORT.search(start))


def check_outputs(paths: Iterable[Path | None], keep: Iterable[Path]) -> None:
    taken = set(map(_identity, keep))
    for path in filter(None, paths):
        if path.is_dir() or path == Path("-"):
            raise InputError(f"{path}: name a file to write")
        if _identity(path) in taken:
            raise InputError(f"{path}: this run already reads or writes that file")
        if not path.parent.is_dir():
            raise InputError(f"{path}: no such folder")
        if not os.access(path if path.exists() else path.parent, os.W_OK):
            raise InputError(f"{path}: no permission to write it")
        taken.add(_identity(path))


def _identity(path: Path) -> object:
    """The same under any name: a link, or another letter case where the disk ignores that."""
    return (path.stat().st_dev, path.stat().st_ino) if path.is_file() else os.path.realpath(path)


@contextmanager
def locked(output: Path) -> Iterator[None]:
    """The system lets go of the lock when a process dies, so a file that is left behind means nothing."""
    path = output.resolve().with_name(f".{output.resolve().name}.lock")
    try:
        lock = FileLock(path, timeout=0).acquire()
    except Timeout:
        raise InputError(f"{output}: another run is writing that file") from None
    with lock:
        try:
            yield
        finally:
            with suppress(OSError):
                path.unlink()
