"""Business papers with tables of figures: invoices, till receipts, statements and the like."""

from . import invoices, receipts
from .kinds import document_kind

KINDS = [
    document_kind("invoice", invoices.invoice, 46),
    document_kind("credit_note", invoices.credit_note, 2),
    document_kind("quote", invoices.quote, 3),
    document_kind("purchase_order", invoices.purchase_order, 3),
    document_kind("order_confirmation", invoices.order_confirmation, 3),
    document_kind("receipt", receipts.receipt, 20),
]
