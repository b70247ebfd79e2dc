"""Finding the documents of stored records again."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from constrain.documents import Document, Inputs, Reading
from constrain.documents.chunks import pages
from constrain.results.record import Record


def read_again(
    records: Sequence[Record], reading: Mapping[str, Any]
) -> Iterator[tuple[str, Document, Document]]:
    """For each source that has not changed: its hash, its document, and the part of that which was run."""
    wanted: dict[str, set[str | None]] = defaultdict(set)
    for record in records:
        if record.source.path:
            wanted[record.source.path].add(record.source.sha256)
    is_split = any(record.source.page for record in records)
    for path, hashes in wanted.items():
        documents: Sequence[Document] | Inputs = (
            Inputs([Path(path)], Reading(**reading)) if Path(path).is_file() else ()
        )
        for whole in documents:
            for part in pages(whole) if is_split else [whole]:
                if part.sha256 and part.sha256 in hashes:
                    yield part.sha256, whole, part
