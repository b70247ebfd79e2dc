"""A stored run as a person checks it: each record with its document, for a page in a file or on a server."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import Any

from constrain.documents import Document, ReadOptions
from constrain.documents.page_model import Span
from constrain.documents.readers import page_picture
from constrain.documents.reading import MEGA, UnreadableError
from constrain.errors import ConstrainError
from constrain.extraction.mentions.dates import DateOrder, dates_in
from constrain.extraction.mentions.document import Mentions
from constrain.extraction.mentions.typed import typed_date, typed_number
from constrain.extraction.rules.book import RuleBook
from constrain.extraction.rules.portable import portable
from constrain.results import Record
from constrain.results.atomic import replacing
from constrain.results.pages.form import forms_of, rules_of
from constrain.results.pages.review import answer_of, doubtful_first, entry_of, review_page
from constrain.results.reasons import REASONS
from constrain.results.store import StoredRun
from constrain.results.store.guards import check_outputs
from constrain.results.store.rereading import read_again
from constrain.results.values import values_in
from constrain.schema import JsonSchema, SchemaSource
from constrain.schema.verbatim import SchemaNode

SERVED_PIXELS = 3_000_000
_FILED_PIXELS, _FILED_BYTES = 1_500_000, 40 * MEGA  # for each picture in a one-file page, and for all
_FILED_PAGES = 3  # a longer document gets only its first page and those that have values


def described(run: StoredRun) -> dict[str, Any]:
    schema = run.schema
    return {
        "id": sha256(ascii((run.journal.resolve(), schema and schema.sha256)).encode()).hexdigest()[:16],
        "title": run.output.name,
        "forms": _forms(schema, run.settings.run) if schema else [],
        "rules": rules_of(schema) if schema else [],
        "reasons": REASONS,
        "date_order": run.settings.run.get("date_order"),
    }


def _forms(schema: JsonSchema, options: Mapping[str, Any]) -> list[dict[str, Any]]:
    try:
        book = RuleBook(schema, options.get("rule") or (), options.get("rules") != "off")
    except ConstrainError:  # the run's rules need not fit a schema that is given in place of its own
        return forms_of(SchemaNode.root(schema.normal_form), {})
    return forms_of(book.root, {node: [*map(portable, rules)] for node, rules in book.rules.items()})


def detail_of(record: Record, whole: Document | None, part: Document | None) -> dict[str, Any]:
    """`part` is what was run of the `whole` document, such as one page."""
    own, numbers = record.source.part, [page for file in whole.files for page in file.pages] if whole else []
    is_lost = whole is None and record.status != "error"
    return answer_of(_placed(record, whole)) | {
        "original": answer_of(_placed(record.original or record, whole)),
        "text": part.text if part else "",
        "offset": part.offset if part else 0,
        "pages": [page for page in numbers if not own or own.first_page <= page <= own.last_page],
        "page": record.source.page,
        "note": f"{record.source.path or 'Its text'} is gone, or has changed since the run."
        if is_lost
        else "",
    }


def offer_for(run: StoredRun, record: Record) -> str | None:
    """The JSON that a person had made of this record before its file was revised."""
    earlier = None if record.original else run.offered(record)
    return earlier.text if earlier else None


def readings_of(text: str, date_order: DateOrder | None) -> dict[str, list[str]]:
    """What a typed text may mean, for each kind of field, with the likeliest first."""
    return {"number": [f"{value:f}" for value in typed_number(text)], "date": typed_date(text, date_order)}


def page_of(document: Document, number: int, pixels: int, reading: ReadOptions) -> dict[str, Any]:
    """Its picture and its words. Raises UnreadableError, or LookupError if it has no picture."""
    file = [file for file in document.files if number in file.pages][0]  # noqa: RUF015
    picture = page_picture(file, number, pixels, reading)
    words = document.layout.words[document.layout.words["page"] == number].tolist()
    return {
        "picture": "data:image/webp;base64," + b64encode(picture).decode(),
        "words": [[start, end, *(round(edge, 4) for edge in edges)] for start, end, _, _, *edges, _ in words],
    }


def write_review(
    records: Path, output: Path, overwrite: bool = False, schema: SchemaSource | None = None
) -> list[str]:
    """Writes the page as one file. Returns warnings."""
    run = StoredRun(records, schema)
    check_outputs([output], [run.output, run.journal], overwrite)
    found = [(fix.applied_to(record) if fix else record, fix) for record, fix in run.with_corrections()]
    found.sort(key=lambda pair: doubtful_first(pair[0]))
    records_of = defaultdict[str | None, list[Record]](list)
    for record, _ in found:
        records_of[record.source.sha256].append(record)
    description, reading = described(run), ReadOptions(**run.settings.reading)
    has_dates = any("date" in form["kinds"] for form in description["forms"])
    details, room, unpictured = dict[int, dict[str, Any]](), _FILED_BYTES, 0
    # Each file is read once and then let go, since those of a whole run may not fit in memory.
    for digest, whole, part in read_again(run, [record for record, _ in found]):
        for record in records_of.pop(digest, ()):
            detail = detail_of(record, whole, part)
            pictured = dict(_pictured(detail, whole, reading)) if room > 0 else {}
            unpictured += bool(detail["pages"]) and room <= 0
            room -= sum(len(page["picture"]) for page in pictured.values())
            dates = _dates_in_words(part.text, description["date_order"]) if has_dates else {}
            details[id(record)] = detail | {"pages": [*pictured], "pictured": pictured, "dates": dates}
    entries = [
        entry_of(record, fix)
        | {
            "detail": (details.get(id(record)) or detail_of(record, None, None))
            | {"offer": offer_for(run, record)}
        }
        for record, fix in found
    ]
    with replacing(output) as temporary:
        temporary.write_text(review_page(description | {"records": entries}), "utf-8", errors="replace")
    lost = sum(bool(entry["detail"]["note"]) for entry in entries)
    warnings = {
        f"Documents that are gone or have changed: {lost:,}.": lost,
        f"Shown only as text, to keep the file small: {unpictured:,}. --serve shows all.": unpictured,
    }
    return run.notices + [warning for warning, count in warnings.items() if count]


def _dates_in_words(text: str, date_order: DateOrder | None) -> dict[str, list[str]]:
    """The readings of a document's dates, for a page that has no server to ask."""
    printed = {" ".join(text[slice(*mention.span)].split()) for mention in dates_in(text, date_order)}
    return {words: typed_date(words, date_order) for words in printed}


