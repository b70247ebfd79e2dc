"""The step that puts an invoice's own data in place of what the model read."""

from decimal import Decimal
from functools import cached_property

from constrain.documents import Document
from constrain.documents.invoices.data import DATES, NUMBERS, InvoiceData
from constrain.documents.invoices.writing import printed
from constrain.documents.page_model import Span
from constrain.extraction.draft import Draft
from constrain.extraction.evidence import Answer
from constrain.extraction.invoices.fields import Keys, Slot, Table, fields_of
from constrain.extraction.invoices.lines import Line, fill_table
from constrain.extraction.invoices.sources import Sources, data_of
from constrain.extraction.invoices.values import EXACT, blank, fitted, squeezed
from constrain.extraction.places import SpanLocator
from constrain.extraction.rules.checksums import is_valid_iban
from constrain.extraction.rules.page import Page
from constrain.schema import JsonSchema
from constrain.schema.verbatim import SchemaNode

DIFFERS = "differs_from_page"

# A name or an address may be printed in many ways, and these in one.
_COMPARED = ("number", "issue_date", "due_date", "iban", "seller.vat_id", "net", "tax", "total", "amount_due")
# A code may have a name in another script, or the day in another time zone, than the page has.
_SURE_IN_A_CODE = (
    *(term for term in _COMPARED if term != "issue_date"),
    "currency",
    "bic",
    "payment_reference",
)
_ROUNDING = Decimal("0.05")
_LIKELY = 0.9  # the confidence in what a code only suggests
_WEAK = 0.5  # a reading with a lower confidence does not show that the page differs


class InvoiceFiller:
    """Made once for each schema."""

    def __init__(self, schema: JsonSchema, checks_sums: bool = True) -> None:
        self._checks_sums = checks_sums
        self._schema, self._root = schema, SchemaNode.root(schema.normal_form)

    @cached_property
    def _fields(self) -> tuple[list[Slot], list[Table]]:
        return fields_of(self._root)

    def __call__(self, answer: Answer, document: Document) -> Answer:
        if not (data := data_of(document)) or not any(self._fields):
            return answer
        draft, (slots, tables) = Draft(answer, document), self._fields
        if not isinstance(draft.data, dict):
            return answer
        sources = Sources(data, draft.mentions)
        invoice = _chosen(sources, draft, slots)
        changes: list[Slot | Table] = [*slots, *(tables if invoice else ())]
        filled = self._changed(answer, document, sources, invoice, changes)
        if self._schema.objection(filled.text):  # the schema ties fields together, or bounds a list
            filled = answer
            for change in changes:
                tried = self._changed(filled, document, sources, invoice, [change])
                if self._schema.objection(tried.text):
                    draft = Draft(filled, document)
                    draft.flag(
                        change.keys, DIFFERS, "The schema does not allow what the invoice's data states."
                    )
                    tried = draft.answer()
                filled = tried
        draft = Draft(filled, document)
        if invoice and self._checks_sums:
            _flag_wrong_sums(draft, invoice, slots, tables)
        if len(sources.invoices) > 1:
            draft.flag((), "several_documents")
        is_mended = not any(entry.reason in ("cut", "filled", "unmerged") for entry in filled.review)
        return draft.answer()._replace(is_complete=answer.is_complete or is_mended)

    def _changed(
        self,
        answer: Answer,
        document: Document,
        sources: Sources,
        invoice: InvoiceData | None,
        changes: list[Slot | Table],
    ) -> Answer:
        draft = Draft(answer, document)
        filling = _Filling(draft, self._root, sources, invoice)
        for change in changes:
            if isinstance(change, Slot):
                filling.fill(change)
            elif invoice and (rows := _rows(change, invoice)):
                filling.make_room(change.keys)
                fill_table(draft, change, rows)
        return draft.answer()


def _chosen(sources: Sources, draft: Draft, slots: list[Slot]) -> InvoiceData | None:
    """Of several, the one whose number the model has read."""
    if len(sources.invoices) == 1:
        return sources.invoices[0]
    numbers = [squeezed(draft.value(slot.keys)) for slot in slots if slot.terms == ("number",)]
    return next((one for one in sources.invoices if squeezed(one.terms.get("number", "")) in numbers), None)


