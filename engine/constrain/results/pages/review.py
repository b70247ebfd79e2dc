"""The page for checking records, and the JSON that its script works with."""

import json
from collections.abc import Mapping
from hashlib import sha256
from typing import Any

from constrain.results.pages import render
from constrain.results.record import Record
from constrain.results.store.corrections import Correction

_WORST_FIRST = ("error", "rejected", "shortened", "ok", "no_match")
_SCRIPTS = (
    *("elements", "answer", "merging", "typing", "rules", "server", "saving", "viewer", "inputs", "editing"),
    *("sums", "conflicts", "list", "files", "learning", "page"),
)


def review_page(run: Mapping[str, Any] | None = None) -> str:
    """With no `run` in it, the page asks its server for one."""
    # Escaping `<` keeps a document from closing the script element that holds the data.
    data = as_json(run).replace("<", "\\u003c")
    scripts = [f"review_script/{name}.js" for name in _SCRIPTS]
    return render(
        "review.html", *scripts, is_served=run is None, title=run["title"] if run else "Review", run=data
    )


def as_json(value: Any) -> str:
    text = json.dumps(
        value,
        ensure_ascii=False,
        default=lambda unknown: getattr(unknown, "__dict__", None) or float(unknown),
    )
    return text.encode(errors="backslashreplace").decode()


def key_of(record: Record) -> str:
    """From what a correction is tied to: the document's id and content."""
    return sha256(ascii((record.id, record.source.sha256)).encode()).hexdigest()[:16]


def entry_of(record: Record, correction: Correction | None) -> dict[str, Any]:
    """What the list of records needs."""
    return {
        "key": key_of(record),
        "id": record.id,
        "sha256": record.source.sha256,
        "status": record.status,
        "json": record.text or "null",
        "review": record.review,
        "error": record.error.message if record.error else "; ".join(record.source.unread),
        "checked": record.checked,
        "is_corrected": bool(record.original),
        "removed": bool(correction and correction.removed),
        "time": correction.time if correction else None,
        "path": record.source.path,
        "index": record.source.index,
        "confidence": record.confidence,
    }


def answer_of(record: Record) -> dict[str, Any]:
    return {
        "status": record.status,
        "json": record.text or "null",
        "fields": record.fields,
        "review": record.review,
    }


def doubtful_first(record: Record) -> tuple[bool, int, int, float]:
    least = min(
        (field.confidence for field in record.fields.values() if field.confidence is not None), default=1.0
    )
    return record.checked, _WORST_FIRST.index(record.status), -len(record.review), least
