"""Which of a file's e-invoices and QR codes speak for a document, and what its pages print."""

from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from functools import cached_property

from constrain.documents import Document
from constrain.documents.invoices.data import InvoiceData, typed
from constrain.documents.invoices.parsing import invoices_in, is_e_invoice
from constrain.documents.page_model import Span
from constrain.extraction.invoices.values import squeezed
from constrain.extraction.mentions.document import Mentions

_TRAILING = 2  # characters of white space, which a reader may strip from a file's end


def data_of(document: Document) -> list[InvoiceData]:
    """With spans that count from the start of the document."""
    if not document.invoices and is_e_invoice(document.text):  # it was given as text, and not as a file
        with suppress(ValueError, SyntaxError):
            return [one._replace(span=(0, len(document.text))) for one in invoices_in(document.text)]
    moved = (invoice.moved(-document.offset) for invoice in document.invoices)
    return [invoice for invoice in moved if _belongs_to(invoice, document)]


def _belongs_to(invoice: InvoiceData, document: Document) -> bool:
    """A PDF's XML is for all its pages. If they are split, it is for the document that has its number."""
    (start, end), length = invoice.span, len(document.text)
    if not length:  # it is given as pictures
        return document.page is None
    if start >= 0 and start < length and end <= length + _TRAILING:
        return True
    number = invoice.terms.get("number")
    is_near = invoice.origin == "attachment" and document.page is None and start < length and end > 0
    return is_near and bool(Mentions(document.text).spans(number))


class Sources:
    def __init__(self, data: list[InvoiceData], mentions: Mentions) -> None:
        self._data, self._mentions = data, mentions
        # A message may carry the same invoice twice, as XML and in a PDF.
        versions = sorted((one for one in data if one.origin != "code"), key=lambda one: len(one.terms))
        self.invoices = [
            *{(one.terms.get("number"), one.terms.get("total")): one for one in versions}.values()
        ]
        codes = [one.terms for one in data if one.origin == "code"]
        # Instalments have a code each, and those agree on all but the amount.
        self.coded = {
            term: value
            for code in codes
            for term, value in code.items()
            if all(other.get(term, value) == value for other in codes)
        }
        self.is_enclosed = any(one.span[0] > 0 for one in self.invoices)  # as in an e-mail
        self._written = [one.span for one in data if one.origin == "xml"]

    @cached_property
    def has_pages(self) -> bool:
        """Whether the document has any text besides what was written from XML."""
        return len(self._mentions.text.strip()) > sum(end - start for start, end in self._written)

    def is_on_a_page(self, span: Span | None) -> bool:
        return span is not None and not any(start <= span[0] < end for start, end in self._written)

    def places(self, value: object) -> list[Span]:
        """Where the pages print it. A credit note may print its amounts with either sign."""
        values = (value, -value) if isinstance(value, Decimal) else (value,)
        return [span for own in values for span in self._mentions.spans(own) if self.is_on_a_page(span)]

    def prints(self, value: object) -> bool:
        """A reference may be printed in groups, or over two lines."""
        is_long = isinstance(value, str) and len(squeezed(value)) > 5
        return bool(self.places(value)) or (is_long and squeezed(value) in self._squeezed_pages)

    def states(self, value: object) -> bool:
        """Whether the data has this value anywhere, under any term."""
        return _comparable(value) in self._stated

    @cached_property
    def _squeezed_pages(self) -> str:
        text = self._mentions.text
        for start, end in sorted(self._written, reverse=True):
            text = text[:start] + text[end:]
        return squeezed(text)

    @cached_property
    def _stated(self) -> set[object]:
        return {_comparable(value) for invoice in self._data for value in _values_of(invoice)}


def _values_of(invoice: InvoiceData) -> Iterator[object]:
    for terms in (invoice.terms, *invoice.lines, *invoice.taxes, *invoice.adjustments):
        yield from terms.values()
    for _, text in invoice.others:
        yield from (text, typed("amount", text))


def _comparable(value: object) -> object:
    return abs(value) if isinstance(value, Decimal) else squeezed(value)
