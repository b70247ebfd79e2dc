"""The rules for what may be overwritten, and the lock on an output."""

import json
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from constrain.documents.own_files import SETTINGS_SUFFIX
from constrain.errors import InputError
from constrain.results.atomic import replacing
from constrain.results.tables import is_table

_REPORT = re.compile(rb'\A\{\s+"format_version": \d+,\s+"documents"|<title>\w+ report</title>')
UNSUPPORTED_SUFFIXES = (".html", ".xls", ".ods", ".pdf", ".docx", ".gz", ".zip")


class BusyError(InputError):
    pass


def check_report(path: Path | None, overwrite: bool) -> None:
    """A report may replace an earlier report without `overwrite`, but no other file."""
    kind = path.suffix.lower() if path else ""
    if path and kind != ".html" and (is_table(path) or kind in UNSUPPORTED_SUFFIXES):
        raise InputError(f"{path}: the report is .json or .html, not {kind}")
    if path and path.is_file() and not overwrite:
        with path.open("rb") as file:
            if (start := file.read(600)) and not _REPORT.search(start):
                raise InputError(f"{path} exists and is no report; name another file")


def write_report(path: Path | None, report: dict[str, Any], as_page: Callable[[dict[str, Any]], str]) -> None:
    if path:
        text = as_page(report) if path.suffix.lower() in (".html", ".htm") else json.dumps(report, indent=2)
        with replacing(path) if path.is_file() or not path.exists() else nullcontext(path) as target:
            target.write_text(text + "\n", encoding="utf-8", errors="replace")


def check_outputs(paths: Iterable[Path | None], protect: Iterable[Path], overwrite: bool = True) -> None:
    """Raise InputError unless the paths are writable, and differ from each other and from `protect`."""
    taken = set(map(_identity, protect))
    for path in filter(None, paths):
        if path.is_dir() or path == Path("-"):
            raise InputError(f"{path}: name a file to write")
        if _identity(path) in taken:
            raise InputError(f"{path}: this run already reads or writes that file")
        if not path.parent.is_dir():
            raise InputError(f"{path}: no such folder")
        if not os.access(path if path.exists() else path.parent, os.W_OK):
            raise InputError(f"{path}: no permission to write it")
        if path.is_file() and not overwrite:
            raise InputError(f"{path} exists; add --overwrite to replace it")
        taken.add(_identity(path))


def renaming_hint(output: Path) -> str | None:
    """For an output that has no run beside it, if a run in its folder has lost its output."""
    outputs = (
        str(path).removesuffix(SETTINGS_SUFFIX)
        for path in sorted(output.parent.glob(f"*{output.suffix}{SETTINGS_SUFFIX}"))
    )
    lost = " or ".join(name for name in outputs if not Path(name).exists() and Path(name) != output)
    hint = f"if it was renamed from {lost}, rename it back, since its run and corrections go by that name"
    return hint if lost else None


def _identity(path: Path) -> object:
    """Equal for all names of one file: links, and other letter cases on a disk that ignores case."""
    return (path.stat().st_dev, path.stat().st_ino) if path.is_file() else os.path.realpath(path)


def locked(output: Path) -> AbstractContextManager[None]:
    """For the whole of a run."""
    return _holding(output, "lock", timeout=0)


def in_turn(file: Path) -> AbstractContextManager[None]:
    """For one write to a file that a run and a review may both write. It waits for the other."""
    return _holding(file, "turn", timeout=-1)


@contextmanager
def _holding(output: Path, suffix: str, timeout: float) -> Iterator[None]:
    """The system releases the lock when its process dies, so a leftover lock file blocks nobody."""
    path = output.resolve().with_name(f".{output.resolve().name}.{suffix}")
    try:
        lock = FileLock(path, timeout=timeout).acquire()
    except Timeout:
        raise BusyError(f"{output}: another run is writing that file") from None
    with lock:
        try:
            yield
        finally:
            with suppress(OSError):
                path.unlink()
