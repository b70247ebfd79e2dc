"""Files that hold other files: a ZIP archive, or a mailbox."""

import mailbox
import re
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZipFile, ZipInfo

from constrain.documents.page_model import PAGE_BREAK
from constrain.documents.paths import is_hidden
from constrain.documents.readers import read_inside
from constrain.documents.reading import MEGA, Content, ReadOptions, UnreadableError, read_as

_KINDS = {".zip": "a ZIP archive", ".mbox": "a mailbox"}
_MOST_LEVELS = 4
_HAS_PASSWORD = 1  # a flag of an archive's entry
_ESCAPED_FROM = re.compile(rb"^>(>*From )", re.MULTILINE)


class BundleMember(NamedTuple):
    id: str
    name: str  # its extension tells its format
    load: Callable[[], bytes]  # call it before asking for the next member. It raises UnreadableError
    number: int | None = None  # of a message, from 1


def is_bundle(name: str) -> bool:
    return PurePosixPath(name).suffix.lower() in _KINDS


class Unpacking:
    """One bundle, with those inside it. They share one limit on their unpacked size."""

    def __init__(self, reading: ReadOptions) -> None:
        self._reading, self.megabytes = reading, 0.0

    def members(self, path: Path, name: str, level: int = 1) -> Iterator[BundleMember]:
        """A bundle that cannot be opened is a member whose `load` raises."""
        suffix, count = PurePosixPath(name).suffix.lower(), 0
        try:
            if level > _MOST_LEVELS:
                raise UnreadableError(
                    "too_large", "it is nested too deeply in other archives; unpack it first"
                )
            with read_as(_KINDS[suffix]):
                for member in (
                    self._archive(path, name, level) if suffix == ".zip" else self._mailbox(path, name)
                ):
                    count += 1
                    yield member
            if not count:
                raise UnreadableError("empty", "it has no documents in it")
        except UnreadableError as error:
            yield BundleMember(name, name, partial(_fail, error))

    def members_of(self, data: bytes, name: str, level: int = 1) -> Iterator[BundleMember]:
        with TemporaryDirectory() as folder:  # the mailbox module reads only files
            (path := Path(folder) / "bundle").write_bytes(data)
            yield from self.members(path, name, level)

    def _archive(self, path: Path, name: str, level: int) -> Iterator[BundleMember]:
        with ZipFile(path) as archive:
            entries = [
                member
                for member in archive.infolist()
                if not member.is_dir() and not _is_hidden(member.filename)
            ]
            # The stated sizes can be trusted, because zipfile never unpacks more than an entry states.
            total = self.megabytes + sum(entry.file_size for entry in entries) / MEGA
            self._reading.check_limit("max_unpacked_mb", total, "MB when unpacked")
            self.megabytes = total
            for entry in sorted(entries, key=lambda entry: entry.filename):
                member = BundleMember(
                    f"{name}/{entry.filename}", entry.filename, partial(self._load, archive, entry)
                )
                try:
                    yield from (
                        self.members_of(member.load(), member.id, level + 1)
                        if is_bundle(member.name)
                        else [member]
                    )
                except UnreadableError:
                    yield member

    def _load(self, archive: ZipFile, entry: ZipInfo) -> bytes:
        self._reading.check_limit("max_file_mb", entry.file_size / MEGA, "MB")
        if entry.flag_bits & _HAS_PASSWORD:
            raise UnreadableError("encrypted", "it has a password; unpack it first")
        with read_as("a file in a ZIP archive"):
            return archive.read(entry)

    def _mailbox(self, path: Path, name: str) -> Iterator[BundleMember]:
        with path.open("rb") as file:
            if (start := file.read(4096).lstrip()) and not start.startswith(b"From "):
                raise ValueError('it does not begin with "From "')
        with closing(mailbox.mbox(path, create=False)) as box:
            for number, key in enumerate(box.iterkeys(), 1):
                yield BundleMember(
                    f"{name}:{number}", "message.eml", partial(self._message, box, key), number
                )

    def _message(self, box: mailbox.mbox, key: str) -> bytes:
        with closing(box.get_file(key)) as file:
            data = file.read(int(self._reading.max_file_mb * MEGA) + 1)
        self._reading.check_limit("max_file_mb", len(data) / MEGA, "MB or more")
        return _ESCAPED_FROM.sub(rb"\1", data)


def attached(name: str, data: bytes, reading: ReadOptions) -> Content:
    """A bundle that is part of one document, such as an attachment. Each member begins a page."""
    unpacking, files, parts = Unpacking(reading), [], []
    for member in unpacking.members_of(data, name):
        try:
            files.append((member, member.load()))
        except UnreadableError as error:
            parts.append(Content("", unread=(f"{member.id}: {error}",)))
    # Its members share what is left of the limit, or mail inside archives inside mail could grow without end.
    share = max(reading.max_unpacked_mb - unpacking.megabytes, 1 / MEGA) / max(len(files), 1)
    for member, inner in files:
        named = member.id if member.number is None else f"{member.id}.eml"
        content = read_inside(named, inner, replace(reading, max_unpacked_mb=share), may_be_bare=False)
        parts += [Content(f"{PAGE_BREAK}File: {member.id}\n" if content.text else ""), content]
    return Content.joined(parts)


def _is_hidden(name: str) -> bool:
    return any(is_hidden(part) for part in re.split(r"[/\\]", name) if part not in (".", ".."))


def _fail(error: UnreadableError) -> bytes:
    raise error
