"""What OCR made of one page, and keeping that on disk so that no page is read twice."""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import NamedTuple

from constrain.cache import cache_folder
from constrain.documents.layout.words import Word

_VERSION = 1  # raise it when OCR changes, so that pages are read anew
_DAYS_KEPT = 30  # after its last use


class OcrResult(NamedTuple):
    words: list[Word]  # an engine gives pixels, and the cache has multiples of the picture's width
    unread: str | None = None  # what the picture shows that the words lack


def remembered(key: str, read: Callable[[], OcrResult]) -> OcrResult:
    """A cache that is damaged or cannot be written only costs time."""
    folder = cache_folder() / "pages"
    file = folder / f"{sha256(f'{_VERSION} {key}'.encode()).hexdigest()}.json"
    with suppress(OSError, ValueError, TypeError):
        words, unread = json.loads(file.read_bytes())
        scan = OcrResult([Word(tuple(units), *rest) for units, *rest in words], unread)
        with suppress(OSError):
            file.touch()
        return scan
    scan = read()
    with suppress(OSError):
        folder.mkdir(0o700, parents=True, exist_ok=True)
        _forget_unused(folder)
        with NamedTemporaryFile("w", dir=folder, delete=False) as draft:
            json.dump(scan, draft)
        Path(draft.name).replace(file)
    return scan


@cache
def _forget_unused(folder: Path) -> None:
    for file in folder.iterdir():
        if file.stat().st_mtime < time.time() - _DAYS_KEPT * 86_400:
            file.unlink(missing_ok=True)
