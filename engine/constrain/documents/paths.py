"""The files that an INPUT names."""

import glob
import os
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from constrain.errors import InputError

_SAMPLE_PREFIX = "sample:"
_NOT_DOCUMENTS = (".json", ".jsonl", ".ndjson")  # in a folder these are answers, schemas and results


def expand(name: str) -> list[Path]:
    """A file, the documents in a folder or a bundled sample, or the matches of a glob. Never empty."""
    path = locate(name)
    matches = [path] if os.path.lexists(path) else sorted(map(Path, glob.glob(str(path), recursive=True)))  # noqa: PTH207
    if not name or not matches:
        raise InputError(
            f"{name}: no such file or folder" if not glob.has_magic(name) else f"{name}: no file matches"
        )
    found = [file for match in matches for file in (_documents_in(match) if match.is_dir() else [match])]
    if not found:
        raise InputError(
            f"{name}: the folder has no documents (JSON, JSONL and hidden files count only when named)"
        )
    return found


def locate(name: str) -> Path:
    if not name.startswith(_SAMPLE_PREFIX) or os.path.lexists(name):
        return Path(os.path.expanduser(name))  # noqa: PTH111  # pathlib's raises on a name like "~$a.txt"
    root = Path(str(files("constrain_samples")))
    samples = sorted(folder.name for folder in root.glob("[a-z]*") if folder.is_dir())
    if name.removeprefix(_SAMPLE_PREFIX) not in samples:
        raise InputError(f"{name}: no such sample; there are: {', '.join(samples)}")
    return root / name.removeprefix(_SAMPLE_PREFIX)


def _documents_in(folder: Path, above: frozenset[Path] = frozenset()) -> Iterator[Path]:
    if folder.resolve() in above:  # a link back up the tree
        return
    try:
        entries = sorted(folder.iterdir())
    except OSError as error:
        raise InputError(f"{folder}: {error.strerror}") from None
    for entry in entries:
        if entry.name.startswith("."):
            continue
        if entry.is_dir():
            yield from _documents_in(entry, above | {folder.resolve()})
        elif entry.suffix.lower() not in _NOT_DOCUMENTS and not entry.is_fifo():
            yield entry
