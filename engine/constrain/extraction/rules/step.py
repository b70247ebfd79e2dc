"""The step that a schema's rules add to an extraction."""

from functools import partial

from constrain.documents import Document
from constrain.extraction.draft import Draft
from constrain.extraction.evidence import Answer
from constrain.extraction.rules.audit import Audit
from constrain.extraction.rules.book import RuleBook
from constrain.extraction.rules.choosing import Chooser
from constrain.extraction.rules.verdicts import pass_verdicts

_MOST_REMOVED = 3


def ruled(book: RuleBook, answer: Answer, document: Document) -> Answer:
    """With the likeliest values that agree, and with flags on those that still do not."""
    if not book.rules:
        return answer
    audit_of = partial(Audit, book, has_data=bool(document.invoices))
    audit = audit_of(Draft(answer, document))
    for _ in range(_MOST_REMOVED if answer.is_complete and document.text.strip() else 0):
        if not Chooser(audit).choose():
            break
        audit = audit_of(audit.draft)
    text = audit.draft.answer().text
    if text != answer.text and book.schema.objection(text):  # the flags are needed all the same
        audit = audit_of(Draft(answer, document))
    pass_verdicts(audit)
    return audit.draft.answer()
