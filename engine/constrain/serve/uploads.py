"""From what a client has sent to documents. Each is saved in a folder first, and read as any file is."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path, PureWindowsPath
from shutil import rmtree
from threading import Lock
from typing import Any

from constrain.documents import Document, Inputs, ReadOptions
from constrain.documents.paths import name_of
from constrain.documents.reading import UnreadableError
from constrain.documents.tables.entries import table_entries, table_format
from constrain.documents.tables.grids import cell_text
from constrain.documents.tables.rows import find_column, needed_columns
from constrain.documents.upload_note import NOTE_NAME, UploadNote
from constrain.results.atomic import replacing
from constrain.serve.forms import Upload

_LONGEST_NAME = 50  # characters; each may take four of a file name's 255 bytes
_NOT_IN_A_NAME = re.compile(r'[<>:"|?*\0-\x1f\ud800-\udfff]')
_OWNER_ONLY = 0o700
_SAMPLE_LENGTH = 80

Save = Callable[[Upload, UploadNote | None], Path]


class UploadFolder:
    """Each file has a folder of its own in here. It stays while a request uses it, or it `is_kept`."""

    def __init__(self, path: Path, is_kept: Callable[[Path], bool] = lambda _: False) -> None:
        self.path, self._is_kept = path, is_kept
        self._users, self._lock = Counter[Path](), Lock()

    @contextmanager
    def saving(self) -> Iterator[Save]:
        """For one request, however that ends."""
        used: list[Path] = []

        def save(upload: Upload, note: UploadNote | None) -> Path:
            path = self._place(upload, note)
            with self._lock:
                used.append(path)
                self._users[path] += 1
                self.path.mkdir(_OWNER_ONLY, exist_ok=True)
                path.parent.mkdir(_OWNER_ONLY, parents=True, exist_ok=True)
                if note:
                    write_note(path, note)
                with replacing(path) as temporary:
                    temporary.write_bytes(upload.data)
            return path

        try:
            yield save
        finally:
            for path in used:
                self._release(path)

    def make_private(self) -> None:
        with suppress(OSError):  # it may not be there yet, and some disks have no permissions
            self.path.chmod(_OWNER_ONLY)

    def dropped(self) -> list[Path]:
        """The oldest first."""
        return sorted(self.path.glob("dropped/*/[!.]*"), key=lambda path: (path.stat().st_mtime_ns, path))

    def _place(self, upload: Upload, note: UploadNote | None) -> Path:
        """Only the last part of its name is used, so that it cannot land outside the folder."""
        name = _NOT_IN_A_NAME.sub("_", PureWindowsPath(upload.name).name)[-_LONGEST_NAME:].strip(". ")
        digest = sha256(ascii((upload.name, note)).encode() + upload.data).hexdigest()[:16]
        return self.path / ("dropped" if note else "sent") / digest / (name or "document")

    def _release(self, path: Path) -> None:
        with self._lock:
            self._users[path] -= 1
            if not self._users[path]:
                del self._users[path]
                if not self._is_kept(path):
                    rmtree(path.parent, ignore_errors=True)


def write_note(path: Path, note: UploadNote) -> None:
    with replacing(path.with_name(NOTE_NAME)) as temporary:
        temporary.write_text(json.dumps(vars(note)))


def columns_to_choose_from(path: Path, reading: ReadOptions) -> dict[str, str]:
    """If this is a table that lacks the column for the text, its columns, each with its first cell."""
    if not table_format(path, reading):
        return {}
    with suppress(UnreadableError):  # its record will say why
        row = _first_row(path, reading, needed_columns(reading))
        if all(find_column(row, name) for name in needed_columns(reading)):
            return {}
    with suppress(UnreadableError):
        row = _first_row(path, reading, [])
        return {name: cell_text(cell)[:_SAMPLE_LENGTH] for name, cell in row.items() if name}
    return {}


def _first_row(path: Path, reading: ReadOptions, needed: list[str]) -> dict[str, Any]:
    return next((row for _, row, _ in table_entries(path, reading, needed) if isinstance(row, dict)), {})


def documents_in(
    path: Path, name: str, reading: ReadOptions, is_done: Callable[[Document], bool] = lambda _: False
) -> Iterator[Document]:
    """Their ids have `name` in place of the path."""

    def renamed(document: Document) -> Document:
        is_made_up = document.id.startswith(place := name_of(path))
        return replace(document, id=name + document.id.removeprefix(place)) if is_made_up else document

    return map(renamed, Inputs([path], reading).read(lambda document: is_done(renamed(document))))
