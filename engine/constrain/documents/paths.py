"""The files that the command's inputs name, and those that are skipped."""

import fnmatch
import glob
import os
import sys
from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import lru_cache
from importlib.resources import files
from io import BufferedReader, FileIO
from pathlib import Path
from typing import NamedTuple, TextIO

from constrain.documents.own_files import is_ours
from constrain.errors import InputError

STANDARD_INPUT = Path("/dev/stdin")  # compared by identity, and never opened by name

_SAMPLE_PREFIX, _SAMPLES = "sample:", Path(str(files("constrain_samples")))
_NOT_DOCUMENTS = (".json", ".jsonl", ".ndjson")  # in a folder these are answers, schemas and results
_HIDDEN = (".*", "~$*", "thumbs.db", "desktop.ini", "__macosx")


class Skipped(NamedTuple):
    name: str
    cause: str


class Selection:
    def __init__(self, include: Iterable[str] = (), exclude: Iterable[str] = ()) -> None:
        self._include, self._exclude = ([p] if isinstance(p, str) else list(p) for p in (include, exclude))
        self._found: dict[Path, Path] = {}
        self.skipped: list[Skipped] = []

    def add(self, name: str) -> None:
        """Add a file, a folder, a bundled sample, or the matches of a glob."""
        if name == "-":
            self._found[STANDARD_INPUT] = STANDARD_INPUT
            return
        path = locate(name)
        matches = [path] if os.path.lexists(path) else sorted(map(Path, glob.glob(str(path), recursive=True)))  # noqa: PTH207
        if not name or not matches:
            raise InputError(
                f"{name}: {'no file matches' if glob.has_magic(name) else 'no such file or folder'}"
            )
        taken = sum(self._visit(match, frozenset()) for match in matches)
        if not taken and not self._include and not self._exclude:
            raise InputError(
                f"{name}: the folder has no documents (JSON, JSONL and hidden files count only when named)"
            )

    def paths(self) -> list[Path]:
        if self.skipped and not self._found:
            raise InputError(
                f"no file is left by {' and '.join(map(repr, self._include + self._exclude))}; "
                "each --include or --exclude takes one pattern"
            )
        return list(self._found.values())

    def _visit(self, path: Path, above: frozenset[Path]) -> int:
        if cause := self.cause_to_skip(path, is_named=not above):
            if not (path.is_relative_to(_SAMPLES) and path.suffix == ".json"):  # a sample's known answer
                self.skipped.append(Skipped(name_of(path), cause))
            return 0
        if not path.is_dir():
            self._found.setdefault(path.parent.resolve() / path.name, path)
            return 1
        if path.resolve() in above:  # a link back up the tree
            return 0
        try:
            entries = sorted(path.iterdir())
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}") from None
        return sum(self._visit(entry, above | {path.resolve()}) for entry in entries)

    def cause_to_skip(self, path: Path, is_named: bool) -> str | None:
        if _matches(path, self._exclude):
            return "it matches --exclude"
        if not is_named and is_hidden(path.name):
            return "it is hidden"
        if not is_named and is_ours(path):
            return "it is the result of a run"
        if path.is_dir():
            return None
        if self._include and not _matches(path, self._include):
            return "it does not match --include"
        if not is_named and not self._include and path.suffix.lower() in _NOT_DOCUMENTS:
            return "JSON in a folder is taken for answers or results"
        return "it is not a regular file" if not is_named and path.exists() and not path.is_file() else None


def is_hidden(name: str) -> bool:
    return any(fnmatchcase(name.lower(), pattern) for pattern in _HIDDEN)


def _matches(path: Path, patterns: Iterable[str]) -> bool:
    """Whether a pattern such as `*.pdf`, `drafts` or `2024/*.pdf` matches, in any case and at any depth."""
    name = f"/{name_of(path).lower().lstrip('/')}/"
    plain = (pattern.lower().removeprefix("./").removeprefix("**/").strip("/") for pattern in patterns)
    return any(
        fnmatchcase(name, f"*/{pattern}/*") if "/" in pattern else fnmatch.filter(name.split("/"), pattern)
        for pattern in plain
    )


def name_of(path: Path) -> str:
    return "stdin" if path is STANDARD_INPUT else Path(os.path.normpath(path)).as_posix()


def open_bytes(path: Path) -> BufferedReader:
    return _standard_input(sys.stdin) if path is STANDARD_INPUT else path.open("rb")


class _KeptOpen(BufferedReader):
    def close(self) -> None:
        """What one caller has peeked at stays there for the next."""


@lru_cache(maxsize=1)
def _standard_input(stream: TextIO) -> BufferedReader:
    # Not `stream.buffer`: Python aborts at exit if a background thread is still reading that.
    return _KeptOpen(FileIO(stream.fileno(), closefd=False))


def id_of(path: Path) -> str:
    """A bundled sample goes by the name that a user would type, not by where the package is installed."""
    is_sample = path.is_relative_to(_SAMPLES)
    return _SAMPLE_PREFIX + path.relative_to(_SAMPLES).as_posix() if is_sample else name_of(path)


def path_in(identifier: str) -> str:
    """The reverse of `id_of`."""
    is_sample = identifier.startswith(_SAMPLE_PREFIX)
    return name_of(_SAMPLES / identifier.removeprefix(_SAMPLE_PREFIX)) if is_sample else identifier


def is_named_by_path(identifier: str, path: str | None) -> bool:
    """Whether the id was made from the file's path, and so changes with it. If not, the user gave it."""
    return bool(path and path_in(identifier).startswith(path))


def locate(name: str) -> Path:
    if not name.startswith(_SAMPLE_PREFIX) or os.path.lexists(name):
        return Path(os.path.expanduser(name))  # noqa: PTH111  # pathlib's raises on a name like "~$a.txt"
    samples = sorted(folder.name for folder in _SAMPLES.glob("[a-z]*") if folder.is_dir())
    if name.removeprefix(_SAMPLE_PREFIX).partition("/")[0] not in samples:
        raise InputError(f"{name}: no such sample; there are: {', '.join(samples)}")
    return Path(path_in(name))
