"""From what a client has sent to documents. Each is saved in a folder first, and read as any file is."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from hashlib import sha256
from pathlib import Path, PureWindowsPath

from constrain.documents import Document, Inputs, ReadOptions
from constrain.documents.paths import name_of
from constrain.results.atomic import replacing
from constrain.results.store.guards import in_turn
from constrain.serve.forms import Upload

_LONGEST_NAME = 50  # characters; each may take four of a file name's 255 bytes


def saved(upload: Upload, folder: Path) -> Path:
    """Only the last part of its name is used, so that it cannot land outside the folder."""
    name = re.sub(r"[^\w .,()+&#@=-]", "_", PureWindowsPath(upload.name).name)[-_LONGEST_NAME:].strip(". ")
    path = folder / sha256(upload.data).hexdigest()[:16] / (name or "document")
    path.parent.mkdir(parents=True, exist_ok=True)
    with in_turn(path), replacing(path) as temporary:
        temporary.write_bytes(upload.data)
    return path


def documents_in(
    path: Path, name: str, reading: ReadOptions, is_done: Callable[[Document], bool] = lambda _: False
) -> Iterator[Document]:
    """Their ids have `name` in place of the path."""

    def renamed(document: Document) -> Document:
        is_made_up = document.id.startswith(place := name_of(path))
        return replace(document, id=name + document.id.removeprefix(place)) if is_made_up else document

    return map(renamed, Inputs([path], reading).read(lambda document: is_done(renamed(document))))
