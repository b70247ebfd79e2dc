"""Writing the review page of a stored run."""

from dataclasses import replace
from pathlib import Path

from constrain.documents import Document
from constrain.documents.page_model import Span
from constrain.grounding.mentions import Mentions
from constrain.results import Record
from constrain.results.pages.review import review_page
from constrain.results.rereading import read_again
from constrain.results.store.guards import check_outputs
from constrain.results.store.stored import locate, read_records
from constrain.results.values import values_in


def write_review(run: Path, output: Path, overwrite: bool = False) -> int:
    """Returns how many of the run's documents are gone or have changed."""
    journal, settings = locate(run)
    check_outputs([output], [run, journal], overwrite)
    records = list(read_records(journal))
    found = {digest: whole for digest, whole, _ in read_again(records, settings.reading)}
    placed = [_with_spans_in(found.get(record.source.sha256 or ""), record) for record in records]
    page, lost = review_page(placed, {digest: one.text for digest, one in found.items()}, run.name)
    output.write_text(page, encoding="utf-8", errors="replace")
    return lost


def _with_spans_in(document: Document | None, record: Record) -> Record:
    """Another version may have laid out the same file's text differently, so values are sought again."""
    if not document or not record.text or document.sha256 == replace(document, digest=None).sha256:
        return record  # the file is its text
    mentions, data = Mentions(document.text), record.text.encode()
    stored = {at: field.span for at, field in record.fields.items() if field.span}
    values = (one for one in values_in(data) if one.pointer in stored) if stored else ()
    spans = {one.pointer: _nearest(mentions, one.read(data), stored[one.pointer]) for one in values}
    if all(span in (None, stored[at]) for at, span in spans.items()) and any(spans.values()):
        return record
    return replace(record, fields={at: replace(one, span=spans.get(at)) for at, one in record.fields.items()})


def _nearest(mentions: Mentions, value: object, stored: Span) -> Span | None:
    if " ".join(mentions.text[slice(*stored)].split()).casefold() == str(value).casefold():
        return stored
    return min(
        mentions.spans(value), key=lambda one: abs(one[0] - stored[0]) + abs(one[1] - stored[1]), default=None
    )
