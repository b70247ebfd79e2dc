"""The pages on which a new document begins.

A wrong cut does more harm than a missed one, which is flagged. So a page must look like a first page, and
what follows must be a peer of what went before, as a second invoice is and an annex or a time sheet is not.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from rapidfuzz.fuzz import ratio
from rapidfuzz.process import extractOne

from constrain.documents.stacks.cues import Cues, Line

_CLEAR, _POSSIBLE = 6.0, 4.0  # sums of the weights
_WEIGHTS = {
    "numbering_restarts": 2.5,
    "numbering_has_ended": 1.5,
    "numbering_goes_on": -7.0,
    "pages_are_due": -1.5,
    "number_changes": 3.5,
    "form_has_other_number": 3.5,
    "form_has_other_date": 1.0,
    "number_is_new": 0.5,
    "number_and_total_change": 2.0,
    "number_repeats": -9.0,
    "letterhead_repeats": -1.0,
    "head_repeats": -3.0,
    "sender_changes": 3.0,
    "letterhead_changes": 1.5,
    "title": 1.5,
    "date": 1.0,
    "contacts": 1.0,
    "total_before": 1.5,
    "total_after": 1.5,
    "rows_after": 0.5,
    "total_repeats": -2.5,
    "rows_go_on": -4.0,
    "sentence_goes_on": -6.0,
    "annex": -8.0,
}
_OF_ANOTHER = {"number_changes", "letterhead_changes"}
_TELLING = 6  # characters; shorter numbers have the same shape by chance
_LOOK_AHEAD = 30  # pages
_ALIKE = {3: 0.65, 6: 0.75}  # for so many lines, the share of their words that one letterhead repeats
_SAME_LABEL = 85  # per cent


class _SoFar:
    """The document that is being read."""

    def __init__(self, first: Cues, host: "_SoFar | None" = None) -> None:
        """`host` is the document before it, if it may be only a part of that."""
        self.first = self.last = first
        self.has_annexes: bool = bool(host and host.has_annexes)
        self.number: str | None = first.number or (host.number if host else None)
        self.total = first.total
        self.codes = {*first.codes}
        self.amounts: set[int] = {*first.amounts, *(host.amounts if host else ())}

    def add(self, page: Cues) -> None:
        self.has_annexes = self.has_annexes or (page.is_annex and not self.is_bill)
        self.last, self.number, self.total = page, self.number or page.number, page.total or self.total
        self.codes |= page.codes
        self.amounts.update(page.amounts)

    @property
    def is_bill(self) -> bool:
        return _is_bill(self.first, self.total)


def boundaries(texts: Sequence[str]) -> dict[int, bool]:
    """By page, from 1: True if a document clearly begins there, and False if one may."""
    pages = [(number, Cues(text)) for number, text in enumerate(texts, 1) if text.strip()]
    if len(pages) < 2:
        return {}
    found, document = dict[int, bool](), _SoFar(pages[0][1])
    for at, (number, page) in enumerate(pages[1:], 1):
        total = _total_from([cues for _, cues in pages[at : at + _LOOK_AHEAD]])
        is_cover = at == 1 and document.first.is_note and not (document.total or document.number)
        if is_cover and not page.is_annex and _is_bill(page, total):
            document = _SoFar(page)  # the first page was its cover letter
        elif (verdict := _verdict(document, page, total)) is None:
            document.add(page)
        else:
            found[number], document = verdict, _SoFar(page, None if verdict else document)
    return found


def _verdict(document: _SoFar, page: Cues, total: int | None) -> bool | None:
    """`total` is that of the document that would begin with this page."""
    if _is_copy(document.first, page):  # as two records, it might be booked twice
        return False
    signs = _signs(document, page, total)
    score = sum(_WEIGHTS[sign] for sign in signs)
    is_renumbered = bool(signs & {"number_changes", "form_has_other_number"})
    is_headed = signs & {"title", "contacts"} and (
        "date" in signs or ("total_before" in signs and len(page.amounts) > 1)
    )
    if score < _POSSIBLE or not (
        is_renumbered or is_headed or signs & {"numbering_restarts", "sender_changes"}
    ):
        # Whatever speaks against a cut, another sender's bill must not be lost in silence.
        has_own = signs & {"number_changes", "number_is_new"} or (
            document.is_bill and total and "numbering_goes_on" not in signs
        )
        is_foreign = "letterhead_changes" in signs and not signs & {"annex", "number_repeats"}
        return False if (has_own and is_foreign and page.amounts) or _bills_anew(page, signs) else None
    is_counted_anew = {"numbering_restarts", "numbering_has_ended"} <= signs
    if document.is_bill:
        is_peer = _is_bill(page, total) or (is_renumbered and is_counted_anew)
        # Without its total, a bill may only be going on to the rows of another order or day.
        is_peer = is_peer and bool(document.total or is_counted_anew or signs & _OF_ANOTHER)
    else:
        is_peer = is_renumbered or (
            is_counted_anew and bool(signs & {"sender_changes", "form_has_other_date"})
        )
    return is_peer and score >= _CLEAR and not document.has_annexes


def _bills_anew(page: Cues, signs: set[str]) -> bool:
    """After one total comes a page with a date, rows and a total of its own, whatever number it names."""
    is_whole = page.total and len(page.amounts) > 1 and {"total_before", "date"} <= signs
    if not is_whole or signs & {"annex", "numbering_goes_on", "pages_are_due", "rows_go_on"}:
        return False
    if "letterhead_repeats" in signs:
        return "form_has_other_date" in signs
    return "total_repeats" not in signs and ("number_repeats" not in signs or "letterhead_changes" in signs)


def _signs(document: _SoFar, page: Cues, total: int | None) -> set[str]:
    signs = _numbering(document, page) | _identity(document, page)
    is_renumbered = signs["number_changes"] or signs["form_has_other_number"]
    # Round sums recur by chance.
    recurs = any(
        amount and amount in others and (amount % 100 or total == document.total)
        for amount, others in ((total, document.amounts), (document.total, page.amounts))
    )
    is_companion = page.is_companion and not document.first.is_companion and not signs["number_changes"]
    signs |= {
        "title": page.has_title or page.number,
        "date": page.dates,
        "contacts": page.contacts,
        "total_before": document.total and document.is_bill,
        "total_after": total,
        "rows_after": not total and len(page.amounts) > 1,
        "total_repeats": recurs and (signs["numbering_goes_on"] or not is_renumbered),
        "number_and_total_change": signs["number_changes"] and document.total and total and not recurs,
        "rows_go_on": page.begins_with_rows,
        "sentence_goes_on": page.runs_on_from(document.last),
        "annex": page.is_annex or is_companion,
    }
    return {sign for sign, holds in signs.items() if holds}


def _numbering(document: _SoFar, page: Cues) -> dict[str, object]:
    folio, before = next(iter(page.folios), None), next(reversed(document.last.folios), None)
    follows = folio and folio.number == (before.number if before else 1) + 1
    return {
        "numbering_restarts": folio and folio.number == 1,
        "numbering_has_ended": before and before.number == before.of,
        "numbering_goes_on": folio and folio.number > 1 and (follows or folio.of),
        "pages_are_due": before and before.of and before.number < before.of and not folio,
    }


def _identity(document: _SoFar, page: Cues) -> dict[str, object]:
    first, number = document.first, document.number
    is_alike = _have_one_letterhead(first, page)
    changed = _changed_entries(first, page) if is_alike else []
    number_changes = _number_changes(document, page)
    has_other_number = any(_has_other_code(old, new, document) for old, new in changed)
    has_other_date = any(old.dates and new.dates and old.dates != new.dates for old, new in changed)
    repeats = number and (page.number == number or (len(number) > 3 and number in page.codes))
    is_new = page.dates[:1] != first.dates[:1] and any(
        len(code) > 3 and code not in document.codes for line in page.head for code in line.codes
    )
    return {
        "number_changes": number_changes,
        "number_is_new": page.number and not number and page.number not in document.codes,
        "number_repeats": repeats and not number_changes,
        "form_has_other_number": has_other_number and not number_changes,
        "form_has_other_date": has_other_date,
        "letterhead_repeats": is_alike and not (number_changes or has_other_number),
        "head_repeats": is_alike and not (number_changes or has_other_number or has_other_date or is_new),
        "letterhead_changes": not is_alike and page.contacts - first.contacts,
        "sender_changes": not is_alike
        and not document.total
        and first.sender
        and page.sender not in (None, first.sender),
    }


def _number_changes(document: _SoFar, page: Cues) -> bool:
    """Where only one of the two has a label on its number, the other's is known by having the same shape."""
    if document.number and page.number:
        return document.number != page.number
    known, other = (document.number, page) if document.number else (page.number, document.first)
    if not known or len(known) < _TELLING or known in other.codes or not other.has_title:
        return False
    own = document.codes if document.number else page.codes
    return any(
        _shape(code) == _shape(known) and code not in own for line in other.head for code in line.codes
    )


