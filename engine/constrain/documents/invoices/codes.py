"""What the QR code on an invoice says: Saudi (ZATCA), SEPA transfer (EPC) and Swiss QR-bill."""

import re
from base64 import b64decode
from collections.abc import Mapping

from constrain.documents.invoices.data import InvoiceData, typed, with_addresses

_ZATCA_TAGS = {1: "seller.name", 2: "seller.vat_id", 3: "issue_date", 4: "total", 5: "tax"}
_SWISS_TAGS = {"10": "number", "11": "issue_date", "20": "buyer_reference", "30": "seller.vat_id"}


def invoice_in_code(payload: str) -> InvoiceData | None:
    """None for a code of any other kind, such as a link."""
    read = {"BCD": _epc, "SPC": _swiss}.get(payload[:3], _zatca)
    try:
        values = {term: typed(term, text) for term, text in read(payload).items()}
    except (ValueError, LookupError):
        return None
    terms = {term: value for term, value in values.items() if value is not None}
    return InvoiceData("code", with_addresses(terms)) if terms else None


def _zatca(payload: str) -> Mapping[str, str]:
    """Base64 of fields that each have a tag, a length and a value. Those after the fifth are signatures."""
    data, fields = b64decode(payload.strip(), validate=True), dict[int, str]()
    while len(fields) < len(_ZATCA_TAGS):
        tag, end = data[0], 2 + data[1]
        if tag in fields or end > len(data):
            return {}
        fields[tag], data = data[2:end].decode(), data[end:]
    return {_ZATCA_TAGS[tag]: text for tag, text in fields.items()}


def _epc(payload: str) -> Mapping[str, str]:
    lines = re.split(r"\r?\n", payload) + [""] * 10
    _, _, _, service, bic, name, iban, amount, _, reference, message = lines[:11]
    if service.strip() not in ("SCT", "INST"):
        return {}
    return {
        "bic": bic,
        "payee.name": name,
        "iban": iban,
        "currency": amount[:3],
        "amount_due": amount[3:] if re.search("[1-9]", amount) else "",
        "payment_reference": reference or message,
    }


def _swiss(payload: str) -> Mapping[str, str]:
    lines = re.split(r"\r?\n", payload)
    if lines[30].strip() != "EPD":
        return {}
    return {
        "iban": lines[3],
        **_swiss_party("payee", lines[4:11]),
        "amount_due": lines[18] if re.search("[1-9]", lines[18]) else "",  # a notice not to pay says 0.00
        "currency": lines[19],
        **_swiss_party("buyer", lines[20:27]),
        "payment_reference": lines[28],
        **_swiss_billing("".join(lines[31:32])),
    }


def _swiss_party(party: str, lines: list[str]) -> dict[str, str]:
    kind, name, street, house, postcode, city, country = lines
    if kind == "K":  # the address in two free lines
        house, (postcode, _, city) = "", house.partition(" ")
    parts = {
        "name": name,
        "street": f"{street} {house}",
        "postcode": postcode,
        "city": city,
        "country": country,
    }
    return {f"{party}.{part}": text for part, text in parts.items()}


def _swiss_billing(line: str) -> dict[str, str]:
    """Swico's notation, as in //S1/10/NUMBER/11/YYMMDD. A slash inside a value has a backslash before it."""
    fields = re.findall(r"/(\d\d)/((?:\\.|[^\\/])*)", line[4:]) if line.startswith("//S1/") else []
    prefixes = {"issue_date": "20", "seller.vat_id": "CHE"}
    return {
        term: prefixes.get(term, "") + re.sub(r"\\(.)", r"\1", text)
        for tag, text in fields
        if text and (term := _SWISS_TAGS.get(tag))
    }
