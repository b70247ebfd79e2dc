"""One file as one document, and each member of an archive or a mailbox likewise."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from constrain.documents.document import Document
from constrain.documents.paths import id_of, open_bytes
from constrain.documents.readers import read_file
from constrain.documents.readers.bundle import BundleMember, Unpacking, is_bundle
from constrain.documents.reading import MEGA, ReadOptions, UnreadableError, read_as


def file_bytes(path: Path, reading: ReadOptions) -> bytes:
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


def document_of_bytes(identifier: str, data: bytes, reading: ReadOptions) -> Document:
    """Its content tells its format."""
    document = Document(identifier, "", digest=hashlib.sha256(data).hexdigest())
    try:
        reading.check_limit("max_file_mb", len(data) / MEGA, "MB")
        return replace(document, **read_file("", data, reading)._replace(files=())._asdict())
    except UnreadableError as error:
        return replace(document, problem=error.problem)


def members_of(path: Path, name: str, reading: ReadOptions) -> Iterator[BundleMember]:
    if is_bundle(name):
        return Unpacking(reading).members(path, name)
    return iter([BundleMember(id_of(path), name, partial(file_bytes, path, reading))])


def file_documents(
    path: Path, name: str, reading: ReadOptions, is_done: Callable[[Document], bool]
) -> Iterator[Document]:
    """If `is_done` says so from a document's id and hash, its text is not extracted."""
    for member in members_of(path, name, reading):
        document = Document(member.id, "", name, member.number)
        try:
            data = member.load()
            document = replace(document, digest=hashlib.sha256(data).hexdigest())
            if not is_done(document):
                document = replace(document, **read_file(member.name, data, reading)._asdict())
        except UnreadableError as error:
            document = replace(document, problem=error.problem)
        yield document
