"""An e-invoice in UBL or CII: its data, and a text that reads as a printed invoice does."""

from dataclasses import replace

from w3lib.encoding import html_body_declared_encoding

from constrain.documents.invoices.parsing import invoices_in
from constrain.documents.invoices.writing import text_of
from constrain.documents.page_model import PAGE_BREAK
from constrain.documents.readers import plain
from constrain.documents.reading import Content, ReadOptions


def read(data: bytes, reading: ReadOptions) -> Content:
    reading.check_elements(data.count(b"<") - data.count(b"</"))
    declared = html_body_declared_encoding(data.lstrip())
    xml = plain.read(data, replace(reading, encoding=declared or reading.encoding))
    invoices, parts = invoices_in(xml.text), []
    for invoice in invoices:
        text = text_of(invoice) + (PAGE_BREAK if len(invoices) > 1 else "")
        parts.append(Content(text, invoices=(invoice._replace(span=(0, len(text))),)))
    return Content.joined(parts) if parts else xml
