"""How a run has divided each file. It keeps to that, or pages would get two records or none."""

from collections import defaultdict

from constrain.documents import Document
from constrain.documents.document import Part
from constrain.results.record import Record


class Divisions:
    def __init__(self) -> None:
        self._parts: dict[str | None, set[Part]] = defaultdict(set)  # by the hash of the file
        self._whole: set[str | None] = set()

    def add(self, record: Record) -> None:
        if part := record.source.part:
            self._parts[part.file_sha256].add(part)
        elif record.status != "error":
            self._whole.add(record.source.sha256)

    def parts(self, file: Document) -> list[Part]:
        """Those that have a record, in order."""
        return sorted(self._parts.get(file.sha256, ()), key=lambda part: part.first_page)

    def is_whole(self, file: Document) -> bool:
        return file.sha256 in self._whole and file.sha256 not in self._parts
