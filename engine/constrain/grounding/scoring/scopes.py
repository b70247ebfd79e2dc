"""Some slots are weighed differently from the rest. A scope adds features, and corrections to the weights."""

from constrain.documents.page_model import Span
from constrain.grounding.scoring import contacts, sections
from constrain.grounding.scoring.offers import Features
from constrain.grounding.scoring.parts import COPIED, Kind
from constrain.grounding.scoring.slots import Slot


def scope_of(slot: Slot) -> str:
    return sections.scope_of(slot) or ("contact" if contacts.form_of(slot.part) else "")


def start_features(slot: Slot) -> Features:
    found = contacts.start_features(slot) if contacts.form_of(slot.part) else {}
    if slot.row and slot.part.kind in COPIED and sections.scope_of(slot):
        found |= sections.start_features(slot, slot.row)
    return found


def absence_features(slot: Slot) -> dict[str, float]:
    found = contacts.absence_features(slot) if contacts.form_of(slot.part) else {}
    return found | (sections.absence_features(slot, slot.row) if slot.row and sections.scope_of(slot) else {})


def value_features(slot: Slot, span: Span) -> dict[str, float]:
    found = contacts.value_features(slot, span) if contacts.form_of(slot.part) else {}
    is_text = slot.part.kind is Kind.TEXT
    return found | (sections.value_features(slot, span) if is_text and sections.scope_of(slot) else {})
