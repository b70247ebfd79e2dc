"""An e-invoice as text, laid out as a printed invoice would be."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from constrain.documents.invoices.data import InvoiceData, Terms

_HEAD = {
    "number": "Invoice number",
    "issue_date": "Issue date",
    "due_date": "Due date",
    "delivery_date": "Delivery date",
    "period_start": "Period from",
    "period_end": "Period to",
    "currency": "Currency",
    "order_number": "Order number",
    "buyer_reference": "Buyer reference",
    "contract_number": "Contract number",
    "delivery_note": "Delivery note",
    "preceding_invoice": "Refers to invoice",
}
_PARTIES = {"seller": "Seller", "buyer": "Buyer", "ship_to": "Deliver to", "payee": "Payee"}
_PARTY = {
    "address": "Address",
    "region": "Region",
    "vat_id": "VAT number",
    "tax_number": "Tax number",
    "registration": "Registration number",
    "id": "Identifier",
    "contact": "Contact",
    "phone": "Phone",
    "email": "E-mail",
}
_LINE = {
    "position": "No.",
    "code": "Item code",
    "gtin": "GTIN",
    "name": "Description",
    "quantity": "Quantity",
    "unit": "Unit",
    "price": "Unit price",
    "tax_rate": "Tax %",
    "tax": "Tax",
    "amount": "Amount",
}
_ADJUSTMENT = {"name": "Discount or charge", "tax_rate": "Tax %", "amount": "Amount"}
_TAX = {"tax_rate": "Tax %", "net": "Taxable amount", "tax": "Tax"}
_TOTALS = {
    "line_total": "Sum of lines",
    "discount": "Discounts",
    "charges": "Charges",
    "net": "Total before tax",
    "tax": "Total tax",
    "total": "Total with tax",
    "prepaid": "Paid",
    "amount_due": "Amount due",
}
_FOOT = {
    "payment_terms": "Payment terms",
    "payment_reference": "Payment reference",
    "iban": "IBAN",
    "account": "Account",
    "bic": "BIC",
    "account_holder": "Account holder",
    "note": "Note",
}


def text_of(invoice: InvoiceData) -> str:
    terms = invoice.terms
    parties = (
        {f"{party}.name": title}
        | {f"{party}.{term}": f"{title} {_lower(label)}" for term, label in _PARTY.items()}
        for party, title in _PARTIES.items()
    )
    blocks = [
        [str(terms["kind"]), *_labelled(terms, _HEAD)],
        *(_labelled(terms, labels) for labels in parties),
        _table(invoice.lines, _LINE),
        _table(invoice.adjustments, _ADJUSTMENT),
        _table(invoice.taxes, _TAX),
        _labelled(terms, _TOTALS),
        _labelled(terms, _FOOT),
        (f"{label}: {text}" for label, text in invoice.others),
    ]
    return "\n\n".join(filter(None, map("\n".join, blocks))) + "\n"


def printed(value: str | Decimal) -> str:
    return f"{value:f}" if isinstance(value, Decimal) else value


def _lower(label: str) -> str:
    return label if label.startswith("VAT") else label.lower()


def _labelled(terms: Terms, labels: Mapping[str, str]) -> Iterator[str]:
    return (f"{label}: {printed(terms[term])}" for term, label in labels.items() if term in terms)


def _table(rows: Sequence[Terms], labels: Mapping[str, str]) -> Iterator[str]:
    if columns := [term for term in labels if any(term in row for row in rows)]:
        yield "  ".join(labels[term] for term in columns)
    for row in rows:
        yield "  ".join(printed(row.get(term, "-")) for term in columns)
        yield from (
            f"  {row[term]}" for term in ("details", "note") if row.get(term) not in (None, row.get("name"))
        )
