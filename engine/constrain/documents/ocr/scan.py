"""What OCR made of one page, and keeping that beside a run so that no page of it is read twice."""

import json
import shutil
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import NamedTuple, Self

from constrain.documents.layout.words import Word
from constrain.documents.own_files import SCANS_SUFFIX

_VERSION = 1  # raise it when OCR changes, so that pages are read anew


class OcrResult(NamedTuple):
    words: list[Word]  # an engine gives pixels, and `recognise` gives multiples of the picture's width
    unread: str | None = None  # what the picture shows that the words lack


class KeptScans:
    """The pages of one run. One that is damaged or cannot be written only costs time.

    Pages wait in memory until `open`, since reading begins before it is certain that the run will be stored.
    """

    def __init__(self, output: Path) -> None:
        self._folder = Path(f"{output}{SCANS_SUFFIX}")
        self._replaced = self._folder / "replaced"  # the pages of a run that this one overwrites
        self._waiting: dict[str, OcrResult] = {}
        self._is_open, self._lock = False, Lock()

    def get(self, key: str, read: Callable[[], OcrResult]) -> OcrResult:
        name = f"{sha256(f'{_VERSION} {key}'.encode()).hexdigest()}.json"
        with self._lock:
            own = _loaded(self._folder / name)
            if own and self._is_open:
                return own
        scan = own or _loaded(self._replaced / name) or read()
        with self._lock:
            self._waiting[name] = scan
            if self._is_open:
                self._save()
        return scan

    def open(self, overwrites: bool = False) -> Self:
        with self._lock:
            for file in [*self._folder.glob("[0-9a-f]" * 64 + ".json")] if overwrites else ():
                self._replaced.mkdir(exist_ok=True)
                file.replace(self._replaced / file.name)
            self._is_open = True
            self._save()
        return self

    def finish(self) -> None:
        """Deletes the pages that only the overwritten run had."""
        shutil.rmtree(self._replaced, ignore_errors=True)
        with suppress(OSError):  # unless it has pages
            self._folder.rmdir()

    def _save(self) -> None:
        while self._waiting:
            name, scan = self._waiting.popitem()
            try:
                self._folder.mkdir(0o700, exist_ok=True)
                (self._folder / name).write_text(json.dumps(scan))
            except OSError:
                with suppress(OSError):
                    (self._folder / name).unlink()


def _loaded(file: Path) -> OcrResult | None:
    with suppress(OSError, ValueError, TypeError):
        words, unread = json.loads(file.read_bytes())
        return OcrResult([Word(tuple(units), *rest) for units, *rest in words], unread)
    return None
