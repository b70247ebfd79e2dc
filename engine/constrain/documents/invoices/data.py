"""An invoice's data, under the same names whatever it was read from."""

import re
from collections.abc import Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Literal, NamedTuple

from constrain.documents.page_model import Span

# A party's terms have its role before them, as in "seller.name". Dates are written YYYY-MM-DD.
Terms = Mapping[str, str | Decimal]

PARTIES = ("seller", "buyer", "ship_to", "payee")
TOTALS = ("line_total", "discount", "charges", "net", "tax", "total", "prepaid", "amount_due")
NUMBERS = {*TOTALS, "tax_rate", "quantity", "price", "amount"}
DATES = {"issue_date", "due_date", "delivery_date", "period_start", "period_end"}

_NUMBER = re.compile(r"[+-]?(?:[0-9]{1,30}(?:\.[0-9]{0,30})?|\.[0-9]{1,30})")
_DAY = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]{8}")


class InvoiceData(NamedTuple):
    origin: Literal["xml", "attachment", "code"]  # an XML file, XML inside a PDF, or a QR code
    terms: Terms
    lines: Sequence[Terms] = ()
    taxes: Sequence[Terms] = ()  # one for each rate
    adjustments: Sequence[Terms] = ()  # discounts and charges on the whole invoice, written as lines
    others: Sequence[tuple[str, str]] = ()  # whatever else it states, each with a label
    span: Span = (0, 0)  # the stretch of the file's text that it belongs to

    def moved(self, characters: int) -> "InvoiceData":
        return self._replace(span=(self.span[0] + characters, self.span[1] + characters))


def typed(term: str, text: str) -> str | Decimal | None:
    """The value of a term. None if the text is empty or does not have the term's form."""
    text = " ".join(text.split())
    if term in NUMBERS:
        return Decimal(text) if _NUMBER.fullmatch(text) else None
    if term in DATES:
        try:
            return date.fromisoformat(day[0]).isoformat() if (day := _DAY.match(text)) else None
        except ValueError:
            return None
    return (text.replace(" ", "") if term in ("iban", "bic") else text) or None


def with_addresses(terms: Terms) -> dict[str, str | Decimal]:
    """Adds each party's address in one line."""
    found = dict(terms)
    for party in PARTIES:
        street, postcode, city, region, country = (
            terms.get(f"{party}.{part}", "") for part in ("street", "postcode", "city", "region", "country")
        )
        is_code_last = country in ("US", "CA", "AU", "NZ", "GB", "IE")
        town = f"{city} {region} {postcode}" if is_code_last else f"{postcode} {city}"
        if street or city:
            found[f"{party}.address"] = ", ".join(
                filter(None, map(str, (street, " ".join(town.split()), country)))
            )
    return found
