"""From the XML of an e-invoice to its data."""

import re
from collections.abc import Iterator
from decimal import Decimal
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from constrain.documents.invoices.data import PARTIES, InvoiceData, Terms, typed, with_addresses
from constrain.documents.invoices.syntaxes import CII, UBL, Group, Paths, Syntax

SIGNATURE_LENGTH = 32_768  # a licence may stand in a comment before the root

_SIGNATURE = re.compile(r"<(?:[\w.-]+:)?(?:CrossIndustry|SelfBilled)?(?:Invoice|CreditNote|Document)[\s>]")
_NAMESPACES = ("urn:oasis:names:specification:ubl:", ":CrossIndustryInvoice:", ":CrossIndustryDocument:")
_ROOT = re.compile(
    r"\{urn:oasis:names:specification:ubl:.*:(?P<ubl>(?:SelfBilled)?(?:Invoice|CreditNote))-[\d.]+\}(?P=ubl)"
    r"|\{urn:.*\}CrossIndustry(?:Invoice|Document)"
)
_CREDIT_NOTES = ("81", "83", "261", "262", "296", "308", "381", "396", "420", "458", "532")  # of UNTDID 1001
_PROSE = ("note", "payment_terms", "details")  # if there are several, they are joined
_ANY_WILL_DO = ("account", "account_holder", "bic")  # of any other term, several values are as good as none
_IBAN = re.compile(r"[A-Z]{2}[0-9]{2}[A-Z0-9]{11,30}")
# These mean nothing to a reader.
_TECHNICAL = re.compile(
    "UBL.*|CustomizationID|ProfileID|.*DocumentContext|Signature|.*BinaryObject|TaxScheme|Language"
    "|TypeCode|CategoryCode|SubjectCode|ReasonCode"
)
_USUAL = re.compile(r"Bas(?:e|is)Quantity [01](?:\.0*)?|Percent .*|ID [A-Z]")  # the last is a tax category
_FILLER = re.compile(
    "Specified|Applicable|Associated|Included|Defined|SupplyChain|Trade|Header|DateTimeString"
)


def is_e_invoice(text: str) -> bool:
    """Whether the text begins as one."""
    start = text[:SIGNATURE_LENGTH].lstrip("\ufeff \t\r\n")
    is_xml = start.startswith("<") and not re.match("<!doctype html|<html", start, re.IGNORECASE)
    return is_xml and any(name in start for name in _NAMESPACES) and bool(_SIGNATURE.search(start))


def invoices_in(xml: str) -> list[InvoiceData]:
    """An envelope may hold several. Raises ValueError or SyntaxError.

    No entity is expanded, and nothing that the XML refers to is fetched.
    """
    try:
        tree = fromstring(xml.lstrip("\ufeff \t\r\n"))
    except DefusedXmlException:
        raise ValueError("its XML declares entities, which are never expanded") from None
    roots = [(element, found) for element in tree.iter() if (found := _ROOT.fullmatch(element.tag))]
    return [_Reader(root, UBL if found["ubl"] else CII).invoice() for root, found in roots]


class _Reader:
    def __init__(self, root: Element, syntax: Syntax) -> None:
        self._root, self._syntax, self._read = root, syntax, set[Element]()
        for element in root.iter():
            name = element.tag.rpartition("}")[2]
            element.tag = syntax.renamed.get(name, name)
        self._currency = root.findtext(syntax.terms["currency"], "").strip()

    def invoice(self) -> InvoiceData:
        syntax = self._syntax
        terms = self._terms(self._root, syntax.terms)
        lines = [line for line in self._group(syntax.lines) if _is_billed(line)]
        taxes = [tax for tax in self._group(syntax.taxes) if "tax" in tax]
        adjustments = [_signed(entry) for entry in self._group(syntax.adjustments) if "amount" in entry]
        is_credit = terms.pop("type_code", None) in _CREDIT_NOTES or "CreditNote" in self._root.tag
        terms["kind"] = "Credit note" if is_credit else "Invoice"
        if _IBAN.fullmatch(account := str(terms.get("account")).replace(" ", "").upper()):
            del terms["account"]
            terms["iban"] = account
        if len(rates := {tax.get("tax_rate") for tax in taxes}) == 1 and (rate := rates.pop()) is not None:
            terms["tax_rate"] = rate
        _join_streets(terms)
        others = list(dict.fromkeys(self._others(self._root, ())))
        return InvoiceData("xml", with_addresses(terms), lines, taxes, adjustments, others)

    def _group(self, group: Group) -> Iterator[dict[str, str | Decimal]]:
        for path in group.path.split("|"):
            yield from (self._terms(element, group.terms) for element in self._root.iterfind(path))

    def _terms(self, parent: Element, paths: Paths) -> dict[str, str | Decimal]:
        values = {term: self._value(parent, term, own) for term, own in paths.items()}
        return {term: value for term, value in values.items() if value is not None}

    def _value(self, parent: Element, term: str, paths: str) -> str | Decimal | None:
        for choice in paths.split("|"):
            path, _, attribute = choice.partition("@") if "[" not in choice else (choice, "", "")
            found = {
                element: value
                for element in parent.iterfind(path)
                # The tax may be stated once more, in the currency of the seller's books.
                if not self._currency or element.get("currencyID", self._currency) == self._currency
                if (value := typed(term, element.get(attribute, "") if attribute else element.text or ""))
                is not None
            }
            if not (values := list(dict.fromkeys(found.values()))):
                continue
            if term in _PROSE:
                self._read.update(found)
                return " ".join(map(str, values))
            if len(values) > 1 and term not in _ANY_WILL_DO:
                return None
            self._read.update(element for element in found if found[element] == values[0] and not attribute)
            return values[0]
        return None

    def _others(self, parent: Element, above: tuple[str, ...]) -> Iterator[tuple[str, str]]:
        """What no term has taken, labelled with the words of its tags."""
        for element in parent:
            text = " ".join((element.text or "").split())
            if _TECHNICAL.fullmatch(element.tag) or _USUAL.fullmatch(f"{element.tag} {text}"):
                continue
            name = re.sub("(?<=[a-z])(?=[A-Z])", " ", _FILLER.sub("", element.tag)).lower()
            if element.tag == self._syntax.lines.path.rpartition("/")[2]:
                name = f"line {element.findtext(self._syntax.lines.terms['position'], '').strip()}"
            path = () if element.tag.startswith(("SupplyChainTrade", "ApplicableHeader")) else (*above, name)
            if text and element not in self._read:
                label = " ".join(dict.fromkeys(" ".join(path).split())).capitalize()
                yield label, str(("Date" in element.tag and typed("issue_date", text)) or text)
            yield from self._others(element, path)


def _is_billed(line: Terms) -> bool:
    """A heading, a remark or the sum of a group is written as a line too."""
    has_figures = any(line.get(term) for term in ("quantity", "price", "amount"))
    return has_figures and line.get("status") not in ("GROUP", "INFORMATION")


def _signed(entry: dict[str, str | Decimal]) -> Terms:
    is_discount = entry.pop("is_charge", "true") in ("false", "0")
    amount = Decimal(entry["amount"])
    return {
        "name": "Discount" if is_discount else "Charge",
        **entry,
        "amount": -amount if is_discount else amount,
    }


def _join_streets(terms: dict[str, str | Decimal]) -> None:
    for party in PARTIES:
        street, house, *more = (
            terms.pop(f"{party}.{part}", "") for part in ("street", "house", "street_2", "street_3")
        )
        if joined := ", ".join(filter(None, map(str, (f"{street} {house}".strip(), *more)))):
            terms[f"{party}.street"] = joined
