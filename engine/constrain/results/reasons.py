"""Why a value is flagged, in the words that a page or a spreadsheet shows."""

from constrain.results.record import Record, Review

REASONS = {
    "low_confidence": "The model is not sure of this.",
    "unfamiliar": "The document is unlike those that the model has learned from.",
    "not_in_document": "This was not found in the document.",
    "copied_from_example": "This comes from a worked example, and not from the document.",
    "partial_date": "The document has a date without its day or its year, which may belong here.",
    "ambiguous_date": "The day and the month could be the other way round, or another date could be meant.",
    "ambiguous_number": "The sign or the size of this number could be read in another way.",
    "cut": "The model stopped in the middle of this.",
    "filled": "The model stopped before this, so it is only a placeholder.",
    "conflict": "Parts of the document gave different values.",
    "rule_failed": "This does not agree with the other values.",
    "rows_missing": "The document has lines that would make this list add up, and they are not in it.",
    "item_removed": "A line of the document is not in this list.",
    "computed": "This was worked out from other values, since the document does not print it.",
    "unmerged": "The values come from only one part of a long document.",
    "differs_from_page": "The e-invoice or the QR code says something other than the page.",
    "partly_read": "Part of the document could not be read.",
    "several_documents": "This may hold several documents, so its values may come from different ones.",
    "duplicate": "An earlier document has the same content, or the same supplier and number.",
    "bad_checksum": "The check digits do not fit, so this is misread or misprinted.",
    "bad_format": "This is not the kind of value that the field is for.",
    "not_in_list": "No single entry of your list fits this.",
    "revised": "The document or the schema has changed since this was corrected.",
    "search_cut": "The search was cut short, so a better label may exist.",
}


def flags_over(record: Record, pointer: str) -> list[Review]:
    """Those on the value, and on any list or object around it. One on the whole record is left out."""
    return [
        flag
        for flag in record.review
        if flag.pointer == pointer or (flag.pointer and pointer.startswith(f"{flag.pointer}/"))
    ]


def in_words(flags: list[Review]) -> str:
    sentences = (text for flag in flags for text in (REASONS.get(flag.reason, flag.reason), flag.message))
    return " ".join(dict.fromkeys(filter(None, sentences)))