def _shape(code: str) -> str:
    return re.sub(r"\d", "0", code)


def _is_bill(first: Cues, total: int | None) -> bool:
    return bool(first.has_title and first.dates and len(first.amounts) > (0 if first.number else 1)) or (
        bool(total) and (first.has_title or not first.is_prose)
    )


def _total_from(pages: Sequence[Cues]) -> int | None:
    """The total of the document that would begin with the first of these pages."""
    for before, page in pairwise(pages):
        is_other = page.number and pages[0].number != page.number and page.dates
        if before.total or is_other or any(folio.number == 1 for folio in page.folios):
            return before.total
    return pages[-1].total


def _have_one_letterhead(one: Cues, other: Cues) -> bool:
    tops = ((one.top_words(lines), other.top_words(lines), share) for lines, share in _ALIKE.items())
    return any(
        old and (old == new or len(old & new) >= max(share * min(len(old), len(new)), 2))
        for old, new, share in tops
    )


def _changed_entries(one: Cues, other: Cues) -> list[tuple[Line, Line]]:
    """The places where two copies of a form have been filled in differently."""
    matches = (
        (extractOne(label, [*one.entries], scorer=ratio, score_cutoff=_SAME_LABEL), line)
        for label, line in other.entries.items()
    )
    return [(one.entries[match[0]], line) for match, line in matches if match]


def _has_other_code(old: Line, new: Line, document: _SoFar) -> bool:
    gone = {*old.codes} - {*new.codes}
    return any(
        len(code) > 2 and code not in document.codes and any(abs(len(code) - len(was)) < 2 for was in gone)
        for code in new.codes
    )


def _is_copy(one: Cues, other: Cues) -> bool:
    if not one.amounts or (one.amounts, one.dates, one.number) != (other.amounts, other.dates, other.number):
        return False
    return bool(one.number or (one.total and one.dates and one.codes == other.codes))
