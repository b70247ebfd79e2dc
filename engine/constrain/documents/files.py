"""One file as one document."""

import hashlib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from constrain.documents.document import Document
from constrain.documents.paths import open_bytes
from constrain.documents.readers import read_file
from constrain.documents.reading import MEGA, Reading, UnreadableError, read_as


def file_bytes(path: Path, reading: Reading) -> bytes:
    """Raises UnreadableError."""
    with read_as("a file"), open_bytes(path) as file:
        if file.seekable():
            reading.check_limit("max_file_mb", file.seek(0, 2) / MEGA, "MB")
            file.seek(0)
        data = bytearray()
        while block := file.read(MEGA):  # a pipe has no size to check beforehand
            data += block
            reading.check_limit("max_file_mb", len(data) / MEGA, "MB or more")
    return bytes(data)


def file_document(path: Path, name: str, reading: Reading, is_done: Callable[[Document], bool]) -> Document:
    """Read one file. If `is_done` says so from its id and hash, its text is not extracted."""
    document = Document(name, "", name)
    try:
        data = file_bytes(path, reading)
        document = replace(document, digest=hashlib.sha256(data).hexdigest())
        if is_done(document):
            return document
        text, pictures, unread = read_file(name, data, reading)
    except UnreadableError as error:
        return replace(document, problem=error.problem)
    return replace(document, text=text, pictures=pictures, unread=unread)
