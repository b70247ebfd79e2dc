"""The features of telephone numbers and e-mail addresses, which a reader knows by their form alone."""

import re

import numpy as np

from constrain.documents.page_model import Span
from constrain.grounding.scoring.offers import Features
from constrain.grounding.scoring.parts import Kind, Part
from constrain.grounding.scoring.slots import Slot

_PHONE = re.compile(r"(?<![\w+(.,/-])\(?\+?\d(?:(?:\) ?| ?\(|[ .\-/])?\d){6,14}(?![\w@]|[.,/-]\d)")
_YEARS = re.compile(r"(?:\d\d?[./-]){0,2}(?:19|20)\d\d(?:\W|$)")  # a date, or a range of years
_EMAIL = re.compile(r"[\w.+'-]+@[\w-]+(?:\.[\w-]+)+")
_FAX_LABEL = re.compile(
    r"(?<![/&])(?<![/&] )\b(?:(?:tele)?fax|f|فاكس)(?: no| number)?[.: ]*\Z", re.IGNORECASE
)
PHONE_NAMES = ("phone", "phones", "telephone", "tel", "mobile", "fax")
_FORMS = dict.fromkeys(PHONE_NAMES, _PHONE)
_FORMS |= dict.fromkeys(("email", "emails", "mail"), _EMAIL)


def form_of(part: Part) -> re.Pattern[str] | None:
    """By the last word of its key, so that "email_subject" has none."""
    words = [word for word in part.name if word not in ("number", "no", "address")]
    return _FORMS.get(words[-1]) if words and part.kind is Kind.TEXT else None


def _printed(slot: Slot) -> list[Span]:
    form, text = form_of(slot.part), slot.sheet.page.text
    spans = [one.span() for one in form.finditer(text) if not _YEARS.match(one[0])] if form else []
    wants_fax = "fax" in slot.part.name
    return [one for one in spans if bool(_FAX_LABEL.search(text, max(one[0] - 20, 0), one[0])) == wants_fax]


def start_features(slot: Slot) -> Features:
    has_form = np.isin(slot.offer.starts[slot.within], [at for at, _ in _printed(slot)])
    return {"contact.has its form": has_form.astype(float)}


def absence_features(slot: Slot) -> dict[str, float]:
    return {"contact.absent though its form is there": bool(_printed(slot))}


def value_features(slot: Slot, span: Span) -> dict[str, float]:
    return {"contact.has its form": span in _printed(slot)}
