"""Which term of an invoice a field means, from the words of its key and its description.

Each word has to be accounted for, so `total_weight` is no total. A field in doubt is left to the model.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from constrain.documents.invoices.data import DATES, NUMBERS
from constrain.extraction.invoices.words import Word, tags_by_word
from constrain.schema.normal_form.shapes import Number, String
from constrain.schema.verbatim import SchemaNode


class Meaning(NamedTuple):
    """`needs` are tags that must each be there, with `|` between alternatives. `allows` may be there."""

    terms: str  # the first that an invoice states counts
    needs: str
    allows: str = ""
    is_vague: bool = False  # as "date" is. It gives way to any other field that means the term

    @property
    def is_bare(self) -> bool:
        """Whether it is a word that says nothing of invoices."""
        return self.is_vague and self.needs in ("number", "date", "amount", "kind")

    def fits(self, words: Sequence[Word]) -> bool:
        needs = [set(need.split("|")) for need in self.needs.split()]
        known = set(self.allows.split()).union({"filler"}, *needs)
        is_explained = all(word & known and "narrower" not in word for word in words)
        return is_explained and all(any(word & need for word in words) for need in needs)


_SUM = "amount total issue document"


def _party(party: str, tags: str, allows: str = "") -> Iterator[Meaning]:
    for terms, needs, own in (
        ("name", "", "name"),
        ("vat_id", "vat", "number registration"),
        ("vat_id", "vat_id", "number vat"),
        ("vat_id tax_number", "tax identifier", "number vat"),
        ("tax_number vat_id", "tax number", "registration"),
        ("registration", "registration", "number name"),
        ("id", "number", ""),
        ("email", "email", "address contact"),
        ("phone", "phone", "number contact"),
        ("address", "address", "postcode"),
        ("street", "street", "address"),
        ("postcode", "postcode", "code address"),
        ("city", "city", "address name"),
        ("region", "region", "address"),
        ("country", "country", "code address"),
        ("contact", "contact name", ""),
    ):
        named = " ".join(f"{party}.{term}" for term in terms.split())
        yield Meaning(named, f"{tags} {needs}", f"{own} {allows}")


# Where several fit, the first counts.
HEADER = (
    Meaning("number", "issue|document number"),
    Meaning("number", "issue reference", is_vague=True),
    Meaning("number", "number", is_vague=True),
    Meaning("kind", "kind", is_vague=True),
    Meaning("kind", "issue|document kind"),
    Meaning("issue_date", "date", is_vague=True),
    Meaning("issue_date", "issue|document date"),
    Meaning("due_date", "deadline|due", "date payment issue"),
    Meaning("delivery_date", "delivery date"),
    Meaning("period_start", "period start", "date billing issue delivery product"),
    Meaning("period_end", "period end", "date billing issue delivery product"),
    Meaning("currency", "currency", "code issue document"),
    Meaning("order_number", "order", "number reference buyer"),
    Meaning("contract_number", "contract number|reference"),
    Meaning("delivery_note", "delivery_note", "number"),
    Meaning("buyer_reference", "buyer reference"),
    Meaning("payment_terms", "payment terms"),
    Meaning("payment_reference", "payment reference", "number"),
    Meaning("payment_reference", "remittance", "reference"),
    Meaning("iban", "iban", "bank number code seller payee payment"),
    Meaning("bic", "bic", "bank code seller payee payment"),
    Meaning("account_holder", "bank holder", "name seller payee payment"),
    Meaning("total", "total", "amount", is_vague=True),
    Meaning("total", "amount", is_vague=True),
    Meaning("total", "total|gross|amount", "issue document price"),
    Meaning("subtotal", "subtotal", f"{_SUM} net"),
    Meaning("net", "net", f"{_SUM} price"),
    Meaning("line_total", "position total", "amount net items"),
    Meaning("line_total", "undiscounted", f"{_SUM} net"),
    Meaning("tax_rate", "tax rate"),
    Meaning("tax", "tax", _SUM),
    Meaning("discount", "discount", _SUM),
    Meaning("prepaid", "prepaid", _SUM),
    Meaning("amount_due", "due", f"{_SUM} gross payment"),
    *_party("seller", "seller", "issue"),
    *_party("buyer", "buyer", "billing"),
    *_party("payee", "payee"),
    *(one for one in _party("ship_to", "delivery") if one.terms != "ship_to.id"),
    Meaning("buyer.address", "billing address"),
    # Every invoice has to state the seller's.
    Meaning("seller.vat_id", "vat number", "registration", is_vague=True),
    Meaning("seller.vat_id", "vat_id", "number vat", is_vague=True),
    Meaning("seller.vat_id seller.tax_number", "tax identifier", "number", is_vague=True),
    Meaning("seller.tax_number seller.vat_id", "tax number", "registration", is_vague=True),
)
LINE = (
    Meaning("position", "position", "number"),
    Meaning("code", "product code|number|reference", "seller"),
    Meaning("code", "sku", "product code number"),
    Meaning("gtin", "gtin", "product code number"),
    Meaning("name", "name|product", "position"),
    Meaning("details", "description", "name product position"),
    Meaning("unit", "measure|unit", "code quantity"),
    Meaning("quantity", "quantity", "product position issue"),
    Meaning("tax_rate", "tax rate", "product position"),
    Meaning("tax", "tax amount|total", "product position"),
    Meaning("price", "unit price|amount", "net product"),
    Meaning("price", "price", "net product", is_vague=True),
    Meaning("amount", "amount|total|net", "price product position"),
)
TAX = (
    Meaning("tax_rate", "rate", "tax"),
    Meaning("net", "net", "amount total tax"),
    Meaning("tax", "tax|amount"),
)
LISTS = (
    Meaning("taxes", "tax", "items breakdown rate amount"),
    Meaning("lines", "items|position|product", "issue document"),
)

# In a description these tags change what an amount, a date or any other field is, whatever else it says.
_OF_AMOUNTS = frozenset(("net", "gross", "tax", "rate", "discount", "undiscounted", "shipping", "narrower"))
_OF_DATES = frozenset(("deadline", "due", "delivery", "prepaid", "order", "contract", "period", "narrower"))
_OF_OTHERS = frozenset(("seller", "buyer", "payee", "delivery", "order", "contract", "kind", "narrower"))
_ADDED = frozenset(("tax", "discount", "shipping", "fee"))
_GROUPING = frozenset(("total", "amount", "date", "payment", "bank", "issue"))
_CLAUSE_END = re.compile(r"[,;:()]|\. ")
_FRACTION = re.compile(r"\b0[.,]\d")


def words_in(text: str) -> list[Word]:
    """It joins "before tax" into one word for net, and "with tax" or "tax included" into one for gross."""
    words, joined = tags_by_word(text), list[Word]()
    while words:
        word, *words = words
        if word & {"before", "with"}:
            run = list(takewhile(lambda later: later & (_ADDED | {"filler"}), words))
            if named := _ADDED & frozenset().union(*run):
                words = words[len(run) :]
            elif joined and not words and (named := _ADDED & joined[-1]):
                joined.pop()
            if named and "before" in word:
                word = frozenset(["net" if named == {"tax"} else "undiscounted"])
            elif named:
                word = frozenset(["gross" if "tax" in named else "adjusted"])
        joined.append(word)
    return joined


def key_words(key: str) -> list[Word]:
    """A figure counts as an unknown word, since `vat_19` is only part of the tax."""
    return words_in(key) + [frozenset()] * bool(re.search(r"\d", key))


def described(key: str, node: SchemaNode) -> tuple[list[Word], list[Word]]:
    """The words of the description's first clause, and of those later ones that are wholly understood."""
    title = re.escape(key).replace("_", ".?")  # Pydantic makes one from the key
    text = re.sub(rf"(?i)^{title}(?:$| (?=(?-i:[A-Z(])))", "", node.description)
    first, *later = [*filter(None, map(words_in, _CLAUSE_END.split(text)))] or [[]]
    return first, [word for clause in later if all(clause) for word in clause]


