"""A page for checking records by eye, each beside its document."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from constrain.results.pages import render
from constrain.results.record import Record

_WORST_FIRST = ("error", "rejected", "shortened", "ok", "no_match")


def review_page(records: Sequence[Record], texts: Mapping[str, str], title: str) -> tuple[str, int]:
    """The page, and how many documents are gone or changed. `texts` has the others, by their hashes."""
    entries = [_entry(record, texts) for record in sorted(records, key=_doubt)]
    # Escaping `<` keeps a document from closing the script element that holds the data.
    data = json.dumps(entries, ensure_ascii=False, default=vars).replace("<", "\\u003c")
    page = render("review.html", "review.js", title=title, records=data)
    return page, sum(entry["note"] is not None for entry in entries)


def _entry(record: Record, texts: Mapping[str, str]) -> dict[str, Any]:
    text = texts.get(record.source.sha256 or "")
    is_lost = text is None and record.status != "error"
    return {
        "id": record.id,
        "status": record.status,
        "json": record.text or "null",
        "text": text or "",
        "fields": {at: vars(one) | ({"span": None} if is_lost else {}) for at, one in record.fields.items()},
        "review": record.review,
        "error": record.error.message if record.error else "; ".join(record.source.unread),
        "note": f"{record.source.path or 'Its text'} is gone, or has changed since the run."
        if is_lost
        else None,
    }


def _doubt(record: Record) -> tuple[int, int, float]:
    least = min((f.confidence for f in record.fields.values() if f.confidence is not None), default=1.0)
    return _WORST_FIRST.index(record.status), -len(record.review), least
