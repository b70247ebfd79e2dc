"""Finding the documents of stored records again."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import partial

from constrain.documents import Document, Example, Inputs, ReadOptions
from constrain.documents.chunks import pages
from constrain.documents.ocr.scan import KeptScans
from constrain.documents.stacks.parts import parts_of
from constrain.documents.upload_note import UploadNote
from constrain.results.record import Record
from constrain.results.store.divisions import Divisions
from constrain.results.store.stored import StoredRun


def read_again(run: StoredRun, records: Sequence[Record]) -> Iterator[tuple[str, Document, Document]]:
    """For each source that has not changed: its hash, its document, and the part of that which was run."""
    wanted: dict[str, set[str | None]] = defaultdict(set)
    divisions = Divisions()
    for record in records:
        if record.source.path:
            wanted[record.source.path].add(record.source.sha256)
            divisions.add(record)
    scans = KeptScans(run.output).open() if run.settings.run else None
    reading, is_split = (
        ReadOptions(**run.settings.reading, scans=scans),
        any(record.source.page for record in records),
    )

    def is_unwanted(hashes: set[str | None], file: Document) -> bool:
        return not (is_split or file.sha256 in hashes or divisions.parts(file))

    for path, hashes in wanted.items():
        places = run.settings.places(path, run.output)
        own_reading = UploadNote.beside(places[0]).applied_to(reading) if places else reading
        inputs = Inputs(places, own_reading, keeps_files=True)
        for whole in inputs.read(partial(is_unwanted, hashes)):
            for part in pages(whole) if is_split else [whole, *parts_of(whole, divisions.parts(whole))]:
                if part.sha256 and part.sha256 in hashes:
                    hashes.remove(part.sha256)
                    yield part.sha256, whole, part
            if not hashes:
                break


def with_examples(run: StoredRun, records: Sequence[Record]) -> Iterator[tuple[Record, Example]]:
    """Each of these valid records with its document's text. Those whose document is gone are left out."""
    parts = {digest: replace(part, files=()) for digest, _, part in read_again(run, records)}
    for record in records:
        if (part := parts.get(record.source.sha256 or "")) and part.text.strip():
            data = json.loads(record.data_json(), parse_float=Decimal)
            yield record, Example(part.text, data, record.id, layout=part.layout)
