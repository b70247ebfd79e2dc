"""Finding the documents of stored records again."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from constrain.documents import Document, Example, Inputs, ReadOptions
from constrain.documents.chunks import pages
from constrain.documents.ocr.scan import KeptScans
from constrain.documents.upload_note import UploadNote
from constrain.results.record import Record
from constrain.results.store.stored import StoredRun


def read_again(run: StoredRun, records: Sequence[Record]) -> Iterator[tuple[str, Document, Document]]:
    """For each source that has not changed: its hash, its document, and the part of that which was run."""
    wanted: dict[str, set[str | None]] = defaultdict(set)
    for record in records:
        if record.source.path:
            wanted[record.source.path].add(record.source.sha256)
    scans = KeptScans(run.output).open() if run.settings.run else None
    reading, is_split = (
        ReadOptions(**run.settings.reading, scans=scans),
        any(record.source.page for record in records),
    )
    for path, hashes in wanted.items():
        places = run.settings.places(path, run.output)
        own_reading = UploadNote.beside(places[0]).applied_to(reading) if places else reading
        inputs = Inputs(places, own_reading, keeps_files=True)
        for whole in inputs.read(lambda document: not is_split and document.sha256 not in hashes):  # noqa: B023
            for part in pages(whole) if is_split else [whole]:
                if part.sha256 and part.sha256 in hashes:
                    hashes.remove(part.sha256)
                    yield part.sha256, whole, part
            if not hashes:
                break


def as_examples(run: StoredRun, records: Sequence[Record]) -> Iterator[Example]:
    """Each of these valid records with its document's text. Those whose document is gone are left out."""
    parts = {digest: replace(part, files=()) for digest, _, part in read_again(run, records)}
    for record in records:
        if (part := parts.get(record.source.sha256 or "")) and part.text.strip():
            data = json.loads(record.data_json(), parse_float=Decimal)
            yield Example(part.text, data, record.id, layout=part.layout)