def _flag_wrong_sums(draft: Draft, invoice: InvoiceData, slots: list[Slot], tables: list[Table]) -> None:
    """The two sums that EN 16931 demands, whichever of their parts the schema has."""
    terms = {term: value for term, value in invoice.terms.items() if isinstance(value, Decimal)}
    if {"net", "tax", "total"} <= terms.keys():
        net, tax, total = terms["net"], terms["tax"], terms["total"]
        for slot in slots if abs(net + tax - total) > _ROUNDING else ():
            if slot.terms[0] in ("net", "tax", "total"):
                draft.flag(slot.keys, "rule_failed", f"net + tax = total, but {net:f} + {tax:f} ≠ {total:f}.")
    added = sum((Decimal(line.get("amount", 0)) for line in invoice.lines), Decimal(0))
    if invoice.lines and abs(added - terms.get("line_total", added)) > _ROUNDING:
        message = f"The lines add up to {added:f}, and the invoice states {terms['line_total']:f}."
        for table in (table for table in tables if table.source == "lines"):
            draft.flag(table.keys, "rule_failed", message)


def _rows(table: Table, invoice: InvoiceData) -> list[Line]:
    if table.source == "taxes":
        return [*invoice.taxes]
    adjustments = invoice.adjustments if table.has_adjustments and invoice.lines else ()
    return [*invoice.lines, *({"quantity": None, "price": None, **entry} for entry in adjustments)]