def _pictured(
    detail: dict[str, Any], document: Document, reading: ReadOptions
) -> Iterator[tuple[int, dict[str, Any]]]:
    pages, used = (
        detail["pages"],
        {box.page for field in detail["fields"].values() for box in field.boxes or ()},
    )
    is_short = len(pages) <= _FILED_PAGES and not detail["page"]
    for number in pages:
        if is_short or number in used or number == (detail["page"] or pages[0]):
            with suppress(UnreadableError):
                yield number, page_of(document, number, _FILED_PIXELS, reading)


def _placed(record: Record, document: Document | None) -> Record:
    """With spans and boxes that fit the document as it is read today."""
    spans = _spans_in(document, record) if document else {}
    fields = {at: replace(field, span=spans.get(at), boxes=None) for at, field in record.fields.items()}
    for at, field in record.fields.items():
        if document and (span := spans.get(at)):
            boxes = field.boxes if field.boxes and span == field.span else document.layout.boxes(span)
            fields[at] = replace(fields[at], boxes=boxes or None)
    return replace(record, fields=fields)


def _spans_in(document: Document, record: Record) -> dict[str, Span | None]:
    """An earlier version may have laid out the same file's text differently, so values are sought again."""
    stored: dict[str, Any] = {at: field.span for at, field in record.fields.items() if field.span}
    # The hash of a page, like that of a row, is of its text.
    is_its_text = record.source.page or document.sha256 == replace(document, digest=None).sha256
    if is_its_text or not record.text or not stored or any(field.boxes for field in record.fields.values()):
        return stored
    mentions, data = Mentions(document.text), record.text.encode()
    values = (value for value in values_in(data) if value.pointer in stored)
    spans = {value.pointer: _nearest(mentions, value.read(data), stored[value.pointer]) for value in values}
    return (
        stored
        if all(span in (None, stored[at]) for at, span in spans.items()) and any(spans.values())
        else spans
    )


def _nearest(mentions: Mentions, value: object, stored: Span) -> Span | None:
    if " ".join(mentions.text[slice(*stored)].split()).casefold() == str(value).casefold():
        return stored
    return min(
        mentions.spans(value),
        key=lambda span: abs(span[0] - stored[0]) + abs(span[1] - stored[1]),
        default=None,
    )
