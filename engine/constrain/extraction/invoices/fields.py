"""The fields and lists of a schema that an invoice's data can fill."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from constrain.documents.invoices.data import TOTALS
from constrain.extraction.invoices.meanings import (
    HEADER,
    LINE,
    LISTS,
    TAX,
    Meaning,
    described,
    key_words,
    meaning_of,
    words_in,
)
from constrain.extraction.invoices.words import Word, tags_by_word
from constrain.schema.normal_form.shapes import Array
from constrain.schema.verbatim import SchemaNode

Keys = tuple[str, ...]

_DEEPEST = 4  # objects within objects, as in invoice.seller.address.city
_MOST_OBJECTS = 200


class Slot(NamedTuple):
    keys: Keys
    node: SchemaNode
    terms: tuple[str, ...]  # the first that an invoice states counts
    is_vague: bool = False


class Table(NamedTuple):
    keys: Keys
    node: SchemaNode
    source: str  # "lines" or "taxes"
    columns: Sequence[Slot]  # their keys count from the item
    has_adjustments: bool = False  # it asks for the discounts and charges on the whole invoice as well


class _Member(NamedTuple):
    keys: Keys
    node: SchemaNode
    above: Sequence[Word]


def fields_of(root: SchemaNode) -> tuple[list[Slot], list[Table]]:
    members = list(_members(root))
    slots = _slots(members, HEADER)
    tables = [table for member in members if (table := _table(member))]
    tables = [table for table in tables if sum(other.source == table.source for other in tables) == 1]
    # A subtotal is the sum of the lines if something else comes between it and the tax.
    tags = frozenset().union(*(word for member in members for word in words_in(member.keys[-1])))
    has_step = (
        any(slot.terms == ("net",) for slot in slots) or bool(tags & {"discount", "fee"}) or _ships(members)
    )
    subtotal = ("line_total",) if has_step else ("net", "line_total")
    slots = _unshared(
        [slot._replace(terms=subtotal) if slot.terms == ("subtotal",) else slot for slot in slots]
    )
    if has_step:
        tables = [table._replace(has_adjustments=False) for table in tables]
    is_about_invoices = tables or any(
        slot.terms[0] in (*TOTALS, "iban")
        or (slot.terms[0].startswith(("number", "seller.", "due_")) and not slot.is_vague)
        for slot in slots
    )
    return (slots if is_about_invoices else []), tables


def _ships(members: Sequence[_Member]) -> bool:
    costs = (Meaning("amount", "shipping", "amount total price fee"),)
    return any(meaning_of(keys[-1], node, costs) for keys, node, _ in members)


def _members(root: SchemaNode) -> Iterator[_Member]:
    """The values and lists, at any depth. An object whose key is not understood is left out."""
    objects = [_Member((), root, ())]
    for keys, node, above in objects:
        for key in node.keys:
            if not (inner := node.child(key)).keys:
                yield _Member((*keys, key), inner, above)
            elif len(keys) + 1 < _DEEPEST and len(objects) < _MOST_OBJECTS:
                # The key comes first, since the description may be that of a class which both parties share.
                own, (first, _) = key_words(key), described(key, inner)
                is_party = all(first) and any(word & {"seller", "buyer"} for word in first)
                words = own if all(own) else first if is_party else []
                objects += [_Member((*keys, key), inner, [*above, *words])] if words else []


def _slots(members: Sequence[_Member], meanings: Sequence[Meaning]) -> list[Slot]:
    return [
        Slot(keys, node, tuple(meaning.terms.split()), meaning.is_vague)
        for keys, node, above in members
        if (meaning := meaning_of(keys[-1], node, meanings, above))
    ]


def _unshared(slots: Sequence[Slot]) -> list[Slot]:
    """Two fields that seem to mean one term differ in a way that is not understood, so neither gets it."""
    rivals = defaultdict[str, list[Slot]](list)
    for slot in slots:
        rivals[slot.terms[0]].append(slot)
    kept = []
    for own in rivals.values():
        best = [slot for slot in own if not slot.is_vague] or own
        if len(best) == 1:
            first, *fallbacks = best[0].terms
            kept.append(best[0]._replace(terms=(first, *(term for term in fallbacks if term not in rivals))))
    return kept


def _table(member: _Member) -> Table | None:
    keys, node, above = member
    if not any(isinstance(shape, Array) and not shape.prefix for shape in node.shapes):
        return None
    own, said, item = words_in(keys[-1]), words_in(node.description), node.child(0)
    named = next((one.terms for one in LISTS if one.fits([*above, *own]) or one.fits(own)), None)
    is_elsewhere = any(word & {"order", "delivery_note", "contract"} for word in above)
    if is_elsewhere or any("narrower" in word for word in said):
        return None
    if named == "taxes":
        columns = _unshared(_slots(list(_members(item)), TAX))
        return Table(keys, node, named, columns) if columns else None
    columns = _line_columns(item) if item.keys else [Slot((), item, ("name",))]
    terms = {column.terms[0] for column in columns}
    # Under a key that is unknown, the columns have to tell.
    if not (named and terms) and (
        any(own) or not {"name", "quantity"} <= terms or not terms & {"price", "amount"}
    ):
        return None
    tags = frozenset().union(*tags_by_word(node.description))
    has_adjustments = bool(tags & {"discount", "shipping", "fee"}) and "before" not in tags
    return Table(keys, node, "lines", columns, has_adjustments)


def _line_columns(item: SchemaNode) -> list[Slot]:
    slots = _slots(list(_members(item)), LINE)
    terms = [slot.terms[0] for slot in slots]

    def settled(slot: Slot) -> Slot:
        if slot.terms == ("details",) and "name" not in terms:
            return slot._replace(terms=("name",))
        # A bare "price" is that of the line if there is a price for one, or no quantity.
        is_of_line = terms.count("price") > 1 or "quantity" not in terms
        if slot.terms == ("price",) and slot.is_vague and is_of_line and "amount" not in terms:
            return slot._replace(terms=("amount",))
        return slot

    return _unshared([settled(slot) for slot in slots])