def meaning_of(
    key: str, node: SchemaNode, meanings: Sequence[Meaning], above: Sequence[Word] = ()
) -> Meaning | None:
    """`above` are the words of the objects that the field is in."""
    own, (first, later) = key_words(key), described(key, node)
    # In totals.tax or payment.due_date, the outer key only groups the fields.
    specific = [word for word in above if not word & _GROUPING]

    def find(words: Sequence[Word]) -> Meaning | None:
        fitting = (
            meaning
            for outer in (above, specific)
            for meaning in meanings
            if (outer is above or not meaning.is_bare) and meaning.fits([*outer, *words])
        )
        return next((one for one in fitting if words and _has_type(one, [*above, *words], node)), None)

    if node.is_date and own and all(own) and not any("date" in word for word in own):
        own = [*own, frozenset(["date"])]
    by_key, by_description = find(own), find(first)
    if not by_key:  # the description decides, unless the key has a word that speaks against it
        if not by_description or by_description.is_bare or (any(own) and re.search(r"\d", key)):
            return None
        return find([*first, *_telling([*own, *later], by_description, own)])
    if by_key.is_bare and not all(first) and not any("issue" in word for word in first):
        return None
    if (
        by_description
        and by_description.terms == "line_total"
        and by_key.terms in ("total", "subtotal", "net")
    ):
        return by_description
    telling = _telling([*first, *later], by_key, own)
    meaning = find([*own, *telling])
    is_clear = all(word & {"net", "gross"} for word in telling)
    agreed = (one.terms for one in (by_key, by_description) if one)
    return meaning if meaning and (is_clear or meaning.terms in agreed) else None


def _telling(words: Sequence[Word], meaning: Meaning, key: Sequence[Word]) -> list[Word]:
    term = meaning.terms.split()[0]
    if term not in (*NUMBERS, "subtotal"):
        return [word for word in words if word & (_OF_DATES if term in DATES else _OF_OTHERS)]
    # A total is often described as what is due, and is no less for having been paid.
    tags = _OF_AMOUNTS | (set() if any(word & {"total", "gross"} for word in key) else {"due", "prepaid"})
    return [word for word in words if word & tags or word == {"other"}]


def _has_type(meaning: Meaning, words: Sequence[Word], node: SchemaNode) -> bool:
    term, kinds = meaning.terms.split()[0], {type(shape) for shape in node.shapes}
    tags = frozenset().union(*words)
    if term == "tax_rate" and _FRACTION.search(node.description):
        return False
    if term == "line_total" and node.is_integer:  # it counts the lines
        return False
    if term in NUMBERS or term == "subtotal":  # a string named "vat" or "due" may be an id or a date
        is_amount = bool(tags & {"amount", "total", "net", "gross", "price", "quantity", "rate"})
        return Number in kinds or (String in kinds and is_amount and not node.is_date)
    if term in DATES:
        return String in kinds and Number not in kinds
    if term.endswith("country") and "name" in frozenset().union(*words_in(node.description)):
        return False
    is_numbered = term in ("number", "order_number", "position", "buyer.id", "seller.id")
    return (String in kinds and not node.is_date) or (is_numbered and Number in kinds)