class _Filling:
    """The values of one answer that are not in a list."""

    def __init__(self, draft: Draft, root: SchemaNode, sources: Sources, invoice: InvoiceData | None) -> None:
        self._draft, self._root, self._sources, self._invoice = draft, root, sources, invoice
        self._terms = invoice.terms if invoice else {}

    def fill(self, slot: Slot) -> None:
        coded, sources = self._sources.coded, self._sources
        if slot.is_vague and slot.terms[0] in ("number", "issue_date") and sources.is_enclosed:
            return  # it may be that of the message
        if term := next((term for term in slot.terms if term in self._terms), None):
            self._take(slot, term, self._terms[term])
        elif term := next((term for term in slot.terms if term in coded), None):
            is_sure = term in _SURE_IN_A_CODE or sources.prints(coded[term])
            (self._take if is_sure else self._suggest)(slot, term, coded[term])
        # Whoever is paid is usually the seller, and what is to be paid is usually the total.
        elif (
            term := {"total": "amount_due"}.get(slot.terms[0], slot.terms[0].replace("seller.", "payee."))
        ) in coded:
            self._suggest(slot, term, coded[term])
        elif self._invoice and not sources.has_pages:
            self._clear(slot)
        elif self._is_of_another_party(slot):
            self._draft.set(slot.keys, None, _LIKELY)

    def make_room(self, keys: Keys) -> None:
        """The model may have given null for a whole object."""
        for depth in range(1, len(keys)):
            if not isinstance(self._draft.value(keys[:depth]), dict):
                self._draft.set(keys[:depth], blank(self._root.at(keys[:depth])), None)

    def _take(self, slot: Slot, term: str, stated: str | Decimal) -> None:
        draft, read = self._draft, self._draft.value(slot.keys)
        if (value := fitted(term, stated, slot.node)) is None:
            if term in NUMBERS or term in DATES or term in (*_COMPARED, "currency"):
                message = f"The invoice's data states {printed(stated)}, which the schema does not allow."
                draft.flag(slot.keys, DIFFERS, message)
            return
        differs = term in _COMPARED and self._page_differs(slot, term, stated)
        if not differs and term == "total" and (other := self._other_total(stated)):
            differs, read = True, other
        self._put(slot, value, EXACT)
        if term == "iban" and not is_valid_iban(str(stated)):
            draft.flag(slot.keys, "bad_checksum")
        if differs:
            draft.flag(slot.keys, DIFFERS, _difference(read, stated))

    def _suggest(self, slot: Slot, term: str, stated: str | Decimal) -> None:
        """It confirms the model's reading, or stands in if there is none."""
        draft, read = self._draft, self._draft.value(slot.keys)
        if (value := fitted(term, stated, slot.node)) is None:
            return
        is_printed, field = self._sources.prints(stated), draft.field(slot.keys)
        if _are_same(read, value):
            self._put(slot, value, max(field.confidence or 0, 0.99))
        elif (
            not field.span
            and (is_printed or term not in NUMBERS)
            and (read is None or self._sources.has_pages)
        ):
            self._put(slot, value, _LIKELY)
        elif field.span and term in NUMBERS and not is_printed:
            draft.flag(slot.keys, DIFFERS, _difference(read, stated))

    def _clear(self, slot: Slot) -> None:
        """An XML file lacks the term, so the model's value can only be right if it comes from a note."""
        read, span = self._draft.value(slot.keys), self._draft.field(slot.keys).span
        is_wrong = not span or any(_are_same(read, value) for value in self._terms.values())
        if slot.node.takes(None) and isinstance(self._draft.value(slot.keys[:-1]), dict):
            if read is None and slot.keys[-1] not in self._draft.value(slot.keys[:-1]):
                self._draft.unflag(slot.keys)
                self._draft.rate(slot.keys, _LIKELY)
            elif is_wrong:
                self._draft.set(slot.keys, None, _LIKELY)

    def _is_of_another_party(self, slot: Slot) -> bool:
        """For a buyer without a VAT number, a model tends to take the seller's."""
        party, _, part = slot.terms[0].partition(".")
        others = (value for term, value in self._terms.items() if term.startswith("seller."))
        is_own = party == "buyer" and part in ("vat_id", "tax_number", "registration", "email", "phone")
        read = self._draft.value(slot.keys)
        return is_own and slot.node.takes(None) and any(_are_same(read, value) for value in others)

    def _put(self, slot: Slot, value: str | Decimal, confidence: float) -> None:
        draft = self._draft
        span = draft.field(slot.keys).span if draft.value(slot.keys) == value else None
        self.make_room(slot.keys)
        draft.set(
            slot.keys,
            value,
            confidence,
            span or SpanLocator(draft.mentions, {slot.keys: value}).choose(slot.keys),
        )

    def _page_differs(self, slot: Slot, term: str, stated: str | Decimal) -> bool:
        """Whether the model has read another value on a page, and has not just taken the wrong one."""
        sources, read, field = self._sources, self._draft.value(slot.keys), self._draft.field(slot.keys)
        if (
            not field.span
            or not sources.is_on_a_page(field.span)
            or _are_same(read, fitted(term, stated, slot.node))
        ):
            return False
        is_total, is_foreign = term in ("total", "amount_due"), not sources.states(read)
        if sources.prints(stated):  # but it may be a line's amount there
            labelled = map(self._is_labelled_total, sources.places(stated))
            return is_total and is_foreign and self._is_labelled_total(field.span) and not any(labelled)
        if is_total:
            totals = (self._terms.get(name) for name in ("total", "amount_due"))
            return is_foreign or not any(total and sources.prints(total) for total in totals)
        return is_foreign and (term == "iban" or field.confidence is None or field.confidence >= _WEAK)

    def _other_total(self, stated: str | Decimal) -> Decimal | None:
        """One that a page prints in place of the data's, whatever the model has read."""
        sources, page = self._sources, self._page
        if any(own and sources.prints(own) for own in (stated, self._terms.get("amount_due"))):
            return None
        amounts = (
            own for own in page.numbers if page.shows_cents(own.span) and sources.is_on_a_page(own.span)
        )
        totals = (own.value for own in amounts if self._is_labelled_total(own.span))
        return max((total for total in totals if not sources.states(total)), default=None)

    def _is_labelled_total(self, span: Span) -> bool:
        return self._page.role(span) in ("total", "due")

    @cached_property
    def _page(self) -> Page:
        return Page(self._draft)


def _are_same(read: object, value: object) -> bool:
    if isinstance(read, Decimal) and isinstance(value, Decimal):
        return abs(read) == abs(value)
    return read is not None and type(read) is type(value) and squeezed(read) == squeezed(value)


def _difference(read: str | Decimal, stated: str | Decimal) -> str:
    return f"The invoice's data states {printed(stated)}, and the page was read as {printed(read)}."
