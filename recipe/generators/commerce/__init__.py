"""Business papers with tables of figures: invoices, till receipts, statements and the like."""

from . import invoices, payslips, receipts, records, short, statements
from .kinds import document_kind

KINDS = [
    document_kind("invoice", invoices.invoice, 46),
    document_kind("credit_note", invoices.credit_note, 2),
    document_kind("quote", invoices.quote, 3),
    document_kind("purchase_order", invoices.purchase_order, 3),
    document_kind("order_confirmation", invoices.order_confirmation, 3),
    document_kind("receipt", receipts.receipt, 20),
    document_kind("bank_statement", statements.bank_statement, 9, "en de fr es ar"),
    document_kind("card_statement", statements.card_statement, 2, "en de fr es ar"),
    document_kind("payslip", payslips.payslip, 3, "en de fr es ar"),
    document_kind("delivery_note", records.delivery_note, 3, "en de fr es ar"),
    document_kind("timesheet", records.timesheet, 2, "en de fr es ar"),
    document_kind("schedule", records.schedule, 4, "en de fr es ar"),
    document_kind("short_invoice", short.invoice, 14),
    document_kind("short_invoice", short.invoice, 4, "ja zh"),
    document_kind("short_receipt", receipts.short_receipt, 11),
    document_kind("notice", short.notice, 9, "en de fr es it nl ar ja zh"),
    document_kind("tax_summary", short.tax_summary, 6),
]
