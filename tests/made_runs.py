"""A stored run with chosen records, as a model might have left it."""

import json
from dataclasses import replace

import constrain
from constrain.documents import Problem
from constrain.results import Field, Record, Review
from constrain.results.store import RunStore
from made_files import pdf
from support import write

LINE = {"name": {"type": "string", "minLength": 1}, "price": {"type": "number", "minimum": 0}}
BILL = {
    "type": "object",
    "properties": {
        "number": {"type": "string"},
        "date": {"type": ["string", "null"], "format": "date"},
        "total": {"type": "number"},
        "paid": {"type": ["boolean", "null"]},
        "currency": {"enum": ["EUR", "USD", None]},
        "items": {"type": "array", "items": {"$ref": "#/$defs/line"}},
    },
    "required": ["number", "date", "total", "paid", "currency", "items"],
    "additionalProperties": False,
    "$defs": {"line": {"type": "object", "properties": LINE, "required": ["name", "price"]}},
}
ANSWER = (
    '{"number": "17", "date": null, "total": 2.50, "paid": null, "currency": "EUR", '
    '"items": [{"name": "Tea", "price": 2.50}, {"name": "Desk", "price": 7645.00}]}'
)
ROWS = [
    ("Invoice", "00417"),
    ("Date", "15 March 2024"),
    ("Tea", "2.50"),
    ("Desk", "7,645.00"),
    ("Total", "7,647.50"),
]
BILL_PDF = pdf(
    [(x, 30 + 20 * y, cell) for y, row in enumerate(ROWS) for x, cell in zip((21, 105), row, strict=True)]
)
_PRINTED = {"/total": "2.50", "/items/0/name": "Tea", "/items/1/name": "Desk", "/items/1/price": "7,645.00"}


def record_of(document, index):
    spans = {at: (start := document.text.find(text), start + len(text)) for at, text in _PRINTED.items()}
    fields = {
        at: Field(0.5, span, 1, document.layout.boxes(span)) for at, span in spans.items() if span[0] >= 0
    }
    review = [Review("/total", "low_confidence"), Review("/items/1/price", "conflict")]
    record = Record(
        id=document.id,
        status="ok",
        source=document.source(index),
        model="m",
        text=ANSWER,
        fields=fields,
        review=review,
    )
    if "rejected" in document.id:
        return replace(
            record, status="rejected", error=Problem("validator_failed", "the items do not add up")
        )
    return record


def stored_run(output, *inputs, schema=BILL, answer=ANSWER, **options):
    """Without `inputs`, of `a.pdf` and `rejected.txt`."""
    inputs = constrain.read_documents(
        *inputs or [write("a.pdf", BILL_PDF), write("rejected.txt", "Tea 2.50")]
    )
    with RunStore(output, schema, **options) as store:
        store.open({}, inputs.reading)
        for index, document in enumerate(store.remaining(inputs)):
            record = record_of(document, index if document.position is None else document.position)
            store.append(replace(record, text=answer))
        return store.finish()


def correction(identifier, **more):
    """A line that sets the total to 7647.50."""
    start = json.dumps({"id": identifier, **more})[:-1]
    return f'{start}, "data": {ANSWER.replace("2.50", "7647.50", 1)}}}\n'
